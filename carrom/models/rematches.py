from dataclasses import dataclass, replace

from carrom.models.games import Game, Offer, refuse_if
from carrom.models.scoreboard import Result
from carrom.models.shots import Shooting
from carrom.models.starting import save_new_game
from carrom.rules.scoring import opponent_of
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor


@dataclass(frozen=True, slots=True)
class Rematch:
    """The next game of a series, which one player offers and the other accepts. It is no club's."""

    game: Game

    @property
    def is_offered(self) -> bool:
        return self.game.rematch_offer == Offer.OPEN

    @property
    def answerer(self) -> int:
        return opponent_of(self.game.rematch_offered_by or 0)

    @property
    def series(self) -> dict[str, int]:
        """How often each result has come, this game included."""
        return {
            result: self.game.earlier_results.get(result, 0) + (self.game.result == result)
            for result in Result.values
        }

    def is_offered_to(self, visitor: Visitor) -> bool:
        return self.is_offered and self.answerer in self.game.players_of(visitor)

    def obstacle(self) -> str | None:
        game = self.game
        if not game.is_over:
            return "Finish this game first."
        if game.rematch_id:
            return "The rematch has already begun."
        if game.is_void or game.is_walkover or game.free_seat:
            return "This game has no rematch."
        return None

    def would_start(self, visitor: Visitor) -> bool:
        is_agreed = not self.game.needs_consent or self.is_offered_to(visitor)
        return is_agreed and not self.obstacle()

    def ask(self, visitor: Visitor, *, accepting: bool = False) -> Game | None:
        """Offer a rematch, or accept one. Return the new game, once it is agreed."""
        game = self.game
        refuse_if(self.obstacle())  # Before the computer is set to work.
        rematch = Game(owner=game.seat(1).holder, computer_level=game.computer_level)
        setup = replace(game.setup, first=opponent_of(game.first))
        rematch.lay_out(setup, on_screen=game.on_screen)
        opening = Shooting(rematch).think()
        with game.changing():
            refuse_if(self.obstacle())
            if self.would_start(visitor):
                rematch.earlier_results = self.series
                players = [(Visitor(seat.holder), seat.name) for seat in game.seating]
                save_new_game(rematch, players, opening)
                game.rematch, game.rematch_offer, game.take_back_offer = rematch, "", ""
                return rematch
            if accepting:
                raise Refusal("That offer has been withdrawn.")
            if self.is_offered:
                raise Refusal("You have already offered a rematch.")
            game.rematch_offer, game.rematch_offered_by = Offer.OPEN, game.players_of(visitor)[0]
        return None

    def decline(self, visitor: Visitor, version: int) -> None:
        """Decline the other player's offer, or withdraw one's own."""
        with self.game.changing(version):
            if not self.is_offered:
                raise Refusal("No rematch is on offer.")
            self.game.rematch_offer = Offer.DECLINED if self.is_offered_to(visitor) else ""
