"""Reads a game file that is plain text: its settings, and then its lines of entries."""

import json
import re
from collections.abc import Iterable, Iterator

from carrom.rules.entries import read_menu_line
from carrom.rules.gamefile.contents import GameFile, Line, Notice, quoted
from carrom.rules.gamefile.lines import SEPARATORS, read_line
from carrom.rules.gamefile.logs import Log, players_of_log
from carrom.rules.scoring import MENU, Setup
from tabletop.core.refusals import Refusal
from tabletop.core.textfiles import UnreadableFile

# Spreadsheets add quotes, word processors a true minus, and old Windows programs a Ctrl-Z.
TIDY = str.maketrans("\u2212", "-", '"“”\u200b\x1a')
# A spreadsheet's error, such as #VALUE!, stands where an entry should, so it is no comment.
COMMENT = re.compile(r"(?:^|[ ,;])#(?!N/A|[A-Z/0]{3,8}[!?])")
SETTING = re.compile(
    r"(black|red|first|house[ _-]?rule|name[ _-]?[12])[ ,;]*[:=][ ,;]*(.*)", re.IGNORECASE
)
QUOTED_NAME = re.compile(r'[^":=]*[:=]\s*("(?:[^"\\\x00-\x1f]|\\["\\])*")')
MAX_NOTES = 10_000
SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def read_text(typed: Iterable[str], game: GameFile) -> None:
    lines = list(_lines_with_content(typed))
    menu = _menu_lines(lines)
    players = players_of_log(
        [line for line in lines if line.number not in menu and not SETTING.fullmatch(line.text)]
    )
    log = Log(game, players) if players else None
    for line in lines:
        is_at_top = not game.entries
        try:
            if is_at_top and (setting := SETTING.fullmatch(line.text)):
                _add_setting(game, line, *setting.groups())
            elif is_at_top and line.number in menu:
                if menu[line.number]:
                    game.notices.append(Notice(line.number, "skipped the menu of outcomes"))
            elif found := log.entries_of(line) if log else read_line(line.text, is_at_top):
                game.entries += [(line.number, entry) for entry in found]
            elif len(game.notices) < MAX_NOTES:
                game.notices.append(Notice(line.number, f"skipped a note: {quoted(line.text)}"))
            else:
                raise Refusal(f"a game file may have up to {MAX_NOTES:,} lines of notes.")
        except Refusal as refusal:
            raise Refusal(f"Line {line.number}: {refusal}") from None
    if not (game.entries or game.settings):
        what = "is empty"
        if lines:
            what = f"holds no entries, only notes like {quoted(lines[-1].text)}"
        raise UnreadableFile(f"The file {what}. Write only each turn's number or label: 1 2 1 3.")


def _lines_with_content(typed: Iterable[str]) -> Iterator[Line]:
    for number, line in enumerate(typed, start=1):
        if text := COMMENT.split(" ".join(line.translate(TIDY).split()))[0].strip(SEPARATORS):
            yield Line(number, text, line)


def _menu_lines(lines: list[Line]) -> dict[int, bool]:
    """The numbers of the lines in each whole pasted menu, and whether each begins its menu."""
    found: dict[int, bool] = {}
    for index, line in enumerate(lines):
        if read_menu_line(line.text) is MENU[0]:
            run = lines[index : index + len(MENU)]
            if tuple(read_menu_line(item.text) for item in run) == MENU:
                found |= {item.number: item is line for item in run}
    return found


def _add_setting(game: GameFile, line: Line, name: str, text: str) -> None:
    name = "house_rule" if name.lower().startswith("house") else name.lower()
    if name.startswith("name"):
        in_quotes = QUOTED_NAME.match(line.as_typed)
        game.set_name(int(name[-1]), json.loads(in_quotes[1]) if in_quotes else text, line.number)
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
    if game.settings.setdefault(name, value) != value:
        raise Refusal(f"{shown} is set twice, to different values.")
    Setup(**{name: value})  # type: ignore[arg-type]  # Refuses a value that is out of range.
