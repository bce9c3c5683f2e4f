"""All that the pages say differently for the two sets of rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from carrom.models import Game, Turn
from carrom.rules import narration
from carrom.rules.classic import ClassicMatch, Stroke
from carrom.rules.classic import narration as classic_narration
from carrom.rules.classic.match import POINTS_FOR_THE_GAME
from carrom.rules.scoring import (
    FOULS_FOR_PENALTY,
    MISSES_FOR_PENALTY,
    Match,
    Outcome,
    longest_run,
)


@dataclass(frozen=True, slots=True)
class CleanStrikeCommentary:
    game: Game
    match: Match

    def agreed(self) -> str:
        return f"{self.game.black_at_start} black and {self.game.red_at_start} red"

    def coins(self) -> str:
        return narration.coins_left(self.match.black, self.match.red)

    def colour(self, player: int) -> str:
        return ""

    def needs(self, player: int) -> str:
        return narration.needed_to_win(self.match, player)

    def counts(self, player: int) -> str:
        standing = self.match.standing(player)
        return (
            f"Misses {standing.misses}/{MISSES_FOR_PENALTY} · "
            f"Fouls {standing.fouls}/{FOULS_FOR_PENALTY}"
        )

    def warning(self) -> str:
        return narration.warning(self.match.standing(self.match.to_play))

    def opening(self) -> str:
        return ""

    def why_it_ended(self) -> str:
        return narration.why_it_ended(self.match, self.game.names)

    def figures(self, turns: Sequence[Turn], player: int) -> dict[str, int]:
        own = [turn for turn in turns if turn.player == player]
        outcomes = [Outcome(turn.outcome or 0) for turn in own]
        pocketing = sum(outcome.pockets_a_coin for outcome in outcomes)
        return {
            "Coins pocketed": pocketing + outcomes.count(Outcome.MULTISTRIKE),
            "Misses": sum(outcome.is_a_miss(self.match.house_rule) for outcome in outcomes),
            "Fouls": sum(turn.foul for turn in own),
            "Longest run": longest_run(outcomes),
        }


@dataclass(frozen=True, slots=True)
class ClassicCommentary:
    game: Game
    match: ClassicMatch

    def agreed(self) -> str:
        length = {1: "one board"}.get(self.match.boards, f"a game to {POINTS_FOR_THE_GAME}")
        return f"Classic, {length}"

    def coins(self) -> str:
        queen = classic_narration.queen_state(self.match, self.game.names)
        if self.match.is_over or self.game.is_score_card:
            return ""
        return queen if self.match.boards == 1 else f"Board {self.match.boards_played + 1}. {queen}"

    def colour(self, player: int) -> str:
        """Between boards it is the next one's, and after the last there is none."""
        return "" if self.match.is_over else self.match.colour(player)

    def needs(self, player: int) -> str:
        if self.game.is_score_card:
            return f"Plays {self.match.colour(player)}"
        return classic_narration.coins_left(self.match, player)

    def counts(self, player: int) -> str:
        if self.match.is_over or not self.game.is_score_card:
            return ""
        if not self.match.queen_points(player):
            return "The queen adds 0"
        return f"{POINTS_FOR_THE_GAME - self.match.scores[player - 1]} more to win"

    def warning(self) -> str:
        return ""

    def opening(self) -> str:
        if self.game.is_score_card or self.game.is_over:
            return ""
        return f"{self.game.name_of(self.match.white)} has white, and breaks."

    def why_it_ended(self) -> str:
        return classic_narration.why_it_ended(self.match, self.game.names)

    def figures(self, turns: Sequence[Turn], player: int) -> dict[str, int]:
        results = [result for turn in turns if (result := turn.board_result)]
        figures = {
            "Boards won": sum(result.winner == player for result in results),
            "Queens": sum(result.queen == player for result in results),
        }
        strokes = [turn.classic for turn in turns if isinstance(turn.classic, Stroke)]
        if not strokes:
            return figures
        own = [stroke for stroke in strokes if stroke.player == player]
        runs = groupby(own, lambda stroke: stroke.goes_on or bool(stroke.result and stroke.own))
        return figures | {
            "Strokes": len(own),
            "Coins pocketed": sum(stroke.own for stroke in own if not stroke.striker),
            "Fouls": sum(stroke.foul for stroke in own),
            "Longest run": max((len(list(run)) for pocketed, run in runs if pocketed), default=0),
        }


def commentary_on(game: Game) -> CleanStrikeCommentary | ClassicCommentary:
    match = game.match
    if isinstance(match, ClassicMatch):
        return ClassicCommentary(game, match)
    return CleanStrikeCommentary(game, match)
