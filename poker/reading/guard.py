"""The one guard. A card can be lost only by being set aside, so all that is set aside passes here.

A label and a comment are marked as text, and pass unless their mark may be a slip. Other words are
refused if they plainly stand for a card, or are one slip from cards that the line has room for.
"""

import re
from collections.abc import Set
from itertools import pairwise

from poker.reading.groups import Group
from poker.reading.phrases import NO_VALUE, count_cards, places_of, spell, words_of
from poker.reading.slips import SPOKEN, Style, misspelt_card, runs, slips
from poker.reading.tokens import CARDS, FOLD, FOLDED, NAME, TEXT, VERSUS, Tokens
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal
from poker.rules.notation.mistakes import Likeness, explain, likeness
from poker.rules.notation.spelling import CARD_CODES, SHEET_ERROR, take_apart
from poker.rules.variants import HAND_SIZE

TO_KEEP_IT = "; if it is text, put a colon after a name or # before a note"
SUITLESS = re.compile("^[2-9] ?[2-9]$")
MEANINGFUL = {*SPOKEN, *NO_VALUE, "and", "v", "vs", "versus", "out", "absent"}
# Many words, such as "that", are one slip from two cards.
FEWEST_IN_A_TRY = 3
# On the far side of a board that has no label, no hand could stand: only another board.
BEYOND_THE_BOARD = {HAND_SIZE}


def room_in(kind: Kind, held: int) -> Set[int]:
    """Each number of further cards with which a line would still fit, if its hands hold so many."""
    sizes = kind.variant.hand_sizes
    if kind.variant.has_players:  # Another hand would fit, or one card if a hand is not whole.
        return {held} if held in sizes else {1, *sizes}
    return {size - held for size in sizes if size > held}


def check(groups: list[Group], comment: Tokens, style: Style, deal: Deal) -> None:
    held = max(map(len, deal.hands))
    room = room_in(deal.kind, held)
    for word in suspects(groups, style, room, deal.board):
        raise InvalidHand(explain(word) + TO_KEEP_IT)
    for group in groups:
        _check_mark(group.label[-2:], group.tokens, group.label, style, room)
    if deal.kind.variant.has_players and held > HAND_SIZE:
        _check_between_long_hands(groups, style)
    # Before a word, a # may well start a comment that tells of cards.
    is_prose = places_of(TEXT, comment[1:2])
    _check_mark(comment[:1], comment[1:], () if is_prose else comment, style, room)
    if sum(map(bool, deal.hands)) > 1 or any(group.is_out for group in groups):
        _refuse_folds(groups, comment)


def suspects(groups: list[Group], style: Style, room: Set[int], board: bytes = b"") -> list[str]:
    """The words, or runs of words, that may be cards gone wrong."""
    seats, found = [group for group in groups if group.is_seat], list[str]()
    unlabelled = next((s for s in seats if board and s.cards == board and not s.name), None)
    room_here = BEYOND_THE_BOARD if unlabelled in seats[:1] else room
    for group in groups:
        found += suspect_words(group.unmarked, style, room, touches_cards=False)
        found += suspect_words(group.among, style, room, touches_cards=True)
        found += suspect_words(group.before, style, room_here, touches_cards=group.is_seat)
        if group is unlabelled:
            room_here = BEYOND_THE_BOARD if unlabelled is seats[-1] else room
        found += suspect_words(group.after, style, room_here, touches_cards=True)
    return found


def suspect_words(tokens: Tokens, style: Style, room: Set[int], touches_cards: bool) -> list[str]:
    """The more room there is for cards, the less a word need look like them."""
    if not tokens:
        return []
    words = [token.text for token in tokens if token.type in (TEXT, CARDS, VERSUS)]
    is_alone = touches_cards and len(words) == 1 and not places_of(NAME, tokens)
    has_room_for_few = 1 in room or 2 in room
    is_doubted = {
        Likeness.BAD_CARD: True,
        Likeness.SHORT_WORD: is_alone,
        Likeness.HIDDEN_CARDS: bool(room),
        Likeness.HALF_CARD: has_room_for_few and touches_cards,
        None: False,
    }
    found = [misspelt_card(words)]
    found += [word for word in words if is_doubted[likeness(word)] and not word.isdigit()]
    if room:  # A word that is a card here is the "as" of "as dealt".
        found += [w for w in words if _is_a_jumble(w) or (w in CARD_CODES and 1 in room)]
    if has_room_for_few and not touches_cards:
        found += [*SUITLESS.findall(" ".join(words)), tries_at_cards(tokens)]
    if has_room_for_few and is_alone and words[0].lower() in SPOKEN:
        found += words
    for run in runs(words) if room else ():
        # A long one may be part of a hand that a stray comma has cut in two.
        if any(count in room or count >= FEWEST_IN_A_TRY for count in slips(run, style)):
            found.append(run)
    return list(filter(None, found))


def is_only_text(word: str, room: Set[int]) -> bool:
    """Whether a word of letters would pass wherever it stood, in a line of any letter case."""
    if word.lower() in MEANINGFUL or FOLDED.fullmatch(word) or likeness(word):
        return False
    return not room or max(slips(word), default=0) < min(*room, 2)


def _is_a_jumble(word: str) -> bool:
    """KsQx is written as no word is, so it is taken for cards in any letter case."""
    is_a_word = word.isalpha() and (word.istitle() or word.islower() or word.isupper())
    return not is_a_word and max(slips(word), default=0) > 1


def _check_mark(head: Tokens, tail: Tokens, aside: Tokens, style: Style, room: Set[int]) -> None:
    """A : or # with no space after it may be a slip among cards, as in ``Ah:d`` or ``#sTd``.

    ``head`` ends in the mark, ``tail`` follows it, and ``aside`` is what it would make text.
    """
    if head and tail and not tail[0].gap[:1].isspace():
        text = spell(head).removeprefix(head[0].gap)
        texts = [text] if tail[0].codes else [text, text + spell(tail[:1])]
        if (room and count_cards(aside)) or any(room & slips(each, style) for each in texts):
            raise InvalidHand(f'the mark in "{texts[-1]:.24}" may be a slip: put a space after it')


def _check_between_long_hands(groups: list[Group], style: Style) -> None:
    """Two hands of seven, with a mistyped card between them, may be three of five in a row."""
    places = [place for place, group in enumerate(groups) if group.cards]
    for previous, group in pairwise(groups[places[0] : places[-1] + 1]):
        _check_mark(group.label if len(group.label) == 2 else (), group.tokens, (), style, {1})
        for word in suspect_words([*previous.after, *group.before], style, {1}, touches_cards=True):
            raise InvalidHand(explain(word) + TO_KEEP_IT)


def _refuse_folds(groups: list[Group], comment: Tokens) -> None:
    """Where hands are compared, a fold that has put no one seat out might be about the winner."""
    words = [word for g in groups for word in (*g.unmarked, *g.before, *g.after)]
    words += [word for g in groups if not (g.is_empty or g.is_out) for word in g.label]
    if places_of(FOLD, words) or (len(comment) == 2 and comment[1].type is FOLD):
        raise InvalidHand(
            "a word such as fold or dead may say that a hand is out: "
            "write - in place of that hand, or take the word out"
        )


def only_cards(tokens: Tokens) -> Tokens:
    """For a place where no word can be a note."""
    if others := [word for word in words_of(tokens) if not (word.codes or word.rare_codes)]:
        raise InvalidHand(explain(tries_at_cards(others) or others[0].text))
    return tokens


def tries_at_cards(tokens: Tokens) -> str | None:
    """In text that holds no cards, a word that shows it to be cards gone wrong, and no prose."""
    words = [token.text for token in tokens if token.type is TEXT]
    alike = [w for w in words if likeness(w) not in (None, Likeness.SHORT_WORD) and not w.isdigit()]
    close = [word for word in alike if likeness(word) is Likeness.BAD_CARD]
    if len(close) >= FEWEST_IN_A_TRY or (alike and all(likeness(w) or w.isdigit() for w in words)):
        return (close or alike)[0]
    for run in runs(words):
        cards = max([len(take_apart(run)) - 1, *slips(run)])
        if SHEET_ERROR.fullmatch(run) or cards >= FEWEST_IN_A_TRY:
            return run
    return misspelt_card(words)
