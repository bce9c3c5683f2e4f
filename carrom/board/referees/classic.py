"""From a shot to a stroke of classic carrom."""

from collections.abc import Sequence
from dataclasses import dataclass

from carrom.board.arrangement import STRIKER_ID, Arrangement, Coin, Colour
from carrom.board.motion import Exit, ExitKind
from carrom.board.spots import CENTRE
from carrom.rules.classic import ClassicMatch, Queen, Stroke
from carrom.rules.scoring import PLAYERS, opponent_of

FULL_SET = Arrangement.classic(breaker=1).coins


def colour_of(match: ClassicMatch, player: int) -> Colour:
    return Colour.WHITE if player == match.white else Colour.BLACK


@dataclass(frozen=True, slots=True)
class ClassicReferee:
    match: ClassicMatch
    whole_circles = True

    def opening(self) -> Arrangement:
        return Arrangement.classic(breaker=self.match.white)

    def rule(self, before: Arrangement, exits: Sequence[Exit]) -> tuple[Stroke, list[Coin]]:
        """The stroke, and the coins that go back, the queen first."""
        coins, player = {coin.id: coin for coin in before.coins}, self.match.to_play
        gone = {coins[exit.disc]: exit.kind for exit in exits if exit.disc != STRIKER_ID}
        dropped = [coin.colour for coin, kind in gone.items() if kind is ExitKind.POCKET]
        stroke = self.match.stroke(
            own=dropped.count(colour_of(self.match, player)),
            other=dropped.count(colour_of(self.match, opponent_of(player))),
            queen=Colour.RED in dropped,
            striker=len(exits) > len(gone),
        )
        jumped = [coin for coin, kind in gone.items() if kind is ExitKind.JUMP]
        if stroke.result:
            return stroke, sorted(jumped, key=lambda coin: coin.colour != Colour.RED)
        # Of the coins that are off the board, those that left it last are the first to go back.
        off = [*jumped, *(coin for coin in gone if coin not in jumped)]
        off += [coin for coin in FULL_SET if coin.id not in coins]
        going_back = []
        for colour, wanted in _on_the_board(stroke.after).items():
            still_up = before.count(colour) - sum(coin.colour == colour for coin in gone)
            going_back += [coin for coin in off if coin.colour == colour][: wanted - still_up]
        return stroke, going_back

    def put_back(self, arrangement: Arrangement, coin: Coin) -> Arrangement:
        """The centre circle is kept for the queen."""
        return arrangement.place(coin, CENTRE, [] if coin.colour == Colour.RED else [CENTRE])


def _on_the_board(match: ClassicMatch) -> dict[Colour, int]:
    coins = {colour_of(match, player): match.coins[player - 1] for player in PLAYERS}
    return {Colour.RED: int(match.queen is Queen.ON_BOARD)} | coins
