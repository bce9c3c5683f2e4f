"""Compares the answer that a file expects with ours, by meaning."""

import re
from collections import defaultdict
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations
from typing import Any

from poker.rules.showdowns import unnamed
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
# A seat's standing is 0 if it is empty, 1 if it lost, or this.
WINNER = 2

# For each seat with a hand, the names that an answer may call it by. The first is the one printed.
Players = dict[int, tuple[str, ...]]


class Verdict(IntEnum):
    """How a line's expected answer compares. Stored files depend on the numbers."""

    NONE = 0
    AGREES = 1
    DIFFERS = 2
    NOT_UNDERSTOOD = 3

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ") if self else ""


def judge_hand(expected: str, strength: int) -> Verdict:
    """Compare a hand with the name, or the whole description, that was expected of it."""
    if not expected:
        return Verdict.NONE
    meaning = _meaning(expected)
    if meaning is None:
        return Verdict.NOT_UNDERSTOOD
    return Verdict.AGREES if strength in meaning else Verdict.DIFFERS


def judge_showdown(expected: str, strength: int, *seats: tuple[Any, ...]) -> Verdict:
    """The answer may give the winner, the tie, the winning hand, or both who and what.

    ``seats`` are each seat's standing, each one's label, and any other lists of their names.
    """
    who, hand = _judge_winners(expected, *seats)
    if who is Verdict.NOT_UNDERSTOOD:
        return judge_hand(expected, strength)
    return who if who is Verdict.DIFFERS else max(who, judge_hand(hand, strength))


@lru_cache(maxsize=4096)
def _judge_winners(
    expected: str, standings: tuple[int, ...], labels: tuple[str, ...], *names: tuple[str, ...]
) -> tuple[Verdict, str]:
    """The verdict on who the answer says won, and what it goes on to say of their hand."""
    if not 0 < len(expected) <= LONGEST_ANSWER:
        return Verdict.NOT_UNDERSTOOD, ""
    # Labels that number the players otherwise take the place of the seats' own numbers.
    is_numbered = not any(label.startswith("Player ") for label in labels)
    players: Players = {}
    for seat in (seat for seat, standing in enumerate(standings) if standing):
        label, *others = (each[seat] if seat < len(each) else "" for each in (labels, *names))
        players[seat] = label or unnamed(seat), unnamed(seat) if is_numbered else "", *others
    winners = [seat for seat in players if standings[seat] == WINNER]
    # A name may hold "wins" or "tie", so each way to read the answer is tried, the surest first.
    readings = [(expected[: w.start()], expected[w.end() :]) for w in WINS.finditer(expected)]
    for who, hand in [*reversed(readings), (expected, "")]:
        if (verdict := _judge_names(who, players, winners)) is not Verdict.NOT_UNDERSTOOD:
            return verdict, hand
    if not (tie := TIE.fullmatch(expected)):
        return Verdict.NOT_UNDERSTOOD, ""
    verdict = _judge_names(tie[2], players, winners) if tie[2] else Verdict.AGREES
    return verdict if len(winners) > 1 else Verdict.DIFFERS, tie[1].strip()


def _judge_names(text: str, players: Players, winners: list[int]) -> Verdict:
    if text == ", ".join(players[seat][0] for seat in winners):
        return Verdict.AGREES
    for names in ([text], re.split(r",|&| and ", text)):
        seats = {_find(name, players) for name in names}
        if None not in seats:
            return Verdict.AGREES if seats == {*winners} else Verdict.DIFFERS
    return Verdict.NOT_UNDERSTOOD


def _find(name: str, players: Players) -> int | None:
    """The seat of the one player who goes by the name, or -1 for a number that nobody has."""
    numbered = NUMBERED_PLAYER.fullmatch(key := _key(name))
    for wanted in (key, f"player{int(numbered[1])}" if numbered else key):
        seats = [seat for seat, names in players.items() if wanted in map(_key, names)]
        if wanted and len(seats) == 1:
            return seats[0]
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
