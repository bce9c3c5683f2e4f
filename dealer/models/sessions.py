"""A table: its game, its seats, where its cards are now, and who may see them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Self

from django.db import models, transaction
from django.urls import reverse

from dealer.models.choices import GameChoice
from dealer.models.custody import Custody
from dealer.models.events import Event, EventKind
from dealer.models.positions import BLANK, Position, bare_table, changes_between
from dealer.models.rounds import Round
from dealer.models.seats import Seat, Stay, Viewer
from dealer.rules.computer import Level
from dealer.rules.decks import count_in_words
from dealer.rules.games import ANY_GAME, USUAL_PLAYERS, Game
from dealer.rules.moves import MoveKind, Transfer
from dealer.rules.next_shuffle import NextShuffle, Words
from dealer.rules.shuffling import LONG_SEED_BYTES, Seed
from dealer.rules.state import TableState
from tabletop.core import tokens
from tabletop.core.names import isolated
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models import Room, RoomQuerySet

DEPARTURES = (EventKind.LEAVE, EventKind.VACATE, EventKind.COMPUTER)


def new_seed() -> str:
    return Seed.random().hex


class SessionQuerySet(RoomQuerySet["DealingSession"]):
    def belonging_to(self, visitor: Visitor) -> Self:
        tables = self.model._base_manager.values("pk")
        own = tables.filter(owner=visitor).union(
            tables.filter(dealer=visitor), tables.filter(seats__holder=visitor)
        )
        return self.filter(pk__in=own).prefetch_related("seats")

    def under_way(self) -> Self:
        in_play = Round.objects.filter(session=models.OuterRef("pk"), finished_at=None)
        game_is_on = models.Q(stored_game__isnull=False, winners="")
        return self.filter(models.Exists(in_play) | game_is_on)

    def pass_on(self, old: Visitor, new: Visitor) -> None:
        knew_old = self.belonging_to(old).prefetch_related(None) | self.filter(
            unseated__has_key=old
        )
        for table in knew_old.order_by("pk"):
            Custody(table).make_one_person(old, new)
        super().pass_on(old, new)

    def start(
        self,
        visitor: Visitor,
        players: int = USUAL_PLAYERS,
        hand_size: int | None = None,
        *,
        private: bool = False,
        game: Game = ANY_GAME,
        hides_hands: bool = False,
        referee: bool = False,
        options: Mapping[str, Any] | None = None,
    ) -> "DealingSession":
        game.refuse_unless_it_seats(players, hand_size)
        private |= referee
        hides_hands |= referee and game.hides_hands
        table = self.model(owner=visitor, dealer=visitor, is_private=private, hand_size=hand_size)
        table.game, table.hides_hands = game, private and hides_hands
        table.has_referee, table.options = referee, dict(options or {})
        table.stored_state = TableState.fresh(players, game).to_json()
        with transaction.atomic():
            table.save()
            Seat.objects.bulk_create(
                Seat(session=table, number=number, holder="" if private else visitor)
                for number in range(1, players + 1)
            )
        return table


class DealingSession(Room[Seat], GameChoice):
    is_private = models.BooleanField("private hands", default=False)
    dealer = models.CharField(max_length=64, db_index=True)
    dealer_key = models.CharField(max_length=tokens.LENGTH, default=tokens.new_token)
    """The secret in the link that moves a dealer who has no seat to another device."""
    hand_size = models.PositiveSmallIntegerField(null=True, blank=True)
    """As the dealer chose it, or None for the game's own."""
    stored_state = models.JSONField(default=dict)
    """The present position. Only ``log`` changes it."""
    scores = models.JSONField(default=dict, blank=True)
    stored_game = models.JSONField(null=True, blank=True)
    """All that the referee knows, from ``Start`` on. It holds the deck."""
    options = models.JSONField(default=dict, blank=True)
    """What the referee starts each game with, such as hold'em's blinds."""
    level = models.CharField("the computer’s level", max_length=4, default=Level.EASY.value)
    winners = models.TextField(blank=True)
    """Their names, once the referee's game is over."""
    round_count = models.PositiveIntegerField("rounds", default=0)
    move_count = models.PositiveSmallIntegerField(default=0)
    """In the latest round."""
    last_button = models.PositiveSmallIntegerField(default=0)
    unseated = models.JSONField(default=dict, blank=True)
    """The browsers that have left a seat while this round's cards were out, with its number."""
    next_seed = models.CharField(max_length=2 * LONG_SEED_BYTES, default=new_seed)
    next_words = models.JSONField(default=list, blank=True)

    objects = SessionQuerySet.as_manager()  # type: ignore[misc]

    def __str__(self) -> str:
        if self.game_key != ANY_GAME.key:
            return self.game.name
        return f"{'Private' if self.is_private else 'Open'} table for {len(self.seating)}"

    def get_absolute_url(self) -> str:
        return reverse("dealer:table", args=[self.link])

    @property
    def summary(self) -> str:
        if self.winners:
            return f"Won by {self.winners}"
        names = ", ".join(isolated(seat.name) for seat in self.seating if seat.name)
        rounds = count_in_words(self.round_count, "round") if self.round_count else "Not started"
        return f"{rounds}, with {names}" if names else rounds

    @property
    def sitters(self) -> list[str]:
        return [seat.sitter for seat in self.seating]

    @property
    def player_count(self) -> int:
        """People and computers."""
        return sum(map(bool, self.sitters))

    @property
    def free_seat(self) -> Seat | None:
        """An empty one, or else one of the computer's."""
        free = (seat for seat in self.seating if seat.is_free)
        return min(free, key=lambda seat: seat.is_computer, default=None)

    @property
    def game_is_on(self) -> bool:
        """Under a referee: from ``Start`` until someone has won."""
        return self.stored_game is not None and not self.winners

    @property
    def is_in_play(self) -> bool:
        """A referee leaves the last round's cards on the table, so there they tell nothing."""
        return self.game_is_on if self.has_referee else self.state.has_cards_out

    @property
    def to_act(self) -> list[int]:
        """Whom the referee waits for, or who has a free table's turn marker."""
        if self.has_referee:
            return list(self.stored_state.get("referee", {}).get("to_act", ()))
        return [self.stored_state["turn"]]

    @property
    def fresh_state(self) -> TableState:
        return bare_table(self.game, self.sitters, is_open=not self.is_private)

    @property
    def state(self) -> TableState:
        return self.fresh_state.restored(self.stored_state)

    @property
    def hands_to_deal(self) -> int:
        """Until someone joins, as many as there are seats."""
        return len(self.fresh_state.seats_to_deal) or len(self.seating)

    @property
    def cards_each(self) -> int:
        """For the next deal."""
        return self.hand_size or self.game.cards_each(self.hands_to_deal)

    @property
    def dealers_seat(self) -> Seat | None:
        """At an open table the dealer holds every seat, and so has none of their own."""
        return self.viewer(Visitor(self.dealer)).seat

    @property
    def next_shuffle(self) -> NextShuffle:
        words = tuple(Words(*stored) for stored in self.next_words)
        return NextShuffle(Seed.from_hex(self.next_seed), words)

    @next_shuffle.setter
    def next_shuffle(self, promised: NextShuffle) -> None:
        self.next_seed, self.next_words = promised.seed.hex, list(promised.words)

    @property
    def next_commitment(self) -> str:
        return Seed.from_hex(self.next_seed).commitment

    @property
    def round_in_play(self) -> models.QuerySet[Round]:
        return self.rounds.filter(number=self.round_count, finished_at=None)

    def awaits(self, visitor: Visitor) -> bool:
        seat = self.viewer(visitor).seat
        return seat is not None and seat.number in self.to_act

    def viewer(self, visitor: Visitor | None) -> Viewer:
        """What a browser may see of the table. None is the admin."""
        if not self.is_private:
            return Viewer(sees_all=True)
        return Viewer(next(iter(self.seats_of(visitor)), None) if visitor else None)

    def reviewer(self, visitor: Visitor | None) -> Viewer:
        """One who looks back. What they saw in a seat stays theirs after they have left it."""
        departures = self.events.filter(kind__in=DEPARTURES, details__holder=visitor)
        stays = (
            Stay(event.seat, range(event.details["since"], event.version))
            for event in (departures if visitor else ())
        )
        return replace(self.viewer(visitor), stays=tuple(stays))

    def seat(self, number: int) -> Seat:
        if not 1 <= number <= len(self.seating):
            raise Refusal("There is no such seat at this table.")
        return self.seating[number - 1]

    def refuse_if_refereed(self) -> None:
        if self.has_referee:
            raise Refusal("At this table the referee deals, moves the cards and keeps the score.")

    def refuse_unless_refereed(self) -> None:
        if not self.has_referee:
            raise Refusal("This table has no referee.")

    def seat_taken(self, seat: Seat) -> None:
        Custody(self).seat_taken(seat)

    def seat_moved(self, previous: Visitor, visitor: Visitor) -> None:
        Custody(self).seat_moved(previous, visitor)

    def log(
        self,
        kind: EventKind | MoveKind,
        seat: Seat | None = None,
        *,
        state: TableState | None = None,
        referee_says: Position | None = None,
        transfers: Iterable[Transfer] = (),
        target: Seat | None = None,
        undoes: Event | None = None,
        **details: Any,
    ) -> None:
        """Add to the history, within a change.

        ``state`` is the table afterwards, and ``referee_says`` who is to act and what is in sight.
        """
        before: Position = BLANK if kind is EventKind.SHUFFLE else self.stored_state
        self.stored_state = self.stored_state | (state.to_json() if state else {})
        if referee_says is not None:
            self.stored_state["referee"] = referee_says
        self.stored_state["sitters"] = self.sitters
        Event.objects.create(
            session_id=self.pk,
            version=self.version,
            round_number=self.round_count,
            kind=kind.value,
            seat=seat.number if seat else 0,
            name=str(seat or ""),
            target=target.number if target else 0,
            target_name=str(target or ""),
            dealer_name=str(self.dealers_seat or ""),
            undoes=undoes,
            details=details,
            moved=[each.to_json() for each in transfers if each != Transfer()],
            changes=changes_between(before, self.stored_state),
        )
