"""Ranges of hold'em hands, as players write them: ``QQ+,AKs,A5s-A2s``."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, groupby, product
from math import comb

from poker.rules.codes import CARDS
from poker.rules.kinds import InvalidHand
from poker.rules.notation.spelling import CARD_CODES, split_words, tidy
from tabletop.core.cards import RANK_LETTERS

RANDOM = "random"
EXAMPLES = "QQ+, AKs, AKo, AK, ATs+, A5s-A2s, 77-99 or random"
LONGEST_QUOTE = 24
EVERY_TWO_CARDS = comb(len(CARDS), 2)
ACE = RANK_LETTERS.index("A")
DOWNWARDS = range(ACE, -1, -1)

_CLASS = "([2-9TJQKA])([2-9TJQKA])([SO]?)"
TERM = re.compile(rf"{_CLASS}(?:(\+)|-{_CLASS})?")
# In A5-2s, A5s-2s and A5-A2s, what both ends share is written once.
SHORT_SPAN = re.compile(r"^(.)(.)([SO]?)-\1?(.)([SO]?)$")
NOT_READ = {
    "percentages": re.compile("%"),
    "weights": re.compile(r"[:@*] ?[\d.]+(?![\w♠-♧])|\d?\.\d+\b|\[/\d|\(\d+\)"),
    "Omaha ranges": re.compile(r"(?i)\b(?!xx)[2-9TJQKA]{2}[2-9TJQKAx*]{2}(?:ds|ss|r)?(?![\w♠-♧])"),
}
DASH = re.compile(r" ?[-–—−] ?")


@dataclass(frozen=True)
class HandClass:
    """Two ranks, counted from the two, and ``s`` (suited), ``o`` (offsuit) or neither (both)."""

    high: int
    low: int
    suits: str = ""

    @property
    def is_pair(self) -> bool:
        return self.high == self.low

    @cached_property
    def hands(self) -> set[bytes]:
        """Each two cards of the class as codes, the lower first."""
        return {
            bytes([low, high])
            for low, high in product(_codes_of_rank(self.low), _codes_of_rank(self.high))
            if low < high and self.suits != ("o" if low % 4 == high % 4 else "s")
        }

    def __str__(self) -> str:
        return RANK_LETTERS[self.high] + RANK_LETTERS[self.low] + self.suits


# Row by row, as players draw them: pairs on the diagonal, suited above it and offsuit below.
GRID = [
    HandClass(max(row, column), min(row, column), "" if row == column else "os"[row > column])
    for row, column in product(DOWNWARDS, repeat=2)
]


@dataclass(frozen=True)
class Range:
    """The two-card hands that a player may hold, each as its codes with the lower first."""

    text: str
    hands: frozenset[bytes]

    def __str__(self) -> str:
        return self.text


def read_range(text: str) -> Range:
    """The range, with its text in the standard spelling."""
    terms = [_read_term(term) for term in _split_terms(text)]
    if not terms:
        raise InvalidHand(f"a range needs some hands, such as {EXAMPLES}")
    hands = frozenset().union(*(term.hands for term in terms))
    for term in terms:
        _refuse_two_readings(term.text, hands)
    return Range(",".join(dict.fromkeys(term.text for term in terms)), hands)


def toggled(hands: frozenset[bytes], hand_class: HandClass) -> frozenset[bytes]:
    """Without the class if all of it was there, and otherwise with all of it."""
    return hands - hand_class.hands if hand_class.hands <= hands else hands | hand_class.hands


def spell_range(hands: frozenset[bytes]) -> str:
    """A short text that gives these hands: the pairs, then the suited hands, then the offsuit."""
    if len(hands) == EVERY_TWO_CARDS:
        return RANDOM
    ladders = [[HandClass(rank, rank) for rank in DOWNWARDS]] + [
        [HandClass(high, low, suits) for low in DOWNWARDS if low < high]
        for suits, high in product("so", DOWNWARDS)
    ]
    terms = []
    for ladder in ladders:
        for is_held, classes in groupby(ladder, lambda each: each.hands <= hands):
            top, *lower = run = list(classes)
            if not is_held:
                odd = sorted(hand for each in run for hand in each.hands & hands)
                terms += [_one_hand(hand if top.is_pair else hand[::-1]).text for hand in odd]
            elif not lower:
                terms.append(str(top))
            else:
                terms.append(f"{run[-1]}+" if top == ladder[0] else f"{top}-{run[-1]}")
    return ",".join(terms)


def refuse_what_is_not_read(text: str) -> None:
    for what, pattern in NOT_READ.items():
        if pattern.search(text):
            raise InvalidHand(f"{what} are not read. Give cards, or a hold'em range such as QQ+,AK")


def names_a_class(text: str) -> bool:
    """Whether some word is a class such as AK or A10s, so that the text is not just cards."""
    return any(map(_match_term, text.split()))


def _match_term(term: str) -> re.Match[str] | None:
    term = term.upper().replace("10", "T")
    if short := SHORT_SPAN.match(term):
        high, first, near, last, far = short.groups()
        term = f"{high}{first}{near or far}-{high}{last}{far or near}"
    return TERM.fullmatch(term)


def _refuse_two_readings(term: str, hands: frozenset[bytes]) -> None:
    """In T9s+ the kicker cannot rise, so some players mean T9s alone, and others JTs and up too.

    That does not matter if the rest of the range has those hands.
    """
    if not (match := _match_term(term)) or not match[4]:
        return
    first = _hand_class(*match.group(1, 2, 3))
    top = HandClass(ACE, ACE - 1, first.suits)
    if first.high == first.low + 1 and not all(c.hands <= hands for c in _between(first, top)):
        raise InvalidHand(f'players read "{term}" in two ways, so write {first} or {first}-{top}')


def _split_terms(text: str) -> list[str]:
    """Commas part the terms. So do spaces, except between the two cards of one hand."""
    terms: list[str] = []
    for part in re.split("[,;]", DASH.sub("-", tidy(text)).replace(" +", "+")):
        terms += [part.strip()] if _two_cards(part) else part.split()
    return terms


def _read_term(term: str) -> Range:
    if term.lower() == RANDOM:
        return Range(RANDOM, frozenset(map(bytes, combinations(range(len(CARDS)), 2))))
    try:
        if codes := _two_cards(term):
            return _one_hand(codes)
        if match := _match_term(term):
            return _classes(match)
        raise InvalidHand(f"write cards such as AhKd, or ranges such as {EXAMPLES}")
    except InvalidHand as error:
        shown = term if len(term) <= LONGEST_QUOTE else f"{term[:LONGEST_QUOTE]}…"
        raise InvalidHand(f'"{shown}" is not a hand or a range: {error}') from None


def _two_cards(text: str) -> bytes:
    words = split_words(text)
    is_a_hand = len(words) == 2 and "-" not in text and all(word in CARD_CODES for word in words)
    return bytes(CARD_CODES[word] for word in words) if is_a_hand else b""


def _one_hand(codes: bytes) -> Range:
    if codes[0] == codes[1]:
        raise InvalidHand(f"it has the {CARDS[codes[0]].name} twice")
    text = "".join(str(CARDS[code]).capitalize() for code in codes)
    return Range(text, frozenset([bytes(sorted(codes))]))


def _classes(match: re.Match[str]) -> Range:
    first = _hand_class(*match.group(1, 2, 3))
    if match[4]:
        last, text = _top_of(first), f"{first}+"
    elif match[5]:
        last = _hand_class(*match.group(5, 6, 7))
        text = f"{first}-{last}"
    else:
        last, text = first, str(first)
    return Range(text, frozenset().union(*(each.hands for each in _between(first, last))))


def _hand_class(first: str, second: str, suits: str) -> HandClass:
    low, high = sorted(map(RANK_LETTERS.index, (first, second)))
    if low == high and suits:
        raise InvalidHand(f"a pair is neither suited nor offsuit, so write {first}{second}")
    return HandClass(high, low, suits.lower())


def _top_of(first: HandClass) -> HandClass:
    """Where ``+`` ends: a pair rises to aces, and a kicker to just below the other card."""
    if first.is_pair:
        return HandClass(ACE, ACE)
    return HandClass(first.high, first.high - 1, first.suits)


def _between(first: HandClass, last: HandClass) -> list[HandClass]:
    """Both ends and all between: the kicker rises, or else both cards rise together."""
    if first.suits != last.suits:
        raise InvalidHand("its two ends must be both suited, both offsuit or both neither")
    lows = range(min(first.low, last.low), max(first.low, last.low) + 1)
    if (gap := first.high - first.low) == last.high - last.low:
        return [HandClass(low + gap, low, first.suits) for low in lows]
    if first.high == last.high and not first.is_pair and not last.is_pair:
        return [HandClass(first.high, low, first.suits) for low in lows]
    raise InvalidHand("its ends must match as in 77-99, A5s-A2s or T9s-65s")


def _codes_of_rank(rank: int) -> range:
    return range(4 * rank, 4 * rank + 4)
