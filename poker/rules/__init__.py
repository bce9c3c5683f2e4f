"""Poker hands: name them, compare them, and read files of them. Needs no Django."""

from poker.rules.hands import Hand
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.reading.batches import NamedLine, Problem
from poker.rules.reading.reader import read
from poker.rules.showdowns import Showdown
from poker.rules.strengths import HandName
from tabletop.core.textfiles import UnreadableFile

__all__ = [
    "Hand",
    "HandName",
    "InvalidHand",
    "Kind",
    "NamedLine",
    "Problem",
    "Showdown",
    "UnreadableFile",
    "read",
]
