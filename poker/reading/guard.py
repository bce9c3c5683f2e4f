"""The one guard. A card can be lost only by being set aside, so all that is set aside passes here.

A label and a comment are marked as text, and pass unless their mark may be a slip. Other words are
refused if they plainly stand for a card, or are one slip from cards that the line has room for.
"""

import re
from collections.abc import Iterator, Set

from poker.reading.groups import Group
from poker.reading.phrases import as_a_note, count_cards, places_of, spell, words_of
from poker.reading.slips import SPOKEN, Style, misspelt_card, runs, slips
from poker.reading.tokens import CARDS, FOLD, NAME, TEXT, VERSUS, Tokens
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal
from poker.rules.notation.mistakes import Likeness, explain, likeness, stands_for_a_hand
from poker.rules.notation.spelling import CARD_CODES, SHEET_ERROR, take_apart

TO_KEEP_IT = "; if it is text, put a colon after a name or # before a note"
# Jo, Al and "to" would be cards with another suit, but only when they stand alone beside cards.
SHORT_WORD = re.compile(r"[A-Za-z][aeiouy]|[Aa][a-z]|vs")
SUITLESS = re.compile("^[2-9] ?[2-9]$")
# Many words, such as "that", are one slip from two cards.
FEWEST_IN_A_TRY = 3


def room_in(kind: Kind, hand_size: int) -> Set[int]:
    """Each number of further cards with which a line would still fit its kind."""
    sizes = kind.variant.hand_sizes
    if kind.variant.has_players:
        return {hand_size} if hand_size in sizes else {1, *sizes}
    return {size - hand_size for size in sizes if size > hand_size}


def check(groups: list[Group], comment: Tokens, style: Style, deal: Deal) -> None:
    room = room_in(deal.kind, max(map(len, deal.hands)))
    for word in suspects(groups, style, room, deal.board):
        raise InvalidHand(explain(word) + TO_KEEP_IT * any(map(str.isalnum, word)))
    for group in groups:
        if group.label and group.tokens and not group.tokens[0].gap[:1].isspace():
            _check_mark(group.label[-2:], group.tokens[:1], group.label, style, room)
    if comment[1:] and not comment[1].gap[:1].isspace():
        # Before a word it may well start a comment that tells of cards.
        _check_mark(comment[:2], (), () if comment[1].type is TEXT else comment, style, room)


def suspects(
    groups: list[Group], style: Style, room: Set[int], board: bytes = b""
) -> Iterator[str]:
    """The words, or runs of words, that may be cards gone wrong.

    No hand could stand on the far side of a board that has no label, so no slip could lose one.
    """
    seats = [group for group in groups if group.is_seat]
    bare = next((seat for seat in seats if seat.cards == board != b"" and not seat.name), None)
    is_inside = bare not in seats[:1]
    for group in groups:
        asides = [(group.unmarked, False, True), (group.among, True, True)]
        asides.append((group.before, bool(group.cards), is_inside))
        is_inside = group is not seats[-1] if group is bare else is_inside
        for words, touches_cards, may_be_a_hand in (*asides, (group.after, True, is_inside)):
            if words:
                yield from suspect_words(words, style, room, touches_cards, may_be_a_hand)


def suspect_words(
    tokens: Tokens, style: Style, room: Set[int], touches_cards: bool, may_be_a_hand: bool = True
) -> list[str]:
    words = [token.text for token in tokens if token.type in (TEXT, CARDS, VERSUS)]
    is_alone = touches_cards and len(words) == 1 and not places_of(NAME, tokens)
    found = [misspelt_card(words), *(w for w in words if _is_plainly_cards(w, room, is_alone))]
    # So few cards may have lost half of themselves, as in K, 9FF or a lone "ten".
    if may_be_a_hand and room & {1, 2}:
        if touches_cards:
            found += [w for w in words if likeness(w) is Likeness.DOUBTFUL and not w.isdigit()]
            found += words if is_alone and words[0].lower() in SPOKEN else []
        else:
            found += [*SUITLESS.findall(" ".join(words)), tries_at_cards(tokens)]
    if may_be_a_hand and room:
        found += [run for run in runs(words) if room & slips(run, style)]
    return list(filter(None, found))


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


def _check_mark(mark: Tokens, rest: Tokens, marked: Tokens, style: Style, room: Set[int]) -> None:
    """A : or # with no space after it may be a slip among cards, as in ``Ah:d`` or ``#sTd``."""
    text = spell(mark).removeprefix(mark[0].gap)
    texts = [text] if count_cards(rest) else [text, text + spell(rest)]
    if (room and count_cards(marked)) or any(room & slips(each, style) for each in texts):
        raise InvalidHand(
            f'the mark in "{texts[-1]:.24}" may be a slip: take it out, or put a space after it'
        )


def refuse_folds(groups: list[Group], comment: Tokens) -> None:
    """Where hands are compared, a fold that has put no one seat out might be about the winner."""
    asides = [words for g in groups for words in (g.unmarked, g.label, g.before, g.after)]
    for words in [*asides, comment if len(comment) == 2 else ()]:
        if places_of(FOLD, words):
            raise InvalidHand(
                f'"{as_a_note(words):.40}" may say that a hand is out: '
                "write - in place of that hand, or # before a note"
            )


def only_cards(tokens: Tokens) -> Tokens:
    """For a place where no word can be a note."""
    if others := [word for word in words_of(tokens) if not (word.codes or word.rare_codes)]:
        raise InvalidHand(explain(tries_at_cards(others) or others[0].text))
    return tokens


def tries_at_cards(tokens: Tokens) -> str | None:
    """In text that holds no cards, a word that shows it to be cards gone wrong, and no prose."""
    words = [token.text for token in tokens if token.type is TEXT]
    alike = [w for w in words if likeness(w) and not (w.isdigit() or SHORT_WORD.fullmatch(w))]
    are_many = sum(likeness(word) is Likeness.CLOSE for word in alike) >= FEWEST_IN_A_TRY
    if are_many or (alike and all(likeness(word) or word.isdigit() for word in words)):
        return max(alike, key=likeness)
    for run in runs(words):
        cards = max([len(take_apart(run)) - 1, *slips(run)])
        if SHEET_ERROR.fullmatch(run) or cards >= FEWEST_IN_A_TRY:
            return run
    return misspelt_card(words)
