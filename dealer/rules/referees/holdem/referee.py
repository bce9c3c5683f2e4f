"""The referee of an evening. Its ``totals`` are the stacks between hands."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from dealer.rules.decks import Cards
from dealer.rules.games import GAMES
from dealer.rules.next_shuffle import NextShuffle
from dealer.rules.places import BOARD, DECK, DISCARDS
from dealer.rules.referees.actions import Request, SeenAction
from dealer.rules.referees.holdem import narration
from dealer.rules.referees.holdem.betting import Betting, Stake
from dealer.rules.referees.holdem.chips import STREETS
from dealer.rules.referees.holdem.hands import best_five, best_hand, equities, in_words
from dealer.rules.referees.holdem.house_rules import USUAL_BLINDS, HouseRules
from dealer.rules.referees.holdem.pots import pot_name, pots_of
from dealer.rules.referees.offers import Button, Fact, Hint
from dealer.rules.referees.referee import Referee
from dealer.rules.referees.results import Group, Score
from dealer.rules.state import TableState
from dealer.rules.visibility import Visibility
from tabletop.core.refusals import Refusal

AMOUNT = re.compile("[1-9][0-9]{0,11}")
NO_HAND = Betting((), USUAL_BLINDS)
NEXT_STREET = {0: "flop", 3: "turn", 4: "river"}
"""By the number of cards on the board."""


@dataclass(frozen=True)
class Notes:
    house: HouseRules
    bought: tuple[int, ...]
    """All the chips that each seat has been given."""
    betting: Betting = NO_HAND
    empty: tuple[int, ...] = ()
    sitting_out: tuple[int, ...] = ()
    is_ended: bool = False


class Holdem(Referee[Notes]):
    game = GAMES["holdem"]
    shuffles_evenly = True
    keeps_empty_seats = True
    how_to_play = (
        "Make the best five cards from your own two and the five that come to the board.",
        "Two players post the blinds. There is betting after the deal, and after the flop "
        "(three cards), the turn and the river (one each).",
        "Fold to give up the hand, check if there is nothing to pay, call to match the highest "
        "bet, or raise it by at least the big blind and the largest raise of this street.",
        "You can always go all in for less, and can then win from each player only as much as you "
        "put in. The rest is a side pot for the others.",
        "The best hand takes the pot, or the last player who has not folded. A tie splits it.",
        "The last player with chips wins. If the dealer ends the evening sooner, whoever has won "
        "the most does. Chips have no value.",
    )

    # An evening

    @classmethod
    def new(cls, players: int, **choices: Any) -> Self:
        cls.game.refuse_unless_it_seats(players)
        house = HouseRules.chosen(players, **choices)
        return cls(TableState.fresh(players, cls.game), Notes(house, house.stacks), house.stacks)

    def seated(self, taken: frozenset[int]) -> Self:
        """A seat has chips from when it is first taken, and keeps them if it is left."""
        game = self if self.round_number else self._with_no_chips()
        for seat in taken:
            if not game.notes.bought[seat - 1]:
                game = game._give_stack(seat)
        return game.with_notes(empty=tuple(seat for seat in self.table.seats if seat not in taken))

    def sit_out(self, seat: int, *, is_out: bool = True) -> Self:
        """From the next hand on."""
        if is_out == (seat in self.notes.sitting_out):
            raise Refusal(f"That seat is {'sitting out' if is_out else 'in'} already.")
        others = tuple(other for other in self.notes.sitting_out if other != seat)
        return self.with_notes(sitting_out=(*others, seat) if is_out else others)

    def given_to_computer(self, seat: int) -> Self:
        return self.sit_out(seat, is_out=False) if seat in self.notes.sitting_out else self

    def may_buy_in(self, seat: int) -> bool:
        is_out = self.notes.bought[seat - 1] and not self.scores[seat]
        return bool(self.notes.house.buys_in_again and is_out and not self.winners)

    def buy_in(self, seat: int) -> Self:
        if not self.may_buy_in(seat):
            raise Refusal(
                "Only a player who is out can buy in again, and only if the table allows it."
            )
        return self._give_stack(seat)

    def end_evening(self) -> Self:
        """A hand that is in play is finished first."""
        if self.notes.is_ended:
            raise Refusal("This is the last hand already.")
        return self.with_notes(is_ended=True)

    def with_another_seat(self) -> Self:
        """For a latecomer, who gets as many chips as the last seat did."""
        house, count = self.notes.house, self.table.seat_count + 1
        self.game.refuse_unless_it_seats(count)
        game = replace(self, table=replace(self.table, seat_count=count), totals=(*self.totals, 0))
        house = replace(house, stacks=(*house.stacks, house.stacks[-1]))
        return game.with_notes(house=house, bought=(*self.notes.bought, 0))

    def next_round(self, shuffle: NextShuffle) -> Self:
        if len(self.seats_in_play) < 2 and not self.winners:
            raise Refusal("A hand needs two players who have chips and are not sitting out.")
        return super().next_round(shuffle)

    @property
    def seats_in_play(self) -> Sequence[int]:
        away = self.notes.empty + self.notes.sitting_out
        return [seat for seat, stack in self.scores.items() if stack and seat not in away]

    @property
    def nets(self) -> dict[int, int]:
        """What each seat that has had chips has won or lost in the finished hands."""
        bought = dict(enumerate(self.notes.bought, start=1))
        return {seat: stack - bought[seat] for seat, stack in self.scores.items() if bought[seat]}

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.round_is_over:
            return ()
        if self.notes.is_ended:
            return tuple(seat for seat, net in self.nets.items() if net == max(self.nets.values()))
        with_chips = self.first_to(1)
        return with_chips if len(with_chips) == 1 and not self.notes.house.buys_in_again else ()

    def _with_no_chips(self) -> Self:
        nothing = (0,) * self.table.seat_count
        return replace(self, totals=nothing).with_notes(bought=nothing)

    def _give_stack(self, seat: int) -> Self:
        totals, bought = list(self.totals), list(self.notes.bought)
        totals[seat - 1] += self.notes.house.stacks[seat - 1]
        bought[seat - 1] += self.notes.house.stacks[seat - 1]
        return replace(self, totals=tuple(totals)).with_notes(bought=tuple(bought))

    # A hand

    @property
    def betting(self) -> Betting:
        return self.notes.betting

    @property
    def face_up(self) -> Cards:
        return self.table.at(BOARD)

    def begin(self) -> Self:
        from_the_left = sorted(self.seats_in_play, key=lambda seat: seat <= self.table.button)
        stacks = {seat: self.scores[seat] for seat in from_the_left}
        betting = Betting.start(stacks, self.notes.house.blinds_in(self.round_number))
        game = self.turn_to(0).with_remarks(
            stacks=[[seat, stack] for seat, stack in stacks.items()]
        )
        blinds = zip(betting.blind_seats, ("small", "big"), betting.blinds, strict=True)
        for seat, size, blind in blinds:
            posted = betting.of(seat)
            game = game.announce(f"blind {size} {blind}", seat)
            game = game.with_remarks(chips=posted.bet, stack=posted.stack)
        return game._go_on(betting)

    def buttons(self, seat: int) -> list[Button]:
        call, raises = f"Call {self.betting.to_call:,}", self.betting.raises
        buttons = [Button("Fold", "fold"), Button("Check", "check"), Button(call, "call")]
        if len(raises) > 1:
            buttons.append(Button("Raise", f"raise {raises[0]}"))
        return [*buttons, Button("All in", f"raise {raises[-1]}")] if raises else buttons

    def fault(self, seat: int, request: Request) -> str | None:
        to_call = self.betting.to_call
        match request:
            case "fold" | "call", [], []:
                return None if to_call else "There is nothing to call, so you can check."
            case "check", [], []:
                return f"You cannot check: there is {to_call:,} to call." if to_call else None
            case "raise", [], amount:
                return self.betting.why_not_raise() or self._fault_in_size(" ".join(amount))
        return self.not_now(seat)

    def _fault_in_size(self, amount: str) -> str | None:
        raises = self.betting.raises
        if AMOUNT.fullmatch(amount) and int(amount) in raises:
            return None
        if len(raises) == 1:
            return f"Your only raise is to {raises[0]:,}, which is all in."
        return f"Raise to a whole number from {raises[0]:,} to {raises[-1]:,}."

    def perform(self, seat: int, request: Request) -> Self:
        before = self.betting
        if request.verb == "fold":
            return self._go_on(before.fold())
        after = before.raise_to(int(*request.details)) if request.details else before.call()
        stack = after.of(seat).stack
        chips = before.of(seat).stack - stack
        return self.with_remarks(chips=chips, stack=stack, over=before.highest)._go_on(after)

    def _go_on(self, betting: Betting) -> Self:
        """To the next seat that has a choice, or to the end of the hand."""
        if betting.turn:
            return self.with_notes(betting=betting).turn_to(betting.turn)
        game = self.turn_to(0)._gather_bets(betting)
        still_in = game.betting.still_in
        if len(still_in) == 1:
            return game._pay_out()
        if len(game.face_up) in NEXT_STREET and sum(not s.is_all_in for s in still_in) > 1:
            return game._deal_street()._go_on(game.betting.next_street())
        game = game.announce("show")
        for stake in still_in:
            game = game.show(stake.seat)
        while len(game.face_up) in NEXT_STREET:
            shares = equities(game._shown_hands, game.face_up)
            game = game.with_remarks(equities=list(map(list, shares.items())))._deal_street()
        return game._pay_out()

    def _gather_bets(self, betting: Betting) -> Self:
        game = self.with_notes(betting=betting.gathered())
        seat, chips = betting.unmatched
        if not chips:
            return game
        stack = game.betting.of(seat).stack
        return game.announce("return", seat).with_remarks(chips=chips, stack=stack)

    def _deal_street(self) -> Self:
        street = NEXT_STREET[len(self.face_up)]
        game = self.announce(street).move(self.top(1), DECK, DISCARDS)
        return game.move(game.top(STREETS[street]), DECK, BOARD)

    @property
    def _shown_hands(self) -> dict[int, Cards]:
        hands = {seat: self.hand(seat) for seat in self.betting.seats}
        return {seat: hand for seat, hand in hands.items() if self.table.shown.issuperset(hand)}

    def _pay_out(self) -> Self:
        hands = {seat: best_hand(own, self.face_up) for seat, own in self._shown_hands.items()}
        strengths = {seat: hand.strength for seat, hand in hands.items()}
        game, pots, won = self, pots_of(self.betting.stakes), Counter[int]()
        for index, pot in enumerate(pots):
            is_contested, name = len(pot.seats) > 1, pot_name(index, len(pots))
            shares = pot.shares(strengths) if is_contested else {pot.seats[0]: pot.chips}
            won.update(shares)
            for seat, chips in shares.items():
                hand = hands[seat].description if is_contested else ""
                game = game.announce("win", seat)
                game = game.with_remarks(chips=chips, of=pot.chips, pot=name, hand=hand)
        seen = [action.as_seen(Visibility(), game.table) for action in game.history]
        scores = sorted(self._score(stake, won[stake.seat]) for stake in self.betting.stakes)
        return game.end_round(narration.outcome(seen), scores)

    def _score(self, stake: Stake, won: int) -> Score:
        seat, points = stake.seat, won - stake.put_in
        if not (own := self._shown_hands.get(seat)):
            return Score(seat, points, "Folded" if stake.has_folded else "Everyone else folded")
        five = Group("Best five", best_five(own, self.face_up))
        return Score(seat, points, in_words(own, self.face_up), (five,))

    # For the page, and for storage

    def question(self, seat: int) -> str:
        to_call = self.betting.to_call
        if to_call == self.betting.of(seat).stack:
            return f"Call with your last {to_call:,}, or fold."
        if not to_call:
            return "Check, or raise."
        return f"Call {to_call:,}, {'raise ' * bool(self.betting.raises)}or fold."

    def facts(self) -> tuple[Fact, ...]:
        """The blinds, and why each seat that has had chips is not in this hand."""
        facts = [
            Fact("Blinds", "{:,} / {:,}".format(*self.notes.house.blinds_in(self.round_number)))
        ]
        for seat in sorted(self.nets.keys() - self.table.dealt_in):
            why = "Sitting out" if seat in self.notes.sitting_out else "Next hand"
            facts.append(Fact(why if self.scores[seat] else "Out", f"{self.scores[seat]:,}", seat))
        return tuple(facts)

    def hint(self, seat: int, action: str) -> Hint:
        match action.split():
            case "raise", amount if int(amount) < self.betting.raises[-1]:
                return Hint(f"Raise to {int(amount):,}.", Button("Raise", action), ())
        return super().hint(seat, action)

    @classmethod
    def describe(cls, action: SeenAction) -> str:
        return narration.describe(action)

    @classmethod
    def read_notes(cls, stored: Mapping[str, Any]) -> Notes:
        return Notes(
            house=HouseRules.from_json(stored["house"]),
            bought=tuple(stored["bought"]),
            betting=Betting.from_json(stored["betting"]),
            empty=tuple(stored["empty"]),
            sitting_out=tuple(stored["sitting_out"]),
            is_ended=stored["is_ended"],
        )
