"""Poker hands: name them, compare them, find their odds and read files of them. Needs no Django."""

from importlib import import_module
from typing import TYPE_CHECKING

from poker.rules.hands import Hand
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.reading.batches import NamedLine, Problem
from poker.rules.reading.reader import read
from poker.rules.showdowns import Showdown
from poker.rules.strengths import HandName
from tabletop.core.textfiles import UnreadableFile

if TYPE_CHECKING:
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


def __getattr__(name: str) -> object:
    """The odds load when first asked for, so that naming a few hands does not wait for them."""
    if name in ("Odds", "calculate_odds"):
        return getattr(import_module("poker.rules.odds.answers"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
