"""Who has won and lost what, in an evening of hold'em."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dealer.models import Seat
from dealer.models.accounts import Accounts, nets_by_name


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    net: int
    seat: int | None
    """None, as is the stack, for someone who has left."""
    stack: int | None

    @property
    def signed_net(self) -> str:
        return signed(self.net)


def signed(chips: int) -> str:
    return f"{chips:+,}".replace("-", "−") if chips else "0"


def standings(
    accounts: Accounts, seating: Sequence[Seat], names: Sequence[str], stacks: Mapping[int, int]
) -> list[Standing]:
    """Best first. ``names`` are of those who have the stacks."""
    nets = nets_by_name(accounts, seating)
    seats = {name: seat for seat, name in enumerate(names, start=1) if name}
    rows = [
        Standing(name, nets[name], seats.get(name), stacks.get(seats.get(name, 0)))
        for name in {**seats, **nets}
    ]
    return sorted(rows, key=lambda row: -row.net)
