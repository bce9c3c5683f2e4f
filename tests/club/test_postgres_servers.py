"""Several servers on one PostgreSQL, which these tests may restart."""

import time

import pytest

from tests.postgres import Postgres
from tests.sites import Site
from tests.visitors import HttpVisitor


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="module")
def servers(postgres, tmp_path_factory):
    """Two that start at once, on a database with no tables."""
    with Site(tmp_path_factory.mktemp("site"), postgres.url) as site:
        servers = [site.serve(wait=False), site.serve(wait=False)]
        for server in servers:
            server.wait_until_ready()
        yield servers


@pytest.fixture
def players(servers):
    return [HttpVisitor(server.port) for server in servers]


def test_a_game_is_played_across_two_servers(players):
    otter, heron = players
    game = otter.new_game()
    heron.act(f"{game}join/")
    for version, (mover, waiter, outcome) in enumerate(
        [(otter, heron, 3), (heron, otter, 6), (otter, heron, 2)], start=1
    ):
        with waiter.listening(game) as versions:
            assert next(versions) == version
            answer = mover.act(f"{game}play/", version=version, outcome=outcome)
            assert answer.version == version + 1
            assert next(heard for heard in versions if heard > version) == version + 1
    assert "Player 1 has won" in heron.get(game).text


def test_a_server_with_another_secret_key_is_refused(servers):
    result = servers[0].site.run("serve", "--port", 0, TABLETOP_SECRET_KEY="another key " * 5)
    assert (result.returncode, "the same TABLETOP_SECRET_KEY" in result.stderr) == (2, True)


def test_servers_ride_out_a_restart_of_the_database(postgres, players):
    otter, heron = players
    game = otter.new_game(opponent="here")
    with heron.listening(game) as versions:
        postgres.stop()
        try:
            assert "cannot be reached" in otter.get(game).text
            assert otter.get("/healthz").status == 503
            assert set(versions) == {0}  # The stream ends, so that its page says it is stale.
        finally:
            postgres.start()

    for player in players:
        assert any(player.get("/healthz").status == 200 or time.sleep(0.2) for _ in range(50))
    with heron.listening(game) as versions:
        assert otter.act(f"{game}play/", version=0, outcome=1).status == 200
        assert next(filter(None, versions)) == 1


def test_a_club_moves_from_sqlite_with_its_links_and_seats(postgres, tmp_path):
    with Site(tmp_path / "laptop") as laptop, Site(tmp_path / "club", postgres.url) as club:
        otter = HttpVisitor(laptop.serve().port)
        game = otter.new_game(opponent="here")
        otter.act(f"{game}play/", version=0, outcome=3)
        assert laptop.run("backup", tmp_path / "backup.gz").returncode == 0
        assert club.run("restore", tmp_path / "backup.gz").returncode == 0

        otter.port = club.serve().port
        assert otter.act(f"{game}play/", version=1, outcome=1).version == 2
        assert "3 : 1" in otter.get(game).text
