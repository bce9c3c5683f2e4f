"""What serves both sets of rules: starting a match, playing a move, and a match as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from carrom.rules.classic import BOARDS_IN_A_GAME, BoardResult, ClassicMatch, Finish, Stroke
from carrom.rules.classic.board import Board
from carrom.rules.scoring import IllegalMove, Match, Outcome, Setup, Turn


@dataclass(frozen=True, slots=True)
class ClassicSetup:
    """What is agreed before a classic game."""

    boards: int = BOARDS_IN_A_GAME
    first: int = 1


@dataclass(frozen=True, slots=True)
class Move:
    """A turn of Clean Strike. ``red`` says that a defunct coin was a red one."""

    outcome: Outcome
    red: bool = False


class Dropped(NamedTuple):
    """A classic stroke, as what it pocketed."""

    own: int = 0
    other: int = 0
    queen: bool = False
    striker: bool = False


class WonBoard(NamedTuple):
    """A classic board, as a score card has it."""

    winner: int
    coins: int
    queen: int | None = None


AnySetup = Setup | ClassicSetup
AnyMatch = Match | ClassicMatch
AnyMove = Move | Dropped | WonBoard
AnyTurn = Turn | Stroke | BoardResult


def start(setup: AnySetup) -> AnyMatch:
    if isinstance(setup, ClassicSetup):
        return ClassicMatch.start(setup.boards, setup.first)
    return Match.start(setup)


def play(match: AnyMatch, move: AnyMove | Outcome) -> AnyTurn:
    match match, move:
        case Match(), Outcome():
            return match.play(move)
        case Match(), Move(outcome, red):
            return match.play(outcome, red=red)
        case ClassicMatch(), Dropped():
            return match.stroke(*move)
        case ClassicMatch(), WonBoard():
            # A board from a file may have been begun on screen, and finished on a real one.
            return replace(match, board=Board(match.white)).record_board(*move)
    raise IllegalMove("That belongs to the other kind of carrom.")


def player_of(turn: AnyTurn) -> int:
    """A recorded board counts as its winner's turn."""
    return turn.winner if isinstance(turn, BoardResult) else turn.player


def classic_turn_from(facts: Mapping[str, Any]) -> Stroke | BoardResult:
    """The reverse of ``dataclasses.asdict``. No rule is applied, so history cannot change."""
    if "before" not in facts:
        return _board_result_from(facts)
    before, after = (ClassicMatch.from_json(facts[name]) for name in ("before", "after"))
    result = facts["result"] and _board_result_from(facts["result"])
    return Stroke(**{**facts, "before": before, "after": after, "result": result})


def _board_result_from(facts: Mapping[str, Any]) -> BoardResult:
    finish, after = facts["finish"] and Finish(facts["finish"]), facts["after"]
    return BoardResult(**{**facts, "finish": finish, "after": ClassicMatch.from_json(after)})
