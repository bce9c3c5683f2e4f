"""Finds where each hand of a line begins and ends, and which words stand beside it."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise, zip_longest

from poker.reading.phrases import as_a_note, count_cards, is_empty_seat, spell
from poker.reading.tokens import BAR, COLON, DASH, EMPTY, FOLD, QUOTED, Token, Tokens
from poker.rules.kinds import InvalidHand
from poker.rules.notation.spelling import QUOTES
from poker.rules.variants import HAND_SIZE, Variant

VERSUS = {"v", "vs", "versus"}
# A comma parts a label from what comes before it, except in "Smith, J".
CELL_END = re.compile(r"[;\t]|,(?! )|(?<![^\W\d_]),")
EMPTY_CELL = re.compile(r"[,;]\s*[,;]")
# What may part two cards, strongest first. A gap goes by the strongest mark in it.
MARKS = ("[](){}", ";\t", "/", '"', ",")


@dataclass
class Group:
    """A hand, a board, an empty seat or a note: its cards, and the words around and among them."""

    tokens: Tokens
    label: Tokens = ()
    name: str = ""
    # Whether it is in the only stretch with cards, which no bar or label marks off from another.
    is_loose: bool = False
    # Whether only a space parts its label from the hand before.
    follows_closely: bool = False

    def __post_init__(self) -> None:
        tokens = self.tokens
        places = [place for place, token in enumerate(tokens) if token.codes]
        first, end = (places[0], places[-1] + 1) if places else (len(tokens), len(tokens))
        self.cards = b"".join([token.codes for token in tokens])
        # After a label, "folded early" is an empty seat too.
        self.is_empty = not places and is_empty_seat(tokens[:1] if self.name else tokens)
        self.is_seat, self.is_out = bool(places) or self.is_empty, False
        self.before, self.after = () if self.is_empty else tokens[:first], tokens[end:]
        self.among = [t for t in tokens[first:end] if not (t.codes or t.type in (DASH, BAR, COLON))]
        self.only_says_fold = [word.type for word in (*self.before, *self.after)] == [FOLD]


def one_hand(tokens: Tokens) -> Group:
    """All of a line's cards. A label is no card, though it may be the initials JD."""
    ends = [place for place, token in enumerate(tokens, start=1) if token.type is COLON]
    label = tokens[: ends[0]] if ends else ()
    are_initials = ends == [2] and len(label[0].text) == 2 and label[0].text.isalpha()
    if count_cards(label) and not are_initials:
        label = ()
    return Group(tokens[len(label) :], label, as_a_note(label))


def several_hands(tokens: Tokens, variant: Variant, *, is_marked_off: bool) -> list[Group]:
    """The groups that bars and labels mark off. Where they mark off too few, other marks do."""
    stretches = [each for some in _split_at_bars(tokens) for each in _split_at_labels(some)]
    whole = (*variant.hand_sizes, HAND_SIZE)
    with_cards = sum(bool(stretch.cards) for stretch in stretches)
    has_a_flop = any(stretch.name.lower() == "flop" for stretch in stretches)
    groups = []
    for stretch in stretches:
        size, pieces = len(stretch.cards), [stretch]
        is_open = with_cards <= 1 + variant.has_board or (variant.has_board and size > HAND_SIZE)
        if is_open and not is_marked_off and size not in (0, *whole):
            is_the_river = has_a_flop and stretch.name.lower() == "river"
            first, *others = _cut(stretch.tokens, whole, is_the_river=is_the_river)
            pieces = [replace(stretch, tokens=first), *map(Group, others)]
        for group in pieces:
            group.is_loose = with_cards == 1 and not is_marked_off
        # Before several hands, nothing says how many of them a fold is about.
        says_fold = any(word.type is FOLD for word in stretch.label)
        pieces[0].is_out = not pieces[1:] and (says_fold or (size > 0 and stretch.only_says_fold))
        groups += pieces
    return groups


def _split_at_bars(tokens: Tokens) -> list[list[Token]]:
    stretches: list[list[Token]] = [[]]
    for token, following in zip_longest(tokens, tokens[1:]):
        is_spaced = following and (" " in following.gap[:2] or following.type is QUOTED)
        is_versus = token.text.lower() in VERSUS and token.gap.endswith(" ") and is_spaced
        if token.type is BAR or is_versus:
            stretches.append([])
        else:
            stretches[-1].append(token)
    if len(stretches) > 2 and not stretches[0] and stretches[-1] and count_cards(stretches[1]):
        raise InvalidHand("the first | may follow an empty seat or nothing: write - for a seat")
    return stretches


def _split_at_labels(tokens: Tokens) -> Iterator[Group]:
    """A label runs up to its colon."""
    label: Tokens = ()
    start, follows_closely = 0, False
    for colon in [place for place, token in enumerate(tokens) if token.type is COLON]:
        if cut := start + _start_of_label(tokens[start:colon], follows_a_label=start > 0):
            yield Group(tokens[start:cut], label, _name(label), follows_closely=follows_closely)
        label, start = tokens[cut : colon + 1], colon + 1
        follows_closely = cut > 0 and label[0].gap.isspace()
    yield Group(tokens[start:], label, _name(label), follows_closely=follows_closely)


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
    if not label or label[0].type is QUOTED:
        return label[0].text if label else ""
    text = label[0].gap.rpartition(";")[2].rpartition(",")[2] + spell(label)[len(label[0].gap) : -1]
    return " ".join(text.split()).lstrip(f" #*.-]){QUOTES}").rstrip(f" *{QUOTES}")


def _cut(tokens: Tokens, whole: tuple[int, ...], *, is_the_river: bool) -> Sequence[Tokens]:
    """A stretch's groups. Uneven spacing parts them only if that leaves them all whole."""
    first, second = tokens[0], tokens[:2][-1]
    if first.type is DASH is not second.type and not first.gap.strip() + second.gap.strip(' "[('):
        raise InvalidHand("the first - may be a bullet or an empty seat: mark off the seats with |")
    starts_empty = first.codes and first.gap.lstrip(" ")[:1] in (",", ";", "\t")
    if starts_empty or any(map(EMPTY_CELL.search, [t.gap for t in tokens if t.codes][1:])):
        raise InvalidHand("an empty cell before a hand may be a seat or a gap: write - for a seat")
    settled = _without_dashes_as_marks(tokens, (*whole, 1) if is_the_river else whole)
    river, rest = ([settled[:1]], settled[1:]) if is_the_river else ([], settled)
    pieces = _cut_by(rest, str)
    if pieces[1:] and not _are_whole(pieces, whole):
        pieces = _cut_by(rest, _mark)
    pieces = river + pieces
    are_several = sum(bool(count_cards(piece)) or is_empty_seat(piece) for piece in pieces) > 1
    return pieces if are_several else [tokens]


def _are_whole(pieces: Sequence[Tokens], whole: Container[int]) -> bool:
    return all(size in whole for size in map(count_cards, pieces) if size)


def _cut_by(tokens: Tokens, mark_in: Callable[[str], str]) -> list[Tokens]:
    """A group is cards that are run together, or single cards with the same mark between them.

    A mark that has once parted two groups does so for the rest of the line.
    """
    pieces: list[list[Token]] = [[]]
    last_cards, inner, parting = b"", None, set()
    for token in tokens:
        piece = pieces[-1]
        if token.type in (EMPTY, DASH) or (piece and piece[-1].type in (EMPTY, DASH)):
            goes_on = False
        elif not (token.codes and last_cards):
            opening = ("(", "[", '"') if token.codes else ("(", "](", '"(', ")(")
            goes_on = _mark(token.gap) == " " or token.gap.replace(" ", "") in opening
        elif len(token.codes + last_cards) > 2:
            goes_on = False
        elif goes_on := (mark := mark_in(token.gap)) not in parting and inner in (None, mark):
            inner = mark
        else:
            parting.add(mark)
        if piece and not goes_on:
            pieces.append([])
            last_cards, inner = b"", None
        pieces[-1].append(token)
        last_cards = token.codes or last_cards
    return [*pieces]


def _without_dashes_as_marks(tokens: Tokens, whole: Container[int]) -> Tokens:
    """Dashes are punctuation if they part single cards or whole hands. Others are empty seats."""
    places = [
        place
        for place, (token, following) in enumerate(pairwise(tokens[1:]), start=1)
        if token.type is DASH and not token.gap.strip(' ])"') + following.gap.strip(' [("')
    ]
    pieces = [tokens[start:end] for start, end in pairwise([0, *places, len(tokens)])]
    if max(map(count_cards, pieces)) > 1 and not _are_whole(pieces, whole):
        places = [] if count_cards(pieces[0]) else places[:1]  # A dash may still follow a title.
    elif any(a + 1 == b for a, b in pairwise(places)):
        raise InvalidHand("a - may part two hands or be an empty seat: mark off the seats with |")
    marked = [t._replace(gap=" / ") if n - 1 in places else t for n, t in enumerate(tokens)]
    return [token for place, token in enumerate(marked) if place not in places]


@lru_cache(maxsize=1024)
def _mark(gap: str) -> str:
    return next((marks for marks in MARKS if set(marks) & set(gap)), " ")
