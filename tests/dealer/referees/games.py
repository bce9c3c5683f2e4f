"""Refereed games drawn card by card, and rounds of random play."""

from dataclasses import replace
from random import Random

import pytest

from dealer.rules import Refusal
from dealer.rules.next_shuffle import NextShuffle
from dealer.rules.referees import REFEREES
from dealer.rules.referees.words import with_names
from dealer.rules.shuffling import LONG_SEED_BYTES, Seed
from dealer.rules.visibility import Visibility
from tests.dealer.positions import position

NAMES = ["South", "West", "North", "East"]


def shuffle(seed=0):
    return NextShuffle(Seed(Random(seed).randbytes(LONG_SEED_BYTES)))


def dealt(name, players=None, seed=0):
    rules = REFEREES[name]
    return rules.new(players or rules.game.min_seats).next_round(shuffle(seed))


def laid_out(name, *hands, turn=1, notes=None, totals=None, **places):
    """A round in progress. The last seat has the button, and places list their top card last."""
    game = dealt(name, len(hands))
    places |= {f"hand_{seat}": hand for seat, hand in enumerate(hands, start=1)}
    table = replace(position(name, len(hands), **places), turn=turn, button=len(hands))
    notes = replace(game.first_notes, **notes or {})
    return replace(game, table=table, notes=notes, totals=totals or game.totals)


def after(game, *actions):
    """Each action is by the first seat that is to act."""
    for action in actions:
        game = game.after(game.to_act[0], action)
    return game


def allowed(game):
    return set(game.actions(game.to_act[0]))


def refusal(game, action, seat=None):
    with pytest.raises(Refusal) as refused:
        game.after(seat or game.to_act[0], action)
    return str(refused.value)


def points(game):
    return [score.points for score in game.result.scores]


def told(game, seat=None, last=1):
    """The latest actions, as that seat or a watcher is told of them."""
    seen = [action.as_seen(Visibility(seat), game.table) for action in game.history[-last:]]
    return " ".join(with_names(game.describe(action), NAMES) for action in seen)


def facts(game, seat=0):
    return {fact.label: with_names(fact.value, NAMES) for fact in game.facts() if fact.seat == seat}


def random_round(game, rng):
    """Every position, to the end. It leans to playing and knocking, which keeps a round short."""
    yield game
    while not game.round_is_over:
        actions = game.actions(seat := rng.choice(game.to_act))
        urgent = [action for action in actions if action.startswith(("play", "knock"))]
        game = game.after(seat, rng.choice(urgent if urgent and rng.random() < 0.9 else actions))
        yield game
