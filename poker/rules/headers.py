"""Recognises what may come before the first hand: a header row, or another program's file."""

import re
from collections import defaultdict

from poker.rules.kinds import HAND_SIZE, Kind
from poker.rules.layouts import Columns, split_cells
from poker.rules.lines import is_meant_as_a_hand
from poker.rules.spelling import CARD_CODES, split_words
from tabletop.textfiles import UnreadableFile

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
    r"description|strength|result|winners?|best five)"
)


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
    cards = _card_columns(headings)
    others = [
        index
        for index, heading in enumerate(headings)
        if index not in cards and not NOTE_HEADING.fullmatch(heading)
    ]
    # Where lines vary in length, a board's cards may be under any heading.
    names_them_all = len(cards) >= HAND_SIZE or "cards" in headings
    unknown = [] if names_them_all or (cards and kind is Kind.FIVE) else others
    if not cards and not unknown:
        return None
    return Columns(kind, delimiter, len(headings), tuple(cards), tuple(unknown))


def _card_columns(headings: list[str]) -> list[int]:
    columns = _numbered(headings)
    columns |= {index for index, heading in enumerate(headings) if CARD_HEADING.fullmatch(heading)}
    if len(columns) >= HAND_SIZE or "cards" in headings:
        # Beside those, a column called "hand" holds the hand's number or its name.
        columns -= {index for index in columns if headings[index] in ("hand", "poker hand")}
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
    for run in runs.values():
        first = run[0][1]
        counts_up = [number for _, number in run] == list(range(first, first + len(run)))
        if first <= 1 and counts_up and len(run) >= HAND_SIZE:
            columns.update(index for index, _ in run)
    return columns
