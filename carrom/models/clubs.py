"""A club: its players and its evenings, under one link, one lock and one version."""

from collections.abc import Sequence
from random import Random, SystemRandom
from typing import Self

from django.db import models, transaction
from django.db.models import Count, Exists, Max, OuterRef, Q
from django.template.defaultfilters import pluralize

from carrom.models.attendance import Attendance
from carrom.models.club_table import ClubTable
from carrom.models.evenings import Evening, FormatName
from carrom.models.games import Game
from carrom.models.order_of_play import begun
from carrom.models.players import Appearance, Player
from carrom.models.seats import Seat
from carrom.rules.formats.swiss import default_rounds
from carrom.rules.names import name_key, searchable
from carrom.rules.variants import AnySetup
from tabletop.core.names import isolated
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models import Farewell, HiddenRecord, LiveRecord, RecordQuerySet

MAX_MEMBERS = 500
CLUB_NAME_LENGTH = 60
CHANCE = SystemRandom()


class ClubQuerySet(RecordQuerySet["Club"]):
    def belonging_to(self, visitor: Visitor) -> Self:
        """Those that this browser organises or has played in."""
        played_in = Seat.objects.filter(holder=visitor).values("game__club")
        return self.filter(Q(owner=visitor) | Q(pk__in=played_in))

    def under_way(self) -> Self:
        """Those with an evening that is not over."""
        return self.filter(Exists(Game.objects.filter(club=OuterRef("pk")).under_way()))

    @transaction.atomic
    def start(self, organiser: Visitor, players: Sequence[str], name: str = "") -> "Club":
        if len(players) < 2:
            raise Refusal("A club needs at least two players. Give one name a line.")
        club = self.create(owner=organiser, name=name, search_name=searchable(name))
        club.add_players(players)
        return club


class Club(LiveRecord):
    name = models.CharField(max_length=CLUB_NAME_LENGTH, blank=True)
    search_name = models.TextField(blank=True)

    hide_route = "hide-club"
    objects = ClubQuerySet.as_manager()  # type: ignore[misc]

    def __str__(self) -> str:
        return isolated(self.name) or "Carrom club"

    def get_absolute_url(self) -> str:
        return self.url("club")

    @property
    def summary(self) -> str:
        players, evenings = self.players.filter(is_retired=False).count(), self.evenings.count()
        return f"{players} player{pluralize(players)}, {evenings} evening{pluralize(evenings)}"

    @property
    def organiser(self) -> str:
        return self.owner

    @property
    def has_begun(self) -> bool:
        return begun(self.games.all()).exists()

    def last_played_by(self, visitor: Visitor) -> int | None:
        """The player whose seat this browser last held. Keeping score for both does not count."""
        games = Seat.objects.filter(holder=visitor, game__club=self).values("game")
        one_seat = games.annotate(seats=Count("pk"), seat=Max("number")).filter(seats=1)
        if (last := one_seat.order_by("-game__updated_at").first()) is None:
            return None
        sides = Appearance.objects.filter(game=last["game"], seat_number=last["seat"])
        return sides.values_list("player", flat=True).first()

    @transaction.atomic
    def discard(self, farewell: str = "", onward: str = "") -> None:
        HiddenRecord.objects.filter(link__in=self.games.values("link")).delete()
        super().discard(farewell, onward)

    @transaction.atomic
    def disband(self, onward: str) -> None:
        """Delete a club that was made by mistake. Once a game has begun, it is others' history."""
        farewell = f"{self} has been deleted by its organiser."
        with self.changing():
            if self.has_begun:
                raise Refusal("A game has begun, so the club stays. You can take it off your list.")
            Farewell.objects.leave(self.games.values_list("link", flat=True), farewell, onward)
        self.discard(farewell, onward)

    def refuse_unless_current(self, *parts: Player | Evening) -> None:
        """Within a change: read these again, since they were fetched before the lock was taken."""
        for part in parts:
            try:
                part.refresh_from_db()
            except part.DoesNotExist:
                raise Refusal(f"{part} is no longer in this club.") from None

    def rename(self, name: str) -> None:
        with self.changing():
            self.name, self.search_name = name, searchable(name)

    def add_players(self, names: Sequence[str]) -> list[Player]:
        with self.changing():
            _refuse_names_in_use(names, self.players.all())
            if self.players.count() + len(names) > MAX_MEMBERS:
                raise Refusal(f"A club may have up to {MAX_MEMBERS} players.")
            return Player.objects.bulk_create(Player(club=self).named(name) for name in names)

    def rename_player(self, player: Player, name: str) -> None:
        with self.changing():
            self.refuse_unless_current(player)
            _refuse_names_in_use([name], self.players.exclude(pk=player.pk))
            player.named(name).save()
            player.rename_in_unfinished_games()

    def retire(self, player: Player, *, retired: bool = True) -> None:
        """Leave a player out of new evenings, or bring them back. Their record stays."""
        with self.changing():
            self.refuse_unless_current(player)
            player.is_retired = retired
            player.save()

    def hold_evening(
        self,
        players: Sequence[int],
        setup: AnySetup,
        format_name: FormatName = FormatName.ROUND_ROBIN,
        *,
        rounds: int | None = None,
        boards: int | None = None,
        on_screen: bool = False,
        rng: Random = CHANCE,
    ) -> Evening:
        """Make an evening for the players with these keys, and draw its first games."""
        evening = Evening(club=self, format_name=format_name, boards=boards, on_screen=on_screen)
        evening.set_up(setup)
        if format_name is FormatName.SWISS:
            evening.rounds = rounds or default_rounds(len(players))
        evening.format.refuse_unless_it_suits(len(players))
        with self.changing():
            table = ClubTable(self.players.all())
            if not table.names.keys() >= set(players):
                raise Refusal("The club’s players have changed. Tick them again.")
            evening.number = self.evenings.aggregate(last=Max("number", default=0))["last"] + 1
            evening.save()
            seeds = table[:] if format_name is FormatName.KNOCKOUT else []
            places = {place.player: place.number for place in seeds if place.tally.played}
            Attendance.objects.bulk_create(
                Attendance(evening=evening, player_id=player)
                for player in evening.format.line_up(players, places, rng)
            )
            evening.carry_on()
        return evening


def _refuse_names_in_use(names: Sequence[str], others: models.QuerySet[Player]) -> None:
    members = {name_key(player.name): player for player in others}
    given: dict[str, str] = {}
    for name in names:
        key = name_key(name)
        if member := members.get(key):
            retired = ", who has retired" if member.is_retired else ""
            raise Refusal(f"The club already has a player called {member}{retired}.")
        if key in given:
            again = "" if given[key] == name else f", the second time as {isolated(name)}"
            raise Refusal(
                f"{isolated(given[key])} is given twice{again}. "
                "Remove one, or add an initial to each."
            )
        given[key] = name
