"""The one guard. A card can be lost only by being set aside, so all that is set aside passes here.

A label and a comment are marked as text, and pass unless their mark may be a slip. Other words are
refused if they plainly stand for a card, or are one slip from cards that the line has room for.
"""

import re
from collections.abc import Iterator, Set
from functools import lru_cache

from poker.reading.groups import Group
from poker.reading.phrases import NO_VALUE, as_a_note, count_cards, spell, words_of
from poker.reading.slips import Style, misspelt_card, runs, slips
from poker.reading.tokens import CARDS, FOLD, FOLDED, TEXT, Tokens
from poker.rules.kinds import InvalidHand
from poker.rules.notation.mistakes import Likeness, explain, likeness, stands_for_a_hand
from poker.rules.notation.spelling import (
    CARD_CODES,
    RANK_WORDS,
    SHEET_ERROR,
    SUIT_WORDS,
    take_apart,
)

TO_KEEP_IT = "; if it is text, put a colon after a name or # before a note"
# Jo, Al and "to" would be cards with another suit, but only when they stand alone beside cards.
SHORT_WORD = re.compile(r"[A-Za-z][aeiouy]|[Aa][a-z]|vs")
SPOKEN = {*RANK_WORDS, *SUIT_WORDS}
MEANINGFUL = {*SPOKEN, *NO_VALUE, "versus", "out", "absent"}
SUITLESS = re.compile("^[2-9] ?[2-9]$")
# Many words, such as "that", are one slip from two cards.
FEWEST_IN_A_TRY = 3


def check(groups: list[Group], comment: Tokens, board: bytes, style: Style, room: Set[int]) -> None:
    """``room`` has each number of further cards with which the line would still fit its kind."""
    if word := next(suspects(groups, board, style, room), None):
        raise InvalidHand(explain(word) + TO_KEEP_IT * any(map(str.isalnum, word)))
    for group in groups:
        if group.label and group.tokens and not group.tokens[0].gap[:1].isspace():
            _check_mark(group.label[-2:], group.tokens[:1], group.label, style, room)
    if comment[1:] and not comment[1].gap[:1].isspace():
        # Before a word it may well start a comment that tells of cards.
        _check_mark(comment[:2], (), () if comment[1].type is TEXT else comment, style, room)


def suspects(groups: list[Group], board: bytes, style: Style, room: Set[int]) -> Iterator[str]:
    """The words, or runs of words, that may be cards gone wrong."""
    for tokens, touches_cards, may_be_a_hand in _asides(groups, board):
        words = [token.text for token in tokens if token.type in (TEXT, CARDS)]
        is_alone = touches_cards and len(words) == 1
        found = [misspelt_card(words), *(w for w in words if _is_plainly_cards(w, room, is_alone))]
        if may_be_a_hand:
            if room & {1, 2} and touches_cards:
                found += _halves(words)
            elif room & {1, 2}:
                found += [*SUITLESS.findall(" ".join(words)), tries_at_cards(tokens)]
            found += [run for run in runs(words) if room & slips(run, style)]
        yield from filter(None, found)


def refuse_folds(groups: list[Group], comment: Tokens) -> None:
    """Where hands are compared, a fold that belongs to no one seat might belong to the winner."""
    asides = [comment[1:]] if len(comment) == 2 else []
    for group in groups:
        if not (group.is_out and group.only_says_fold):
            asides += [group.before, group.after]
        if group.follows_closely or not group.is_out:
            asides.append(group.label[:-2] if group.is_out else group.label)
    for words in asides:
        if any(word.type is FOLD for word in words):
            raise InvalidHand(
                f'"{as_a_note(words):.40}" may say that a hand is out: '
                "write - in place of that hand, or # before a note"
            )


def only_cards(tokens: Tokens) -> Tokens:
    """For a place where no word can be a note."""
    words = words_of(tokens)
    if others := [word.text for word in words if not (word.codes or word.rare_codes)]:
        raise InvalidHand(explain(tries_at_cards(words) or others[0]))
    return tokens


def tries_at_cards(tokens: Tokens) -> str | None:
    """In text that holds no cards, a word that shows it to be cards gone wrong, and no prose."""
    words = [token.text for token in tokens if token.type is TEXT]
    alike = [word for word in words if likeness(word) and not word.isdigit()]
    plain = [word for word in alike if not SHORT_WORD.fullmatch(word)]
    close = [word for word in plain if likeness(word) is Likeness.CLOSE]
    if len(close) >= 3 or (plain and all(likeness(word) or word.isdigit() for word in words)):
        return max(alike, key=likeness)
    for run in runs(words):
        cards = max([len(take_apart(run)) - 1, *slips(run)])
        if SHEET_ERROR.fullmatch(run) or cards >= FEWEST_IN_A_TRY:
            return run
    return misspelt_card(words)


@lru_cache(maxsize=4096)
def is_inert(word: str) -> bool:
    """Whether a word of letters is only ever text: no "fold", and nothing like a card."""
    has_a_meaning = word.lower() in MEANINGFUL or FOLDED.fullmatch(word)
    return not (has_a_meaning or likeness(word) or slips(word))


def _asides(groups: list[Group], board: bytes) -> list[tuple[Tokens, bool, bool]]:
    """Each run of words, whether it touches cards, and whether a hand could stand there.

    None could on the far side of a board that has no label.
    """
    seats = [group for group in groups if group.is_seat]
    bare = next((seat for seat in seats if board and seat.cards == board and not seat.name), None)
    is_inside = not seats or bare is not seats[0]
    asides: list[tuple[Tokens, bool, bool]] = []
    for group in groups:
        before = group.before, bool(group.cards), is_inside
        is_inside = not (group is bare is seats[-1]) if group.is_seat else is_inside
        asides += [(group.among, True, is_inside), (group.after, True, is_inside), before]
        if group.follows_closely:  # Its label may have swallowed a hand.
            swallowed = [*group.label[:-2], *(w for w in group.label[-2:] if len(w.codes) > 1)]
            asides.append((swallowed, False, True))
    return [aside for aside in asides if aside[0]]


def _is_plainly_cards(word: str, room: Set[int], is_alone: bool) -> bool:
    """7X, a joker or #N/A."""
    if word in CARD_CODES:
        return 1 in room  # The "as" of "as dealt".
    if likeness(word) is Likeness.CLOSE:
        return is_alone or not SHORT_WORD.fullmatch(word)
    # KsQx is written as no word is, so it is taken for cards in any letter case.
    is_a_word = word.isalpha() and (word.istitle() or word.islower() or word.isupper())
    is_a_jumble = not is_a_word and max(slips(word), default=0) > 1
    return bool(room) and (is_a_jumble or stands_for_a_hand(word))


def _halves(words: list[str]) -> list[str]:
    """K, 9FF or a lone "ten"."""
    if " ".join(words).lower() in SPOKEN:
        return words
    return [word for word in words if likeness(word) is Likeness.DOUBTFUL and not word.isdigit()]


def _check_mark(mark: Tokens, rest: Tokens, marked: Tokens, style: Style, room: Set[int]) -> None:
    """A : or # with no space after it may be a slip among cards, as in ``Ah:d`` or ``#sTd``."""
    text = spell(mark).removeprefix(mark[0].gap)
    texts = [text] if count_cards(rest) else [text, text + spell(rest)]
    if (room and count_cards(marked)) or any(room & slips(each, style) for each in texts):
        raise InvalidHand(
            f'the mark in "{texts[-1]:.24}" may be a slip: take it out, or put a space after it'
        )
