"""A seeded bracket, in which the loser of each game goes out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from random import Random

from carrom.rules.formats.format import Forecast, Format, Plan
from carrom.rules.formats.tournament import Tournament
from carrom.rules.league import Place, Tally
from carrom.rules.schedule import Pairing
from tabletop.core.refusals import Refusal

LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"]


@dataclass(frozen=True, slots=True)
class Tie:
    """One meeting in the bracket. It may take several games, or none."""

    round: int
    players: tuple[int | None, int | None]
    """None for a bye, and for a player who is not yet known."""
    is_decided: bool = False
    winner: int | None = None
    """Who goes through. Nobody does if both have left."""
    game: Pairing | None = None
    """The latest that has begun and is not void."""
    due: Pairing | None = None


class Knockout(Format):
    name = "A knockout"
    max_players = 64
    allows_draws = False
    on_arriving = "is in the bracket."
    on_leaving = "Unless their game has begun, their opponent goes through."

    def forecast(self, players: int) -> Forecast:
        return Forecast(players - 1, _rounds(players))

    def line_up(self, players: Sequence[int], places: Mapping[int, int], rng: Random) -> list[int]:
        """The seeds. Newcomers come last, and chance parts those who are level."""
        shuffled = rng.sample(players, len(players))
        return sorted(shuffled, key=lambda player: places.get(player, inf))

    def plan(self, tournament: Tournament) -> Plan:
        return Plan([tie.due for ties in bracket(tournament) for tie in ties if tie.due])

    def plan_with_latecomer(self, tournament: Tournament, latecomer: int) -> Plan:
        if latecomer not in tournament.players and tournament.has_begun:
            raise Refusal("A game has begun, so the bracket is fixed and it is too late to join.")
        return super().plan_with_latecomer(tournament, latecomer)

    def drawn_from(self, tournament: Tournament, game: Pairing) -> list[Pairing]:
        later = tournament.games[tournament.games.index(game) + 1 :]
        return [other for other in later if other.opponents & game.opponents and not other.is_void]

    def standings(self, tournament: Tournament) -> list[Place]:
        """Whoever is still in is first. The rest come after all who could pass their round."""
        places = dict.fromkeys(tournament.players, 1)
        for ties in bracket(tournament):
            for tie in ties:
                for player in tie.players:
                    if tie.is_decided and player is not None and player != tie.winner:
                        places[player] = len(ties) + 1
        totals, sharing = tournament.totals(), Counter(places.values())
        return [
            Place(places[player], player, totals.get(player, Tally()), sharing[places[player]] > 1)
            for player in sorted(places, key=places.__getitem__)
        ]

    def round_name(self, tournament: Tournament, round: int) -> str:
        to_come = _rounds(len(tournament.players)) - round
        return LAST_ROUNDS[to_come] if to_come < len(LAST_ROUNDS) else f"Round {round}"

    def progress(self, tournament: Tournament) -> str:
        round = min(game.round for game in tournament.games if not game.is_over)
        return f"{self.round_name(tournament, round)}: {len(self._still_in(tournament))} still in"

    def outlook(self, tournament: Tournament, player: int) -> str:
        if player in self._still_in(tournament):
            return "you are through, and your next opponent is not yet known"
        return "you are out of the knockout"

    def early_end(self, tournament: Tournament) -> str:
        [final] = bracket(tournament)[-1]
        has_no_winner = final.is_decided and final.winner is None
        return "Nobody has won: all who were still in have left." if has_no_winner else ""

    def _still_in(self, tournament: Tournament) -> list[int]:
        return [place.player for place in self.standings(tournament) if place.number == 1]


def bracket(tournament: Tournament) -> list[list[Tie]]:
    """Each round's ties, from the top of the bracket down."""
    seeds = dict(enumerate(tournament.players, start=1))
    lines = [seeds.get(seed) for seed in _seed_order(_rounds(len(seeds)))]
    line_of = {player: line for line, player in enumerate(lines)}

    # A tie is known by its round and its index in that round.
    games: dict[tuple[int, int], Pairing] = {}
    played_on: dict[tuple[int, int], int] = {}
    for game in tournament.games:
        if game.has_begun and not game.is_void:
            games[game.round, line_of[game.players[0]] >> game.round] = game
            for player in game.players:
                for earlier in range(1, game.round):
                    played_on[earlier, line_of[player] >> earlier] = player

    rounds = [[Tie(0, (player, None), True, player) for player in lines]]
    while len(feeders := rounds[-1]) > 1:
        round, ties = len(rounds), []
        for index, (upper, lower) in enumerate(zip(feeders[::2], feeders[1::2], strict=True)):
            key = round, index
            ties.append(_tie(tournament, upper, lower, games.get(key), played_on.get(key)))
        rounds.append(ties)
    return rounds[1:]


def _tie(
    tournament: Tournament, upper: Tie, lower: Tie, game: Pairing | None, played_on: int | None
) -> Tie:
    round, players = upper.round + 1, (upper.winner, lower.winner)
    if played_on is not None:  # Once their next game has begun, no correction puts a player out.
        return Tie(round, players, True, played_on, game)
    if game and not game.is_drawn:
        return Tie(round, players, game.is_over, game.winner, game)
    if not (upper.is_decided and lower.is_decided):
        return Tie(round, players)
    here = [player for player in tournament.present if player in players]
    if len(here) < 2:
        return Tie(round, players, True, here[0] if here else None, game)
    # The better seed starts, and after a draw the other player does.
    starter, second = game.players[::-1] if game else here
    return Tie(round, players, game=game, due=Pairing((starter, second), round))


def _rounds(players: int) -> int:
    return (players - 1).bit_length()


def _seed_order(rounds: int) -> list[int]:
    """From the top of the bracket down: for three rounds, 1 8 4 5 2 7 3 6."""
    seeds = [1]
    for _ in range(rounds):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return seeds
