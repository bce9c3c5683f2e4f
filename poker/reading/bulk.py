"""The bulk path, which has no grammar of its own.

The plain path reads one example of each shape, and its answer is filled in with the cards and the
texts of all the lines of that shape.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import compress, filterfalse, repeat

import numpy as np
from numpy.typing import NDArray

from poker.reading import guard, shapes
from poker.reading.batches import Arrays, as_arrays
from poker.reading.layout import Layout
from poker.reading.lines import write_label
from poker.reading.parts import COMMENT, Columns, Part, Row
from poker.reading.phrases import as_a_note, cards_in
from poker.reading.rows import doubt_about, read_row
from poker.reading.shapes import CELL_MARK, Alike
from poker.reading.tokens import ARROW, tokenize
from poker.rules.codes import CARDS, repeats_a_card
from poker.rules.kinds import InvalidHand
from poker.rules.notation.deals import Deal, ShortBoard
from poker.rules.variants import HAND_SIZE, HOLDEM

Mask = NDArray[np.bool_]
# The places of the rows that gave no hand, each with its fault if that is already known.
Left = dict[int, InvalidHand | None]


class BulkReader:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._meaning = lru_cache(maxsize=4096)(self._read_example)

    def read(self, part: Part, columns: Columns) -> tuple[list[Arrays], Left]:
        pieces: list[Arrays] = []
        faults: dict[int, InvalidHand] = {}
        is_clear, is_left = self._clear_rows(part, columns), np.ones(len(part.numbers), np.bool_)
        for alike in shapes.by_shape(self._card_cells(columns) if columns else part.block):
            meaning = self._meaning(alike.example, tuple(alike.texts), bool(columns))
            if meaning is None or len(alike.codes) <= HAND_SIZE:
                continue
            is_sound = is_clear.take(alike.places) & ~repeats_a_card(alike.codes[:-1].T)
            size = 0 if isinstance(meaning, InvalidHand) else meaning["hands"].shape[2]
            for stand_in, texts in alike.texts.items():
                _rule_out(is_sound, texts.tolist(), partial(self._is_odd, stand_in, size))
            if isinstance(meaning, InvalidHand):
                each = zip(alike.places.tolist(), _faults(meaning, alike), strict=False)
                faults.update(compress(each, is_sound))
            elif is_sound.any():
                rows = slice(None) if is_sound.all() else is_sound
                pieces.append({name: a[rows] for name, a in _filled_in(meaning, alike).items()})
                is_left[pieces[-1]["lines"]] = False
        return pieces, {place: faults.get(place) for place in np.flatnonzero(is_left).tolist()}

    def _read_example(
        self, example: str, stand_ins: tuple[str, ...], has_cells: bool
    ) -> Arrays | InvalidHand | None:
        """None if what the plain path says of it would not be true of every line like it."""
        layout, cards = self._layout, example.split(CELL_MARK)
        if has_cells and len(cards) != len(layout.card_columns):
            return None
        placed = dict(zip(layout.card_columns, cards, strict=False))
        cells = [placed.get(place, "") for place in range(layout.width) if has_cells]
        try:
            deal, _ = read_row(Row(0, example, cells), layout)
        except InvalidHand as fault:
            return None if any(text in str(fault) for text in ('"', *stand_ins)) else fault
        others = "".join({*deal.labels, deal.before, deal.after} - {*stand_ins})
        if deal.left_out or deal.beside or any(text in others for text in stand_ins):
            return None
        return as_arrays(layout.kind, [0], [deal])

    def _card_cells(self, columns: Columns) -> bytes:
        cards: list[Iterable[str]] = [columns[place] for place in self._layout.card_columns]
        if pairs := self._layout.pairs:
            card_of = cache(partial(_card_or_not, self._layout))
            cards = [map(card_of, columns[suit], columns[rank]) for suit, rank in pairs]
        lines = map(CELL_MARK.join, zip(*cards, strict=True)) if cards[1:] else cards[0]
        return "\n".join([*lines, ""]).encode()

    def _clear_rows(self, part: Part, columns: Columns) -> Mask:
        """Which rows have nothing outside their cards that the plain path must look at."""
        layout, is_clear = self._layout, np.ones(len(part.numbers), np.bool_)
        for column in layout.doubtful if columns else ():
            doubt = partial(doubt_about, layout, column, [seat.name for seat in layout.players])
            _rule_out(is_clear, columns[column.place], doubt)
        if columns and layout.delimiter and (b"#" in part.block or b"//" in part.block):
            _rule_out(is_clear, part.lines, COMMENT.match)
        if columns and not layout.header and ARROW.encode() in part.block:
            _rule_out(is_clear, part.lines, lambda line: ARROW in line)
        return is_clear

    def _is_odd(self, stand_in: str, hand_size: int, text: str) -> bool:
        """Whether the plain path might read the text otherwise than its stand-in."""
        if text != text.strip(" \t,;") or (self._layout.delimiter or "\n") in text:
            return True
        if stand_in.startswith(shapes.LABEL):
            is_changed = cards_in(tokens := tokenize(text)) or as_a_note(tokens) != text
            return bool(is_changed) or write_label(text, HOLDEM) != text
        room = guard.room_in(self._layout.kind, hand_size) if hand_size else {1}
        are_words = stand_in.startswith(shapes.WORD)
        return are_words and not all(guard.is_only_text(word, room) for word in text.split())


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
                    arrays[name][:, *place] = alike.texts[text]
    return arrays


def _faults(fault: InvalidHand, alike: Alike) -> Iterator[InvalidHand]:
    """Each line's. They are all the same, unless they carry their line's cards."""
    if not isinstance(fault, ShortBoard):
        yield from repeat(fault)
        return
    deal, texts = fault.deal, alike.texts
    for row, codes in enumerate(alike.codes[-2::-1].T):
        cards = codes.tobytes().rjust(len(CARDS)).ljust(256)
        board, *hands = (some.translate(cards) for some in (deal.board, *deal.hands))
        labels = tuple(texts[label][row] if label in texts else label for label in deal.labels)
        yield ShortBoard(Deal(deal.kind, tuple(hands), board, labels))


def _rule_out(rows: Mask, texts: Sequence[str], is_odd: Callable[[str], object]) -> None:
    """No number is odd, but for the 1 that means yes."""
    if odd := set(filter(is_odd, {"1", *filterfalse(str.isdigit, texts)})):
        rows[[row for row, text in enumerate(texts) if text in odd]] = False


def _card_or_not(layout: Layout, suit: str, rank: str) -> str:
    with suppress(InvalidHand):
        return layout.spell_pair(suit, rank)
    return "?"
