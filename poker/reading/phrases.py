"""What some neighbouring tokens amount to: so many cards, an empty seat, a comment or a note."""

from collections.abc import Iterable

from poker.reading.tokens import CARDS, COLON, HASH, MARKS, NOBODY, TEXT, Token, Tokens, Type
from poker.rules.notation.spelling import QUOTES
from poker.rules.variants import HAND_SIZE

AROUND_A_NOTE = f" \t,;|:/*–—•[]{{}}{QUOTES}"
ACES_THAT_ARE_WORDS = {"as", "ah", "ad", "As", "Ah", "Ad"}
FEWEST_RARE_CARDS = 3
NO_VALUE = {"na", "nan", "none", "null"}


def with_cards_settled(tokens: Tokens, *, is_one_hand: bool = False) -> Tokens:
    """Some words are cards or not by how the rest of their line is written."""
    if not ACES_THAT_ARE_WORDS.isdisjoint([token.text for token in tokens]):
        tokens = _with_aces_settled(tokens, is_one_hand)
    if _count_rare_cards(tokens) < FEWEST_RARE_CARDS or cards_outside_labels(tokens):
        return tokens
    return [t._replace(type=CARDS, codes=t.rare_codes) if t.rare_codes else t for t in tokens]


def _with_aces_settled(tokens: Tokens, is_one_hand: bool) -> Tokens:
    """In "as dealt" or "same as", an ace is a card only if it is in the others' letter case."""
    prose = {place for place in places_of(TEXT, tokens) if tokens[place].text.isalpha()}
    aces = [n for n, token in enumerate(tokens) if token.text in ACES_THAT_ARE_WORDS]
    aces = [n for n in aces if n + 1 in prose or (n - 1 in prose and tokens[n].text.islower())]
    others = [token for place, token in enumerate(tokens) if token.codes and place not in aces]
    written, settled = "".join(token.text for token in others), list(tokens)
    # Where a hand is whole without it, one in lower case is left for the guard to judge.
    takes_lower = written.islower() and not (is_one_hand and count_cards(others) >= HAND_SIZE)
    takes_title = written and not written.isupper()
    for place in aces:
        if not (takes_lower if tokens[place].text.islower() else takes_title):
            settled[place] = tokens[place]._replace(type=TEXT, codes=b"")
    return settled


def count_cards(tokens: Iterable[Token]) -> int:
    return len(b"".join([token.codes for token in tokens]))


def _count_rare_cards(tokens: Tokens) -> int:
    return len(b"".join([token.rare_codes for token in tokens]))


def cards_in(tokens: Tokens) -> int:
    """How many cards one cell has in any spelling, leaving out the ``as`` of "as dealt"."""
    return count_cards(with_cards_settled(tokens)) or _count_rare_cards(tokens)


def cards_outside_labels(tokens: Tokens) -> int:
    """How many cards there are, leaving out initials such as JD before a colon."""
    return count_cards(tokens) - count_cards(tokens[n - 1] for n in places_of(COLON, tokens) if n)


def places_of(type: Type, tokens: Tokens) -> list[int]:
    return [place for place, token in enumerate(tokens) if token.type is type]


def split_comment(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """The tokens before a comment that follows cards, and the comment with its mark."""
    marks = (place for place in places_of(HASH, tokens) if cards_in(tokens[:place]))
    start = next(marks, len(tokens))
    return tokens[:start], tokens[start:]


def words_of(tokens: Tokens) -> list[Token]:
    """The cards and the other words before any comment, without the marks among them."""
    return [token for token in split_comment(tokens)[0] if token.type not in MARKS]


def is_empty_seat(tokens: Tokens) -> bool:
    return bool(tokens) and all(token.type in NOBODY for token in tokens)


def has_no_value(tokens: Tokens) -> bool:
    return is_empty_seat(tokens) or (len(tokens) == 1 and tokens[0].text.lower() in NO_VALUE)


def spell(tokens: Iterable[Token]) -> str:
    """The text that the tokens came from."""
    return "".join([token.gap + token.text for token in tokens])


def as_a_note(tokens: Tokens) -> str:
    """The text without the punctuation that parted it from the cards."""
    if not tokens:
        return ""
    note = " ".join(spell(tokens).split())
    note = note.lstrip(f").-{AROUND_A_NOTE}").rstrip(f"(.-{AROUND_A_NOTE}")
    if note.startswith("("):
        return note[1:].removesuffix(")") if note.count("(") == 1 else note[1:]
    return f"{note})" if note.count("(") > note.count(")") else note
