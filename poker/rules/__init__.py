"""Poker hands: name them, compare them, find their odds and read files of them. Needs no Django."""

from importlib import import_module
from typing import TYPE_CHECKING

from poker.rules.hands import Hand
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.showdowns import Showdown
from poker.rules.strengths import HandName
from tabletop.core.textfiles import UnreadableFile

if TYPE_CHECKING:
    from poker.reading.batches import NamedLine, Problem
    from poker.reading.reader import read
    from poker.rules.odds.answers import Odds, calculate_odds

__all__ = [
    "Hand",
    "HandName",
    "InvalidHand",
    "Kind",
    "NamedLine",
    "Odds",
    "Problem",
    "Showdown",
    "UnreadableFile",
    "calculate_odds",
    "read",
]
# These load when first asked for: reading is built on the rules, and the odds are seldom wanted.
_LATE = {
    "NamedLine": "poker.reading.batches",
    "Problem": "poker.reading.batches",
    "read": "poker.reading.reader",
    "Odds": "poker.rules.odds.answers",
    "calculate_odds": "poker.rules.odds.answers",
}


def __getattr__(name: str) -> object:
    if name in _LATE:
        return getattr(import_module(_LATE[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
