"""An evening's order of play: everyone plays everyone once, in rounds, on the boards there are.

Players are numbers. A list of them is in their order of arrival, which must not change.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, count

MIN_PLAYERS = 2
MAX_PLAYERS = 32

Pair = tuple[int, int]
"""The two players of a game. The first of them starts."""


@dataclass(frozen=True, slots=True)
class Pairing:
    """A game in the order of play."""

    players: Pair
    round: int
    board: int | None = None
    """Set from when the game is called until it ends."""
    has_begun: bool = False

    @property
    def is_on(self) -> bool:
        """Of an unfinished game: whether it has been called, or begun without."""
        return self.has_begun or self.board is not None


def round_robin(players: Sequence[int]) -> list[Pairing]:
    """The opening schedule, by the circle method, in its order of play.

    With an odd number of players, each sits out one round. A latecomer added to the end of
    the list changes nobody else's starts.
    """
    rounds = len(players) if len(players) % 2 else len(players) - 1
    pairings = []
    for one, other in combinations(range(len(players)), 2):
        # Two places on the circle meet in the round that is their sum. Whoever would meet
        # themself sits out, or meets the last of an even number, who is not on the circle.
        total = one + (one if other == rounds else other)
        # Down the list, a player starts against every other opponent.
        starter, second = (one, other) if (one + other) % 2 else (other, one)
        pairings.append(Pairing((players[starter], players[second]), (total - 1) % rounds + 1))
    return sorted(pairings, key=lambda pairing: pairing.round)


def fit_in(pairs: Iterable[Pair], fixed: Iterable[Pairing], first_round: int) -> list[Pairing]:
    """Give each pair in turn the earliest round in which neither has a game."""
    rounds_of: dict[int, set[int]] = defaultdict(set)
    for pairing in fixed:
        for player in pairing.players:
            rounds_of[player].add(pairing.round)
    fitted = []
    for one, other in pairs:
        taken = rounds_of[one] | rounds_of[other]
        free = next(number for number in count(first_round) if number not in taken)
        rounds_of[one].add(free)
        rounds_of[other].add(free)
        fitted.append(Pairing((one, other), free))
    return fitted


def call_to_boards(unfinished: Sequence[Pairing], boards: int) -> list[int | None]:
    """The board of each unfinished game, in their order of play, or None if it must wait.

    A game that has a board keeps it. A free board goes to the first game whose players have
    no earlier one to play, so too few boards make shifts, and none waits for a round to end.
    """
    # People may start any game out of turn, and then it comes before one that was only called.
    by_claim = sorted(unfinished, key=lambda game: (not game.has_begun, game.board is None))
    ready = {*_first_for_both(by_claim), *(game for game in by_claim if game.has_begun)}
    on_now = [game for game in by_claim if game in ready][:boards]
    kept = {game.board for game in on_now}
    free = (board for board in count(1) if board not in kept)
    called = {game: game.board or next(free) for game in on_now}
    return [called.get(game) for game in unfinished]


def next_up(waiting: Sequence[Pairing], boards: int) -> list[Pairing]:
    """Of the games that are not on now, those that are the next for both their players."""
    return list(_first_for_both(waiting))[:boards]


def _first_for_both(pairings: Iterable[Pairing]) -> Iterator[Pairing]:
    seen: set[int] = set()
    for pairing in pairings:
        if seen.isdisjoint(pairing.players):
            yield pairing
        seen.update(pairing.players)
