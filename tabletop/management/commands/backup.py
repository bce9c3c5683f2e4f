from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from tabletop.core.refusals import Refusal
from tabletop.management.base import CommandWithExample
from tabletop.storage.backups.writing import back_up
from tabletop.storage.database import explaining_failures


class Command(CommandWithExample):
    help = "Write everything that is stored to one file. The server can keep running."
    example = "tabletop backup club.jsonl.gz"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="where to write the backup")

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        try:
            with explaining_failures():
                rows = back_up(Path(file))
        except OSError as error:
            raise Refusal(f"{file} could not be written: {error.strerror}.") from None
        self.stdout.write(f"Backed up {rows:,} rows to {file}")
