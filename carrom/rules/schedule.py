"""An evening's order of play, and the boards that its games are called to. Players are numbers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from carrom.rules.league import DRAW, WIN

Pair = tuple[int, int]
"""The two players of a game, or a figure for each. The first of them starts."""


@dataclass(frozen=True, slots=True)
class Pairing:
    """A game in the order of play."""

    players: Pair
    round: int
    board: int | None = None
    """Set from when the game is called until it ends."""
    has_begun: bool = False
    """It has had a turn, or has ended."""
    is_void: bool = False
    points: Pair | None = None
    """Set while the game has a result that counts."""
    scores: Pair = (0, 0)
    """What that result adds to the standings."""

    @property
    def opponents(self) -> frozenset[int]:
        return frozenset(self.players)

    @property
    def is_on(self) -> bool:
        """Of an unfinished game: whether it has been called, or begun without."""
        return self.has_begun or self.board is not None

    @property
    def is_over(self) -> bool:
        return self.is_void or self.points is not None

    @property
    def is_drawn(self) -> bool:
        return self.points == (DRAW, DRAW)

    @property
    def winner(self) -> int | None:
        return self.players[self.points.index(WIN)] if self.points and not self.is_drawn else None


def call_to_boards(unfinished: Sequence[Pairing], boards: int) -> list[int | None]:
    """The board of each unfinished game, in their order of play, or None if it must wait.

    A game that has a board keeps it. A free board goes to the first game whose players are both
    free, so too few boards make shifts, and none stands idle while there is a game for it.
    """
    # People may start any game out of turn, and then it comes before one that was only called.
    by_claim = sorted(unfinished, key=lambda game: (not game.has_begun, game.board is None))
    on_now = list(_playable_together(by_claim))[:boards]
    kept = {game.board for game in on_now}
    free = (board for board in count(1) if board not in kept)
    called = {game: game.board or next(free) for game in on_now}
    return [called.pop(game, None) for game in unfinished]


def next_up(waiting: Sequence[Pairing], boards: int) -> list[Pairing]:
    """Of the games that are not on now, the first that could fill the boards."""
    return list(_playable_together(waiting))[:boards]


def _playable_together(games: Iterable[Pairing]) -> Iterator[Pairing]:
    busy: set[int] = set()
    for game in games:
        is_free = busy.isdisjoint(game.players)
        if is_free:
            yield game
        if is_free or game.has_begun:
            busy.update(game.players)
