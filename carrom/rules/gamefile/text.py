"""Reads a game file that is plain text: its settings, and then its lines of entries."""

import re
from collections.abc import Iterable

from carrom.rules.entries import Entry, play_entry, quoted
from carrom.rules.gamefile import notes, transcripts
from carrom.rules.gamefile.contents import GameFile, Line, Notice
from carrom.rules.gamefile.lines import has_a_turn, read_line, refuse_two_readings
from carrom.rules.gamefile.logs import Log
from carrom.rules.variants import AnyMatch, start
from tabletop.core.refusals import Refusal
from tabletop.core.textfiles import UnreadableFile

SETTING = re.compile(
    r"(black|red|first|house[ _-]?rule|name[ _-]?[12])[ ,;]*[:=][ ,;]*(.*)", re.IGNORECASE
)
MAX_NOTES = 10_000


class TextReader:
    def __init__(self, lines: Iterable[Line], game: GameFile) -> None:
        self.game = game
        self.lines = transcripts.as_log([line for line in lines if line.text], game)
        self.log = Log(game, [line for line in self.lines if not SETTING.fullmatch(line.text)])
        self.doubtful: Line | None = None
        """The first skipped line that could be a turn. It matters once a turn follows it."""
        self.match: AnyMatch | None = None
        self.played = 0

    def read(self) -> None:
        for line in self.lines:
            if not self.game.entries and (setting := SETTING.fullmatch(line.text)):
                with line.blamed():
                    self.game.add_setting(line, *setting.groups())
            elif found := self._entries_of(line):
                self._refuse_if_still_in_play(self.doubtful)
                self._add(line, found)
            else:
                self._skip(line)
        if not (self.game.entries or self.game.settings):
            what = "is empty"
            if self.lines:
                what = f"holds no entries, only notes like {quoted(self.lines[-1].text)}"
            raise UnreadableFile(
                f"The file {what}. Write only each turn's number or label: 1 2 1 3."
            )

    def _entries_of(self, line: Line) -> tuple[Entry, ...]:
        if self.log.players:
            return self.log.entries_of(line)
        if has_a_turn(line.rest):
            return () if line.who else read_line(line.rest)
        return read_line(line.text) if self.game.entries else ()

    def _add(self, line: Line, found: tuple[Entry, ...]) -> None:
        with line.blamed():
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
        self.game.notices.append(Notice(line.number, f"skipped a note: {quoted(line.text)}"))

    def _parts_of(self, line: Line) -> list[str]:
        """The line, and what follows its colon unless that is a total, as in ``Player 1: 5``."""
        if notes.LETTERS.search(line.rest):
            may_be_signed = bool(self.log.players) or self.log.is_player(line.who)
        else:
            may_be_signed = not self.game.entries and self.log.is_player(line.who)
        return [line.text, line.rest] if may_be_signed else [line.text]

    def _refuse_if_still_in_play(self, skipped: Line | None) -> None:
        if skipped and not self._play().is_over:
            with skipped.blamed():
                raise notes.unclear(skipped.text)

    def _play(self) -> AnyMatch:
        """How the game stands after the entries so far."""
        self.match = self.match or start(self.game.setup())
        while self.played < len(self.game.entries) and not self.match.is_over:
            self.match = play_entry(self.match, self.game.entries[self.played][1]).after
            self.played += 1
        return self.match
