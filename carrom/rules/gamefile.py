"""Reads and writes game files."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from io import BytesIO
from itertools import pairwise
from typing import Any, BinaryIO

from carrom.rules import entries
from carrom.rules.entries import Entry, Move, WrongInput
from carrom.rules.scoring import MENU, Setup
from tabletop.core.refusals import Refusal
from tabletop.core.textfiles import UnreadableFile, read_lines

MAX_FILE_BYTES = 1024 * 1024
SEPARATORS = " ,;"
# A spreadsheet's error, such as #VALUE!, stands where an entry should, so it is no comment.
COMMENT = re.compile(r"(?:^|[ ,;])#(?!N/A|[A-Z/0]{3,8}[!?])")
SETTING = re.compile(r"(black|red|first|house[ _-]?rule)[ ,;]*[:=][ ,;]*(.*)", re.IGNORECASE)
SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
# A label of two words is one word here.
WORD = re.compile(r"(?:(?:multi|red|striker) strike|defunct coin)(?![^ ,;])|[^ ,;]+", re.IGNORECASE)
EXPORT = re.compile(r"\{|(game[,;] ?)?turn[,; ]+player[,; ]+name\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Notice:
    line: int
    text: str


@dataclass(slots=True)
class GameFile:
    settings: dict[str, Any] = field(default_factory=dict)
    entries: list[tuple[int, Entry]] = field(default_factory=list)
    """Each entry, after the number of its line."""
    notices: list[Notice] = field(default_factory=list)

    def setup(self) -> Setup:
        return Setup(**self.settings)


def read_game_file(stream: BinaryIO) -> GameFile:
    """Raise ``Refusal`` if the file cannot be read, or could be read in two ways."""
    lines = _lines_with_content(stream)
    game = GameFile()
    menu_end = 0
    for index, (number, text) in enumerate(lines):
        if index < menu_end:
            continue
        if not game.entries and (setting := SETTING.fullmatch(text)):
            _add_setting(game, number, *setting.groups())
        elif not game.entries and _is_menu(lines[index : index + len(MENU)]):
            game.notices.append(Notice(number, "skipped the menu of outcomes"))
            menu_end = index + len(MENU)
        else:
            _add_line(game, number, text)
    if not (game.entries or game.settings):
        what = f"holds no entries, only notes like {quoted(lines[-1][1])}" if lines else "is empty"
        raise UnreadableFile(f"The file {what}. Write only each turn's number or label: 1 2 1 3.")
    return game


def write_game_file(
    setup: Setup, moves: Iterable[Move], resigned: int | None = None
) -> Iterator[str]:
    yield f"black: {setup.black}\nred: {setup.red}\nfirst: {setup.first}\n"
    yield f"house rule: {'on' if setup.house_rule else 'off'}\n"
    for move in moves:
        yield f"{move.outcome.name}{' RED' if move.red else ''}\n"
    if resigned:
        yield f"RESIGN {resigned}\n"


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def _lines_with_content(stream: BinaryIO) -> list[tuple[int, str]]:
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise UnreadableFile("A game file may be up to 1 MiB, and this one is larger.")
    lines = []
    for number, line in enumerate(read_lines(BytesIO(data), longest_line=2 * MAX_FILE_BYTES), 1):
        # Spreadsheets add quotes and trailing separators; Ctrl-Z ends old Windows files.
        bare = re.sub('["“”\u200b\x1a]', "", line).replace("\u2212", "-")
        text = COMMENT.split(" ".join(bare.split()))[0].strip(SEPARATORS)
        if text:
            lines.append((number, text))
    if lines and EXPORT.match(lines[0][1]):
        raise UnreadableFile("This is a CSV or JSON export. Bring the game file (.txt) instead.")
    return lines


def _add_setting(game: GameFile, number: int, name: str, text: str) -> None:
    name = "house_rule" if name.lower().startswith("house") else name.lower()
    value: int | None
    if name == "house_rule":
        value, wanted = SWITCHES.get(text.lower()), "on or off"
    else:
        digits = re.fullmatch(r"(\d{1,9})(\.0*)?", text)
        value, wanted = int(digits[1]) if digits else None, "a whole number"
    shown = name.replace("_", " ")
    if value is None:
        raise Refusal(f"Line {number}: {shown} must be {wanted}, not {quoted(text)}.")
    if game.settings.setdefault(name, value) != value:
        raise Refusal(f"Line {number}: {shown} is set twice, to different values.")
    try:
        Setup(**{name: value})  # type: ignore[arg-type]
    except Refusal as refusal:
        raise Refusal(f"Line {number}: {refusal}") from None


def _is_menu(lines: list[tuple[int, str]]) -> bool:
    return tuple(entries.read_menu_line(text) for _, text in lines) == MENU


def _add_line(game: GameFile, number: int, text: str) -> None:
    entry = entries.read_answer(text)
    if not isinstance(entry, WrongInput):
        game.entries.append((number, entry))
        return
    words = WORD.findall(text)
    others = sum(not entries.is_number(word) and not _is_label(word) for word in words)
    if 2 * others >= len(words) and (len(words) > 1 or not game.entries):
        game.notices.append(Notice(number, f"skipped a note: {quoted(text)}"))
        return
    if pair := _pair_with_two_readings(words, text):
        label, figure = pair if _is_label(pair[0]) else reversed(pair)
        raise Refusal(
            f"Line {number}: {quoted(' '.join(pair))} has two readings: one turn, "
            f"{label}, with {figure} as its number or count; or two turns, "
            f"{pair[0]} and then {pair[1]}. Put each turn alone on a line."
        )
    game.entries += [(number, entries.read_word(word)) for word in words]


def _is_label(word: str) -> bool:
    return entries.by_label(word) is not None


def _pair_with_two_readings(words: list[str], text: str) -> tuple[str, str] | None:
    """A number and a label side by side, where the number might not be a turn of its own."""
    is_numbered_row = entries.is_number(words[0]) and all(map(_is_label, words[1:]))
    alternates = all(_is_label(left) != _is_label(right) for left, right in pairwise(words))
    is_all_pairs = alternates and len(words) % 2 == 0
    spaced = {pair for cell in re.split("[,;]", text) for pair in pairwise(WORD.findall(cell))}
    for left, right in pairwise(words):
        if entries.is_number(left) and _is_label(right):
            may_belong = left.endswith(".") or entries.by_number(left) is entries.by_label(right)
        elif _is_label(left) and entries.is_number(right):
            may_belong = entries.by_label(left) in entries.TAKE_A_COUNT
        else:
            continue
        if is_numbered_row or is_all_pairs or (may_belong and (left, right) in spaced):
            return left, right
    return None
