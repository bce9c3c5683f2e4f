"""What a line or a column looks like: cards, a try at some, or plainly something else."""

import re
from collections.abc import Sequence
from itertools import pairwise

from poker.reading.layout.headings import numbered_columns
from poker.reading.notation import uci
from poker.reading.notation.groups import EMPTY_SEAT
from poker.reading.notation.runs import count_cards
from poker.rules.kinds import Kind
from poker.rules.notation.mistakes import (
    Likeness,
    is_a_garbled_hand,
    is_garbled,
    likeness,
    misspelt_card,
    runs_cards_together,
)
from poker.rules.notation.spelling import (
    CARD_CODES,
    SHEET_ERROR,
    SUIT_FIRST_CODES,
    join_spaced_cards,
    split_words,
    tidy,
)
from poker.rules.variants import HAND_SIZE

NO_VALUE = {"", "-", "–", "—", "n/a", "na", "nan", "none", "null"}
PLAYERS_CARD = re.compile(r"[a-z]+\d+_?[a-z]+\d")
ID = re.compile(r"([A-Za-z]?)([0-9]{1,18})")
MAX_COLUMNS = 300
# Fewer numbers than this in a column may be ranks that have lost their suits.
ENOUGH_NUMBERS = 3


def is_try_at_a_hand(line: str, kind: Kind) -> bool:
    """Whether a line at the top of a file is a hand, even a mistyped one, and so no title."""
    words = split_words(join_spaced_cards(tidy(line)))
    if _are_numbered_headings(words):
        return False
    if uci.is_row(line) or misspelt_card(words) or all(map(EMPTY_SEAT.fullmatch, words)):
        return True
    cards = count_cards(" ".join(words))
    if kind.variant.has_players and all(map(str.isalpha, words)) and len(words) > cards <= 2:
        # Players' names head the seats, and some are called Al, Jo or JD.
        return len(words) == 1 and bool(likeness(words[0]))
    suspects = [word for word in words if likeness(word) and not word.isdigit()]
    close = [word for word in suspects if likeness(word) is Likeness.CLOSE]
    if cards or all(map(likeness, words)) or len(suspects) >= HAND_SIZE or len(close) >= 3:
        return True
    return is_a_garbled_hand(words) or any(
        SHEET_ERROR.fullmatch(word) or runs_cards_together(word) for word in suspects
    )


def _are_numbered_headings(words: Sequence[str]) -> bool:
    """C1 C2 C3 would pass for cards with the suit first, and P2C1 for a mistyped two of clubs."""
    lower = [word.lower() for word in words]
    is_numbered = numbered_columns(lower) or sum(map(bool, map(PLAYERS_CARD.fullmatch, lower))) > 1
    return bool(is_numbered) and CARD_CODES.keys().isdisjoint(words)


def says_nothing(cell: str) -> bool:
    """Whether a cell is blank, a fold or a spreadsheet's error. Any column may have those."""
    cell = cell.strip()
    return not cell or bool(EMPTY_SEAT.fullmatch(cell) or SHEET_ERROR.fullmatch(cell))


def is_plainly_no_cards(cell: str) -> bool:
    words = split_words(cell)
    cards = count_cards(cell)
    suspects = [word for word in words if likeness(word) and not word.isdigit()]
    if cards >= 2 or misspelt_card(words) or all(map(likeness, words)) or is_a_garbled_hand(words):
        return False
    if has_a_card_at_an_end(cell) or (cards and ":" in cell):
        return False
    return 2 * (cards + len(suspects)) <= len(words) and not any(map(is_garbled, suspects))


def has_a_card_at_an_end(cell: str) -> bool:
    """Such a cell may be where a run of cards begins or ends."""
    words = split_words(cell)
    ends = {*words[:1], *words[-1:]}
    return bool(ends & SUIT_FIRST_CODES.keys() or (ends & CARD_CODES.keys() and count_cards(cell)))


def are_only_words(cells: list[str]) -> bool:
    return all(not cell.strip() or is_plainly_no_cards(cell) for cell in cells[:MAX_COLUMNS])


def holds_no_cards(cells: list[str], kind: Kind) -> bool:
    """Whether a column counts up, or most of what it says is plainly no cards."""
    cells = [cell.strip() for cell in cells if not says_nothing(cell)]
    are_numbers = bool(cells) and all(map(is_number, cells))
    if counts_up(cells) or (
        are_numbers and (len(cells) >= ENOUGH_NUMBERS or not may_lose_a_card(kind))
    ):
        return True
    return 2 * sum(map(is_plainly_no_cards, cells)) > len(cells)


def may_lose_a_card(kind: Kind) -> bool:
    """Whether a hand with one card less may still be a hand, so that no count would tell."""
    return len(kind.variant.hand_sizes) > 1 and not kind.variant.has_players


def counts_up(cells: list[str]) -> bool:
    """As in 7, 8, 9 or in H1, H2, H3."""
    ids = [match for match in map(ID.fullmatch, cells) if match]
    steps = [(a[1] == b[1], int(b[2]) - int(a[2])) for a, b in pairwise(ids)]
    return len(ids) == len(cells) and set(steps) == {(True, 1)}


def is_number(cell: str) -> bool:
    return cell.isascii() and cell.isdigit() and len(cell) < 20


def usual_size(cells: list[str]) -> int:
    """How many cards the middling cell of a column has, among those that say something."""
    sizes = sorted(_size(cell) for cell in cells if not says_nothing(cell))
    return sizes[len(sizes) // 2] if sizes else 0


def _size(cell: str) -> int:
    """A cell with no card is taken for one that is mistyped."""
    suit_first = sum(word in SUIT_FIRST_CODES for word in split_words(cell))
    return count_cards(join_spaced_cards(cell)) or suit_first or 1
