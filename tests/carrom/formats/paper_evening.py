from dataclasses import replace

from carrom.rules.formats import Tournament
from carrom.rules.schedule import call_to_boards


class PaperEvening:
    """Follows a format's plans as an evening does, with no database."""

    def __init__(self, format, players, boards=64, bye_score=0):
        self.format, self.boards = format, boards
        self.state = Tournament(list(players), bye_score=bye_score)
        self.follow(format.plan(self.state))

    @property
    def games(self):
        return self.state.games

    @property
    def to_play(self):
        return [game for game in self.games if not game.is_over]

    @property
    def places(self):
        return {place.player: place.number for place in self.format.standings(self.state)}

    def pairs(self, round):
        return [set(game.players) for game in self.games if game.round == round]

    def between(self, one, other):
        return [game for game in self.games if game.opponents == {one, other}][-1]

    def follow(self, plan):
        begun = [game for game in self.games if game.has_begun]
        games = sorted([*begun, *plan.games], key=lambda game: game.round)
        boards = iter(call_to_boards([game for game in games if not game.is_over], self.boards))
        games = [replace(game, board=None if game.is_over else next(boards)) for game in games]
        self.state = replace(self.state, games=games, byes=plan.byes)

    def change(self, game, **changes):
        changed = replace(game, has_begun=True, **changes)
        self.state = replace(self.state, games=[changed if g is game else g for g in self.games])
        if game.is_over:
            self.follow(self.format.plan_after_change(self.state, game.round))
        else:
            self.follow(self.format.plan(self.state))

    def score(self, game, one, other):
        points = 1 + (one > other) - (one < other)
        self.change(game, points=(points, 2 - points), scores=(one, other))

    def beat(self, winner, loser, scores=(25, 0)):
        game = self.between(winner, loser)
        self.score(game, *(scores if game.players[0] == winner else scores[::-1]))

    def void(self, game):
        self.change(game, is_void=True, points=None)

    def admit(self, player):
        plan = self.format.plan_with_latecomer(self.state, player)
        self.state = self.state.joined_by(player)
        self.follow(plan)

    def see_off(self, player):
        self.state = replace(self.state, leavers=self.state.leavers | {player})
        while self.format.gives_walkovers and (
            theirs := [game for game in self.state.not_begun if player in game.players]
        ):
            self.change(theirs[0], points=(0, 2) if theirs[0].players[0] == player else (2, 0))
        self.follow(self.format.plan(self.state))
