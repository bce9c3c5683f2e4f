"""The replay page: one moment of a game, and all that its script needs to step to any other."""

import math
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.utils.functional import cached_property
from django.utils.html import json_script
from django.utils.safestring import SafeString

from carrom import board
from carrom.display.drawing import BoardDrawing, shot_for_script
from carrom.display.history import PastTurn
from carrom.display.story import Story, drawing_after
from carrom.models import Game
from carrom.rules.narration import coins_left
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
    def steps(self) -> list[tuple[str, int]]:
        """Each button's label, and the turn that it goes to."""
        previous, following = max(self.number - 1, 0), min(self.number + 1, self.last)
        return [("First", 0), ("Previous", previous), ("Next", following), ("Last", self.last)]

    @property
    def words(self) -> str:
        if turn := self.turn:
            name = self.game.seat(turn.player)
            return f"{name}: {turn.reasons}. {coins_left(turn.black_left, turn.red_left)}."
        return f"{coins_left(self.game.black_at_start, self.game.red_at_start)}."

    @property
    def sides(self) -> list[tuple[str, int]]:
        scores = (self.turn.score_1, self.turn.score_2) if self.turn else (0, 0)
        return list(zip(map(str, self.game.seating), scores, strict=True))

    @property
    def cursor(self) -> float:
        return self.story.chart.x(self.number)

    @property
    def listed(self) -> list[tuple[str, PastTurn]]:
        """The turns on this turn's page of the list, each after its player's name."""
        turns = (turn for turn in self.story.turns if self._page_of(turn.number) == self.page)
        return [(str(self.game.seat(turn.player)), turn) for turn in turns]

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
        plays: dict[tuple[int, str, bool], int] = {}
        coins = {(self.game.black_at_start, self.game.red_at_start): 0}
        rows = [
            [
                *(turn.number, turn.score_1, turn.score_2),
                plays.setdefault((turn.player, turn.reasons, turn.foul), len(plays)),
                coins.setdefault((turn.black_left, turn.red_left), len(coins)),
                int(bool(turn.taken_back_at)),
            ]
            for turn in self.story.turns
        ]
        data = {
            "rows": rows,
            "plays": [
                {"name": str(self.game.seat(player)), "reasons": reasons, "isFoul": is_foul}
                for player, reasons, is_foul in plays
            ],
            "coins": [coins_left(*left) for left in coins],
            "shots": self._nearby_shots(),
            "shown": self.number,
            "pages": self.pages,
            "turnsPerPage": TURNS_PER_PAGE,
            "chartSpan": [self.story.chart.left, self.story.chart.right],
        }
        return json_script(data, "replay-data", encoder=CompactEncoder)

    def _nearby_shots(self) -> dict[int, Any]:
        if not self.game.on_screen:
            return {}
        opening = self._opening
        start = {"after": opening.arrangement.to_json(), "description": opening.description}
        return {0: start} | shots_on_pages(self.game, self.side, self.page - 1, self.page + 1)

    @cached_property
    def _opening(self) -> BoardDrawing:
        first = self.game.turns.order_by("version").values_list("shot__before", flat=True).first()
        coins = board.Arrangement.from_json(first) if first else self.game.arrangement
        return BoardDrawing(self.game, coins, self.side)

    def _page_of(self, number: int) -> int:
        """Turns that were taken back from the end of the game stay on its last page."""
        return math.ceil(max(min(number, self.last), 1) / TURNS_PER_PAGE)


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
