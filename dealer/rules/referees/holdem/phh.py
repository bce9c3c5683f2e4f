"""A finished hand in the Poker Hand History format, with only the cards that one seat saw."""

import json
from collections.abc import Iterator, Mapping, Sequence

from dealer.rules.referees.actions import SeenAction
from dealer.rules.referees.holdem.chips import STREETS, Chips
from dealer.rules.visibility import SeenCards


def as_phh(number: int, actions: Sequence[SeenAction], names: Sequence[str]) -> str:
    """One table of a ``.phhs`` file. ``names`` starts with the first seat's."""
    start, end = Chips.reached_by(actions[:1]), Chips.reached_by(actions)
    seats = list(start.stakes)
    small, big = (int(action.details[1]) for action in actions if action.verb == "blind")
    fields = {
        "variant": "NT",
        "ante_trimming_status": True,
        "antes": [0] * len(seats),
        "blinds_or_straddles": [small, big] + [0] * (len(seats) - 2),
        "min_bet": big,
        "starting_stacks": [start.stack(seat) for seat in seats],
        "actions": list(_lines(actions, {seat: f"p{at}" for at, seat in enumerate(seats, 1)})),
        "hand": number,
        "seats": seats,
        "seat_count": len(names),
        "players": [names[seat - 1] for seat in seats],
        "finishing_stacks": [end.stack(seat) for seat in seats],
        "winnings": [end.won.get(seat, 0) for seat in seats],
    }
    # These values are spelled the same in JSON as in TOML.
    lines = (f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in fields.items())
    return "\n".join([f"[{number}]", *lines, "", ""])


def _lines(actions: Sequence[SeenAction], players: Mapping[int, str]) -> Iterator[str]:
    street_began = chips = Chips()
    acted: set[int] = set()
    for action in actions:
        if action.by_referee and acted:
            yield from (f"{players[seat]} cc" for seat in _unasked(street_began, chips, acted))
            acted = set()
        yield from _spelled(action, players)
        chips = chips.after(action)
        if action.by_referee:
            street_began = chips
        else:
            acted.add(action.seat)


def _unasked(began: Chips, ended: Chips, acted: set[int]) -> list[int]:
    """A street's last player with chips, who had nothing to decide. The format has them check."""
    still_in = [stake for stake in ended.stakes.values() if not stake.has_folded]
    rivals = [stake for stake in began.stakes.values() if not stake.has_folded]
    return [
        own.seat
        for own in still_in
        if len(still_in) > 1 and own.stack and own.seat not in acted
        if any(other.greatest_bet > own.bet for other in rivals if other.seat != own.seat)
    ]


def _spelled(action: SeenAction, players: Mapping[int, str]) -> list[str]:
    match action.verb:
        case "deal":
            dealt = {hand.seat: cards for cards, _, hand in action.transfers}
            return [f"d dh {player} {_cards(dealt[seat])}" for seat, player in players.items()]
        case "fold":
            return [f"{players[action.seat]} f"]
        case "check" | "call":
            return [f"{players[action.seat]} cc"]
        case "raise":
            return [f"{players[action.seat]} cbr {action.details[0]}"]
        case "show":
            return [f"{players[t.source.seat]} sm {_cards(t.cards)}" for t in action.transfers]
        case street if street in STREETS:
            return [f"d db {_cards(action.transfers[-1].cards)}"]
    return []


def _cards(cards: SeenCards) -> str:
    return "".join(str(card).capitalize() for card in cards.faces) + "??" * cards.backs
