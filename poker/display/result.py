"""What one page of a stored file shows, here and in the admin."""

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any

from django.core.paginator import Page

from poker.display.lines import ShownLine, ShownProblem
from poker.models import HandFile, ProblemListing
from poker.rules import Kind, NamedLine, Problem

# A file of up to this many lines is shown whole, with its invalid lines in place and no filters.
MAX_SHORT_LINES = 20
PROBLEMS_PREVIEWED = 3


@dataclass(frozen=True)
class Result:
    file: HandFile
    page: Page[Any]
    is_filtered: bool

    @property
    def is_short(self) -> bool:
        return self.file.hand_count + self.file.invalid_count <= MAX_SHORT_LINES

    @cached_property
    def named_rows(self) -> list[ShownLine]:
        return [ShownLine(row.with_every_name) for row in self.page if isinstance(row, NamedLine)]

    @cached_property
    def rows(self) -> list[ShownLine | ShownProblem]:
        if self.is_short and not self.is_filtered:
            invalid = map(ShownProblem, ProblemListing(self.file)[:])
            return sorted([*self.named_rows, *invalid], key=attrgetter("line"))
        return list(self.named_rows or map(ShownProblem, self.page))

    @property
    def lists_invalid(self) -> bool:
        return any(isinstance(row, ShownProblem) and row.problem.invalid for row in self.rows)

    @property
    def offers_mending(self) -> bool:
        """Whether invalid lines are shown, which have `Edit and retry` beside them."""
        return self.lists_invalid or bool(self.first_invalid)

    @property
    def headings(self) -> list[str]:
        """Those of the kept columns. A line has all of them or none."""
        return next((list(row.named.kept) for row in self.named_rows if row.named.kept), [])

    @cached_property
    def has_spare_cards(self) -> bool:
        return any(row.hands[0].has_spare_cards for row in self.named_rows)

    @cached_property
    def first_invalid(self) -> list[ShownProblem]:
        """The few that head a long file, whose list has only hands."""
        return (
            []
            if self.is_short
            else list(map(ShownProblem, self._preview(ProblemListing(self.file))))
        )

    @cached_property
    def first_notices(self) -> list[Problem]:
        return self._preview(ProblemListing(self.file, invalid=False))

    @property
    def check(self) -> str:
        """How the file's own expected answers came out, if it has any."""
        checked, differing = self.file.checked_count, self.file.differing_count
        unclear = self.file.unclear_count
        wrong, findings = differing - unclear, []
        if wrong:
            verb = "differs" if wrong == 1 else "differ"
            findings.append(f"{wrong:,} of {checked:,} {verb} from the file’s own answers")
        if unclear:
            verb = "is" if unclear == 1 else "are"
            findings.append(f"{unclear:,} of the file’s {checked:,} answers {verb} not understood")
        if findings:
            return ", and ".join(findings)
        if checked == 1:
            return "The expected answer agrees"
        return f"All {checked:,} expected answers agree" if checked else ""

    @property
    def kind(self) -> str:
        if not self.file.is_history:
            return Kind(self.file.kind).label
        played = {shape.kind for shape in self.file.shapes}
        return f"{' and '.join(kind.label for kind in Kind if kind in played)} hand history".strip()

    @property
    def other_kinds(self) -> list[Kind]:
        """A history says for itself which game it holds."""
        return [] if self.file.is_history else [kind for kind in Kind if kind != self.file.kind]

    def _preview(self, problems: ProblemListing) -> list[Problem]:
        is_first_page = self.page.number == 1 and not self.is_filtered
        return problems[:PROBLEMS_PREVIEWED] if is_first_page else []
