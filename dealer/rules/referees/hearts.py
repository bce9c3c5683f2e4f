"""Hearts."""

from dataclasses import dataclass
from typing import Self

from dealer.rules.decks import Cards, TableCard, count_in_words, read
from dealer.rules.games import GAMES
from dealer.rules.places import hand_of, waiting_for
from dealer.rules.referees.actions import Request, SeenAction
from dealer.rules.referees.offers import PLAY, Button, Fact
from dealer.rules.referees.results import Score
from dealer.rules.referees.tricks import TrickGame
from dealer.rules.referees.words import listed, named_or_counted, who
from tabletop.core.cards import Suit

TWO_OF_CLUBS, QUEEN_OF_SPADES = read("2C QS")
ALL_POINTS = 26
GAME_ENDS_AT = 100
PASSES = ((1, "to the left"), (3, "to the right"), (2, "across"), (0, ""))
"""Round by round: how many places to the left the cards go."""


def points(*cards: TableCard) -> int:
    return sum(13 if card == QUEEN_OF_SPADES else card.suit is Suit.HEARTS for card in cards)


@dataclass(frozen=True)
class Notes:
    yet_to_pass: tuple[int, ...] = ()


class Hearts(TrickGame[Notes]):
    game = GAMES["hearts"]
    first_notes = Notes()
    how_to_play = (
        "Try not to win hearts, which cost 1 point each, or the queen of spades, which costs 13.",
        "First everyone passes three cards: left, then right, then across, then not at all.",
        "The two of clubs starts. Play the suit that was led if you have it. "
        "Its highest card wins the trick, aces high, and the winner leads.",
        "Points stay out of the first trick, and hearts are not led until one has been played, "
        "unless you have no other card.",
        "Win all 26 points, and everyone else gets them instead.",
        "Once somebody has 100, the lowest total wins. A tie for it means one more round.",
    )

    def begin(self) -> Self:
        places, _ = self._passing
        if not places:
            return self._start_play()
        return self.with_notes(yet_to_pass=tuple(self.table.seats)).turn_to(0)

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.notes.yet_to_pass or super().to_act

    def buttons(self, seat: int) -> list[Button]:
        return [Button("Pass", "pass", takes=3) if self.notes.yet_to_pass else PLAY]

    def fault(self, seat: int, request: Request) -> str | None:
        match request:
            case "pass", cards, [] if self.notes.yet_to_pass:
                return None if len(cards) == 3 else "Choose exactly three cards to pass."
            case "play", [card], [] if not self.notes.yet_to_pass:
                return self._fault_in_play(seat, card)
        return self.not_now(seat)

    def _fault_in_play(self, seat: int, card: TableCard) -> str | None:
        hand = self.hand(seat)
        if TWO_OF_CLUBS in hand and not self.trick and card != TWO_OF_CLUBS:
            return "The two of clubs leads the first trick."
        if revoke := self.revoke(seat, card):
            return revoke
        if points(card) and not self.table.last_trick and not all(map(points, hand)):
            return "No heart, nor the queen of spades, may be played to the first trick."
        if card.suit is Suit.HEARTS and not self.trick and not self._may_lead_hearts(seat):
            return "You cannot lead a heart until one has been played."
        return None

    def _may_lead_hearts(self, seat: int) -> bool:
        return self._hearts_are_broken or all(card.suit is Suit.HEARTS for card in self.hand(seat))

    @property
    def _hearts_are_broken(self) -> bool:
        return any(card.suit is Suit.HEARTS for card in self.table.played_by)

    def perform(self, seat: int, request: Request) -> Self:
        if request.verb == "play":
            return self.play(seat, *request.cards)
        places, _ = self._passing
        game = self.move(request.cards, hand_of(seat), waiting_for(self.left_of(seat, places)))
        game = game.with_notes(yet_to_pass=tuple(s for s in self.notes.yet_to_pass if s != seat))
        return game if game.notes.yet_to_pass else game._hand_over()._start_play()

    @property
    def _passing(self) -> tuple[int, str]:
        return PASSES[(self.round_number - 1) % len(PASSES)]

    def _hand_over(self) -> Self:
        game = self.announce("receive")
        for seat in self.table.seats:
            game = game.move(self.table.at(waiting_for(seat)), waiting_for(seat), hand_of(seat))
        return game

    def _start_play(self) -> Self:
        return self.turn_to(next(s for s in self.table.seats if TWO_OF_CLUBS in self.hand(s)))

    def score(self) -> Self:
        taken = {seat: self._taken(seat) for seat in self.table.seats}
        queen = next(seat for seat, cards in taken.items() if QUEEN_OF_SPADES in cards)
        if points(*taken[queen]) < ALL_POINTS:
            scores = [Score(seat, points(*cards), _counted(cards)) for seat, cards in taken.items()]
            return self.end_round(f"{who(queen)} took the queen of spades.", scores)
        scores = [
            Score(seat, 0, "Took all 26 points")
            if seat == queen
            else Score(seat, ALL_POINTS, "The moon was shot")
            for seat in taken
        ]
        return self.end_round(f"{who(queen)} shot the moon!", scores)

    def _taken(self, seat: int) -> Cards:
        return sum(self.tricks_of(seat), ())

    @property
    def winners(self) -> tuple[int, ...]:
        lowest = tuple(seat for seat, total in self.scores.items() if total == min(self.totals))
        return lowest if max(self.totals) >= GAME_ENDS_AT and len(lowest) == 1 else ()

    def question(self, seat: int) -> str:
        if self.notes.yet_to_pass:
            return f"Choose three cards to pass {self._passing[1]}."
        if TWO_OF_CLUBS in self.hand(seat):
            return "Lead the two of clubs."
        return self.question_in_play(seat)

    def facts(self) -> tuple[Fact, ...]:
        if self.notes.yet_to_pass:
            waits_for = self.notes.yet_to_pass
            return (
                Fact("Passing", self._passing[1]),
                *(Fact("Passed", "0" if s in waits_for else "3", s) for s in self.table.seats),
            )
        return (
            Fact("Hearts", "broken" if self._hearts_are_broken else "not broken"),
            *(Fact("Points", str(points(*self._taken(seat))), seat) for seat in self.table.seats),
        )

    @classmethod
    def describe(cls, action: SeenAction) -> str:
        match action.verb, action.transfers:
            case "pass", [(cards, _, waiting)]:
                giver, receiver = who(action.seat), who(waiting.seat)
                if cards.faces:
                    return f"{giver} passed {named_or_counted(cards)} to {receiver}."
                return f"{giver} chose 3 cards for {receiver}. They arrive once all have passed."
            case "receive", transfers:
                seen = [
                    f"{who(hand.seat)} received {named_or_counted(cards)}."
                    for cards, _, hand in transfers
                    if cards.faces
                ]
                return " ".join(seen) or "Everyone received three cards."
        return super().describe(action)


def _counted(cards: Cards) -> str:
    hearts = sum(card.suit is Suit.HEARTS for card in cards)
    parts = [count_in_words(hearts, "heart")] * (hearts > 0)
    parts += ["the queen of spades"] * (QUEEN_OF_SPADES in cards)
    return f"Took {listed(parts or ['no points'])}"
