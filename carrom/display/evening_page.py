"""An evening: who plays now and next, the results and the standings."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.text import get_text_list

from carrom.display.bracket import Bracket
from carrom.display.game_lines import GameLine, GameLines
from carrom.display.standings import StandingsRow
from carrom.models import Evening, Game, State
from carrom.models.order_of_play import ListedGame
from carrom.rules import schedule
from carrom.rules.formats import Knockout
from tabletop.core.names import isolated

LATEST_RESULTS = 3
RESULTS_A_PAGE = 120
NAMES_IN_A_LINE = 6
FOUND_AT_A_GLANCE = 8
"""Among more players than this, a newcomer is helped to find their game."""


class Round(NamedTuple):
    title: str
    games: list[GameLine]
    bye: str = ""


class OwnGame(NamedTuple):
    words: str
    url: str = ""
    is_called: bool = False


class EveningPage:
    def __init__(self, evening: Evening) -> None:
        self.evening, self.format = evening, evening.format
        self.games, self.tournament, self.names = evening.order_of_play()
        self.lines = GameLines(self.games, self.names)
        unfinished = [game for game in self.games if not game.pairing.is_over]
        self._on_now = [game for game in unfinished if game.pairing.is_on]
        self._waiting = [game for game in unfinished if not game.pairing.is_on]

    @cached_property
    def progress(self) -> str:
        if not self.tournament.is_over:
            return self.format.progress(self.tournament)
        winners = [row.place.player for row in self.standings if row.place.number == 1]
        if not (winners and self.tournament.has_begun):
            return "No game is left to play"
        return self._listed(winners) + (" share first place" if winners[1:] else " has won")

    @property
    def is_large(self) -> bool:
        return len(self.names) > FOUND_AT_A_GLANCE

    @property
    def early_end(self) -> str:
        return self.format.early_end(self.tournament)

    @cached_property
    def standings(self) -> list[StandingsRow]:
        tournament = self.tournament
        has_results = any(game.points for game in tournament.games)
        is_open_knockout = self.bracket and not tournament.is_over
        return [
            StandingsRow(
                place,
                self.names[place.player],
                self.evening.club.url("player", place.player),
                remark="left" if place.player in tournament.leavers else "",
                has_a_place=has_results and not (is_open_knockout and place.number == 1),
            )
            for place in self.format.standings(tournament)
        ]

    @cached_property
    def bracket(self) -> Bracket | None:
        return Bracket(self.tournament, self.lines) if isinstance(self.format, Knockout) else None

    @cached_property
    def now(self) -> list[GameLine]:
        by_board = sorted(self._on_now, key=lambda game: game.pairing.board or math.inf)
        return [*map(self.lines.line, by_board)]

    @cached_property
    def up_next(self) -> list[GameLine]:
        return [self.lines.line(game) for game in self._waiting if game.pairing in self._next]

    @cached_property
    def later(self) -> list[Round]:
        return self._rounds(game for game in self._waiting if game.pairing not in self._next)

    @cached_property
    def off_the_boards(self) -> str:
        """Who has a bye, or else who waits for a board or an opponent."""
        if self.tournament.is_over:
            return ""
        if bye := self._bye_in(self.tournament.last_round):
            return f"Bye: {bye}"
        playing = {player for game in self._on_now for player in game.pairing.players}
        due = {player for game in self._waiting for player in game.pairing.players} - playing
        waiting = [player for player in self.tournament.players if player in due]
        return f"Waiting: {self._listed(waiting)}" if waiting else ""

    @cached_property
    def just_ended(self) -> list[GameLine]:
        ended = Game.objects.filter(fixture__evening=self.evening, state=State.FINISHED)
        latest = ended.order_by("-updated_at").values_list("pk", flat=True)[:LATEST_RESULTS]
        listed = {game.pk: game for game in self.games if game.pairing.is_over}
        return [self.lines.line(listed[pk]) for pk in latest if pk in listed]

    @cached_property
    def result_pages(self) -> list[list[int]]:
        """The rounds that have results, latest first, in lots that are each enough for a page."""
        counts = Counter(game.pairing.round for game in self.games if game.pairing.is_over)
        pages: list[list[int]] = []
        for round in sorted(counts, reverse=True):
            if not pages or sum(counts[each] for each in [*pages[-1], round]) > RESULTS_A_PAGE:
                pages.append([])
            pages[-1].append(round)
        return pages

    def results(self, rounds: list[int]) -> list[Round]:
        ended = (g for g in self.games if g.pairing.is_over and g.pairing.round in rounds)
        return self._rounds(ended, are_results=True)[::-1]

    def own_game(self, player: int | None) -> OwnGame | None:
        if player is None or player not in self.tournament.present:
            return None
        me = isolated(self.names[player])
        game = next((g for g in self._on_now + self._waiting if player in g.pairing.players), None)
        if game is None and self.tournament.is_over:
            return OwnGame(f"{me}, you have played all your games.")
        if game is None:
            return OwnGame(f"{me}, {self.format.outlook(self.tournament, player)}.")
        if game.pairing.board:
            when = f"on board {game.pairing.board}"
        else:
            when = "now" if game.pairing.is_on else "next"
        opponent = self._listed(game.pairing.opponents - {player})
        words = f"{me}, you play {opponent} {when}."
        return OwnGame(words, self.lines.line(game).url, game.pairing.is_on)

    @cached_property
    def present(self) -> list[tuple[str, str]]:
        """Each one's key and name, in alphabetical order."""
        return _choices((player, self.names[player]) for player in self.tournament.present)

    @cached_property
    def absent(self) -> list[tuple[str, str]]:
        members = self.evening.club.players.filter(is_retired=False)
        return _choices(members.exclude(pk__in=self.tournament.present).values_list("pk", "name"))

    @cached_property
    def _next(self) -> set[schedule.Pairing]:
        waiting = [game.pairing for game in self._waiting]
        return set(schedule.next_up(waiting, self.evening.board_limit))

    def _rounds(self, games: Iterable[ListedGame], are_results: bool = False) -> list[Round]:
        sizes = Counter(game.pairing.round for game in self.games)
        rounds = []
        for number, group in groupby(games, key=lambda game: game.pairing.round):
            title, lines = (
                self.format.round_name(self.tournament, number),
                map(self.lines.line, group),
            )
            shifts = math.ceil(sizes[number] / self.evening.board_limit)
            if are_results:
                rounds.append(Round(title, list(lines), self._bye_in(number)))
            else:
                rounds.append(Round(title + f", in {shifts} shifts" * (shifts > 1), list(lines)))
        return rounds

    def _bye_in(self, round: int) -> str:
        return self._listed(player for player, bye in self.tournament.byes.items() if bye == round)

    def _listed(self, players: Iterable[int]) -> str:
        names = [isolated(self.names[player]) for player in players]
        if len(names) > NAMES_IN_A_LINE:
            names[NAMES_IN_A_LINE - 1 :] = [f"{len(names) - NAMES_IN_A_LINE + 1} others"]
        return get_text_list(names, "and")


def _choices(players: Iterable[tuple[int, str]]) -> list[tuple[str, str]]:
    return sorted(((str(pk), name) for pk, name in players), key=lambda each: each[1].casefold())
