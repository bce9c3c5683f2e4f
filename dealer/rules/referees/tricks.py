"""What games of tricks share: following suit, and gathering each trick for its winner."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Self

from dealer.rules.decks import Cards, TableCard
from dealer.rules.places import TRICK, Place, PlaceKind, hand_of
from dealer.rules.referees.referee import NotesT, Referee
from dealer.rules.state import next_of
from tabletop.core.cards import Suit


class TrickGame(Referee[NotesT]):
    @abstractmethod
    def score(self) -> Self:
        """End the round, after its last trick."""

    def suit_of(self, card: TableCard) -> Suit:
        return card.suit

    def strength(self, card: TableCard) -> int:
        """In the present trick, which the strongest card takes."""
        return card.rank if self.suit_of(card) is self.suit_led else 0

    @property
    def trick_players(self) -> Sequence[int]:
        return self.table.seats

    @property
    def trick(self) -> Cards:
        return self.table.at(TRICK)

    @property
    def suit_led(self) -> Suit | None:
        return self.suit_of(self.trick[0]) if self.trick else None

    @property
    def face_up(self) -> Cards:
        if self.round_is_over and self.table.last_trick:
            return self.table.at(self.table.last_trick)
        return self.trick or self.table.pile

    def tricks_of(self, seat: int) -> list[Cards]:
        return self.groups_of(seat, PlaceKind.WON)

    def can_follow(self, seat: int) -> bool:
        led = self.suit_led
        return any(self.suit_of(card) is led for card in self.hand(seat))

    def revoke(self, seat: int, card: TableCard) -> str | None:
        """The fault of not following suit."""
        if self.suit_led and self.suit_of(card) is not self.suit_led and self.can_follow(seat):
            return f"You must follow suit: {self.suit_led.word} were led, and you hold one."
        return None

    def question_in_play(self, seat: int) -> str:
        if not self.suit_led:
            return "Lead a card."
        if self.can_follow(seat):
            return f"Follow suit: play one of your {self.suit_led.word}."
        return f"You have no {self.suit_led.word}. Play another suit."

    def play(self, seat: int, card: TableCard) -> Self:
        game = self.move((card,), hand_of(seat), TRICK)
        if len(game.trick) < len(self.trick_players):
            return game.turn_to(next_of(self.trick_players, seat))
        return game._gather()

    def _gather(self) -> Self:
        winner = self.table.played_by[max(self.trick, key=self.strength)]
        won = Place(PlaceKind.WON, winner, len(self.table.places_of(PlaceKind.WON)) + 1)
        game = self.announce("trick", winner).move(self.trick, TRICK, won)
        return game.turn_to(winner) if game.hand(winner) else game.score()
