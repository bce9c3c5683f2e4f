"""What an evening asks of its format."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import ClassVar, NamedTuple

from carrom.rules.formats.tournament import Tournament
from carrom.rules.league import Place
from carrom.rules.schedule import Pairing
from tabletop.core.refusals import Refusal


@dataclass(frozen=True)
class Plan:
    games: Sequence[Pairing]
    """Every game that is due and has not begun. Any other that has not begun is dropped."""
    byes: Mapping[int, int] = field(default_factory=dict)


class Forecast(NamedTuple):
    games: int
    rounds: int


class Format(ABC):
    name: ClassVar[str]
    """As it would begin a sentence."""
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int]
    allows_draws: ClassVar[bool] = True
    gives_walkovers: ClassVar[bool] = False
    """Whether a leaver loses the games that they have not begun, which are otherwise dropped."""
    on_arriving: ClassVar[str]
    """What follows a latecomer's name."""
    on_leaving: ClassVar[str]

    @abstractmethod
    def forecast(self, players: int) -> Forecast:
        """What the evening comes to, if nobody comes late or leaves."""

    @abstractmethod
    def plan(self, tournament: Tournament) -> Plan:
        """What is still to be played, as far as is known."""

    @abstractmethod
    def standings(self, tournament: Tournament) -> list[Place]: ...

    def refuse_unless_it_suits(self, players: int) -> None:
        if not self.min_players <= players <= self.max_players:
            raise Refusal(
                f"{self.name} is for {self.min_players} to {self.max_players} players, "
                f"and you ticked {players}."
            )

    def line_up(self, players: Sequence[int], places: Mapping[int, int], rng: Random) -> list[int]:
        """The order from which the first games are drawn, given places in the club's standings."""
        return list(players)

    def plan_with_latecomer(self, tournament: Tournament, latecomer: int) -> Plan:
        """The plan if this player joins, or comes back. Refused if it is too late."""
        return self.plan(tournament.joined_by(latecomer))

    def plan_after_change(self, tournament: Tournament, round: int) -> Plan:
        """The plan once a result in this round has been corrected, voided or taken back."""
        return self.plan(tournament)

    def drawn_from(self, tournament: Tournament, game: Pairing) -> list[Pairing]:
        """The games whose players depend on this one's result."""
        return []

    def round_name(self, tournament: Tournament, round: int) -> str:
        return f"Round {round}"

    def progress(self, tournament: Tournament) -> str:
        """How far the evening has got."""
        return played_of(tournament.games)

    def outlook(self, tournament: Tournament, player: int) -> str:
        """For a player who has no game to go to, while the evening goes on."""
        return "you have played all your games"

    def early_end(self, tournament: Tournament) -> str:
        """Why the evening is over before its time, if it is."""
        return ""

    def would_replay(self, tournament: Tournament, game: Pairing) -> bool:
        """Whether this game would be played again if it were void."""
        void = replace(game, is_void=True, has_begun=True, points=None)
        games = [void if other is game else other for other in tournament.games]
        plan = self.plan_after_change(replace(tournament, games=games), game.round)
        return any((due.round, due.opponents) == (game.round, game.opponents) for due in plan.games)


def played_of(games: Sequence[Pairing]) -> str:
    counted = [game for game in games if not game.is_void]
    return f"{sum(game.is_over for game in counted)} of {len(counted)} played"
