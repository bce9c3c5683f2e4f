"""What a game file holds, whatever its format."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from carrom.rules.entries import Entry
from carrom.rules.scoring import Setup
from tabletop.core.names import NAME_LENGTH, one_line


class Line(NamedTuple):
    number: int
    text: str
    """Without its comment, its quotes and its spare separators."""
    as_typed: str


@dataclass(frozen=True, slots=True)
class Notice:
    line: int
    text: str


@dataclass(slots=True)
class GameFile:
    settings: dict[str, Any] = field(default_factory=dict)
    """The fields of ``Setup`` that the file gives."""
    overrides: dict[str, Any] = field(default_factory=dict)
    names: tuple[str, str] = ("", "")
    entries: list[tuple[int, Entry]] = field(default_factory=list)
    """Each entry, after the number of its line."""
    notices: list[Notice] = field(default_factory=list)

    def setup(self) -> Setup:
        return Setup(**self.settings | self.overrides)

    @property
    def first(self) -> int:
        """Who starts. Unlike ``setup``, this can be asked before all the settings are in."""
        first: int = (self.settings | self.overrides).get("first", 1)
        return first

    def set_name(self, player: int, text: str, line: int) -> None:
        name = one_line(text)
        if len(name) > NAME_LENGTH:
            name = name[:NAME_LENGTH].rstrip()
            self.notices.append(Notice(line, f"cut a long name to {quoted(name)}"))
        if name != f"Player {player}":  # Downloads show this for a player who gave no name.
            self.names = (name, self.names[1]) if player == 1 else (self.names[0], name)


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'
