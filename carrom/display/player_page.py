"""One player's record in a club."""

from datetime import date
from typing import NamedTuple

from django.core.paginator import Paginator

from carrom.models import Appearance, Player, State
from carrom.rules.league import DRAW, LOSS, WIN, Tally

GAMES_A_PAGE = 10
RESULTS = {WIN: "Won", DRAW: "Drawn", LOSS: "Lost"}


class PlayedGame(NamedTuple):
    url: str
    title: str
    day: date
    result: str


class PlayerPage:
    def __init__(self, player: Player, page_number: str | None) -> None:
        self.player = player
        self.others = list(player.club.players.exclude(pk=player.pk))
        self.career = Appearance.objects.career(player)
        self.tally = Tally.total(self.career.against.values())
        # Keys alone are paged, since the index has them in order however far back the page is.
        keys = player.appearances.order_by("-game_id", "-seat_number").values_list("pk", flat=True)
        paginator = Paginator(keys, GAMES_A_PAGE)
        paginator.count = self.career.games_listed
        self.page = paginator.get_page(page_number)

    @property
    def figures(self) -> list[tuple[str, str]]:
        tally, career = self.tally, self.career

        def a_game(total: int) -> str:
            games = career.games_on_the_board
            return f"{total / games:z.1f}" if games else "–"

        return [
            ("Won", f"{tally.won:,}"),
            ("Drawn", f"{tally.drawn:,}"),
            ("Lost", f"{tally.lost:,}"),
            ("Points", f"{tally.points:,}"),
            ("Score a game", a_game(tally.score_for)),
            ("Fouls a game", a_game(career.fouls)),
            ("Reds a game", a_game(career.reds)),
            ("Best run", str(career.best_run)),
        ]

    @property
    def opponents(self) -> list[tuple[str, str, str, str, str]]:
        """Each one's key and name, and the games won, drawn and lost against them."""
        return [
            (str(other.pk), other.name, f"{tally.won:,}", f"{tally.drawn:,}", f"{tally.lost:,}")
            for other in self.others
            if (tally := self.career.against.get(other.pk))
        ]

    @property
    def games(self) -> list[PlayedGame]:
        shown = Appearance.objects.filter(pk__in=list(self.page)).select_related("game", "opponent")
        return [self._line(appearance) for appearance in shown.order_by("-game_id")]

    def _line(self, appearance: Appearance) -> PlayedGame:
        game, names = appearance.game, [self.player.name, appearance.opponent.name]
        if appearance.points is None:
            is_to_come = game.state == State.WAITING and not game.turn_count
            result = "To play" if is_to_come else game.get_state_display()
        elif game.is_walkover:
            result = f"{RESULTS[appearance.points]} by walkover"
        else:
            score = f"{appearance.score_for} : {appearance.score_against}"
            result = f"{RESULTS[appearance.points]} {score}"
        title = " v ".join(names if appearance.seat_number == 1 else names[::-1])
        return PlayedGame(game.get_absolute_url(), title, game.played_on, result)
