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
    from carrom.models import Game, Opponent
    from carrom.rules.gamefile import read_game_file
    from dealer import examples as dealer_examples
    from dealer.models import DealingSession
    from poker import examples as poker_examples
    from poker.models import HandFile
    from tests.carrom.factories import HERON, GameFactory, shoot

    me = tokens.digest(TOKEN)
    for examples in poker_examples, dealer_examples, carrom_examples:
        examples.create(random.Random(1), 2)
    HandFile.objects.filter(size__gt=5000).delete()

    table = DealingSession.objects.start(me, private=True)
    table.join(me, "Ötter")
    table.redeal(me, table.version)
    table.add_words(me, "for the next", table.next_commitment)

    GameFactory(creator=me, guest=None).hide_from(me)
    asked = GameFactory(creator=me, played="4 1 4 1 4")
    asked.ask_take_back(me, asked.version)
    won = GameFactory(creator=me, played="3 6 2")
    won.ask_rematch(me)
    won.ask_rematch(HERON).resign(HERON, 2)
    shoot(GameFactory(creator=me, opponent=Opponent.COMPUTER))
    Game.objects.store_file(read_game_file(BytesIO(b"A title\n1 abc\n5 red")), me, size=19)

    viewers = Group.objects.create(name="viewers")
    viewers.permissions.set(Permission.objects.filter(codename="view_game"))
    User.objects.create_user("viewer", is_staff=True).groups.add(viewers)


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
