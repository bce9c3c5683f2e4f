"""An evening's games as lines of a list: who plays whom, the score, and a remark."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.safestring import SafeString

from carrom.models import Decision
from carrom.models.order_of_play import ListedGame
from tabletop.core.names import isolated

ENDINGS: dict[str, str] = {
    Decision.Kind.RESIGNATION: " by resignation",
    Decision.Kind.WALKOVER: " by walkover",
    Decision.Kind.TIME_CALLED: " at time",
    Decision.Kind.CORRECTED: " (corrected)",
}


class GameLine(NamedTuple):
    pk: str
    url: str
    names: tuple[str, str]
    score: str
    remark: str
    board: str

    @property
    def title(self) -> SafeString:
        return versus(*self.names)

    @property
    def place(self) -> str:
        """Two who began out of turn may have no board of the club's."""
        return f"Board {self.board}" if self.board else "Extra"


def versus(one: str, other: str) -> SafeString:
    return format_html("<bdi>{}</bdi> v <bdi>{}</bdi>", one, other)


class GameLines:
    def __init__(self, games: Sequence[ListedGame], names: Mapping[int, str]) -> None:
        self.games, self.names = games, names

    def line(self, game: ListedGame) -> GameLine:
        one, other = game.pairing.players
        return GameLine(
            str(game.pk),
            reverse("carrom:game", args=[game.link]),
            (self.names[one], self.names[other]),
            " : ".join(map(str, self.scores_shown(game).values())),
            self._remark(game),
            str(game.pairing.board or ""),
        )

    def scores_shown(self, game: ListedGame) -> dict[int, int]:
        """By player. There are none before the first turn, after a walkover or once void."""
        has_none = game.decided_by in (Decision.Kind.WALKOVER, Decision.Kind.VOID)
        if has_none or not game.pairing.has_begun:
            return {}
        return dict(zip(game.pairing.players, game.scores, strict=True))

    def latest_between(self, round: int, players: Iterable[int | None]) -> ListedGame | None:
        return self._by_meeting.get((round, frozenset(players)))

    @cached_property
    def _by_meeting(self) -> dict[tuple[int, frozenset[int | None]], ListedGame]:
        return {(game.pairing.round, game.pairing.opponents): game for game in self.games}

    def _remark(self, game: ListedGame) -> str:
        pairing, ending = game.pairing, ENDINGS.get(game.decided_by, "")
        if pairing.is_void:
            return "Void"
        if pairing.winner:
            return f"{isolated(self.names[pairing.winner])} won{ending}"
        if pairing.is_drawn:
            return f"Drawn{ending}"
        to_play = isolated(self.names[pairing.players[game.to_play - 1]])
        return f"{to_play} to play" if pairing.has_begun else ""
