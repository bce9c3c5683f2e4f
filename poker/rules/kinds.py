"""The kinds of line that a hand file can hold."""

from enum import StrEnum

from poker.rules import variants
from poker.rules.variants import HAND_SIZE as HAND_SIZE
from poker.rules.variants import MAX_PLAYERS as MAX_PLAYERS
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

    @property
    def card_counts(self) -> range:
        return CARD_COUNTS[self]

    @property
    def most_cards(self) -> int:
        return CARD_COUNTS[self][-1]

    def check_count(self, count: int) -> None:
        """Refuse a line of this many cards, naming another kind that it would fit."""
        if count in CARD_COUNTS[self]:
            return
        fits = next((kind for kind in CARD_COUNTS if count in kind.card_counts), None)
        hint = f"; {HINTS[fits]}" if fits else ""
        raise InvalidHand(f"{count_cards(count)}, but {NEEDS[self]}{hint}")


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
CARD_COUNTS = {
    Kind.FIVE: range(HAND_SIZE, HAND_SIZE + 1),
    Kind.BEST: range(HAND_SIZE, 8),
    Kind.SHOWDOWN: range(2 * HAND_SIZE, MAX_PLAYERS * HAND_SIZE + 1, HAND_SIZE),
}
NEEDS = {
    Kind.FIVE: "a hand has 5",
    Kind.BEST: "best five takes 5, 6 or 7",
    Kind.SHOWDOWN: f"a showdown has 2 to {MAX_PLAYERS} hands of 5",
}
HINTS = {
    Kind.FIVE: "for one hand a line, choose five cards (no flag)",
    Kind.BEST: "to name the best of them, choose best five (--best)",
    Kind.SHOWDOWN: "to compare hands, choose showdown (--showdown)",
}


def count_cards(count: int) -> str:
    return {0: "no cards", 1: "1 card"}.get(count, f"{count} cards")
