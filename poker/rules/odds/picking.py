"""A question as it is put together, a card at a time. Each step gives a new Picker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Self

from poker.rules.codes import CARDS, CODE_OF, cards_of
from poker.rules.hands import Hand
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.odds.questions import (
    BOARD_SIZES,
    KINDS_BY_HAND_SIZE,
    RANGE_HAND_SIZE,
    Holding,
    Question,
    read_cards,
    read_holding,
    refuse_shared_cards,
    refuse_too_many,
    wrong_size,
)
from poker.rules.odds.ranges import RANDOM, HandClass, Range, spell_range, toggled
from poker.rules.variants import BEST_FIVE, HAND_SIZE, HOLDEM, MAX_PLAYERS, OMAHA
from tabletop.core.cards import Card

BOARD, DEAD = "board", "dead"
MIN_HANDS = 2
FLOP_SIZE = BOARD_SIZES[1]


@dataclass(frozen=True)
class Place:
    """A hand, the board or the dead cards. ``key`` is a hand's number, or BOARD or DEAD."""

    key: str
    holding: Holding = b""
    # What was typed, and what is wrong with it, if it could not be read.
    typed: str = ""
    error: str = ""
    player: str = ""

    @classmethod
    def read(cls, key: str, text: str, player: str = "") -> Self:
        place = cls(key)
        read = read_holding if place.is_hand else read_cards
        try:
            return cls(key, read(text, place.label), player=player)
        except InvalidHand as error:
            return cls(key, typed=text, error=str(error), player=player)

    @property
    def is_hand(self) -> bool:
        return self.key not in (BOARD, DEAD)

    @property
    def label(self) -> str:
        return {BOARD: "Board", DEAD: "Dead cards"}.get(self.key, f"Hand {self.key}")

    @property
    def title(self) -> str:
        return self.player or self.label

    @property
    def codes(self) -> bytes:
        return self.holding if isinstance(self.holding, bytes) else b""

    @property
    def range(self) -> Range | None:
        return self.holding if isinstance(self.holding, Range) else None

    @property
    def range_hands(self) -> frozenset[bytes]:
        """What a grid shows of it. Two cards are a range of one hand."""
        if self.range:
            return self.range.hands
        return frozenset([bytes(sorted(self.codes))] if len(self.codes) == RANGE_HAND_SIZE else [])

    @property
    def text(self) -> str:
        return self.typed or (self.range.text if self.range else run_together(cards_of(self.codes)))


@dataclass(frozen=True)
class Picker:
    """``game`` and ``selected`` are what was chosen, if anything: the cards usually tell."""

    hands: tuple[Place, ...]
    board: Place
    dead: Place
    game: Kind | None = None
    selected: str = ""
    grid: str = ""
    """The hand whose grid was asked for."""
    hands_left_out: int = 0
    before_switch: tuple[str, ...] = ()
    """The hands as they were in the other game."""

    @classmethod
    def read(cls, hands: Sequence[str], board: str, dead: str, players: Sequence[str] = ()) -> Self:
        left_out = len(hands[MAX_PLAYERS:])
        places = Place.read(BOARD, board), Place.read(DEAD, dead)
        return cls(_read_hands(hands[:MAX_PLAYERS], players), *places, hands_left_out=left_out)

    @property
    def places(self) -> tuple[Place, ...]:
        return (*self.hands, self.board, self.dead)

    @property
    def kind(self) -> Kind:
        is_omaha = any(len(hand.codes) in OMAHA.hand_sizes for hand in self.hands)
        return Kind.OMAHA if is_omaha else self.game or Kind.HOLDEM

    @property
    def used_cards(self) -> set[Card]:
        return {CARDS[code] for place in self.places for code in place.codes}

    @property
    def uncut_hands(self) -> tuple[Place, ...]:
        """The hands before a switch of game cut them, if they have not been changed since."""
        hands = _read_hands(self.before_switch, [hand.player for hand in self.hands])
        return hands if _cut_for(self.kind, hands) == self.hands != hands else ()

    @property
    def target(self) -> Place | None:
        """Where the next card goes: to the selected place, or else the first with room."""
        selected = [place for place in self.places if place.key == self.selected]
        return next(filter(self.room_in, [*selected, *self.hands, self.board]), None)

    def room_in(self, place: Place) -> int:
        """How many more cards the place can take. For the dead cards there is always one."""
        if place.range or place.error:
            return 0
        variant = self.kind.variant
        sizes = {BOARD: variant.board_size, DEAD: len(place.codes) + 1}
        return max(0, sizes.get(place.key, variant.max_hand_size) - len(place.codes))

    def pick(self, card: Card) -> Self:
        if card in self.used_cards or not (target := self.target):
            return self
        picker = self._with(target.key, run_together([*cards_of(target.codes), card]))
        return picker.select("") if self.room_in(target) == 1 and target.key != DEAD else picker

    def take_back(self, card: Card) -> Self:
        """The next card that is picked goes to the same hand, or the board."""
        for place in reversed(self.places):
            if CODE_OF[card] in place.codes:
                before, _, after = place.codes.rpartition(bytes([CODE_OF[card]]))
                rest = run_together(cards_of(before + after))
                return self._with(place.key, rest).select(place.key)
        return self

    def select(self, key: str) -> Self:
        return replace(self, selected=key)

    def add_hand(self) -> Self:
        if len(self.hands) == MAX_PLAYERS:
            return self
        hand = Place(str(len(self.hands) + 1))
        return replace(self, hands=(*self.hands, hand), selected="")

    def remove_hand(self, key: str) -> Self:
        """The others move up. One of the last two is only emptied."""
        others = [hand for hand in self.hands if hand.key != key]
        if len(others) < MIN_HANDS:
            others.insert(int(key) - 1, Place(key))
        hands = _read_hands([hand.text for hand in others], [hand.player for hand in others])
        return replace(self, hands=hands, game=self.kind, selected="", grid="", hands_left_out=0)

    def make_random(self, key: str) -> Self:
        return self._with(key, RANDOM)

    def open_grid(self, key: str) -> Self:
        return replace(self, grid=key)

    def toggle(self, key: str, hand_class: HandClass) -> Self:
        held = next((hand.range_hands for hand in self.hands if hand.key == key), frozenset())
        return self._with(key, spell_range(toggled(held, hand_class))).open_grid(key)

    def switch_to(self, kind: Kind) -> Self:
        """Each hand keeps the cards that the game allows, and switching back restores the rest."""
        if kind is self.kind:
            return self
        hands = self.uncut_hands or _cut_for(kind, self.hands)
        texts = tuple(hand.text for hand in self.hands)
        return replace(self, hands=hands, game=kind, selected="", grid="", before_switch=texts)

    def as_typed(self) -> Self:
        """Whole hands that were typed tell the game, whichever was chosen before."""
        sizes = {len(hand.codes) for hand in self.hands}
        return self if sizes.isdisjoint(KINDS_BY_HAND_SIZE) else replace(self, game=None)

    def _check(self) -> None:
        """Refuse what no further card could put right."""
        refuse_too_many(len(self.hands) + self.hands_left_out)
        for place in self.places:
            if place.error:
                raise InvalidHand(place.error)
        for hand in self.hands:
            if self.kind is Kind.OMAHA and hand.range:
                raise InvalidHand(f"{hand.label} is a range, which only hold'em has, not Omaha.")
            is_too_long = self.kind.variant.max_hand_size < len(hand.codes) < HAND_SIZE
            if is_too_long and not self.lone_hand():
                raise wrong_size(hand.label, len(hand.codes))
        refuse_shared_cards(
            [hand.holding for hand in self.hands], self.board.codes, self.dead.codes
        )

    def lone_hand(self) -> Hand | None:
        """The hand that the cards make, if there is no other to compare it with."""
        filled = [hand for hand in self.hands if hand.text]
        if len(filled) > 1 or any(hand.range for hand in filled):
            return None
        own, board = cards_of(filled[0].codes if filled else b""), cards_of(self.board.codes)
        variant = self.kind.variant
        if len(own) in variant.hand_sizes and FLOP_SIZE <= len(board) <= variant.board_size:
            return Hand.on_board(own, board, self.kind)
        if variant.must_use is None and len(own + board) in BEST_FIVE.hand_sizes:
            return Hand.of(own + board, best=True)
        return None

    def unfinished(self) -> Place | None:
        """The first place that needs more cards before there are odds."""
        for hand in self._hands_in_play():
            # Two cards beside four are a mix of games, unless Omaha was chosen.
            is_holdem = self.game is not Kind.OMAHA and len(hand.codes) in HOLDEM.hand_sizes
            if self.room_in(hand) and not is_holdem:
                return hand
        return self.board if 0 < len(self.board.codes) < FLOP_SIZE else None

    def question(self) -> Question | None:
        """What is asked, or None while it is unfinished. Raises InvalidHand if it is wrong."""
        self._check()
        is_overfull = len(self.board.codes) > max(BOARD_SIZES) or any(
            len(hand.codes) > BEST_FIVE.max_hand_size for hand in self.hands
        )
        if self.unfinished() and not is_overfull:
            return None
        holdings = tuple(hand.holding for hand in self._hands_in_play())
        return Question(holdings, self.board.codes, self.dead.codes)

    def _hands_in_play(self) -> list[Place]:
        """All but the empty hands at the end."""
        hands = list(self.hands)
        while len(hands) > MIN_HANDS and not hands[-1].text:
            hands.pop()
        return hands

    def _with(self, key: str, text: str) -> Self:
        *hands, board, dead = (
            Place.read(key, text, place.player) if place.key == key else place
            for place in self.places
        )
        return replace(self, hands=tuple(hands), board=board, dead=dead, game=self.kind)


def _read_hands(texts: Sequence[str], players: Sequence[str]) -> tuple[Place, ...]:
    texts = [*texts, *[""] * (MIN_HANDS - len(texts))]
    seats = zip_longest(texts, players[: len(texts)], fillvalue="")
    return tuple(Place.read(str(number), *seat) for number, seat in enumerate(seats, start=1))


def _cut_for(kind: Kind, hands: Sequence[Place]) -> tuple[Place, ...]:
    size = kind.variant.max_hand_size
    return tuple(
        hand
        if hand.range and kind is Kind.HOLDEM
        else Place(hand.key, hand.codes[:size], player=hand.player)
        for hand in hands
    )


def run_together(cards: Sequence[Card]) -> str:
    """Cards as an address has them: ``AhKd``."""
    return "".join(str(card).capitalize() for card in cards)
