"""A game as one visitor sees it."""

from typing import Any, NamedTuple

from carrom import board
from carrom.display.commentary import commentary_on
from carrom.display.drawing import BoardDrawing
from carrom.display.parts import drawn
from carrom.models import Game, Offer, Rematch, TakeBack, Turn
from carrom.rules.classic import COINS
from carrom.rules.narration import signed
from carrom.rules.scoring import MENU, PLAYERS, Match
from tabletop.core.tokens import Visitor

MAX_COINS_DRAWN = 24
SUGGESTED_POWER = 50


class Side(NamedTuple):
    number: str
    name: str
    score: str
    colour: str
    needs: str
    counts: str
    is_to_play: bool
    is_mine: bool


class Choice(NamedTuple):
    number: str
    label: str
    about: str
    is_disabled: bool


class GamePage:
    def __init__(self, game: Game, visitor: Visitor) -> None:
        self.game, self.visitor = game, visitor
        self.commentary = commentary_on(game)
        self.match = self.commentary.match
        self.mine = game.players_of(visitor)
        self.can_play = game.obstacle_to_playing(visitor) is None
        self.turns = game.latest_turns(game.version) if game.on_screen else []
        self.lines = [turn.line for turn in self.turns] or game.latest_lines(game.version)
        self.turns_told = 2 if game.computer_level else 1  # It answers within the same change.
        self.decisions = list(game.decisions.all()) if game.decided_by else []

    def context(self) -> dict[str, Any]:
        game, sides = self.game, [self.side(player) for player in PLAYERS]
        context = {
            "room": game,
            "game": game,
            "version": str(game.version),
            "is_player": bool(self.mine),
            "can_play": self.can_play,
            "can_take_both": all(seat.is_free or seat.number in self.mine for seat in game.seating),
            "sides": sides,
            "scoreboard": drawn("side", sides),
            "agreed": self.commentary.agreed(),
            "starter": game.name_of(game.first),
            "turns": drawn("turn", self.lines),
            "boards": self.boards(),
            "decisions": self.decisions,
        }
        return context | self.news() | self.offers() | self.controls()

    def side(self, player: int) -> Side:
        game, commentary = self.game, self.commentary
        is_in_turns = not (game.is_over or game.is_waiting or game.is_score_card)
        return Side(
            number=str(player),
            name=game.name_of(player),
            score=str(game.score_1 if player == 1 else game.score_2),
            colour=commentary.colour(player),
            needs="" if game.is_over else commentary.needs(player),
            counts="" if game.decided_by else commentary.counts(player),
            is_to_play=is_in_turns and player == game.to_play,
            is_mine=self.mine == [player],
        )

    def boards(self) -> list[Turn]:
        """The lines of the score card, in a classic game of several boards."""
        if (self.game.max_boards or 1) == 1:
            return []
        return list(self.game.turns.standing().ending_a_board().order_by("version"))

    def status(self) -> str:
        game = self.game
        if game.is_over:
            return game.verdict
        if game.is_waiting and game.club_id:
            return f"Waiting for {game.free_seat}" if self.mine else "Take your seat"
        if game.is_waiting:
            return "Waiting for a second player" if self.mine else f"{game.name_of(1)} invites you"
        if game.is_computers_turn:
            return "The computer is thinking…"
        if game.is_score_card and not isinstance(self.match, Match):
            breaker = game.name_of(self.match.white)
            return f"Board {self.match.boards_played + 1}: {breaker} breaks"
        return (
            "Your turn" if self.mine == [game.to_play] else f"{game.name_of(game.to_play)}’s turn"
        )

    def news(self) -> dict[str, str]:
        game, status, ending = self.game, self.status(), self.ending()
        standing = [line.headline for line in self.lines if not line.is_taken_back]
        latest = standing[: self.turns_told][::-1]
        if self.decisions and not game.is_void:
            latest = [str(self.decisions[-1])]
        due = "" if game.is_over else self.commentary.warning()
        offers = {"take_back_news": self.take_back_news(), "rematch_news": self.rematch_news()}
        spoken = [*latest, f"Score {game.score_1} to {game.score_2}", status, ending]
        return offers | {
            "status": status,
            "last_turn": latest[-1] if latest else self.words_without_a_turn(),
            "ending": ending,
            "warning": due
            and (due if self.mine == [game.to_play] else f"{game.name_of(game.to_play)}: {due}"),
            "coins_left": self.commentary.coins(),
            "series": self.series(),
            "announcement": ". ".join(
                words.rstrip(".") for words in [*spoken, *offers.values()] if words
            ),
        }

    def words_without_a_turn(self) -> str:
        return "That was taken back." if self.game.turn_count else self.commentary.opening()

    def ending(self) -> str:
        game = self.game
        if game.is_void:
            return "The organiser voided it, so it does not count."
        return self.commentary.why_it_ended() if game.is_over and not game.decided_by else ""

    def series(self) -> str:
        if not self.game.earlier_results:
            return ""
        one, two, draws = Rematch(self.game).series.values()
        level = f", {draws} drawn" if draws else ""
        return f"Series: {self.game.name_of(1)} {one}, {self.game.name_of(2)} {two}{level}"

    def take_back_news(self) -> str:
        game, take_back = self.game, TakeBack(self.game)
        if not (game.take_back_offer and game.take_back_asked_by):
            return ""
        asker, other = game.name_of(game.take_back_asked_by), game.name_of(take_back.answerer)
        what = "board" if game.is_score_card else "turn"
        if game.take_back_offer == Offer.DECLINED:
            return f"{other} declined the take-back."
        if take_back.answerer in self.mine:
            return f"{asker} asks to take back the last {what}."
        return f"{asker} has asked to take back the last {what}. {other} has yet to answer."

    def rematch_news(self) -> str:
        game = self.game
        if not (game.rematch_offer and game.rematch_offered_by):
            return ""
        if game.rematch_offer == Offer.DECLINED:
            return f"{game.name_of(Rematch(game).answerer)} declined the rematch."
        return f"{game.name_of(game.rematch_offered_by)} offers a rematch."

    def offers(self) -> dict[str, bool]:
        visitor, take_back, rematch = self.visitor, TakeBack(self.game), Rematch(self.game)
        return {
            "can_take_back": take_back.obstacle(visitor) is None,
            "is_asked_take_back": take_back.is_asked_of(visitor),
            "can_rematch": bool(self.mine) and rematch.obstacle() is None,
            "is_offered_rematch": rematch.is_offered_to(visitor),
            "has_offered_rematch": rematch.is_offered and not rematch.is_offered_to(visitor),
        }

    def controls(self) -> dict[str, Any]:
        if self.game.on_screen:
            return {"drawing": self.drawing()}
        if isinstance(self.match, Match):
            return self.outcomes(self.match)
        return {"coin_counts": [str(count) for count in range(COINS + 1)]}

    def outcomes(self, match: Match) -> dict[str, Any]:
        is_drawn = self.game.black_at_start + self.game.red_at_start <= MAX_COINS_DRAWN
        choices = []
        for outcome in MENU:
            obstacle = match.obstacle(outcome)
            about = obstacle or signed(outcome.points)
            is_disabled = bool(obstacle) or not self.can_play
            choices.append(Choice(str(outcome.value), outcome.label, about, is_disabled))
        return {
            "choices": drawn("choice", choices),
            "has_both": match.black and match.red,
            "blacks": range(match.black if is_drawn else 0),
            "reds": range(match.red if is_drawn else 0),
        }

    def drawing(self) -> BoardDrawing:
        game, arrangement = self.game, self.game.arrangement
        # Two people at one device each get the board turned their way.
        side = game.to_play if len(self.mine) == 2 else next(iter(self.mine), 1)
        aim = None
        if self.can_play:
            aim = board.Shot(board.free_position(arrangement, self.match), 0, SUGGESTED_POWER)
        standing = [turn for turn in self.turns if not turn.taken_back_at]
        return BoardDrawing(game, arrangement, side, standing[: self.turns_told][::-1], aim)
