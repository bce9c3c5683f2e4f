"""Takes a file's lines one at a time, and decides what each is: a hand, a title or nothing."""

import re
from typing import NamedTuple

from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.runs import read_hand
from poker.rules.notation.seats import Labels, read_showdown, shared_card_warning
from poker.rules.notation.spelling import WORD, tidy
from poker.rules.reading.batches import Problem
from poker.rules.reading.headers import is_title, read_header, refuse_hand_history
from poker.rules.reading.layouts import JsonExport, Layout, Pairs

# After this many lines without a hand, further text is invalid and no longer a title.
MOST_TITLES = 30
LONGEST_EXCERPT = 200
SHORTEST_HAND = len("AHKHQHJHTH")
OPEN_QUOTE = "; a quote is unmatched, so a cell may have a line break in it"

# A spreadsheet's error values start with # too, but stand where a card was meant to be.
COMMENT = re.compile(r"[\s\"']*#(?!N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!)")
HEADER_FROM_HASH = re.compile(r'"?#"?[,;\t]')
DIRECTIVE = re.compile(r"\s*(?:(?:```|~~~)[\w-]*|\"?sep=.\"?)[\s,;]*$", re.IGNORECASE)


class Cards(NamedTuple):
    codes: bytes
    labels: Labels = ()


class CarefulReader:
    """Reads lines in order. Those at the top of the file may set its layout."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.layout = Layout()
        self.problems: list[Problem] = []
        self._titles_left = MOST_TITLES
        self._header = ""

    @property
    def at_the_top(self) -> bool:
        return self._titles_left > 0

    def read(self, number: int, line: str) -> Cards | None:
        """The line's cards, if it has any. What is wrong with it is added to ``problems``."""
        if self.at_the_top and JsonExport.OPENING.match(line):
            self.layout, self._titles_left = JsonExport(), 0
        if COMMENT.match(line):
            self._read_comment(number, line)
        elif DIRECTIVE.match(line) or not WORD.search(tidy(line)):
            pass
        elif self._skips_title(line):
            self._report(number, line, "skipped as a title or header row", invalid=False)
        else:
            return self._read_cards(number, line)
        return None

    def _read_cards(self, number: int, line: str) -> Cards | None:
        try:
            if not (text := self.layout.pick(line)):
                return None
            cards = self._parse(text)
        except InvalidHand as error:
            hint = OPEN_QUOTE if line.count('"') % 2 else ""
            self._report(number, line, f"{error}{hint}", invalid=True)
            return None
        self._titles_left = 0
        if self.kind is Kind.SHOWDOWN and (warning := shared_card_warning(cards.codes)):
            self._report(number, line, warning, invalid=False)
        return cards

    def _parse(self, text: str) -> Cards:
        if self.kind is Kind.SHOWDOWN:
            return Cards(*read_showdown(text))
        return Cards(read_hand(text, self.kind))

    def _read_comment(self, number: int, line: str) -> None:
        if self._is_a_hand(line.replace("#", " ")):
            self._report(number, line, "skipped as a comment, but it holds a hand", invalid=False)
        elif self.at_the_top and HEADER_FROM_HASH.match(line) and is_title(line):
            self._use_as_header(line)

    def _is_a_hand(self, text: str) -> bool:
        try:
            return len(text) >= SHORTEST_HAND and bool(self._parse(text))
        except InvalidHand:
            return False

    def _skips_title(self, line: str) -> bool:
        if not self.at_the_top:
            # Files that were joined end to end repeat their header.
            return line == self._header
        refuse_hand_history(line)
        self._titles_left -= 1
        if not is_title(line) or (isinstance(self.layout, Pairs) and self.layout.names_suits(line)):
            return False
        self._use_as_header(line)
        return True

    def _use_as_header(self, line: str) -> None:
        if columns := read_header(line, self.kind):
            self.layout, self._header = columns, line

    def _report(self, number: int, line: str, reason: str, *, invalid: bool) -> None:
        text = line.strip()
        excerpt = text if len(text) <= LONGEST_EXCERPT else f"{text[:LONGEST_EXCERPT]}…"
        self.problems.append(Problem(number, excerpt, reason, invalid))
