"""Everyone plays everyone once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, count
from math import comb

from carrom.rules import league
from carrom.rules.formats.format import Forecast, Format, Plan
from carrom.rules.formats.tournament import Tournament
from carrom.rules.schedule import Pair, Pairing


class RoundRobin(Format):
    name = "A round robin"
    max_players = 32
    on_arriving = "has a game against everyone."
    on_leaving = "Their games that had not begun are dropped."

    def forecast(self, players: int) -> Forecast:
        return Forecast(comb(players, 2), rounds_to_meet_everyone(players))

    def plan(self, tournament: Tournament) -> Plan:
        if not tournament.games:
            return Plan(_circle(tournament.present))
        kept = [game for game in tournament.not_begun if not game.opponents & tournament.leavers]
        return Plan(kept + tournament.replays())

    def plan_with_latecomer(self, tournament: Tournament, latecomer: int) -> Plan:
        """They play everyone here. Games that have not been called are spread out afresh."""
        tournament = tournament.joined_by(latecomer)
        others = [game for game in self.plan(tournament).games if latecomer not in game.players]
        called = [game for game in others if game.is_on]
        begun = [game for game in tournament.games if game.has_begun]
        due = {game.opponents for game in others if not game.is_on}
        due |= {frozenset((latecomer, player)) for player in tournament.present}
        due -= {game.opponents for game in begun if not game.is_void}
        pairs = [game.players for game in _circle(tournament.players) if game.opponents in due]
        unfinished = (game.round for game in tournament.games if not game.is_over)
        present_round = min(unfinished, default=tournament.last_round + 1)
        return Plan(called + _fit_in(pairs, begun + called, present_round))

    def standings(self, tournament: Tournament) -> list[league.Place]:
        totals = tournament.totals()
        among_level: Counter[int] = Counter()
        for player, opponent, tally in tournament.results():
            if totals[player].points == totals[opponent].points:
                among_level[player] += tally.points
        return league.standings(totals, among_level)


def rounds_to_meet_everyone(players: int) -> int:
    """With an odd number, each sits out one round."""
    return players if players % 2 else players - 1


def _circle(players: Sequence[int]) -> list[Pairing]:
    """The circle method. A latecomer added to the end of the list changes nobody else's starts."""
    rounds = rounds_to_meet_everyone(len(players))
    pairings = []
    for one, other in combinations(range(len(players)), 2):
        # Two places on the circle meet in the round that is their sum. Whoever would meet
        # themself sits out, or meets the last of an even number, who is not on the circle.
        total = one + (one if other == rounds else other)
        # Down the list, a player starts against every other opponent.
        starter, second = (one, other) if (one + other) % 2 else (other, one)
        pairings.append(Pairing((players[starter], players[second]), (total - 1) % rounds + 1))
    return sorted(pairings, key=lambda pairing: pairing.round)


def _fit_in(pairs: Iterable[Pair], fixed: Iterable[Pairing], first_round: int) -> list[Pairing]:
    """Give each pair in turn the earliest round in which neither has a game."""
    rounds_of: dict[int, set[int]] = defaultdict(set)
    for pairing in fixed:
        for player in pairing.players:
            rounds_of[player].add(pairing.round)
    fitted = []
    for one, other in pairs:
        taken = rounds_of[one] | rounds_of[other]
        free = next(number for number in count(first_round) if number not in taken)
        rounds_of[one].add(free)
        rounds_of[other].add(free)
        fitted.append(Pairing((one, other), free))
    return fitted
