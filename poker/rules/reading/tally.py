"""Running totals over a file."""

from collections import Counter
from dataclasses import dataclass, field

from poker.rules.evaluation import count_names
from poker.rules.reading.batches import Batch, Problem
from poker.rules.strengths import NAMES, HandName

NO_HANDS = "No hand was found. Write one hand on each line, such as AH KH QH JH TH."


@dataclass
class Tally:
    names: Counter[HandName] = field(default_factory=Counter)
    invalid: int = 0
    notices: int = 0

    @property
    def hands(self) -> int:
        return self.names.total()

    def add(self, batch: Batch, problems: list[Problem]) -> None:
        self.names.update(dict(zip(NAMES, count_names(batch.strengths).tolist(), strict=True)))
        invalid = sum(problem.invalid for problem in problems)
        self.invalid += invalid
        self.notices += len(problems) - invalid

    def summary(self) -> dict[str, int]:
        """The ten names, best first, and then the invalid lines."""
        return {name: self.names[name] for name in reversed(NAMES)} | {"Invalid": self.invalid}
