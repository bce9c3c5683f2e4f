"""A hand in words."""

from collections.abc import Sequence
from itertools import groupby

from dealer.rules.referees.actions import SeenAction
from dealer.rules.referees.holdem.chips import equities_of
from dealer.rules.referees.words import listed, named, who


def describe(action: SeenAction) -> str:
    seat = who(action.seat)
    match action.verb:
        case "deal":
            return "Each player was dealt two cards."
        case "fold" | "check":
            return f"{seat} {action.verb}ed."
        case "return":
            return f"{seat} got back {action.remarks['chips']:,} that nobody matched."
        case "show":
            shown = (
                f"{who(t.source.seat)} showed {named(t.cards.faces)}." for t in action.transfers
            )
            return " ".join(shown) + _chances(action)
        case "flop" | "turn" | "river":
            _, dealt = action.transfers
            return f"The {action.verb} was {named(dealt.cards.faces)}.{_chances(action)}"
        case "win":
            return _win([action])
    all_in = "" if action.remarks["stack"] else ", all in"
    return f"{seat} {_bet(action)}{all_in}."


def outcome(actions: Sequence[SeenAction]) -> str:
    """Who took each pot, and why."""
    wins = [action for action in actions if action.verb == "win"]
    return " ".join(_win(list(together)) for _, together in groupby(wins, key=_sentence_of))


def percent(share: float) -> str:
    """Only a certainty is called 0% or 100%."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def _bet(action: SeenAction) -> str:
    said = action.remarks
    if action.verb == "blind":
        return f"posted {said['chips']:,} as the {action.details[0]} blind"
    if action.verb == "call":
        return f"called {said['chips']:,}"
    return f"{'raised to' if said['over'] else 'bet'} {int(action.details[0]):,}"


def _chances(action: SeenAction) -> str:
    shares = [f"{who(seat)} {percent(share)}" for seat, share in equities_of(action).items()]
    return f" Equity: {', '.join(shares)}." if shares else ""


def _win(wins: Sequence[SeenAction]) -> str:
    """Of one pot that was shared, or of several that one hand took whole."""
    said = [win.remarks for win in wins]
    pots = listed(dict.fromkeys(f"the {each['pot']} of {each['of']:,}" for each in said))
    if said[0]["chips"] == said[0]["of"]:
        taken = f"{who(wins[0].seat)} took {pots}"
    else:
        parts = (f"{who(win.seat)} took {win.remarks['chips']:,}" for win in wins)
        taken = f"{listed(parts)} from {pots}, in a tie"
    if hand := said[0]["hand"]:
        return f"{taken}: {hand}."
    return f"{taken}: everyone else {'in it ' * (said[0]['pot'] != 'pot')}folded."


def _sentence_of(win: SeenAction) -> object:
    """Wins that are told in one sentence have the same."""
    said = win.remarks
    return (win.seat, said["hand"]) if said["chips"] == said["of"] else said["pot"]
