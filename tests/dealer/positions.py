"""Tables drawn card by card, and random moves, for tests that need no database."""

from dataclasses import replace

from hypothesis import strategies as st

from dealer.rules.decks import LOWEST_RANKS, DeckKind, read, spell
from dealer.rules.games import ANY_GAME, ANY_GAME_WITH_TRICKS, GAMES
from dealer.rules.moves import Move, MoveKind
from dealer.rules.places import TRICK, Place, PlaceKind
from dealer.rules.playing import make_move
from dealer.rules.state import TableState

ALL_DECKS = [
    DeckKind(packs, jokers, lowest)
    for packs in (1, 2)
    for jokers in range(5)
    for lowest in LOWEST_RANKS.values()
]
decks = st.sampled_from(ALL_DECKS)
games = st.sampled_from(list(GAMES.values())) | st.builds(
    replace, st.sampled_from([ANY_GAME, ANY_GAME_WITH_TRICKS]), deck=decks
)


def position(game="any", seats=3, **places):
    """Places are named like ``hand_1`` and ``group_2_1``, and list their top card last."""
    cards = {Place.parse(name.replace("_", "-")): read(text) for name, text in places.items()}
    return TableState(
        GAMES[game],
        seats,
        {place: held for place, held in cards.items() if held},
        is_shuffled=True,
        dealt_in=frozenset(range(1, seats + 1)),
        turn=1,
    )


def drawn(state):
    """The reverse of ``position``."""
    return {str(place).replace("-", "_"): spell(cards) for place, cards in state.places.items()}


def after(state, kind, cards="", *, seat=1, target=0, number=0):
    return make_move(state, Move(MoveKind(kind), seat, read(cards), target, number))[0]


def random_move(rng, state):
    """Of any kind. Most are moves that a page could send, and some name any card or seat."""
    kind, seat = rng.choice(list(MoveKind)), rng.choice(state.seats)
    groups = state.places_of(PlaceKind.GROUP)
    group = rng.choice(groups) if groups else Place(PlaceKind.GROUP)
    hand = state.hand(seat)
    cards = {
        MoveKind.TAKE: state.pile[-1:],
        MoveKind.GATHER: state.pile[-1:],
        MoveKind.TAKE_TRICK: state.at(TRICK),
        MoveKind.PICK_UP: state.at(group)[:2],
        MoveKind.RESHUFFLE: state.pile[:-1][::-1],
    }.get(kind, tuple(rng.sample(hand, min(len(hand), rng.randint(1, 3)))))
    if rng.random() < 0.1:
        cards = tuple(rng.choices(state.game.deck.cards, k=2))
    number = rng.choice([1, 3]) if kind is MoveKind.TO_BOARD else group.number
    return Move(kind, seat, cards, rng.randint(0, state.seat_count + 1), number)


def all_cards(state):
    return [card for cards in state.places.values() for card in cards]
