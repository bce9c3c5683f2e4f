"""A knockout's bracket, cut into parts that each fit a screen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from carrom.display.game_lines import GameLines
from carrom.rules.formats import Knockout, Tournament
from carrom.rules.formats.knockout import Tie, bracket

ROUNDS_A_PART = 4
"""Sixteen players' worth."""
ROUNDS_KEPT = 3
PART_NAMES = {
    2: ["Top half", "Bottom half"],
    4: ["First quarter", "Second quarter", "Third quarter", "Fourth quarter"],
}


class Side(NamedTuple):
    name: str
    seed: str = ""
    score: str = ""
    fate: str = ""
    """``won`` or ``out``, once the tie is decided."""


class DrawnTie(NamedTuple):
    sides: list[Side]
    is_on: bool


class Part(NamedTuple):
    title: str
    rounds: list[tuple[str, list[DrawnTie]]]


class Bracket:
    def __init__(self, tournament: Tournament, lines: GameLines) -> None:
        self.tournament, self.lines = tournament, lines
        self.rounds = bracket(tournament)
        self.seeds = {player: str(seed) for seed, player in enumerate(tournament.players, start=1)}

    @property
    def whole(self) -> list[Part]:
        return list(self._parts(self.rounds))

    @property
    def still_open(self) -> list[Part]:
        """Without the early rounds that are over, which leaves more room for the rest."""
        rounds = self.rounds
        while len(rounds) > ROUNDS_KEPT and all(tie.is_decided for tie in rounds[0]):
            rounds = rounds[1:]
        return list(self._parts(rounds, with_empty_end=False))

    def _parts(self, rounds: Sequence[list[Tie]], with_empty_end: bool = True) -> Iterator[Part]:
        if len(rounds) <= ROUNDS_A_PART:
            yield self._part("", rounds)
            return
        count = len(rounds[ROUNDS_A_PART - 1])
        for index, title in enumerate(PART_NAMES[count]):
            shares = [
                ties[index * len(ties) // count : (index + 1) * len(ties) // count]
                for ties in rounds[:ROUNDS_A_PART]
            ]
            yield self._part(title, shares)
        last = rounds[-2:]
        if with_empty_end or any(player for tie in last[0] for player in tie.players):
            yield self._part("The last four", last)

    def _part(self, title: str, rounds: Sequence[list[Tie]]) -> Part:
        name = Knockout().round_name
        return Part(
            title,
            [(name(self.tournament, ties[0].round), [*map(self._tie, ties)]) for ties in rounds],
        )

    def _tie(self, tie: Tie) -> DrawnTie:
        game = self.lines.latest_between(tie.round, tie.players)
        scores = self.lines.scores_shown(game) if game else {}
        sides = []
        for player in tie.players:
            if player is None:
                sides.append(Side("Bye" if tie.round == 1 else ""))
                continue
            fate = ("won" if player == tie.winner else "out") if tie.is_decided else ""
            name = self.lines.names[player]
            sides.append(Side(name, self.seeds[player], str(scores.get(player, "")), fate))
        return DrawnTie(sides, bool(game and game.pairing.board))
