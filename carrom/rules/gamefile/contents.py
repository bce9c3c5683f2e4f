"""What a game file holds, whatever its format."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, Self

from carrom.rules.entries import Entry, quoted
from carrom.rules.gamefile.lines import has_a_turn
from carrom.rules.gamefile.notes import SEPARATORS
from carrom.rules.names import name_key
from carrom.rules.scoring import Setup
from carrom.rules.variants import AnySetup, ClassicSetup, start
from tabletop.core.names import NAME_LENGTH, one_line
from tabletop.core.refusals import Refusal

# Spreadsheets add quotes, word processors a true minus, and old Windows programs a Ctrl-Z.
TIDY = str.maketrans("\u2212", "-", '"“”\u200b\x1a')
# A spreadsheet's error, such as #VALUE!, stands where an entry should, so it is no comment.
COMMENT = re.compile(r"(?:^|[ ,;])#(?!N/A|[A-Z/0]{3,8}[!?])")
# "Round 2: Otter: Strike", with either part or both. A colon inside a remark does not count.
ROUND_AND_PLAYER = re.compile(
    r"(?i)(?:(?:round|turn) ?\d+ ?:)?(?:(?! ?(?:round|turn) ?:)((?:[^:()]++|\([^()]*\))++):)?(.*)"
)
QUOTED_NAME = re.compile(r'[^":=]*[:=]\s*("(?:[^"\\\x00-\x1f]|\\["\\])*")')
SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


class Line(NamedTuple):
    number: int
    as_typed: str
    text: str
    """Without its comment, its quotes and its spare separators."""
    who: str
    """What stands before a colon, unless it only counts the rounds."""
    rest: str
    score: str = ""
    """What a transcript says that the score now is."""

    @classmethod
    def read(cls, number: int, typed: str) -> Self:
        return cls(number, typed, *_split(typed))

    def by(self, who: str) -> Self:
        return self._replace(who=who, rest=self.text)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Refusal(f"Line {self.number}: {refusal}") from None


@lru_cache(maxsize=256)
def _split(typed: str) -> tuple[str, str, str]:
    text = COMMENT.split(" ".join(typed.translate(TIDY).split()))[0].strip(SEPARATORS)
    who, rest = (part.strip(SEPARATORS) for part in ROUND_AND_PLAYER.findall(text)[0])
    return text, who, rest if who or (rest != text and has_a_turn(rest)) else text


@dataclass(frozen=True, slots=True)
class Notice:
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
        return self._setup_from(self.settings | self.overrides)

    def _setup_from(self, settings: dict[str, Any]) -> AnySetup:
        if not self.is_classic:
            return Setup(**settings)
        if settings.keys() - {"boards", "first"}:
            raise Refusal("Classic carrom has no house rule, and its coins cannot be set.")
        return ClassicSetup(**settings)

    @property
    def first(self) -> int:
        """Who starts. Unlike ``setup``, this can be asked before all the settings are in."""
        first: int = (self.settings | self.overrides).get("first", 1)
        return first

    def add_setting(self, line: Line, name: str, text: str) -> None:
        name = "house_rule" if name.lower().startswith("house") else name.lower()
        if name.startswith("name"):
            in_quotes = QUOTED_NAME.match(line.as_typed)
            self.set_name(
                int(name[-1]), json.loads(in_quotes[1]) if in_quotes else text, line.number
            )
            return
        value: int | None
        if name == "house_rule":
            value, wanted = SWITCHES.get(text.lower()), "on or off"
        else:
            digits = re.fullmatch(r"(\d{1,9})(\.0*)?", text)
            value, wanted = int(digits[1]) if digits else None, "a whole number"
        shown = name.replace("_", " ")
        if value is None:
            raise Refusal(f"{shown} must be {wanted}, not {quoted(text)}.")
        if self.settings.setdefault(name, value) != value:
            raise Refusal(f"{shown} is set twice, to different values.")
        start(self._setup_from({name: value}))  # Refuses a value that is out of range.

    def set_name(self, player: int, text: str, line: int) -> None:
        name = one_line(text)
        if len(name) > NAME_LENGTH:
            name = name[:NAME_LENGTH].rstrip()
            self.notices.append(Notice(line, f"cut a long name to {quoted(name)}"))
        if name != f"Player {player}":  # Downloads show this for a player who gave no name.
            self.names = (name, self.names[1]) if player == 1 else (self.names[0], name)

    def tell_names_apart(self) -> None:
        one, two = (name or f"Player {n}" for n, name in enumerate(self.names, start=1))
        if name_key(one) == name_key(two):
            one, two = (f"{name[: NAME_LENGTH - 4]} ({n})" for n, name in [(1, one), (2, two)])
            self.names = one, two
            notice = f"both players have one name, so they are {quoted(one)} and {quoted(two)}"
            self.notices.append(Notice(1, notice))
