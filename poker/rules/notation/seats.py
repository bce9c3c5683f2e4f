"""Finds the hands on a showdown line, and the labels of those who hold them."""

import re
from itertools import dropwhile
from typing import NamedTuple

from poker.rules.codes import CARDS
from poker.rules.kinds import HAND_SIZE, InvalidHand, Kind, count_cards
from poker.rules.notation.mistakes import is_nearly_a_card
from poker.rules.notation.runs import check_hand, find_cards, first_repeat, without_remarks
from poker.rules.notation.spelling import (
    CARD_CODES,
    QUOTES,
    SUIT_FIRST_CODES,
    WORD,
    split_words,
    tidy,
)
from tabletop.core.escaping import for_terminal

LONGEST_LABEL = 60
# Any colon but the one in a time of day.
LABEL_END = re.compile(r"(?<!\d):|:(?!\d\d\b)")
CELL_END = re.compile(r"[,;\t]")
# Unless they hold a single card, cells and brackets show where a hand ends.
GROUP_END = re.compile(r"[,;\t/\[\]()]")
ROW_NUMBER = re.compile(r"^\s*\d+[.)]\s")
VERSUS = re.compile(r" (?:vs?\.?|versus) ", re.IGNORECASE)

Labels = tuple[str, ...]


class Seat(NamedTuple):
    label: str
    text: str
    codes: bytes


def read_showdown(text: str) -> tuple[bytes, Labels]:
    """The codes of all the hands in a row, and their labels if any has one."""
    text = VERSUS.sub("|", ROW_NUMBER.sub("", tidy(without_remarks(text))))
    seats = [seat for part in text.split("|") for seat in _split_at_labels(part)]
    # What comes before the first hand or after the last is a note, unless it is a last label.
    while seats and not seats[-1].codes and not seats[-1].label:
        seats.pop()
    seats = list(dropwhile(lambda seat: not seat.codes, seats))
    if len(seats) == 1:
        return _in_a_row(seats[0]), ()

    for number, seat in enumerate(seats, start=1):
        _check_seat(seat.label or f"Player {number}", seat.codes)
    codes = b"".join(seat.codes for seat in seats)
    Kind.SHOWDOWN.check_count(len(codes))
    labels = tuple(seat.label for seat in seats)
    return codes, labels if any(labels) else ()


def shared_card_warning(codes: bytes) -> str | None:
    if (code := first_repeat(codes)) is None:
        return None
    card = CARDS[code]
    return f"the {card.name} ({card}) is in more than one hand; scored as if from several decks"


def _in_a_row(seat: Seat) -> bytes:
    codes, groups = seat.codes, GROUP_END.split(seat.text)
    Kind.SHOWDOWN.check_count(len(codes))
    sizes = [_count_cards(group) for group in groups] if len(groups) > 1 else []
    if uneven := [size for size in sizes if size > 1 and size % HAND_SIZE]:
        raise InvalidHand(f"a group of {count_cards(uneven[0])}, but a hand has 5")
    for number, start in enumerate(range(0, len(codes), HAND_SIZE), start=1):
        _check_seat(f"Player {number}", codes[start : start + HAND_SIZE])
    return codes


def _check_seat(player: str, codes: bytes) -> None:
    if len(codes) != HAND_SIZE:
        raise InvalidHand(f"{player} has {count_cards(len(codes))}, but a hand has 5")
    try:
        check_hand(codes, Kind.FIVE)
    except InvalidHand as error:
        raise InvalidHand(f"{player}: {error}") from None


def _split_at_labels(text: str) -> list[Seat]:
    """Each label, with the text that follows it."""
    *pieces, last = LABEL_END.split(text)
    seats: list[Seat] = []
    label = ""
    for piece in pieces:
        start = _start_of_label(piece, after_a_hand=bool(seats))
        seats.append(_seat(label, piece[:start]))
        label = _clean_label(piece[start:])
    if seats and not seats[0].codes:
        del seats[0]  # There was no hand before the first label.
    return [*seats, _seat(label, last)]


def _seat(label: str, text: str) -> Seat:
    return Seat(label, text, find_cards(split_words(text), Kind.SHOWDOWN))


def _start_of_label(piece: str, *, after_a_hand: bool) -> int:
    """Where the label starts: after the last separator, and after the hand before it."""
    start = max((separator.end() for separator in CELL_END.finditer(piece.rstrip())), default=0)
    # The last word is part of the label even if it is a card, as the initials JD are.
    words = list(WORD.finditer(piece))[:-1]
    if not after_a_hand and sum(_count_cards(word[0]) for word in words) < 2:
        return start
    return max([start, *(word.end() for word in words if _is_part_of_a_hand(word[0]))])


def _is_part_of_a_hand(word: str) -> bool:
    return bool(_count_cards(word)) or (word[0].isdigit() and is_nearly_a_card(word))


def _count_cards(text: str) -> int:
    return sum(word in CARD_CODES or word in SUIT_FIRST_CODES for word in split_words(text))


def _clean_label(text: str) -> str:
    label = " ".join(text.split()).lstrip(f" #*.-]){QUOTES}").rstrip(f" *{QUOTES}")
    if len(label := for_terminal(label)) > LONGEST_LABEL:
        raise InvalidHand(f"a player's label may have up to {LONGEST_LABEL} characters")
    return label
