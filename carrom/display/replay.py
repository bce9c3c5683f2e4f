"""The replay page: one moment of a game, and all that its script needs to step to any other."""

import math
from dataclasses import astuple
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.utils.functional import cached_property
from django.utils.html import json_script
from django.utils.safestring import SafeString

from carrom import board
from carrom.display.drawing import BoardDrawing, shot_for_script
from carrom.display.story import Story, drawing_after
from carrom.models import Game, Turn
from carrom.rules.classic import Stroke
from carrom.rules.classic import narration as classic_narration
from carrom.rules.narration import coins_left
from carrom.rules.scoring import PLAYERS
from tabletop.core.tokens import Visitor

TURNS_PER_PAGE = 50


class Replay:
    """The game after one of its turns. Turn 0 is the start, and the default is the end."""

    def __init__(self, game: Game, asked: str, visitor: Visitor) -> None:
        self.game = game
        self.story = story = Story(game)
        self.side = side_of(game, visitor)
        self.last = len(story.standing)
        is_number = asked.isdecimal() and len(asked) < 10
        self.number = min(int(asked), self.last) if is_number else self.last
        self.turn = story.standing[self.number - 1] if self.number else None
        self.page, self.pages = self._page_of(self.number), self._page_of(self.last)

    @property
    def unit(self) -> str:
        if not self.game.is_classic:
            return "Turn"
        return (
            "Board"
            if self.game.is_score_card and self.story.boards == self.story.standing
            else "Stroke"
        )

    @property
    def steps(self) -> list[tuple[str, int]]:
        """Each button's label, and the turn that it goes to."""
        previous, following = max(self.number - 1, 0), min(self.number + 1, self.last)
        return [("First", 0), ("Previous", previous), ("Next", following), ("Last", self.last)]

    @property
    def words(self) -> str:
        happened = _sentence(self.turn) if self.turn else ""
        return f"{happened} {self._coins_after(self.turn)}".strip()

    @property
    def sides(self) -> list[tuple[str, int]]:
        scores = (self.turn.score_1, self.turn.score_2) if self.turn else (0, 0)
        return list(zip(self.game.names, scores, strict=True))

    @property
    def cursor(self) -> float:
        return self.story.chart.x(self.number)

    @property
    def listed(self) -> list[Turn]:
        """The turns on this turn's page of the list."""
        return [turn for turn in self.story.turns if self._page_of(turn.number) == self.page]

    @property
    def end_of_earlier_page(self) -> int:
        return (self.page - 1) * TURNS_PER_PAGE

    @property
    def start_of_later_page(self) -> int:
        return self.page * TURNS_PER_PAGE + 1

    @property
    def drawing(self) -> BoardDrawing | None:
        if not self.game.on_screen:
            return None
        if not self.number:
            return self._opening
        turn = self.game.turns.standing().select_related("shot").get(number=self.number)
        return drawing_after(turn, self.side)

    @property
    def script(self) -> SafeString:
        """Every turn as a row of numbers. Its words are given once, and the row points at them."""
        plays: dict[tuple[str, str, bool, str], int] = {}
        coins = {self._coins_after(None): 0}
        rows = [
            [
                *(turn.number, turn.score_1, turn.score_2),
                plays.setdefault((turn.name, turn.reasons, turn.foul, _sentence(turn)), len(plays)),
                coins.setdefault(self._coins_after(turn), len(coins)),
                int(bool(turn.taken_back_at)),
            ]
            for turn in self.story.turns
        ]
        data = {
            "rows": rows,
            "plays": [
                dict(zip(("name", "reasons", "isFoul", "sentence"), play, strict=True))
                for play in plays
            ],
            "coins": list(coins),
            "shots": self._nearby_shots(),
            "unit": self.unit,
            "shown": self.number,
            "pages": self.pages,
            "turnsPerPage": TURNS_PER_PAGE,
            "chartSpan": [self.story.chart.left, self.story.chart.right],
        }
        return json_script(data, "replay-data", encoder=CompactEncoder)

    def _coins_after(self, turn: Turn | None) -> str:
        game = self.game
        if not game.is_classic:
            left = (turn.black_left, turn.red_left) if turn else astuple(game.setup)[:2]
            return f"{coins_left(*left)}."
        if turn is None:
            return f"{game.name_of(game.first)} breaks, with white."
        if not isinstance(turn.classic, Stroke) or turn.board_winner:
            return ""
        return "".join(
            f"{classic_narration.coins_left(turn.classic.after, player)}. " for player in PLAYERS
        ).strip()

    def _nearby_shots(self) -> dict[int, Any]:
        if not self.game.on_screen:
            return {}
        opening = self._opening
        start = {"after": opening.arrangement.to_json(), "description": opening.description}
        # With 19 coins, three pages of shots would be too heavy. The script fetches the others.
        spare = 0 if self.game.is_classic else 1
        pages = self.page - spare, self.page + spare
        return {0: start} | shots_on_pages(self.game, self.side, *pages)

    @cached_property
    def _opening(self) -> BoardDrawing:
        first = self.game.turns.order_by("version").values_list("shot__before", flat=True).first()
        coins = board.Arrangement.from_json(first) if first else self.game.arrangement
        return BoardDrawing(self.game, coins, self.side)

    def _page_of(self, number: int) -> int:
        """Turns that were taken back from the end of the game stay on its last page."""
        return math.ceil(max(min(number, self.last), 1) / TURNS_PER_PAGE)


def _sentence(turn: Turn) -> str:
    return f"{turn.headline.removesuffix('.')}."


def side_of(game: Game, visitor: Visitor) -> int:
    return next(iter(game.players_of(visitor)), 1)


def shots_on_pages(game: Game, side: int, first: int, last: int) -> dict[int, Any]:
    """By the number of its turn, each shot on these pages of the list of turns."""
    turns = game.turns.standing().select_related("shot").exclude(shot=None)
    turns = turns.filter(number__gt=(first - 1) * TURNS_PER_PAGE, number__lte=last * TURNS_PER_PAGE)
    return {
        turn.number: shot_for_script(turn) | {"description": drawing_after(turn, side).description}
        for turn in turns
    }


class CompactEncoder(DjangoJSONEncoder):
    item_separator, key_separator = ",", ":"
