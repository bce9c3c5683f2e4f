"""Finds where each hand of a line begins and ends, and which words stand beside it."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from poker.reading.phrases import count_cards, is_empty_seat, places_of, spell
from poker.reading.tokens import BAR, COLON, DASH, EMPTY, FOLD, GAME, QUOTED, VERSUS, Token, Tokens
from poker.rules.kinds import InvalidHand
from poker.rules.notation.spelling import QUOTES
from poker.rules.variants import HAND_SIZE, Variant

# The bar between two columns that hold one seat each. No text gives it.
WALL = Token(BAR, "||")
# A comma parts a label from what comes before it, except in "Smith, J".
CELL_END = re.compile(r"[;\t]|,(?! )|(?<![^\W\d_]),")
EMPTY_CELL = re.compile(r"[,;]\s*[,;]")
# What may part two cards, strongest first. A gap goes by the strongest mark in it.
MARKS = ("[](){}", ";\t", "/", '"', ",")


class Group:
    """A hand, a board, an empty seat or a note: its cards, and the words around and among them."""

    def __init__(self, tokens: Tokens, label: Tokens = (), unmarked: Tokens = ()) -> None:
        self.tokens, self.label, self.name = tokens, label, _name(label) if label else ""
        self.unmarked = unmarked  # Words of its label that may belong to the hand before.
        places = [place for place, token in enumerate(tokens) if token.codes]
        first, end = (places[0], places[-1] + 1) if places else (len(tokens), len(tokens))
        self.cards = b"".join([token.codes for token in tokens])
        # After a label, "folded early" is an empty seat too.
        self.is_empty = not places and is_empty_seat(tokens[:1] if self.name else tokens)
        self.is_seat, self.is_out = bool(places) or self.is_empty, False
        self.before, self.after = () if self.is_empty else tokens[:first], tokens[end:]
        self.among = [t for t in tokens[first:end] if not (t.codes or t.type in (DASH, BAR, COLON))]

    def put_out_if_folded(self) -> None:
        """If its label or its whole note says so. That word is then no note."""
        if [t.type for t in (*self.before, *self.after)] == [FOLD] or places_of(FOLD, self.label):
            self.cards, self.is_out = b"", True
            self.before = [word for word in self.before if word.type is not FOLD]
            self.after = [word for word in self.after if word.type is not FOLD]


def find_groups(tokens: Tokens, variant: Variant) -> list[Group]:
    tokens = tokens[1:] if tokens[0].type is GAME else tokens
    if variant.has_players:
        return _several_hands(tokens, variant)
    colons = places_of(COLON, tokens)
    label = tokens[: colons[0] + 1] if colons else ()
    # A label is no card, though it may be the initials JD.
    are_initials = colons == [1] and len(label[0].text) == 2 and label[0].text.isalpha()
    if count_cards(label) and not are_initials:
        label = ()
    return [Group(tokens[len(label) :], label)]


def _several_hands(tokens: Tokens, variant: Variant) -> list[Group]:
    """The groups that bars and labels mark off. Where they mark off too few, other marks do."""
    bars = [place for place, token in enumerate(tokens) if token.type in (BAR, VERSUS)]
    parts = [tokens[bar + 1 : end] for bar, end in pairwise([-1, *bars, len(tokens)])]
    if len(parts) > 2 and not parts[0] and parts[-1] and count_cards(parts[1]):
        raise InvalidHand("the first | may follow an empty seat or nothing: write - for a seat")
    stretches = [stretch for part in parts for stretch in _split_at_labels(part)]
    whole, groups = (*variant.hand_sizes, HAND_SIZE), list[Group]()
    sizes = [len(stretch.cards) for stretch in stretches if stretch.cards]
    too_few_groups = len(sizes) <= (2 if variant.has_board else 1)
    # A hand that is alone is only named, so it does not matter that it was folded.
    is_contested = sum(sizes) > variant.board_size + variant.max_hand_size
    for stretch in stretches:
        size = len(stretch.cards)
        may_be_several = too_few_groups or (variant.has_board and size > HAND_SIZE)
        if may_be_several and size not in (0, *whole) and WALL not in tokens:
            is_the_river = [g.name.lower() for g in (*groups[-1:], stretch)] == ["turn", "river"]
            groups += _cut(stretch, variant, is_the_river=is_the_river)
        else:
            if is_contested and size not in (0, variant.board_size):
                stretch.put_out_if_folded()
            groups.append(stretch)
    return groups


def _split_at_labels(tokens: Tokens) -> Iterator[Group]:
    """A label runs up to its colon, and its hand up to the next label."""
    start, label, unmarked = 0, tokens[:0], tokens[:0]
    for colon in places_of(COLON, tokens):
        end = start + _start_of_label(tokens[start:colon], follows_a_label=bool(label))
        if end:
            yield Group(tokens[start:end], label, unmarked)
        start, label, unmarked = colon + 1, tokens[end : colon + 1], ()
        if end and label[0].gap.isspace():  # In "AH KH x Bob:", x may be a mistyped card.
            unmarked = label[:-1] if count_cards(label[-2:]) > 1 else label[:-2]
    yield Group(tokens[start:], label, unmarked)


def _start_of_label(piece: Tokens, *, follows_a_label: bool) -> int:
    """After the last end of a cell, and after the hand before it. The last word may be JD."""
    start, has_a_hand = 0, follows_a_label or count_cards(piece[:-1]) > 1
    for place, (word, following) in enumerate(pairwise(piece), start=1):
        stands_apart = place == 1 or _mark(word.gap) != " "
        ends_a_seat = has_a_hand and (word.codes or (stands_apart and is_empty_seat([word])))
        if ends_a_seat or CELL_END.search(word.text + following.gap, len(word.text)):
            start = place
    return start


def _name(label: Tokens) -> str:
    if label[0].type is QUOTED:
        return label[0].text
    text = re.sub(r"^\W*[,;]", "", spell(label)[:-1])
    return " ".join(text.split()).lstrip(f" #*.-]){QUOTES}").rstrip(f" *{QUOTES}")


def _cut(stretch: Group, variant: Variant, *, is_the_river: bool) -> list[Group]:
    """A stretch's groups. Uneven spacing parts them only if that leaves them all whole."""
    tokens, whole = stretch.tokens, (*variant.hand_sizes, HAND_SIZE)
    starts_empty = tokens[0].codes and tokens[0].gap.lstrip(" ").startswith((",", ";", "\t"))
    if starts_empty or any(map(EMPTY_CELL.search, [t.gap for t in tokens if t.codes][1:])):
        raise InvalidHand("an empty cell before a hand may be a seat or a gap: write - for a seat")
    tokens = _without_dashes_as_marks(tokens, whole)
    river, rest = ([tokens[:1]], tokens[1:]) if is_the_river else ([], tokens)
    pieces = _cut_by(rest, str)  # By each gap as it is written, or else by its strongest mark.
    pieces = river + (pieces if _are_whole(pieces, whole) else _cut_by(rest, _mark))
    if not variant.has_board:
        pieces = [hand for piece in pieces for hand in _in_fives(piece)]
    first = Group(pieces[0], stretch.label, stretch.unmarked)
    if first.cards and not variant.has_board:
        first.name = ""  # One label before a showdown's hands is no player's.
    return [first, *map(Group, pieces[1:])]


def _in_fives(tokens: Tokens) -> list[Tokens]:
    """A showdown's hands in a row are five cards each. A word between them might be a seat."""
    row = Group(tokens)
    if row.among or len(row.cards) % HAND_SIZE or not row.cards:
        return [tokens]
    first, starts = len(row.before), range(0, len(row.cards), HAND_SIZE)
    hands = [tokens[first]._replace(codes=row.cards[at : at + HAND_SIZE]) for at in starts]
    return _cut_at(range(first + 1, first + len(hands)), [*row.before, *hands, *row.after])


def _cut_at(places: Iterable[int], tokens: Tokens) -> list[Tokens]:
    return [tokens[start:end] for start, end in pairwise([0, *places, len(tokens)])]


def _are_whole(pieces: list[Tokens], whole: Container[int]) -> bool:
    return all(size in whole for size in map(count_cards, pieces) if size)


def _cut_by(tokens: Tokens, mark_in: Callable[[str], str]) -> list[Tokens]:
    """A group is cards that are run together, or single cards with the same mark between them."""
    starts, last_cards, first_mark = list[int](), b"", ""
    for place, (previous, token) in enumerate(pairwise(tokens), start=1):
        last_cards = previous.codes or last_cards
        if token.type in (EMPTY, DASH) or previous.type in (EMPTY, DASH):
            goes_on = False
        elif token.codes and last_cards:
            first_mark = first_mark or mark_in(token.gap)
            goes_on = len(token.codes + last_cards) == 2 and mark_in(token.gap) == first_mark
        else:  # A word stays with the hand beside it, even in brackets.
            opening = ("(", "[", '"') if token.codes else ("(", "](", '"(', ")(")
            goes_on = _mark(token.gap) == " " or token.gap.replace(" ", "") in opening
        if not goes_on:
            starts, last_cards, first_mark = [*starts, place], b"", ""
    return _cut_at(starts, tokens)


def _without_dashes_as_marks(tokens: Tokens, whole: tuple[int, ...]) -> Tokens:
    """Dashes are punctuation if they part hands or cards, or follow a title. Others are seats."""
    places = [
        place
        for place in places_of(DASH, tokens[:-1])
        if not tokens[place].gap.strip(' ])"') + tokens[place + 1].gap.strip(' [("')
    ]
    pieces = _cut_at(places, tokens)
    if not _are_whole(pieces, (1, *whole)):
        places = [] if count_cards(pieces[0]) else places[:1]
    if any(place == 0 or place + 1 in places for place in places):
        raise InvalidHand("a - may be a bullet, a divider or an empty seat: mark off seats with |")
    marked = [t._replace(gap=" / ") if n - 1 in places else t for n, t in enumerate(tokens)]
    return [token for place, token in enumerate(marked) if place not in places]


@lru_cache(maxsize=1024)
def _mark(gap: str) -> str:
    return next((marks for marks in MARKS if set(marks) & set(gap)), " ")
