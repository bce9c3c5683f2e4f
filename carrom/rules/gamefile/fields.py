"""The named values of a download. One that is missing or wrong is refused by name."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from carrom.rules.entries import MAX_ENTRY_LENGTH, Move, is_number, quoted, read_word
from tabletop.core.names import one_line
from tabletop.core.refusals import Refusal

T = TypeVar("T")
MAX_NUMBER = 10**9
TRUTHS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def whole_number(value: object) -> int | None:
    """However a spreadsheet wrote it: ``2``, ``2.0`` or ``2,00``."""
    text = _text(value).replace("\u2212", "-").replace(",", ".")
    is_whole = is_number(text) and abs(number := Decimal(text)) < MAX_NUMBER and not number % 1
    return int(number) if is_whole else None


def _text(value: object) -> str:
    return "…" if isinstance(value, list | dict) else one_line(str(value)[:MAX_ENTRY_LENGTH])


KINDS: dict[type, tuple[str, Callable[[Any], object]]] = {
    int: ("a whole number", whole_number),
    bool: ("true or false", lambda value: TRUTHS.get(_text(value).lower())),
    Move: ("a label such as Strike", lambda value: read_word(_text(value))),
    list: ("a list", lambda value: value),
    dict: ("an object", lambda value: value),
}


class Fields(NamedTuple):
    """A row of CSV, or an object of JSON."""

    place: str
    line: int
    values: Any

    def get(self, name: str, kind: type[T]) -> T:
        if not (isinstance(self.values, dict) and name in self.values):
            advice = "Bring the download whole, or only the outcomes: 1 2 1 3."
            raise Refusal(f'{self.place}: "{name}" is missing. {advice}')
        wanted, read = KINDS[kind]
        if isinstance(value := read(self.values[name]), kind):
            return value
        written = quoted(_text(self.values[name]))
        raise Refusal(f'{self.place}: "{name}" must be {wanted}, not {written}.')

    def optional(self, name: str) -> int | None:
        return None if self.values.get(name) in (None, "") else self.get(name, int)
