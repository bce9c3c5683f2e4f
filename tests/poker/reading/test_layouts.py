"""Properties of the reader over generated layouts."""

import random
import re
from itertools import cycle

import pytest

from poker.reading import shapes
from poker.rules import Kind, NamedLine, read
from tests.poker.reading.layouts import Layout

LAYOUTS, ROWS = 60, 4
# A layout may have a note that is one slip from a card, or a name beside an empty seat.
IN_DOUBT = "if it is text|may be a seat"
BESIDE_THE_CARDS = [
    *("{} rebuy", "Otter {}", "1234. {}", "Round 1: {}", "{} Ted", "{} folded"),
    *("{} won the pot", "Bo {}", "{} vs Bo", "{} a win", "{} and out", "{} none"),
]
ALIKE_BUT_FOR_THEIR_TEXTS = [
    "2c 7d 9h | Ann: Ah Ad | Kc Qc\n3c 8d Th | Bo: 2h 2d | Ks Qs",
    "2h 3h 4h 5h 6h 7h dealt\n2h 3h 4h 5h 6h as dealt\n2h 3h 4h 5h 6h 7h joker",
    "Ann 2H 3H 4H 5H 7C\nBob 2H 3H 4H 5H 7C\nEve 2H 3H 4H 5H 7C\nJD 2H 3H 4H 5H 7C",
    "Ann: AH AD | Bo: KH KD | 2C 7D 9H JS 3S\nJD: AH AD | dead: KH KD | 2C 7D 9H JS 3S",
    "Board: AH KH QH JH TH\nboard: AH KH QH JH TH\nAH KH QH JH TH | Jo: ",
    "2♦ 8♠ 2♣ 7♣ A♣ | J♠ 4♥ 2♥ 5♠e\n2♦ 8♠ 2♣ 7♣ A♣ | J♠ 4♥ 2♥ 5♠ rebuy\n",
]


def seats_read(entry):
    """The board and then each seat's cards, as the line's text has them."""
    groups = str(entry).partition(" => ")[0].split(" | ")
    return [group.rpartition(": ")[2].replace("-", "").split() for group in groups]


def seats_written(deal):
    groups = [[card for card in cards if card] for cards in deal.groups[not deal.board :]]
    while not groups[-1]:
        groups.pop()
    return groups


def layouts(kind, count=LAYOUTS):
    for seed in range(count):
        layout = Layout(random.Random(seed), kind)
        yield layout, [layout.deal() for _ in range(ROWS)]


@pytest.mark.parametrize("kind", Kind)
def test_every_layout_gives_the_cards_that_were_written(kind):
    for layout, deals in layouts(kind):
        lines = layout.file(deals)
        entries = {e.line: e for e in reversed(list(read("\n".join(lines), kind)))}
        for number, deal in enumerate(deals, start=1 + layout.has_header):
            if isinstance(entry := entries[number], NamedLine):
                assert seats_read(entry) == seats_written(deal), (number, lines)
            else:
                assert re.search(IN_DOUBT, entry.reason), (number, lines)


@pytest.mark.parametrize("kind", Kind)
def test_the_bulk_path_gives_the_plain_paths_answers(kind, monkeypatch):
    def everything(text):
        return [
            (e, e.kept, e.names, e.expected, e.verdict)
            if isinstance(e, NamedLine)
            else (e, e.fits, e.unfinished)
            for e in read(text, kind)
        ]

    files = []
    for layout, deals in layouts(kind, LAYOUTS // 3):
        repeated = (
            deals[0].with_card(1, 0, deals[0].hands[0][-1]) if deals[0].hands[0] else deals[0]
        )
        lines = layout.file([*deals, repeated, deals[1].with_card(1, 0, "1H")])
        files += ["\n".join(lines), "\n".join(f"{line} => One pair" for line in lines)]
        words = zip(lines, cycle(BESIDE_THE_CARDS))
        files.append("\n".join(beside.format(line) for line, beside in words))
    files += ALIKE_BUT_FOR_THEIR_TEXTS
    monkeypatch.setattr(shapes, "FEW_LINES", 1)
    in_bulk = list(map(everything, files))
    monkeypatch.setattr(shapes, "FEW_LINES", float("inf"))
    for text, answers in zip(files, in_bulk, strict=True):
        assert everything(text) == answers, text
