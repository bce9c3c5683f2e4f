"""Who has come to an evening, and who comes late or leaves."""

from dataclasses import dataclass

from django.db import models, transaction

from carrom.models.evenings import Evening
from carrom.models.players import Player
from tabletop.core.refusals import Refusal


class Attendance(models.Model):
    evening = models.ForeignKey(Evening, models.CASCADE, related_name="attendances", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attendances")
    has_left = models.BooleanField(default=False)
    bye_round = models.PositiveSmallIntegerField(null=True, blank=True)
    """In a Swiss evening, where a bye is a win and nobody has two."""

    class Meta:
        ordering = ["pk"]  # As the format lined them up, and then the latecomers.
        constraints = [models.UniqueConstraint(fields=["evening", "player"], name="comes_once")]

    def __str__(self) -> str:
        return f"{self.player} at {self.evening}"


@dataclass(frozen=True, slots=True)
class Door:
    """The way into and out of an evening that has been drawn."""

    evening: Evening

    def admit(self, player: Player) -> int:
        """Let in a latecomer, or a leaver who is back. Return how many more games there are."""
        evening, format = self.evening, self.evening.format
        with evening.club.changing():
            evening.club.refuse_unless_current(evening, player)
            if player.is_retired:
                raise Refusal(f"{player} has retired. Bring them back on the club’s page first.")
            before = evening.order_of_play()
            if player.pk in before.tournament.present:
                raise Refusal(f"{player} is already here.")
            if len(before.tournament.joined_by(player.pk).players) > format.max_players:
                raise Refusal(f"{format.name} may have up to {format.max_players} players.")
            plan = format.plan_with_latecomer(before.tournament, player.pk)
            evening.attendances.update_or_create(player=player, defaults={"has_left": False})
            evening.follow(plan, before)
        return max(len(plan.games) - len(before.tournament.not_begun), 0)

    @transaction.atomic
    def see_off(self, player: Player) -> None:
        """A leaver's games that have not begun are dropped, or lost if the format says so."""
        evening = self.evening
        with evening.club.changing():
            if not evening.attendances.filter(player=player, has_left=False).update(has_left=True):
                raise Refusal(f"{player} is not here.")
            evening.carry_on(farewell=f"{player} has left, so this game is not to be played.")
        if evening.format.gives_walkovers:
            for pairing, pk, *_ in evening.order_of_play().games:
                if player.pk in pairing.players and not pairing.has_begun:
                    winner = 2 if pairing.players[0] == player.pk else 1
                    evening.fixtures.get(game=pk).record_walkover(winner)
