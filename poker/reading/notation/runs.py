"""A run of cards: they stand together, and the words on either side of them are a note."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from poker.rules.kinds import InvalidHand
from poker.rules.notation.mistakes import (
    COMMON_WORDS,
    Likeness,
    explain,
    is_a_garbled_hand,
    is_garbled,
    likeness,
    misspelt_card,
)
from poker.rules.notation.spelling import (
    CARD_CODES,
    QUOTES,
    SHEET_ERROR,
    SUIT_FIRST_CODES,
    WORD,
    join_spaced_cards,
    split_words,
    take_apart,
    tidy,
)
from poker.rules.variants import HAND_SIZE, Variant

CONJUNCTIONS = {"and", "And", "AND", "&"}
ACES_THAT_ARE_WORDS = {"as", "ah", "ad", "As", "Ah", "Ad"}
AROUND_A_NOTE = f" \t,;|:/*–—•[]{{}}{QUOTES}"

Spellings = dict[str, int]


class Run(NamedTuple):
    codes: bytes
    before: str = ""
    after: str = ""


def spellings_for(words: Sequence[str]) -> Spellings:
    """The suit comes first only on a line that has no card the usual way round."""
    if CARD_CODES.keys().isdisjoint(words) and sum(map(SUIT_FIRST_CODES.__contains__, words)) >= 3:
        return SUIT_FIRST_CODES
    return CARD_CODES


def count_cards(text: str) -> int:
    """How many cards the text holds, leaving out the ``as`` of "as dealt"."""
    words = split_words(text)
    spellings = spellings_for(words)
    count = sum(map(spellings.__contains__, words))
    is_prose = count == 1 and any(
        word in ACES_THAT_ARE_WORDS and following.isalpha() for word, following in pairwise(words)
    )
    return 0 if is_prose else count


def read_run(text: str, variant: Variant, spellings: Spellings | None = None) -> Run:
    """The cards in tidy text. Any word that may be a card gone wrong makes them invalid."""
    every_word = split_words(text)
    spellings = spellings or spellings_for(every_word)
    if all(map(spellings.__contains__, every_word)):
        return Run(bytes(map(spellings.__getitem__, every_word)))

    words = [word for word in every_word if word not in CONJUNCTIONS]
    apart = WORD.findall(text)
    if plain_aces := _aces_meant_as_words(words, apart, spellings, variant):
        spellings = {word: code for word, code in spellings.items() if word not in plain_aces}
    places = [place for place, word in enumerate(words) if word in spellings]
    if not places:
        return Run(b"", clean_note(text))
    first, end = places[0], places[-1] + 1
    before, cards, after = words[:first], words[first:end], words[end:]
    if word := _card_gone_wrong(before, cards, after, spellings, variant):
        raise InvalidHand(explain(word))
    # What was run together with cards is no note, whatever it looks like.
    if word := next((word for word in before[-1:] + after[:1] if word not in apart), None):
        raise InvalidHand(explain(word))
    return Run(bytes(map(spellings.__getitem__, cards)), *_notes(text, spellings))


def failed_card(text: str) -> str | None:
    """In text that holds no cards, the first word of what looks like a try at some."""
    words = split_words(text)
    suspects = [word for word in words if likeness(word) and not word.isdigit()]
    if len(suspects) >= 3 or (suspects and all(map(likeness, words))):
        return max(suspects, key=likeness)
    if broken := [word for word in suspects if SHEET_ERROR.fullmatch(word) or _is_a_hand(word)]:
        return broken[0]
    return "".join(words) if is_a_garbled_hand(words) else misspelt_card(words)


def refuse_other_words(text: str) -> None:
    """For a place where nothing but cards may stand."""
    words = split_words(join_spaced_cards(tidy(text)))
    spellings = spellings_for(words)
    if others := [word for word in words if word not in spellings and word not in CONJUNCTIONS]:
        raise InvalidHand(explain(misspelt_card(others) or others[0]))


def clean_note(text: str) -> str:
    note = " ".join(text.split()).strip(AROUND_A_NOTE)
    note = note.lstrip(f").-{AROUND_A_NOTE}").rstrip(f"(.-{AROUND_A_NOTE}")
    return note.removesuffix(")").removeprefix("(") if note.startswith("(") else note


def _is_a_hand(word: str) -> bool:
    """Whether one word that is no card is a whole hand gone wrong."""
    return len(word) >= HAND_SIZE and is_garbled(word)


def _aces_beside_words(words: Sequence[str], spellings: Spellings) -> list[str]:
    def is_a_word(word: str) -> bool:
        return word not in spellings and word.isalpha()

    return [
        word
        for place, word in enumerate(words)
        if word in ACES_THAT_ARE_WORDS and any(map(is_a_word, words[max(place - 1, 0) : place + 2]))
    ]


def _aces_meant_as_words(
    words: list[str], apart: list[str], spellings: Spellings, variant: Variant
) -> list[str]:
    """``as``, ``ah`` and ``ad`` are words or cards, by how the other cards are written.

    ``apart`` are the words as they were typed: an ace that is run together with cards is a card.
    """
    if not (aces := [ace for ace in _aces_beside_words(words, spellings) if ace in apart]):
        return []
    cards = [word for word in words if word in spellings]
    others = [card for card in cards if card not in aces]
    if not others:
        return aces
    sizes = [*variant.hand_sizes, *[variant.board_size] * variant.has_board]
    fits_with, fits_without = len(cards) in sizes, len(others) in sizes
    if aces[0].islower():
        is_like_the_others = all(card == card.lower() for card in others)
        is_in_doubt = fits_with and (fits_without or not is_like_the_others)
    else:
        is_like_the_others = not all(card.isupper() for card in others)
        is_in_doubt = fits_with and fits_without and not is_like_the_others
    if is_in_doubt:
        card = aces[0].upper()
        raise InvalidHand(f'"{aces[0]}" may be a word or a card: write {card}, or put # before it')
    return aces if fits_without and not is_like_the_others else []


def _card_gone_wrong(
    before: list[str], cards: list[str], after: list[str], spellings: Spellings, variant: Variant
) -> str | None:
    if intruders := [word for word in cards if word not in spellings]:
        return misspelt_card(intruders) or intruders[0]
    beside = [word for word in after + before if word not in CARD_CODES]
    close = [word for word in beside if likeness(word) is Likeness.CLOSE]
    if word := misspelt_card(after) or misspelt_card(before) or next(iter(close), None):
        return word

    if variant.has_players:
        # Whole hands may stand beside these cards, and with a board a hand is one short word.
        suspects = [word for word in beside if SHEET_ERROR.fullmatch(word)]
        if variant.has_board:
            suspects += [word for word in _doubtful(before, after) if not word.isdigit()]
        suspects += [word for word in beside if _is_a_hand(word)]
    elif len(cards) < HAND_SIZE:
        # The line is invalid anyway, so this only chooses the most helpful message.
        is_one_short = len(cards) + len(beside) == HAND_SIZE
        suspects = [word for word in after if is_one_short or likeness(word)]
        suspects += [w for w in before if (is_one_short or likeness(w)) and not w.isdigit()]
    else:
        suspects = _doubtful(before, after) if len(cards) < variant.max_hand_size else []
    return next(iter(suspects), None)


def _doubtful(before: list[str], after: list[str]) -> list[str]:
    """The words that may stand for one more card. Everyday ones count only beside the cards."""

    def is_everyday(word: str) -> bool:
        is_a_word = word == "a" or word.lower() in COMMON_WORDS or (word[2:] and word.isalpha())
        return bool(is_a_word) or word.isdigit()

    is_prose = len(after) > 1 and len(after[0]) > 2 and after[0].isalpha() and after[0].islower()
    touching = before[-1:] + ([] if is_prose and not is_garbled(after[0]) else after[:1])
    return [w for w in after + before if likeness(w) and (w in touching or not is_everyday(w))]


def _notes(text: str, spellings: Spellings) -> tuple[str, str]:
    cards = [word for word in WORD.finditer(text) if take_apart(word[0])[0] in spellings]
    return clean_note(text[: cards[0].start()]), clean_note(text[cards[-1].end() :])
