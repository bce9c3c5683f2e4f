"""Gin Rummy."""

from dataclasses import dataclass
from typing import Self

from dealer.rules.bits import BIT, bits_of, cards_of
from dealer.rules.decks import TableCard, ace_low, by_suit
from dealer.rules.games import GAMES
from dealer.rules.places import DISCARDS, PILE, hand_of
from dealer.rules.referees.actions import Request, SeenAction
from dealer.rules.referees.melds import RUNS, SETS, Arrangement, best_arrangement, show_down
from dealer.rules.referees.offers import DRAW, PASS, Button
from dealer.rules.referees.referee import Referee
from dealer.rules.referees.results import Group, Score
from dealer.rules.referees.words import who

MAX_DEADWOOD = 10
BONUS = 25
LAST_CARDS = 2
GAME_ENDS_AT = 100

TAKE = Button("Take", "take", place=PILE)
DISCARD = Button("Discard", "discard", takes=1, place=PILE)
KNOCK = Button("Knock", "knock", takes=1)


@dataclass(frozen=True)
class Notes:
    is_offered: bool = False
    """The first turned card, which may be passed."""
    must_draw: bool = False
    taken: str = ""
    """From the pile, in this turn."""


class GinRummy(Referee[Notes]):
    game = GAMES["gin-rummy"]
    first_notes = Notes()
    how_to_play = (
        "Make melds: three or four of a rank, or three or more in a row in one suit. Aces are low.",
        "Your other cards are deadwood. An ace counts 1, a court card 10, the rest their number.",
        "Each turn, draw from the deck or take the top of the pile, and then discard another card. "
        "The first turned card is offered to each of you, to take or pass.",
        "With 10 or less deadwood left, you may knock instead of discarding. Your opponent adds "
        "what fits to your melds, and you score the difference in deadwood.",
        "If yours is not lower, your opponent scores the difference, and 25. "
        "No deadwood is gin: you score 25 more, and nothing is added to your melds.",
        "Nobody scores if the deck runs down to two cards. The first to 100 wins.",
    )

    def begin(self) -> Self:
        return self.with_first_notes(is_offered=True).turn_up()

    def _must_discard(self, seat: int) -> bool:
        return len(self.hand(seat)) > self.game.hand_size

    def buttons(self, seat: int) -> list[Button]:
        return [DISCARD, KNOCK] if self._must_discard(seat) else [DRAW, TAKE, PASS]

    def fault(self, seat: int, request: Request) -> str | None:
        match request:
            case "discard" | "knock" as verb, [card], [] if self._must_discard(seat):
                if str(card) == self.notes.taken:
                    return "You cannot give up the card that you have just taken."
                return self._fault_in_knock(seat, card) if verb == "knock" else None
            case "draw", [], [] if not self._must_discard(seat):
                return "First take the turned card, or pass." if self.notes.is_offered else None
            case "take", [], [] if not self._must_discard(seat):
                return "You both passed that card, so draw." if self.notes.must_draw else None
            case "pass", [], [] if self.notes.is_offered:
                return None
        return self.not_now(seat)

    def _fault_in_knock(self, seat: int, card: TableCard) -> str | None:
        deadwood = best_arrangement(bits_of(self.hand(seat)) - BIT[card]).deadwood
        if deadwood > MAX_DEADWOOD:
            return f"You can knock only with 10 or less deadwood, and that would leave {deadwood}."
        return None

    def perform(self, seat: int, request: Request) -> Self:
        game, other, top = self.with_first_notes(), self.left_of(seat), self.table.pile[-1:]
        match request.verb:
            case "pass":
                is_last = seat == self.table.button
                return game.with_notes(is_offered=not is_last, must_draw=is_last).turn_to(other)
            case "draw":
                return game.draw(seat)
            case "take":
                return game.move(top, PILE, hand_of(seat)).with_notes(taken=str(*top))
            case "knock":
                game = game.move(request.cards, hand_of(seat), DISCARDS)
                return game.show_hand(seat).show_hand(other)._score(seat, other)
        game = game.move(request.cards, hand_of(seat), PILE)
        if len(game.table.deck) <= LAST_CARDS:
            return game.end_with_no_score("The deck is down to two cards.")
        return game.turn_to(other)

    def _score(self, knocker: int, defender: int) -> Self:
        own, reply = show_down(bits_of(self.hand(knocker)), bits_of(self.hand(defender)))
        lead = reply.deadwood - own.deadwood
        knocked, left = f"Knocked with {own.deadwood}", f"Was left with {reply.deadwood}"
        if not own.deadwood:
            headline, points = f"{who(knocker)} went gin!", (BONUS + lead, 0)
            knocked = f"{BONUS} for gin, and the other’s deadwood of {lead}"
        elif lead > 0:
            headline, points = f"{who(knocker)} knocked, and won the round.", (lead, 0)
            knocked += f", which is {lead} less"
        else:
            headline, points = f"{who(defender)} undercut the knock!", (0, BONUS - lead)
            left += f": {BONUS} for the undercut, and the difference of {-lead}"
        scores = [
            Score(knocker, points[0], knocked, _groups(own)),
            Score(defender, points[1], left, _groups(reply)),
        ]
        return self.end_round(headline, sorted(scores))

    @property
    def winners(self) -> tuple[int, ...]:
        return self.first_to(GAME_ENDS_AT)

    def question(self, seat: int) -> str:
        if self._must_discard(seat):
            may_knock = any(action.startswith("knock") for action in self.actions(seat))
            return "Discard a card, or knock with it." if may_knock else "Discard a card."
        if self.notes.must_draw:
            return "Draw a card from the deck."
        other = "pass" if self.notes.is_offered else "draw from the deck"
        return f"Take the {self.table.pile[-1].face.name}, or {other}."

    def sorted_hand(self, seat: int) -> tuple[Group, ...]:
        if self.result and (groups := self.result.scores[seat - 1].groups):
            return groups
        return _groups(best_arrangement(bits_of(self.hand(seat))))

    @classmethod
    def describe(cls, action: SeenAction) -> str:
        if action.verb == "knock":
            return f"{who(action.seat)} knocked."
        return super().describe(action)


def _groups(arrangement: Arrangement) -> tuple[Group, ...]:
    labelled = [
        ("Run" if meld in RUNS else "Set" if meld in SETS else "Laid off", meld)
        for meld in arrangement.melds
    ]
    labelled.append((f"Deadwood {arrangement.deadwood}", arrangement.loose))
    return tuple(
        Group(label, tuple(sorted(cards_of(cards), key=lambda c: (ace_low(c), by_suit(c)))))
        for label, cards in labelled
        if cards
    )
