"""From a shot to one of Clean Strike's six outcomes."""

from collections.abc import Sequence
from dataclasses import dataclass

from carrom.board.arrangement import STRIKER_ID, Arrangement, Coin, Colour
from carrom.board.motion import Exit, ExitKind
from carrom.board.spots import CENTRE
from carrom.rules import Match, Outcome, Turn


@dataclass(frozen=True, slots=True)
class CleanStrikeReferee:
    match: Match
    whole_circles = False

    def opening(self) -> Arrangement:
        return Arrangement.start(self.match.black, self.match.red)

    def rule(self, before: Arrangement, exits: Sequence[Exit]) -> tuple[Turn, list[Coin]]:
        """The turn, and the coins that go back, in order."""
        coins = {coin.id: coin for coin in before.coins}
        outcome, out_of_play = _outcome(coins, exits)
        red = outcome is Outcome.DEFUNCT_COIN and out_of_play[0].colour == Colour.RED
        gone = (coins[exit.disc] for exit in exits if exit.disc != STRIKER_ID)
        return self.match.play(outcome, red=red), [coin for coin in gone if coin not in out_of_play]

    def put_back(self, arrangement: Arrangement, coin: Coin) -> Arrangement:
        return arrangement.place(coin, CENTRE)


def _outcome(coins: dict[int, Coin], exits: Sequence[Exit]) -> tuple[Outcome, list[Coin]]:
    """The first outcome that fits, and the coins that it takes off the board for good."""
    if jumped := [coins[exit.disc] for exit in exits if exit.kind is ExitKind.JUMP]:
        return Outcome.DEFUNCT_COIN, jumped[:1]
    if any(exit.disc == STRIKER_ID for exit in exits):
        return Outcome.STRIKER_STRIKE, []
    pocketed = [coins[exit.disc] for exit in exits]
    if reds := [coin for coin in pocketed if coin.colour == Colour.RED]:
        return Outcome.RED_STRIKE, reds[:1]
    if len(pocketed) >= 2:
        return Outcome.MULTISTRIKE, pocketed[:2]
    if pocketed:
        return Outcome.STRIKE, pocketed
    return Outcome.NONE, []
