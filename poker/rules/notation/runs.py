"""The careful reader: finds the cards on one line, or says exactly what is wrong with it."""

import re

from poker.rules.codes import CARDS
from poker.rules.kinds import HAND_SIZE, InvalidHand, Kind
from poker.rules.notation import uci
from poker.rules.notation.mistakes import could_be_a_card, explain, is_nearly_a_card, mistyped_half
from poker.rules.notation.spelling import CARD_CODES, SUIT_FIRST_CODES, split_words

# Any # that starts a word, but for the one in a label such as "Player #2:".
REMARK = re.compile(r"(?<=[\s,;\"])#(?! ?\d+:)")
CONJUNCTIONS = {"and", "And", "AND", "&"}


def read_hand(text: str, kind: Kind) -> bytes:
    """The codes of the one hand on a line."""
    text = without_remarks(text)
    words = split_words(text)
    if len(words) > HAND_SIZE and not _has_cards(words) and uci.is_row(text):
        codes = uci.read_row(text)
    else:
        codes = find_cards(words, kind)
    check_hand(codes, kind)
    return codes


def check_hand(codes: bytes, kind: Kind) -> None:
    kind.check_count(len(codes))
    if (code := first_repeat(codes)) is not None:
        times = "twice" if codes.count(code) == 2 else f"{codes.count(code)} times"
        raise InvalidHand(f"the {CARDS[code].name} ({CARDS[code]}) appears {times}")


def first_repeat(codes: bytes) -> int | None:
    if len(set(codes)) == len(codes):
        return None
    return next(code for code in codes if codes.count(code) > 1)


def without_remarks(text: str) -> str:
    """Drop what follows ``=>``, and a ``#`` comment after the cards."""
    text = text.partition("=>")[0]
    if "#" not in text:
        return text
    start = 0
    for mark in REMARK.finditer(text):
        if holds_cards(text[start : mark.start()]):
            return text[: mark.start()]
        start = mark.start()
    return text


def holds_cards(text: str) -> bool:
    return _has_cards(split_words(text))


def _has_cards(words: list[str]) -> bool:
    return not CARD_CODES.keys().isdisjoint(words) or _is_suit_first(words)


def find_cards(words: list[str], kind: Kind) -> bytes:
    """The cards among the words. They stand together, and others beside them are a note."""
    spellings = SUIT_FIRST_CODES if _is_suit_first(words) else CARD_CODES
    codes = bytes([spellings[word] for word in words if word in spellings])
    if len(codes) < len(words):
        words = [word for word in words if word not in CONJUNCTIONS]
        is_card = [word in spellings for word in words]
        if words and (word := _mistyped_card(words, is_card, kind)):
            raise InvalidHand(explain(word))
    return codes


def _is_suit_first(words: list[str]) -> bool:
    if not CARD_CODES.keys().isdisjoint(words):
        return False
    return sum(word in SUIT_FIRST_CODES for word in words) >= 3


def _mistyped_card(words: list[str], is_card: list[bool], kind: Kind) -> str | None:
    """The word, if any, that was meant as a card and is not one."""
    count = sum(is_card)
    if not count:
        likely = [word for word in words if could_be_a_card(word)]
        return likely[0] if len(likely) >= 3 or likely == words else _of_five_short(words)
    first, end = is_card.index(True), len(words) - is_card[::-1].index(True)
    if end - first > count:
        return words[is_card.index(False, first)]

    beside = words[end:] + words[:first]
    suspects = [word for word in beside if is_nearly_a_card(word)]
    if count < HAND_SIZE or (kind is Kind.BEST and count < kind.most_cards):
        # There is room for another card, so the words that touch the hand get less trust.
        touching = words[end : end + 1] + words[:first][-1:]
        suspects += [word for word in touching if could_be_a_card(word)]
        suspects += [half for word in touching if (half := mistyped_half(word))]
    if count < HAND_SIZE == len(words):
        suspects += [word for word in beside if word != words[0] or not word.isdigit()]
    return suspects[0] if suspects else None


def _of_five_short(words: list[str]) -> str | None:
    return words[0] if len(words) == HAND_SIZE and max(map(len, words)) <= 3 else None


def is_meant_as_a_hand(text: str) -> bool:
    """Whether a line is a hand, even a mistyped one, and so no title."""
    words = split_words(text)
    if _has_cards(words) or _of_five_short(words) or uci.is_row(text):
        return True
    return all(map(is_nearly_a_card, words)) or sum(map(could_be_a_card, words)) >= HAND_SIZE
