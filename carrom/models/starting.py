"""New games, with their seats and, if it begins, the computer's first shot."""

from collections.abc import Sequence
from enum import StrEnum

from django.db import transaction

from carrom import board
from carrom.models.games import COMPUTER, Game
from carrom.models.scoreboard import State
from carrom.models.seats import Seat, refuse_one_name_for_both
from carrom.models.shots import Played, Shooting
from carrom.rules.variants import AnySetup
from tabletop.core.tokens import Visitor


class Opponent(StrEnum):
    FRIEND = "friend"
    SAME_DEVICE = "here"
    COMPUTER = "computer"


def start_game(
    creator: Visitor,
    setup: AnySetup,
    *,
    names: Sequence[str] = ("", ""),
    opponent: Opponent = Opponent.FRIEND,
    on_screen: bool = False,
    level: board.Level = board.Level.EASY,
) -> Game:
    game = Game(owner=creator)
    game.lay_out(setup, on_screen=on_screen or opponent is Opponent.COMPUTER)
    if opponent is Opponent.COMPUTER:
        game.computer_level = level
        second = COMPUTER, "Computer"
    elif opponent is Opponent.SAME_DEVICE:
        second = creator, names[1]
    else:
        game.state = State.WAITING
        second = Visitor(""), ""
    refuse_one_name_for_both(names[0], second[1])
    save_new_game(game, [(creator, names[0]), second], Shooting(game).think())
    return game


@transaction.atomic
def save_new_game(
    game: Game, players: Sequence[tuple[Visitor, str]], opening: Sequence[Played]
) -> None:
    game.save()
    Seat.objects.bulk_create(
        Seat.of(game, number, name, holder)
        for number, (holder, name) in enumerate(players, start=1)
    )
    if opening:
        with game.changing():
            Shooting(game).store(opening)
