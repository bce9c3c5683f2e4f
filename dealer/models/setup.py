"""What the dealer chooses: the game, the size of a hand, and whether hands stay hidden."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from dealer.models.custody import Custody
from dealer.models.dealing import Dealing
from dealer.models.events import EventKind
from dealer.models.sessions import DealingSession
from dealer.rules.computer import Level
from dealer.rules.decks import USUAL_DECK
from dealer.rules.games import Game
from dealer.rules.next_shuffle import NextShuffle
from dealer.rules.shuffling import Seed
from tabletop.core.refusals import Refusal


@dataclass(frozen=True)
class Setup:
    table: DealingSession

    def change_game(
        self,
        game: Game,
        players: int,
        hand_size: int | None = None,
        *,
        referee: bool = False,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        table = self.table
        with table.changing():
            if table.game_is_on:
                raise Refusal("A game is under way. Finish it, or press End game first.")
            if table.state.has_cards_out and not table.has_referee:
                raise Refusal("The game can be changed between rounds. Return the cards first.")
            if referee:
                Custody(table).refuse_if_open()
            game.refuse_unless_it_seats(players, hand_size)
            Dealing(table).clear_the_table()
            needs_hiding = game.hides_hands and (referee or game.key != table.game_key)
            table.game, table.hand_size = game, hand_size
            table.has_referee, table.options = referee, dict(options or {})
            table.stored_game, table.winners = None, ""
            Custody(table).set_seat_count(players)
            deck: dict[str, Any] = {
                "packs": table.packs,
                "jokers": table.jokers,
                "lowest": table.lowest,
            }
            table.log(
                EventKind.GAME, state=table.fresh_state, referee_says={}, game=game.key, **deck
            )
            if needs_hiding and table.is_private:
                self._hide_hands(True)
            if game.deck != USUAL_DECK and not table.next_shuffle.seed.is_long:
                # Release 1.0.0 chose short seeds, which cannot reach every order of a large deck.
                table.next_shuffle = NextShuffle(Seed.random())
                table.log(EventKind.NEW_SEED)

    def set_hand_size(self, hand_size: int) -> None:
        table = self.table
        with table.changing():
            table.refuse_if_refereed()
            table.game.deck.refuse_unless_it_fits(table.hands_to_deal, hand_size)
            table.hand_size = hand_size
            table.log(EventKind.HAND_SIZE, count=hand_size)

    def set_hiding(self, hides_hands: bool) -> None:
        """Whether hands stay hidden after a round, from the next deal on."""
        with self.table.changing():
            Custody(self.table).refuse_if_open()
            if self.table.has_referee and self.table.game.hides_hands and not hides_hands:
                raise Refusal("In this game, hands stay hidden until the rounds are revealed.")
            self._hide_hands(hides_hands)

    def set_level(self, level: Level) -> None:
        with self.table.changing():
            self.table.refuse_unless_refereed()
            self.table.level = level.value
            self.table.log(EventKind.LEVEL, level=level.value)

    def _hide_hands(self, hides_hands: bool) -> None:
        if hides_hands != self.table.hides_hands:
            self.table.hides_hands = hides_hands
            self.table.log(EventKind.HIDE_HANDS if hides_hands else EventKind.OPEN_HANDS)
