"""Logs: game files in which every entry follows its player, as in ``P1: Strike``."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from carrom.rules.entries import Entry, Move, Resignation, WrongInput, is_number
from carrom.rules.gamefile.contents import GameFile, Line, quoted
from carrom.rules.gamefile.lines import SEPARATORS, read_line, read_one_entry, without_remarks
from carrom.rules.gamefile.typos import refuse_mistyped_note
from carrom.rules.names import name_key
from carrom.rules.scoring import PLAYERS, opponent_of
from tabletop.core.names import NAME_LENGTH, one_line
from tabletop.core.refusals import Refusal

# The first colon that is not inside a remark.
PLAYER_AND_REST = re.compile(r"((?:[^:()]++|\([^()]*\))++):(.*)")
NUMBERED_PLAYER = re.compile(r"(?:p|player)?[ _-]?(\d{1,3})", re.IGNORECASE)
RESIGNS = re.compile(r"resign(s|ed)?", re.IGNORECASE)

Identity = int | str


def players_of_log(lines: Sequence[Line]) -> set[Identity]:
    """Everyone who has a turn, if this is a log. If it is not, nobody."""
    split = [_split(line.text) for line in lines]
    turns = Counter(_identity(who) for who, rest in split if who and _is_one_move(rest))
    if not turns:
        return set()
    unsigned = [
        line
        for line, (who, _) in zip(lines, split, strict=True)
        if not who and _has_a_move(line.text)
    ]
    # Without this, one forgotten name would turn all the other turns into notes.
    if unsigned and len(turns) == len(PLAYERS) and turns.total() > max(len(unsigned), len(PLAYERS)):
        raise Refusal(
            f"Line {unsigned[0].number}: {quoted(unsigned[0].text)} names no player, as most "
            "turns in this file do. Put the player and a colon before it."
        )
    return set() if unsigned else {*turns, *PLAYERS}


class Log:
    """Reads a log line by line, holding its players to their turns."""

    def __init__(self, game: GameFile, players: set[Identity]) -> None:
        self.game = game
        self.players = players
        self.turns: list[str] = []
        """Who has played each turn so far, as written."""

    def entries_of(self, line: Line) -> tuple[Entry, ...]:
        """The line's one entry, or none for a note."""
        who, rest = _split(line.text)
        if not who:
            found = read_line(rest, is_at_top=True)
            return tuple(entry for entry in found if isinstance(entry, Resignation))
        if RESIGNS.fullmatch(rest):
            return (Resignation(self._player(who, line)),)
        entry = read_one_entry(rest)
        if isinstance(entry, WrongInput) and self._is_a_note(who, rest):
            return ()
        if not isinstance(entry, Resignation):
            self._check_turn(who, line)
            self.turns.append(who)
        return (entry,)

    @property
    def _to_play(self) -> int:
        first = self.game.first
        return opponent_of(first) if len(self.turns) % 2 else first

    def _is_a_note(self, who: str, rest: str) -> bool:
        """``Player 1: Otter`` at the top is a note, and ``P1: 7`` anywhere is a wrong entry."""
        is_player = _identity(who) in self.players
        refuse_mistyped_note(without_remarks(rest), may_be_a_heading=not is_player)
        if not (is_player and rest):
            return True
        may_give_a_name = not self.turns and isinstance(_identity(who), int)
        found = read_line(rest, is_at_top=may_give_a_name)
        if len(found) > 1:
            raise Refusal(f"{quoted(rest)} is more than one entry. Give each turn its own line.")
        return not (found or is_number(rest))

    def _check_turn(self, who: str, line: Line) -> None:
        if (player := self._player(who, line)) != self._to_play:
            advice = (
                f"The turn before was by {quoted(self.turns[-1])}. Look for a turn that is missing "
                "or written twice, and put # before any line that is not a turn."
                if self.turns
                else f'If player {player} began, put "first: {player}" at the top.'
            )
            raise Refusal(f"{quoted(who)} is out of turn. {advice}")

    def _player(self, who: str, line: Line) -> int:
        """The player's number. A new name takes the seat that is to play, if nobody has it."""
        identity, names = _identity(who), self.game.names
        for player, name in zip(PLAYERS, names, strict=True):
            if identity in (player, _identity(name)):
                return player
        if isinstance(identity, int) or names[self._to_play - 1] or len(self.turns) >= len(PLAYERS):
            seen = " and ".join(map(quoted, self.turns[:2] or filter(None, names)))
            raise Refusal(
                f"{quoted(who)} is not one of the two players{f' ({seen})' if seen else ''}. "
                "Correct the name, or put # before any line that is not a turn."
            )
        self.game.set_name(self._to_play, who, line.number)
        return self._to_play


def _split(text: str) -> tuple[str, str]:
    """What stands before the colon, and what follows it. With no colon, the first is empty."""
    if ":" in text and (match := PLAYER_AND_REST.fullmatch(text)):
        return match[1].strip(SEPARATORS), match[2].strip(SEPARATORS)
    return "", text


@lru_cache(maxsize=32)
def _identity(who: str) -> Identity:
    """The same for each way of writing one player: ``P1`` and ``Player 1``, or any letter case."""
    numbered = NUMBERED_PLAYER.fullmatch(who)
    return int(numbered[1]) if numbered else name_key(one_line(who)[:NAME_LENGTH])


def _is_one_move(text: str) -> bool:
    with suppress(Refusal):
        return isinstance(read_one_entry(text), Move)
    return True  # It will be refused, with its line's number, when it is read.


def _has_a_move(text: str) -> bool:
    with suppress(Refusal):
        return any(isinstance(entry, Move) for entry in read_line(text, is_at_top=True))
    return False
