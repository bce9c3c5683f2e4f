"""A shot in a match of either kind, and the board that it leaves."""

from dataclasses import dataclass
from typing import NamedTuple

from carrom.board.arrangement import Arrangement
from carrom.board.baseline import Baseline
from carrom.board.motion import Motion
from carrom.board.referees import referee_of
from carrom.board.shot import Shot
from carrom.board.simulation import Simulation
from carrom.rules.classic import ClassicMatch, Stroke
from carrom.rules.scoring import PLAYERS, Match, Turn


@dataclass(frozen=True, slots=True)
class ShotResult:
    turn: Turn | Stroke
    arrangement: Arrangement
    """The coins as the shot left them."""
    returned: tuple[int, ...]
    """The ids of the coins that were put back, in that order."""
    motion: Motion

    @property
    def next_arrangement(self) -> Arrangement:
        """The coins for the next shot: a fresh pack, if another board begins."""
        if isinstance(self.turn, Stroke) and self.turn.result and not self.turn.after.is_over:
            return opening(self.turn.after)
        return self.arrangement


class Settled(NamedTuple):
    turn: Turn | Stroke
    arrangement: Arrangement
    returned: tuple[int, ...]


def opening(match: Match | ClassicMatch) -> Arrangement:
    return referee_of(match).opening()


def baseline_of(arrangement: Arrangement, match: Match | ClassicMatch) -> Baseline:
    """That of the player whose turn it is."""
    return Baseline(arrangement, match.to_play, referee_of(match).whole_circles)


def free_position(arrangement: Arrangement, match: Match | ClassicMatch) -> float:
    return baseline_of(arrangement, match).free_position()


def shoot(arrangement: Arrangement, match: Match | ClassicMatch, shot: Shot) -> ShotResult:
    """Play a shot, or raise IllegalShot if the striker may not stand there."""
    baseline_of(arrangement, match).check(shot.position)
    simulation = Simulation(arrangement, match.to_play, shot)
    return ShotResult(*settle(arrangement, match, simulation), simulation.motion().rounded())


def settle(before: Arrangement, match: Match | ClassicMatch, simulation: Simulation) -> Settled:
    """Have the referee rule on a shot, and put back the coins that go back."""
    referee = referee_of(match)
    turn, returned = referee.rule(before, simulation.exits)
    after = _where_coins_stopped(before, simulation)
    for coin in returned:
        after = referee.put_back(after, coin)
    for side in PLAYERS:
        while blocker := Baseline(after, side, referee.whole_circles).blocking_coin():
            after = referee.put_back(after, blocker)
            returned.append(blocker)
    return Settled(turn, after, tuple(coin.id for coin in returned))


def _where_coins_stopped(before: Arrangement, simulation: Simulation) -> Arrangement:
    stopped = {disc.id: disc.point for disc in simulation.discs}
    left = [coin for coin in before.coins if coin.id in stopped]
    arrangement = Arrangement(tuple(coin for coin in left if stopped[coin.id] == coin.point))
    for coin in left:
        if stopped[coin.id] != coin.point:
            # Placing rounds its position, and nudges it if that would make an overlap.
            arrangement = arrangement.place(coin, stopped[coin.id])
    return arrangement
