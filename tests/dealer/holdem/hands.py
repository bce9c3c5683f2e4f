"""Hands of hold'em with chosen stacks and cards."""

from dataclasses import dataclass

from dealer.rules.decks import USUAL_DECK, read
from dealer.rules.next_shuffle import NextShuffle
from dealer.rules.referees.holdem.referee import Holdem
from dealer.rules.referees.words import with_names
from tests.dealer.referees.games import shuffle

NAMES = list("ABCDEFGHIJ")
BEST_FIRST = ("AS AH", "KS KH", "QS QH", "JS JH")
DRY_BOARD = "2C 7D 9C 4D 3S"


@dataclass(frozen=True)
class Stacked(NextShuffle):
    order: tuple = ()

    def order_of(self, deck, *, even=False):
        return self.order


def stacked(hands, board=DRY_BOARD):
    """A shuffle that deals these hands to the seats in play, and then this board."""
    own, shared = [read(hand) for hand in hands], read(board)
    dealt = [hand[turn] for turn in (0, 1) for hand in own]
    one, two, three, *rest = (c for c in USUAL_DECK.cards if c not in (*dealt, *shared))
    from_the_top = (*dealt, one, *shared[:3], two, shared[3], three, shared[4], *rest)
    return Stacked(shuffle().seed, order=from_the_top[::-1])


def hand(*stacks, cards=BEST_FIRST, board=DRY_BOARD, **choices):
    """The first hand of an evening. The last seat has the button."""
    game = Holdem.new(len(stacks), stacks=stacks, **choices)
    return game.next_round(stacked(cards[: len(stacks)], board))


def next_hand(game):
    return game.next_round(stacked(BEST_FIRST[: len(game.seats_in_play)]))


def stacks(game):
    return list(game.scores.values())


def headline(game):
    return with_names(game.result.headline, NAMES)


def story(game, seat=1):
    return [with_names(game.describe(action), NAMES) for action in game.view(seat).history]


def random_hand(game, rng):
    """Every position, to the end, with raises of any size."""
    yield game
    while not game.round_is_over:
        seat, raises = game.betting.turn, game.betting.raises
        actions = [*game.actions(seat), "call" if game.betting.to_call else "check"]
        actions += [f"raise {rng.choice(raises)}"] if raises else []
        yield (game := game.after(seat, rng.choice(actions)))
