"""A hand in words."""

from collections.abc import Sequence
from itertools import groupby

from dealer.rules.referees.actions import SeenAction
from dealer.rules.referees.holdem.chips import equities_of, remarks_of
from dealer.rules.referees.words import listed, named, who


def describe(action: SeenAction) -> str:
    seat = who(action.seat)
    match action.verb:
        case "deal":
            return "Each player was dealt two cards."
        case "fold" | "check":
            return f"{seat} {action.verb}ed."
        case "return":
            return f"{seat} got back {int(remarks_of(action)['chips']):,} that nobody matched."
        case "show":
            shown = (
                f"{who(t.source.seat)} showed {named(t.cards.faces)}."
                for t in action.transfers
                if t.source
            )
            return " ".join(shown) + _chances(action)
        case "flop" | "turn" | "river":
            _, dealt = action.transfers
            return f"The {action.verb} was {named(dealt.cards.faces)}.{_chances(action)}"
        case "win":
            return _win([action])
    all_in = ", all in" if remarks_of(action)["stack"] == "0" else ""
    return f"{seat} {_bet(action)}{all_in}."


def outcome(actions: Sequence[SeenAction]) -> str:
    """Who took each pot, and why."""
    wins = [action for action in actions if action.verb == "win"]
    pots = groupby(wins, key=lambda win: remarks_of(win)["pot"])
    return " ".join(_win(list(shares)) for _, shares in pots)


def percent(share: float) -> str:
    """Only a certainty is called 0% or 100%."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def _bet(action: SeenAction) -> str:
    said = remarks_of(action)
    if action.verb == "blind":
        return f"posted {int(said['chips']):,} as the {action.details[0]} blind"
    if action.verb == "call":
        return f"called {int(said['chips']):,}"
    return f"{'bet' if said['over'] == '0' else 'raised to'} {int(action.details[0]):,}"


def _chances(action: SeenAction) -> str:
    shares = [f"{who(seat)} {percent(share)}" for seat, share in equities_of(action).items()]
    return f" Equity: {', '.join(shares)}." if shares else ""


def _win(shares: Sequence[SeenAction]) -> str:
    """Of one pot."""
    said = remarks_of(shares[0])
    pot = f"the {said['pot']} of {int(said['of']):,}"
    if said["chips"] == said["of"]:
        taken = f"{who(shares[0].seat)} took {pot}"
    else:
        parts = (f"{who(win.seat)} took {int(remarks_of(win)['chips']):,}" for win in shares)
        taken = f"{listed(parts)} from {pot}, in a tie"
    if said["hand"]:
        return f"{taken}: {said['hand']}."
    return f"{taken}: everyone else {'in it ' * (said['pot'] != 'pot')}folded."
