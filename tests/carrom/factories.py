import factory

from carrom import board, rules
from carrom.models import Game, Opponent

OTTER, HERON, WATCHER = "otter's browser", "heron's browser", "a third browser"


class GameFactory(factory.Factory):
    """A game made as people make one: started, joined, and played by its model methods."""

    class Meta:
        model = Game

    creator = OTTER
    guest = HERON
    names = ("Otter", "Heron")
    setup = rules.Setup()
    opponent = Opponent.FRIEND
    on_screen = False
    level = board.Level.EASY
    played = ""

    @classmethod
    def _create(cls, model_class, creator, guest, setup, played, **choices):
        game = model_class.objects.start(creator, setup, **choices)
        if game.is_waiting and guest:
            game.join(guest, choices["names"][1])
        play(game, played)
        return game


def play(game, numbers):
    for number in numbers.split():
        game.play(game.seat(game.to_play).holder, game.version, rules.Outcome(int(number)))


def shoot(game, angle=0, power=50):
    shot = board.Shot(board.free_position(game.arrangement, game.to_play), angle, power)
    game.shoot(game.seat(game.to_play).holder, game.version, shot)


def reloaded(game):
    return Game.objects.get(pk=game.pk)
