"""Recognises what may come before the first hand: a header row, or another program's file."""

import re
from collections import defaultdict

from poker.rules.kinds import HAND_SIZE, Kind
from poker.rules.notation.runs import is_meant_as_a_hand
from poker.rules.notation.spelling import CARD_CODES, split_words
from poker.rules.reading.layouts import Columns, Pairs, split_cells
from tabletop.core.textfiles import UnreadableFile

DELIMITERS = ",;\t|"
HISTORIES = {
    "PokerStars": re.compile(r"\W*PokerStars [\w ]{0,30}(?:Game|Hand) #\d"),
    "PHH": re.compile(r"variant\s*=\s*[\"']|(?:antes|starting_stacks|actions)\s*=\s*\["),
}
NUMBERED = re.compile(r"(\D*)([0-9]{1,2})")
CARD_HEADING = re.compile(
    r"(?:poker |hole |community |\d\w\w )?(?:cards?|hand|hole|pocket|board|flop|turn|river) ?\d*"
)
NOTE_HEADING = re.compile(
    r"(?:hand |player )?(?:line|row|no|number|id|name|player|notes?|comments?|class|label|"
    r"description|strength|result|winners?|best five)|name ?\d+|player ?\d+ name"
)
SUIT_HEADING = re.compile(r"s ?\d?|(?:card ?\d )?suit(?: of card)?[ #]*\d?")
RANK_HEADING = re.compile(r"[crv] ?\d?|card ?\d|(?:card ?\d )?(?:rank|value)(?: of card)?[ #]*\d?")
# A column of this name may hold the hand's number or its name.
HAND_HEADINGS = ("hand", "poker hand")


def refuse_hand_history(line: str) -> None:
    for program, pattern in HISTORIES.items():
        if pattern.match(line):
            raise UnreadableFile(
                f"This is a {program} hand history, which records the betting. "
                "Bring a file with one hand on each line, such as AH KH QH JH TH."
            )


def is_title(line: str) -> bool:
    """Whether a line before the first hand is a title or header, and not a hand."""
    words = split_words(line)
    # Headings such as C1 C2 C3 would otherwise pass for cards with the suit first.
    if _numbered([word.lower() for word in words]) and CARD_CODES.keys().isdisjoint(words):
        return True
    return not is_meant_as_a_hand(line)


def read_header(line: str, kind: Kind) -> Columns | None:
    """The columns that a title names, or None if it has only one."""
    delimiter = max(DELIMITERS, key=line.count)
    headings = [
        " ".join(split_words(cell.replace("_", " "))) for cell in split_cells(line, delimiter)
    ]
    headings = [heading.lower() for heading in headings]
    if sum(map(bool, headings)) < 2:
        return None
    while not headings[-1]:
        headings.pop()
    if pairs := _suit_and_rank_columns(headings):
        return Pairs(kind, delimiter, len(headings), pairs)
    cards = _card_columns(headings)
    unknown = _unknown_columns(headings, cards, kind)
    if not cards and not unknown:
        return None
    only_cards = tuple(index for index in cards if not _may_hold_numbers(headings, index))
    return Columns(kind, delimiter, len(headings), tuple(cards), tuple(unknown), only_cards)


def _may_hold_numbers(headings: list[str], index: int) -> bool:
    """Rows are also counted in turns or boards, but not beside a flop."""
    counts_rows = headings[index] in ("turn", "board") and "flop" not in headings
    return counts_rows or headings[index] in HAND_HEADINGS


def _suit_and_rank_columns(headings: list[str]) -> tuple[int, ...]:
    """Each card's suit column and then its rank column, if the headings name five of both."""
    suits, ranks = (
        [index for index, heading in enumerate(headings) if pattern.fullmatch(heading)]
        for pattern in (SUIT_HEADING, RANK_HEADING)
    )
    if not len(suits) == len(ranks) == HAND_SIZE:
        return ()
    for columns in (suits, ranks):
        columns.sort(key=lambda index: re.findall(r"\d", headings[index]))
    return tuple(index for pair in zip(suits, ranks, strict=True) for index in pair)


def _unknown_columns(headings: list[str], cards: list[int], kind: Kind) -> list[int]:
    """Where lines vary in length, a board's cards may be under any heading."""
    enough = {Kind.FIVE: 1, Kind.BEST: Kind.BEST.most_cards, Kind.SHOWDOWN: HAND_SIZE}[kind]
    if "cards" in headings or len(cards) >= enough:
        return []
    # Further cards follow five named ones. What comes before those may be initials.
    start = cards[0] if len(cards) >= HAND_SIZE else 0
    return [
        index
        for index in range(start, len(headings))
        if index not in cards and not NOTE_HEADING.fullmatch(headings[index])
    ]


def _card_columns(headings: list[str]) -> list[int]:
    columns = _numbered(headings)
    columns |= {index for index, heading in enumerate(headings) if CARD_HEADING.fullmatch(heading)}
    if len(columns) >= HAND_SIZE or "cards" in headings:
        columns -= {index for index in columns if headings[index] in HAND_HEADINGS}
    # A heading that was merged across several columns is saved in the first of them.
    for index, heading in enumerate(headings):
        if not heading and index - 1 in columns:
            columns.add(index)
    return sorted(columns)


def _numbered(headings: list[str]) -> set[int]:
    """Which headings count from 1, or from 0, through five or more with the same stem."""
    runs: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for index, heading in enumerate(headings):
        if match := NUMBERED.fullmatch(heading):
            runs[match[1]].append((index, int(match[2])))
    columns: set[int] = set()
    for stem, run in runs.items():
        numbers = [number for _, number in run]
        # Columns may have been moved. Bare numbers must be in order, or they may be a UCI row.
        numbers = sorted(numbers) if stem else numbers
        first = numbers[0]
        counts_up = numbers == list(range(first, first + len(run)))
        if first <= 1 and counts_up and len(run) >= HAND_SIZE:
            columns.update(index for index, _ in run)
    return columns
