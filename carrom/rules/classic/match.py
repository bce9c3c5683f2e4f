"""A game of several boards, and its score. Numbers in brackets are those of the Laws."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from carrom.rules.classic.board import COINS, Board, Finish, Queen, Side, Win
from carrom.rules.scoring import PLAYERS, IllegalMove, opponent_of
from tabletop.core.refusals import Refusal

QUEEN_POINTS = 3
QUEEN_COUNTS_UP_TO = 21
MOST_FOR_A_BOARD = 12
POINTS_FOR_THE_GAME = 25
BOARDS_IN_A_GAME = 8


@dataclass(frozen=True, slots=True)
class ClassicMatch:
    """A game at one moment. It is immutable: a stroke or a recorded board gives a new one."""

    boards: int
    first: int
    """Who breaks the first board."""
    board: Board
    boards_played: int = 0
    scores: tuple[int, int] = (0, 0)
    resigned: int | None = None

    @classmethod
    def start(cls, boards: int = BOARDS_IN_A_GAME, first: int = 1) -> Self:
        if boards not in range(1, BOARDS_IN_A_GAME + 1):
            raise Refusal(f"A game can have 1 to {BOARDS_IN_A_GAME} boards.")
        if first not in PLAYERS:
            raise Refusal("The first player must be 1 or 2.")
        return cls(boards, first, Board(first))

    @property
    def to_play(self) -> int:
        return self.board.to_play

    @property
    def coins(self) -> tuple[int, int]:
        return self.board.side(1).coins, self.board.side(2).coins

    @property
    def dues(self) -> tuple[int, int]:
        return self.board.side(1).dues, self.board.side(2).dues

    @property
    def queen(self) -> Queen:
        return self.board.queen

    @property
    def covered_by(self) -> int | None:
        return next((player for player in PLAYERS if self.board.side(player).has_queen), None)

    @property
    def white(self) -> int:
        """Whoever breaks has white, and the break alternates. (43, 49)"""
        return opponent_of(self.first) if self.boards_played % 2 else self.first

    def colour(self, player: int) -> str:
        return "white" if player == self.white else "black"

    def queen_points(self, player: int) -> int:
        """What the queen is worth to this player, should they win the board. (54)"""
        return QUEEN_POINTS if self.scores[player - 1] <= QUEEN_COUNTS_UP_TO else 0

    @property
    def winner(self) -> int | None:
        """(56)"""
        if self.resigned:
            return opponent_of(self.resigned)
        one, two = self.scores
        has_ended = max(one, two) >= POINTS_FOR_THE_GAME or self.boards_played >= self.boards
        if has_ended and one != two:
            return 1 if one > two else 2
        return None

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    @property
    def is_draw(self) -> bool:
        """Never: level players play another board."""
        return False

    def stroke(
        self, own: int = 0, other: int = 0, queen: bool = False, striker: bool = False
    ) -> "Stroke":
        """Play a stroke that dropped this many coins of each side, the queen and the striker."""
        self._refuse_if_over()
        for dropped, player in (own, self.to_play), (other, opponent_of(self.to_play)):
            if not _is_count(dropped, up_to=(left := self.board.side(player).coins)):
                raise IllegalMove(f"From 0 to {left} {self.colour(player)} coins can drop.")
        if queen and self.queen is not Queen.ON_BOARD:
            raise IllegalMove("The queen is not on the board.")
        if win := self.board.win(own, other, queen, striker):
            result = self._score(win)
            return Stroke(self, own, other, queen, striker, result.after, result)
        after = replace(self, board=self.board.after(own, other, queen, striker))
        return Stroke(self, own, other, queen, striker, after)

    def record_board(self, winner: int, coins: int, queen: int | None = None) -> "BoardResult":
        """Score a board as a score card does: who won, the coins left, and who got the queen."""
        self._refuse_if_over()
        if self.board.has_begun:
            raise IllegalMove("This board has had strokes, so it must be played out.")
        if winner not in PLAYERS or queen not in (None, *PLAYERS):
            raise IllegalMove("Only player 1 or 2 can win a board, or get the queen.")
        if not _is_count(coins, up_to=COINS):
            raise IllegalMove(f"From 0 to {COINS} coins can be left.")
        return self._score(Win(winner, coins, queen))

    def resign(self, player: int) -> Self:
        self._refuse_if_over()
        if player not in PLAYERS:
            raise IllegalMove("Only player 1 or 2 can resign.")
        return replace(self, resigned=player)

    def _refuse_if_over(self) -> None:
        if self.is_over:
            raise IllegalMove("The game is over.")

    def _score(self, win: Win) -> "BoardResult":
        """(52-55)"""
        queen = self.queen_points(win.winner) if win.queen == win.winner else 0
        points = min(max(win.coins + queen, 1) + win.striker, MOST_FOR_A_BOARD)
        one, two = self.scores
        after = replace(
            self,
            board=Board(to_play=opponent_of(self.white)),
            boards_played=self.boards_played + 1,
            scores=(one + points, two) if win.winner == 1 else (one, two + points),
        )
        return BoardResult(win.winner, points, win.coins, win.queen, win.finish, after)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        board = data["board"]
        sides = Side(**board["own"]), Side(**board["other"])
        board = Board(board["to_play"], *sides, Queen(board["queen"]), board["has_begun"])
        return cls(**{**data, "board": board, "scores": tuple(data["scores"])})


def _is_count(number: object, *, up_to: int) -> bool:
    return isinstance(number, int) and 0 <= number <= up_to


@dataclass(frozen=True, slots=True)
class BoardResult:
    """A board's line on the score card, and the match after it."""

    winner: int
    points: int
    coins: int
    """How many of the loser's coins were counted."""
    queen: int | None
    """Who covered the queen, or was given her."""
    finish: Finish | None
    """None if the board was recorded."""
    after: ClassicMatch

    @property
    def number(self) -> int:
        return self.after.boards_played


@dataclass(frozen=True, slots=True)
class Stroke:
    """What dropped in one stroke, and the match before and after it."""

    before: ClassicMatch
    own: int
    other: int
    queen: bool
    striker: bool
    after: ClassicMatch
    result: BoardResult | None = None
    """Of the board, if this stroke ended it."""

    @property
    def player(self) -> int:
        return self.before.to_play

    @property
    def colour(self) -> str:
        return self.before.colour(self.player)

    @property
    def foul(self) -> bool:
        return self.striker

    @property
    def goes_on(self) -> bool:
        return not self.result and self.after.to_play == self.player

    @property
    def dues(self) -> int:
        """What the player still owes."""
        return self.after.board.side(self.player).dues

    @property
    def paid(self) -> tuple[int, int]:
        """How many coins went back for dues: the player's, and the opponent's."""
        if self.result:
            return 0, 0
        was, others = self.before.board, self.after.board.side(opponent_of(self.player))
        return was.own.dues + self.striker - self.dues, was.other.dues - others.dues

    @property
    def queen_fate(self) -> Queen | None:
        """Where the queen went, if she dropped or was waiting and the board goes on."""
        was_at_stake = self.queen or self.before.queen is Queen.WAITING
        return self.after.queen if was_at_stake and not self.result else None
