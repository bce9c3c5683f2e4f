"""Cuts JSON into the values that are each a line's worth, without holding it all in memory."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from tabletop.core.textfiles import LONGEST_LINE, UnreadableFile

# Comments or a Markdown fence may come first. [Ah Kd] and [1,1,3,13] are plain text.
OPENING = r'(?:\{\s*(?:["}]|$)|\[\s*(?:["{]|null|\[\s*(?:["\[{\d]|null)))'
JSON_FILE = re.compile(rf"(?:\s|(?:[#`~]|//)[^\n]*)*+{OPENING}")
JSON_VALUE = re.compile(OPENING)
GAP = re.compile(r"[\s,]*")
END_OF_LINE = re.compile(r"[ \t,]*(?:\n|$|(?=\{))")
MAX_DAMAGED = 1000
WHAT_TO_BRING = "Bring a sound JSON list of hands."
NEVER_CLOSED = "the list has no closing ], so the file may be cut short"


class Item(NamedTuple):
    """A value, or else a line that is not JSON, or one that is damaged and why."""

    line: int
    text: str
    value: Any = None
    is_json: bool = True
    damage: str = ""


def is_json(head: str) -> bool:
    return bool(JSON_FILE.match(head))


class JsonItems:
    """``is_one_line`` says whether a list is a single hand or showdown, and not a list of them."""

    def __init__(self, chunks: Iterator[str], is_one_line: Callable[[list[Any]], bool]) -> None:
        self._chunks, self._is_one_line = chunks, is_one_line
        self._decoder = json.JSONDecoder(object_pairs_hook=self._object, strict=False)
        self._text, self._at, self._line = "", 0, 1
        # What is wrong with the value that was last decoded, and how many were not JSON.
        self._damage, self._failures = "", 0

    def __iter__(self) -> Iterator[Item]:
        try:
            while self._skip_gap():
                if not JSON_VALUE.match(self._text, self._at):
                    yield self._take(self._find("\n"), is_json=False)
                elif self._text[self._at] == "{":
                    yield self._value()
                else:
                    yield from self._list()
        except RecursionError:
            raise self._stop("the JSON is nested too deeply") from None

    def _list(self) -> Iterator[Item]:
        """It may be only a line of text in brackets, or one line's worth, or a list of them."""
        value, end = self._decode()
        if end:
            is_text = not (END_OF_LINE.match(self._text, end) or "{" in self._text[self._at : end])
        else:
            line = self._text[self._at : self._find("\n")]
            is_text = "]" in line and "{" not in line and len(line) < 1000
        if is_text:
            yield self._take(self._find("\n"), is_json=False)
        elif end and self._is_one_line(value):
            yield self._take(end, value)
        else:
            self._move_to(self._at + 1)
            while self._skip_gap():
                if self._text[self._at] == "]":
                    return self._move_to(self._at + 1)
                yield self._value()
            yield Item(self._line, "", damage=NEVER_CLOSED)

    def _value(self) -> Item:
        value, end = self._decode()
        return self._take(end or self._end_of_damage(), value)

    def _decode(self) -> tuple[Any, int]:
        """The next value and its end, which is 0 if it is not JSON."""
        self._damage = ""
        try:
            return self._decoder.raw_decode(self._text, self._at)
        except ValueError as error:
            cause = getattr(error, "msg", "a number is too long")
            self._damage = f"this is not valid JSON: {cause[0].lower()}{cause[1:]}"
        self._failures += 1
        if self._failures > MAX_DAMAGED:
            raise self._stop(f"more than {MAX_DAMAGED:,} values are not JSON")
        return None, 0

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            self._damage = f'the object has "{key:.24}" twice'
        return fields

    def _end_of_damage(self) -> int:
        """The next line that opens as this one does is the next value."""
        opening = self._text[self._text.rfind("\n", 0, self._at) + 1 : self._at + 1]
        end = len(self._text) if opening[:-1].strip() else self._find(f"\n{opening}")
        may_hide_values = end == len(self._text) and opening[-1] in self._text[self._at + 1 :]
        if may_hide_values and end - self._at <= LONGEST_LINE:
            raise self._stop(self._damage)
        return end

    def _take(self, end: int, value: Any = None, *, is_json: bool = True) -> Item:
        if end - self._at > LONGEST_LINE:
            raise self._stop(f"it is damaged, or is one value of over {LONGEST_LINE:,} characters")
        line, text = self._line, self._text[self._at : end]
        if text[0] == "{" and '"cards"' in text:  # An object goes by the line that has its cards.
            line += text.count("\n", 0, text.index('"cards"'))
        self._move_to(end)
        return Item(line, text, value, is_json, self._damage if is_json else "")

    def _stop(self, cause: str) -> UnreadableFile:
        return UnreadableFile(f"Reading stops at line {self._line:,}: {cause}. {WHAT_TO_BRING}")

    def _find(self, mark: str) -> int:
        place = self._text.find(mark, self._at)
        return place if place >= 0 else len(self._text)

    def _skip_gap(self) -> bool:
        """Move to the next thing, with the longest value's worth at hand. False at the end."""
        while True:
            gap = GAP.match(self._text, self._at)
            self._move_to(gap.end() if gap else self._at)
            if len(self._text) - self._at > LONGEST_LINE or not (chunk := next(self._chunks, "")):
                return self._at < len(self._text)
            kept = max(self._at - 200, 0)  # The line's indent is still needed.
            self._text, self._at = self._text[kept:] + chunk, self._at - kept

    def _move_to(self, end: int) -> None:
        self._line += self._text.count("\n", self._at, end)
        self._at = end
