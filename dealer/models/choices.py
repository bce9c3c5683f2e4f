"""The game that a table is set for, which each of its rounds also keeps."""

from dataclasses import replace

from django.db import models

from dealer.rules.decks import DeckKind
from dealer.rules.games import ANY_GAME, ANY_GAME_WITH_TRICKS, GAMES, Game
from tabletop.core.cards import Rank


def game_names() -> list[tuple[str, str]]:
    return [(game.key, game.name) for game in GAMES.values()]


class GameChoice(models.Model):
    game_key = models.CharField(
        "game",
        max_length=20,
        choices=game_names,
        default=ANY_GAME.key,
    )
    packs = models.PositiveSmallIntegerField(default=1)
    jokers = models.PositiveSmallIntegerField(default=0)
    lowest = models.PositiveSmallIntegerField(default=Rank.TWO.value)
    has_trick = models.BooleanField(default=False)
    has_referee = models.BooleanField("referee", default=False)
    hides_hands = models.BooleanField("hands stay hidden", default=False)

    class Meta:
        abstract = True

    @property
    def game(self) -> Game:
        game = GAMES[self.game_key]
        if game is ANY_GAME and self.has_trick:
            game = ANY_GAME_WITH_TRICKS
        return replace(game, deck=DeckKind(self.packs, self.jokers, Rank(self.lowest)))

    @game.setter
    def game(self, game: Game) -> None:
        self.game_key, self.has_trick = game.key, game.has_trick
        self.packs, self.jokers = game.deck.packs, game.deck.jokers
        self.lowest = game.deck.lowest.value
