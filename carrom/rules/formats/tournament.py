"""How an evening stands: all that a format needs to know. Players are numbers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from carrom.rules.league import WIN, Tally
from carrom.rules.schedule import Pairing


@dataclass(frozen=True)
class Tournament:
    players: Sequence[int]
    """Everyone who came: as the format lined them up, and then the latecomers."""
    games: Sequence[Pairing] = ()
    """By round, and within a round in the order in which they were drawn."""
    leavers: frozenset[int] = frozenset()
    byes: Mapping[int, int] = field(default_factory=dict)
    """The round of each player's bye, where a bye counts as a win."""
    bye_score: int = 0

    @property
    def present(self) -> list[int]:
        return [player for player in self.players if player not in self.leavers]

    @property
    def not_begun(self) -> list[Pairing]:
        return [game for game in self.games if not game.has_begun]

    @property
    def has_begun(self) -> bool:
        return any(game.has_begun for game in self.games)

    @property
    def is_over(self) -> bool:
        return all(game.is_over for game in self.games)

    @property
    def last_round(self) -> int:
        return max((game.round for game in self.games), default=0)

    @property
    def meetings(self) -> set[frozenset[int]]:
        """The pairs who have played, or are to."""
        return {game.opponents for game in self.games if not game.is_void}

    def joined_by(self, player: int) -> Self:
        players = self.players if player in self.players else [*self.players, player]
        return replace(self, players=players, leavers=self.leavers - {player})

    def replays(self) -> list[Pairing]:
        """A game in the place of each void one that has none, unless a player has left."""
        meetings = self.meetings
        void = {game.opponents: game for game in self.games if game.is_void}
        return [
            Pairing(game.players, game.round)
            for pair, game in void.items()
            if len(pair - self.leavers) == 2 and pair not in meetings
        ]

    def results(self) -> Iterator[tuple[int, int, Tally]]:
        """Each side of each game that counts: the player, the opponent and the player's tally."""
        for game in self.games:
            if game.points:
                one, other = game.players
                yield one, other, Tally.of_game(game.points[0], *game.scores)
                yield other, one, Tally.of_game(game.points[1], *game.scores[::-1])

    def totals(self) -> dict[int, Tally]:
        """Everyone's, but for leavers who have no result."""
        tallies: dict[int, list[Tally]] = {player: [] for player in self.players}
        for player, _, tally in self.results():
            tallies[player].append(tally)
        for player in self.byes:
            tallies[player].append(Tally.of_game(WIN, self.bye_score))
        return {
            player: Tally.total(theirs)
            for player, theirs in tallies.items()
            if theirs or player not in self.leavers
        }
