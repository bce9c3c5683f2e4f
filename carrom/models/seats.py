from django.db import models

from tabletop import models as shared


class Seat(shared.Seat):
    game = models.ForeignKey("carrom.Game", models.CASCADE, related_name="seats", db_index=False)

    class Meta(shared.Seat.Meta):
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_player")]
