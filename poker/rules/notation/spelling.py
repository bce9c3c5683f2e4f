"""The ways that people spell a card, and how a line comes apart into words."""

import re
from itertools import product

from poker.rules.codes import CARDS
from tabletop.core.cards import Rank, Suit

RANK_SPELLINGS = {rank: {rank.letter, rank.letter.lower()} for rank in Rank}
RANK_SPELLINGS[Rank.TEN].add("10")
SUIT_SPELLINGS = {
    Suit.HEARTS: "Hh♥♡",
    Suit.CLUBS: "Cc♣♧",
    Suit.SPADES: "Ss♠♤",
    Suit.DIAMONDS: "Dd♦♢",
}
RANKS = {spelling for spellings in RANK_SPELLINGS.values() for spelling in spellings}
SUITS = set("".join(SUIT_SPELLINGS.values()))

_SPELLINGS = [
    (rank, suit, code)
    for code, card in enumerate(CARDS)
    for rank, suit in product(RANK_SPELLINGS[card.rank], SUIT_SPELLINGS[card.suit])
]
CARD_CODES = {rank + suit: code for rank, suit, code in _SPELLINGS}
SUIT_FIRST_CODES = {suit + rank: code for rank, suit, code in _SPELLINGS}

QUOTES = "\"'`‘’‚“”„«»"
# A full stop parts words too, unless it is inside a number.
WORD = re.compile(rf"(?:[^\s\x1a,;|:/*.\-–—•()\[\]{{}}{QUOTES}，；、]+|(?<=\d)\.(?=\d))+")
PAIR = re.compile("(?:10|.)(?:10|.)?")
DETACHED_SUIT = re.compile(r"(?<=[02-9TJQKAtjqka]) (?=[♠-♧](?!\w))")
# Output that was saved from a terminal may have its cards in colour.
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
RANK_WORDS = {rank.word: rank.letter for rank in Rank} | {"deuce": "2"}
SPOKEN_CARD = re.compile(
    rf"\b({'|'.join(RANK_WORDS)}|10|[2-9TJQKA])[ _-]+of[ _-]+(heart|club|spade|diamond)s?\b",
    re.IGNORECASE | re.ASCII,
)
# Emoji selectors and other invisible marks go. Odd spaces and full-width letters become plain.
PLAIN_CHARACTERS: dict[int, int | None] = {
    **dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060")),
    **dict.fromkeys(map(ord, "\u00a0\u202f\u3000"), ord(" ")),
    **{code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)},
}


def tidy(text: str) -> str:
    """The text with spoken cards shortened, and with nothing invisible left in it."""
    if "\x1b" in text:
        text = COLOUR.sub("", text)
    if not text.isascii():
        text = DETACHED_SUIT.sub("", text.translate(PLAIN_CHARACTERS))
    return SPOKEN_CARD.sub(_shorten, text) if "of" in text.lower() else text


def split_words(text: str) -> list[str]:
    """The words of a line, with cards that were run together taken apart."""
    words = []
    for word in WORD.findall(tidy(text)):
        if len(word) > 3:
            words += _take_apart(word)
        else:
            words.append(word)
    return words


def _shorten(spoken: re.Match[str]) -> str:
    rank, suit = spoken.groups()
    return RANK_WORDS.get(rank.lower(), rank) + suit[0]


def _take_apart(word: str) -> list[str]:
    """Cards that were run together. Among three or more, one may be mistyped."""
    if SUITS.isdisjoint(word[:6]):
        return [word]
    pairs = PAIR.findall(word)
    for codes in (CARD_CODES, SUIT_FIRST_CODES):
        cards = sum(pair in codes for pair in pairs)
        if cards == len(pairs) or cards == len(pairs) - 1 >= 3:
            return pairs
    return [word]
