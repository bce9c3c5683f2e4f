"""An evening's games, read in one query and with no more of each than a list needs."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from carrom.models.games import Game
from carrom.models.players import Appearance
from carrom.models.scoreboard import UNFINISHED, State
from carrom.models.turns import Turn
from carrom.rules.formats import Tournament
from carrom.rules.league import WIN
from carrom.rules.schedule import Pair, Pairing


class ListedGame(NamedTuple):
    pairing: Pairing
    pk: int
    link: str
    decided_by: str
    to_play: int
    scores: Pair
    """As they were made, which may be more than counts in the standings."""


class OrderOfPlay(NamedTuple):
    """How an evening stood when it was read."""

    games: list[ListedGame]
    tournament: Tournament
    names: dict[int, str]


def listed_games(evening: int) -> list[ListedGame]:
    starters = Appearance.objects.filter(game__fixture__evening=evening, seat_number=1)
    rows = starters.order_by("game__fixture__round", "game").values_list(
        *("player", "opponent", "points", "score_for", "score_against"),
        *("game__fixture__round", "game__fixture__board", "game__state"),
        Exists(Turn.objects.filter(game=OuterRef("game"))),
        *("game", "game__link", "game__decided_by", "game__to_play"),
        *("game__score_1", "game__score_2"),
    )
    listed = []
    for one, other, points, scored, conceded, round, board, state, has_turns, *game in rows:
        pairing = Pairing(
            (one, other),
            round,
            board,
            has_begun=has_turns or state not in UNFINISHED,
            is_void=state == State.VOID,
            points=None if points is None else (points, WIN - points),
            scores=(scored or 0, conceded or 0),
        )
        pk, link, decided_by, to_play, score_1, score_2 = game
        listed.append(ListedGame(pairing, pk, link, decided_by, to_play, (score_1, score_2)))
    return listed


def begun(games: QuerySet[Game]) -> QuerySet[Game]:
    """One whose turns were all taken back has begun too, since it has a history."""
    has_turns = Exists(Turn.objects.filter(game=OuterRef("pk")))
    return games.filter(~Q(state__in=UNFINISHED) | has_turns)
