"""Which lines are turns, and whose. Logs, sheets and transcripts say whose: ``P1: Strike``."""

import re
from functools import lru_cache

from carrom.rules.entries import Entry, Move, Resignation, play_entry, quoted
from carrom.rules.gamefile.contents import GameFile
from carrom.rules.gamefile.lines import Line, entries_in, lone_word, refuse_two_readings
from carrom.rules.gamefile.notes import LETTERS, MISS, is_a_note, label_like
from carrom.rules.names import name_key
from carrom.rules.scoring import PLAYERS, opponent_of
from carrom.rules.variants import AnyMatch, start
from tabletop.core.names import NAME_LENGTH, one_line
from tabletop.core.refusals import Refusal

NUMBERED_PLAYER = re.compile(r"(?i)(?:p|player)?[ _-]?(\d{1,3})")
RESIGNS = re.compile(r"(?i)resign(s|ed)?")


class Turns:
    """A file's turns. ``players`` is empty unless they say whose they are."""

    def __init__(self, lines: list[Line], game: GameFile) -> None:
        self.game = game
        self.players = _players_in(lines)
        self.taken = 0
        played = (line for line in reversed(lines) if self.entries_on(line, is_at_top=False))
        self.last_line = next((line.number for line in played), 0)
        self._match: AnyMatch | None = None
        self._played = 0

    def entries_on(self, line: Line, is_at_top: bool) -> tuple[Entry, ...]:
        """What the line plainly plays. Among the entries, a lone unknown word forfeits a turn."""
        found = entries_in(line.rest)
        if not self.players:
            if found or is_at_top:
                return () if line.who else found  # "Table: 1" is no turn.
            return entries_in(line.text) or lone_word(line.text)
        if not line.who:
            return tuple(entry for entry in found if isinstance(entry, Resignation))
        if RESIGNS.fullmatch(line.rest):
            return lone_word(line.rest)  # It is a resignation once the player's seat is known.
        if _identity(line.who) not in self.players:
            return ()
        gives_a_name = is_at_top and _identity(line.who) in PLAYERS  # Player 1: Otter
        return found if found or gives_a_name or label_like(line.rest) else lone_word(line.rest)

    def is_no_turn(self, line: Line) -> bool:
        """Whether the line is a note, and what its player says in it could not pass for a turn."""
        is_at_top = not self.game.entries
        if not is_a_note(line.text, is_at_top, is_at_end=line.number > self.last_line):
            return False
        return is_a_note(self.said(line), is_at_top, is_at_end=True)

    def said(self, line: Line) -> str:
        """The line without its round and its player. A closing total, ``P1: 5``, keeps them."""
        is_numbered = _identity(line.who) in PLAYERS
        if LETTERS.search(line.rest):
            is_signed = is_numbered or bool(self.players)
        else:
            is_signed = is_numbered and line.number < self.last_line
        return line.rest if is_signed or not line.who else line.text

    def add(self, line: Line, found: tuple[Entry, ...]) -> None:
        refuse_two_readings(line.rest)
        if self.players:
            found = (self._in_turn(line, *found),)
        self.game.entries += [(line.number, entry) for entry in found]
        if line.score and line.score != (score := "{} : {}".format(*self.match().scores)):
            raise Refusal(
                f"the score is {line.score}, but the turns give {score}. Look for a turn that "
                'is missing, or put the set-up at the top, as in "house rule: off".'
            )

    def match(self) -> AnyMatch:
        """How the game stands. Playing is slow, so entries are played only when this is asked."""
        self._match = self._match or start(self.game.setup())
        while self._played < len(self.game.entries) and not self._match.is_over:
            self._match = play_entry(self._match, self.game.entries[self._played][1]).after
            self._played += 1
        return self._match

    def _in_turn(self, line: Line, entry: Entry, *more: Entry) -> Entry:
        if more:
            raise Refusal(f"{quoted(line.rest)} is more than one entry. Give each its own line.")
        if isinstance(entry, Resignation):
            return entry
        first = (self.game.settings | self.game.overrides).get("first", 1)
        to_play = opponent_of(first) if self.taken % 2 else first
        player = self._seat(line, to_play)
        if RESIGNS.fullmatch(line.rest):
            return Resignation(player)
        if player != to_play:
            advice = (
                f'The turn before was by "{self.game.name_of(player)}". Look for a turn that is '
                "missing or written twice, and put # before any line that is not a turn."
                if self.taken
                else f'If player {player} began, put "first: {player}" at the top.'
            )
            raise Refusal(f"{quoted(line.who)} is out of turn. {advice}")
        self.taken += 1
        return entry

    def _seat(self, line: Line, to_play: int) -> int:
        """The player's number. A new name takes the seat that is to play, if nobody has it."""
        game, who = self.game, _identity(line.who)
        for player, name in zip(PLAYERS, game.names, strict=True):
            if who in (player, _identity(name)):
                return player
        if isinstance(who, int) or game.names[to_play - 1] or self.taken >= len(PLAYERS):
            raise Refusal(
                f'{quoted(line.who)} is not one of the two players, "{game.name_of(1)}" and '
                f'"{game.name_of(2)}". Correct the name, or put # before a note.'
            )
        game.set_name(to_play, line.who, line.number)
        return to_play


def _players_in(lines: list[Line]) -> set[int | str]:
    signed, unsigned = [], []
    for line in lines:
        # Wrong entries do not count, since "Total: 7" has no player. A player's miss does.
        found = entries_in(line.rest)
        has_a_move = any(isinstance(entry, Move) for entry in found)
        if not line.who and has_a_move:
            unsigned.append(line)
        elif line.who and len(found) == 1 and (has_a_move or MISS.fullmatch(line.rest)):
            signed.append(_identity(line.who))
    # Without this, one forgotten name would turn all the other turns into notes.
    if unsigned and len(set(signed)) == 2 and len(signed) > max(len(unsigned), 2):
        raise Refusal(
            f"Line {unsigned[0].number}: {quoted(unsigned[0].text)} names no player, as most "
            "turns in this file do. Put the player and a colon before it."
        )
    return {*signed, *PLAYERS} if signed and not unsigned else set()


@lru_cache(maxsize=32)
def _identity(who: str) -> int | str:
    """The same for each way of writing one player: ``P1`` and ``Player 1``, or any letter case."""
    numbered = NUMBERED_PLAYER.fullmatch(who)
    return int(numbered[1]) if numbered else name_key(one_line(who)[:NAME_LENGTH])
