"""Crazy Eights."""

from dataclasses import dataclass
from typing import Self

from dealer.rules.decks import SUIT_ORDER, TableCard, count_in_words, pips, sorted_by_suit
from dealer.rules.games import GAMES
from dealer.rules.places import PILE, hand_of
from dealer.rules.referees.actions import Request, SeenAction
from dealer.rules.referees.offers import DRAW, PASS, PLAY, Button, Fact
from dealer.rules.referees.referee import Referee
from dealer.rules.referees.results import Group, Score
from dealer.rules.referees.words import SUITS, named_or_counted, who
from tabletop.core.cards import Rank, Suit

MAX_DRAWS = 3
POINTS_FOR_EACH_PLAYER = 50


def points(*cards: TableCard) -> int:
    return sum(50 if card.rank is Rank.EIGHT else pips(card) for card in cards)


@dataclass(frozen=True)
class Notes:
    suit_named: str = ""
    draws: int = 0
    """In this turn."""
    idle_passes: int = 0
    """In a row, by players who did not draw."""


class CrazyEights(Referee[Notes]):
    game = GAMES["crazy-eights"]
    first_notes = Notes()
    how_to_play = (
        "Be the first to get rid of your cards.",
        "Play a card of the same suit or rank as the top of the pile.",
        "An eight can go on anything, and you name the suit that must come next.",
        "You may draw instead, up to three cards in a turn, and then play or pass.",
        "Whoever goes out scores the cards that the others hold: 50 for an eight, "
        "10 for a court card, 1 for an ace, and the rest their number.",
        "The first to 50 points for each player at the table wins: 100 for two, 150 for three.",
    )

    def begin(self) -> Self:
        game = self.with_first_notes().turn_up()
        return game.begin() if game._top.rank is Rank.EIGHT else game

    @property
    def _top(self) -> TableCard:
        return self.table.pile[-1]

    @property
    def _suit(self) -> Suit:
        return SUITS.get(self.notes.suit_named, self._top.suit)

    @property
    def _may_draw(self) -> bool:
        return self.notes.draws < MAX_DRAWS and bool(self.table.deck)

    def buttons(self, seat: int) -> list[Button]:
        eights = (Button(f"Play as {s.word}", f"play {s.letter}", takes=1) for s in SUIT_ORDER)
        return [PLAY._replace(place=PILE), *eights, DRAW, PASS]

    def fault(self, seat: int, request: Request) -> str | None:
        match request:
            case "play", [card], [suit] if suit in SUITS:
                return None if card.rank is Rank.EIGHT else "Only an eight names a suit."
            case "play", [card], []:
                if card.rank is Rank.EIGHT:
                    return "An eight must name a suit."
                matches = card.suit is self._suit or card.rank is self._top.rank
                return None if matches else f"Only {self._wanted} can be played now."
            case "draw", [], []:
                if not self.table.deck:
                    return "There is nothing to draw."
                return None if self._may_draw else "You can draw only three cards in a turn."
            case "pass", [], []:
                return "You can pass only after three draws." if self._may_draw else None
        return self.not_now(seat)

    @property
    def _wanted(self) -> str:
        if self.notes.suit_named:
            return f"{self._suit.word} or eights"
        return f"{self._suit.word}, {self._top.rank.plural} or eights"

    def perform(self, seat: int, request: Request) -> Self:
        if request.verb == "pass":
            return self._pass(seat)
        if request.verb == "draw":
            return self.draw(seat).with_notes(draws=self.notes.draws + 1)._refill_deck()
        game = self.move(request.cards, hand_of(seat), PILE)
        game = game.with_first_notes(suit_named="".join(request.details))
        if not game.hand(seat):
            return game._score(seat)
        return game._refill_deck().turn_to(self.left_of(seat))

    def _pass(self, seat: int) -> Self:
        idle_passes = 0 if self.notes.draws else self.notes.idle_passes + 1
        if idle_passes == self.table.seat_count:
            return self.end_with_no_score("Everyone passed, with nothing to draw.")
        return self.with_notes(draws=0, idle_passes=idle_passes).turn_to(self.left_of(seat))

    def _refill_deck(self) -> Self:
        return self.reshuffle() if not self.table.deck and len(self.table.pile) > 1 else self

    def _score(self, winner: int) -> Self:
        game, total, scores = self, 0, []
        for seat in self.table.seats:
            if hand := sorted_by_suit(self.hand(seat)):
                game, total = game.show_hand(seat), total + points(*hand)
                why = f"Was left with {count_in_words(points(*hand), 'point')}"
                scores.append(Score(seat, 0, why, (Group("Left in hand", hand),)))
        scores.append(Score(winner, total, "Went out, and scored what the others held"))
        return game.end_round(f"{who(winner)} went out.", sorted(scores))

    @property
    def winners(self) -> tuple[int, ...]:
        return self.first_to(POINTS_FOR_EACH_PLAYER * self.table.seat_count)

    def question(self, seat: int) -> str:
        other = "draw" if self._may_draw else "pass"
        ranks, suits = {c.rank for c in self.hand(seat)}, {c.suit for c in self.hand(seat)}
        if self._suit in suits or ranks & {self._top.rank, Rank.EIGHT}:
            return f"Play {self._wanted}, or {other}."
        return f"You have no {self._wanted}, so {other}."

    def facts(self) -> tuple[Fact, ...]:
        facts = []
        if self.notes.suit_named:
            facts.append(Fact("Suit named", f"{self._suit.symbol} {self._suit.word}"))
        if self.notes.draws:
            facts.append(Fact("Drawn", f"{self.notes.draws} of {MAX_DRAWS}"))
        return tuple(facts)

    @classmethod
    def describe(cls, action: SeenAction) -> str:
        match action.verb, action.details:
            case "play", [suit]:
                card = named_or_counted(action.cards)
                return f"{who(action.seat)} played {card}, and named {SUITS[suit].word}."
        return super().describe(action)
