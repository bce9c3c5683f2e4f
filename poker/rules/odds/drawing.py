"""Draws random cards for many deals at once."""

from collections.abc import Iterable

import numpy as np

from poker.rules.codes import NO_CARD, Codes


def draw_cards(
    generator: np.random.Generator, cards: int, lines: int, gone: Iterable[int | Codes] = ()
) -> Codes:
    """So many more cards for each line, by (card, line), with every deal equally likely.

    Each of ``gone`` is a card that no line can have, or an array of one such card for each line.

    A card is drawn as its place among those left in the deck. Putting the earlier cards back, from
    the last to the first, moves it up to its place in the whole deck, which is its code.
    """
    places: list[Codes] = []
    for card in gone:
        place = np.array(card, np.uint8)
        for earlier in places:
            place = place - (place > earlier)
        places.append(place)

    dealt = np.empty((cards, lines), np.uint8)
    for row in dealt:
        place = generator.integers(NO_CARD - len(places), size=lines, dtype=np.uint16)
        row[:] = place
        for earlier in reversed(places):
            row += row >= earlier
        places.append(place.astype(np.uint8))
    return dealt
