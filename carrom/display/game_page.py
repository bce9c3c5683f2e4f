"""A game as one visitor sees it."""

from typing import Any, NamedTuple

from carrom import board
from carrom.display.drawing import BoardDrawing
from carrom.models import Game, Offer, Rematch, TakeBack, Turn
from carrom.rules.narration import coins_left, explain, needed_to_win, signed, warning, why_it_ended
from carrom.rules.scoring import FOULS_FOR_PENALTY, MENU, MISSES_FOR_PENALTY, Outcome
from tabletop.web.visitors import Request

TURNS_SHOWN = 5
MAX_COINS_DRAWN = 24
SUGGESTED_POWER = 50


class Side(NamedTuple):
    number: str
    name: str
    score: str
    needs: str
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
        self.names = [str(seat) for seat in game.seating]
        self.mine = game.players_of(request.visitor)
        self.can_play = game.obstacle_to_playing(request.visitor) is None

    def context(self) -> dict[str, Any]:
        game = self.game
        rows = self.latest_turns()
        context = {
            "room": game,
            "game": game,
            "match": self.match,
            "version": str(game.version),
            "is_player": bool(self.mine),
            "can_play": self.can_play,
            "can_take_both": all(seat.is_free or seat.number in self.mine for seat in game.seating),
            "sides": [self.side(seat.number) for seat in game.seating],
            "starter": game.seat(game.first),
            "turn_count": str(game.turn_count),
            "rows": rows,
        }
        playing = self.on_screen() if game.on_screen else self.scorekeeper()
        return context | self.news(rows) | self.offers() | playing

    def latest_turns(self) -> list[TurnRow]:
        game = self.game
        # The game's row was read first, so a turn stored since then is left for the next update.
        turns = Turn.objects.filter(game=game.pk, version__lte=game.version).order_by("-version")
        rows = turns.values_list(
            *("number", "player", "foul", "score_1", "score_2", "taken_back_at"),
            *("outcome", "red", "miss_penalty", "foul_penalty"),
        )[:TURNS_SHOWN]
        return [
            TurnRow(
                str(number),
                self.names[player - 1],
                explain(Outcome(outcome), *details),
                foul,
                f"{one} : {two}",
                taken_back_at is not None,
            )
            for number, player, foul, one, two, taken_back_at, outcome, *details in rows
        ]

    def side(self, player: int) -> Side:
        game, standing = self.game, self.match.standing(player)
        return Side(
            number=str(player),
            name=self.names[player - 1],
            score=str(standing.score),
            needs="" if game.is_over else needed_to_win(self.match, player),
            counts=(
                f"Misses {standing.misses}/{MISSES_FOR_PENALTY} · "
                f"Fouls {standing.fouls}/{FOULS_FOR_PENALTY}"
            ),
            is_to_play=player == game.to_play and not (game.is_over or game.is_waiting),
            is_mine=self.mine == [player],
        )

    def status(self) -> str:
        game = self.game
        if game.is_over:
            return game.verdict
        if game.is_waiting and game.club_id:
            return f"Waiting for {game.free_seat}" if self.mine else "Take your seat"
        if game.is_waiting:
            return "Waiting for a second player" if self.mine else f"{game.seat(1)} invites you"
        return "Your turn" if self.mine == [game.to_play] else f"{game.seat(game.to_play)}’s turn"

    def news(self, rows: list[TurnRow]) -> dict[str, str]:
        game, status, ending = self.game, self.status(), self.ending()
        standing = [f"{row.name}: {row.reasons}" for row in rows if not row.is_taken_back]
        latest = standing[: 2 if game.computer_level else 1][::-1]
        if game.decided_by and not game.is_void:
            latest = [str(game.decisions.last())]
        due = "" if game.is_over else warning(self.match.standing(game.to_play))
        offers = {"take_back_news": self.take_back_news(), "rematch_news": self.rematch_news()}
        spoken = [*latest, f"Score {game.score_1} to {game.score_2}", status, ending]
        return offers | {
            "status": status,
            "last_turn": latest[-1] if latest else "",
            "ending": ending,
            "warning": due
            and (due if self.mine == [game.to_play] else f"{game.seat(game.to_play)}: {due}"),
            "coins_left": coins_left(self.match.black, self.match.red),
            "series": self.series(),
            "announcement": ". ".join(
                words.rstrip(".") for words in [*spoken, *offers.values()] if words
            ),
        }

    def ending(self) -> str:
        game = self.game
        if game.is_void:
            return "The organiser voided it, so it does not count."
        return why_it_ended(self.match, self.names) if game.is_over and not game.decided_by else ""

    def series(self) -> str:
        if not self.game.earlier_results:
            return ""
        one, two, draws = Rematch(self.game).series.values()
        drawn = f", {draws} drawn" if draws else ""
        return f"Series: {self.game.seat(1)} {one}, {self.game.seat(2)} {two}{drawn}"

    def take_back_news(self) -> str:
        game, take_back = self.game, TakeBack(self.game)
        if not (game.take_back_offer and game.take_back_asked_by):
            return ""
        asker, other = game.seat(game.take_back_asked_by), game.seat(take_back.answerer)
        if game.take_back_offer == Offer.DECLINED:
            return f"{other} declined the take-back."
        if take_back.answerer in self.mine:
            return f"{asker} asks to take back the last turn."
        return f"{asker} has asked to take back the last turn. {other} has yet to answer."

    def rematch_news(self) -> str:
        game = self.game
        if not (game.rematch_offer and game.rematch_offered_by):
            return ""
        if game.rematch_offer == Offer.DECLINED:
            return f"{game.seat(Rematch(game).answerer)} declined the rematch."
        return f"{game.seat(game.rematch_offered_by)} offers a rematch."

    def offers(self) -> dict[str, bool]:
        visitor, take_back, rematch = self.request.visitor, TakeBack(self.game), Rematch(self.game)
        return {
            "can_take_back": take_back.obstacle(visitor) is None,
            "is_asked_take_back": take_back.is_asked_of(visitor),
            "can_rematch": bool(self.mine) and rematch.obstacle() is None,
            "is_offered_rematch": rematch.is_offered_to(visitor),
            "has_offered_rematch": rematch.is_offered and not rematch.is_offered_to(visitor),
        }

    def scorekeeper(self) -> dict[str, Any]:
        match = self.match
        is_drawn = self.game.black_at_start + self.game.red_at_start <= MAX_COINS_DRAWN
        return {
            "choices": [self.choice(outcome) for outcome in MENU],
            "blacks": range(match.black if is_drawn else 0),
            "reds": range(match.red if is_drawn else 0),
        }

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
            aim = board.Shot(board.free_position(arrangement, self.match), 0, SUGGESTED_POWER)
        return {"drawing": BoardDrawing(game, arrangement, side, turns, aim)}
