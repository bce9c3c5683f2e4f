"""A game of Clean Strike: its play, and what its players agree on between turns."""

from dataclasses import replace

from django.db import models
from django.urls import reverse
from django.utils import timezone

from carrom import board, rules
from carrom.models.contest import COMPUTER_SEAT, Contest, refuse_if
from carrom.models.scoreboard import Result
from carrom.models.starting import GameQuerySet
from carrom.rules.scoring import opponent_of
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor


class Offer(models.TextChoices):
    """What one player has asked of the other."""

    TAKE_BACK = "take-back"
    TAKE_BACK_DECLINED = "take-back declined"
    REMATCH = "rematch"
    REMATCH_DECLINED = "rematch declined"


class Game(Contest):
    played_on = models.DateField(default=timezone.localdate, db_index=True)
    notices = models.JSONField(default=list, blank=True)
    """What the reader said of the file that this game came from."""

    offer = models.CharField(max_length=20, choices=Offer, blank=True)
    offered_by = models.PositiveSmallIntegerField(null=True, blank=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")
    earlier_results = models.JSONField(default=dict, blank=True)
    """How often each result came in the earlier games of this series."""

    objects = GameQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        # For the admin's filters, each of which also asks on what days its games were played.
        indexes = [
            models.Index(fields=[field, "played_on"], name=f"carrom_game_{field}")
            for field in ("state", "result", "foul_count")
        ]

    def __str__(self) -> str:
        return " v ".join(map(str, self.seating))

    def get_absolute_url(self) -> str:
        return reverse("carrom:game", args=[self.link])

    @property
    def summary(self) -> str:
        if self.is_waiting:
            return "Waiting for a player"
        return f"{self.score_1} : {self.score_2}, {self.verdict or 'in play'}"

    @property
    def series(self) -> dict[str, int]:
        """How often each result has come, this game included."""
        return {
            result: self.earlier_results.get(result, 0) + (self.result == result)
            for result in Result.values
        }

    def obstacle_to_take_back(self, visitor: Visitor) -> str | None:
        if self.resigned or self.rematch_id:
            return "It is too late for a take-back."
        if self.turn_count < self._turns_to_take_back():
            return "There is no turn to take back."
        asker = opponent_of(COMPUTER_SEAT if self.computer_level else self.to_play)
        if asker not in self.players_of(visitor):
            return "Only the player of the last turn can ask to take it back."
        if self.offer == Offer.TAKE_BACK:
            return "You have already asked."
        return None

    def is_offered(self, offer: Offer, visitor: Visitor) -> bool:
        """Whether this offer waits for this visitor's answer."""
        return self.offer == offer and opponent_of(self.offered_by or 0) in self.players_of(visitor)

    def ask_take_back(self, visitor: Visitor, version: int) -> None:
        with self.changing(version):
            refuse_if(self.obstacle_to_take_back(visitor))
            if self._needs_no_consent():
                self._take_back()
            else:
                self._offer(Offer.TAKE_BACK, self._player_of(visitor))

    def answer_take_back(self, visitor: Visitor, version: int, *, accept: bool) -> None:
        with self.changing(version):
            if not self.is_offered(Offer.TAKE_BACK, visitor):
                raise Refusal("Nobody has asked you for a take-back.")
            if accept:
                self._take_back()
            else:
                self.offer = Offer.TAKE_BACK_DECLINED

    def would_start_a_rematch(self, visitor: Visitor) -> bool:
        agreed = self._needs_no_consent() or self.is_offered(Offer.REMATCH, visitor)
        return agreed and self.is_over and not self.rematch_id

    def ask_rematch(self, visitor: Visitor, *, accepting: bool = False) -> "Game | None":
        """Offer a rematch, or accept one. Return the new game once both agree."""
        rematch = self._next_game()
        opening = rematch.computer_reply()
        with self.changing():
            player = self._player_of(visitor)
            if self.would_start_a_rematch(visitor):
                rematch.earlier_results = self.series
                rematch.open([(Visitor(seat.holder), seat.name) for seat in self.seating], opening)
                self.rematch = rematch
                self._offer(None)
                return rematch
            if not self.is_over:
                raise Refusal("Finish this game first.")
            if self.rematch_id:
                raise Refusal("The rematch has already begun.")
            if accepting:
                raise Refusal("That offer has been withdrawn.")
            if self.offer == Offer.REMATCH:
                raise Refusal("You have already offered a rematch.")
            self._offer(Offer.REMATCH, player)
        return None

    def decline_rematch(self, visitor: Visitor, version: int) -> None:
        """Decline the other player's offer, or withdraw one's own."""
        with self.changing(version):
            player = self._player_of(visitor)
            if self.offer != Offer.REMATCH:
                raise Refusal("No rematch is on offer.")
            if player == self.offered_by:
                self._offer(None)
            else:
                self.offer = Offer.REMATCH_DECLINED

    def moved_on(self) -> None:
        self._offer(None)

    def _take_back(self) -> None:
        keep = self.turn_count - self._turns_to_take_back()
        standing = self.turns.standing()
        if self.on_screen:
            self.coins = standing.get(number=keep + 1).shot.before
        standing.filter(number__gt=keep).update(taken_back_at=self.updated_at)
        self.set_up(self.setup)
        for outcome, red in standing.order_by("version").values_list("outcome", "red"):
            self.count(self.match.play(rules.Outcome(outcome), red=red))
        self._offer(None)

    def _turns_to_take_back(self) -> int:
        computer_has_replied = self.computer_level and self.to_play != COMPUTER_SEAT
        return 2 if computer_has_replied else 1

    def _next_game(self) -> "Game":
        game = Game(owner=self.seat(1).holder, computer_level=self.computer_level)
        game.set_up(replace(self.setup, first=opponent_of(self.first)))
        if self.on_screen:
            game.coins = board.Layout.start(game.black, game.red).to_json()
        return game

    def _needs_no_consent(self) -> bool:
        return bool(self.computer_level) or self.seat(1).holder == self.seat(2).holder

    def _offer(self, offer: Offer | None, player: int | None = None) -> None:
        self.offer, self.offered_by = offer or "", player
