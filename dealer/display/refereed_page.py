"""The live page of a table with a referee. It is the same for every game."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from dealer.display.narration import naming
from dealer.display.own_hand import HeldCard, own_hand
from dealer.display.playback import Playback
from dealer.display.results import ResultView
from dealer.display.scenes import Scene
from dealer.display.table_page import TablePage
from dealer.models import DealingSession, EventKind, Refereeing, Seat, turn_of
from dealer.rules.decks import count_in_words
from dealer.rules.places import DECK, PILE
from dealer.rules.referees import REFEREES
from dealer.rules.referees.offers import Button, Hint
from dealer.rules.referees.results import Result
from tabletop.core.tokens import Visitor

SCORED_ROUNDS = 8


class RefereedPage(TablePage):
    template = "dealer/refereed/state.html"

    def __init__(self, table: DealingSession, visitor: Visitor, hint: Hint | None = None) -> None:
        super().__init__(table, visitor)
        self.how_to_play = REFEREES[table.game_key].how_to_play
        self.game = None if table.stored_game is None else Refereeing(table).game
        position = table.stored_state | {"sitters": table.sitters}
        # Someone who sits down after a round's end is not shown the hand that was played there.
        ended_at = position.get("referee", {}).get("ended_at") if self.game else None
        visibility = self._viewer.visibility_at(ended_at or table.version)
        self._seat = visibility.seat
        bottom = self.own_seat.number if self.own_seat else 1
        self.view = Scene(
            self._state, visibility, position, self.game.history if self.game else (), bottom
        )
        self.hint = hint and hint._replace(words=self._named(hint.words))

    @cached_property
    def prompt(self) -> str:
        """What is asked of this browser, in one line."""
        if self.game:
            return self._named(self.game.prompt(self._seat))
        if not self.is_dealer:
            return "Waiting for the dealer to start."
        table = self.table
        joins = not any(seat.holder for seat in table.seating)
        if not joins and self.offers_seat:
            return "To play, press Join first. To watch the others, press Start."
        missing = table.game.min_seats - table.player_count - joins
        if missing > 0:
            computers = count_in_words(missing, "computer")
            return f"Invite friends, or press Start to play with {computers}."
        return "Press Start when everyone is here."

    @property
    def role(self) -> str:
        return f"Round {self.game.round_number}" if self.game and self.is_player else super().role

    @property
    def latest_news(self) -> str:
        """What the referee did for a seat is told with the action that caused it."""
        match self.log:
            case [last, cause, *_] if (
                last.event.details.get("by_referee") and 0 < last.event.seat == cause.event.seat
            ):
                return f"{cause.text} {last.text}"
        return self.log[0].text

    @property
    def announcement(self) -> str:
        news = [line.text for line in self.log if line.event.version == self.table.version]
        return " ".join([*reversed(news), "" if self.result else self.prompt])

    @property
    def turn(self) -> str:
        return turn_of(self.game, self.table.round_count, self._seat or 0) if self.game else ""

    @cached_property
    def offers(self) -> list[Button]:
        offers = self.game.offers(self._seat) if self.game and self._seat else ()
        return [offer._replace(label=self._named(offer.label)) for offer in offers]

    @cached_property
    def offers_at(self) -> dict[str, list[Button]]:
        """What is taken from the deck or the pile has its button there."""
        parts = defaultdict(list)
        for offer in self.offers:
            is_at_a_heap = offer.place in (DECK, PILE) and not offer.takes
            parts[str(offer.place) if is_at_a_heap else "bar"].append(offer)
        return dict(parts)

    @cached_property
    def cards_to_choose(self) -> int:
        return max((offer.takes for offer in self.offers), default=0)

    @property
    def on_enter(self) -> Button | None:
        """Enter on a card does only what leaves no doubt."""
        with_cards = [offer for offer in self.offers if offer.takes]
        return with_cards[0] if len(with_cards) == 1 else None

    @cached_property
    def hand(self) -> list[list[HeldCard]]:
        if not (self.game and self._seat):
            return []
        playable = {card for offer in self.offers for card in offer.cards}
        return own_hand(self.game, self._seat, self._missed, playable)

    @cached_property
    def result(self) -> ResultView | None:
        if not (self.game and self.game.round_is_over):
            return None
        return ResultView(self._results[-1], self._seat)

    @property
    def last_result(self) -> ResultView | None:
        """Still to be read by someone who was looking at it when another pressed Next round."""
        return ResultView(self._results[-1]) if self._results and not self.result else None

    @property
    def standings(self) -> list[tuple[str, list[int], int]]:
        """Each player's name, points in the latest rounds, and total."""
        points = defaultdict(list)
        for result in self._results:
            for score in Result.from_json(result).scores:
                points[score.seat].append(score.points)
        totals = self.game.scores.items() if self.game else ()
        names = self.table.sitters
        return [(names[seat - 1], points[seat], total) for seat, total in totals if names[seat - 1]]

    def playback(self, start: int = 0) -> Playback | None:
        is_one_event = sum(event.version == self.table.version for event in self._events) < 2
        if is_one_event or not self.game:
            return None
        return Playback(self.table, self._viewer, self.game, self._missed, start)

    @property
    def free_seats(self) -> list[Seat]:
        """Empty ones first. A browser that has had a seat in this round can only go back to it."""
        had = self.table.unseated.get(self._visitor)
        free = [seat for seat in self.table.seating if seat.is_free and had in (None, seat.number)]
        return sorted(free, key=lambda seat: seat.is_computer)

    @property
    def offers_seat(self) -> bool:
        return not self.is_player and bool(self.free_seats)

    @property
    def last_computer(self) -> Seat | None:
        return next((seat for seat in reversed(self.table.seating) if seat.is_computer), None)

    @property
    def has_room(self) -> bool:
        return self.table.player_count < self.table.game.max_seats

    @cached_property
    def _missed(self) -> int:
        """The actions of this round that came before this browser took its seat."""
        if not self.own_seat:
            return 0
        actions = self.table.events.filter(
            round_number=self.table.round_count, kind=EventKind.ACTION
        )
        return actions.filter(version__lt=self.own_seat.taken_at_version).count()

    @cached_property
    def _results(self) -> list[dict[str, Any]]:
        if not self.game:
            return []
        last = self.table.round_count - (not self.game.round_is_over)
        first = max(self.table.round_count - self.game.round_number, last - SCORED_ROUNDS) + 1
        rounds = self.table.rounds.filter(number__range=(first, last)).order_by("number")
        return list(rounds.values_list("result", flat=True))

    def _named(self, text: str) -> str:
        return naming(text, self.table.sitters, self._seat)
