"""A second checker, which follows the manual step by step and shares no code with Tabletop."""

import hashlib
import hmac
import itertools
import struct

FIRST, SECOND = "tabletop-shuffle-1", "tabletop-shuffle-2"
EVEN = "tabletop-even-shuffle-1"


def fresh_deck(decks=1, jokers=0, lowest="2"):
    """From the bottom up."""
    ranks = "A" + lowest + "23456789TJQK".partition(lowest)[2]
    return [rank + suit for suit in "HCSD" for rank in ranks] * decks + ["JK"] * jokers


FRESH = fresh_deck()


def message_of(texts):
    return b"".join(struct.pack(">I", len(text.encode())) + text.encode() for text in texts)


def first_stream(seed, words, method=FIRST):
    for counter in itertools.count():
        signed = message_of([method, *words]) + struct.pack(">I", counter)
        yield from hmac.new(seed, signed, hashlib.sha256).digest()


def second_stream(seed, words, number):
    for counter in itertools.count():
        hashed = seed + message_of([SECOND, str(number), *words]) + struct.pack(">I", counter)
        yield from hashlib.shake_256(hashed).digest(128)


def swapped(size, stream):
    cards, i = list(range(size)), size - 1
    while i >= 1:
        byte, n = next(stream), i + 1
        if byte < 256 - 256 % n:
            cards[i], cards[byte % n] = cards[byte % n], cards[i]
            i -= 1
    return cards


def deck_from(seed, words, fresh=FRESH):
    """Top card first."""
    stream = first_stream(seed, words) if fresh == FRESH else second_stream(seed, words, 0)
    while True:
        cards = swapped(len(fresh), stream)
        if not any(cards[k] - cards[k + 1] in (1, -1) for k in range(len(fresh) - 1)):
            return [fresh[number] for number in reversed(cards)]


def even_deck_from(seed, words):
    return [FRESH[number] for number in reversed(swapped(52, first_stream(seed, words, EVEN)))]


def reshuffle_from(seed, words, number, before):
    """Both are written top card first."""
    pile = before.split()[::-1]
    return " ".join(pile[k] for k in swapped(len(pile), second_stream(seed, words, number))[::-1])


def holds(record):
    seed, words = bytes.fromhex(record["seed"]), record["words"]
    kind = {part: record[part] for part in ("decks", "jokers", "lowest") if part in record}
    fresh, reshuffles = fresh_deck(**kind), record.get("reshuffles", [])
    short_seed = seed if fresh == FRESH else hashlib.sha256(seed).digest()
    is_even = record["method"] == EVEN
    deck = even_deck_from(seed, words) if is_even else deck_from(seed, words, fresh)
    players, cards = record["players"], record["cards"]
    hands = [
        " ".join(deck[turn * players + seat] for turn in range(cards)) for seat in range(players)
    ]
    return (
        record["method"] in ((FIRST, EVEN) if fresh == FRESH and not reshuffles else (SECOND,))
        and len(seed) == (32 if fresh == FRESH else 128)
        and record["commitment"] == hashlib.sha256(short_seed).hexdigest()
        and record["deck"] == " ".join(deck)
        and (players == 0) == (cards == 0)
        and record["hands"] == hands
        and all(
            each["after"] == reshuffle_from(seed, words, number, each["before"])
            for number, each in enumerate(reshuffles, start=1)
        )
    )
