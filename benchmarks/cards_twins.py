"""The same round in OpenSpiel, kept in step with one of ours, for ``benchmarks.cards``.

OpenSpiel's player 0 is the seat left of the button. Each twin says where the two sets of rules
differ on purpose. Any other difference is a fault.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from itertools import combinations
from typing import Any, ClassVar

import pyspiel
from pyspiel import gin_rummy

from dealer.rules.decks import Cards, TableCard, by_suit, spell
from dealer.rules.places import DECK, PlaceKind
from dealer.rules.referees import Referee
from tabletop.core.cards import RANK_LETTERS, Rank

Game = Referee[Any]
Moves = dict[str, list[int]]
"""Each action as we spell it, and the steps that it takes in OpenSpiel."""


class RulesPart(Exception):
    """The round has come to a point where the rules differ on purpose."""


class Twin(ABC):
    name: ClassVar[str]

    def __init__(self, game: Game) -> None:
        self.game, self.players = game, game.table.seat_count
        self.seats = [game.left_of(game.table.button, n + 1) for n in range(self.players)]
        self.cards = {self.number(card): card for card in game.game.deck.cards}
        self.state = pyspiel.load_game(self.name, self.settings()).new_initial_state()
        self.apply(self.deal())

    def settings(self) -> dict[str, Any]:
        return {}

    @abstractmethod
    def number(self, card: TableCard) -> int: ...

    @abstractmethod
    def deal(self) -> list[int]: ...

    @abstractmethod
    def moves(self) -> Moves: ...

    @abstractmethod
    def ends_alike(self) -> bool: ...

    @property
    def to_act(self) -> int:
        return self.seats[self.state.current_player()]

    @property
    def returns(self) -> dict[int, float]:
        return dict(zip(self.seats, self.state.returns(), strict=True))

    @property
    def points(self) -> dict[int, int]:
        return {score.seat: score.points for score in self.game.result.scores}

    def numbers(self, cards: Iterable[TableCard]) -> list[int]:
        return [self.number(card) for card in cards]

    def one_at_a_time(self) -> list[int]:
        hands = map(self.game.hand, self.seats)
        return self.numbers(card for cards in zip(*hands, strict=True) for card in cards)

    def hand_by_hand(self) -> list[int]:
        return self.numbers(card for seat in self.seats for card in self.game.hand(seat))

    def apply(self, steps: Iterable[int]) -> None:
        for step in steps:
            self.state.apply_action_with_legality_check(step)

    def play(self, action: str) -> None:
        """In both games. OpenSpiel is then dealt whatever ours drew."""
        before, steps = self.game, self.moves()[action]
        self.game = before.after(self.to_act, action)
        self.apply(steps)
        for done in self.game.history[len(before.history) :]:
            for each in done.transfers:
                if each.source == DECK and each.destination.kind is PlaceKind.HAND:
                    self.apply(self.numbers(each.cards))

    def choice_of(self, bot: pyspiel.Bot) -> str | None:
        """None if the bot chooses what our rules forbid."""
        state, steps = self.state.clone(), []
        actions = {tuple(steps): action for action, steps in self.moves().items()}
        while tuple(steps) not in actions and state.current_player() == self.state.current_player():
            steps.append(bot.step(state))
            state.apply_action(steps[-1])
        return actions.get(tuple(steps))


class Hearts(Twin):
    name = "hearts"

    def settings(self) -> dict[str, Any]:
        return {"qs_breaks_hearts": False}

    def number(self, card: TableCard) -> int:
        return 4 * (card.rank - Rank.TWO) + "CDHS".index(card.suit.letter)

    def deal(self) -> list[int]:
        none, left, across, right = range(4)
        return [(none, left, right, across)[self.game.round_number % 4], *self.one_at_a_time()]

    def moves(self) -> Moves:
        cards = sorted((self.cards[step] for step in self.state.legal_actions()), key=by_suit)
        if self.game.notes.yet_to_pass:
            return {f"pass {spell(three)}": self.numbers(three) for three in combinations(cards, 3)}
        return {f"play {card}": [self.number(card)] for card in cards}

    def ends_alike(self) -> bool:
        return self.points == {seat: 26 - value for seat, value in self.returns.items()}


class Euchre(Twin):
    """It asks about going alone after the discard, which even a button that sits out makes."""

    name = "euchre"
    PASS, ALONE, TOGETHER = 24, 29, 30
    SUITS = dict(enumerate("CDHS", start=25))

    def number(self, card: TableCard) -> int:
        return 4 * (card.rank - Rank.NINE) + "CDHS".index(card.suit.letter)

    def deal(self) -> list[int]:
        # Its first card goes to the dealer.
        cards = self.one_at_a_time()
        return [3, *cards[-1:], *cards[:-1], *self.numbers(self.game.face_up)]

    def moves(self) -> Moves:
        moves = {}
        for step in self.state.legal_actions():
            if step == self.PASS:
                moves["pass"] = [step]
            elif suit := self.SUITS.get(step):
                moves[f"trumps {suit}"] = self._bidding(step, self.TOGETHER)
                moves[f"trumps {suit} alone"] = self._bidding(step, self.ALONE)
            elif self.ALONE in self.state.child(step).legal_actions():
                company = self.ALONE if self.game.notes.alone else self.TOGETHER
                moves[f"discard {self.cards[step]}"] = [step, company]
            else:
                moves[f"play {self.cards[step]}"] = [step]
        return moves

    def _bidding(self, suit: int, company: int) -> list[int]:
        following = self.state.child(suit).legal_actions()
        if company in following:
            return [suit, company]
        button_sits_out = company == self.ALONE and self.state.current_player() == 1
        return [suit, following[0], company] if button_sits_out else [suit]

    def choice_of(self, bot: pyspiel.Bot) -> str | None:
        step = bot.step(self.state)
        if step not in self.SUITS:
            return next(action for action, steps in self.moves().items() if steps[0] == step)
        state = self.state.child(step)
        if self.ALONE not in state.legal_actions():
            state.apply_action(bot.step(state))
        return f"trumps {self.SUITS[step]}{' alone' * (bot.step(state) == self.ALONE)}"

    def ends_alike(self) -> bool:
        return self.points == {seat: max(value, 0) for seat, value in self.returns.items()}


class CrazyEights(Twin):
    """It puts a turned eight back, needs one more pass to end a round, and scores otherwise."""

    name = "crazy_eights"
    DRAW, PASS, FIRST_SUIT = 52, 53, 54
    number = Hearts.number

    def settings(self) -> dict[str, Any]:
        return {"players": self.players, "max_draw_cards": 3, "reshuffle": True, "max_turns": 10**4}

    def deal(self) -> list[int]:
        if len(self.game.face_up) > 1:
            raise RulesPart
        return [52 + self.players - 1, *self.one_at_a_time(), *self.numbers(self.game.face_up)]

    def moves(self) -> Moves:
        moves = {}
        for step in self.state.legal_actions():
            if step in (self.DRAW, self.PASS):
                moves["draw" if step == self.DRAW else "pass"] = [step]
            elif (card := self.cards[step]).rank is not Rank.EIGHT:
                moves[f"play {card}"] = [step]
            else:
                is_last = self.state.child(step).is_terminal()
                for naming, suit in enumerate("CDHS", start=self.FIRST_SUIT):
                    moves[f"play {card} {suit}"] = [step] if is_last else [step, naming]
        return moves

    def ends_alike(self) -> bool:
        if all(map(self.game.hand, self.seats)):
            raise RulesPart
        went_out = [seat for seat, value in self.returns.items() if not value]
        return went_out == [seat for seat, points in self.points.items() if points]


class GinRummy(Twin):
    """It lets the card just taken go, stops at 50 takes, offers one more knock at two cards, and
    gives nothing for equal deadwood. Its players meld by hand, so every way is searched."""

    name = "gin_rummy"
    WORDS = {
        gin_rummy.DRAW_UPCARD_ACTION: "take",
        gin_rummy.DRAW_STOCK_ACTION: "draw",
        gin_rummy.PASS_ACTION: "pass",
    }
    taken: Cards = ()

    def number(self, card: TableCard) -> int:
        return 13 * "SCDH".index(card.suit.letter) + (card.rank - 1) % 13

    def deal(self) -> list[int]:
        return self.hand_by_hand() + self.numbers(self.game.face_up)

    def moves(self) -> Moves:
        moves, knock = {}, gin_rummy.KNOCK_ACTION
        for step in self.state.legal_actions():
            if step == knock:
                for card in self.state.child(knock).legal_actions():
                    moves[f"knock {self.cards[card]}"] = [knock, card]
            else:
                moves[self.WORDS.get(step) or f"discard {self.cards[step]}"] = [step]
        forbidden = self.numbers(self.taken)
        return {action: steps for action, steps in moves.items() if steps[-1] not in forbidden}

    def play(self, action: str) -> None:
        taken = self.game.face_up[-1:] if action == "take" else ()
        super().play(action)
        self.taken = taken
        if self.state.is_terminal():
            raise RulesPart

    def ends_alike(self) -> bool:
        if self.state.current_phase() == gin_rummy.WALL:
            return not any(self.points.values())
        knocker = self.state.current_player()
        melded = _endings(self.state, lambda state: state.current_player() != knocker)
        least = min(state.deadwood()[knocker] for state in melded)
        gain = max(
            min(end.returns()[knocker] for end in _endings(state, pyspiel.State.is_terminal))
            for state in melded
            if state.deadwood()[knocker] == least
        )
        gain = gain or -25
        return self.points == {
            self.seats[knocker]: max(gain, 0),
            self.seats[1 - knocker]: max(-gain, 0),
        }


def _endings(start: pyspiel.State, is_end: Callable[[pyspiel.State], bool]) -> list[pyspiel.State]:
    """Of melding and laying off, with each position once, however it was reached."""
    ends, waiting, seen = [], [start], set()
    while waiting:
        state = waiting.pop()
        melds, hands = map(frozenset, state.layed_melds()), map(frozenset, state.hands())
        key = (state.current_player(), state.finished_layoffs(), *melds, *hands)
        if key not in seen:
            seen.add(key)
            if is_end(state):
                ends.append(state)
            else:
                waiting += map(state.child, state.legal_actions())
    return ends


class GoFish(Twin):
    """It lays down no book from the deal, and a player with nobody to ask does not draw."""

    name = "go_fish"

    def settings(self) -> dict[str, Any]:
        return {"players": self.players, "initial_cards": self.game.game.cards_each(self.players)}

    def number(self, card: TableCard) -> int:
        return card.rank - Rank.TWO

    def deal(self) -> list[int]:
        if self.game.table.places_of(PlaceKind.GROUP):
            raise RulesPart
        return self.hand_by_hand()

    def moves(self) -> Moves:
        return {
            f"ask {self.seats[step // 13]} {RANK_LETTERS[step % 13]}": [step]
            for step in self.state.legal_actions()
        }

    def play(self, action: str) -> None:
        for moment in self.game.after(self.to_act, action).moments:
            holders = [seat for seat in self.seats if moment.hand(seat)]
            if len(holders) == 1 and moment.table.deck:
                raise RulesPart
        super().play(action)

    def ends_alike(self) -> bool:
        best = max(self.returns.values())
        return set(self.game.winners) == {s for s, value in self.returns.items() if value == best}


TWINS: dict[str, type[Twin]] = {
    "hearts": Hearts,
    "euchre": Euchre,
    "crazy-eights": CrazyEights,
    "gin-rummy": GinRummy,
    "go-fish": GoFish,
}
