"""The one guard. A card can be lost only by being set aside, so all that is set aside passes here.

Text is refused if it plainly stands for a card, or if it is one slip from cards that the line has
room for. A slip is one character added, dropped or changed, or two swapped.
"""

import re
from collections.abc import Iterable, Iterator, Set
from enum import Flag, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from poker.reading.phrases import as_a_note, count_cards, spell
from poker.reading.tokens import CARDS, FOLD, TEXT, Token, Tokens
from poker.rules.kinds import InvalidHand
from poker.rules.notation.mistakes import Likeness, explain, likeness, stands_for_a_hand
from poker.rules.notation.spelling import CARD_CODES, RANK_WORDS, SHEET_ERROR, SUIT_WORDS

TO_KEEP_IT = "; if it is text, put a colon after a name or # before a note"
ANY_ROOM = frozenset(range(1, 53))
# Jo, Al and "to" would be cards with another suit, but only when they stand alone beside cards.
SHORT_WORD = re.compile(r"[A-Za-z][aeiouy]|[Aa][a-z]|vs")
NEITHER = re.compile("[^RS10 ]")
SPOKEN = {*RANK_WORDS, *SUIT_WORDS}
SUITLESS = re.compile("^[2-9] ?[2-9]$")
# Many words, such as "that", are one slip from two cards.
FEWEST_IN_A_TRY = 3
LONGEST_SLIP = 3 * len(ANY_ROOM)


class Risk(Flag):
    """The ways in which words may be cards."""

    PLAIN = auto()  # 7X, a joker, #N/A or "ten of heats".
    HALF = auto()  # K or 9FF, where there is room for a card or two.
    SLIP = auto()
    ANY = PLAIN | HALF | SLIP
    STRAY_MARK = auto()  # Real cards, which only a : or # with no space after it makes text.


class Aside(NamedTuple):
    """Neighbouring words that a line would set aside. Where they stand decides the risk."""

    words: Tokens
    risk: Risk = Risk.ANY
    touches_cards: bool = False


class Style(NamedTuple):
    """How a line writes its cards. Ted may be Td beside Ah Kh, but is a name beside AH KH."""

    ranks: str = "TJQKAtjqka"
    suits: str = "HDSChdsc♠♡♢♣♤♥♦♧"
    is_suit_first: bool = False

    @classmethod
    def of(cls, tokens: Iterable[Token]) -> "Style":
        cards = [token.text for token in tokens if token.codes]
        used = set("".join(cards))
        suits = "".join(case for case in ("HDSC", "hdsc", "♠♡♢♣♤♥♦♧") if used.intersection(case))
        ranks = "".join(case for case in ("TJQKA", "tjqka") if used.intersection(case))
        ranks = ranks or ("TJQKA" if suits == "HDSC" else cls().ranks)
        return cls(ranks, suits, cards[0][0] in suits) if cards else cls()


def check(asides: Iterable[Aside], style: Style, room: Set[int]) -> None:
    """``room`` has each number of further cards with which the line would still fit its kind."""
    for aside in asides:
        if aside.risk is Risk.STRAY_MARK and room and count_cards(aside.words):
            raise InvalidHand(
                f'the mark in "{spell(aside.words).strip():.24}" may be a slip: '
                "take it out, or put a space after it"
            )
        if word := suspect(aside, style, room):
            raise InvalidHand(explain(word) + TO_KEEP_IT * any(map(str.isalnum, word)))


def refuse_folds(asides: Iterable[Aside]) -> None:
    """Where hands are compared, a fold that belongs to no one seat might belong to the winner."""
    for aside in asides:
        if any(word.type is FOLD for word in aside.words):
            raise InvalidHand(
                f'"{as_a_note(aside.words):.40}" may say that a hand is out: '
                "write - in place of that hand, or # before a note"
            )


def suspect(aside: Aside, style: Style, room: Set[int]) -> str | None:
    """The word, or run of words, that may be cards gone wrong."""
    words = [word.text for word in aside.words if word.type in (TEXT, CARDS)]
    is_alone = aside.touches_cards and len(words) == 1
    found: list[str | None] = []
    if Risk.PLAIN in aside.risk:
        found.append(misspelt_card(words))
        found += [word for word in words if _is_plainly_cards(word, room, is_alone=is_alone)]
    if Risk.HALF in aside.risk and not room.isdisjoint((1, 2)):
        if aside.touches_cards:
            found += [word for word in words if _is_half_a_card(word, is_alone=is_alone)]
        else:
            found += [*SUITLESS.findall(" ".join(words)), tries_at_cards(aside.words)]
    if Risk.SLIP in aside.risk and room:
        found += [run for run in _runs(words) if not room.isdisjoint(slips(run, style))]
    return next(filter(None, found), None)


def tries_at_cards(tokens: Tokens) -> str | None:
    """In text that holds no cards, a word that shows it to be cards gone wrong, and no prose."""
    words = [token.text for token in tokens if token.type is TEXT]
    suspects = [word for word in words if likeness(word) and not word.isdigit()]
    plain = [word for word in suspects if not SHORT_WORD.fullmatch(word)]
    close = [word for word in plain if likeness(word) is Likeness.CLOSE]
    if len(close) >= 3 or (plain and all(likeness(word) or word.isdigit() for word in words)):
        return max(suspects, key=likeness)
    for run in _runs(words):
        if SHEET_ERROR.fullmatch(run) or max(slips(run, Style()), default=0) >= FEWEST_IN_A_TRY:
            return run
    return misspelt_card(words)


@lru_cache(maxsize=4096)
def is_inert(word: str) -> bool:
    """Whether a word is only ever text: no "vs", and nothing like a card."""
    is_like_cards = word.lower() in SPOKEN or likeness(word) or slips(word, Style())
    return len(word) > 2 and word.isalpha() and word.lower() != "versus" and not is_like_cards


@lru_cache(maxsize=4096)
def slips(text: str, style: Style) -> frozenset[int]:
    """Each number of cards that the text is, or is one slip from."""
    shape = text.translate(_shapes(style))
    # A slip brings in at most one other character, and doubles ranks or suits at most twice.
    others, doubles = NEITHER.findall(shape), shape.count("RR") + shape.count("SS")
    if len(shape) > LONGEST_SLIP or len(others) > 1 or doubles > 2:
        return frozenset()
    return _slips_of_shape(shape, style.is_suit_first)


def misspelt_card(words: list[str]) -> str | None:
    """A spoken card that has gone wrong, such as ``ten of heats`` or ``ten hearts``."""
    lower = [word.lower() for word in words]
    for place, word in enumerate(lower):
        if word in RANK_WORDS or (word.isdigit() and lower[place + 1 : place + 2] == ["of"]):
            spans = [(place, place + 3), (place, place + 2)]
            cards = tuple(f"{word} of {suit}" for suit in SUIT_WORDS)
        elif word in SUIT_WORDS:
            spans = [(max(place - 2, 0), place + 1), (max(place - 1, 0), place + 1)]
            cards = tuple(f"{rank} of {word}" for rank in [*RANK_WORDS, "10"])
        else:
            continue
        for start, end in spans:
            if _resembles(" ".join(lower[start:end]), cards):
                return " ".join(words[start:end])
    return None


def _runs(words: list[str]) -> list[str]:
    """One slip breaks cards into at most two words that are not cards."""
    return [*words, *map(" ".join, pairwise(words))]


def _is_plainly_cards(word: str, room: Set[int], *, is_alone: bool) -> bool:
    if word in CARD_CODES:
        return 1 in room  # The "as" of "as dealt".
    if likeness(word) is Likeness.CLOSE:
        return is_alone or not SHORT_WORD.fullmatch(word)
    # KsQx is written as no word is, so it is taken for cards in any letter case.
    is_a_word = word.isalpha() and (word.istitle() or word.islower() or word.isupper())
    is_a_jumble = not is_a_word and max(slips(word, Style()), default=0) > 1
    return bool(room) and (is_a_jumble or stands_for_a_hand(word))


def _is_half_a_card(word: str, *, is_alone: bool) -> bool:
    is_spoken = is_alone and word.lower() in SPOKEN
    return is_spoken or (likeness(word) is Likeness.DOUBTFUL and not word.isdigit())


@lru_cache
def _shapes(style: Style) -> dict[int, str]:
    """In a shape R is any rank and S any suit. The letters R and S are neither."""
    ranks, suits = dict.fromkeys(style.ranks + "23456789", "R"), dict.fromkeys(style.suits, "S")
    return str.maketrans({"R": "?", "S": "?", **ranks, **suits})


@lru_cache(maxsize=4096)
def _slips_of_shape(shape: str, is_suit_first: bool) -> frozenset[int]:
    card = "S(?:R|10)" if is_suit_first else "(?:R|10)S"
    are_cards = re.compile(f"{card}(?: ?{card})*").fullmatch
    return frozenset(near.count("S") for near in filter(are_cards, _one_slip_from(shape)))


def _one_slip_from(shape: str) -> Iterator[str]:
    for place in range(len(shape) + 1):
        before, after = shape[:place], shape[place:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for character in "RS10 ":
            yield before + character + after
            yield before + character + after[1:]


@lru_cache(maxsize=4096)
def _resembles(phrase: str, cards: tuple[str, ...]) -> bool:
    from difflib import get_close_matches  # Few files need it, and it is slow to load.

    return bool(get_close_matches(phrase, cards, 1, cutoff=0.85))
