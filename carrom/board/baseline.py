"""Where on a baseline the striker may stand."""

from carrom.board.layout import Coin, Layout
from carrom.board.measures import COIN_RADIUS, STRIKER_RADIUS
from carrom.board.shot import IllegalShot, striker_point

REACH = STRIKER_RADIUS + COIN_RADIUS
POSITIONS_FROM_MIDDLE = tuple(step / 1000 for step in sorted(range(-1000, 1001), key=abs))


def is_free(layout: Layout, player: int, position: float) -> bool:
    """Whether the striker would touch no coin here."""
    striker = striker_point(position, player)
    return all(abs(coin.point - striker) > REACH for coin in layout.coins)


def check_position(layout: Layout, player: int, position: float) -> None:
    if not is_free(layout, player, position):
        raise IllegalShot(
            f"The striker would touch a coin at position {position:g}. "
            f"Slide it to a free place, such as {free_position(layout, player):g}."
        )


def free_position(layout: Layout, player: int) -> float:
    """The free position nearest the middle. No shot leaves a layout without one."""
    position = _first_free_position(layout, player)
    if position is None:
        raise IllegalShot("Coins cover the whole baseline, so the striker has no place.")
    return position


def blocking_coin(layout: Layout, player: int) -> Coin | None:
    """If the striker has no place on this baseline, the coin nearest to its middle."""
    if _first_free_position(layout, player) is not None:
        return None
    middle = striker_point(0, player)
    return min(layout.coins, key=lambda coin: abs(coin.point - middle))


def _first_free_position(layout: Layout, player: int) -> float | None:
    line = striker_point(0, player).imag
    in_the_way = Layout(tuple(coin for coin in layout.coins if abs(coin.y - line) <= REACH))
    return next((at for at in POSITIONS_FROM_MIDDLE if is_free(in_the_way, player, at)), None)
