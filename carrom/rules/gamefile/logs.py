"""Logs: game files in which every entry follows its player, as in ``P1: Strike``."""

import re
from collections import Counter
from functools import lru_cache

from carrom.rules.entries import Entry, Move, Resignation, quoted
from carrom.rules.gamefile.contents import GameFile
from carrom.rules.gamefile.lines import Line, has_a_turn, read_line
from carrom.rules.gamefile.notes import MISS, likely_label
from carrom.rules.names import name_key
from carrom.rules.scoring import PLAYERS, opponent_of
from tabletop.core.names import NAME_LENGTH, one_line
from tabletop.core.refusals import Refusal

NUMBERED_PLAYER = re.compile(r"(?:p|player)?[ _-]?(\d{1,3})", re.IGNORECASE)
RESIGNS = re.compile(r"resign(s|ed)?", re.IGNORECASE)


class Log:
    """Holds a log's players to their turns."""

    def __init__(self, game: GameFile, lines: list[Line]) -> None:
        self.game = game
        self.turns: list[str] = []
        """Who has played each turn so far, as written."""
        self.players = _players(lines)
        """Empty if the file is no log."""

    def entries_of(self, line: Line) -> tuple[Entry, ...]:
        """What the line gives, which is nothing unless it is a turn by a player."""
        found = read_line(line.rest)
        if not line.who:
            return tuple(entry for entry in found if isinstance(entry, Resignation))
        if RESIGNS.fullmatch(line.rest):
            return (Resignation(self._player(line)),)
        gives_a_name = isinstance(_identity(line.who), int) and not self.turns  # Player 1: Otter
        is_plain = has_a_turn(line.rest) or not (gives_a_name or likely_label(line.rest))
        return found if self.is_player(line.who) and is_plain else ()

    def is_player(self, who: str) -> bool:
        return _identity(who) in (self.players or PLAYERS)

    def check_turn(self, line: Line, found: tuple[Entry, ...]) -> None:
        if len(found) > 1:
            raise Refusal(f"{quoted(line.rest)} is more than one entry. Give each its own line.")
        if isinstance(found[0], Resignation):
            return
        if (player := self._player(line)) != self._to_play:
            advice = (
                f"The turn before was by {quoted(self.turns[-1])}. Look for a turn that is missing "
                "or written twice, and put # before any line that is not a turn."
                if self.turns
                else f'If player {player} began, put "first: {player}" at the top.'
            )
            raise Refusal(f"{quoted(line.who)} is out of turn. {advice}")
        self.turns.append(line.who)

    @property
    def _to_play(self) -> int:
        first: int = (self.game.settings | self.game.overrides).get("first", 1)
        return opponent_of(first) if len(self.turns) % 2 else first

    def _player(self, line: Line) -> int:
        """The player's number. A new name takes the seat that is to play, if nobody has it."""
        identity, names = _identity(line.who), self.game.names
        for player, name in zip(PLAYERS, names, strict=True):
            if identity in (player, _identity(name)):
                return player
        if isinstance(identity, int) or names[self._to_play - 1] or len(self.turns) >= len(PLAYERS):
            seen = " and ".join(map(quoted, self.turns[:2] or filter(None, names)))
            raise Refusal(
                f"{quoted(line.who)} is not one of the two players{f' ({seen})' if seen else ''}. "
                "Correct the name, or put # before any line that is not a turn."
            )
        self.game.set_name(self._to_play, line.who, line.number)
        return self._to_play


def _players(lines: list[Line]) -> set[int | str]:
    played = [line for line in lines if _is_played(line)]
    turns = Counter(_identity(line.who) for line in played if line.who)
    unsigned = [line for line in played if not line.who]
    # Without this, one forgotten name would turn all the other turns into notes.
    if unsigned and len(turns) == len(PLAYERS) and turns.total() > max(len(unsigned), len(PLAYERS)):
        raise Refusal(
            f"Line {unsigned[0].number}: {quoted(unsigned[0].text)} names no player, as most "
            "turns in this file do. Put the player and a colon before it."
        )
    return {*turns, *PLAYERS} if turns and not unsigned else set()


def _is_played(line: Line) -> bool:
    """Wrong entries do not count, since ``Total: 7`` has no player. A player's miss does."""
    found = read_line(line.rest)
    has_a_move = any(isinstance(entry, Move) for entry in found)
    if not line.who:
        return has_a_move
    return len(found) == 1 and (has_a_move or bool(MISS.fullmatch(line.rest)))


@lru_cache(maxsize=32)
def _identity(who: str) -> int | str:
    """The same for each way of writing one player: ``P1`` and ``Player 1``, or any letter case."""
    numbered = NUMBERED_PLAYER.fullmatch(who)
    return int(numbered[1]) if numbered else name_key(one_line(who)[:NAME_LENGTH])
