"""The trial of slips: every slip, at every place in a line's cards, alone and among clean lines."""

import random
import re
from typing import NamedTuple

from poker.rules import Kind, NamedLine, read
from tests.poker.reading.layouts import Layout

# One of each sort of character: ranks, suits, digits, other letters and every mark.
KEYS = "AaTtK3710HhsDXxe♠ \t,;|-./'\"[(:#?"
OPEN, CLOSE = "\x01", "\x02"
# A card, and what parts it from the next one, unless that has a name in it.
CARD_AND_GAP = re.compile(rf"{OPEN}(.*?){CLOSE}(?:([^\w{OPEN}]*)(?={OPEN}))?")
# These make what is before or after them text, and no reader could tell that they were slips.
MARKS = re.compile(r":\s|(?<!\w)#\s|^#")
CLEAN_LINES = 3


class Trial(NamedTuple):
    kind: Kind
    lines: list[str]
    # For each line of a deal, by its number, the sizes of its board and hands.
    meant: dict[int, list[int]]

    def losses(self):
        """The lines that are not invalid, and yet lack cards that were meant or are passed over."""
        entries = list(read("\n".join(self.lines), self.kind))
        invalid = {e.line for e in entries if not isinstance(e, NamedLine) and e.invalid}
        found = {e.line: sizes_read(e) for e in entries if isinstance(e, NamedLine)}
        wrong = [n for n, sizes in self.meant.items() if n not in invalid and found.get(n) != sizes]
        return [self.lines[number - 1] for number in wrong]


def trials(kind, seed):
    """Every slip in one line of the layout that the seed gives."""
    layout = Layout(random.Random(seed), kind)
    deals = [layout.deal() for _ in range(CLEAN_LINES + 1)]
    for some, row in (deals[:1], 0), (deals, seed % len(deals)):
        lines, place = layout.file(some), layout.has_header + row
        sizes = ([len(cards) for cards in deal.groups if cards] for deal in some)
        meant = dict(enumerate(sizes, start=layout.has_header + 1))
        for line in slips(lines[place], places_of_cards(layout, some, place)):
            yield Trial(kind, [*lines[:place], line, *lines[place + 1 :]], meant)


def places_of_cards(layout, deals, row):
    spell, layout.spell = layout.spell, lambda card: f"{OPEN}{spell(card)}{CLOSE}"
    marked, layout.spell = layout.file(deals)[row], spell
    for count, card in enumerate(CARD_AND_GAP.finditer(marked)):
        start = card.start() - 2 * count
        yield from range(start, start + len(card[1]) + len(card[2] or ""))


def slips(line, places):
    places, found = set(places), {}
    for place in sorted(places):
        before, after = line[:place], line[place + 1 :]
        found[before + after] = None
        if place + 1 in places:
            found[before + after[0] + line[place] + after[1:]] = None
        for key in KEYS:
            for typed in key, key + line[place], line[place] + key:
                found[before + typed + after] = None
    marks = len(MARKS.findall(line))
    return [slip for slip in found if slip != line and len(MARKS.findall(slip)) <= marks]


def sizes_read(entry):
    hands = entry.showdown.hands if entry.showdown else [entry.hand]
    return [size for size in (len(entry.hand.board), *(len(h.cards) for h in hands)) if size]
