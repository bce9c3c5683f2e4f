"""Running totals over a file."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from poker.reading.answers import Verdict
from poker.reading.batches import Batch, Problem
from poker.rules.evaluation import count_names
from poker.rules.kinds import Kind
from poker.rules.strengths import NAMES, HandName

NO_HANDS = "No hand was found. Write one hand on each line, such as AH KH QH JH TH."
NO_ANSWERS = (
    "No line has an expected answer. Put it after =>, or in a column headed expected or answer."
)


@dataclass
class Tally:
    names: Counter[HandName] = field(default_factory=Counter)
    invalid: int = 0
    notices: int = 0
    # How the file was read, in sentences. These are not counted among the notices.
    remarks: list[str] = field(default_factory=list)
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    # How many invalid lines would fit each other kind.
    fits: Counter[Kind] = field(default_factory=Counter)

    @property
    def hands(self) -> int:
        return self.names.total()

    @property
    def checked(self) -> int:
        """How many lines have an expected answer."""
        return self.verdicts[Verdict.AGREES] + self.differing

    @property
    def differing(self) -> int:
        return self.verdicts[Verdict.DIFFERS] + self.not_understood

    @property
    def not_understood(self) -> int:
        return self.verdicts[Verdict.NOT_UNDERSTOOD]

    def add(self, batch: Batch, problems: list[Problem]) -> None:
        self.names.update(dict(zip(NAMES, count_names(batch.strengths).tolist(), strict=True)))
        if batch.verdicts is not None:
            counts = np.bincount(batch.verdicts).tolist()
            self.verdicts.update(dict(zip(Verdict, counts, strict=False)))
        invalid = sum(problem.invalid for problem in problems)
        remarks = [problem.reason for problem in problems if problem.about_file]
        self.invalid += invalid
        self.notices += len(problems) - invalid - len(remarks)
        self.remarks += remarks
        self.fits.update(problem.fits for problem in problems if problem.fits)

    def summary(self) -> dict[str, int]:
        """The ten names, best first, and then the invalid lines."""
        return {name: self.names[name] for name in reversed(NAMES)} | {"Invalid": self.invalid}
