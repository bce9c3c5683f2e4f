"""Ranges of hold'em hands, as players write them: ``QQ+,AKs,A5s-A2s``."""

import re
from dataclasses import dataclass
from itertools import combinations, product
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

_CLASS = "([2-9TJQKA])([2-9TJQKA])([SO]?)"
TERM = re.compile(rf"{_CLASS}(?:(\+)|-{_CLASS})?")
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

    @property
    def hands(self) -> set[bytes]:
        """Each two cards of the class as codes, the lower first."""
        return {
            bytes([low, high])
            for low, high in product(_codes_of_rank(self.low), _codes_of_rank(self.high))
            if low < high and self.suits != ("o" if low % 4 == high % 4 else "s")
        }

    def __str__(self) -> str:
        return RANK_LETTERS[self.high] + RANK_LETTERS[self.low] + self.suits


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


def names_a_class(text: str) -> bool:
    """Whether some word is a class such as AK or A10s, so that the text is not just cards."""
    return any(map(_match_term, text.split()))


def _match_term(term: str) -> re.Match[str] | None:
    return TERM.fullmatch(term.upper().replace("10", "T"))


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
