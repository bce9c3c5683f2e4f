"""Go Fish."""

from dataclasses import dataclass
from typing import Self

from dealer.rules.decks import Cards, TableCard, by_suit, count_in_words
from dealer.rules.games import GAMES
from dealer.rules.places import DECK, SHOWN, Place, PlaceKind, hand_of
from dealer.rules.referees.actions import Request, SeenAction
from dealer.rules.referees.offers import Button, Fact
from dealer.rules.referees.referee import TOO_LONG, Referee
from dealer.rules.referees.results import Score
from dealer.rules.referees.words import RANKS, listed, named_or_counted, who
from tabletop.core.cards import Rank

BOOK = 4


@dataclass(frozen=True)
class Notes:
    """The cards tell all."""


class GoFish(Referee[Notes]):
    game = GAMES["go-fish"]
    first_notes = Notes()
    how_to_play = (
        "Collect books: all four cards of a rank. They are laid down for you.",
        "Choose one of your cards, and ask another player for that rank.",
        "If they have any, you get them all and ask again.",
        "If not, go fish: you draw a card. If it is the rank that you asked for, you ask again.",
        "If you have no cards on your turn, or nobody else has, you draw one.",
        "When all 13 books are down, whoever has the most wins.",
    )

    def begin(self) -> Self:
        game = self
        for seat in self.table.seats:
            game = game._lay_down_books(seat)
        return game._give_turn(self.table.turn)

    def buttons(self, seat: int) -> list[Button]:
        return [
            Button(f"Ask {who(other)}", f"ask {other}", takes=1, place=hand_of(other))
            for other in self._may_be_asked_by(seat)
        ]

    def spell(self, words: str, cards: Cards) -> str:
        """A card is chosen only for its rank."""
        return " ".join([words, *dict.fromkeys(card.rank.letter for card in cards)])

    def _may_be_asked_by(self, seat: int) -> list[int]:
        return [other for other in self.table.seats if other != seat and self.hand(other)]

    def _of_rank(self, seat: int, rank: Rank) -> Cards:
        return tuple(card for card in self.hand(seat) if card.rank is rank)

    def fault(self, seat: int, request: Request) -> str | None:
        match request:
            case "ask", [], [other, rank] if rank in RANKS:
                if other not in map(str, self._may_be_asked_by(seat)):
                    return "You can ask only another player who holds cards."
                holds_it = self._of_rank(seat, RANKS[rank])
                return None if holds_it else "You can ask only for a rank that you hold."
        return self.not_now(seat)

    def perform(self, seat: int, request: Request) -> Self:
        other, rank = int(request.details[0]), RANKS[request.details[1]]
        if cards := self._of_rank(other, rank):
            game = self.move(cards, hand_of(other), hand_of(seat))
            return game._lay_down_books(seat)._give_turn(seat)
        if any(card.rank is rank for card in self.top(1)):
            game = self.announce("catch", seat).move(self.top(1), DECK, SHOWN).draw(seat)
            return game._lay_down_books(seat)._give_turn(seat)
        return self._fish(seat)._give_turn(self.left_of(seat))

    def _fish(self, seat: int) -> Self:
        if not self.table.deck:
            return self
        return self.announce("draw", seat).draw(seat)._lay_down_books(seat)

    def _lay_down_books(self, seat: int) -> Self:
        game = self
        for rank in Rank:
            if len(cards := self._of_rank(seat, rank)) == BOOK:
                book = Place(PlaceKind.GROUP, seat, len(game.table.places_of(PlaceKind.GROUP)) + 1)
                game = game.announce(f"book {rank.letter}", seat).move(cards, hand_of(seat), book)
        return game

    def _give_turn(self, seat: int) -> Self:
        if len(self.table.places_of(PlaceKind.GROUP)) == len(Rank):
            return self._score("All 13 books are down.")
        game = self if self.hand(seat) else self._fish(seat)
        if game.hand(seat) and game._may_be_asked_by(seat):
            return game.turn_to(seat)
        return game._fish(seat)._give_turn(self.left_of(seat))

    def _score(self, headline: str) -> Self:
        scores = []
        for seat in self.table.seats:
            books = [card.rank.plural for card, *_ in self.groups_of(seat, PlaceKind.GROUP)]
            scores.append(Score(seat, len(books), f"Laid down {listed(books or ['no book'])}"))
        return self.end_round(headline, scores)

    def abandon(self) -> Self:
        return self._score(f"{TOO_LONG} The books that are down count.")

    @property
    def winners(self) -> tuple[int, ...]:
        return self.first_to(max(self.totals)) if self.round_is_over else ()

    def question(self, seat: int) -> str:
        return "Choose a card, and ask someone for its rank."

    def sort_key(self, card: TableCard) -> tuple[int, int]:
        suit, rank = by_suit(card)
        return rank, suit

    def facts(self) -> tuple[Fact, ...]:
        return tuple(
            Fact("Books", str(len(self.groups_of(seat, PlaceKind.GROUP))), seat)
            for seat in self.table.seats
        )

    @classmethod
    def describe(cls, action: SeenAction) -> str:
        seat, count = who(action.seat), action.cards.count
        match action.verb, action.details:
            case "ask", [other, rank]:
                answer = f", and got {count_in_words(count)}." if count else ". Go fish!"
                return f"{seat} asked {who(int(other))} for {RANKS[rank].plural}{answer}"
            case "catch", _:
                return f"{seat} drew {named_or_counted(action.cards)}, just what was asked for."
            case "book", [rank]:
                return f"{seat} laid down the four {RANKS[rank].plural}."
        return super().describe(action)
