"""One player's record in a club."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.utils.safestring import SafeString

from carrom.display.game_lines import ENDINGS, versus
from carrom.models import Appearance, Fixture, Player
from carrom.models.scoreboard import UNFINISHED
from carrom.rules.league import DRAW, LOSS, WIN

GAMES_A_PAGE = 10
RESULTS = {WIN: "Won", DRAW: "Drawn", LOSS: "Lost", None: "Void"}


class PlayedGame(NamedTuple):
    url: str
    title: SafeString
    score: str
    """In the order of the title."""
    result: str
    fixture: Fixture


class PlayerPage:
    def __init__(self, player: Player, page_number: str | None) -> None:
        self.player = player
        self.others = list(player.club.players.exclude(pk=player.pk).values_list("pk", "name"))
        self.career = Appearance.objects.filter(player=player).career()
        self.byes = player.tally.won - sum(tally.won for tally in self.career.against.values())
        sides = Appearance.objects.filter(player=player)
        # Only keys are read at first, since the indexes hold those however far back the page is.
        uncounted = sides.filter(points=None).values("pk")
        unfinished = Appearance.objects.filter(pk__in=uncounted, game__state__in=UNFINISHED)
        self._unfinished = sorted(unfinished.values_list("pk", flat=True))
        ended = sides.exclude(pk__in=self._unfinished).order_by("-game_id", "-seat_number")
        paginator = Paginator(ended.values_list("pk", flat=True), GAMES_A_PAGE)
        paginator.count = self.career.games_listed - len(self._unfinished)
        self.page = paginator.get_page(page_number)

    @property
    def figures(self) -> list[tuple[str, str]]:
        tally, career = self.player.tally, self.career
        return [
            ("Won", f"{tally.won:,}"),
            ("Drawn", f"{tally.drawn:,}"),
            ("Lost", f"{tally.lost:,}"),
            ("Points", f"{tally.points:,}"),
            ("Score a game", _average(career.score, career.games_with_a_score)),
            ("Fouls a game", _average(career.fouls, career.games_with_turns)),
            ("Reds a game", _average(career.reds, career.games_with_turns)),
            ("Best run", str(career.best_run) if career.games_with_turns else "–"),
        ]

    @property
    def opponents(self) -> list[tuple[str, ...]]:
        """Each one's address and name, and the games won, drawn and lost against them."""
        url = self.player.club.url
        return [
            (url("player", pk), name, f"{tally.won:,}", f"{tally.drawn:,}", f"{tally.lost:,}")
            for pk, name in self.others
            if (tally := self.career.against.get(pk))
        ]

    @property
    def results(self) -> list[PlayedGame]:
        return self._lines(list(self.page))[::-1]

    @property
    def to_play(self) -> list[PlayedGame]:
        return self._lines(self._unfinished) if self.page.number == 1 else []

    def _lines(self, keys: list[int]) -> list[PlayedGame]:
        sides = Appearance.objects.filter(pk__in=keys)
        sides = sides.select_related("game__fixture__evening", "opponent")
        in_order = sides.order_by("game__fixture__evening", "game__fixture__round", "game")
        return [self._line(side) for side in in_order]

    def _line(self, side: Appearance) -> PlayedGame:
        game, names = side.game, [self.player.name, side.opponent.name]
        has_score = side.score_for is not None or (game.turn_count and not game.is_over)
        return PlayedGame(
            game.get_absolute_url(),
            versus(*(names if side.seat_number == 1 else names[::-1])),
            f"{game.score_1} : {game.score_2}" if has_score else "",
            RESULTS[side.points] + ENDINGS.get(game.decided_by, "") if game.is_over else "",
            game.fixture,
        )


def _average(total: int, games: int) -> str:
    return f"{total / games:z.1f}" if games else "–"
