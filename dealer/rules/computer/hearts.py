"""Hearts. Easy plays by rules of thumb. Hard guesses the other hands many times over, plays each
guess out by those rules, and takes the card that did best.

Cards are bits here, and seats count from 0.
"""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from dealer.rules.bits import ALL_CARDS, CARD, SUIT, bits_of, each_of, highest, lowest
from dealer.rules.computer.guessing import guess_hands
from dealer.rules.decks import read
from dealer.rules.places import hand_of
from dealer.rules.referees.actions import Request
from dealer.rules.referees.hearts import ALL_POINTS, Notes
from dealer.rules.referees.seat_view import SeatView
from tabletop.core.cards import Suit

WORK = 22_000
"""How many cards Hard plays in its head for one choice."""
MAX_GUESSES = 160

HEARTS, SPADES = SUIT[Suit.HEARTS], SUIT[Suit.SPADES]
QUEEN, ABOVE_QUEEN = bits_of(read("QS")), bits_of(read("KS AS"))
SUITS = tuple(SUIT.values())
SUIT_OF = {bit: SUIT[card.suit] for bit, card in CARD.items()}
RANK_OF = {bit: int(card.rank) for bit, card in CARD.items()}


def easy(view: SeatView[Notes], rng: Random) -> str:
    if view.notes.yet_to_pass:
        return _spell_pass(sorted(each_of(bits_of(view.hand)), key=RANK_OF.__getitem__)[-3:])
    hand, allowed, known = bits_of(view.hand), _allowed(view), _recall(view)
    if not known.trick:
        return _spell_play(_lead(allowed, ALL_CARDS & ~hand))
    if allowed & SUIT_OF[known.trick[0]]:
        best = highest(sum(known.trick) & SUIT_OF[known.trick[0]])
        return _spell_play(_follow(allowed, best, sum(known.trick), len(known.trick) == 3))
    return _spell_play(_throw_away(allowed, ALL_CARDS & ~hand))


def hard(view: SeatView[Notes], rng: Random) -> str:
    hand = bits_of(view.hand)
    if view.notes.yet_to_pass:
        return _spell_pass(min(combinations(each_of(hand), 3), key=lambda c: _risk(hand - sum(c))))
    me, known = view.seat - 1, _recall(view)
    held = [hand if seat == me else known.passed[seat] & ~known.played for seat in range(4)]
    sizes = [view.at(hand_of(seat + 1)).count - held[seat].bit_count() for seat in range(4)]
    left = ALL_CARDS & ~known.played
    costs = dict.fromkeys(_distinct(_allowed(view), left & ~hand | sum(known.trick)), 0)
    guesses = min(MAX_GUESSES, WORK // (len(costs) * left.bit_count())) if len(costs) > 1 else 0
    for _ in range(guesses):
        guess = guess_hands(left - sum(held), sizes, known.lacks, rng)
        for card in costs:
            hands = [sure | guessed for sure, guessed in zip(held, guess, strict=True)]
            hands[me] ^= card
            points = _play_out(hands, [*known.trick, card], me, list(known.points))
            costs[card] += 4 * points[me] - sum(points)
    return _spell_play(min(costs, key=costs.__getitem__))


def _spell_play(card: int) -> str:
    return f"play {CARD[card]}"


def _spell_pass(cards: Sequence[int]) -> str:
    return str(Request.parse(" ".join(["pass", *(str(CARD[card]) for card in cards)])))


def _allowed(view: SeatView[Notes]) -> int:
    return sum(bits_of(Request.parse(action).cards) for action in view.actions)


def _distinct(cards: int, others: int) -> list[int]:
    """One of each run of cards that no other player's card separates, since those play alike."""
    found: list[int] = []
    for card in each_of(cards):
        last = found[-1] if found else 0
        if not last & SUIT_OF[card] or (card | last) & QUEEN or others & card - last:
            found.append(card)
    return found


# What a seat remembers


class Memory(NamedTuple):
    played: int
    trick: list[int]
    points: list[int]
    lacks: list[int]
    """For each seat, the cards that its play has shown it not to hold."""
    passed: list[int]
    """To each seat, as far as this one knows."""


def _recall(view: SeatView[Notes]) -> Memory:
    played, points, lacks, passed = 0, [0] * 4, [0] * 4, [0] * 4
    trick: list[int] = []
    for action in view.done("pass", "play", "trick"):
        seat, (cards, _, destination) = action.seat - 1, action.transfers[0]
        if action.verb == "pass":
            passed[destination.seat - 1] = bits_of(cards.faces)
        elif action.verb == "trick":
            points[seat] += _points(sum(trick))
            trick = []
        else:
            card = bits_of(cards.faces)
            if trick and not card & SUIT_OF[trick[0]]:
                lacks[seat] |= SUIT_OF[trick[0]]
            if not trick and card & HEARTS and not played & HEARTS:
                lacks[seat] |= ALL_CARDS & ~HEARTS
            trick.append(card)
            played |= card
    return Memory(played, trick, points, lacks, passed)


# Rules of thumb. ``others`` is what the other three still hold between them.


def _lead(cards: int, others: int) -> int:
    """A low card of a short suit, or a spade to hunt the queen. Go high while all can follow."""
    choice, least = 0, 1000.0
    for suit in SUITS:
        if mine := cards & suit:
            card, theirs = lowest(mine), others & suit
            below, above = (theirs & card - 1).bit_count(), (theirs & -card).bit_count()
            risk = (below + 0.3) / (below + above) if above else 2.0
            if suit == SPADES and (cards | others) & QUEEN:
                risk += 3 if card >= QUEEN else 1 if mine >= QUEEN else -1
            if (risk := risk + 0.25 * mine.bit_count()) < least:
                is_safe = theirs.bit_count() > 8 and not suit & (HEARTS | SPADES)
                choice, least = highest(mine) if is_safe else card, risk
    return choice


def _follow(cards: int, best: int, trick: int, is_last: bool) -> int:
    """Duck as high as possible. A trick that is safe or cannot be ducked takes a high card."""
    under = cards & best - 1
    if under & QUEEN:
        return QUEEN
    cards = cards & ~QUEEN or cards
    if is_last and not trick & (HEARTS | QUEEN):
        return highest(cards)
    if under:
        return highest(under)
    if is_last or not best & (HEARTS | SPADES):
        return highest(cards)
    return lowest(cards) if best & HEARTS else highest(cards & ~ABOVE_QUEEN or cards)


def _throw_away(cards: int, others: int) -> int:
    """The queen, a spade that could catch it, or else the top of the most dangerous suit."""
    if cards & QUEEN:
        return QUEEN
    if cards & ABOVE_QUEEN and others & QUEEN:
        return highest(cards & ABOVE_QUEEN)
    choice, most = 0, -1
    for suit in SUITS:
        if mine := cards & suit:
            danger = RANK_OF[highest(mine)] + RANK_OF[lowest(mine)] + 6 * (suit == HEARTS)
            if (danger := danger if others & suit else 0) > most:
                choice, most = highest(mine), danger
    return choice


def _risk(hand: int) -> float:
    """How badly the ten cards that are kept are likely to do."""
    guards = (hand & SPADES & QUEEN - 1).bit_count()
    exposed = max(0, 4 - guards)
    risk = 7.0 * exposed * bool(hand & QUEEN) + 4.0 * exposed * (hand & ABOVE_QUEEN).bit_count()
    risk += 2.0 * exposed
    for suit in SUITS:
        ranks = [RANK_OF[card] for card in each_of(hand & suit)]
        if suit != SPADES:
            # Each lower card of a suit can duck one trick for those above it.
            height = sum(max(0, rank - 4 - 2 * lower) for lower, rank in enumerate(ranks))
            risk += height * (1.3 if suit == HEARTS else 0.8) + 1.5 * min(len(ranks), 3)
    return risk


# Playing a guess out


def _points(cards: int) -> int:
    return (cards & HEARTS).bit_count() + (13 if cards & QUEEN else 0)


def _play_out(hands: list[int], begun: list[int], seat: int, points: list[int]) -> list[int]:
    """What each seat scores for the round. ``seat`` has just played the last card of ``begun``."""
    trick, count, suit, left = sum(begun), len(begun), SUIT_OF[begun[0]], sum(hands)
    best = highest(trick & suit)
    winner = (seat - count + 1 + begun.index(best)) % 4
    while True:
        for position in range(count, 4):
            hand = hands[seat := (seat + 1) % 4]
            if not hand & suit:
                card = _throw_away(hand, left ^ hand)
            elif (card := _follow(hand & suit, best, trick, position == 3)) > best:
                best, winner = card, seat
            hands[seat] ^= card
            left ^= card
            trick |= card
        points[winner] += _points(trick)
        if not left & (HEARTS | QUEEN):
            return [ALL_POINTS - p for p in points] if ALL_POINTS in points else points
        hand = hands[seat := winner]
        allowed = hand if HEARTS & ~left else hand & ~HEARTS or hand
        trick = best = _lead(allowed, left ^ hand)
        hands[seat] ^= best
        left ^= best
        count, suit = 1, SUIT_OF[best]
