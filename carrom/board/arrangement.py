"""The coins at rest between shots."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

from carrom.board.measures import MAX_COINS
from carrom.board.shot import FACING
from carrom.board.spots import nearest_free_spot, pack, rounded
from tabletop.core.refusals import Refusal

STRIKER_ID = 0


class Colour(IntEnum):
    """The numbers are stored with every shot."""

    BLACK = 0
    RED = 1
    WHITE = 2


# Spot by spot of the pack: the queen, a ring of six and a ring of twelve. The whites form a Y.
CLASSIC_PACK = [Colour.RED] + [
    colour for half in (3, 6) for colour in (Colour.BLACK, Colour.WHITE) for _ in range(half)
]


@dataclass(frozen=True, slots=True)
class Coin:
    id: int
    colour: Colour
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
        """Clean Strike's opening pack: reds in the middle, and blacks round them."""
        if min(black, red) < 0 or not 1 <= black + red <= MAX_COINS:
            raise Refusal(f"A game on screen can have 1 to {MAX_COINS} coins in all.")
        return cls._laid_out([Colour.RED] * red + [Colour.BLACK] * black, pack())

    @classmethod
    def classic(cls, breaker: int) -> Self:
        """The opening pack of classic carrom, with the stem of its Y toward whoever breaks."""
        return cls._laid_out(CLASSIC_PACK, [rounded(FACING[breaker] * spot) for spot in pack()])

    @classmethod
    def _laid_out(cls, colours: Sequence[Colour], spots: Sequence[complex]) -> Self:
        coins = enumerate(zip(colours, spots, strict=False), start=1)
        return cls(tuple(Coin(id, colour, at.real, at.imag) for id, (colour, at) in coins))

    def count(self, colour: Colour) -> int:
        return sum(coin.colour == colour for coin in self.coins)

    def place(self, coin: Coin, near: complex, clear_of: Sequence[complex] = ()) -> Self:
        """Add or move this coin, to the free spot nearest to a point."""
        others = [other for other in self.coins if other.id != coin.id]
        spot = nearest_free_spot(near, [*(other.point for other in others), *clear_of])
        coins = [*others, replace(coin, x=spot.real, y=spot.imag)]
        return type(self)(tuple(sorted(coins, key=lambda coin: coin.id)))

    def to_json(self) -> list[list[float]]:
        return [[coin.id, int(coin.colour), coin.x, coin.y] for coin in self.coins]

    @classmethod
    def from_json(cls, data: Sequence[Sequence[float]]) -> Self:
        return cls(tuple(Coin(int(id), Colour(int(colour)), x, y) for id, colour, x, y in data))
