"""The coins at rest between shots."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from carrom.board.measures import MAX_COINS
from carrom.board.spots import nearest_free_spot, pack
from tabletop.core.refusals import Refusal

STRIKER_ID = 0


@dataclass(frozen=True, slots=True)
class Coin:
    id: int
    red: bool
    x: float
    y: float

    @property
    def point(self) -> complex:
        return complex(self.x, self.y)


@dataclass(frozen=True, slots=True)
class Arrangement:
    """The coins on the board, in order of id."""

    coins: tuple[Coin, ...]

    @classmethod
    def start(cls, black: int, red: int) -> Self:
        """The opening pack: reds in the middle, and blacks round them."""
        if min(black, red) < 0 or not 1 <= black + red <= MAX_COINS:
            raise Refusal(f"A game on screen can have 1 to {MAX_COINS} coins in all.")
        spots = enumerate(pack()[: black + red], start=1)
        return cls(tuple(Coin(id, id <= red, spot.real, spot.imag) for id, spot in spots))

    @property
    def black(self) -> int:
        return len(self.coins) - self.red

    @property
    def red(self) -> int:
        return sum(coin.red for coin in self.coins)

    def place(self, coin: Coin, near: complex) -> Self:
        """Add or move this coin, to the free spot nearest to a point."""
        others = [other for other in self.coins if other.id != coin.id]
        spot = nearest_free_spot(near, [other.point for other in others])
        coins = [*others, replace(coin, x=spot.real, y=spot.imag)]
        return type(self)(tuple(sorted(coins, key=lambda coin: coin.id)))

    def to_json(self) -> list[list[float]]:
        return [[coin.id, int(coin.red), coin.x, coin.y] for coin in self.coins]

    @classmethod
    def from_json(cls, data: Sequence[Sequence[float]]) -> Self:
        return cls(tuple(Coin(int(id), bool(red), x, y) for id, red, x, y in data))
