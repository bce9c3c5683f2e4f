from datetime import timedelta
from typing import Any

from django.core.management.base import CommandParser
from django.db.models import QuerySet
from django.utils import timezone

from tabletop.core.escaping import for_terminal
from tabletop.core.refusals import Refusal
from tabletop.core.terminal import Progress
from tabletop.management.base import CommandWithExample
from tabletop.models import Record, record_models
from tabletop.storage.database import explaining_failures, open_database, refuse_if_empty

MAX_DAYS = 100_000
MAX_LISTED = 10


class Command(CommandWithExample):
    help = "Show the files, tables and games that have not changed lately; --yes deletes them."
    example = "tabletop prune --older-than 365 --yes"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--older-than",
            type=int,
            required=True,
            metavar="DAYS",
            help="days since the last change",
        )
        parser.add_argument("--yes", action="store_true", help="really delete them")

    def handle(self, *args: str, older_than: int, yes: bool, **options: Any) -> None:
        if not 0 <= older_than <= MAX_DAYS:
            raise Refusal(f"--older-than takes 0 to {MAX_DAYS:,} days.")
        cutoff = timezone.now() - timedelta(days=older_than)
        with explaining_failures():
            refuse_if_empty()
        with open_database():
            for model in record_models():
                old = model.objects.unused_since(cutoff).order_by("updated_at")
                self.show(old)
                if yes:
                    delete(old)
        self.stdout.write("Deleted." if yes else "Nothing was deleted. Add --yes to delete these.")

    def show(self, records: QuerySet[Record]) -> None:
        count = records.count()
        kind = str(records.model._meta.verbose_name_plural).capitalize()
        self.stdout.write(f"{kind}: {count:,}")
        for record in records[:MAX_LISTED]:
            self.stdout.write(f"  {record.updated_at:%Y-%m-%d}  {for_terminal(str(record))}")
        if count > MAX_LISTED:
            self.stdout.write(f"  and {count - MAX_LISTED:,} more")


def delete(records: QuerySet[Record]) -> None:
    with Progress("Deleting", records.count()) as progress:
        done = 0
        # One at a time, so that a server's moves are not kept waiting.
        while record := records.first():
            record.discard()
            done += 1
            progress.update(done)
