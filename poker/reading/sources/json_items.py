"""Cuts JSON into the values that are each a line's worth, without holding it all in memory."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from tabletop.core.textfiles import LONGEST_LINE, OverlongLine, UnreadableFile

# Comments or a Markdown fence may come first. [Ah Kd] and [1,1,3,13] are plain text.
OPENING = r'(?:\{\s*(?:["}]|$)|\[\s*(?:["{]|null|\[\s*(?:["\[{\d]|null)))'
JSON_FILE = re.compile(rf"(?:\s|(?:[#`~]|//)[^\n]*)*+{OPENING}")
JSON_VALUE = re.compile(OPENING)
GAP = re.compile(r"[\s,]*")
END_OF_LINE = re.compile(r"[ \t,]*(?:\n|$|(?=\{))")
MAX_DAMAGED = 1000
# Stands in an object for the name of a key that it has twice.
REPEATED_KEY = "\0"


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
        self._decode = json.JSONDecoder(object_pairs_hook=_object, strict=False).raw_decode
        self._text, self._at, self._line = "", 0, 1
        self._damaged = 0

    def __iter__(self) -> Iterator[Item]:
        try:
            while self._skip_gap():
                if not JSON_VALUE.match(self._text, self._at):
                    yield self._plain_line()
                else:
                    yield from [self._value()] if self._text[self._at] == "{" else self._top_list()
        except RecursionError:
            raise UnreadableFile(
                f"The JSON at line {self._line:,} is nested too deeply. Bring a list of hands."
            ) from None

    def _top_list(self) -> Iterator[Item]:
        """It may be one line's worth, a list of them, or only a line of text in brackets."""
        try:
            value, end = self._decode(self._text, self._at)
        except ValueError:
            self._count_damage()
            line = self._rest_of_line()
            is_text = "]" in line and "{" not in line and len(line) < 1000
        else:
            is_text = not (END_OF_LINE.match(self._text, end) or "{" in self._text[self._at : end])
            if not is_text and self._is_one_line(value):
                yield self._take(end, value)
                return
        yield from [self._plain_line()] if is_text else self._list()

    def _list(self) -> Iterator[Item]:
        self._move_to(self._at + 1)
        while self._skip_gap():
            if self._text[self._at] == "]":
                return self._move_to(self._at + 1)
            yield self._value()
        yield Item(self._line, "", damage="the list has no closing ], so the file may be cut short")

    def _value(self) -> Item:
        try:
            value, end = self._decode(self._text, self._at)
        except ValueError as error:
            return self._skip_damaged(getattr(error, "msg", "A number is too long"))
        if end - self._at > LONGEST_LINE:
            raise self._too_long()
        return self._take(end, value)

    def _skip_damaged(self, cause: str) -> Item:
        """Go on at the next line that opens as this one does, which is the next value."""
        self._count_damage()
        start = self._text.rfind("\n", 0, self._at)
        opening = "\n" + self._text[start + 1 : self._at + 1]
        end = self._text.find(opening, self._at) if not opening[:-1].strip() else -1
        if end < 0 and len(self._text) - self._at > LONGEST_LINE:
            raise self._too_long()
        if end < 0 and self._text.find(opening[-1], self._at + 1) >= 0:
            raise UnreadableFile(f"The JSON is damaged from line {self._line:,} on: {cause}.")
        item = self._take(end if end >= 0 else len(self._text), None)
        return item._replace(damage=f"this is not valid JSON: {cause[0].lower()}{cause[1:]}")

    def _too_long(self) -> UnreadableFile:
        return UnreadableFile(
            f"The JSON at line {self._line:,} is damaged, or is one value of more than "
            f"{LONGEST_LINE:,} characters. Bring a list of hands."
        )

    def _count_damage(self) -> None:
        self._damaged += 1
        if self._damaged > MAX_DAMAGED:
            raise UnreadableFile(f"More than {MAX_DAMAGED:,} of this file's values are not JSON.")

    def _plain_line(self) -> Item:
        line = self._rest_of_line()
        if len(line) > LONGEST_LINE:
            raise OverlongLine(LONGEST_LINE, self._line)
        self._at += len(line)
        return Item(self._line, line, is_json=False)

    def _rest_of_line(self) -> str:
        end = self._text.find("\n", self._at)
        return self._text[self._at : end if end >= 0 else None]

    def _take(self, end: int, value: Any) -> Item:
        text = self._text[self._at : end]
        # An object of many lines goes by the line that has its cards.
        line = self._line + text.count("\n", 0, max(text.find('"cards"'), 0) * (text[0] == "{"))
        self._move_to(end)
        return Item(line, text, value)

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


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(fields[REPEATED_KEY], _)] = Counter(key for key, _ in pairs).most_common(1)
    return fields
