"""A game as one visitor sees it."""

from typing import Any, NamedTuple

from django.urls import reverse

from carrom import board
from carrom.display.drawing import BoardDrawing
from carrom.models import Game, Offer, Turn
from carrom.rules.narration import coins_left, signed, warning
from carrom.rules.scoring import FOULS_FOR_PENALTY, MENU, MISSES_FOR_PENALTY, Outcome, opponent_of
from tabletop.web.forms import hidden_fields
from tabletop.web.visitors import Request

TURNS_SHOWN = 6
MAX_COINS_DRAWN = 24
SUGGESTED_POWER = 50
OFFER_NEWS = {
    Offer.TAKE_BACK: "{asker} has asked to take back the last turn. {other} has yet to answer.",
    Offer.TAKE_BACK_DECLINED: "{other} declined the take-back.",
    Offer.REMATCH: "{asker} offers a rematch.",
    Offer.REMATCH_DECLINED: "{other} declined the rematch.",
}


class Side(NamedTuple):
    number: str
    name: str
    score: str
    counts: str
    is_to_play: bool
    is_mine: bool


class Choice(NamedTuple):
    number: str
    label: str
    about: str
    is_disabled: bool


class TurnRow(NamedTuple):
    number: str
    name: str
    reasons: str
    is_foul: bool
    score: str
    is_taken_back: bool


class GamePage:
    def __init__(self, game: Game, request: Request) -> None:
        self.game = game
        self.request = request
        self.match = game.match
        self.mine = game.players_of(request.visitor)
        self.can_play = game.obstacle_to_playing(request.visitor) is None

    def context(self) -> dict[str, Any]:
        game = self.game
        rows = self.latest_turns()
        context = {
            "room": game,
            "game": game,
            "version": str(game.version),
            "url": game.get_absolute_url(),
            "rules_url": reverse("carrom:rules"),
            "hidden_fields": hidden_fields(self.request, game.version),
            "is_player": bool(self.mine),
            "can_play": self.can_play,
            "sides": [self.side(seat.number) for seat in game.seating],
            "starter": game.seat(game.first),
            "rows": rows,
        }
        playing = self.on_screen() if game.on_screen else self.scorekeeper()
        return context | self.news(rows) | self.offers() | playing

    def latest_turns(self) -> list[TurnRow]:
        game = self.game
        # The game's row was read first, so a turn stored since then is left for the next update.
        turns = Turn.objects.filter(game=game.pk, version__lte=game.version).order_by("-version")
        return [
            TurnRow(
                str(turn.number),
                str(game.seat(turn.player)),
                turn.reasons,
                turn.foul,
                f"{turn.score_1} : {turn.score_2}",
                turn.taken_back_at is not None,
            )
            for turn in turns[:TURNS_SHOWN]
        ]

    def side(self, player: int) -> Side:
        game, standing = self.game, self.match.standing(player)
        counts = (
            f"Misses {standing.misses}/{MISSES_FOR_PENALTY} · "
            f"Fouls {standing.fouls}/{FOULS_FOR_PENALTY}"
        )
        is_to_play = player == game.to_play and not (game.is_over or game.is_waiting)
        name = str(game.seat(player))
        return Side(
            str(player), name, str(standing.score), counts, is_to_play, self.mine == [player]
        )

    def status(self) -> str:
        game = self.game
        if game.is_over:
            return game.verdict
        if game.is_waiting:
            return "Waiting for a second player" if self.mine else f"{game.seat(1)} invites you"
        return "Your turn" if self.mine == [game.to_play] else f"{game.seat(game.to_play)}’s turn"

    def news(self, rows: list[TurnRow]) -> dict[str, str]:
        game, status = self.game, self.status()
        standing = [f"{row.name}: {row.reasons}" for row in rows if not row.is_taken_back]
        latest = standing[: 2 if game.computer_level else 1][::-1]
        if game.resigned:
            latest = [f"{game.seat(game.resigned)} resigned"]
        due = "" if game.is_over else warning(self.match.standing(game.to_play))
        spoken = [*latest, f"Score {game.score_1} to {game.score_2}", status, self.offer_news()]
        return {
            "status": status,
            "last_turn": latest[-1] if latest else "",
            "warning": due
            and (due if self.mine == [game.to_play] else f"{game.seat(game.to_play)}: {due}"),
            "coins_left": coins_left(game.black, game.red),
            "series": self.series(),
            "announcement": ". ".join(filter(None, spoken)),
        }

    def series(self) -> str:
        if not self.game.earlier_results:
            return ""
        one, two, draws = self.game.series.values()
        drawn = f", {draws} drawn" if draws else ""
        return f"Series: {self.game.seat(1)} {one}, {self.game.seat(2)} {two}{drawn}"

    def offer_news(self) -> str:
        game = self.game
        if not game.offered_by:
            return ""
        asker, other = game.seat(game.offered_by), game.seat(opponent_of(game.offered_by))
        if game.is_offered(Offer.TAKE_BACK, self.request.visitor):
            return f"{asker} asks to take back the last turn."
        return OFFER_NEWS[Offer(game.offer)].format(asker=asker, other=other)

    def offers(self) -> dict[str, Any]:
        game, visitor = self.game, self.request.visitor
        return {
            "offer_news": self.offer_news(),
            "can_take_back": game.obstacle_to_take_back(visitor) is None,
            "is_asked_take_back": game.is_offered(Offer.TAKE_BACK, visitor),
            "is_offered_rematch": game.is_offered(Offer.REMATCH, visitor),
            "has_offered_rematch": game.offer == Offer.REMATCH and game.offered_by in self.mine,
        }

    def scorekeeper(self) -> dict[str, Any]:
        match = self.match
        is_drawn = match.black + match.red <= MAX_COINS_DRAWN
        coins = ["black"] * match.black + ["red"] * match.red if is_drawn else []
        return {"choices": [self.choice(outcome) for outcome in MENU], "coins": coins}

    def choice(self, outcome: Outcome) -> Choice:
        obstacle = self.match.obstacle(outcome)
        about = obstacle or signed(outcome.points)
        return Choice(str(outcome.value), outcome.label, about, bool(obstacle) or not self.can_play)

    def on_screen(self) -> dict[str, Any]:
        game, arrangement = self.game, self.game.arrangement
        # Two people at one device each get the board turned their way.
        side = game.to_play if len(self.mine) == 2 else next(iter(self.mine), 1)
        earlier = game.turn_count - (2 if game.computer_level else 1)
        recent = game.turns.standing().filter(number__gt=earlier, version__lte=game.version)
        turns = list(recent.select_related("shot").order_by("version"))
        aim = None
        if self.can_play:
            aim = board.Shot(board.free_position(arrangement, game.to_play), 0, SUGGESTED_POWER)
        return {"drawing": BoardDrawing(game, arrangement, side, turns, aim)}
