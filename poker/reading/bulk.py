"""The bulk path, which has no grammar of its own.

The plain path reads one example of each shape, and its answer is filled in with the cards and the
texts of all the lines of that shape.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import compress, filterfalse, repeat

import numpy as np
from numpy.typing import NDArray

from poker.reading import guard, shapes, uci
from poker.reading.batches import Arrays, as_arrays
from poker.reading.kept import doubt_about
from poker.reading.layout import Layout, Pairs
from poker.reading.lines import is_plain_label
from poker.reading.parts import COMMENT, Columns, Part, Row
from poker.reading.phrases import as_a_note, count_cards
from poker.reading.rows import read_cards, read_row
from poker.reading.shapes import CELL_MARK, Alike, Blank
from poker.reading.tokens import ARROW, tokenize
from poker.rules.codes import CARDS, repeats_a_card
from poker.rules.kinds import InvalidHand
from poker.rules.notation.deals import Deal, ShortBoard
from poker.rules.notation.spelling import spell_card
from poker.rules.variants import HAND_SIZE, HOLDEM

Mask = NDArray[np.bool_]


class BulkReader:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._meaning = lru_cache(maxsize=4096)(self._read_example)

    def read(self, part: Part, columns: Columns) -> tuple[list[Arrays], dict[int, InvalidHand]]:
        """The hands that it can read, and the faults that it can tell, by their rows' places."""
        pieces: list[Arrays] = []
        faults: dict[int, InvalidHand] = {}
        if len(part.numbers) < shapes.FEW_LINES:
            return pieces, faults
        is_clear = self._clear_rows(part, columns)
        for alike in shapes.by_shape(self._card_cells(columns) if columns else part.block):
            meaning = self._meaning(alike.example, tuple(alike.texts), bool(columns))
            if meaning is None or len(alike.codes) <= HAND_SIZE:
                continue
            is_sound = is_clear.take(alike.places) & ~repeats_a_card(alike.codes[:-1].T)
            for blank, texts in alike.texts.values():
                _rule_out(is_sound, texts.tolist(), partial(self._is_odd, blank))
            if isinstance(meaning, InvalidHand):
                each = zip(alike.places.tolist(), _faults(meaning, alike), strict=False)
                faults.update(compress(each, is_sound))
            elif is_sound.any():
                rows = slice(None) if is_sound.all() else is_sound
                pieces.append({name: a[rows] for name, a in _filled_in(meaning, alike).items()})
        return pieces, faults

    def _read_example(
        self, example: str, stand_ins: tuple[str, ...], has_cells: bool
    ) -> Arrays | InvalidHand | None:
        """None if what the plain path says of it would not be true of every line like it."""
        layout, cells = self._layout, example.split(CELL_MARK)
        if has_cells and len(cells) * (2 if layout.pairs else 1) != len(layout.card_columns):
            return None
        try:
            deal = read_cards(cells, layout) if has_cells else read_row(Row(0, example), layout)[0]
        except InvalidHand as fault:
            return None if any(text in str(fault) for text in ('"', *stand_ins)) else fault
        others = "".join({*deal.labels, deal.before, deal.after} - {*stand_ins})
        if deal.left_out or deal.beside or any(text in others for text in stand_ins):
            return None
        return as_arrays(layout.kind, [0], [deal])

    def _card_cells(self, columns: Columns) -> bytes:
        cards: list[Iterable[str]] = [columns[place] for place in self._layout.card_columns]
        if self._layout.pairs:
            spell = _uci_cards if self._layout.pairs is Pairs.UCI else partial(map, spell_card)
            cards = list(map(spell, cards[1::2], cards[::2]))
        lines = map(CELL_MARK.join, zip(*cards, strict=True)) if cards[1:] else cards[0]
        return "\n".join([*lines, ""]).encode()

    def _clear_rows(self, part: Part, columns: Columns) -> Mask:
        """Which rows have nothing outside their cards that the plain path must look at."""
        layout, is_clear = self._layout, np.ones(len(part.numbers), np.bool_)
        for column in layout.doubtful if columns else ():
            _rule_out(is_clear, columns[column.place], partial(doubt_about, layout, column))
        if columns and layout.delimiter and (b"#" in part.block or b"//" in part.block):
            _rule_out(is_clear, part.lines, COMMENT.match)
        if columns and not layout.header and ARROW.encode() in part.block:
            _rule_out(is_clear, part.lines, lambda line: ARROW in line)
        return is_clear

    def _is_odd(self, blank: Blank, text: str) -> bool:
        """Whether the text might be read otherwise than its stand-in."""
        if text != text.strip(" \t,;") or (self._layout.delimiter or "\n") in text:
            return True
        if blank is shapes.LABEL:
            is_changed = count_cards(tokens := tokenize(text)) or as_a_note(tokens) != text
            return bool(is_changed) or not is_plain_label(text, HOLDEM)
        return blank is shapes.WORDS and not all(map(guard.is_inert, text.split()))


def _filled_in(example: Arrays, alike: Alike) -> Arrays:
    arrays = {"lines": alike.places}
    for name, [cells] in example.items():
        if name in ("boards", "hands"):
            # The example's Nth card is the Nth from the top, and NO_CARD finds the last row.
            arrays[name] = alike.codes.take(len(CARDS) - 1 - cells.T.astype(int), axis=0).T
        elif name != "lines":
            arrays[name] = np.full((len(alike.places), *np.shape(cells)), example[name])
            for place, text in np.ndenumerate(cells):
                if text in alike.texts:
                    arrays[name][:, *place] = alike.texts[text][1]
    return arrays


def _faults(fault: InvalidHand, alike: Alike) -> Iterator[InvalidHand]:
    """Each line's. They are all the same, unless they carry their line's cards."""
    if not isinstance(fault, ShortBoard):
        yield from repeat(fault)
        return
    deal, texts = fault.deal, {stand_in: each for stand_in, (_, each) in alike.texts.items()}
    for row, codes in enumerate(alike.codes[-2::-1].T):
        cards = codes.tobytes().rjust(len(CARDS)).ljust(256)
        board, *hands = (some.translate(cards) for some in (deal.board, *deal.hands))
        labels = tuple(texts[label][row] if label in texts else label for label in deal.labels)
        yield ShortBoard(Deal(deal.kind, tuple(hands), board, labels))


def _rule_out(rows: Mask, texts: Sequence[str], is_odd: Callable[[str], object]) -> None:
    """A number is never odd."""
    if odd := set(filter(is_odd, set(filterfalse(str.isdigit, texts)))):
        rows[[row for row, text in enumerate(texts) if text in odd]] = False


def _uci_cards(ranks: Iterable[str], suits: Iterable[str]) -> Iterable[str]:
    unknown = repeat("?")
    return map(str.__add__, map(uci.RANKS.get, ranks, unknown), map(uci.SUITS.get, suits, unknown))
