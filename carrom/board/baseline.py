"""Where on a baseline the striker may stand."""

from dataclasses import dataclass, replace

from carrom.board.arrangement import Arrangement, Coin
from carrom.board.measures import (
    BASE_CIRCLE_RADIUS,
    COIN_RADIUS,
    STRIKER_HALF_TRAVEL,
    STRIKER_RADIUS,
)
from carrom.board.shot import IllegalShot, striker_point

CONTACT_DISTANCE = STRIKER_RADIUS + COIN_RADIUS
POSITIONS_FROM_MIDDLE = tuple(step / 1000 for step in sorted(range(-1000, 1001), key=abs))
# Between these two positions the striker covers part of a base circle.
CLEAR_OF_CIRCLE = 1 - (STRIKER_RADIUS + BASE_CIRCLE_RADIUS) / STRIKER_HALF_TRAVEL
COVERING_CIRCLE = 1 - (STRIKER_RADIUS - BASE_CIRCLE_RADIUS) / STRIKER_HALF_TRAVEL


@dataclass(frozen=True, slots=True)
class Baseline:
    """One player's baseline, among these coins."""

    arrangement: Arrangement
    player: int
    whole_circles: bool = False
    """Whether the striker must cover a base circle wholly or not at all."""

    def is_free(self, position: float) -> bool:
        striker = striker_point(position, self.player)
        return not self._cuts_a_circle(position) and all(
            abs(coin.point - striker) > CONTACT_DISTANCE for coin in self.arrangement.coins
        )

    def check(self, position: float) -> None:
        if self._cuts_a_circle(position):
            raise IllegalShot(
                "The striker must cover a base circle wholly or not at all. "
                f"Slide it to the very end, or to within {CLEAR_OF_CIRCLE:.3f} of the middle."
            )
        if not self.is_free(position):
            raise IllegalShot(
                f"The striker would touch a coin at position {position:g}. "
                f"Slide it to a free place, such as {self.free_position():g}."
            )

    def free_position(self) -> float:
        """The free position nearest the middle. No shot leaves a baseline without one."""
        position = self._first_free_position()
        if position is None:
            raise IllegalShot("Coins cover the whole baseline, so the striker has no place.")
        return position

    def blocking_coin(self) -> Coin | None:
        """If the striker has no place, the coin nearest to the baseline's middle."""
        if self._first_free_position() is not None:
            return None
        middle = striker_point(0, self.player)
        return min(self.arrangement.coins, key=lambda coin: abs(coin.point - middle))

    def _cuts_a_circle(self, position: float) -> bool:
        return self.whole_circles and CLEAR_OF_CIRCLE < abs(position) < COVERING_CIRCLE

    def _first_free_position(self) -> float | None:
        line = striker_point(0, self.player).imag
        near = (coin for coin in self.arrangement.coins if abs(coin.y - line) <= CONTACT_DISTANCE)
        among_near = replace(self, arrangement=Arrangement(tuple(near)))
        return next(filter(among_near.is_free, POSITIONS_FROM_MIDDLE), None)
