"""What a referee has done, written into its table's history as parts of a change."""

from dataclasses import dataclass
from typing import Any

from django.utils.text import get_text_list

from dealer.models.accounts import leaders, settled
from dealer.models.dealing import Dealing
from dealer.models.events import EventKind
from dealer.models.sessions import DealingSession
from dealer.rules.decks import spell
from dealer.rules.places import hand_of
from dealer.rules.referees import Referee
from dealer.rules.referees.holdem.referee import Holdem


@dataclass(frozen=True)
class Recording:
    table: DealingSession

    def begin_round(self, game: Referee[Any]) -> None:
        """One that the referee has just dealt."""
        dealing, shuffled = Dealing(self.table), self.table.fresh_state.shuffle(game.deck_order)
        dealing.begin_round(shuffled, is_even=game.shuffles_evenly)
        dealing.note_deal(game.moments[0].table)
        self.add_actions(game)

    def add_actions(self, game: Referee[Any]) -> None:
        """The latest deal or choice, and all that the referee did after it."""
        for moment in game.moments:
            self._add_action(moment)
        if game.round_is_over:
            self._add_result(game)

    def finish_round(self, game: Referee[Any]) -> None:
        if orders := [[spell(before), spell(after)] for before, after in game.reshuffles]:
            self.table.round_in_play.update(reshuffles=orders)
        Dealing(self.table).finish_round()

    def keep_result(self, game: Referee[Any], result: dict[str, Any]) -> list[int]:
        """In the latest round, with the game's winners. Returns the seats that they sit in."""
        table, names = self.table, self.table.sitters
        winners = [names[seat - 1] for seat in game.winners]
        if isinstance(game, Holdem) and game.notes.is_ended:
            # The referee knows only seats, and a seat's winnings may have been several people's.
            winners = leaders(result["accounts"], table.seating)
        table.winners = str(get_text_list([*winners], "and"))
        seats = [seat for seat, name in enumerate(names, start=1) if name in winners]
        latest = table.rounds.filter(number=table.round_count)
        latest.update(result=result | {"winners": seats}, winners=table.winners)
        return seats

    def _add_action(self, moment: Referee[Any]) -> None:
        table, state, action = self.table, moment.table, moment.history[-1]
        for seat in state.seats:
            if hand := state.hand(seat):
                state = state.with_cards(hand_of(seat), tuple(sorted(hand, key=moment.sort_key)))
        table.log(
            EventKind.ACTION,
            table.seat(action.seat) if action.seat else None,
            state=state,
            referee_says={"to_act": list(moment.to_act), "facts": list(map(list, moment.facts()))},
            transfers=action.transfers,
            game=table.game_key,
            text=action.text,
            by_referee=action.by_referee,
            remarks=action.remarks,
            names=table.sitters,
        )

    def _add_result(self, game: Referee[Any]) -> None:
        assert game.result is not None
        table = self.table
        kept = game.result.to_json() | {"names": table.sitters, "totals": list(game.totals)}
        if game.keeps_empty_seats:
            kept |= settled(table, game.result, game.round_number)
        outcome: dict[str, Any] = {"names": table.sitters, "winners": self.keep_result(game, kept)}
        self.finish_round(game)
        says = table.stored_state["referee"] | {"to_act": [], "ended_at": table.version}
        table.log(EventKind.RESULT, referee_says=says, headline=game.result.headline, **outcome)
