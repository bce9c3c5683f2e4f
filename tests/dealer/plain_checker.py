"""A second checker, which follows docs/dealer.md step by step and shares no code with Tabletop."""

import hashlib
import hmac
import struct

FRESH = [rank + suit for suit in "HCSD" for rank in "A23456789TJQK"]


def deck_from(seed, words):
    """Top card first."""
    message = b""
    for text in ["tabletop-shuffle-1", *words]:
        message += struct.pack(">I", len(text.encode("utf-8"))) + text.encode("utf-8")
    unread, counter = [], 0
    while True:
        cards = list(range(52))
        i = 51
        while i >= 1:
            if not unread:
                block = hmac.new(seed, message + struct.pack(">I", counter), hashlib.sha256)
                unread, counter = list(block.digest()), counter + 1
            byte, n = unread.pop(0), i + 1
            if byte < 256 - 256 % n:
                cards[i], cards[byte % n] = cards[byte % n], cards[i]
                i -= 1
        if not any(cards[k] - cards[k + 1] in (1, -1) for k in range(51)):
            return [FRESH[number] for number in reversed(cards)]


def holds(record):
    seed = bytes.fromhex(record["seed"])
    deck = deck_from(seed, record["words"])
    players, cards = record["players"], record["cards"]
    hands = [
        " ".join(deck[turn * players + seat] for turn in range(cards)) for seat in range(players)
    ]
    return (
        record["method"] == "tabletop-shuffle-1"
        and record["commitment"] == hashlib.sha256(seed).hexdigest()
        and record["deck"] == " ".join(deck)
        and (players == 0) == (cards == 0)
        and record["hands"] == hands
    )
