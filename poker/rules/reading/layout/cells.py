"""What a line or a column looks like: cards, a try at some, or plainly something else."""

from itertools import pairwise

from poker.rules.kinds import Kind
from poker.rules.notation import uci
from poker.rules.notation.groups import EMPTY_SEAT
from poker.rules.notation.mistakes import Likeness, is_garbled, likeness, misspelt_card
from poker.rules.notation.runs import count_cards
from poker.rules.notation.spelling import (
    CARD_CODES,
    SHEET_ERROR,
    join_spaced_cards,
    split_words,
    tidy,
)
from poker.rules.reading.layout.headings import numbered_columns
from poker.rules.variants import HAND_SIZE

NO_VALUE = {"", "-", "–", "—", "n/a", "na", "nan", "none", "null"}
# Fewer numbers than this in a column may be ranks that have lost their suits.
ENOUGH_NUMBERS = 3


def is_try_at_a_hand(line: str, kind: Kind) -> bool:
    """Whether a line at the top of a file is a hand, even a mistyped one, and so no title."""
    words = split_words(join_spaced_cards(tidy(line)))
    # Headings such as C1 C2 C3 would otherwise pass for cards with the suit first.
    if numbered_columns([word.lower() for word in words]) and CARD_CODES.keys().isdisjoint(words):
        return False
    if uci.is_row(line) or misspelt_card(words) or all(map(EMPTY_SEAT.fullmatch, words)):
        return True
    cards = count_cards(" ".join(words))
    if kind.variant.has_players and all(map(str.isalpha, words)) and len(words) > cards <= 2:
        # Players' names head the seats, and some are called Al, Jo or JD.
        return len(words) == 1 and bool(likeness(words[0]))
    suspects = [word for word in words if likeness(word) and not word.isdigit()]
    close = [word for word in suspects if likeness(word) is Likeness.CLOSE]
    return bool(cards) or all(map(likeness, words)) or len(suspects) >= HAND_SIZE or len(close) >= 3


def says_nothing(cell: str) -> bool:
    """Whether a cell is blank, a fold or a spreadsheet's error. Any column may have those."""
    cell = cell.strip()
    return not cell or bool(EMPTY_SEAT.fullmatch(cell) or SHEET_ERROR.fullmatch(cell))


def is_plainly_no_cards(cell: str) -> bool:
    words = split_words(cell)
    cards = count_cards(cell)
    suspects = [word for word in words if likeness(word) and not word.isdigit()]
    if cards >= 2 or misspelt_card(words) or all(map(likeness, words)):
        return False
    if cards and (len(words) <= 2 or ":" in cell):
        return False
    return 2 * (cards + len(suspects)) <= len(words) and not any(map(is_garbled, suspects))


def holds_no_cards(cells: list[str], kind: Kind) -> bool:
    """Whether a column counts up, or most of what it says is plainly no cards."""
    cells = [cell.strip() for cell in cells if not says_nothing(cell)]
    if cells and all(map(is_number, cells)):
        may_be_ranks = len(kind.variant.hand_sizes) > 1 and not kind.variant.has_players
        if counts_up(cells) or len(cells) >= ENOUGH_NUMBERS or not may_be_ranks:
            return True
    return 2 * sum(map(is_plainly_no_cards, cells)) > len(cells)


def counts_up(cells: list[str]) -> bool:
    if len(cells) < 2 or not all(map(is_number, cells)):
        return False
    return all(int(later) - int(earlier) == 1 for earlier, later in pairwise(cells))


def is_number(cell: str) -> bool:
    return cell.isascii() and cell.isdigit() and len(cell) < 20


def usual_size(cells: list[str]) -> int:
    """How many cards the middling cell of a column has, among those that say something."""
    sizes = sorted(_size(cell) for cell in cells if not says_nothing(cell))
    return sizes[len(sizes) // 2] if sizes else 0


def _size(cell: str) -> int:
    """A cell of one word is taken for one card, as it may be mistyped or have its suit first."""
    return count_cards(join_spaced_cards(cell)) or min(len(split_words(cell)), HAND_SIZE)
