from dataclasses import dataclass

from carrom.models.games import Game, Offer, refuse_if
from carrom.rules.scoring import opponent_of
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor


@dataclass(frozen=True, slots=True)
class TakeBack:
    """The undoing of a game's last turn, which its player asks for and the other may decline."""

    game: Game

    @property
    def is_asked(self) -> bool:
        return self.game.take_back_offer == Offer.OPEN

    @property
    def answerer(self) -> int:
        return opponent_of(self.game.take_back_asked_by or 0)

    def is_asked_of(self, visitor: Visitor) -> bool:
        return self.is_asked and self.answerer in self.game.players_of(visitor)

    def obstacle(self, visitor: Visitor) -> str | None:
        game = self.game
        if game.decided_by or game.rematch_id:
            return "It is too late for a take-back."
        if not game.last_player:
            return "There is no turn to take back."
        players = game.players_of(visitor)
        if not (game.last_player in players or (players and game.is_score_card)):
            return "Only the player of the last turn can ask to take it back."
        if game.is_waiting:
            return "Wait until both players are seated."
        if self.is_asked:
            return "You have already asked."
        if game.turn_count <= game.settled_turns:
            return "That take-back was declined, so the turn stands."
        return self._obstacle_in_club(visitor)

    def ask(self, visitor: Visitor, version: int) -> None:
        game = self.game
        with game.changing(version):
            refuse_if(self.obstacle(visitor))
            if game.needs_consent:
                game.take_back_offer = Offer.OPEN
                game.take_back_asked_by = game.players_of(visitor)[0]
            else:
                self._undo()

    def answer(self, visitor: Visitor, version: int, *, accept: bool) -> None:
        game = self.game
        with game.changing(version):
            if not self.is_asked_of(visitor):
                raise Refusal("Nobody has asked you for a take-back.")
            if accept:
                refuse_if(self._obstacle_in_club(visitor))
                self._undo()
            else:
                game.take_back_offer, game.settled_turns = Offer.DECLINED, game.turn_count

    def _obstacle_in_club(self, visitor: Visitor) -> str | None:
        game = self.game
        return (
            game.fixture.obstacle_to_reopening(visitor) if game.club_id and game.is_over else None
        )

    def _undo(self) -> None:
        """Go back to before the last person's turn, so that the computer's replies go with it."""
        game = self.game
        standing = game.turns.standing().order_by("version")
        undone = standing.filter(player=game.last_player or 0).latest("version")
        if game.on_screen:
            game.coins = undone.shot.before
        standing.filter(version__gte=undone.version).update(taken_back_at=game.updated_at)
        game.set_up(game.setup)
        game.last_player = None
        for row in standing:
            game.score_turn(row.played_from(game.match))
        game.take_back_offer = game.rematch_offer = ""
