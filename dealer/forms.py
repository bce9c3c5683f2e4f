import re
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from dealer.models import WORDS_LENGTH, DealingSession
from dealer.rules.computer import Level
from dealer.rules.decks import BY_IDENTITY, LOWEST_RANKS, MAX_JOKERS, Cards, DeckKind
from dealer.rules.games import (
    ANY_GAME,
    ANY_GAME_WITH_TRICKS,
    GAMES,
    MAX_SEATS,
    MIN_SEATS,
    USUAL_HAND_SIZE,
    USUAL_PLAYERS,
    Game,
)
from dealer.rules.moves import Move, MoveKind
from dealer.rules.referees import REFEREES
from dealer.rules.referees.holdem.house_rules import (
    MAX_CHIPS,
    USUAL_BLINDS,
    USUAL_STACK,
    HouseRules,
)
from dealer.rules.referees.holdem.referee import Holdem
from dealer.rules.scores import MAX_POINTS
from tabletop.core.cards import Rank
from tabletop.core.refusals import Refusal
from tabletop.web.forms import JoinForm, LineField


class GameSelect(forms.Select):
    """Each option carries its game's settings, for the page to fill in when it is chosen."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        game = GAMES[value]
        option["attrs"] |= {
            "data-min-seats": game.min_seats,
            "data-max-seats": game.max_seats,
            "data-private": game is not ANY_GAME,
            "data-has-referee": value in REFEREES,
            "data-hides-hands": game.hides_hands,
        }
        return option


class ChipsForm(forms.Form):
    """The house rules of hold'em. What is left out or blank takes its usual value."""

    stack = forms.IntegerField(
        label="Chips each", initial=USUAL_STACK, min_value=1, max_value=MAX_CHIPS, required=False
    )
    small_blind = forms.IntegerField(
        initial=USUAL_BLINDS.small, min_value=1, max_value=MAX_CHIPS, required=False
    )
    big_blind = forms.IntegerField(
        initial=USUAL_BLINDS.big, min_value=1, max_value=MAX_CHIPS, required=False
    )
    doubles_every = forms.IntegerField(
        label="Hands until the blinds double",
        min_value=0,
        max_value=1_000,
        required=False,
        widget=forms.NumberInput({"placeholder": "Never"}),
    )
    buys_in_again = forms.BooleanField(label="Whoever is out may buy in again", required=False)

    def house_rules(self) -> dict[str, Any]:
        values = self.cleaned_data
        small, big = values["small_blind"] or USUAL_BLINDS.small, values["big_blind"]
        chosen = {
            "stacks": values["stack"] or USUAL_STACK,
            "blinds": [small, big or 2 * small],
            "doubles_every": values["doubles_every"] or 0,
            "buys_in_again": values["buys_in_again"],
        }
        HouseRules.chosen(MIN_SEATS, **chosen)
        return chosen

    @staticmethod
    def initial_at(table: DealingSession) -> dict[str, Any]:
        house = HouseRules.chosen(len(table.seating), **table.options)
        return {
            "stack": house.stacks[0],
            "small_blind": house.blinds.small,
            "big_blind": house.blinds.big,
            "doubles_every": house.doubles_every or None,
            "buys_in_again": house.buys_in_again,
        }


class GameForm(ChipsForm):
    """What is left out or blank takes its usual value. A named game sets its own deck and deal."""

    game = forms.ChoiceField(
        choices=[(game.key, game.name) for game in GAMES.values()],
        required=False,
        widget=GameSelect,
    )
    players = forms.IntegerField(
        initial=USUAL_PLAYERS, min_value=MIN_SEATS, max_value=MAX_SEATS, required=False
    )
    cards = forms.IntegerField(
        label="Cards each", initial=USUAL_HAND_SIZE, min_value=1, required=False
    )
    decks = forms.TypedChoiceField(
        label="Packs", choices=[(1, "One"), (2, "Two")], coerce=int, required=False
    )
    jokers = forms.IntegerField(initial=0, min_value=0, max_value=MAX_JOKERS, required=False)
    lowest = forms.ChoiceField(
        label="Lowest rank",
        choices=[(letter, rank.word.title()) for letter, rank in LOWEST_RANKS.items()],
        required=False,
    )
    referee = forms.BooleanField(
        initial=True,
        required=False,
        help_text="It deals, keeps the rules and scores, and the computer can take empty seats.",
    )
    trick = forms.BooleanField(label="Play to a trick, not a pile", required=False)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self.errors:
            return values
        game, players = self._chosen_game(), values["players"] or USUAL_PLAYERS
        if game.min_seats == game.max_seats:
            players = game.min_seats
        hand_size = (values["cards"] or USUAL_HAND_SIZE) if game.key == ANY_GAME.key else None
        values["referee"] &= game.key in REFEREES
        try:
            has_chips = values["referee"] and game is Holdem.game
            values["options"] = self.house_rules() if has_chips else {}
            game.refuse_unless_it_seats(players, hand_size)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return values | {"game": game, "players": players, "cards": hand_size}

    def _chosen_game(self) -> Game:
        values = self.cleaned_data
        if (game := GAMES[values["game"] or ANY_GAME.key]) is not ANY_GAME:
            return game
        lowest = LOWEST_RANKS.get(values["lowest"], Rank.TWO)
        deck = DeckKind(values["decks"] or 1, values["jokers"] or 0, lowest)
        return replace(ANY_GAME_WITH_TRICKS if values["trick"] else ANY_GAME, deck=deck)

    @classmethod
    def as_set_at(cls, table: DealingSession) -> "GameForm":
        initial = {"game": table.game_key, "players": len(table.seating)}
        initial["referee"] = table.has_referee or table.game_key not in REFEREES
        if table.game_key == ANY_GAME.key:
            initial |= {"cards": table.cards_each, "decks": table.packs, "jokers": table.jokers}
            initial |= {"lowest": table.game.deck.lowest.letter, "trick": table.has_trick}
        return cls(initial=initial | cls.initial_at(table))


class NewTableForm(GameForm):
    private = forms.BooleanField(
        label="Private hands",
        required=False,
        help_text="Friends join by link, and each sees only their own cards.",
    )
    hides_hands = forms.BooleanField(
        label="Keep hands hidden after a round",
        required=False,
        help_text="At a private table, as in poker. The dealer can reveal rounds later.",
    )
    ticked_for = forms.CharField(widget=forms.HiddenInput, required=False)
    """The game whose defaults the page put in the two boxes. Without JavaScript there is none."""

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        if not self.errors and (game := values["game"]).key != values["ticked_for"]:
            values["private"] |= game.key != ANY_GAME.key
            values["hides_hands"] |= game.hides_hands
        return values


class LevelForm(forms.Form):
    level = forms.TypedChoiceField(choices=[(level, level) for level in Level], coerce=Level)


class RoundForm(forms.Form):
    """Carries the round that the page showed."""

    round = forms.IntegerField()


class StartForm(RoundForm, LevelForm, JoinForm):
    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["level"].required = False


class HandSizeForm(forms.Form):
    cards = forms.IntegerField(label="Cards each", min_value=1)


class HidingForm(forms.Form):
    hides_hands = forms.BooleanField(required=False)


class SeatForm(forms.Form):
    seat = forms.IntegerField()


class SitForm(SeatForm, JoinForm):
    """A name, and the seat to take."""


class WordsForm(forms.Form):
    words = LineField(label="Your words", max_length=WORDS_LENGTH)
    commitment = forms.CharField()


class ScoreForm(forms.Form):
    """A box for each name, called ``points:NAME``. A blank one changes nothing."""

    PREFIX = "points:"

    round = forms.IntegerField()

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for key in data:
            if key.startswith(self.PREFIX):
                self.fields[key] = forms.IntegerField(
                    label="Points", required=False, min_value=-MAX_POINTS, max_value=MAX_POINTS
                )

    def clean(self) -> dict[str, Any]:
        points = {
            key.removeprefix(self.PREFIX): value
            for key, value in self.cleaned_data.items()
            if key.startswith(self.PREFIX) and value is not None
        }
        return self.cleaned_data | {"points": points}


class CardsField(forms.Field):
    """Cards by identity: one to a box, or several with spaces between."""

    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> Cards:
        try:
            return tuple(BY_IDENTITY[word] for word in " ".join(value or ()).split())
        except KeyError:
            raise forms.ValidationError("That is not a card.") from None


class ActionForm(forms.Form):
    """Under a referee: a button's words, the cards chosen for it, and the turn shown."""

    words = LineField(label="Action", max_length=40)
    cards = CardsField()
    turn = forms.CharField()


class TurnForm(SeatForm):
    turn = forms.CharField()


class RaiseForm(forms.Form):
    """A quick size, or else what is in the box. The referee refuses None with the range."""

    size = forms.IntegerField(required=False)
    amount = forms.CharField(required=False)
    turn = forms.CharField()

    def clean_amount(self) -> int | None:
        typed = self.cleaned_data["amount"]
        is_a_number = re.fullmatch("[0-9]{1,12}", typed)
        return self.cleaned_data.get("size") or (int(typed) if is_a_number else None)


class MoveForm(forms.Form):
    """One form serves every move. It carries the page's round."""

    # Which of the page's controls fills each part of a move. Cards are otherwise the hand's.
    CARDS_FROM = {
        MoveKind.TAKE: "top",
        MoveKind.GATHER: "top",
        MoveKind.TAKE_TRICK: "trick",
        MoveKind.PICK_UP: "laid",
        MoveKind.ARRANGE: "order",
    }
    TARGET_FROM = {
        MoveKind.PASS: "target",
        MoveKind.DEAL_MORE: "deal_to",
        MoveKind.GIVE_TURN: "turn_to",
        # These only remember it, for the next page without JavaScript.
        MoveKind.SORT_BY_SUIT: "target",
        MoveKind.SORT_BY_RANK: "target",
        MoveKind.MOVE_LEFT: "target",
        MoveKind.MOVE_RIGHT: "target",
    }
    NUMBER_FROM = {
        MoveKind.ADD_TO: "group",
        MoveKind.TO_BOARD: "count",
        MoveKind.UNDO: "last_move",
    }

    round = forms.IntegerField()
    kind = forms.TypedChoiceField(
        label="Move",
        choices=[(kind.value, kind.value) for kind in MoveKind],
        coerce=MoveKind,
        error_messages={"invalid_choice": "That is not a move."},
    )
    seat = forms.IntegerField(required=False)
    cards = CardsField()
    top = CardsField()
    trick = CardsField()
    laid = CardsField()
    order = CardsField()
    target = forms.IntegerField(label="Pass to", required=False)
    deal_to = forms.IntegerField(required=False)
    turn_to = forms.IntegerField(required=False)
    group = forms.IntegerField(required=False)
    count = forms.IntegerField(required=False)
    last_move = forms.IntegerField(required=False)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not self.errors:
            kind = values["kind"]
            values["move"] = Move(
                kind,
                seat=values["seat"] or 0,
                cards=values[self.CARDS_FROM.get(kind, "cards")],
                target=values.get(self.TARGET_FROM.get(kind, "")) or 0,
                number=values.get(self.NUMBER_FROM.get(kind, "")) or 0,
            )
        return values
