"""Euchre."""

from dataclasses import dataclass
from typing import Self

from dealer.rules.decks import SUIT_ORDER, TableCard, count_in_words
from dealer.rules.games import GAMES
from dealer.rules.places import DISCARDS, PILE, hand_of
from dealer.rules.referees.actions import Request, SeenAction
from dealer.rules.referees.offers import PASS, PLAY, Button, Fact
from dealer.rules.referees.results import Score
from dealer.rules.referees.tricks import TrickGame
from dealer.rules.referees.words import SUITS, named_or_counted, who
from dealer.rules.state import next_of
from tabletop.core.cards import Rank, Suit

GAME_ENDS_AT = 10
TRICKS = 5
DISCARD = Button("Discard", "discard", takes=1, place=DISCARDS)
SAME_COLOUR = dict(zip(SUIT_ORDER, SUIT_ORDER[2:] + SUIT_ORDER[:2], strict=True))


def suit_of(card: TableCard, trumps: Suit | None) -> Suit:
    if card.rank is Rank.JACK and SAME_COLOUR[card.suit] is trumps:
        return trumps
    return card.suit


def height(card: TableCard, trumps: Suit | None) -> int:
    """Within its suit. The two jacks that are trumps stand above the ace."""
    if card.rank is Rank.JACK and suit_of(card, trumps) is trumps:
        return Rank.ACE + (2 if card.suit is trumps else 1)
    return card.rank


def makers_points(tricks: int, alone: bool) -> int:
    """For the side that chose trumps. If it is negative, the other side scores it."""
    if tricks == TRICKS:
        return 4 if alone else 2
    return 1 if tricks >= 3 else -2


@dataclass(frozen=True)
class Notes:
    passes: int = 0
    trumps: str = ""
    maker: int = 0
    alone: bool = False


class Euchre(TrickGame[Notes]):
    game = GAMES["euchre"]
    first_notes = Notes()
    how_to_play = (
        "The player across from you is your partner. Between you, win three of the five tricks.",
        "In turn, pass or make the turned card’s suit trumps. The player with the button then "
        "takes that card, and discards another.",
        "If all pass, go round again for any other suit. This time the last player must choose.",
        "The jack of trumps is highest. Next is the other jack of its colour, which becomes a "
        "trump. Then come the ace, king, queen, ten and nine.",
        "Play the suit that was led if you have it. The highest trump wins the trick, "
        "or else the highest card of the suit led.",
        "The side that chose trumps scores 1 for three or four tricks, and 2 for all five. "
        "With fewer, the other side scores 2.",
        "Go alone, and your partner sits out, but all five tricks score 4. The first to 10 wins.",
    )

    def begin(self) -> Self:
        return self.with_first_notes().turn_up()

    @property
    def trumps(self) -> Suit | None:
        return SUITS.get(self.notes.trumps)

    def suit_of(self, card: TableCard) -> Suit:
        return suit_of(card, self.trumps)

    def strength(self, card: TableCard) -> int:
        if self.suit_of(card) is self.trumps:
            return Rank.ACE + height(card, self.trumps)
        return super().strength(card)

    @property
    def trick_players(self) -> list[int]:
        out = self.left_of(self.notes.maker, 2) if self.notes.alone else 0
        return [seat for seat in self.table.seats if seat != out]

    @property
    def _is_turned_down(self) -> bool:
        return self.notes.passes >= self.table.seat_count

    def _must_discard(self, seat: int) -> bool:
        return len(self.hand(seat)) > TRICKS

    def buttons(self, seat: int) -> list[Button]:
        if self.trumps:
            return [DISCARD if self._must_discard(seat) else PLAY]
        return [
            *(
                Button(suit.word.capitalize() + alone, f"trumps {suit.letter}{alone}")
                for alone in ("", " alone")
                for suit in SUIT_ORDER
            ),
            PASS,
        ]

    def fault(self, seat: int, request: Request) -> str | None:
        match request:
            case "pass", [], [] if not self.trumps:
                is_stuck = self._is_turned_down and seat == self.table.button
                return "Everyone else has passed twice, so you must choose." if is_stuck else None
            case "trumps", [], [suit] | [suit, "alone"] if not self.trumps and suit in SUITS:
                return self._fault_in_trumps(SUITS[suit])
            case "discard", [card], [] if self._must_discard(seat):
                return "You keep the card that you took." if card in self.arrived(seat) else None
            case "play", [card], [] if self.trumps and not self._must_discard(seat):
                return self.revoke(seat, card)
        return self.not_now(seat)

    def _fault_in_trumps(self, suit: Suit) -> str | None:
        turned = self.table.pile[-1].suit
        if self._is_turned_down and suit is turned:
            return f"Everyone passed on {turned.word}, so choose another suit."
        if not self._is_turned_down and suit is not turned:
            return f"Only {turned.word} can be trumps until everyone has passed."
        return None

    def revoke(self, seat: int, card: TableCard) -> str | None:
        rule = super().revoke(seat, card)
        for jack in self.hand(seat):
            if rule and jack.suit is not self.suit_of(jack):
                return f"{rule} The {jack.face.name} is one of the {self.suit_of(jack).word}."
        return rule

    def perform(self, seat: int, request: Request) -> Self:
        match request:
            case "pass", _, _:
                return self.with_notes(passes=self.notes.passes + 1).turn_to(self.left_of(seat))
            case "trumps", _, [suit, *alone]:
                game = self.with_notes(trumps=suit, maker=seat, alone=bool(alone))
                return game._clear_turned_card()
            case "discard", cards, _:
                return self.move(cards, hand_of(seat), DISCARDS)._start_play()
        return self.play(seat, *request.cards)

    def _clear_turned_card(self) -> Self:
        button, turned = self.table.button, self.table.pile
        if self._is_turned_down or button not in self.trick_players:
            return self.announce("turn-down").move(turned, PILE, DISCARDS)._start_play()
        return self.announce("take", button).move(turned, PILE, hand_of(button)).turn_to(button)

    def _start_play(self) -> Self:
        return self.turn_to(next_of(self.trick_players, self.table.button))

    def score(self) -> Self:
        makers = self._side_of(self.notes.maker)
        others = self._side_of(self.left_of(self.notes.maker))
        tricks = sum(len(self.tricks_of(seat)) for seat in makers)
        points = makers_points(tricks, self.notes.alone)
        took = f"took {count_in_words(tricks, 'trick')}{' alone' * self.notes.alone}"
        scores = [Score(seat, max(points, 0), f"Chose trumps, and {took}") for seat in makers]
        defended = f"Defended, and took {count_in_words(TRICKS - tricks, 'trick')}"
        scores += [Score(seat, max(-points, 0), defended) for seat in others]
        players = who(*(seat for seat in makers if seat in self.trick_players))
        headline = f"{who(*others)} euchred {players}!" if points < 0 else f"{players} {took}."
        return self.end_round(headline, sorted(scores))

    def _side_of(self, seat: int) -> list[int]:
        return sorted((seat, self.left_of(seat, 2)))

    @property
    def winners(self) -> tuple[int, ...]:
        return self.first_to(GAME_ENDS_AT)

    def question(self, seat: int) -> str:
        if self._must_discard(seat):
            return "You took the turned card. Discard another."
        if self.trumps:
            return self.question_in_play(seat)
        turned, has_button = self.table.pile[-1].suit.word, seat == self.table.button
        if self._is_turned_down:
            return f"Choose any suit but {turned} as trumps{'' if has_button else ', or pass'}."
        taker = {0: "You", 2: "Your partner"}.get((seat - self.table.button) % 4, "An opponent")
        return f"Make {turned} trumps, or pass. {taker} would get the card."

    def sort_key(self, card: TableCard) -> tuple[int, int]:
        return SUIT_ORDER.index(self.suit_of(card)), height(card, self.trumps)

    def facts(self) -> tuple[Fact, ...]:
        if not self.trumps:
            turned = self.table.pile if self._is_turned_down else ()
            return tuple(Fact("Turned down", card.suit.word) for card in turned)
        return (
            Fact("Trumps", f"{self.trumps.symbol} {self.trumps.word}"),
            Fact("Chosen by", who(self.notes.maker) + ", alone" * self.notes.alone),
            *(Fact("Tricks", str(len(self.tricks_of(seat))), seat) for seat in self.trick_players),
        )

    @classmethod
    def describe(cls, action: SeenAction) -> str:
        match action.verb, action.details:
            case "trumps", [suit, *alone]:
                going = ", and went alone" if alone else ""
                return f"{who(action.seat)} made {SUITS[suit].word} trumps{going}."
            case "turn-down", _:
                return f"{named_or_counted(action.cards).capitalize()} was turned down."
        return super().describe(action)
