"""A game's seats. Every write to one raises the game's version, since its snapshot copies them."""

from typing import Any, Self

from django.db import models

from carrom.rules.names import name_key, searchable
from tabletop import models as shared
from tabletop.core.refusals import Refusal


class SeatQuerySet(models.QuerySet["Seat"]):
    def update(self, **values: Any) -> int:
        self.outdate_games()
        return super().update(**values)

    def outdate_games(self) -> None:
        games: Any = Seat.game.field.related_model
        games.objects.filter(pk__in=self.values("game")).update(version=models.F("version") + 1)


class Seat(shared.Seat):
    game = models.ForeignKey("carrom.Game", models.CASCADE, related_name="seats", db_index=False)
    search_name = models.TextField(default="")
    """The name as it is shown, without case or accents, for the admin."""

    objects = SeatQuerySet.as_manager()

    class Meta(shared.Seat.Meta):
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_player")]
        indexes = [models.Index(fields=["search_name", "number", "game"], name="carrom_seat_name")]

    def save(self, **options: Any) -> None:
        self.search_name = searchable(str(self))
        if fields := options.get("update_fields"):
            options["update_fields"] = [*fields, "search_name"]
        Seat.objects.filter(pk=self.pk).outdate_games()
        super().save(**options)

    @classmethod
    def of(cls, game: models.Model, number: int, name: str, holder: str = "") -> Self:
        seat = cls(game=game, number=number, name=name, holder=holder)
        seat.search_name = searchable(str(seat))
        return seat


def refuse_one_name_for_both(one: str, two: str) -> None:
    first, second = str(Seat(number=1, name=one)), str(Seat(number=2, name=two))
    if name_key(first) == name_key(second):
        raise Refusal(f"Both players would be called {first}. Choose another name.")
