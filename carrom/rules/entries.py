"""The ways that people write one turn, and what each entry does to a match."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from carrom.rules import variants
from carrom.rules.scoring import MENU, IllegalMove, Outcome
from carrom.rules.variants import AnyMatch, AnyMove, AnyTurn
from carrom.rules.variants import Move as Move

NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?", re.IGNORECASE)
LABELS = {outcome.name.replace("_", ""): outcome for outcome in Outcome}
MENU_LINE = re.compile(r"(\d+\.)\s*(\D.*)")
WITH_DETAIL = re.compile(r"(.*[^\s,;])[\s,;]+(\d+|red|black)", re.IGNORECASE)
RESIGNATION = re.compile(r"resign[\s,;_]+([12])", re.IGNORECASE)
TAKE_A_COUNT = (Outcome.MULTISTRIKE, Outcome.RED_STRIKE)
MAX_ENTRY_LENGTH = 100

cached = lru_cache(maxsize=32)  # A long file is the same few words over and over.


@dataclass(frozen=True, slots=True)
class Resignation:
    player: int


@dataclass(frozen=True, slots=True)
class WrongInput:
    text: str


Entry = AnyMove | Resignation | WrongInput


@cached
def is_number(text: str) -> bool:
    return NUMBER.fullmatch(text) is not None


@cached
def by_number(text: str) -> Outcome | None:
    """The outcome whose number is exactly this value. Nothing is rounded."""
    if not is_number(text):
        return None
    value = Decimal(text)
    return next((outcome for outcome in MENU if value == outcome.value), None)


@cached
def by_label(text: str) -> Outcome | None:
    return LABELS.get(re.sub(r"[\s_-]", "", text).upper())


def is_label(text: str) -> bool:
    return by_label(text) is not None


@cached
def read_word(text: str) -> Move | WrongInput:
    for outcome in by_number(text), by_label(text):
        if outcome is not None:
            return Move(outcome)
    return WrongInput(text)


def read_menu_line(text: str) -> Outcome | None:
    """A number with a full stop and its own label: ``3. Red strike``."""
    if (match := MENU_LINE.fullmatch(text)) and by_number(match[1]) is by_label(match[2]):
        return by_number(match[1])
    return None


@cached
def read_answer(text: str) -> Entry:
    """Read text that should be one entry and nothing else."""
    text = text.strip()
    if len(text) > MAX_ENTRY_LENGTH:
        return WrongInput(text)
    if match := RESIGNATION.fullmatch(text):
        return Resignation(int(match[1]))
    if outcome := read_menu_line(text):
        return Move(outcome)
    if match := WITH_DETAIL.fullmatch(text):
        head, detail = match.groups()
        if detail.isdecimal():
            if (outcome := by_label(head)) in TAKE_A_COUNT:
                return Move(Outcome(outcome))
        elif read_word(head) == Move(Outcome.DEFUNCT_COIN):
            return Move(Outcome.DEFUNCT_COIN, red=detail.lower() == "red")
    return read_word(text)


@dataclass(frozen=True, slots=True)
class Step:
    """What one entry did. A resignation has no turn."""

    after: AnyMatch
    turn: AnyTurn | None = None
    complaint: str = ""


def play_entry(match: AnyMatch, entry: Entry) -> Step:
    if isinstance(entry, Resignation):
        return Step(match.resign(entry.player))
    if isinstance(entry, WrongInput):
        what = quoted(entry.text) if entry.text else "An empty answer"
        return _forfeit(match, f"{what} is not an outcome: use 1 to 6, or a label such as Strike.")
    try:
        turn = variants.play(match, entry)
    except IllegalMove as obstacle:
        if not isinstance(entry, Move):
            raise
        return _forfeit(match, f"{entry.outcome.label} is not possible. {obstacle}")
    return Step(turn.after, turn)


def _forfeit(match: AnyMatch, reason: str) -> Step:
    turn = variants.play(match, Move(Outcome.FORFEIT))
    return Step(turn.after, turn, f"{reason} Player {match.to_play} forfeits the turn.")


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'
