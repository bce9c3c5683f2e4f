"""From a shot to one of the six outcomes, and the board that it leaves."""

from collections.abc import Sequence
from dataclasses import dataclass

from carrom.board.arrangement import STRIKER_ID, Arrangement, Coin
from carrom.board.baseline import blocking_coin, check_position
from carrom.board.motion import Exit, ExitKind, Motion
from carrom.board.shot import Shot
from carrom.board.simulation import Simulation
from carrom.board.spots import CENTRE
from carrom.rules.scoring import PLAYERS, Outcome


@dataclass(frozen=True, slots=True)
class Ruling:
    """The outcome of a shot, and the coins that it takes off the board for good."""

    outcome: Outcome
    out_of_play: Sequence[Coin] = ()

    @property
    def red(self) -> bool:
        """Whether a red coin went defunct."""
        return self.outcome is Outcome.DEFUNCT_COIN and self.out_of_play[0].red


@dataclass(frozen=True, slots=True)
class ShotResult:
    outcome: Outcome
    red: bool
    """Whether a red coin went defunct."""
    arrangement: Arrangement
    returned: tuple[int, ...]
    """The ids of the coins that were put back at the centre, in that order."""
    motion: Motion


def shoot(arrangement: Arrangement, player: int, shot: Shot) -> ShotResult:
    """Play a shot, or raise IllegalShot if the striker would touch a coin."""
    check_position(arrangement, player, shot.position)
    simulation = Simulation(arrangement, player, shot)
    ruling = judge(arrangement, simulation.exits)
    after, returned = settle(arrangement, simulation, ruling)
    return ShotResult(ruling.outcome, ruling.red, after, returned, simulation.motion().rounded())


def settle(
    before: Arrangement, simulation: Simulation, ruling: Ruling
) -> tuple[Arrangement, tuple[int, ...]]:
    """The coins as the next player finds them, and the ids of those that were put back."""
    after = _where_coins_stopped(before, simulation)
    coins = {coin.id: coin for coin in before.coins}
    gone = [coins[exit.disc] for exit in simulation.exits if exit.disc != STRIKER_ID]
    returned = [coin for coin in gone if coin not in ruling.out_of_play]
    for coin in returned:
        after = after.place(coin, CENTRE)
    for side in PLAYERS:
        while blocker := blocking_coin(after, side):
            after = after.place(blocker, CENTRE)
            returned.append(blocker)
    return after, tuple(coin.id for coin in returned)


def judge(arrangement: Arrangement, exits: Sequence[Exit]) -> Ruling:
    """The outcome of a shot, from the discs that left the board. The first rule that fits wins."""
    coins = {coin.id: coin for coin in arrangement.coins}
    if jumped := [coins[exit.disc] for exit in exits if exit.kind is ExitKind.JUMP]:
        return Ruling(Outcome.DEFUNCT_COIN, jumped[:1])
    if any(exit.disc == STRIKER_ID for exit in exits):
        return Ruling(Outcome.STRIKER_STRIKE)
    pocketed = [coins[exit.disc] for exit in exits]
    if reds := [coin for coin in pocketed if coin.red]:
        return Ruling(Outcome.RED_STRIKE, reds[:1])
    if len(pocketed) >= 2:
        return Ruling(Outcome.MULTISTRIKE, pocketed[:2])
    if pocketed:
        return Ruling(Outcome.STRIKE, pocketed)
    return Ruling(Outcome.NONE)


def _where_coins_stopped(before: Arrangement, simulation: Simulation) -> Arrangement:
    stopped = {disc.id: disc.point for disc in simulation.discs}
    left = [coin for coin in before.coins if coin.id in stopped]
    arrangement = Arrangement(tuple(coin for coin in left if stopped[coin.id] == coin.point))
    for coin in left:
        if stopped[coin.id] != coin.point:
            # Placing rounds its position, and nudges it if that would make an overlap.
            arrangement = arrangement.place(coin, stopped[coin.id])
    return arrangement
