import random

import factory

from carrom import board, rules
from carrom.models import Club, Evening, FormatName, Game, Opponent, Shooting, start_game

OTTER, HERON, WATCHER = "otter's browser", "heron's browser", "a third browser"
ORGANISER = "the organiser's browser"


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
        game = start_game(creator, setup, **choices)
        if game.is_waiting and guest:
            game.join(guest, choices["names"][1])
        play(game, played)
        return game


def play(game, numbers):
    for number in numbers.split():
        game.play(game.seat(game.to_play).holder, game.version, rules.Outcome(int(number)))


def shoot(game, angle=0, power=50):
    shot = board.Shot(board.free_position(game.arrangement, game.match), angle, power)
    Shooting(game).shoot(game.seat(game.to_play).holder, game.version, shot)


def reloaded(game):
    return Game.objects.get(pk=game.pk)


class ClubFactory(factory.Factory):
    class Meta:
        model = Club

    organiser = ORGANISER
    players = "Otter Heron Wren Vole"
    name = ""

    @classmethod
    def _create(cls, model_class, organiser, players, name):
        return model_class.objects.start(organiser, players.split(), name)


class EveningFactory(factory.Factory):
    """An evening to which everyone has come, unless ``came`` names some."""

    class Meta:
        model = Evening

    club = factory.SubFactory(ClubFactory)
    came = ""
    setup = rules.Setup()
    format_name = FormatName.ROUND_ROBIN
    boards = None
    on_screen = False

    @classmethod
    def _create(cls, model_class, club, came, setup, **choices):
        players = club.players.filter(name__in=came.split()) if came else club.players.all()
        keys = list(players.values_list("pk", flat=True))
        return club.hold_evening(keys, setup, rng=NoChance(), **choices)


class NoChance(random.Random):
    """Draws players in the order in which they joined the club."""

    def sample(self, population, k):
        return list(population)[:k]


def member(club, name):
    return club.players.get(name=name)


def game_between(evening, one, other):
    """The latest of the evening's games between these two."""
    games = Game.objects.filter(fixture__evening=evening)
    return games.filter(appearances__player__name=one, appearances__opponent__name=other).last()


def keep_score(game, numbers):
    """Play these turns of a club's game from one phone."""
    game.fixture.take_seats(WATCHER, [1, 2])
    play(game, numbers)
    return game


def beat(evening, winner, loser):
    """The winner gets 5, with a red and a run of two, and the loser gets 0."""
    game = game_between(evening, winner, loser)
    return keep_score(game, "3 6 2" if game.seat(1).name == winner else "6 3 6 2")


def scores_for(game, name, scores):
    """From this player's side, in the order of the seats."""
    return scores if game.seat(1).name == name else scores[::-1]


def enter(evening, one, other, scores=(25, 0)):
    game = game_between(evening, one, other)
    game.fixture.enter_result(scores_for(game, one, scores))
    return game


def correct(evening, one, other, scores=(25, 0)):
    game = game_between(evening, one, other)
    return game.fixture.correct_result(scores_for(game, one, scores), game.version)
