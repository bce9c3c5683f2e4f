"""Reads a game file that is plain text. Each line is played, is skipped, or refuses the file."""

import json
import re

from carrom.rules.entries import play_entry, quoted
from carrom.rules.gamefile import classic, transcripts
from carrom.rules.gamefile.contents import GameFile, blame
from carrom.rules.gamefile.lines import Line
from carrom.rules.gamefile.notes import why_unclear
from carrom.rules.gamefile.turns import Turns
from carrom.rules.variants import start
from tabletop.core.refusals import Refusal

SETTING = r"(?i)({}|first|name[ _-]?[12])[ ,;]*[:=][ ,;]*(.*)"
CLEAN_STRIKE_SETTING = re.compile(SETTING.format("black|red|house[ _-]?rule"))
CLASSIC_SETTING = re.compile(SETTING.format("boards"))
QUOTED_NAME = re.compile(r'[^":=]*[:=]\s*("(?:[^"\\\x00-\x1f]|\\["\\])*")')
SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
MAX_NOTES = 10_000


def read_text(lines: list[Line], game: GameFile) -> None:
    lines = [line for line in lines if line.text]
    rest = [line for line in lines if not classic.RULES.fullmatch(line.text)]
    if len(rest) < len(lines):
        _read_classic(rest, game)
    else:
        _read_clean_strike(transcripts.as_log(lines, game), game)


def _read_classic(lines: list[Line], game: GameFile) -> None:
    game.is_classic, match = True, None
    for line in lines:
        with blame(f"Line {line.number}"):
            if not game.entries and (setting := CLASSIC_SETTING.fullmatch(line.text)):
                _add_setting(game, line, *setting.groups())
                continue
            for entry in classic.entries_in(line.text):
                match = play_entry(match or start(game.setup()), entry).after
                game.entries.append((line.number, entry))


def _read_clean_strike(lines: list[Line], game: GameFile) -> None:
    turns = Turns([line for line in lines if not CLEAN_STRIKE_SETTING.fullmatch(line.text)], game)
    for line in lines:
        is_at_top = not game.entries
        with blame(f"Line {line.number}"):
            if is_at_top and (setting := CLEAN_STRIKE_SETTING.fullmatch(line.text)):
                _add_setting(game, line, *setting.groups())
            elif found := turns.entries_on(line, is_at_top):
                turns.add(line, found)
            elif turns.is_no_turn(line) or turns.match().is_over:
                game.notice(line.number, f"skipped a note: {quoted(line.text)}")
            else:
                raise Refusal(why_unclear(line.text, turns.said(line)))
        if len(game.notices) > MAX_NOTES:
            raise Refusal(f"A game file may have up to {MAX_NOTES:,} lines of notes.")
    if not (game.entries or game.settings):
        advice = "Write only each turn's number or label: 1 2 1 3."
        raise Refusal(f"The file is empty, or has notes and no entries. {advice}")


def _add_setting(game: GameFile, line: Line, name: str, text: str) -> None:
    name = name.lower()
    if name.startswith("name"):
        in_quotes = QUOTED_NAME.match(line.as_typed)
        game.set_name(int(name[-1]), json.loads(in_quotes[1]) if in_quotes else text, line.number)
        return
    value: int | None
    if name.startswith("house"):
        name, value, wanted = "house rule", SWITCHES.get(text.lower()), "on or off"
    else:
        digits = re.fullmatch(r"(\d{1,9})(\.0*)?", text)
        value, wanted = int(digits[1]) if digits else None, "a whole number"
    if value is None:
        raise Refusal(f"{name} must be {wanted}, not {quoted(text)}.")
    key = name.replace(" ", "_")
    if game.settings.setdefault(key, value) != value:
        raise Refusal(f"{name} is set twice, to different values.")
    start(game.setup())  # It may be out of range.
