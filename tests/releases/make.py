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
    from tabletop.models import Device, DeviceLink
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
    Device.objects.join("another browser", DeviceLink.objects.make_for(me).key)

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
