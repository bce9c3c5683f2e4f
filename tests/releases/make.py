"""Keeps a database and a backup from this release: `python -m tests.releases.make`."""

import gzip
import json
import random
import sqlite3
import tempfile
from contextlib import closing
from io import BytesIO
from pathlib import Path

from tabletop import __version__
from tabletop.core import tokens
from tests.releases.reading import TOKEN, everything_shown
from tests.sites import Site


def fill():
    """Every kind of record, in every state. This runs with Django set up."""
    from django.contrib.auth.models import Group, Permission, User

    from carrom import examples as carrom_examples
    from carrom.models import Opponent, Rematch, TakeBack
    from carrom.models.imports import store_file
    from carrom.rules.gamefile import read_game_file
    from dealer import examples as dealer_examples
    from dealer.models import Dealing, DealingSession
    from poker import examples as poker_examples
    from poker.models import HandFile
    from tests.carrom.factories import HERON, GameFactory, shoot

    me = tokens.digest(TOKEN)
    for examples in poker_examples, dealer_examples, carrom_examples:
        examples.create(random.Random(1), 2)
    HandFile.objects.filter(size__gt=5000).delete()

    table = DealingSession.objects.start(me, private=True)
    table.join(me, "Ötter")
    Dealing(table).redeal(table.version)
    Dealing(table).add_words(me, "for the next", table.next_commitment)

    GameFactory(creator=me, guest=None).hide_from(me)
    asked = GameFactory(creator=me, played="4 1 4 1 4")
    TakeBack(asked).ask(me, asked.version)
    won = GameFactory(creator=me, played="3 6 2")
    Rematch(won).ask(me)
    Rematch(won).ask(HERON).resign(HERON, 2)
    shoot(GameFactory(creator=me, opponent=Opponent.COMPUTER))
    store_file(read_game_file(BytesIO(b"A title\n1 abc\n5 red")), me, size=19)

    fill_files(me)
    fill_tables(me)
    fill_a_club(me)
    fill_refereed_tables(me)
    fill_classic_games(me)
    fill_tournaments(me)
    fill_devices(me)
    GameFactory(creator=me, guest=None).discard("Its creator left.")

    viewers = Group.objects.create(name="viewers")
    viewers.permissions.set(Permission.objects.filter(codename="view_game"))
    User.objects.create_user("viewer", is_staff=True).groups.add(viewers)


def fill_files(me):
    from poker.models import HandFile
    from tests.poker.files import HISTORY, workbook

    seats = workbook(
        ["id", "board", "Ann", "Bo", "Cy", "expected"],
        [7, "2C 7D 9H JS 3S", "AH AD", None, "8S TD", "Cy"],
        [8, "KH KD 7S 7C 4D", "2H 2D", "AC 3S", None, "Ann"],
    )
    for name, contents in ("seats.xlsx", seats), ("history.txt", HISTORY):
        HandFile(name=name, kind="holdem", owner=me).store(BytesIO(contents))


def fill_tables(me):
    from dealer.models import Dealing, DealingSession, Scoring
    from dealer.rules.games import GAMES
    from tests.dealer.factories import move, undo

    def dealt(game):
        table = DealingSession.objects.start(
            me, 2, private=True, game=GAMES[game], hides_hands=GAMES[game].hides_hands
        )
        table.join(me, "Otter")
        table.join("another player", "Heron")
        Dealing(table).redeal(table.version)
        return table

    rummy = dealt("rummy")
    move(rummy, "lay-down", 1, rummy.state.hand(1)[:3])
    move(rummy, "play", 2, rummy.state.hand(2)[:4])
    move(rummy, "reshuffle")
    move(rummy, "draw", 1)
    undo(rummy, me)
    Scoring(rummy).write(me, 1, {"Otter": 25})
    Dealing(rummy).redeal(rummy.version)

    holdem = dealt("holdem")
    move(holdem, "burn")
    move(holdem, "to-board", number=3)
    move(holdem, "fold", 2)
    Dealing(holdem).redeal(holdem.version)


def fill_a_club(me):
    from tests.carrom.factories import EveningFactory, beat, game_between, keep_score

    evening = EveningFactory(club__organiser=me)
    beat(evening, "Otter", "Heron")
    beat(evening, "Wren", "Vole").fixture.void()
    game_between(evening, "Otter", "Wren").fixture.record_walkover(winner=1)
    keep_score(game_between(evening, "Heron", "Vole"), "1 4")


def fill_refereed_tables(me):
    """Each game with one round over, and the next begun."""
    from dealer.models import Dealing, HoldemEvening, Refereeing
    from dealer.rules.games import GAMES
    from dealer.rules.referees import REFEREES
    from tests.dealer.factories import RefereedTableFactory, act, play_out

    for referee in REFEREES.values():
        game = referee.game
        table = RefereedTableFactory(visitor=me, sitters=[me], game=game, players=game.min_seats)
        play_out(table)
        if table.game_is_on:
            Refereeing(table).next_round(table.round_count)
        if table.to_act:
            act(table)

    revealed = RefereedTableFactory(visitor=me, sitters=[me], game=GAMES["holdem"], players=2)
    play_out(revealed)
    if revealed.game_is_on:
        HoldemEvening(revealed).end()
    Dealing(revealed).reveal_rounds()


def fill_classic_games(me):
    from carrom.models import Opponent
    from carrom.rules.variants import ClassicSetup, WonBoard
    from tests.carrom.factories import GameFactory, shoot

    card = GameFactory(creator=me, setup=ClassicSetup())
    card.play(me, card.version, WonBoard(2, coins=4, queen=2))
    shoot(GameFactory(creator=me, setup=ClassicSetup(boards=1), on_screen=True))
    shoot(GameFactory(creator=me, setup=ClassicSetup(boards=1), opponent=Opponent.COMPUTER))


def fill_tournaments(me):
    from carrom.models import FormatName, Game
    from carrom.rules.variants import ClassicSetup
    from tests.carrom.factories import EveningFactory

    for name in FormatName.SWISS, FormatName.KNOCKOUT:
        club = {"club__organiser": me, "club__players": "Otter Heron Wren Vole Lynx"}
        evening = EveningFactory(format_name=name, setup=ClassicSetup(), **club)
        games = Game.objects.filter(fixture__evening=evening).order_by("pk")
        for game in games[:2]:
            game.fixture.enter_result((25, 18))
        games[0].fixture.correct_result((18, 25), games[0].version)


def fill_devices(me):
    from django.utils import timezone

    from tabletop.models import Device, DeviceLink, Press

    DeviceLink.objects.make_for_recovery(me)
    Device.objects.join("another browser", DeviceLink.objects.get().key, timezone.now())
    DeviceLink.objects.make_one_time(me, timezone.now())
    Press.objects.claim("a press", "/")


def main():
    kept = Path(__file__).parent / __version__
    kept.mkdir()
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.run("migrate").check_returncode()
        site.python("from tests.releases.make import fill; fill()")
        site.run("backup", kept / "backup.jsonl.gz").check_returncode()
        with closing(sqlite3.connect(site.folder / "data/tabletop.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [f"{folder}/whole"])
        (kept / "tabletop.sqlite3.gz").write_bytes(
            gzip.compress(Path(folder, "whole").read_bytes())
        )
        shown = everything_shown(site.serve(), kept)
        (kept / "shown.json.gz").write_bytes(gzip.compress(json.dumps(shown).encode()))


if __name__ == "__main__":
    main()
