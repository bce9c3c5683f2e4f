"""What a table has promised for its next shuffle: a seed's commitment, and the players' words."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from dealer.rules.decks import Cards, DeckKind
from dealer.rules.shuffling import Seed, shuffled_deck
from tabletop.core.refusals import Refusal

MAX_WORDS = 3  # Lines from one seat, for one shuffle.


class Words(NamedTuple):
    """One line that a player added to a shuffle. JSON stores it as a list."""

    seat: int
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class NextShuffle:
    """Its seed is chosen a round ahead, so that even a re-deal uses a commitment on show."""

    seed: Seed
    words: tuple[Words, ...] = ()

    def with_words(self, line: Words, commitment: str) -> Self:
        """``commitment`` is the one that the player saw. Nobody can take words back."""
        if commitment != self.seed.commitment:
            raise Refusal("That shuffle has been made. Note the new commitment, and add again.")
        added = [words.text for words in self.words if words.seat == line.seat]
        if line.text in added:
            raise Refusal("You have already added those words.")
        if len(added) >= MAX_WORDS:
            raise Refusal(f"A seat may add words {MAX_WORDS} times for one shuffle.")
        return replace(self, words=(*self.words, line))

    def order_of(self, deck: DeckKind, *, even: bool = False) -> Cards:
        texts = [line.text for line in self.words]
        return shuffled_deck(self.seed.for_deck(deck), texts, deck, even=even)
