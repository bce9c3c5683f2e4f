"""Finds games and turns by their players' names, alike on SQLite and PostgreSQL."""

import re
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from carrom.models import Appearance, Club, Game, Player, Seat
from carrom.rules.names import searchable
from carrom.rules.scoring import PLAYERS
from tabletop.core import tokens

HELP = "Search by a player’s name, by both (Otter v Heron), or by a game’s or club’s link."
TERM = re.compile(r"player \d\b|\S+")
LINK = re.compile(rf"\b{tokens.PATTERN}\b")
VERSUS = {"v", "v.", "vs", "vs."}
MAX_TERMS = 10


@dataclass(frozen=True)
class Sides:
    """Sides of games: found by the name on the seat, or by a club's player, whose may be newer."""

    seats: QuerySet[Seat]
    appearances: QuerySet[Appearance]

    def games(self, number: int | None = None) -> QuerySet[Any]:
        seats, appearances = self.seats, self.appearances
        if number:
            seats, appearances = seats.filter(number=number), appearances.filter(seat_number=number)
        return seats.order_by().values("game").union(appearances.values("game"), all=True)

    def narrow(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        """Of games, those with one of these sides. Of turns, those that the sides played."""
        queryset = in_games(queryset, self.games())
        if queryset.model is Game:
            return queryset
        one, two = (Q(player=number, game__in=self.games(number)) for number in PLAYERS)
        return queryset.filter(one | two)


def sides_named(name: str) -> Sides:
    """Those of exactly this name or, if nobody has it, those whose name holds it."""
    wanted = searchable(" ".join(name.split()))
    exact = _sides(Q(search_name=wanted))
    if exact.seats.exists() or exact.appearances.exists():
        return exact
    return _sides(Q(search_name__contains=wanted))


def search(queryset: QuerySet[Any], text: str) -> QuerySet[Any]:
    """The games, or the turns of games, in which each term is part of a player's name.

    A game's link, or a whole pasted address, finds that game, and a club's finds all of its own.
    """
    if link := LINK.search(text):
        linked = Game.objects.filter(
            Q(link=link[0]) | Q(club__in=Club.objects.filter(link=link[0]))
        )
        if linked.exists():
            return in_games(queryset, linked)
    for term in terms_of(text):
        queryset = in_games(queryset, _sides(Q(search_name__contains=term)).games())
    return queryset


def terms_of(text: str) -> list[str]:
    terms = TERM.findall(searchable(" ".join(text.replace('"', " ").split())))
    return ([term for term in terms if term not in VERSUS] or terms)[:MAX_TERMS]


def in_games(queryset: QuerySet[Any], games: QuerySet[Any]) -> QuerySet[Any]:
    """A subquery, where Django's own search would join and then have to drop repeats."""
    return queryset.filter(**{"pk__in" if queryset.model is Game else "game__in": games})


def _sides(named: Q) -> Sides:
    players = Player.objects.filter(named)
    return Sides(Seat.objects.filter(named), Appearance.objects.filter(player__in=players))
