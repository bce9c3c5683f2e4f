"""The games that can be scored. Reading, scoring and odds ask a variant, never its name."""

from dataclasses import dataclass
from itertools import combinations

HAND_SIZE = 5
MAX_PLAYERS = 10


@dataclass(frozen=True)
class Variant:
    """How many cards each player and the board have, and which of them may make the hand."""

    hand_sizes: range
    players: range
    board_size: int = 0
    # Exactly this many of a player's own cards are among the five that count. None: any number.
    must_use: int | None = None

    @property
    def has_board(self) -> bool:
        return self.board_size > 0

    @property
    def has_players(self) -> bool:
        """Whether a line may hold several hands."""
        return self.players[-1] > 1

    @property
    def max_hand_size(self) -> int:
        return self.hand_sizes[-1]

    def ways_to_play(self, board_size: int, hand_size: int) -> list[tuple[int, ...]]:
        """Each five that a player may choose, as places in the board followed by the hand."""
        return [
            five
            for five in combinations(range(board_size + hand_size), HAND_SIZE)
            if self.must_use in (None, sum(place >= board_size for place in five))
        ]


def _between(fewest: int, most: int) -> range:
    return range(fewest, most + 1)


def _exactly(count: int) -> range:
    return _between(count, count)


FIVE_CARDS = Variant(hand_sizes=_exactly(5), players=_exactly(1))
BEST_FIVE = Variant(hand_sizes=_between(5, 7), players=_exactly(1))
SHOWDOWN = Variant(hand_sizes=_between(5, 7), players=_between(2, MAX_PLAYERS))
HOLDEM = Variant(hand_sizes=_exactly(2), players=_between(1, MAX_PLAYERS), board_size=5)
OMAHA = Variant(hand_sizes=_exactly(4), players=_between(1, MAX_PLAYERS), board_size=5, must_use=2)
