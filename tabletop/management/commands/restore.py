from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from tabletop.core.refusals import Refusal
from tabletop.management.base import CommandWithExample
from tabletop.storage.backups.restoring import restore
from tabletop.storage.database import explaining_failures


class Command(CommandWithExample):
    help = "Load a backup into an empty database, SQLite or PostgreSQL."
    example = "DATABASE_URL=postgres:///tabletop tabletop restore club.jsonl.gz"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a file that backup wrote")

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        try:
            with explaining_failures():
                rows = restore(Path(file))
        except OSError as error:
            raise Refusal(f"{file} could not be read: {error.strerror}.") from None
        self.stdout.write(f"Restored {rows:,} rows from {file}")
