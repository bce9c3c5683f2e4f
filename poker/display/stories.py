"""What a hand history adds to a showdown: the hand's number, the takings and the unseen hands."""

from dataclasses import dataclass
from typing import Self

from django.contrib.humanize.templatetags.humanize import ordinal

from poker.reading.stories import Ending, Finisher, Story
from tabletop.core.names import isolated

FATES = {Ending.MUCKED: "mucked unseen", Ending.UNKNOWN: "has cards that are not known"}


@dataclass(frozen=True)
class ShownStory:
    story: Story

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A line that is from no history has an empty text, and nothing to tell."""
        return cls(Story.from_text(text) if text else Story("", run=1, runs=1, finishers=[]))

    @property
    def caption(self) -> str:
        """Which hand of the history this is, and which of its boards."""
        number, run, runs, _ = self.story
        times = "twice" if runs == 2 else f"{runs} times"
        board = f"Run {times}: {ordinal(run)} board" if runs > 1 else ""
        return " · ".join(filter(None, [number and f"Hand #{number}", board]))

    @property
    def takings(self) -> list[str]:
        """What each hand that was shown collected, by seat."""
        return [each.collected for each in self.story.finishers if each.ending is Ending.SHOWN]

    @property
    def beaten_unseen(self) -> int:
        """How many lost by mucking. None count while an unknown hand might have won."""
        endings = [each.ending for each in self._unseen]
        return 0 if Ending.UNKNOWN in endings else len(endings)

    @property
    def sentences(self) -> list[str]:
        """What became of the hands that are not there to see."""
        if len(self.story.finishers) == 1:
            return ["No showdown: the others folded, and this hand was shown."]
        return [
            f"{isolated(name)} {FATES[ending]}{collected and f', and collected {collected}'}."
            for name, ending, collected in self._unseen
        ]

    @property
    def _unseen(self) -> list[Finisher]:
        return [each for each in self.story.finishers if each.ending is not Ending.SHOWN]
