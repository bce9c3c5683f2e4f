"""A table's finished hands of hold'em, each with only the cards that one browser saw."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.urls import reverse

from dealer.display.results import ResultView
from dealer.display.standings import signed
from dealer.models import DealingSession, Event, EventKind, Round, Viewer
from dealer.rules.decks import Cards, spell
from dealer.rules.places import BOARD, SHOWN
from dealer.rules.referees.actions import SeenAction
from dealer.rules.referees.holdem.phh import as_phh
from dealer.rules.visibility import Visibility
from tabletop.core.tokens import Visitor

HANDS_AT_ONCE = 100
STREETS = {"Before the flop": 0, "On the flop": 3, "On the turn": 4}


@dataclass(frozen=True)
class SeenHand:
    round: Round
    seat: int | None
    """The viewer's, if they held it in this hand."""
    actions: list[SeenAction]

    @property
    def number(self) -> int:
        """Within its evening."""
        return self.round.number - int(self.round.result["first_round"]) + 1

    @cached_property
    def result(self) -> ResultView:
        return ResultView(self.round.result, self.seat)

    @property
    def own_cards(self) -> Cards:
        return next(
            (each.cards.faces for each in self.actions[0].transfers if each.cards.faces), ()
        )

    @property
    def net(self) -> int | None:
        return next((line.points for line in self.result.lines if line.is_own), None)

    @property
    def signed_net(self) -> str:
        return signed(self.net or 0)

    @property
    def board(self) -> Cards:
        moved = (each for action in self.actions for each in action.transfers)
        return tuple(
            card for each in moved if each.destination == BOARD for card in each.cards.faces
        )

    @property
    def odds_links(self) -> list[tuple[str, str]]:
        """At each street: for the hands that were shown, or else the viewer's against any."""
        names = self.round.result["names"]
        hands = [
            (names[source.seat - 1], spell(cards.faces))
            for action in self.actions
            for cards, source, destination in action.transfers
            if source and destination == SHOWN
        ]
        if not hands and self.seat and self.own_cards:
            hands = [(names[self.seat - 1], spell(self.own_cards)), ("Anyone", "random")]
        query = {"hand": [cards for _, cards in hands], "player": [name for name, _ in hands]}
        odds, board = reverse("poker:odds"), self.board
        return [
            (label, f"{odds}?{urlencode({**query, 'board': spell(board[:size])}, doseq=True)}")
            for label, size in STREETS.items()
            if hands and size <= len(board)
        ]


def as_seen(table: DealingSession, visitor: Visitor, rounds: Sequence[Round]) -> list[SeenHand]:
    """As they were played. Revealing the rounds later changes nothing here."""
    viewer, state, events = table.reviewer(visitor), table.fresh_state, defaultdict(list)
    numbers = [round.number for round in rounds]
    for event in table.events.filter(round_number__in=numbers, kind=EventKind.ACTION).defer(
        "changes"
    ):
        events[event.round_number].append(event)
    hands = []
    for round in rounds:
        visibility = _while_in(events[round.number], viewer)
        actions = [event.action.as_seen(visibility, state) for event in events[round.number]]
        hands.append(SeenHand(round, visibility.seat, actions))
    return hands


def phh_of(table: DealingSession, visitor: Visitor) -> Iterator[str]:
    """A hand that was called off for its length has no end that the format could give."""
    for batch in Paginator(table.rounds.hands_with_chips(), HANDS_AT_ONCE):
        yield "".join(
            as_phh(hand.round.number, hand.actions, hand.round.result["names"])
            for hand in as_seen(table, visitor, list(batch))
            if hand.actions[-1].verb == "win"
        )


def _while_in(events: Sequence[Event], viewer: Viewer) -> Visibility:
    """Whoever takes a seat after it has folded does not get to see what it held."""
    folded = set()
    for event in events:
        visibility = viewer.visibility_at(event.version)
        if visibility.seat and visibility.seat not in folded:
            return visibility
        if event.action.text == "fold":
            folded.add(event.seat)
    return Visibility()
