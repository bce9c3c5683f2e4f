import gzip
import json
import os
import signal
import sys
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command
from pytest_django.asserts import assertContains

from carrom.models import Game
from tabletop.core.refusals import Refusal
from tabletop.storage.backups import writing
from tests.carrom.factories import GameFactory, play, shoot
from tests.sites import CHECKOUT, Site

pytestmark = pytest.mark.django_db(transaction=True)


def run(*arguments):
    call_command(*map(str, arguments), stdout=StringIO(), verbosity=0)


def empty_the_database():
    call_command("flush", interactive=False, verbosity=0)


def everything():
    models = apps.get_models(include_auto_created=True)
    kept = [model for model in models if model._meta.label != "sessions.Session"]
    return {model: list(model._base_manager.order_by("pk").values()) for model in kept}


@pytest.fixture
def backup(records, viewer_client, tmp_path):
    shoot(GameFactory(on_screen=True, names=("Ötter 🦦", 'a\\b"c')))
    run("backup", tmp_path / "backup.gz")
    return tmp_path / "backup.gz"


def test_a_restore_brings_back_every_row_and_seats_still_work(backup, people, records, settings):
    before = everything()
    empty_the_database()
    settings.SECRET_KEY = "the key of another machine"
    run("restore", backup)

    assert everything() == before
    assertContains(people["creator"].get(records["carrom"].get_absolute_url()), "Your turn")
    assert GameFactory().pk > max(row["id"] for row in before[Game])


def test_a_backup_is_of_one_moment_and_holds_up_no_move(records, race, tmp_path, monkeypatch):
    before, lines = everything(), writing._lines

    def lines_with_a_move_meanwhile(*arguments):
        assert race(lambda: play(records["carrom"], "1")) == [None]
        yield from lines(*arguments)

    monkeypatch.setattr(writing, "_lines", lines_with_a_move_meanwhile)
    run("backup", tmp_path / "backup.gz")
    assert Game.objects.get(club=None).score_1 == 1
    empty_the_database()
    run("restore", tmp_path / "backup.gz")
    assert everything() == before


def test_a_database_that_holds_data_is_refused(backup):
    before = everything()
    with pytest.raises(Refusal, match="already holds data"):
        run("restore", backup)
    assert everything() == before


def test_a_damaged_or_newer_file_changes_nothing(backup):
    whole = backup.read_bytes()
    header, *lines = gzip.decompress(whole).splitlines(keepends=True)

    def with_header(**changes):
        return gzip.compress(
            b"".join([json.dumps(json.loads(header) | changes).encode(), b"\n", *lines])
        )

    first_game = next(n for n, line in enumerate(lines) if b'"table":"carrom.game"' in line) + 1
    repeated_row = [*lines[: first_game + 1], lines[first_game], *lines[first_game + 2 :]]

    def with_game(column, text):
        columns, row = map(json.loads, lines[first_game - 1 : first_game + 1])
        row[columns["columns"].index(column)] = "HERE"
        line = json.dumps(row).replace('"HERE"', text).encode() + b"\n"
        return gzip.compress(
            b"".join([header, *lines[:first_game], line, *lines[first_game + 1 :]])
        )

    cases = [
        (gzip.compress(b"[" * 100_000), "not a Tabletop backup"),
        (with_game("notices", "[" * 100_000), "damaged"),
        *((with_game("version", number), "damaged") for number in ("1" + "0" * 30, "1e999")),
        (b"", "not a Tabletop backup"),
        (b"3H JS 3C 7C 5D", "not a Tabletop backup"),
        (whole[:-9], "damaged"),
        (whole[:-200] + b"\0\0" + whole[-198:], "damaged"),
        (gzip.compress(b"".join([header, *lines[:-1]])), "rows are missing"),
        (gzip.compress(b"".join([header, *repeated_row])), "do not fit together"),
        (with_header(version=2), "newer Tabletop"),
        (with_header(migrations=[["carrom", "9999_later"]]), "newer Tabletop"),
    ]
    empty_the_database()
    before = everything()
    for contents, cause in cases:
        backup.write_bytes(contents)
        with pytest.raises(Refusal, match=cause):
            run("restore", backup)
        assert everything() == before


def test_a_backup_replaces_an_earlier_one_but_no_other_file(backup):
    run("backup", backup)
    backup.write_text("something precious")
    with pytest.raises(Refusal, match="left alone"):
        run("backup", backup)
    assert backup.read_text() == "something precious"
    assert list(backup.parent.iterdir()) == [backup]


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process with no warning.")
def test_a_backup_that_is_told_to_stop_leaves_no_file(tmp_path):
    stop_midway = (
        "import os, signal; from tabletop import cli; from tabletop.core.terminal import Progress\n"
        "Progress.update = lambda *_: os.kill(os.getpid(), signal.SIGTERM); cli.main()"
    )
    Site(tmp_path).run("migrate").check_returncode()
    site = Site(tmp_path, program=[sys.executable, "-c", stop_midway], PYTHONPATH=str(CHECKOUT))
    assert site.run("backup", "club.gz").returncode == -signal.SIGTERM
    assert [path.name for path in tmp_path.iterdir()] == ["data"]
