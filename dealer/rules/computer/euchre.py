"""Euchre. Easy plays by rules of thumb. Hard guesses the other hands many times over, plays each
guess out by those rules, and takes the bid or the card that did best.

Seats count from 0 here, and cards are bits in their order of worth once trumps are chosen: the
plain suits side by side from the nines up, and then the trumps. Partners' seats differ in one
bit, so ``one ^ other == 2`` says that two seats are partners.
"""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from random import Random
from typing import NamedTuple

from dealer.rules.bits import each_of, highest, lowest
from dealer.rules.computer.guessing import guess_hands
from dealer.rules.decks import TableCard
from dealer.rules.places import hand_of
from dealer.rules.referees.euchre import TRICKS, Euchre, Notes, height, makers_points, suit_of
from dealer.rules.referees.seat_view import SeatView
from tabletop.core.cards import Rank, Suit

PLAY_OUTS = 1_100
"""How many rounds Hard plays in its head for one choice."""
MAX_GUESSES = 180
WORTH_A_BID, WORTH_GOING_ALONE = 5.8, 8.5
LAST_PASS = 7

DECK = Euchre.game.deck.cards
PLAIN_SUITS = [0b001_001_001_001_001_001 << place for place in range(3)]
ACES = 0b111 << 15
TRUMPS = 0b1111_1111 << 18


def _bit(card: TableCard, trumps: Suit) -> int:
    above_nine = height(card, trumps) - Rank.NINE
    if suit_of(card, trumps) is trumps:
        return lowest(TRUMPS) << above_nine
    return 1 << 3 * above_nine + [suit for suit in Suit if suit is not trumps].index(card.suit)


BITS = {trumps: {card: _bit(card, trumps) for card in DECK} for trumps in Suit}
WHOLE_DECK = {trumps: sum(bits.values()) for trumps, bits in BITS.items()}
SUIT_OF = {card: suit for suit in (*PLAIN_SUITS, TRUMPS) for card in each_of(suit)}
TRUMP_WORTH = dict(zip(each_of(TRUMPS), (1.6, 1.6, 0, 1.7, 1.9, 2.1, 2.6, 3.2), strict=True))
"""From the nine up. The jack's own place is empty."""


class Bid(NamedTuple):
    trumps: Suit
    maker: int
    alone: bool

    @property
    def sits_out(self) -> int | None:
        return (self.maker + 2) % 4 if self.alone else None

    def __str__(self) -> str:
        return f"trumps {self.trumps.letter}{' alone' * self.alone}"


class Deal(NamedTuple):
    hands: Sequence[Sequence[TableCard]]
    turned: TableCard
    button: int


class Position(NamedTuple):
    """A trick in progress, with all that its players remember."""

    hands: list[int]
    out: int
    """The cards that may yet be played."""
    turn: int
    trick: tuple[tuple[int, int], ...] = ()
    """Each seat that has played to it, and its card."""
    tricks_made: int = 0


def easy(view: SeatView[Notes], rng: Random) -> str:
    me, turned = view.seat - 1, _turned(view)
    if not view.notes.trumps:
        deal = Deal([view.hand] * 4, turned, view.button - 1)
        return str(_bid(deal, me, view.notes.passes) or "pass")
    bid = _standing_bid(view)
    hand = _bits(view.hand, bid.trumps)
    if len(view.hand) > TRICKS:
        return _spell("discard", _discard(hand, BITS[bid.trumps][turned]), bid)
    (_, out, _, trick, _), _ = _recall(view, bid)
    if not trick:
        return _spell("play", _lead(hand, out ^ hand, me, bid.maker), bid)
    suit, (winner, best) = SUIT_OF[trick[0][1]], _winning(trick)
    is_last = len(trick) == 3 - bid.alone
    return _spell("play", _follow(hand, out ^ hand, suit, best, winner ^ me == 2, is_last), bid)


def hard(view: SeatView[Notes], rng: Random) -> str:
    return _best_card(view, rng) if view.notes.trumps else _best_bid(view, rng)


def _best_bid(view: SeatView[Notes], rng: Random) -> str:
    me, turned, passes = view.seat - 1, _turned(view), view.notes.passes
    bids = {str(bid): bid for s in Suit for bid in (Bid(s, me, False), Bid(s, me, True))}
    unseen = [card for card in DECK if card not in view.hand and card != turned]
    gains = dict.fromkeys(view.actions, 0)
    for _ in range(PLAY_OUTS // (len(gains) + 1)):
        rng.shuffle(unseen)
        hands = [unseen[start : start + TRICKS] for start in (0, 5, 10)]
        deal = Deal([*hands[:me], view.hand, *hands[me:]], turned, view.button - 1)
        for action in gains:
            bid = bids.get(action) or _later_bid(deal, passes + 1)
            gains[action] += _gain(me, bid, _first_lead(deal, bid))
    return max(gains, key=gains.__getitem__)


def _best_card(view: SeatView[Notes], rng: Random) -> str:
    me, bid = view.seat - 1, _standing_bid(view)
    now, _ = _recall(view, bid)
    verb = "discard" if len(view.hand) > TRICKS else "play"
    gains = {c: 0 for c in each_of(now.hands[me]) if _spell(verb, c, bid) in view.actions}
    for guess in _guesses(view, bid, min(MAX_GUESSES, PLAY_OUTS // len(gains)), rng):
        for card in gains:
            hands = [hand & ~card for hand in guess]
            trick = (*now.trick, (me, card)) if verb == "play" else ()
            then = Position(hands, now.out ^ card, me + 1, trick, now.tricks_made)
            gains[card] += _gain(me, bid, then)
    return _spell(verb, max(gains, key=gains.__getitem__), bid)


def _guesses(view: SeatView[Notes], bid: Bid, count: int, rng: Random) -> list[list[int]]:
    """Of all four hands. Those in which the maker had reason to bid are preferred."""
    now, lacks = _recall(view, bid)
    sizes = [view.at(hand_of(seat + 1)).count - now.hands[seat].bit_count() for seat in range(4)]
    unseen = now.out & ~sum(now.hands)
    buried = unseen.bit_count() - sum(sizes)
    guesses = []
    for _ in range(count if view.notes.passes == LAST_PASS or bid.maker == now.turn else 3 * count):
        *hands, _ = guess_hands(unseen, [*sizes, buried], [*lacks, 0], rng)
        guesses.append([sure | guessed for sure, guessed in zip(now.hands, hands, strict=True)])
    plays = (action for action in view.done("play") if action.seat == view.notes.maker)
    played = _bits((action.cards.faces[0] for action in plays), bid.trumps)
    return nlargest(count, guesses, key=lambda g: min(_worth(g[bid.maker] | played), WORTH_A_BID))


def _bits(cards: Iterable[TableCard], trumps: Suit) -> int:
    return sum(map(BITS[trumps].__getitem__, cards))


def _spell(verb: str, bit: int, bid: Bid) -> str:
    return next(f"{verb} {card}" for card in DECK if BITS[bid.trumps][card] == bit)


# What a seat remembers


def _turned(view: SeatView[Notes]) -> TableCard:
    return view.done("turn-up")[0].cards.faces[0]


def _standing_bid(view: SeatView[Notes]) -> Bid:
    return Bid(Suit(view.notes.trumps), view.notes.maker - 1, view.notes.alone)


def _recall(view: SeatView[Notes], bid: Bid) -> tuple[Position, list[int]]:
    """With only the cards that are known to be in each hand, and those that each seat lacks."""
    hands, lacks, out, made = [0] * 4, [0] * 4, WHOLE_DECK[bid.trumps], 0
    trick: list[tuple[int, int]] = []
    for action in view.done("take", "turn-down", "discard", "play", "trick"):
        seat, card = action.seat - 1, _bits(action.cards.faces, bid.trumps)
        if action.verb == "take":
            hands[seat] = card
        elif action.verb in ("turn-down", "discard"):
            out ^= card
        elif action.verb == "trick":
            trick, made = [], made + ((seat - bid.maker) % 2 == 0)
        else:
            trick.append((seat, card))
            if not card & (suit := SUIT_OF[trick[0][1]]):
                lacks[seat] |= suit
            hands[seat] &= ~card
            out ^= card
    hands[view.seat - 1] = _bits(view.hand, bid.trumps)
    return Position(hands, out, view.seat - 1, tuple(trick), made), lacks


# Rules of thumb. ``others`` is the cards that somebody else may hold.


def _worth(hand: int) -> float:
    trumps = each_of(hand & TRUMPS)
    voids = sum(not hand & suit for suit in PLAIN_SUITS) if len(trumps) > 1 else 0
    return sum(TRUMP_WORTH[card] for card in trumps) + 1.2 * (hand & ACES).bit_count() + 0.4 * voids


def _bid(deal: Deal, seat: int, passes: int) -> Bid | None:
    hand, suit = deal.hands[seat], deal.turned.suit
    if passes >= 4:
        worths = {other: _worth(_bits(hand, other)) for other in Suit if other is not suit}
        suit = max(worths, key=worths.__getitem__)
        worth = worths[suit]
    elif seat == deal.button:
        worth = _worth(_with_turned_card(_bits(hand, suit), BITS[suit][deal.turned]))
    else:
        # The turned card would go to the button, who is a partner or an opponent.
        share = 0.3 if seat ^ deal.button == 2 else -0.4
        worth = _worth(_bits(hand, suit)) + share * TRUMP_WORTH[BITS[suit][deal.turned]]
    is_stuck = passes == LAST_PASS
    return Bid(suit, seat, worth >= WORTH_GOING_ALONE) if worth >= WORTH_A_BID or is_stuck else None


def _with_turned_card(hand: int, turned: int) -> int:
    return (hand | turned) ^ _discard(hand | turned, turned)


def _discard(hand: int, turned: int = 0) -> int:
    """A card that is alone in its suit, to trump that suit later. Otherwise the lowest."""
    singles = sum(hand & suit for suit in PLAIN_SUITS if (hand & suit).bit_count() == 1)
    return lowest(singles & ~ACES or hand ^ turned)


def _lead(hand: int, others: int, seat: int, maker: int) -> int:
    """The makers draw trumps. Otherwise a card that is the best of its suit, or else a low one."""
    trumps, plain = hand & TRUMPS, hand & ~TRUMPS
    if not plain or (seat == maker and trumps > others):
        return highest(trumps)
    if seat ^ maker == 2 and trumps and (trumps > others or (others & TRUMPS).bit_count() > 4):
        return highest(trumps)
    if seat == maker and trumps.bit_count() > 2:
        return lowest(trumps)
    best = highest(plain)
    return best if best > others & SUIT_OF[best] else lowest(plain)


def _follow(hand: int, others: int, suit: int, best: int, is_partners: bool, is_last: bool) -> int:
    """Leave a trick that the partner is likely to win. Otherwise win it if possible."""
    cards = hand & suit or hand
    winners = cards & (suit | TRUMPS) & -best
    if not winners or (is_partners and (is_last or best > others & suit)):
        return _discard(hand) if hand & TRUMPS and not hand & suit else lowest(cards)
    is_sure = winners > others & suit
    return highest(winners) if hand & suit and is_sure and not is_last else lowest(winners)


# Playing a guess out


def _later_bid(deal: Deal, passes: int) -> Bid:
    bid = _bid(deal, (deal.button + 1 + passes) % 4, passes)
    return bid or _later_bid(deal, passes + 1)


def _first_lead(deal: Deal, bid: Bid) -> Position:
    hands = [_bits(hand, bid.trumps) for hand in deal.hands]
    if bid.trumps is deal.turned.suit:
        hands[deal.button] = _with_turned_card(hands[deal.button], BITS[bid.trumps][deal.turned])
    return Position(hands, WHOLE_DECK[bid.trumps], deal.button + 1)


def _winning(trick: Sequence[tuple[int, int]]) -> tuple[int, int]:
    can_win = SUIT_OF[trick[0][1]] | TRUMPS
    return max(trick, key=lambda played: played[1] & can_win)


def _gain(me: int, bid: Bid, position: Position) -> int:
    """What this seat's side wins or loses when the round is played out."""
    hands, out, seat, trick, made = position
    sits_out, side, count, players = bid.sits_out, bid.maker % 2, len(trick), 4 - bid.alone
    suit, (winner, best) = (SUIT_OF[trick[0][1]], _winning(trick)) if trick else (0, (0, 0))
    while True:
        if count == players:
            seat, count, made = winner, 0, made + (winner % 2 == side)
            if not hands[winner]:
                return makers_points(made, bid.alone) * (1 if me % 2 == side else -1)
        if (seat := seat % 4) == sits_out:
            seat = (seat + 1) % 4
        hand, count = hands[seat], count + 1
        if count == 1:
            card = best = _lead(hand, out ^ hand, seat, bid.maker)
            suit, winner = SUIT_OF[card], seat
        else:
            card = _follow(hand, out ^ hand, suit, best, winner ^ seat == 2, count == players)
            if card & (suit | TRUMPS) > best:
                best, winner = card, seat
        hands[seat] ^= card
        out ^= card
        seat += 1
