"""A club: its players and its evenings, under one link, one lock and one version."""

from collections.abc import Sequence
from typing import Self

from django.db import models, transaction
from django.db.models import Count, Exists, F, Max, OuterRef, Q
from django.template.defaultfilters import pluralize
from django.urls import reverse

from carrom import rules
from carrom.models.evenings import Attendance, Evening
from carrom.models.games import Game
from carrom.models.players import Appearance, Player
from carrom.models.scoreboard import State
from carrom.models.seats import Seat
from carrom.rules import schedule
from carrom.rules.names import name_key, searchable
from tabletop.core.refusals import Refusal
from tabletop.core.tokens import Visitor
from tabletop.models import HiddenRecord, LiveRecord, RecordQuerySet, notices

MAX_MEMBERS = 500
CLUB_NAME_LENGTH = 60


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
        if len(players) < schedule.MIN_PLAYERS:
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
        return self.name or "Carrom club"

    def get_absolute_url(self) -> str:
        return reverse("carrom:club", args=[self.link])

    @property
    def summary(self) -> str:
        players, evenings = self.players.filter(is_retired=False).count(), self.evenings.count()
        return f"{players} player{pluralize(players)}, {evenings} evening{pluralize(evenings)}"

    @property
    def organiser(self) -> str:
        return self.owner

    def last_played_by(self, visitor: Visitor) -> Player | None:
        """The player whose seat this browser last held. Keeping score for both does not count."""
        games = Seat.objects.filter(holder=visitor, game__club=self).values("game")
        one_seat = games.annotate(seats=Count("pk"), seat=Max("number")).filter(seats=1)
        if (last := one_seat.order_by("-game__updated_at").first()) is None:
            return None
        sides = Appearance.objects.filter(game=last["game"], seat_number=last["seat"])
        return self.players.filter(pk__in=sides.values("player")).first()

    @transaction.atomic
    def discard(self, farewell: str = "", onward: str = "") -> None:
        HiddenRecord.objects.filter(link__in=self.games.values("link")).delete()
        super().discard(farewell, onward)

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
            self._refuse_names_in_use(names, self.players.all())
            if self.players.count() + len(names) > MAX_MEMBERS:
                raise Refusal(f"A club may have up to {MAX_MEMBERS} players.")
            return Player.objects.bulk_create(Player(club=self).named(name) for name in names)

    def rename_player(self, player: Player, name: str) -> None:
        with self.changing():
            self.refuse_unless_current(player)
            self._refuse_names_in_use([name], self.players.exclude(pk=player.pk))
            player.named(name).save()
            _rename_in_unfinished_games(player)

    def retire(self, player: Player, *, retired: bool = True) -> None:
        """Leave a player out of new evenings, or bring them back. Their record stays."""
        with self.changing():
            self.refuse_unless_current(player)
            player.is_retired = retired
            player.save()

    def merge(self, duplicate: Player, *, into: Player) -> None:
        """Join two records of one person."""
        with self.changing():
            self.refuse_unless_current(duplicate, into)
            _refuse_unless_one_person(duplicate, into)
            both_came = list(
                self.evenings.filter(attendances__player=duplicate).filter(attendances__player=into)
            )
            twice = duplicate.attendances.filter(evening__in=both_came)
            still_here = twice.filter(has_left=False).values("evening")
            into.attendances.filter(evening__in=still_here).update(has_left=False)
            twice.delete()
            duplicate.attendances.update(player=into)
            duplicate.appearances.update(player=into)
            Appearance.objects.filter(opponent=duplicate).update(opponent=into)
            into.is_retired &= duplicate.is_retired
            into.save()
            duplicate.delete()
            for evening in both_came:
                evening.drop_repeats(into)
            _rename_in_unfinished_games(into)

    def next_evening_number(self) -> int:
        return int(self.evenings.aggregate(last=Max("number", default=0))["last"]) + 1

    def hold_evening(
        self,
        players: Sequence[Player],
        setup: rules.Setup,
        *,
        boards: int | None = None,
        on_screen: bool = False,
        number: int | None = None,
    ) -> Evening:
        """Make an evening and all its games. ``number`` is the one that the page expected."""
        if not schedule.MIN_PLAYERS <= len(players) <= schedule.MAX_PLAYERS:
            raise Refusal(
                f"An evening is for {schedule.MIN_PLAYERS} to {schedule.MAX_PLAYERS} players, "
                f"and you ticked {len(players)}."
            )
        with self.changing():
            self.refuse_unless_current(*players)
            next_number = self.next_evening_number()
            if number is not None and number < next_number:
                raise Refusal(f"Evening {number} has already been made, so no other was.")
            evening = self.evenings.create(
                number=next_number,
                boards=boards,
                black=setup.black,
                red=setup.red,
                house_rule=setup.house_rule,
                on_screen=on_screen,
            )
            Attendance.objects.bulk_create(
                Attendance(evening=evening, player=player) for player in players
            )
            evening.add_games(schedule.round_robin([player.pk for player in players]))
        return evening

    def _refuse_names_in_use(self, names: Sequence[str], others: models.QuerySet[Player]) -> None:
        members = {name_key(player.name): player for player in others}
        given: dict[str, str] = {}
        for name in names:
            key = name_key(name)
            if member := members.get(key):
                retired = ", who has retired" if member.is_retired else ""
                raise Refusal(f"The club already has a player called {member}{retired}.")
            if key in given:
                again = "" if given[key] == name else f", the second time as {name}"
                raise Refusal(
                    f"{given[key]} is given twice{again}. Remove one, or add an initial to each."
                )
            given[key] = name


def _refuse_unless_one_person(one: Player, other: Player) -> None:
    if one == other:
        raise Refusal("Choose another player to merge with.")
    meetings = Game.objects.filter(appearances__player=one, appearances__opponent=other)
    begun = Q(state=State.FINISHED) | Q(turns__isnull=False)
    if meetings.exclude(state=State.VOID).filter(begun).exists():
        raise Refusal(f"{one} and {other} have played each other, so they are two people.")


def _rename_in_unfinished_games(player: Player) -> None:
    """A game that has ended keeps the names that it was played under."""
    games = Game.objects.filter(appearances__player=player).under_way()
    seats = Seat.objects.filter(
        game__in=games, game__appearances__player=player, game__appearances__seat_number=F("number")
    )
    # The club's lock covers its games.
    seats.update(name=player.name, search_name=player.search_name)
    games.update(version=F("version") + 1)
    for link, version in games.values_list("link", "version"):
        notices.announce(link, version)
