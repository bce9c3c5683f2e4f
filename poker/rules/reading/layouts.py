"""Where on a line the cards are: anywhere, in columns that a header names, or in our JSON.

A layout picks that part of one line for the careful reader, and of a whole block for the scanner.
Of a block it may leave a line empty, which sends that line to the careful reader.
"""

import csv
import json
import re
from dataclasses import dataclass

from poker.rules.kinds import HAND_SIZE, InvalidHand, Kind
from poker.rules.notation import uci
from poker.rules.notation.mistakes import could_be_a_card, explain
from poker.rules.notation.runs import CONJUNCTIONS, holds_cards, without_remarks
from poker.rules.notation.spelling import CARD_CODES, RANKS, SUITS, split_words
from tabletop.core.textfiles import UnreadableFile

RESULT = re.compile(rb"=>.*")
ROW_NUMBER = re.compile(rb"\n\d+[.):]?[ ,;\t](?![\d,]+\n)")
NO_VALUE = re.compile(r"\W*(?:n/?a|nan|none|null)?\W*", re.IGNORECASE)
SUIT_WORDS = re.compile(r"(heart|club|spade|diamond)s?", re.IGNORECASE | re.ASCII)


class Layout:
    """Lines with no header. The cards may be anywhere."""

    def pick(self, line: str) -> str:
        return line

    def pick_block(self, block: bytes) -> bytes:
        if b"=" in block:
            block = RESULT.sub(b"", block)
        if ROW_NUMBER.match(b"\n" + block[:20]) and not uci.TIDY_LINE.match(block):
            block = ROW_NUMBER.sub(b"\n", b"\n" + block)[1:]
        return block


@dataclass(frozen=True)
class Columns(Layout):
    """Rows under a header. Of the ``unknown`` columns, only cells that look like cards count."""

    kind: Kind
    delimiter: str
    width: int
    cards: tuple[int, ...]
    unknown: tuple[int, ...] = ()
    only_cards: tuple[int, ...] = ()

    def pick(self, line: str) -> str:
        cells = split_cells(line, self.delimiter)
        if any(cell.strip() for cell in cells[self.width :]):
            return line
        chosen = [
            cell
            for index, cell in enumerate(cells)
            if index in self.cards or (index in self.unknown and _is_all_cards(cell))
        ]
        if self.unknown and self.kind is Kind.FIVE:
            chosen = [cell for cell in chosen if len(split_words(cell)) >= HAND_SIZE] or chosen
        picked = ",".join(chosen)
        if self.kind is Kind.BEST and not CARD_CODES.keys().isdisjoint(split_words(picked)):
            # The count would not show that a card is missing, as five of seven are enough.
            for index in self.only_cards:
                _check_cards("".join(cells[index : index + 1]))
        # A row that does not follow the header is read as if there were none.
        return picked if holds_cards(picked) or uci.is_row(picked) else line

    def pick_block(self, block: bytes) -> bytes:
        if self.unknown or self.cards != tuple(range(self.cards[0], self.cards[-1] + 1)):
            return b"\n" * block.count(b"\n")
        if len(self.cards) == self.width:
            return block
        gap = re.escape(self.delimiter)
        cell = rf'(?:"[^"\n#`]*+"|[^"\n#`{gap}]*+)'
        before = f"(?:{cell}{gap}){{{self.cards[0]}}}"
        cards = f"{cell}(?:{gap}{cell}){{{len(self.cards) - 1}}}"
        after = f"(?:{gap}{cell}){{0,{self.width - 1 - self.cards[-1]}}}"
        return b"\n".join([*re.findall(rf"{before}({cards}){after}\n|.*\n".encode(), block), b""])


class Pairs(Columns):
    """Rows with a column for each suit and each rank. ``cards`` has them in the UCI order."""

    def pick(self, line: str) -> str:
        chosen = self._chosen(line)
        if self.names_suits(line):
            return ",".join(map(_spell_card, chosen[1::2], chosen[::2]))
        if uci.is_row(picked := ",".join(chosen)):
            return picked
        if uci.is_row(line) and self.cards != tuple(range(uci.NUMBERS)):
            raise InvalidHand(f"its cells do not match the header's {self.width} columns")
        return line

    def names_suits(self, line: str) -> bool:
        """Whether the row has its suits as letters, symbols or words, and not as numbers."""
        return any(suit in SUITS or SUIT_WORDS.fullmatch(suit) for suit in self._chosen(line)[::2])

    def _chosen(self, line: str) -> list[str]:
        cells = [cell.strip() for cell in split_cells(line, self.delimiter)]
        if len(cells) <= max(self.cards) or any(cells[self.width :]):
            return []
        return [cells[index] for index in self.cards]


class JsonExport(Layout):
    """Our own JSON, as we wrote it, indented or minified. Only its "cards" matter."""

    OPENING = re.compile(r'\s*+\[?\s*+\{\s*+(?:"[^"]*"\s*:|$)')
    STRUCTURE = re.compile(r'[\s\[\]{},]*|\s*"[^"]*"\s*:.*')
    CARDS = re.compile(r'"cards"\s*:\s*("(?:[^"\\]|\\.)*+")')
    ROW = rb'\{"line": \d+, "cards": "([\w ]*)"(?:, "(?!cards)\w+": "[\w ,]*")*.{,20}\n|.*\n'
    # One pattern with optional spaces would be a third slower.
    MINIFIED_ROW = ROW.replace(b": ", b":").replace(b", ", b",")

    def pick(self, line: str) -> str:
        values = self.CARDS.findall(line)
        if len(values) == 1:
            try:
                return str(json.loads(values[0], strict=False)).encode(errors="replace").decode()
            except ValueError:
                raise InvalidHand('its "cards" are not a valid JSON string') from None
        if '"cards"' in line or not self.STRUCTURE.fullmatch(line):
            raise UnreadableFile(
                "This is JSON, but not as Tabletop writes it, with one hand's cards on a line. "
                "Bring that, or a text or CSV file with one hand on each line."
            )
        return ""

    def pick_block(self, block: bytes) -> bytes:
        row = self.MINIFIED_ROW if re.match(rb'\{"line":\d', block) else self.ROW
        return b"\n".join([*re.findall(row, block), b""])


def split_cells(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return line.split(delimiter)
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return [line]


def _spell_card(rank: str, suit: str) -> str:
    if SUIT_WORDS.fullmatch(suit):
        return rank + suit[0] if rank in RANKS else f"{rank} of {suit}"
    return rank + suit


def _check_cards(cell: str) -> None:
    if not NO_VALUE.fullmatch(cell):
        for word in split_words(without_remarks(cell)):
            if word not in CARD_CODES and word not in CONJUNCTIONS:
                raise InvalidHand(explain(word))


def _is_all_cards(cell: str) -> bool:
    words = split_words(cell)
    return bool(words) and 2 * sum(map(could_be_a_card, words)) > len(words)
