"""The ways that people spell a card, and how a line comes apart into words."""

import re
from itertools import product

from poker.rules.codes import CARDS
from tabletop.core.cards import Rank, Suit
from tabletop.core.escaping import TERMINAL_COLOUR

RANK_SPELLINGS = {rank: {rank.letter, rank.letter.lower()} for rank in Rank}
RANK_SPELLINGS[Rank.TEN].add("10")
SUIT_SPELLINGS = {
    Suit.HEARTS: "Hh♥♡",
    Suit.CLUBS: "Cc♣♧",
    Suit.SPADES: "Ss♠♤",
    Suit.DIAMONDS: "Dd♦♢",
}
RANK_WORDS = {rank.word: rank.letter for rank in Rank} | {"deuce": "2"}
SUIT_WORDS = {word: suit.letter for suit in Suit for word in (suit.word, suit.word[:-1])}
# The same, for patterns that ignore case.
RANK, SUIT = "(?:10|[2-9TJQKA])", "[HDSC♠-♧]"

_SPELLINGS = [
    (rank, suit, code)
    for code, card in enumerate(CARDS)
    for rank, suit in product(RANK_SPELLINGS[card.rank], SUIT_SPELLINGS[card.suit])
]
CARD_CODES = {rank + suit: code for rank, suit, code in _SPELLINGS}
# Programs that need two characters for every card write the ten as 0.
CARD_CODES |= {"0" + suit: code for rank, suit, code in _SPELLINGS if rank == "T"}
SUIT_FIRST_CODES = {suit + rank: code for rank, suit, code in _SPELLINGS}

QUOTES = "\"'`‘’‚“”„«»"
# What a spreadsheet shows for a formula that failed, in any language: #N/A, #REF!, #¡VALOR!
SHEET_ERROR = re.compile(
    r"#(?:[¡¿]?[A-ZÀ-ÞА-Я][A-ZÀ-ÞА-Я/._0]{1,15}[!?]|[NIН]/[A-ZД]|N[VB]\b|GETTING_DATA)"
    r"|#n/a|#(?:ref|value|null|num|name|spill|div/0)[!?]|Err:\d{3}\b"
)
_LETTER = rf"[^\s\x1a,;|:/*.\-–—•()\[\]{{}}{QUOTES}，；、]"
# Punctuation parts words, except inside a number, a time, a date, N/A or "Ann's".
_JOINT = r"(?<=\d)(?:\.(?=\d)|[:/-](?=\d+(?![\w♠-♧])))|(?<=[a-z]{2})['’](?=(?:s|t|d|em|ll)\b)"
WORD = re.compile(rf"{SHEET_ERROR.pattern}|[Nn]/[Aa]\b|{_LETTER}+(?:(?:{_JOINT}){_LETTER}+)*")
PAIR = re.compile("(?:10|.)(?:10|.)?")
DETACHED_SUIT = re.compile(r"(?<=[02-9TJQKAtjqka]) (?=[♠-♧](?!\w))")
SPOKEN_CARD = re.compile(
    rf"\b({'|'.join(RANK_WORDS)}|{RANK})[ _-]+of[ _-]+({'|'.join(SUIT_WORDS)})\b",
    re.IGNORECASE | re.ASCII,
)
# Emoji selectors and other invisible marks go. Odd spaces and full-width letters become plain,
# and so do Unicode's pictures of cards, which have a knight between the jack and the queen.
PLAIN_CHARACTERS: dict[int, int | str | None] = {
    **dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060")),
    **dict.fromkeys(map(ord, "\u00a0\u202f\u3000"), ord(" ")),
    **{code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)},
    **{
        ord("🂡") + 16 * row + column: f" {rank}{suit} "
        for row, suit in enumerate("SHDC")
        for column, rank in enumerate("A23456789TJCQK")
        if rank != "C"
    },
}


def tidy(text: str) -> str:
    """The text with spoken cards shortened, and with nothing invisible left in it."""
    if "\x1b" in text:
        text = TERMINAL_COLOUR.sub("", text)
    if not text.isascii():
        text = DETACHED_SUIT.sub("", text.translate(PLAIN_CHARACTERS))
    if "of" in text.lower():
        text = SPOKEN_CARD.sub(lambda spoken: spell_card(*spoken.groups()).upper(), text)
    return text


def split_words(text: str) -> list[str]:
    """The words of a line, with cards that were run together taken apart."""
    return [part for word in WORD.findall(tidy(text)) for part in take_apart(word)]


def take_apart(word: str) -> list[str]:
    """Cards that were run together. Among three or more, one may be mistyped."""
    pairs = PAIR.findall(word)
    for codes in (CARD_CODES, SUIT_FIRST_CODES) if len(word) > 3 else ():
        cards = sum(map(codes.__contains__, pairs))
        if cards == len(pairs) or cards == len(pairs) - 1 >= 3:
            return pairs
    return [word]


def spell_card(rank: str, suit: str) -> str:
    """A rank and a suit that were given apart, as letters, symbols or words, as one word."""
    rank, suit = tidy(rank).strip(), tidy(suit).strip()
    return RANK_WORDS.get(rank.lower(), rank) + SUIT_WORDS.get(suit.lower(), suit)
