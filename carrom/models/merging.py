"""Joins two entries that a club has for one person."""

from carrom.models.evenings import FormatName
from carrom.models.games import Game
from carrom.models.order_of_play import begun
from carrom.models.players import Appearance, Player
from carrom.models.scoreboard import State
from tabletop.core.refusals import Refusal


def merge(duplicate: Player, *, into: Player) -> None:
    club = into.club
    with club.changing():
        club.refuse_unless_current(duplicate, into)
        _refuse_unless_one_person(duplicate, into)
        both_came = list(
            club.evenings.filter(attendances__player=duplicate).filter(attendances__player=into)
        )
        for evening in both_came:
            if evening.format_name != FormatName.ROUND_ROBIN:
                raise Refusal(
                    f"{duplicate} and {into} each have a place in the draw of {evening}, "
                    "so they cannot be merged. Retire one instead."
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
        Player.objects.filter(pk=duplicate.pk).delete()
        Player.objects.filter(pk=into.pk).recount()
        for evening in both_came:
            # Nobody is to play themself, or anyone twice, so their games are planned afresh.
            before, format = evening.order_of_play(), evening.format
            if into.pk in before.tournament.present:
                evening.follow(format.plan_with_latecomer(before.tournament, into.pk), before)
        into.rename_in_unfinished_games()


def _refuse_unless_one_person(one: Player, other: Player) -> None:
    if one == other:
        raise Refusal("Choose another player to merge with.")
    meetings = Game.objects.filter(appearances__player=one, appearances__opponent=other)
    if begun(meetings.exclude(state=State.VOID)).exists():
        raise Refusal(f"{one} and {other} have played each other, so they are two people.")
