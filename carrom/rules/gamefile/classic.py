"""A classic game as text. Nothing is forfeited or skipped: what is unclear refuses the file."""

import re

from carrom.rules.entries import RESIGNATION, Resignation, quoted
from carrom.rules.variants import Dropped, WonBoard
from tabletop.core.refusals import Refusal

RULES = re.compile(r"rules[ ,;]*[:=][ ,;]*classic( carrom)?", re.IGNORECASE)
STROKE = re.compile(r"-|(?=.)(?:(\d)o)?(?:(\d)x)?(q)?(s)?", re.IGNORECASE)
BOARD = re.compile(r"winner (\d)[ ,;]+coins (\d+)(?:[ ,;]+queen (\d))?", re.IGNORECASE)


def written(move: Dropped | WonBoard) -> str:
    if isinstance(move, WonBoard):
        queen = f", queen {move.queen}" if move.queen else ""
        return f"winner {move.winner}, coins {move.coins}{queen}"
    own = f"{move.own}o" if move.own else ""
    other = f"{move.other}x" if move.other else ""
    return own + other + ("Q" if move.queen else "") + ("S" if move.striker else "") or "-"


def entries_in(text: str) -> list[Dropped | WonBoard | Resignation]:
    if resignation := RESIGNATION.fullmatch(text):
        return [Resignation(int(resignation[1]))]
    if board := BOARD.fullmatch(text):
        return [WonBoard(int(board[1]), int(board[2][:9]), int(board[3]) if board[3] else None)]
    if "winner" in text.lower():
        raise Refusal(f'{quoted(text)} is not a board. Write one as "winner 1, coins 4, queen 1".')
    return [_stroke(word) for word in re.split("[ ,;]+", text)]


def _stroke(word: str) -> Dropped:
    if not (stroke := STROKE.fullmatch(word)):
        raise Refusal(
            f"{quoted(word)} is not a stroke. Write what dropped, as in 2o1xQS, or - for nothing. "
            "Put # before a note."
        )
    own, other, queen, striker = stroke.groups()
    return Dropped(int(own or 0), int(other or 0), bool(queen), bool(striker))
