"""What the odds page shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.template.defaultfilters import pluralize

from poker.display.odds import odds_address
from poker.display.range_grid import RangeGrid
from poker.rules import Hand, Kind, Showdown
from poker.rules.codes import cards_of
from poker.rules.odds.answers import Odds
from poker.rules.odds.picking import BOARD, DEAD, FLOP_SIZE, Picker, Place
from poker.rules.variants import MAX_PLAYERS
from tabletop.core.cards import Card, Rank, Suit

SUITS = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)
GRIDS_UNASKED = 3
EXAMPLES = {
    "Aces against kings": (["AhAd", "KsKc"], ""),
    "A flush draw against a pair": (["AhKh", "QsQc"], "2h7hJc"),
    "Jacks against a tight range": (["JsJh", "QQ+,AK"], ""),
    "Omaha: two big pairs against a rundown": (["AsAhKsKh", "9c8c7d6d"], ""),
}


@dataclass(frozen=True)
class Bar:
    label: str
    share: float
    exact: bool

    @property
    def width(self) -> str:
        return f"{self.share:.2%}"

    @property
    def figure(self) -> str:
        """An estimate gets only the one decimal that its margin allows."""
        return self.width if self.exact else f"{self.share:.1%}"


@dataclass(frozen=True)
class DeckCard:
    card: Card
    is_used: bool
    out_for: Place | None

    @property
    def index(self) -> str:
        return "10" if self.card.rank is Rank.TEN else self.card.rank.letter


@dataclass(frozen=True)
class Row:
    """One place on the table, with its odds and its hand so far if it has them."""

    place: Place
    room: int
    is_target: bool
    lifted: Sequence[Card]
    odds: Odds | None = None
    hand: Hand | None = None

    @property
    def cards(self) -> tuple[Card, ...]:
        return cards_of(self.place.codes)

    @property
    def written(self) -> str:
        """A range, or text that could not be read, with room to wrap."""
        return "" if self.place.codes else self.place.text.replace(",", ", ")

    @property
    def gaps(self) -> range:
        return range(self.room)

    @property
    def bars(self) -> list[Bar]:
        if not (odds := self.odds):
            return []
        shares = {"Win": odds.wins / odds.boards, "Tie": odds.ties / odds.boards}
        return [Bar(*bar, odds.exact) for bar in (shares | {"Equity": odds.equity}).items()]


@dataclass(frozen=True)
class OddsPage:
    picker: Picker
    answers: Sequence[Odds] = ()
    error: str = ""

    @cached_property
    def hands(self) -> list[Row]:
        """The answers may be fewer than the hands, since empty hands at the end get none."""
        answers, made = dict(enumerate(self.answers)), dict(enumerate(self._made_hands))
        return [
            self._row(place, answers.get(seat), made.get(seat))
            for seat, place in enumerate(self.picker.hands)
        ]

    @property
    def board(self) -> Row:
        return self._row(self.picker.board)

    @property
    def dead(self) -> Row:
        return self._row(self.picker.dead)

    @property
    def deck(self) -> list[list[DeckCard]]:
        """Each suit from the ace down."""
        used = self.picker.used_cards
        outs = {card: row.place for row in self.hands if row.odds for card in row.odds.outs}
        suits = [[Card(rank, suit) for rank in reversed(Rank)] for suit in SUITS]
        return [[DeckCard(card, card in used, outs.get(card)) for card in suit] for suit in suits]

    @property
    def games(self) -> list[Kind]:
        return [kind for kind in Kind if kind.variant.has_board]

    @property
    def may_add_hand(self) -> bool:
        return len(self.picker.hands) < MAX_PLAYERS

    @cached_property
    def lone_hand(self) -> Hand | None:
        return None if self.error else self.picker.lone_hand()

    @cached_property
    def showdown(self) -> Showdown | None:
        """The result, once the board is whole."""
        if not self._made_hands or self.picker.room_in(self.picker.board):
            return None
        labels = [hand.title for hand in self.picker.hands]
        return Showdown.of(self._made_hands, labels[: len(self._made_hands)])

    @property
    def outs(self) -> list[Row]:
        """The hands to list the outs of: none before the flop, on the river or with a range."""
        return [] if self.showdown else [row for row in self.hands if row.hand]

    @cached_property
    def leaders(self) -> list[Row]:
        best = max(self._made_hands, default=None)
        return [row for row in self.hands if row.hand and row.hand == best]

    @property
    def grids(self) -> list[RangeGrid]:
        """Those of the first few ranges, and the one that was asked for."""
        if self.picker.kind is not Kind.HOLDEM:
            return []
        keys = [hand.key for hand in self.picker.hands if hand.range][:GRIDS_UNASKED]
        rows = (row for row in self.hands if row.place.key in [*keys, self.picker.grid])
        return [RangeGrid(row.place, row.odds) for row in rows]

    @property
    def has_players(self) -> bool:
        return any(hand.player for hand in self.picker.hands)

    @property
    def examples(self) -> dict[str, str]:
        return {label: odds_address(*question) for label, question in EXAMPLES.items()}

    @property
    def is_empty(self) -> bool:
        return not any(place.text for place in self.picker.places)

    @property
    def prompt(self) -> str:
        """What to do next."""
        target, unfinished = self.picker.target, self.picker.unfinished()
        if target is None:
            return "Tap a card on the table to take it back."
        if target.key == DEAD:
            return "Tap a card that cannot come."
        if target.key == BOARD:
            dealt = len(target.codes)
            if dealt >= FLOP_SIZE:
                has_outs = any(odds.outs for odds in self.answers)
                key = " Numbers mark each hand’s outs." if has_outs else ""
                return f"Tap the {'turn' if dealt == FLOP_SIZE else 'river'}.{key}"
            return f"Tap {_more(FLOP_SIZE - dealt, target)} for the flop."
        whose = target.player or target.label.lower()
        prompt = f"Tap {_more(self.picker.room_in(target), target)} for {whose}."
        needs_flop = unfinished and unfinished.key == BOARD
        return f"{prompt} The flop needs three." if needs_flop else prompt

    @cached_property
    def _made_hands(self) -> list[Hand]:
        """Each hand as it stands on the board, if all are known and there is one."""
        places, board = self.picker.hands[: len(self.answers)], cards_of(self.picker.board.codes)
        if not board or any(place.range for place in places):
            return []
        return [Hand.on_board(cards_of(place.codes), board, self.picker.kind) for place in places]

    def _row(self, place: Place, odds: Odds | None = None, hand: Hand | None = None) -> Row:
        return Row(
            place, self.picker.room_in(place), place == self.picker.target, self._lifted, odds, hand
        )

    @cached_property
    def _lifted(self) -> list[Card]:
        """The cards that count: those of the lone hand, or of each winner."""
        winners = [self.lone_hand] if self.lone_hand else []
        if self.showdown:
            winners = [hand for hand in self.showdown.hands if hand == self.showdown.best]
        return [card for hand in winners for card in hand.best_five]


def _more(count: int, place: Place) -> str:
    return f"{count} {'more ' if place.codes else ''}card{pluralize(count)}"
