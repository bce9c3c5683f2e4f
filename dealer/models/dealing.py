"""Rounds: their shuffles, their deals and their ends."""

from dataclasses import dataclass

from dealer.models.events import EventKind
from dealer.models.rounds import Round
from dealer.models.sessions import DealingSession
from dealer.rules.decks import spell
from dealer.rules.moves import Transfer
from dealer.rules.next_shuffle import NextShuffle, Words
from dealer.rules.places import DECK, PILE
from dealer.rules.shuffling import Seed
from dealer.rules.state import TableState
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor

WORDS_LENGTH = 100


@dataclass(frozen=True)
class Dealing:
    table: DealingSession

    def shuffle(self, version: int) -> None:
        with self.table.changing(version):
            self.table.refuse_if_refereed()
            self._shuffle()

    def deal(self, version: int) -> None:
        with self.table.changing(version):
            self.table.refuse_if_refereed()
            self._deal()

    def return_cards(self, version: int) -> None:
        with self.table.changing(version):
            self.table.refuse_if_refereed()
            self.clear_the_table()

    def redeal(self, version: int) -> None:
        with self.table.changing(version):
            self.table.refuse_if_refereed()
            self.clear_the_table()
            self._shuffle()
            self._deal()

    def has_dealt_since(self, version: int) -> bool:
        table = self.table
        deals = table.events.filter(round_number=table.round_count, kind=EventKind.DEAL)
        return deals.filter(version__gt=min(version, table.version)).exists()

    def add_words(self, visitor: Visitor, text: str, commitment: str) -> None:
        table = self.table
        with table.changing():
            seat = table.seats_of(visitor)[0]
            line = Words(seat.number, str(seat), text)
            table.next_shuffle = table.next_shuffle.with_words(line, commitment)
            table.log(EventKind.WORDS, seat, words=text)

    def reveal_rounds(self) -> None:
        table = self.table
        with table.changing():
            if table.game_is_on:
                raise Refusal("Rounds can be revealed once the game is over.")
            if not (count := table.rounds.awaiting_reveal().update(revealed_at=table.updated_at)):
                raise Refusal("No finished round is hidden.")
            table.log(EventKind.REVEAL, count=count)

    # Parts of a change

    def begin_round(self, shuffled: TableState, *, is_even: bool = False) -> None:
        """With the deck as the promised shuffle left it."""
        table, promised = self.table, self.table.next_shuffle
        # A shuffle that was never dealt stays in the history too, so that none can vanish unseen.
        self.finish_round()
        table.round_count += 1
        table.next_shuffle = NextShuffle(Seed.random())
        round = Round(session=table, number=table.round_count, words=promised.words)
        round.seed = promised.seed.for_deck(table.game.deck).hex
        round.game, round.hides_hands = table.game, table.hides_hands
        round.has_referee, round.is_even = table.has_referee, is_even
        round.deck, round.names = spell(shuffled.deck), table.sitters
        round.save()
        if table.has_referee:
            table.log(EventKind.SHUFFLE, state=shuffled, referee_says={}, by_referee=True)
        else:
            table.log(EventKind.SHUFFLE, state=shuffled)

    def note_deal(self, dealt: TableState) -> None:
        self.table.round_in_play.update(
            hand_size=max(map(len, dealt.hands)),
            hands=[spell(hand) for hand in dealt.hands],
            names=self.table.sitters,
            hides_hands=self.table.hides_hands,
        )

    def finish_round(self) -> None:
        table = self.table
        table.round_in_play.update(finished_at=table.updated_at)
        table.move_count, table.unseated = 0, {}

    def clear_the_table(self) -> None:
        if (state := self.table.state).is_shuffled:
            self.finish_round()
            kind = EventKind.RETURN if state.has_cards_out else EventKind.UNSHUFFLE
            self.table.log(kind, state=state.return_cards())

    def _shuffle(self) -> None:
        table = self.table
        self.begin_round(table.state.shuffle(table.next_shuffle.order_of(table.game.deck)))

    def _deal(self) -> None:
        table, state = self.table, self.table.state
        table.last_button = state.next_button(table.last_button)
        state = state.deal(table.cards_each, table.last_button)
        self.note_deal(state)
        turned_up = [Transfer(state.pile, DECK, PILE)] if state.pile else []
        table.log(EventKind.DEAL, state=state, transfers=turned_up, count=table.cards_each)
