"""Compares the answer that a file expects with ours, by meaning."""

import re
from collections import defaultdict
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from poker.rules.strengths import RANKS_BY_STRENGTH, STRONGEST, HandName, name_of, plural
from tabletop.core.cards import Rank

OTHER_NAMES = {
    HandName.HIGH_CARD: ("highest card", "high", "nothing", "nothing in hand", "no pair"),
    HandName.ONE_PAIR: ("pair", "1 pair"),
    HandName.TWO_PAIR: ("two pairs", "2 pair", "2 pairs"),
    HandName.THREE_OF_A_KIND: ("trips", "trip", "set", "triple", "3 of a kind", "three kind"),
    HandName.FULL_HOUSE: ("boat", "full", "full boat"),
    HandName.FOUR_OF_A_KIND: ("quads", "quad", "4 of a kind", "four kind"),
    HandName.ROYAL_FLUSH: ("royal", "royal straight flush"),
}
NAMES = {
    spelling.lower().replace(" ", ""): name
    for name in HandName
    for spelling in (name, *OTHER_NAMES.get(name, ()))
}
RANKS = {
    spelling.lower(): rank
    for rank in Rank
    for short in (rank.letter, str(int(rank)))
    for spelling in (rank.word, plural(rank), short, f"{short}s")
} | dict.fromkeys(("deuce", "deuces"), Rank.TWO)
LINKS = {"a", "an", "and", "of", "to", "over", "with", "full", "high", "kicker", "kickers"}
MOST_WORDS = 16
TIE = re.compile(r"(?:tied?|draw|split(?: pot)?|chop)\b[\s:,.-]*([^(]*)(?:\((.*)\))?", re.I)
WINS = re.compile(r"\s+(?:wins|won|win)\b[\s:,.-]*(?:with\s+)?", re.IGNORECASE)
NUMBERED_PLAYER = re.compile(r"(?:player|p|seat|hand)(\d{1,2})")
LONGEST_ANSWER = 1000


class Verdict(IntEnum):
    """How a line's expected answer compares. Stored files depend on the numbers."""

    NONE = 0
    AGREES = 1
    DIFFERS = 2
    NOT_UNDERSTOOD = 3

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ") if self else ""


class Player(NamedTuple):
    """One who holds a hand, with each name that an answer may call them by."""

    names: tuple[str, ...]
    has_won: bool


def judge_hand(expected: str, strength: int) -> Verdict:
    """Compare a hand with the name, or the whole description, that was expected of it."""
    if not expected:
        return Verdict.NONE
    meaning = _meaning(expected)
    if meaning is None:
        return Verdict.NOT_UNDERSTOOD
    return Verdict.AGREES if strength in meaning else Verdict.DIFFERS


def judge_showdown(expected: str, strength: int, players: tuple[Player, ...]) -> Verdict:
    """The answer may give the winner, the tie, the winning hand, or both who and what."""
    if not expected:
        return Verdict.NONE
    if len(expected) > LONGEST_ANSWER:
        return Verdict.NOT_UNDERSTOOD
    who, hand = _judge_winners(expected, players)
    if who is Verdict.NOT_UNDERSTOOD:
        return judge_hand(expected, strength)
    what = judge_hand(hand, strength)
    return Verdict.DIFFERS if who is Verdict.DIFFERS else max(who, what)


@lru_cache(maxsize=4096)
def _judge_winners(expected: str, players: tuple[Player, ...]) -> tuple[Verdict, str]:
    """The verdict on who the answer says won, and what it goes on to say of their hand."""
    winners = [player for player in players if player.has_won]
    # A name may hold "wins" or "tie", so each way to read the answer is tried, the surest first.
    readings = [(expected[: w.start()], expected[w.end() :]) for w in WINS.finditer(expected)]
    for who, hand in [*reversed(readings), (expected, "")]:
        if (verdict := _judge_names(who, players, winners)) is not Verdict.NOT_UNDERSTOOD:
            return verdict, hand
    if tie := TIE.fullmatch(expected):
        if len(winners) == 1:
            return Verdict.DIFFERS, ""
        return _judge_names(tie[2], players, winners) if tie[2] else Verdict.AGREES, tie[1].strip()
    return Verdict.NOT_UNDERSTOOD, ""


def _judge_names(text: str, players: tuple[Player, ...], winners: list[Player]) -> Verdict:
    if text == ", ".join(winner.names[0] for winner in winners):
        return Verdict.AGREES
    for names in ([text], re.split(r",|&| and ", text)):
        places = [_find(name, players) for name in names]
        if None not in places:
            won = {place for place, player in enumerate(players) if player.has_won}
            return Verdict.AGREES if set(places) == won else Verdict.DIFFERS
    return Verdict.NOT_UNDERSTOOD


def _find(name: str, players: tuple[Player, ...]) -> int | None:
    """The place of the one player who goes by the name, or -1 for a number that nobody has."""
    key = _key(name)
    if numbered := NUMBERED_PLAYER.fullmatch(key):
        key = f"player{int(numbered[1])}"
    for wanted in (_key(name), key):
        places = [n for n, player in enumerate(players) if wanted in map(_key, player.names)]
        if wanted and len(places) == 1:
            return places[0]
    return -1 if numbered else None


@lru_cache(maxsize=4096)
def _meaning(text: str) -> set[int] | None:
    """The strengths that a name stands for, with any ranks: ``pair of threes``, ``king high``."""
    words = re.findall(r"[^\W_]+", re.sub(r"^a\W+(?=high(?! card))", "ace ", text.casefold()))
    spans = combinations(range(len(words) + 1), 2) if len(words) <= MOST_WORDS else ()
    names = {(start, end): "".join(words[start:end]) for start, end in spans}
    if not (found := [span for span, key in names.items() if key in NAMES]):
        return None
    start, end = max(found, key=lambda span: len(names[span]))
    name = NAMES[names[start, end]]
    rest = [word for word in words[:start] + words[end:] if word not in LINKS]
    if not all(word in RANKS for word in rest):
        return None
    ranks = [RANKS[word] for word in rest]
    if name is HandName.TWO_PAIR:
        ranks[:2] = sorted(ranks[:2], reverse=True)
    elif "to" in words:
        ranks = ranks[-1:]  # "Ten to ace" is ace high.
    return _strengths(name).get(tuple(ranks), set())


@cache
def _strengths(name: HandName) -> dict[tuple[Rank, ...], set[int]]:
    """The name's strengths, by each way that their different ranks begin."""
    found = defaultdict(set)
    for strength, ranks in enumerate(RANKS_BY_STRENGTH, start=1):
        is_a_royal = name is HandName.STRAIGHT_FLUSH and strength == STRONGEST
        if name_of(strength) is name or is_a_royal:
            for count in range(len(ranks) + 1):
                found[tuple(dict.fromkeys(ranks))[:count]].add(strength)
    return found


def _key(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())
