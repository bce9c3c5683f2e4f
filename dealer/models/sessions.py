"""A table, with one method for each thing that can be done at it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from django.db import models, transaction
from django.urls import reverse

from dealer.models.choices import GameChoice
from dealer.models.events import Event, EventKind
from dealer.models.roles import DEALER, PLAYER_OR_DEALER
from dealer.models.rounds import Round
from dealer.models.seats import Seat, Viewer
from dealer.models.stored_state import from_json, to_json
from dealer.rules.decks import USUAL_DECK, count_in_words, spell
from dealer.rules.games import ANY_GAME, USUAL_PLAYERS, Game
from dealer.rules.moves import DEALERS_MOVES, SEATLESS_MOVES, Move, MoveKind, Transfer
from dealer.rules.next_shuffle import NextShuffle, Words
from dealer.rules.places import DECK, PILE
from dealer.rules.playing import make_move
from dealer.rules.scores import ScorePad
from dealer.rules.showdown import result_in_words
from dealer.rules.shuffling import LONG_SEED_BYTES, Seed
from dealer.rules.state import TableState, refuse_unless_it_fits
from dealer.rules.undoing import let_someone_see, undone
from tabletop.core import tokens
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models import PLAYER, Room, RoomQuerySet

MAX_MOVES = 2_000  # In one round, which is replayed whole to show any step of it.


class CardsInPlay(Refusal):
    """This would end a private round, so the dealer must confirm it."""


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
        return self.filter(models.Exists(in_play))

    def pass_on(self, old: Visitor, new: Visitor) -> None:
        knew_old = self.belonging_to(old).prefetch_related(None) | self.filter(
            unseated__has_key=old
        )
        for table in knew_old.order_by("pk"):
            table.make_one_person(old, new)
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
    ) -> "DealingSession":
        game.refuse_unless_it_seats(players)
        refuse_unless_it_fits(players, hand_size or game.cards_each(players), game.deck)
        table = self.model(owner=visitor, dealer=visitor, is_private=private, hand_size=hand_size)
        table.game, table.hides_hands = game, private and hides_hands
        table.state = TableState.fresh(players, game)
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
    scores = models.JSONField(default=dict, blank=True)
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
        names = ", ".join(seat.name for seat in self.seating if seat.name)
        rounds = count_in_words(self.round_count, "round") if self.round_count else "Not started"
        return f"{rounds}, with {names}" if names else rounds

    @property
    def state(self) -> TableState:
        return from_json(self.stored_state, self._fresh_state())

    @state.setter
    def state(self, state: TableState) -> None:
        self.stored_state = to_json(state)

    @property
    def score_pad(self) -> ScorePad:
        return ScorePad.from_json(self.scores)

    @property
    def names_to_score(self) -> list[str]:
        """Those at the table, then those who have points on the pad but have left."""
        seated = [seat.sitter for seat in self.seating if seat.sitter]
        return list(dict.fromkeys([*seated, *self.score_pad.names]))

    @property
    def cards_each(self) -> int:
        """For the next deal."""
        return self.hand_size or self.game.cards_each(self._hands_to_deal)

    @property
    def dealers_seat(self) -> Seat | None:
        """At an open table the dealer holds every seat, and so has none of their own."""
        return next(iter(self.seats_of(Visitor(self.dealer))), None) if self.is_private else None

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
    def asks_before_returning(self) -> bool:
        return self.is_private and self.state.has_cards_out

    def awaits(self, visitor: Visitor) -> bool:
        seat = self.viewer(visitor).seat
        return seat is not None and seat.number == self.state.turn

    def viewer(self, visitor: Visitor | None, round: Round | None = None) -> Viewer:
        """What a browser may see of a round, or of the table as it is. None is the admin."""
        if not self.is_private or (round and round.is_revealed):
            return Viewer(sees_all=True)
        return Viewer(next(iter(self.seats_of(visitor)), None) if visitor else None)

    def seat(self, number: int) -> Seat:
        if not 1 <= number <= len(self.seating):
            raise Refusal("There is no such seat at this table.")
        return self.seating[number - 1]

    # Dealing

    def shuffle(self, visitor: Visitor, version: int) -> None:
        with self.changing(version):
            self.act_as(DEALER, visitor)
            self._shuffle()

    def deal(self, visitor: Visitor, version: int) -> None:
        with self.changing(version):
            self.act_as(DEALER, visitor)
            self._deal()

    def return_cards(self, visitor: Visitor, version: int, *, confirmed: bool = False) -> None:
        with self.changing(version):
            self.act_as(DEALER, visitor)
            self._return_cards(confirmed)

    def redeal(self, visitor: Visitor, version: int, *, confirmed: bool = False) -> None:
        with self.changing(version):
            self.act_as(DEALER, visitor)
            self._return_cards(confirmed)
            self._shuffle()
            self._deal()

    def add_words(self, visitor: Visitor, text: str, commitment: str) -> None:
        with self.changing():
            self.act_as(PLAYER, visitor)
            seat = self.seats_of(visitor)[0]
            line = Words(seat.number, str(seat), text)
            self.next_shuffle = self.next_shuffle.with_words(line, commitment)
            self._log(EventKind.WORDS, seat, words=text)

    def _shuffle(self) -> None:
        promised, deck = self.next_shuffle, self.game.deck
        order = promised.order_of(deck)
        self.state = self.state.shuffle(order)
        # A shuffle that was never dealt stays in the history too, so that none can vanish unseen.
        self._finish_round()
        self.round_count += 1
        self.next_shuffle = NextShuffle(Seed.random())
        sitters = [seat.sitter for seat in self.seating]
        round = Round(session=self, number=self.round_count, words=promised.words)
        round.seed = promised.seed.for_deck(deck).hex
        round.game, round.hides_hands = self.game, self.hides_hands
        round.deck, round.sitters, round.names = spell(order), sitters, sitters
        round.save()
        self._log(EventKind.SHUFFLE)

    def _deal(self) -> None:
        state, hand_size = self.state, self.cards_each
        self.last_button = state.next_button(self.last_button)
        self.state = state = state.deal(hand_size, self.last_button)
        self._round_in_play().update(
            hand_size=hand_size,
            dealt_to=state.seats_to_deal,
            button=state.button,
            names=[seat.sitter for seat in self.seating],
            hides_hands=self.hides_hands,
        )
        self._log(EventKind.DEAL, count=hand_size, transfer=Transfer(state.pile, DECK, PILE))

    def _return_cards(self, confirmed: bool) -> None:
        if self.asks_before_returning and not confirmed:
            raise CardsInPlay("Cards are in play. Confirm that the round is over.")
        state = self.state
        if state.is_shuffled:
            self.state = state.return_cards()
            self._finish_round()
            self._log(EventKind.RETURN if state.has_cards_out else EventKind.UNSHUFFLE)

    def _finish_round(self) -> None:
        self._round_in_play().update(finished_at=self.updated_at)
        self.move_count, self.unseated = 0, {}

    # Moves

    def move(self, visitor: Visitor, move: Move, round_number: int, token: str) -> None:
        """Checked by where the cards are, not by version, so that two can move at once."""
        with self.changing():
            seat = self._mover(visitor, move)
            self._refuse_late_move(round_number, token)
            move = replace(move, seat=seat.number if seat else 0)
            details = self._undo(visitor, move) if move.kind is MoveKind.UNDO else self._make(move)
            self.move_count += 1
            self._log(move.kind, seat, token=token, **details)

    def move_to_undo(self) -> Event | None:
        events = self.events.filter(round_number=self.round_count, version__lte=self.version)
        return events.next_to_undo()

    def may_undo(self, visitor: Visitor, event: Event) -> bool:
        return visitor == self.dealer or any(
            seat.number == event.seat and seat.taken_at_version <= event.version
            for seat in self.seats_of(visitor)
        )

    def _mover(self, visitor: Visitor, move: Move) -> Seat | None:
        """The seat that moves, or None for the dealer."""
        if move.kind in DEALERS_MOVES:
            self.act_as(DEALER, visitor)
            return None
        if move.kind in SEATLESS_MOVES and visitor == self.dealer:
            return self.dealers_seat
        self.act_as(PLAYER, visitor)
        if (seat := self.seat(move.seat)).holder != visitor:
            raise Refusal("You can only move for your own seat.")
        return seat

    def _refuse_late_move(self, round_number: int, token: str) -> None:
        # Repeating the index's own condition lets the database use it.
        if self.events.exclude(token="").filter(token=token).exists():
            raise Refusal("That move has already been made.")
        if round_number != self.round_count:
            raise Refusal("A new round has begun, so nothing was moved.")
        if self.move_count >= MAX_MOVES:
            raise Refusal(f"A round may have {MAX_MOVES:,} moves. Return the cards to go on.")

    def _make(self, move: Move) -> dict[str, Any]:
        """Make any move but Undo. Gives what the log keeps of it."""
        state = self.state
        if move.kind is MoveKind.RESHUFFLE and (buried := state.pile[:-1]):
            move = replace(move, cards=self._round_in_play().get().reshuffle(buried))
        state, transfer = make_move(state, move)
        self.state = state
        details: dict[str, Any] = {"transfer": transfer}
        if move.target:
            details |= {"target": move.target, "target_name": str(self.seat(move.target))}
        if move.kind is MoveKind.WHO_WON:
            details["words"] = result_in_words(state, [str(seat) for seat in self.seating])
        return details

    def _undo(self, visitor: Visitor, move: Move) -> dict[str, Any]:
        event = self.move_to_undo()
        if event is None:
            raise Refusal("There is nothing to undo. Undo never goes past a deal or a reshuffle.")
        if event.version != move.number:
            raise Refusal("Another move has come since, so nothing was undone. Look again.")
        if not self.may_undo(visitor, event):
            raise Refusal("Only the player who made that move, or the dealer, can undo it.")
        before, after = self._round_in_play().get().around(event)
        self.state = undone(self.state, before)
        return {
            "undoes": event,
            "words": event.kind,
            "target": event.seat,
            "target_name": event.name,
            "had_shown_cards": let_someone_see(before, after),
        }

    # The score pad

    def write_score(self, visitor: Visitor, round_number: int, points: Mapping[str, int]) -> None:
        with self.changing():
            self.act_as(PLAYER_OR_DEALER, visitor)
            if not 1 <= round_number <= self.round_count:
                raise Refusal("The pad has a row only for a round that has begun.")
            if not set(points).issubset(self.names_to_score):
                raise Refusal("The players have changed, so nothing was written. Look again.")
            pad = self.score_pad
            self.scores = pad.with_points(round_number, points).to_json()
            kind = EventKind.MEND_SCORE if pad.would_mend(round_number, points) else EventKind.SCORE
            words = pad.change_in_words(round_number, points)
            self._log(kind, self.viewer(visitor).seat, words=words)

    def start_new_pad(self, visitor: Visitor, version: int) -> None:
        with self.changing(version):
            self.act_as(DEALER, visitor)
            if not self.scores:
                raise Refusal("The score pad is already blank.")
            self.scores = {}
            self._log(EventKind.NEW_PAD)

    # The dealer's settings

    def change_game(
        self, visitor: Visitor, game: Game, players: int, hand_size: int | None
    ) -> None:
        with self.changing():
            self.act_as(DEALER, visitor)
            if self.state.has_cards_out:
                raise Refusal("The game can be changed between rounds. Return the cards first.")
            game.refuse_unless_it_seats(players)
            refuse_unless_it_fits(players, hand_size or game.cards_each(players), game.deck)
            self._return_cards(confirmed=True)
            self._set_seat_count(game, players)
            if game.key != self.game_key:
                self.hides_hands = self.is_private and game.hides_hands
            self.game, self.hand_size = game, hand_size
            self.state = self._fresh_state()
            self._log(EventKind.GAME, words=f"{game.name}, with {game.deck}")
            if game.deck != USUAL_DECK and not self.next_shuffle.seed.is_long:
                # Release 1.0.0 chose short seeds, which cannot reach every order of a large deck.
                self.next_shuffle = NextShuffle(Seed.random())
                self._log(EventKind.NEW_SEED)

    def set_hand_size(self, visitor: Visitor, hand_size: int) -> None:
        with self.changing():
            self.act_as(DEALER, visitor)
            refuse_unless_it_fits(self._hands_to_deal, hand_size, self.game.deck)
            self.hand_size = hand_size
            self._log(EventKind.HAND_SIZE, count=hand_size)

    def set_hiding(self, visitor: Visitor, hides_hands: bool) -> None:
        """Whether hands stay hidden after a round, from the next deal on."""
        with self.changing():
            self._refuse_unless_private_dealer(visitor)
            if hides_hands != self.hides_hands:
                self.hides_hands = hides_hands
                self._log(EventKind.HIDE_HANDS if hides_hands else EventKind.OPEN_HANDS)

    def reveal_rounds(self, visitor: Visitor, version: int) -> None:
        with self.changing(version):
            self.act_as(DEALER, visitor)
            if not (count := self.rounds.awaiting_reveal().update(revealed_at=self.updated_at)):
                raise Refusal("No finished round is hidden.")
            self._log(EventKind.REVEAL, words=count_in_words(count, "finished round"))

    def _set_seat_count(self, game: Game, players: int) -> None:
        """Whoever sat in a seat that goes moves to the first free one."""
        taken = [seat for seat in self.seating if self.is_private and not seat.is_free]
        if len(taken) > players:
            raise Refusal(
                f"{len(taken)} seats are taken, and {game.name} would have {players}. "
                "Free a seat first."
            )
        holder = "" if self.is_private else self.dealer
        self.seats.filter(number__gt=players).delete()
        Seat.objects.bulk_create(
            Seat(session=self, number=number, holder=holder)
            for number in range(len(self.seating) + 1, players + 1)
        )
        self.seating = list(Seat.objects.filter(session=self))
        free = [seat for seat in self.seating if seat.is_free]
        for old, new in zip([seat for seat in taken if seat.number > players], free, strict=False):
            new.give_to(Visitor(old.holder), old.name)
            new.note_taken(self.version)

    # Seats and the dealing

    def seat_taken(self, seat: Seat) -> None:
        self._refuse_second_seat(Visitor(seat.holder), seat)
        others = [str(other).casefold() for other in self.seating if other != seat]
        if str(seat).casefold() in others:
            raise Refusal("Another seat at this table has that name. Choose a different one.")
        seat.note_taken(self.version)
        held = self.state.held_by(seat.number)
        if held and (round := self._round_in_play().first()):
            round.credit_hand(seat.number, str(seat))
        self._log(EventKind.JOIN, seat, count=len(held))

    def seat_moved(self, previous: Visitor, visitor: Visitor) -> None:
        seat = self.viewer(visitor).seat
        if self.dealer == previous:
            self._make_dealer(visitor)
        if seat:
            self._refuse_second_seat(visitor, seat)
            self._note_leaving(previous, seat)
        self._log(EventKind.MOVE_SEAT if seat else EventKind.MOVE_DEALING, seat)

    def offer_seat(self, visitor: Visitor, number: int) -> str:
        """For a lost phone: the key of a new one-use link that gives a seat, cards and all."""
        with self.changing():
            seat = self._taken_seat(visitor, number)
            seat.give_to(Visitor(seat.holder), seat.name)
            self._log(EventKind.OFFER_SEAT, seat)
        return seat.key

    def vacate(self, visitor: Visitor, number: int) -> None:
        """Free a seat for someone else."""
        with self.changing():
            seat = self._taken_seat(visitor, number)
            if self.state.held_by(number):
                raise Refusal("That seat holds cards. It can be freed only when it has none.")
            self._note_leaving(Visitor(seat.holder), seat)
            self._free(seat, EventKind.VACATE)

    def hand_over(self, visitor: Visitor, number: int) -> None:
        """Make a seated player the dealer."""
        with self.changing():
            seat = self._taken_seat(visitor, number)
            if seat.holder == self.dealer:
                raise Refusal("You are already the dealer.")
            self._make_dealer(Visitor(seat.holder))
            self._log(EventKind.HAND_OVER, seat)

    def refuse_unless_dealers_key(self, key: str) -> None:
        if key != self.dealer_key:
            raise Refusal("That link has been used. Get a new one on the device that deals.")

    def move_dealing(self, key: str, visitor: Visitor) -> None:
        """Move a dealer who has no seat to another device."""
        with self.changing():
            self.refuse_unless_dealers_key(key)
            if visitor == self.dealer:
                raise Refusal("This browser already deals. Open the link on another device.")
            if self.seats_of(Visitor(self.dealer)):
                raise Refusal("The dealer has a seat, and moves with it. Get the seat’s link.")
            self._make_dealer(visitor)
            self._log(EventKind.MOVE_DEALING)

    def make_one_person(self, old: Visitor, new: Visitor) -> None:
        """Two browsers are joined. Nobody may come to hold two seats of a private table."""
        with self.changing():
            old_seat, new_seat = self.viewer(old).seat, self.viewer(new).seat
            had = {seat.number for seat in (old_seat, new_seat) if seat}
            had |= {self.unseated[visitor] for visitor in (old, new) if visitor in self.unseated}
            if len(had) > 1 and self.state.has_cards_out:
                raise Refusal(
                    f"These browsers have had different seats in a private round at {self}. "
                    "Join them once its cards are returned."
                )
            if old_seat and new_seat:
                self._free(old_seat, EventKind.LEAVE)
            if old in self.unseated:
                self.unseated[new] = self.unseated.pop(old)
            if self.dealer == old:
                self._make_dealer(new)

    def _free(self, seat: Seat, kind: EventKind) -> None:
        self._log(kind, seat)
        self.state = self.state.with_seat_freed(seat.number)
        seat.give_to(None, "")

    def _make_dealer(self, visitor: Visitor) -> None:
        self.dealer, self.dealer_key = visitor, tokens.new_token()

    def _note_leaving(self, visitor: Visitor, seat: Seat) -> None:
        if self.state.has_cards_out:
            self.unseated = {**self.unseated, visitor: seat.number}

    def _refuse_second_seat(self, visitor: Visitor, seat: Seat) -> None:
        if self.unseated.get(visitor, seat.number) != seat.number:
            raise Refusal(
                "This browser has had a seat in this round. "
                "It can take another once the cards are returned."
            )

    def _taken_seat(self, visitor: Visitor, number: int) -> Seat:
        """A seat that this visitor, as the dealer, may free, offer or hand the dealing to."""
        self._refuse_unless_private_dealer(visitor)
        if (seat := self.seat(number)).is_free:
            raise Refusal("Nobody is in that seat.")
        return seat

    def _refuse_unless_private_dealer(self, visitor: Visitor) -> None:
        self.act_as(DEALER, visitor)
        if not self.is_private:
            raise Refusal("At an open table the dealer holds every seat, and all is face up.")

    @property
    def _hands_to_deal(self) -> int:
        """Until someone joins, as many as there are seats."""
        return len(self._fresh_state().seats_to_deal) or len(self.seating)

    def _fresh_state(self) -> TableState:
        empty = [seat.number for seat in self.seating if seat.is_free]
        is_open = not self.is_private
        return TableState.fresh(len(self.seating), self.game, is_open=is_open, empty=empty)

    def _round_in_play(self) -> models.QuerySet[Round]:
        return self.rounds.filter(number=self.round_count, finished_at=None)

    def _log(self, kind: EventKind | MoveKind, seat: Seat | None = None, **details: Any) -> None:
        Event.objects.create(
            session_id=self.pk,
            version=self.version,
            round_number=self.round_count,
            kind=kind.value,
            seat=seat.number if seat else 0,
            name=str(seat or ""),
            dealer_name=str(self.dealers_seat or ""),
            **details,
        )
