"""What a game file holds, whatever its format."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from carrom.rules.entries import Entry, quoted
from carrom.rules.names import name_key
from carrom.rules.scoring import Setup
from carrom.rules.variants import AnySetup, ClassicSetup
from tabletop.core.names import NAME_LENGTH, one_line
from tabletop.core.refusals import Refusal


class Notice(NamedTuple):
    line: int
    text: str


@dataclass(slots=True)
class GameFile:
    settings: dict[str, Any] = field(default_factory=dict)
    """The fields of its set-up that the file gives."""
    overrides: dict[str, Any] = field(default_factory=dict)
    names: tuple[str, str] = ("", "")
    entries: list[tuple[int, Entry]] = field(default_factory=list)
    """Each entry, after the number of its line."""
    notices: list[Notice] = field(default_factory=list)
    is_classic: bool = False

    def setup(self) -> AnySetup:
        settings = self.settings | self.overrides
        if self.is_classic and settings.keys() - {"boards", "first"}:
            raise Refusal("Classic carrom has no house rule, and its coins cannot be set.")
        return ClassicSetup(**settings) if self.is_classic else Setup(**settings)

    def notice(self, line: int, text: str) -> None:
        self.notices.append(Notice(line, text))

    def name_of(self, player: int) -> str:
        return self.names[player - 1] or f"Player {player}"

    def set_name(self, player: int, text: str, line: int) -> None:
        name = one_line(text)
        if len(name) > NAME_LENGTH:
            name = name[:NAME_LENGTH].rstrip()
            self.notice(line, f"cut a long name to {quoted(name)}")
        if name != f"Player {player}":  # Downloads show this for a player who gave no name.
            self.names = (name, self.names[1]) if player == 1 else (self.names[0], name)

    def tell_names_apart(self) -> None:
        if name_key(self.name_of(1)) == name_key(self.name_of(2)):
            one, two = (f"{self.name_of(n)[: NAME_LENGTH - 4]} ({n})" for n in (1, 2))
            self.names = one, two
            self.notice(1, f'both players have one name, so they are "{one}" and "{two}"')


@contextmanager
def blame(place: str) -> Iterator[None]:
    """Put a place, such as ``Line 3``, before any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None
