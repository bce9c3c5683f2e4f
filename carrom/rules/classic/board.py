"""One board, stroke by stroke. Numbers in brackets are those of the Laws."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from carrom.rules.scoring import opponent_of

COINS = 9


class Queen(StrEnum):
    ON_BOARD = "on the board"
    WAITING = "waiting"
    """The player whose turn it is has pocketed her, and must now cover her."""
    COVERED = "covered"


class Finish(StrEnum):
    """Which last coins ended a board."""

    OWN_LAST = "own last"
    BEFORE_THE_QUEEN = "before the queen"
    OPPONENTS_LAST = "opponent's last"
    BOTH_LAST = "both last"


class Win(NamedTuple):
    """Who won a board, and what counts toward its score."""

    winner: int
    coins: int
    queen: int | None
    """Who covered the queen, or was given her."""
    finish: Finish | None = None
    striker: bool = False


@dataclass(frozen=True, slots=True)
class Side:
    """One player's colour, in the board that is being played."""

    coins: int = COINS
    dues: int = 0
    has_dropped: bool = False
    """Whether one of its coins has dropped, whoever pocketed it and even if it went back."""
    has_queen: bool = False

    def after(self, dropped: int, *, with_striker: bool = False) -> "Side":
        """With the striker, the coins go back and one more is due. Dues are paid at once. (72)"""
        coins = self.coins if with_striker else self.coins - dropped
        dues = self.dues + with_striker
        paid = min(dues, COINS - coins)
        return Side(coins + paid, dues - paid, self.has_dropped or dropped > 0, self.has_queen)


@dataclass(frozen=True, slots=True)
class Board:
    """The board that is being played, as the player whose turn it is sees it."""

    to_play: int
    own: Side = Side()
    other: Side = Side()
    queen: Queen = Queen.ON_BOARD
    has_begun: bool = False

    @property
    def may_take_queen(self) -> bool:
        """(92, 95)"""
        return self.own.has_dropped and not self.own.dues

    def side(self, player: int) -> Side:
        return self.own if player == self.to_play else self.other

    def win(self, own: int, other: int, queen: bool, striker: bool) -> Win | None:
        """How a stroke ends the board, if it does. To win "by three" is to be given the queen."""
        player, opponent = self.to_play, opponent_of(self.to_play)
        own_left, other_left = self.own.coins - own, self.other.coins - other
        had_covered = self.own.has_queen
        covers = had_covered or queen or self.queen is Queen.WAITING
        holder_before = player if had_covered else opponent
        holder_after = player if covers else opponent

        if not own_left and not other_left:
            if striker:  # (109, 110, 112)
                return Win(opponent, 0, holder_before, Finish.BOTH_LAST, striker)
            return Win(holder_after, 0, holder_after, Finish.BOTH_LAST)  # (102, 104, 105)
        if not other_left:  # (103, 106, 111)
            return Win(opponent, own_left, holder_before, Finish.OPPONENTS_LAST, striker)
        if not own_left and self.queen is Queen.ON_BOARD and not queen:  # (107, 108)
            return Win(opponent, 0, opponent, Finish.BEFORE_THE_QUEEN, striker)
        if not own_left and not striker:
            return Win(player, other_left, holder_after, Finish.OWN_LAST)
        return None

    def after(self, own: int, other: int, queen: bool, striker: bool) -> "Board":
        """The board after a stroke that does not end it."""
        rule = self._if_striker_drops if striker else self._if_striker_stays_up
        now, goes_on = rule(own, queen)
        mine, theirs = self.own.after(own, with_striker=striker), self.other.after(other)
        if now is Queen.COVERED and self.queen is not Queen.COVERED:
            mine = replace(mine, has_queen=True)
        if goes_on:
            return Board(self.to_play, mine, theirs, now, has_begun=True)
        return Board(opponent_of(self.to_play), theirs, mine, now, has_begun=True)

    def _if_striker_stays_up(self, own: int, queen: bool) -> tuple[Queen, bool]:
        """Where the queen now is, and whether the turn goes on."""
        was_waiting = self.queen is Queen.WAITING
        if not queen and not own:
            return (Queen.ON_BOARD if was_waiting else self.queen), False  # (96)
        if not queen:
            return (Queen.COVERED if was_waiting else self.queen), True
        if self.own.dues:
            return Queen.ON_BOARD, False  # (95b)
        if not own:
            return (Queen.WAITING, True) if self.may_take_queen else (Queen.ON_BOARD, False)
        if own == 1 and self.own.coins == COINS:
            return Queen.WAITING, True  # (97b)
        return Queen.COVERED, True  # (97a)

    def _if_striker_drops(self, own: int, queen: bool) -> tuple[Queen, bool]:
        """Where the queen now is, and whether the turn goes on. (72-75, 95d, 98-101)"""
        if queen:
            return Queen.ON_BOARD, not self.own.dues and (own > 0 or self.own.coins < COINS)
        if self.queen is Queen.WAITING and not own:
            return Queen.ON_BOARD, False
        return self.queen, own > 0
