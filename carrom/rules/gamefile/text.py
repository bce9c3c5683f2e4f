"""Reads a game file that is plain text: its settings, and then its lines of entries."""

import json
import re

from carrom.rules.entries import Entry, play_entry, quoted
from carrom.rules.gamefile import classic, logs, notes, transcripts
from carrom.rules.gamefile.contents import GameFile, blame
from carrom.rules.gamefile.lines import Line, has_a_turn, read_line, refuse_two_readings
from carrom.rules.variants import AnyMatch, start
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
        CleanStrikeReader(transcripts.as_log(lines, game), game).read()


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


class CleanStrikeReader:
    def __init__(self, lines: list[Line], game: GameFile) -> None:
        self.lines, self.game = lines, game
        turns = [line for line in lines if not CLEAN_STRIKE_SETTING.fullmatch(line.text)]
        self.log = logs.Log(game, turns)
        self.doubtful: Line | None = None
        """The first skipped line that could be a turn. It matters once a turn follows it."""
        self.match: AnyMatch | None = None
        self.played = 0

    def read(self) -> None:
        for line in self.lines:
            if not self.game.entries and (setting := CLEAN_STRIKE_SETTING.fullmatch(line.text)):
                with blame(f"Line {line.number}"):
                    _add_setting(self.game, line, *setting.groups())
            elif found := self._entries_of(line):
                self._refuse_if_still_in_play(self.doubtful)
                with blame(f"Line {line.number}"):
                    self._add(line, found)
            else:
                self._skip(line)
        if not (self.game.entries or self.game.settings):
            what = "is empty"
            if self.lines:
                what = f"holds no entries, only notes like {quoted(self.lines[-1].text)}"
            raise Refusal(f"The file {what}. Write only each turn's number or label: 1 2 1 3.")

    def _entries_of(self, line: Line) -> tuple[Entry, ...]:
        if self.log.players:
            return self.log.entries_of(line)
        if has_a_turn(line.rest):
            return () if line.who else read_line(line.rest)
        return read_line(line.text) if self.game.entries else ()

    def _add(self, line: Line, found: tuple[Entry, ...]) -> None:
        refuse_two_readings(line.rest)
        if self.log.players:
            self.log.check_turn(line, found)
        self.game.entries += [(line.number, entry) for entry in found]
        if line.score and line.score != (score := "{} : {}".format(*self._play().scores)):
            raise Refusal(
                f"the score is {line.score}, but the turns give {score}. Look for a turn that "
                'is missing, or put the set-up at the top, as in "house rule: off".'
            )

    def _skip(self, line: Line) -> None:
        is_at_top = not self.game.entries
        if any(notes.is_little_but_turns(part, is_at_top) for part in self._parts_of(line)):
            self._refuse_if_still_in_play(line)
        elif not (is_at_top or self.doubtful) and notes.could_be_a_turn(line.text):
            self.doubtful = line
        if len(self.game.notices) >= MAX_NOTES:
            raise Refusal(f"A game file may have up to {MAX_NOTES:,} lines of notes.")
        self.game.notice(line.number, f"skipped a note: {quoted(line.text)}")

    def _parts_of(self, line: Line) -> list[str]:
        """The line, and what follows its colon unless that is a total, as in ``Player 1: 5``."""
        if notes.LETTERS.search(line.rest):
            may_be_signed = bool(self.log.players) or self.log.is_player(line.who)
        else:
            may_be_signed = not self.game.entries and self.log.is_player(line.who)
        return [line.text, line.rest] if may_be_signed else [line.text]

    def _refuse_if_still_in_play(self, skipped: Line | None) -> None:
        if skipped and not self._play().is_over:
            raise Refusal(f"Line {skipped.number}: {notes.why_unclear(skipped.text)}")

    def _play(self) -> AnyMatch:
        """How the game stands after the entries so far."""
        self.match = self.match or start(self.game.setup())
        while self.played < len(self.game.entries) and not self.match.is_over:
            self.match = play_entry(self.match, self.game.entries[self.played][1]).after
            self.played += 1
        return self.match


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
    start(GameFile({key: value}, is_classic=game.is_classic).setup())  # It may be out of range.
