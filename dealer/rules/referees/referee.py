"""What every referee does. A game adds its own rules to this, in one file."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import combinations
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from dealer.rules.decks import Cards, TableCard, by_suit, count_in_words, sorted_by_suit
from dealer.rules.games import Game
from dealer.rules.moves import Transfer
from dealer.rules.next_shuffle import NextShuffle, Words
from dealer.rules.places import DECK, PILE, SHOWN, Place, PlaceKind, hand_of
from dealer.rules.referees.actions import Action, Request, SeenAction
from dealer.rules.referees.offers import Button, Fact, Hint
from dealer.rules.referees.results import Group, Result, Score
from dealer.rules.referees.seat_view import SeatView
from dealer.rules.referees.words import named, named_or_counted, who
from dealer.rules.shuffling import Seed, reshuffled
from dealer.rules.state import TableState, dealt_hands, next_of
from dealer.rules.visibility import Visibility
from tabletop.core.refusals import Refusal

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

MAX_ACTIONS = 1_000
TOO_LONG = f"The round reached {MAX_ACTIONS:,} actions."

NotesT = TypeVar("NotesT", bound="DataclassInstance")


@dataclass(frozen=True, repr=False)
class Referee(ABC, Generic[NotesT]):
    """A game in play. It is immutable: each action gives a new one."""

    game: ClassVar[Game]
    how_to_play: ClassVar[tuple[str, ...]]
    first_notes: ClassVar[Any]
    shuffles_evenly: ClassVar[bool] = False
    keeps_empty_seats: ClassVar[bool] = False
    """Whether seats may stay empty, for people who join between rounds."""

    table: TableState
    notes: NotesT
    """What everyone knows besides the cards, such as trumps. It never holds a secret."""
    totals: tuple[int, ...]
    round_number: int = 0
    shuffle: NextShuffle | None = None
    history: tuple[Action, ...] = ()
    """Of this round."""
    result: Result | None = None
    earlier_moments: tuple[Self, ...] = field(default=(), compare=False)

    # The rules that each game gives

    @abstractmethod
    def begin(self) -> Self:
        """Start a round whose hands have just been dealt."""

    @abstractmethod
    def question(self, seat: int) -> str:
        """What is asked of a seat that is to act."""

    @abstractmethod
    def buttons(self, seat: int) -> Iterable[Button]:
        """The kinds of action at this point of the round. ``fault`` says which are allowed."""

    @abstractmethod
    def fault(self, seat: int, request: Request) -> str | None:
        """The rule that forbids this, if any. The seat is to act, and holds the cards."""

    @abstractmethod
    def perform(self, seat: int, request: Request) -> Self:
        """Do what was allowed, and then all that needs no choice."""

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...]:
        """Empty until the game is over."""

    # Rounds

    @classmethod
    def new(cls, players: int) -> Self:
        """Before the first deal."""
        cls.game.refuse_unless_it_seats(players)
        return cls(TableState.fresh(players, cls.game), cls.first_notes, (0,) * players)

    def next_round(self, shuffle: NextShuffle) -> Self:
        if self.winners:
            raise Refusal("The game is over.")
        if self.round_number and not self.round_is_over:
            raise Refusal("This round is still in play.")
        seats = self.seats_in_play
        order = shuffle.order_of(self.game.deck, even=self.shuffles_evenly)
        game = replace(
            self,
            table=replace(self.table.return_cards(), is_shuffled=True, button=self.next_button),
            round_number=self.round_number + 1,
            shuffle=shuffle,
            history=(Action(0, "deal", by_referee=True),),
            result=None,
            earlier_moments=(),
        )
        game = game.move(order, DECK, DECK)
        hands = dealt_hands(order, len(seats), self.game.cards_each(len(seats)))
        for seat, hand in zip(seats, hands, strict=True):
            game = game.move(hand, DECK, hand_of(seat))
        return game.turn_to(next_of(seats, game.table.button)).begin()

    def seated(self, taken: frozenset[int]) -> Self:
        """Told before each deal. Only a game that keeps empty seats needs to know."""
        return self

    def given_to_computer(self, seat: int) -> Self:
        """Only a game in which a player may sit out needs to know."""
        return self

    @property
    def seats_in_play(self) -> Sequence[int]:
        return self.table.seats

    @property
    def next_button(self) -> int:
        seats = self.seats_in_play
        return next_of(seats, self.table.button) if self.round_number else seats[-1]

    @property
    def round_is_over(self) -> bool:
        return self.result is not None

    @property
    def scores(self) -> dict[int, int]:
        return dict(enumerate(self.totals, start=1))

    def first_to(self, target: int) -> tuple[int, ...]:
        return tuple(seat for seat, total in self.scores.items() if total >= target)

    # Actions

    @property
    def to_act(self) -> tuple[int, ...]:
        return (self.table.turn,) if self.table.turn else ()

    def actions(self, seat: int) -> tuple[str, ...]:
        return tuple(dict.fromkeys(action for _, _, action in self._choices(seat)))

    def after(self, seat: int, action: str) -> Self:
        request = Request.parse(action)
        if rule := self._rule_against(seat, request):
            raise Refusal(rule)
        history = (*self.history, Action(seat, str(request)))
        game = replace(self, history=history, earlier_moments=()).perform(seat, request)
        if not game.round_is_over and sum(not a.by_referee for a in game.history) >= MAX_ACTIONS:
            return game.abandon()
        return game

    def abandon(self) -> Self:
        return self.end_with_no_score(TOO_LONG)

    def spell(self, words: str, cards: Cards) -> str:
        """The action that a button and the cards chosen for it come to."""
        verb, *details = words.split() or [""]
        return str(Request(verb, cards, tuple(details)))

    def pressed(self, seat: int, words: str, cards: Cards) -> str:
        """A page sends the chosen cards with every button, even with one that takes none."""
        takes_none = any(b.words == words and not b.takes for b in self._buttons_now(seat))
        return self.spell(words, () if takes_none else cards)

    def not_now(self, seat: int) -> str:
        """The refusal of an action that has no place at this point of the round."""
        return f"That is not what is asked of you. {self.question(seat)}"

    def _rule_against(self, seat: int, request: Request) -> str | None:
        """Every button, every card on the page and every refusal comes from here."""
        if seat not in self.table.seats:
            return "There is no such seat at this table."
        if not self.to_act:
            return "The round is over." if self.round_is_over else "The cards are not dealt yet."
        if seat not in self.to_act:
            return "It is not your turn."
        if len(set(request.cards)) < len(request.cards):
            return "A card can be chosen only once."
        if not set(request.cards).issubset(self.hand(seat)):
            return "You can only choose cards that are in your hand."
        for_one_card = (button.words for button in self.buttons(seat) if button.takes == 1)
        if request.verb in for_one_card and len(request.cards) != 1:
            return "Choose one card."
        return self.fault(seat, request)

    def _buttons_now(self, seat: int) -> Iterable[Button]:
        return self.buttons(seat) if seat in self.to_act else ()

    def _choices(self, seat: int) -> Iterator[tuple[Button, Cards, str]]:
        """Each allowed action, with the button and the cards that make it."""
        hand = sorted_by_suit(self.hand(seat))
        for button in self._buttons_now(seat):
            for cards in combinations(hand, button.takes):
                action = self.spell(button.words, cards)
                if not self.fault(seat, Request.parse(action)):
                    yield button, cards, action

    # Steps, from which a game builds its rules

    def announce(self, text: str, seat: int = 0) -> Self:
        """Start an action of the referee's own."""
        history = (*self.history, Action(seat, text, by_referee=True))
        return replace(self, history=history, earlier_moments=self.moments)

    def move(self, cards: Cards, source: Place, destination: Place) -> Self:
        """Move cards, as part of the latest action."""
        transfer = Transfer(cards, source, destination)
        *earlier, latest = self.history
        latest = replace(latest, transfers=(*latest.transfers, transfer))
        return replace(self, table=self.table.after(transfer), history=(*earlier, latest))

    def with_remarks(self, **remarks: Any) -> Self:
        """On the latest action. They are stored as JSON."""
        *earlier, latest = self.history
        return replace(self, history=(*earlier, replace(latest, remarks=remarks)))

    def show(self, seat: int) -> Self:
        return self.move(self.hand(seat), hand_of(seat), SHOWN)

    def show_hand(self, seat: int) -> Self:
        """As an action of its own."""
        return self.announce("show", seat).show(seat)

    def draw(self, seat: int) -> Self:
        return self.move(self.top(1), DECK, hand_of(seat))

    def turn_up(self) -> Self:
        return self.announce("turn-up").move(self.top(1), DECK, PILE)

    def reshuffle(self) -> Self:
        """All but the top of the pile becomes the deck. Only its new order is secret."""
        assert self.shuffle is not None
        buried, number = self.table.pile[:-1], len(self.reshuffles) + 1
        seed = self.shuffle.seed.for_deck(self.game.deck)
        order = reshuffled(seed, [line.text for line in self.shuffle.words], number, buried)
        return self.announce("reshuffle").move(buried, PILE, DECK).move(order, DECK, DECK)

    def with_notes(self, **changes: Any) -> Self:
        return replace(self, notes=replace(self.notes, **changes))

    def with_first_notes(self, **changes: Any) -> Self:
        return replace(self, notes=replace(self.first_notes, **changes))

    def turn_to(self, seat: int) -> Self:
        return replace(self, table=replace(self.table, turn=seat))

    def end_round(self, headline: str, scores: Iterable[Score]) -> Self:
        result = Result(headline, tuple(scores))
        points = {score.seat: score.points for score in result.scores}
        totals = tuple(total + points.get(seat, 0) for seat, total in self.scores.items())
        return replace(self.turn_to(0), totals=totals, result=result)

    def end_with_no_score(self, why: str) -> Self:
        scores = (Score(seat, 0) for seat in sorted(self.table.dealt_in))
        return self.end_round(f"{why} Nobody scores.", scores)

    # Cards and seats

    def hand(self, seat: int) -> Cards:
        return self.table.hand(seat)

    @property
    def face_up(self) -> Cards:
        return self.table.pile

    def top(self, count: int) -> Cards:
        """Of the deck, top card first."""
        return self.table.deck[::-1][:count]

    def left_of(self, seat: int, places: int = 1) -> int:
        return (seat - 1 + places) % self.table.seat_count + 1

    def groups_of(self, seat: int, kind: PlaceKind) -> list[Cards]:
        """The tricks that a seat has won, or the groups that it has laid down."""
        return [self.table.at(place) for place in self.table.places_of(kind) if place.seat == seat]

    def view(self, seat: int) -> SeatView[NotesT]:
        table, visibility = self.table, Visibility(seat)
        return SeatView(
            game=self.game.key,
            seat=seat,
            seats=table.seats,
            button=table.button,
            round_number=self.round_number,
            scores=self.scores,
            notes=self.notes,
            actions=self.actions(seat),
            places={place: visibility.cards_at(place, table) for place in table.places},
            history=tuple(action.as_seen(visibility, table) for action in self.history),
        )

    # For the page

    @property
    def moments(self) -> tuple[Self, ...]:
        """The game after each action that the last ``after`` or ``next_round`` added."""
        return (*self.earlier_moments, self)

    def prompt(self, seat: int | None) -> str:
        if self.winners:
            return f"{who(*self.winners)} won the game."
        if self.result:
            return self.result.headline
        if seat is not None and seat in self.to_act:
            return self.question(seat)
        return f"Waiting for {who(*self.to_act) if self.to_act else 'the deal'}."

    def offers(self, seat: int) -> tuple[Button, ...]:
        """The buttons that may be pressed now."""
        accepted: dict[Button, set[TableCard]] = {}
        for button, cards, _ in self._choices(seat):
            accepted.setdefault(button, set()).update(cards)
        return tuple(b._replace(cards=sorted_by_suit(cards)) for b, cards in accepted.items())

    def why_not(self, seat: int, card: TableCard) -> str | None:
        """The rule that keeps this card from being chosen now, if any does."""
        others = [other for other in self.hand(seat) if other != card]
        rules = [
            self._rule_against(
                seat, Request.parse(self.spell(button.words, (card, *others[: button.takes - 1])))
            )
            for button in self._buttons_now(seat)
            if button.takes
        ]
        if not rules:
            return self._rule_against(seat, Request("", (card,)))
        return rules[0] if all(rules) else None

    def hint(self, seat: int, action: str) -> Hint:
        """How to make one of ``actions`` on the page."""
        button, cards = next((b, cards) for b, cards, text in self._choices(seat) if text == action)
        advice = f"Choose {named(cards)}, and press" if cards else "Press"
        return Hint(f"{advice} “{button.label}”.", button, cards)

    def sorted_hand(self, seat: int) -> tuple[Group, ...]:
        return (Group("", tuple(sorted(self.hand(seat), key=self.sort_key))),)

    def sort_key(self, card: TableCard) -> tuple[int, int]:
        return by_suit(card)

    def arrived(self, seat: int, missed: int = 0) -> Cards:
        """What has come to a hand with its last action or since, but not with the deal.

        ``missed`` is how many of the round's actions came before the seat's player did.
        """
        came: set[TableCard] = set()
        for action in reversed(self.history[max(missed, 1) :]):
            came.update(*(t.cards for t in action.transfers if t.destination == hand_of(seat)))
            if action.seat == seat and not action.by_referee:
                break
        return tuple(card for card in self.hand(seat) if card in came)

    def facts(self) -> tuple[Fact, ...]:
        return ()

    @classmethod
    def describe(cls, action: SeenAction) -> str:
        """In the past tense, which suits "You" as well as a name."""
        seat, cards = who(action.seat), named_or_counted(action.cards)
        if action.verb == "deal":
            return f"Each player was dealt {count_in_words(action.transfers[1].cards.count)}."
        return {
            "turn-up": f"{cards.capitalize()} was turned up.",
            "reshuffle": "All but the top of the pile was shuffled into the deck.",
            "trick": f"{seat} took the trick.",
            "play": f"{seat} played {cards}.",
            "pass": f"{seat} passed.",
            "draw": f"{seat} drew {cards}.",
            "take": f"{seat} took {cards}.",
            "discard": f"{seat} discarded {cards}.",
            "show": f"{seat} showed {count_in_words(action.cards.count)}.",
        }[action.verb]

    # For a round's record, and for storage

    @property
    def deck_order(self) -> Cards:
        return self.history[0].transfers[0].cards

    @property
    def reshuffles(self) -> list[tuple[Cards, Cards]]:
        """The cards before and after each."""
        pairs = (action.transfers for action in self.history if action.text == "reshuffle")
        return [(before.cards, after.cards) for before, after in pairs]

    def to_json(self) -> dict[str, Any]:
        """It holds the deck and the seed, so it is for storage alone."""
        return {
            "game": self.game.key,
            "table": self.table.to_json(),
            "notes": asdict(self.notes),
            "totals": list(self.totals),
            "round_number": self.round_number,
            "seed": self.shuffle.seed.hex if self.shuffle else "",
            "words": [list(line) for line in self.shuffle.words] if self.shuffle else [],
            "history": [action.to_json() for action in self.history],
            "result": self.result.to_json() if self.result else None,
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        words = tuple(Words(*line) for line in stored["words"])
        return cls(
            table=TableState.fresh(len(stored["totals"]), cls.game).restored(stored["table"]),
            notes=cls.read_notes(stored["notes"]),
            totals=tuple(stored["totals"]),
            round_number=stored["round_number"],
            shuffle=NextShuffle(Seed.from_hex(stored["seed"]), words) if stored["seed"] else None,
            history=tuple(map(Action.from_json, stored["history"])),
            result=Result.from_json(stored["result"]) if stored["result"] else None,
        )

    @classmethod
    def read_notes(cls, stored: Mapping[str, Any]) -> NotesT:
        notes: NotesT = cls.first_notes
        return replace(notes, **{name: _with_tuples(value) for name, value in stored.items()})


def _with_tuples(value: Any) -> Any:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value
