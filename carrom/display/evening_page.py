"""An evening: who plays now and next, the results and the standings."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from django.urls import reverse
from django.utils.functional import cached_property

from carrom.display.standings import StandingsRow, standings_table
from carrom.models import Appearance, Evening, Game, Player, Result, State
from carrom.models.evenings import ListedGame
from carrom.models.games import NOBODY
from carrom.rules import schedule
from tabletop.core.tokens import Visitor

ROOMY_SCREEN = 12
"""Up to this many players, the big screen has room for large type."""
RESULTS_ON_SCREEN = 3


class GameLine(NamedTuple):
    key: str
    url: str
    title: str
    score: str
    remark: str


class Round(NamedTuple):
    title: str
    games: list[GameLine]


class Board(NamedTuple):
    title: str
    game: GameLine


class OwnGame(NamedTuple):
    words: str
    url: str = ""
    is_called: bool = False


class EveningPage:
    def __init__(self, evening: Evening, visitor: Visitor = NOBODY) -> None:
        self.evening = evening
        self.visitor = visitor
        attendances = list(evening.attendances.select_related("player"))
        self.players = {attendance.player_id: attendance.player for attendance in attendances}
        self.leavers = {attendance.player_id for attendance in attendances if attendance.has_left}
        self.games = evening.order_of_play()
        unfinished = [game for game in self.games if not game.is_over]
        self._on_now = [game for game in unfinished if game.pairing.is_on]
        self._waiting = [game for game in unfinished if not game.pairing.is_on]
        self._games_url = reverse("carrom:index")  # Reversing 496 addresses would be slow.

    @property
    def is_crowded(self) -> bool:
        return len(self.players) > ROOMY_SCREEN

    @property
    def has_begun(self) -> bool:
        return any(game.pairing.has_begun for game in self.games)

    @cached_property
    def progress(self) -> str:
        played = sum(game.state == State.FINISHED for game in self.games)
        total = played + len(self._on_now) + len(self._waiting)
        if played < total or not played:
            return f"{played} of {total} played"
        winners = [row.player.name for row in self.standings if row.place == 1]
        if len(winners) > 3:
            return f"{len(winners)} players share first place"
        return " and ".join(winners) + (" share first place" if winners[1:] else " has won")

    @cached_property
    def standings(self) -> list[StandingsRow]:
        results = Appearance.objects.filter(game__fixture__evening=self.evening).head_to_head()
        return standings_table(list(self.players.values()), results, self.leavers, "left")

    @cached_property
    def now(self) -> list[Board]:
        return [
            Board(
                f"Board {game.pairing.board}" if game.pairing.board else "Extra", self._line(game)
            )
            for game in sorted(self._on_now, key=lambda game: game.pairing.board or math.inf)
        ]

    @cached_property
    def own_game(self) -> OwnGame | None:
        """The next game of the player whose seat this browser last took."""
        me = self.evening.club.last_played_by(self.visitor)
        if me is None or me not in self.present:
            return None
        game = next((g for g in self._on_now + self._waiting if me.pk in g.opponents), None)
        if game is None:
            return OwnGame(f"{me}, you have played all your games.")
        opponent = self.name_at(game, 2 if game.pairing.players[0] == me.pk else 1)
        if game.pairing.board:
            when = f"on board {game.pairing.board}"
        else:
            when = "now" if game.pairing.is_on else "next"
        words = f"{me}, you play {opponent} {when}."
        return OwnGame(words, self._line(game).url, game.pairing.is_on)

    @cached_property
    def just_ended(self) -> list[GameLine]:
        ended = Game.objects.filter(fixture__evening=self.evening, state=State.FINISHED)
        latest = ended.order_by("-updated_at").values_list("pk", flat=True)[:RESULTS_ON_SCREEN]
        listed = {game.pk: game for game in self.games if game.is_over}
        return [self._line(listed[pk]) for pk in latest if pk in listed]

    @cached_property
    def sitting_out(self) -> str:
        playing = {player for game in self._on_now for player in game.pairing.players}
        return ", ".join(player.name for player in self.present if player.pk not in playing)

    @cached_property
    def up_next(self) -> list[GameLine]:
        return [self._line(game) for game in self._waiting if game.pairing in self._next_pairings]

    @property
    def later(self) -> list[Round]:
        games = (game for game in self._waiting if game.pairing not in self._next_pairings)
        return self._rounds(games, self.evening.board_limit)

    @cached_property
    def results(self) -> list[Round]:
        return self._rounds(game for game in self.games if game.is_over)[::-1]

    @cached_property
    def present(self) -> list[Player]:
        return [player for player in self.players.values() if player.pk not in self.leavers]

    @property
    def absent(self) -> list[Player]:
        members = self.evening.club.players.filter(is_retired=False)
        return list(members.exclude(pk__in=[player.pk for player in self.present]))

    def winner_of(self, game: ListedGame) -> str:
        if game.result in ("", Result.DRAW):
            return ""
        return self.name_at(game, int(game.result))

    @cached_property
    def _next_pairings(self) -> set[schedule.Pairing]:
        waiting = [game.pairing for game in self._waiting]
        return set(schedule.next_up(waiting, self.evening.board_limit))

    def _rounds(self, games: Iterable[ListedGame], boards: int | None = None) -> list[Round]:
        sizes = Counter(game.pairing.round for game in self.games)
        rounds = []
        for number, group in groupby(games, key=lambda game: game.pairing.round):
            shifts = math.ceil(sizes[number] / boards) if boards else 1
            title = f"Round {number}" + (f", in {shifts} shifts" if shifts > 1 else "")
            rounds.append(Round(title, [self._line(game) for game in group]))
        return rounds

    def _line(self, game: ListedGame) -> GameLine:
        has_score = game.pairing.has_begun and not game.is_walkover and game.state != State.VOID
        return GameLine(
            f"game-{game.pk}",
            f"{self._games_url}{game.link}/",
            f"{self.name_at(game, 1)} v {self.name_at(game, 2)}",
            "{} : {}".format(*game.scores) if has_score else "",
            self._remark(game),
        )

    def _remark(self, game: ListedGame) -> str:
        if game.state == State.VOID:
            return "Void"
        if winner := self.winner_of(game):
            return f"{winner} won" + (" by walkover" if game.is_walkover else "")
        if game.is_over:
            return "Drawn"
        return f"{self.name_at(game, game.to_play)} to play" if game.pairing.has_begun else ""

    def name_at(self, game: ListedGame, seat: int) -> str:
        # Someone may have arrived between the reading of the players and of the games.
        player = self.players.get(game.pairing.players[seat - 1])
        return player.name if player else f"Player {seat}"
