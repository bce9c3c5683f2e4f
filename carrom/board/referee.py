"""From a shot to one of the six outcomes, and the board that it leaves."""

from collections.abc import Sequence
from dataclasses import dataclass

from carrom.board.baseline import blocking_coin, check_position
from carrom.board.layout import STRIKER_ID, Coin, Layout
from carrom.board.motion import Exit, Motion, Way
from carrom.board.shot import Shot
from carrom.board.simulation import Simulation
from carrom.board.spots import CENTRE
from carrom.rules.scoring import PLAYERS, Outcome


@dataclass(frozen=True, slots=True)
class Verdict:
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
    layout: Layout
    returned: tuple[int, ...]
    """The ids of the coins that were put back at the centre, in that order."""
    motion: Motion


def shoot(layout: Layout, player: int, shot: Shot) -> ShotResult:
    """Play a shot, or raise IllegalShot if the striker would touch a coin."""
    check_position(layout, player, shot.position)
    simulation = Simulation(layout, player, shot)
    verdict = judge(layout, simulation.exits)
    after = _where_coins_stopped(layout, simulation)

    coins = {coin.id: coin for coin in layout.coins}
    gone = [coins[exit.disc] for exit in simulation.exits if exit.disc != STRIKER_ID]
    returned = [coin for coin in gone if coin not in verdict.out_of_play]
    for coin in returned:
        after = after.place(coin, CENTRE)
    for side in PLAYERS:
        while blocker := blocking_coin(after, side):
            after = after.place(blocker, CENTRE)
            returned.append(blocker)

    ids = tuple(coin.id for coin in returned)
    return ShotResult(verdict.outcome, verdict.red, after, ids, simulation.motion().rounded())


def judge(layout: Layout, exits: Sequence[Exit]) -> Verdict:
    """The first rule that fits decides."""
    coins = {coin.id: coin for coin in layout.coins}
    if jumped := [coins[exit.disc] for exit in exits if exit.way is Way.JUMP]:
        return Verdict(Outcome.DEFUNCT_COIN, jumped[:1])
    if any(exit.disc == STRIKER_ID for exit in exits):
        return Verdict(Outcome.STRIKER_STRIKE)
    pocketed = [coins[exit.disc] for exit in exits]
    if reds := [coin for coin in pocketed if coin.red]:
        return Verdict(Outcome.RED_STRIKE, reds[:1])
    if len(pocketed) >= 2:
        return Verdict(Outcome.MULTISTRIKE, pocketed[:2])
    if pocketed:
        return Verdict(Outcome.STRIKE, pocketed)
    return Verdict(Outcome.NONE)


def _where_coins_stopped(before: Layout, simulation: Simulation) -> Layout:
    stopped = {disc.id: disc.point for disc in simulation.discs}
    left = [coin for coin in before.coins if coin.id in stopped]
    layout = Layout(tuple(coin for coin in left if stopped[coin.id] == coin.point))
    for coin in left:
        if stopped[coin.id] != coin.point:
            # Placing rounds its position, and nudges it if that would make an overlap.
            layout = layout.place(coin, stopped[coin.id])
    return layout
