"""Crazy Eights. Easy plays any card that it can. Hard saves its eights, keeps a card to follow
with, and steers to a suit that the next player has had to draw on."""

from functools import cache
from random import Random

from dealer.rules.decks import USUAL_DECK, TableCard
from dealer.rules.places import PILE, hand_of
from dealer.rules.referees.actions import Request
from dealer.rules.referees.crazy_eights import Notes, points
from dealer.rules.referees.seat_view import SeatView
from tabletop.core.cards import Rank, Suit

DECK = frozenset(USUAL_DECK.cards)


def easy(view: SeatView[Notes], rng: Random) -> str:
    plays = _plays(view)
    (card,) = rng.choice(plays).cards
    suits = [other.suit for other in view.hand if other != card]
    return str(max((p for p in plays if card in p.cards), key=lambda p: suits.count(_suit(p))))


def hard(view: SeatView[Notes], rng: Random) -> str:
    next_seat = view.seat % len(view.seats) + 1
    unseen = DECK - {*view.hand, *view.at(PILE).faces}
    may_hold = _what_each_card_may_be(view, next_seat, unseen)
    fewest = min(view.at(hand_of(seat)).count for seat in view.seats if seat != view.seat)

    def merit(play: Request) -> float:
        (card,), suit = play.cards, _suit(play)
        kept = [other for other in view.hand if other != card and other.rank is not Rank.EIGHT]
        answers = _answers(card.rank, suit)
        is_stuck = 1.0
        for cards in may_hold:
            is_stuck *= 1 - len(cards & answers) / max(len(cards), 1)
        return (
            sum(other.suit is suit for other in kept)
            + 0.5 * len({other.suit for other in kept})
            - 0.5 * sum(other.rank is card.rank for other in kept)
            + 6 * is_stuck
            + points(card) / (20 if fewest == 1 else 200)
            - 20 * (card.rank is Rank.EIGHT)
        )

    return str(max(_plays(view), key=merit))


def _plays(view: SeatView[Notes]) -> list[Request]:
    """There is one whenever there is a choice."""
    return [Request.parse(action) for action in view.actions if action.startswith("play")]


def _suit(play: Request) -> Suit:
    return Suit(play.details[0]) if play.details else play.cards[0].suit


@cache
def _answers(rank: Rank, suit: Suit) -> frozenset[TableCard]:
    return frozenset(c for c in DECK if c.suit is suit or c.rank in (rank, Rank.EIGHT))


def _what_each_card_may_be(
    view: SeatView[Notes], seat: int, unseen: frozenset[TableCard]
) -> list[frozenset[TableCard]]:
    """Of that seat's hand, supposing that it draws only when it cannot play."""
    playable: frozenset[TableCard] = frozenset()
    hand = [DECK] * view.history[0].transfers[seat].cards.count
    for action in view.done("turn-up", "play", "draw", "pass"):
        if action.seat == seat and action.verb in ("draw", "pass"):
            hand = [cards - playable for cards in hand] + [DECK] * (action.verb == "draw")
        elif action.verb in ("turn-up", "play"):
            (top,) = action.cards.faces
            playable = _answers(top.rank, _suit(Request("play", (top,), action.details)))
            if action.seat == seat:
                hand.remove(next((cards for cards in hand if top in cards), hand[0]))
    return [cards & unseen for cards in hand]
