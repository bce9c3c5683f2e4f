"""Where on a baseline the striker may stand."""

from carrom.board.arrangement import Arrangement, Coin
from carrom.board.measures import COIN_RADIUS, STRIKER_RADIUS
from carrom.board.shot import IllegalShot, striker_point

CONTACT_DISTANCE = STRIKER_RADIUS + COIN_RADIUS
POSITIONS_FROM_MIDDLE = tuple(step / 1000 for step in sorted(range(-1000, 1001), key=abs))


def is_free(arrangement: Arrangement, player: int, position: float) -> bool:
    """Whether the striker would touch no coin here."""
    striker = striker_point(position, player)
    return all(abs(coin.point - striker) > CONTACT_DISTANCE for coin in arrangement.coins)


def check_position(arrangement: Arrangement, player: int, position: float) -> None:
    if not is_free(arrangement, player, position):
        raise IllegalShot(
            f"The striker would touch a coin at position {position:g}. "
            f"Slide it to a free place, such as {free_position(arrangement, player):g}."
        )


def free_position(arrangement: Arrangement, player: int) -> float:
    """The free position nearest the middle. No shot leaves an arrangement without one."""
    position = _first_free_position(arrangement, player)
    if position is None:
        raise IllegalShot("Coins cover the whole baseline, so the striker has no place.")
    return position


def blocking_coin(arrangement: Arrangement, player: int) -> Coin | None:
    """If the striker has no place on this baseline, the coin nearest to its middle."""
    if _first_free_position(arrangement, player) is not None:
        return None
    middle = striker_point(0, player)
    return min(arrangement.coins, key=lambda coin: abs(coin.point - middle))


def _first_free_position(arrangement: Arrangement, player: int) -> float | None:
    line = striker_point(0, player).imag
    in_the_way = Arrangement(
        tuple(coin for coin in arrangement.coins if abs(coin.y - line) <= CONTACT_DISTANCE)
    )
    return next((at for at in POSITIONS_FROM_MIDDLE if is_free(in_the_way, player, at)), None)
