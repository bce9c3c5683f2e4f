"""A fixed number of rounds, each paired down the standings, in which no two meet again."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import ceil, log2
from random import Random

from carrom.rules.formats.format import Forecast, Format, Plan, played_of
from carrom.rules.formats.round_robin import rounds_to_meet_everyone
from carrom.rules.formats.tournament import Tournament
from carrom.rules.league import Place, rank
from carrom.rules.schedule import Pair, Pairing
from tabletop.core.refusals import Refusal

MAX_ROUNDS = 20


def default_rounds(players: int) -> int:
    return ceil(log2(max(players, 2)))


@dataclass(frozen=True)
class Swiss(Format):
    rounds: int

    name = "A Swiss evening"
    min_players = 4
    max_players = 128
    gives_walkovers = True
    on_arriving = "joins at the next round."
    on_leaving = "They are not paired again, and a game of theirs that has not begun is a walkover."

    def forecast(self, players: int) -> Forecast:
        rounds = min(self.rounds, rounds_to_meet_everyone(players))
        return Forecast(rounds * (players // 2), rounds)

    def line_up(self, players: Sequence[int], places: Mapping[int, int], rng: Random) -> list[int]:
        """Everyone starts level, so this order is the first round's draw."""
        return rng.sample(players, len(players))

    def plan(self, tournament: Tournament) -> Plan:
        due = tournament.not_begun + tournament.replays()
        if due or not tournament.is_over or tournament.last_round >= self.rounds:
            return Plan(due, tournament.byes)
        return self._next_round(tournament)

    def plan_with_latecomer(self, tournament: Tournament, latecomer: int) -> Plan:
        if latecomer not in tournament.players and tournament.last_round >= self.rounds:
            raise Refusal("The last round has been drawn, so it is too late to join.")
        return super().plan_with_latecomer(tournament, latecomer)

    def plan_after_change(self, tournament: Tournament, round: int) -> Plan:
        last = tournament.last_round
        if last > round and not any(g.has_begun for g in tournament.games if g.round == last):
            tournament = replace(
                tournament,
                games=[game for game in tournament.games if game.round < last],
                byes={player: bye for player, bye in tournament.byes.items() if bye < last},
            )
        return self.plan(tournament)

    def drawn_from(self, tournament: Tournament, game: Pairing) -> list[Pairing]:
        return [later for later in tournament.games if later.round > game.round]

    def standings(self, tournament: Tournament) -> list[Place]:
        totals = tournament.totals()
        buchholz: Counter[int] = Counter()
        for player, opponent, _ in tournament.results():
            buchholz[player] += totals[opponent].points

        def merit(player: int) -> tuple[int, ...]:
            total = totals[player]
            return total.points, buchholz[player], total.difference, total.score_for

        return [replace(place, buchholz=buchholz[place.player]) for place in rank(totals, merit)]

    def progress(self, tournament: Tournament) -> str:
        round = tournament.last_round
        games = [game for game in tournament.games if game.round == round]
        return f"Round {round} of {self.rounds}: {played_of(games)}"

    def outlook(self, tournament: Tournament, player: int) -> str:
        round = tournament.last_round
        if tournament.byes.get(player) == round:
            return "you have a bye in this round, which counts as a win"
        if round < self.rounds:
            return f"round {round + 1} is drawn once every game of this one has ended"
        return super().outlook(tournament, player)

    def early_end(self, tournament: Tournament) -> str:
        if not tournament.is_over or tournament.last_round >= self.rounds:
            return ""
        present = len(tournament.present)
        if present < 2:
            reason = "fewer than two players are left"
        else:
            reason = "in another, two players would meet again"
            reason += " or one would have a second bye" * (present % 2)
        return f"The evening ended after round {tournament.last_round} of {self.rounds}: {reason}."

    def _next_round(self, tournament: Tournament) -> Plan:
        round, meetings = tournament.last_round + 1, tournament.meetings
        table = [p for p in self.standings(tournament) if p.player not in tournament.leavers]
        starts = Counter(game.players[0] for game in tournament.games if not game.is_void)
        # The bye goes to the lowest who has had none, and without whom the rest can be paired.
        had_none = [p.player for p in reversed(table) if p.player not in tournament.byes]
        for bye in [[player] for player in had_none] if len(table) % 2 else [[]]:
            if pairs := _closest_pairs([p for p in table if p.player not in bye], meetings):
                games = [
                    Pairing((low, high) if starts[low] < starts[high] else (high, low), round)
                    for high, low in pairs
                ]
                return Plan(games, {**tournament.byes, **dict.fromkeys(bye, round)})
        return Plan([], tournament.byes)


def _closest_pairs(table: Sequence[Place], meetings: Collection[frozenset[int]]) -> list[Pair]:
    """Everyone paired with someone new, from the top down. None at all if that cannot be done."""
    import rustworkx  # Only a Swiss round needs it, and it loads NumPy.

    size = len(table)

    def cost(high: int, low: int) -> int:
        """A gap in points outweighs all gaps in places, which matter more near the top."""
        points = table[high].tally.points - table[low].tally.points
        return points**2 * size**4 + (low - high) ** 2 * (2 * size - high)

    graph: rustworkx.PyGraph[Place, int] = rustworkx.PyGraph()
    graph.add_nodes_from(table)
    for high, low in combinations(range(size), 2):
        if frozenset((table[high].player, table[low].player)) not in meetings:
            graph.add_edge(high, low, cost(high, low))
    # Of the matchings that leave out the fewest, the heaviest is then the one that costs least.
    ceiling = max(graph.edges(), default=0) + 1
    matching = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda cost: ceiling - cost
    )
    if 2 * len(matching) < size:
        return []
    return [(table[high].player, table[low].player) for high, low in sorted(map(sorted, matching))]
