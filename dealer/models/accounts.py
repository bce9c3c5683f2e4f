"""What each person has won or lost, in a game where seats change hands and chips stay."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from dealer.models.seats import Seat
from dealer.models.sessions import DealingSession
from dealer.rules.referees.results import Result

Accounts = Mapping[str, tuple[str, int]]
"""For each stay in a seat: the sitter's latest name, and their points."""


def settled(table: DealingSession, result: Result, rounds_played: int) -> dict[str, Any]:
    """What the round that is ending keeps of its game: where that began, and the accounts."""
    accounts = {}
    if rounds_played > 1:
        accounts = table.rounds.get(number=table.round_count - 1).result["accounts"]
    for score in result.scores:
        seat = table.seat(score.seat)
        _, before = accounts.get(_stay_in(seat), ("", 0))
        accounts[_stay_in(seat)] = (str(seat), before + score.points)
    return {"first_round": table.round_count - rounds_played + 1, "accounts": accounts}


def nets_by_name(accounts: Accounts, seating: Iterable[Seat]) -> Counter[str]:
    """They add up to zero. Someone who has left and come back under one name is one person."""
    present = {_stay_in(seat): seat.sitter for seat in seating}
    nets = Counter[str]()
    for stay, (name, points) in accounts.items():
        nets[present.get(stay) or name] += points
    return nets


def leaders(accounts: Accounts, seating: Iterable[Seat]) -> list[str]:
    """Who has won the most, whether or not they are still at the table."""
    nets = nets_by_name(accounts, seating)
    return [name for name, net in nets.items() if net == max(nets.values())]


def _stay_in(seat: Seat) -> str:
    return f"{seat.number}-{seat.taken_at_version}{'-computer' * seat.is_computer}"
