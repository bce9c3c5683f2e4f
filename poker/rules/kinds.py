"""The kinds of line that a hand file can hold."""

from enum import StrEnum

from poker.rules import variants
from tabletop.core.refusals import Refusal


class InvalidHand(Refusal, ValueError):
    """The cards are not a hand. The message says why."""


class Kind(StrEnum):
    """What each line of a file holds. It is asked for, never guessed."""

    FIVE = "five"
    BEST = "best"
    SHOWDOWN = "showdown"
    HOLDEM = "holdem"
    OMAHA = "omaha"

    @property
    def label(self) -> str:
        return LABELS[self]

    @property
    def variant(self) -> variants.Variant:
        return VARIANTS[self]


LABELS = {
    Kind.FIVE: "Five cards",
    Kind.BEST: "Best five",
    Kind.SHOWDOWN: "Showdown",
    Kind.HOLDEM: "Hold'em",
    Kind.OMAHA: "Omaha",
}
VARIANTS = {
    Kind.FIVE: variants.FIVE_CARDS,
    Kind.BEST: variants.BEST_FIVE,
    Kind.SHOWDOWN: variants.SHOWDOWN,
    Kind.HOLDEM: variants.HOLDEM,
    Kind.OMAHA: variants.OMAHA,
}
