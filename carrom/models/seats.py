from typing import Self

from django.db import models

from carrom.rules.names import name_key, searchable
from tabletop import models as shared
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor


class Seat(shared.Seat):
    game = models.ForeignKey("carrom.Game", models.CASCADE, related_name="seats", db_index=False)
    search_name = models.TextField(default="")
    """The name as it is shown, without case or accents, for the admin."""

    class Meta(shared.Seat.Meta):
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_player")]
        indexes = [models.Index(fields=["search_name", "number", "game"], name="carrom_seat_name")]

    @classmethod
    def of(cls, game: models.Model, number: int, name: str, holder: str = "") -> Self:
        seat = cls(game=game, number=number, name=name, holder=holder)
        seat.search_name = searchable(str(seat))
        return seat

    def give_to(self, visitor: Visitor | None, name: str) -> None:
        super().give_to(visitor, name)
        self.search_name = searchable(str(self))
        self.save(update_fields=["search_name"])


def refuse_one_name_for_both(one: str, two: str) -> None:
    first, second = str(Seat(number=1, name=one)), str(Seat(number=2, name=two))
    if name_key(first) == name_key(second):
        raise Refusal(f"Both players would be called {first}. Choose another name.")
