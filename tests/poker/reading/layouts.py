"""Writes random deals in random layouts, and knows which cards it put in which seat."""

from dataclasses import dataclass, replace
from itertools import chain

from poker.rules import Kind
from tests.poker.reading.outcomes import DECK

NAMES = ["Ann", "Bob", "Cyd", "Dee", "Eve", "Mary Jo", "Zoë", "O'Neil"]
NOTES = ["won the pot", "close one", "rebuy", "what luck"]
SPELLINGS = [
    str,
    str.lower,
    str.capitalize,
    lambda card: card.replace("T", "10"),
    lambda card: card.translate(str.maketrans("HDSC", "♥♦♠♣")),
]


@dataclass(frozen=True)
class Deal:
    """An empty seat is an empty list. A card may be any text."""

    board: list[str]
    hands: list[list[str]]

    @property
    def groups(self):
        return [self.board, *self.hands]

    def with_card(self, group, place, text):
        """The same deal with one card written otherwise or, for None, left out."""
        groups = [list(cards) for cards in self.groups]
        groups[group][place : place + 1] = [] if text is None else [text]
        return replace(self, board=groups[0], hands=groups[1:])


class Layout:
    """One way to keep a file: in lines, or in columns with a cell for each hand or each card."""

    def __init__(self, rng, kind):
        variant, pick = kind.variant, rng.choice
        self.rng, self.kind = rng, kind
        self.seats = rng.randint(2, 4) if variant.has_players else 1
        self.spell = pick(SPELLINGS)
        self.style = pick(["line", "line", "cell for each hand", "cell for each card"])
        self.gap = pick([" ", " ", ""] + [", "] * (self.style == "line"))
        self.has_header = self.style != "line" and pick([True, False])
        self.has_id, self.has_name, self.has_note = (rng.random() < 0.3 for _ in range(3))
        self.board_last = pick([True, False])
        self.mark = self._choose_mark()
        is_in_a_row = self.mark == " " or (self.style == "cell for each card")
        self.size = 5 if kind is Kind.SHOWDOWN and is_in_a_row else pick(variant.hand_sizes)
        # With no header, only an empty column can show where one run of cells ends.
        self.has_spacers = self.style == "cell for each card" and not self.has_header
        self.has_spacers &= variant.has_board

    def __repr__(self):
        return f"Layout({vars(self)})"

    def _choose_mark(self):
        if self.style != "line":
            return self.rng.choice(",;\t")
        in_a_row = self.kind is Kind.SHOWDOWN or not self.gap
        return self.rng.choice([" | ", "|", "labels", "brackets", *" " * in_a_row])

    def deal(self):
        cards = iter(self.rng.sample(DECK, len(DECK)))
        board = [next(cards) for _ in range(self.kind.variant.board_size)]
        hands = [[next(cards) for _ in range(self.size)] for _ in range(self.seats)]
        if self.seats > 2 and self.mark != " " and self.rng.random() < 0.2:
            hands[self.rng.randrange(self.seats)] = []
        return Deal(board, hands)

    def file(self, deals):
        """The lines of a file, of which the last are the deals."""
        rows = [self._row(deal, number) for number, deal in enumerate(deals, start=1)]
        return [self._header()] * self.has_header + rows

    def _in_order(self, board, hands):
        if not self.kind.variant.has_board:
            return hands
        return [*hands, board] if self.board_last else [board, *hands]

    def _header(self):
        names = NAMES[: self.seats] if self.seats > 1 else ["cards"]
        groups = self._in_order(("board", 5), [(name, self.size) for name in names])
        if self.style == "cell for each card":
            headings = [f"{name} {n}" for name, size in groups for n in range(1, size + 1)]
        else:
            headings = [name for name, _ in groups]
        before = ["id"] * self.has_id + ["name"] * self.has_name
        return self.mark.join(before + headings + ["note"] * self.has_note)

    def _row(self, deal, number):
        board, *hands = ([self.spell(card) for card in cards] for cards in deal.groups)
        before = [str(100 + number)] * self.has_id + [NAMES[number % 5]] * self.has_name
        after = [NOTES[number % len(NOTES)]] * self.has_note
        if self.style == "line":
            return self._line(board, hands, before, after)
        if self.style == "cell for each hand":
            cells = list(map(self.gap.join, self._in_order(board, hands)))
        else:
            runs = self._in_order(board, [hand or [""] * self.size for hand in hands])
            cells = list(chain.from_iterable([""] * self.has_spacers + run for run in runs))
        return self.mark.join(before + cells + after)

    def _line(self, board, hands, before, after):
        board, hands = self.gap.join(board), [self.gap.join(hand) or "-" for hand in hands]
        if self.mark == "labels":
            hands = [f"{name}: {hand}" for name, hand in zip(NAMES, hands, strict=False)]
            return " ".join(self._in_order(f"Board: {board}", hands) + after)
        groups = self._in_order(board, hands)
        if self.mark == "brackets":
            return " ".join(before + [f"[{group}]" for group in groups] + after)
        return " ".join([*before, self.mark.join(groups), *after])
