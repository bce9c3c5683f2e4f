"""Compare hold'em's referee with PokerKit, and replay our hand histories there.

    python -m benchmarks.holdem_oracle [--hands 5000] [--seed 0]

Two to ten players with unequal stacks act at random. Before each action both must agree on whose
turn it is, the call and the range of raises, and at the end on every stack. Each difference is
counted under its cause, and one with no known cause fails the run.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from pokerkit import (
    Automation,
    CheckingOrCalling,
    HandHistory,
    Mode,
    NoLimitTexasHoldem,
    State,
)

from dealer.rules.decks import Cards
from dealer.rules.next_shuffle import NextShuffle
from dealer.rules.referees.holdem.house_rules import USUAL_BLINDS
from dealer.rules.referees.holdem.phh import as_phh
from dealer.rules.referees.holdem.referee import Holdem
from dealer.rules.shuffling import LONG_SEED_BYTES, Seed

DEALT_BY_US = (Automation.HOLE_DEALING, Automation.CARD_BURNING, Automation.BOARD_DEALING)
AUTOMATIONS = tuple(each for each in Automation if each not in DEALT_BY_US)
UNEXPLAINED = "UNEXPLAINED"
SHORT_BLIND = "against a short big blind, it calls only the largest blind posted"
ODD_CHIPS = "it gives all the odd chips to one winner"
REOPENED = "it lets a short all-in reopen a street that has had no full bet"
LAST_CHECK = "it asks the last player with chips to check"


def random_hand(rng: Random) -> list[Holdem]:
    """Every position, to the end."""
    deepest = rng.choice([40, 150, 1_000])
    stacks = [rng.randint(1, deepest) for _ in range(rng.randint(2, 10))]
    shuffle = NextShuffle(Seed(rng.randbytes(LONG_SEED_BYTES)))
    positions = [game := Holdem.new(len(stacks), stacks=stacks).next_round(shuffle)]
    while not game.round_is_over:
        actions, raises = list(game.actions(game.betting.turn)), game.betting.raises
        actions += [action for action in actions if action in ("check", "call")] * 3
        actions += [f"raise {rng.choice(raises[:30])}"] if raises else []
        positions.append(game := game.after(game.betting.turn, rng.choice(actions)))
    return positions


def spelled(cards: Cards) -> str:
    return "".join(str(card).capitalize() for card in cards)


def catch_up(state: State, game: Holdem) -> Iterator[str]:
    """Deal PokerKit our board, as far as it has come."""
    while state.status:
        dealt = len(state.board_cards)
        if dealt < len(game.face_up) and state.can_burn_card("??"):
            state.burn_card("??")
            state.deal_board(spelled(game.face_up[dealt : max(dealt + 1, 3)]))
        elif game.round_is_over and state.can_check_or_call():
            with_chips = [
                at for at in state.player_indices if state.statuses[at] and state.stacks[at]
            ]
            is_known = len(with_chips) == 1 and not state.checking_or_calling_amount
            yield LAST_CHECK if is_known else UNEXPLAINED
            state.check_or_call()
        else:
            return


def differences_in_play(positions: list[Holdem]) -> Iterator[str]:
    first, end = positions[0], positions[-1]
    stacks, seats = end.notes.house.stacks, first.table.seats
    state = NoLimitTexasHoldem.create_state(
        AUTOMATIONS,
        True,
        0,
        USUAL_BLINDS,
        USUAL_BLINDS.big,
        stacks,
        len(seats),
        mode=Mode.TOURNAMENT,
    )
    for seat in seats:
        state.deal_hole(spelled(first.hand(seat)), seat - 1)
    for game, following in pairwise(positions):
        yield from catch_up(state, game)
        ours = game.betting
        if (state.actor_index, state.checking_or_calling_amount) != (ours.turn - 1, ours.to_call):
            yield SHORT_BLIND if has_short_blind(end) and not game.face_up else UNEXPLAINED
            return
        least = state.min_completion_betting_or_raising_to_amount
        greatest = state.max_completion_betting_or_raising_to_amount
        if (range(least, greatest + 1) if least else range(0)) != ours.raises:
            if has_short_blind(end) and not game.face_up:
                yield SHORT_BLIND
                return
            is_known = (
                "all-in" in (ours.why_not_raise() or "") and ours.largest_raise < ours.blinds.big
            )
            yield REOPENED if is_known else UNEXPLAINED
        match following.history[len(game.history)].text.split():
            case ["fold"]:
                state.fold()
            case ["raise", amount]:
                state.complete_bet_or_raise_to(int(amount))
            case _:
                state.check_or_call()
    yield from catch_up(state, end)
    yield from differences_in_stacks(state, end)


def differences_in_replay(end: Holdem, seat: int) -> Iterator[str]:
    """PokerKit mends a history that lacks a check, so the checks are counted too."""
    names = [f"Player {number}" for number in end.table.seats]
    [history] = HandHistory.loads_all(as_phh(1, end.view(seat).history, names))
    try:
        *_, state = history
    except ValueError:
        yield SHORT_BLIND if has_short_blind(end) else UNEXPLAINED
        return
    checks = sum(isinstance(operation, CheckingOrCalling) for operation in state.operations)
    found = list(differences_in_stacks(state, end))
    if checks != sum(action.endswith(" cc") for action in history.actions):
        found.append(UNEXPLAINED)
    yield from (
        SHORT_BLIND if cause == UNEXPLAINED and has_short_blind(end) else cause for cause in found
    )


def differences_in_stacks(state: State, end: Holdem) -> Iterator[str]:
    gaps = [abs(ours - theirs) for ours, theirs in zip(end.totals, state.stacks, strict=True)]
    if any(gaps):
        shares = sum(action.text == "win" for action in end.history)
        is_known = "in a tie" in end.result.headline and max(gaps) < shares
        yield ODD_CHIPS if is_known else UNEXPLAINED


def has_short_blind(game: Holdem) -> bool:
    return game.notes.house.stacks[game.betting.blind_seats[1] - 1] < USUAL_BLINDS.big


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=5_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng, in_play, in_replay = Random(options.seed), Counter(), Counter()
    for _ in range(options.hands):
        *_, end = positions = random_hand(rng)
        in_play.update(set(differences_in_play(positions)) or ["the same"])
        in_replay.update(
            set(differences_in_replay(end, rng.choice(end.table.seats))) or ["the same"]
        )
    for title, causes in [("Action by action", in_play), ("Replayed from PHH", in_replay)]:
        print(f"{title}, of {options.hands:,} hands:")
        for cause, count in causes.most_common():
            print(f"  {count:6,}  {cause}")
    sys.exit(UNEXPLAINED in in_play + in_replay)


if __name__ == "__main__":
    main()
