"""Gin Rummy. Easy looks only at its deadwood. Hard also counts the unseen cards that would help
it, holds back cards that would help its opponent, and may wait for gin or an undercut.

Cards are bits here.
"""

from math import inf
from random import Random

from dealer.rules.bits import ALL_CARDS, BIT, CARD, bits_of, each_of
from dealer.rules.places import DECK, PILE, hand_of
from dealer.rules.referees.actions import Request
from dealer.rules.referees.gin_rummy import MAX_DEADWOOD, Notes
from dealer.rules.referees.melds import MELDS, PIPS, arrangements, best_arrangement, melds_in
from dealer.rules.referees.seat_view import SeatView

THREES = [meld for meld in MELDS if meld.bit_count() == 3]
DRAWS_AHEAD = 5.0
"""How many draws Hard expects to have, at the start of a round."""
GIN_WORTH = 10
WORTH_WAITING = range(6, 26)
"""With this many cards in the deck, gin or an undercut is worth more than a knock."""
CAUTION = 8.0
"""The deadwood that it will keep, so as not to give away a meld."""
TAKE_MARGIN = 8.0
"""How much better a card that it cannot meld must make its hand, to be worth a draw."""


def easy(view: SeatView[Notes], rng: Random) -> str:
    hand = bits_of(view.hand)
    if "take" in view.actions:
        top = BIT[view.at(PILE).faces[-1]]
        is_melded = not best_arrangement(hand | top).loose & top
        return _take_if(view, is_melded and _after_discard(hand, top) < _deadwood(hand))
    card = CARD[min(_discards(view), key=lambda card: _deadwood(hand - card))]
    return f"knock {card}" if f"knock {card}" in view.actions else f"discard {card}"


def hard(view: SeatView[Notes], rng: Random) -> str:
    hand, pile, theirs = bits_of(view.hand), view.at(PILE).faces, _taken_by_opponent(view)
    unseen = ALL_CARDS - hand - bits_of(pile) - theirs
    draws = DRAWS_AHEAD * view.at(DECK).count / 31

    def outlook(kept: int) -> float:
        """The deadwood, less what the coming draws are likely to meld."""
        deadwood = _deadwood(kept)
        if not deadwood:
            return -inf
        melds = [meld for meld in melds_in(kept | unseen) if (meld & unseen).bit_count() <= 1]
        outs = {meld & unseen for meld in melds} - {0}
        gains = (deadwood - (_after_discard(kept, out, melds) or -GIN_WORTH) for out in outs)
        return deadwood - draws * sum(max(gain, 0) for gain in gains) / unseen.bit_count()

    if "take" in view.actions:
        top = BIT[pile[-1]]
        taking = min(outlook(hand + top - card) for card in each_of(hand))
        is_melded = not best_arrangement(hand | top).loose & top
        return _take_if(view, taking < outlook(hand) - (0 if is_melded else TAKE_MARGIN))
    held = (view.at(hand_of(3 - view.seat)).count - theirs.bit_count()) / unseen.bit_count()

    def danger(card: int) -> float:
        """How many melds the opponent is likely to be able to make with it."""
        pairs = (meld - card for meld in melds_in(card | theirs | unseen, THREES) if meld & card)
        return sum(held ** (pair & unseen).bit_count() for pair in pairs)

    least = min(_deadwood(hand - card) for card in _discards(view))
    if not least or (least <= MAX_DEADWOOD and view.at(DECK).count not in WORTH_WAITING):
        return easy(view, rng)
    card = min(_discards(view), key=lambda card: outlook(hand - card) + CAUTION * danger(card))
    return f"discard {CARD[card]}"


def _deadwood(hand: int) -> int:
    return best_arrangement(hand).deadwood


def _after_discard(hand: int, new: int, melds: list[int] = MELDS) -> int:
    """The least deadwood once this card has come, and a loose one has gone."""
    return min(
        deadwood - max(PIPS[card] for card in each_of(loose - (loose & new)))
        for deadwood, loose, _ in arrangements(hand | new, melds)
        if loose & ~new
    )


def _taken_by_opponent(view: SeatView[Notes]) -> int:
    """From the pile, and still held."""
    taken = bits_of({card for action in view.done("take") for card in action.cards.faces})
    return taken & ~bits_of(view.hand) & ~bits_of(view.at(PILE).faces)


def _discards(view: SeatView[Notes]) -> list[int]:
    return [bits_of(Request.parse(a).cards) for a in view.actions if a.startswith("discard")]


def _take_if(view: SeatView[Notes], is_wanted: bool) -> str:
    return "take" if is_wanted else "pass" if view.notes.is_offered else "draw"
