"""Hold'em. Both levels deal out the rest of the hand many times, to see how often they win.

Easy supposes that the others may hold anything, calls too much and bets small. Hard weighs each
pair of cards that an opponent could hold by how well it fits their bets, and bets more with more.
"""

from collections.abc import Sequence
from itertools import combinations
from math import log2
from random import Random

import numpy as np
from numpy.typing import NDArray

from dealer.rules.decks import Cards
from dealer.rules.places import BOARD
from dealer.rules.referees.holdem.betting import Betting
from dealer.rules.referees.holdem.chips import STREETS, Chips
from dealer.rules.referees.holdem.hands import faces
from dealer.rules.referees.holdem.referee import Notes
from dealer.rules.referees.seat_view import SeatView
from poker.rules.codes import NO_CARD, Codes, codes_of
from poker.rules.evaluation import score
from poker.rules.variants import HOLDEM

Shares = NDArray[np.float64]
"""A number from 0 to 1 for each of ``HOLDINGS``."""

HOLDINGS: Codes = np.array(list(combinations(range(NO_CARD), 2)), np.uint8)
EASY_DEALS, HARD_DEALS = 150, 1_100
BLUFFS = 0.12
"""How likely Hard thinks it that a weak hand bets as a strong one would."""


def easy(view: SeatView[Notes], rng: Random) -> str:
    betting = view.notes.betting
    equity, opponents = equity_against_any(view, EASY_DEALS, rng), len(betting.still_in) - 1
    lead = _lead(equity, opponents)
    is_bluff = not betting.to_call and rng.random() < 0.08
    if betting.raises and (is_bluff or (lead > 0.7 and rng.random() < 0.5)):
        return _raise_by(betting, rng.choice([0.35, 0.5]))
    hope = 0.15 / opponents - _risk(betting) * 0.25
    return _call_if(betting, equity + hope > _price(betting))


def hard(view: SeatView[Notes], rng: Random) -> str:
    betting, to_come = view.notes.betting, HOLDEM.board_size - view.at(BOARD).count
    is_first_street = to_come == HOLDEM.board_size
    if is_first_street and betting.highest == betting.blinds.big:
        return _opening(view, rng)
    ranges = _ranges(view)
    if is_first_street:
        # Most of those who have not yet chosen to play will fold.
        ranges = {s: each for s, each in ranges.items() if betting.of(s).acted_at} or ranges
    equity = _equity(view, list(ranges.values()), HARD_DEALS, rng)
    lead = _lead(equity, len(ranges))
    if betting.raises:
        if lead > (0.66 if betting.to_call else 0.58):
            return _raise_by(betting, _size(lead, rng))
        if rng.random() < _chance_of_a_bluff(betting, equity, to_come, len(ranges)):
            return _raise_by(betting, _size(rng.uniform(0.6, 0.9), rng))
    # A hand that must face more bets does not always get to see its share.
    more_to_pay = 0.04 if to_come and _risk(betting) < 1 else 0
    return _call_if(betting, equity - more_to_pay > _price(betting))


def _opening(view: SeatView[Notes], rng: Random) -> str:
    """Before the flop, when nobody has raised. The more opponents, the fewer hands it plays."""
    betting = view.notes.betting
    [standing] = STARTING_STANDINGS[_holding(view.hand, at_least=2)]
    playable = 1.3 / len(betting.still_in)
    if betting.raises and (1 - standing < playable * 0.65 or rng.random() < playable * 0.1):
        return _raise_by(betting, rng.choice([0.75, 1, 1.25]))
    is_half_paid = betting.to_call < betting.blinds.big
    return _call_if(betting, 1 - standing < playable * (1.4 if is_half_paid else 1))


def _lead(equity: float, opponents: int) -> float:
    """The equity on one scale for any number of opponents, where a fair share is a half."""
    return float(equity ** (1 / log2(opponents + 1)))


def _chance_of_a_bluff(betting: Betting, equity: float, to_come: int, opponents: int) -> float:
    """How often to bluff: with a draw that may yet win, or at the end with no other way to."""
    if opponents > 2 or any(stake.is_all_in for stake in betting.still_in):
        return 0
    suits_a_bluff = 0.3 < equity < 0.45 if to_come else equity < 0.2
    return suits_a_bluff * (0.04 if betting.to_call else 0.2) / opponents


def _size(lead: float, rng: Random) -> float:
    """As a share of the pot. Chance blurs it, so that a size does not give the hand away."""
    return (0.5 + 2.5 * (lead - 0.55)) * rng.uniform(0.8, 1.25)


def _raise_by(betting: Betting, share_of_pot: float) -> str:
    """In whole small blinds, as people bet, and all in rather than keep a scrap."""
    raises, bet = betting.raises, betting.raise_of(share_of_pot)
    bet = max(bet - bet % betting.blinds.small, raises[0])
    return f"raise {raises[-1] if bet > 0.7 * raises[-1] else bet}"


def _call_if(betting: Betting, is_worth_it: bool) -> str:
    if not betting.to_call:
        return "check"
    return "call" if is_worth_it else "fold"


def _price(betting: Betting) -> float:
    """The equity at which a call breaks even. Chips that it cannot match are not there to win."""
    matched = betting.of(betting.turn).put_in + betting.to_call
    pot = sum(min(stake.put_in, matched) for stake in betting.stakes)
    return betting.to_call / (pot + betting.to_call)


def _risk(betting: Betting) -> float:
    """The share of its stack that a call takes."""
    return betting.to_call / betting.of(betting.turn).stack


def _ranges(view: SeatView[Notes]) -> dict[int, Shares]:
    """For each opponent who is still in, how well each holding fits what they have done."""
    others = [stake.seat for stake in view.notes.betting.still_in if stake.seat != view.seat]
    ranges = {seat: np.ones(len(HOLDINGS)) for seat in others}
    standings, board, chips = STARTING_STANDINGS, view.at(BOARD).faces[:0], Chips()
    for action in view.history:
        before, chips = chips, chips.after(action)
        if action.verb in STREETS:
            board += action.transfers[-1].cards.faces
            standings = _standings(score(HOLDEM, _codes(board)[None], HOLDINGS[None])[0])
        elif action.seat in ranges and action.verb in ("call", "raise"):
            share_of_pot = min((chips.total - before.total) / before.total, 3)
            # The larger the bet, the better the least hand that would make it.
            least = share_of_pot / (share_of_pot + (0.7 if action.verb == "raise" else 1.2))
            fit = np.clip(0.5 + (standings - least) * 4, BLUFFS, 1)
            ranges[action.seat] *= fit
    return ranges


def equity_against_any(view: SeatView[Notes], deals: int, rng: Random) -> float:
    opponents = len(view.notes.betting.still_in) - 1
    return _equity(view, [np.ones(len(HOLDINGS))] * opponents, deals, rng)


def _equity(view: SeatView[Notes], ranges: Sequence[Shares], deals: int, rng: Random) -> float:
    """Its share of the pot over many deals. Two opponents may be given the same card: that
    changes the answer little, and with nine of them most deals would otherwise be thrown away.
    """
    chance = np.random.default_rng(rng.getrandbits(64))
    own, board = _codes(view.hand), _codes(view.at(BOARD).faces)
    is_possible = ~_holding(view.hand + view.at(BOARD).faces, at_least=1)
    hands = [np.tile(own, (deals, 1))]
    for fit in ranges:
        weights = fit * is_possible
        hands.append(chance.choice(HOLDINGS, deals, p=weights / weights.sum()))
    # The rest of each board is the cards that draw the lowest lots, of those that nobody has.
    lots = chance.random((deals, NO_CARD))
    lots[:, board] = -1
    np.put_along_axis(lots, np.hstack(hands), 1, axis=1)
    boards = lots.argpartition(HOLDEM.board_size)[:, : HOLDEM.board_size].astype(np.uint8)
    strengths = score(HOLDEM, boards, np.stack(hands, axis=1))
    wins = strengths == strengths.max(axis=1, keepdims=True)
    return float((wins[:, 0] / wins.sum(axis=1)).mean())


def _codes(cards: Cards) -> Codes:
    return np.frombuffer(codes_of(faces(cards)), np.uint8)


def _holding(cards: Cards, at_least: int) -> NDArray[np.bool_]:
    """Which holdings have so many of these cards."""
    found: NDArray[np.bool_] = np.isin(HOLDINGS, _codes(cards)).sum(axis=1) >= at_least
    return found


def _standings(strengths: NDArray[np.number]) -> Shares:
    """The share of all holdings that each is at least as good as."""
    return np.sort(strengths).searchsorted(strengths, side="right") / len(strengths)


def _starting_strengths() -> NDArray[np.number]:
    """A rule of thumb: high cards count most, then a pair, one suit, and ranks that are close."""
    (low, high), (one_suit, other_suit) = HOLDINGS.T.astype(int) // 4, HOLDINGS.T % 4
    is_pair, is_suited, is_close = low == high, one_suit == other_suit, high - low <= 2
    strengths: NDArray[np.number] = 2 * high + low + 20 * is_pair + 3 * is_suited + is_close
    return strengths


STARTING_STANDINGS = _standings(_starting_strengths())
