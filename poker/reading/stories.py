"""What a hand history tells of a showdown beside its cards."""

import json
from enum import StrEnum
from typing import NamedTuple, Self


class Ending(StrEnum):
    SHOWN = "shown"
    MUCKED = "mucked"
    UNKNOWN = "unknown"


class Finisher(NamedTuple):
    """A player who did not fold. ``collected`` is in the file's own words, such as ``€5.37``."""

    name: str
    ending: Ending
    collected: str


class Story(NamedTuple):
    """The finishers whose cards are shown hold the showdown's hands, in the same order."""

    number: str
    run: int
    runs: int
    finishers: list[Finisher]

    def as_text(self) -> str:
        """Stored files hold this text, so every form of it must stay readable."""
        return json.dumps(self, ensure_ascii=False)

    @classmethod
    def from_text(cls, text: str) -> Self:
        number, run, runs, told = json.loads(text)
        return cls(number, run, runs, [Finisher(who, Ending(how), won) for who, how, won in told])
