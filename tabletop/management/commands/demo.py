import random
from importlib import import_module
from typing import Any

from django.core.management.base import CommandParser

from tabletop.apps import game_apps
from tabletop.core.refusals import Refusal
from tabletop.management.base import CommandWithExample
from tabletop.storage.database import open_database


class Command(CommandWithExample):
    help = "Add example hand files, tables and games, so that the admin has something to show."
    example = "tabletop demo --games 500"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--games", type=int, default=20, metavar="N", help="how many games (default: 20)"
        )
        parser.add_argument("--seed", type=int, metavar="S", help="makes the play repeatable")

    def handle(self, *args: str, games: int, seed: int | None, **options: Any) -> None:
        if games < 0:
            raise Refusal("--games cannot be below 0.")
        with open_database():
            for app in game_apps():
                made = import_module(f"{app.name}.examples").create(random.Random(seed), games)
                kind = app.lists[0].model._meta.verbose_name_plural
                self.stdout.write(f"Example {kind}: {made:,}")
