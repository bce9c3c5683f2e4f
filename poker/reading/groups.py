"""Finds where each hand of a line begins and ends, and which words stand beside it."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import NamedTuple

from poker.reading.guard import Aside, Risk
from poker.reading.phrases import as_a_note, count_cards, is_empty_seat, spell
from poker.reading.tokens import BAR, COLON, DASH, EMPTY, FOLD, QUOTED, TEXT, Token, Tokens
from poker.rules.kinds import InvalidHand
from poker.rules.notation.spelling import QUOTES
from poker.rules.variants import HAND_SIZE, Variant

VERSUS = {"v", "vs", "versus"}
# A comma parts a label from what comes before it, except in "Smith, J".
CELL_END = re.compile(r"[;\t]|,(?! )|(?<![^\W\d_]),")
EMPTY_CELL = re.compile(r"[,;]\s*[,;]")
# What may part two cards, strongest first. A gap goes by the strongest mark in it.
MARKS = ("[](){}", ";\t", "/", '"', ",")


@dataclass(slots=True)
class Group:
    """A hand, a board, an empty seat or a note: its cards, and the words around and among them."""

    cards: bytes = b""
    label: str = ""
    before: Tokens = ()
    after: Tokens = ()
    intruders: Tokens = ()
    is_empty: bool = False
    is_out: bool = False
    is_quoted: bool = False

    @classmethod
    def of(cls, tokens: Tokens, label: str = "") -> "Group":
        places = [place for place, token in enumerate(tokens) if token.codes]
        if not places:
            # After a label, "folded early" is an empty seat too.
            is_empty = is_empty_seat(tokens[:1] if label else tokens)
            return cls(label=label, before=() if is_empty else tokens, is_empty=is_empty)
        first, end = places[0], places[-1] + 1
        run = tokens[first:end]
        intruders = [t for t in run if not t.codes and t.type not in (DASH, BAR, COLON)]
        cards = b"".join([token.codes for token in run])
        return cls(cards, label, tokens[:first], tokens[end:], intruders)

    @property
    def is_seat(self) -> bool:
        return bool(self.cards) or self.is_empty


class Grouping(NamedTuple):
    groups: list[Group]
    # Labels that a slip may have made out of cards.
    doubts: list[Aside]
    # Whether no bar or label parts the hands.
    is_one_stretch: bool = True

    def asides(self, board: bytes = b"") -> list[Aside]:
        """The words around the groups. No hand could stand on the far side of a bare board."""
        seats = [group for group in self.groups if group.is_seat]
        bare = next((s for s in seats if board and s.cards == board and not s.label), None)
        risk = Risk.PLAIN if bare and bare is seats[0] else Risk.ANY
        asides = []
        for group in self.groups:
            before = Aside(group.before, risk, touches_cards=bool(group.cards))
            if group.is_seat:
                risk = Risk.PLAIN if group is bare is seats[-1] else Risk.ANY
            if not (group.is_out and _only_says_fold(group)):
                after = (group.intruders, group.after)
                asides += [*(Aside(words, risk, touches_cards=True) for words in after), before]
        return [aside for aside in asides if aside.words]


class Stretch(NamedTuple):
    """The tokens that bars and labels mark off, and the words of their label."""

    tokens: Tokens
    label: Tokens = ()


def one_hand(tokens: Tokens) -> Grouping:
    """All of a line's cards. A label is no card, though it may be the initials JD."""
    types = [token.type for token in tokens]
    if COLON in types:
        label, rest = tokens[: types.index(COLON) + 1], tokens[types.index(COLON) + 1 :]
        are_initials = len(label) == 2 == len(label[0].text) and label[0].text.isalpha()
        if not count_cards(label) or (are_initials and types.count(COLON) == 1):
            hand = Group.of(rest, as_a_note(label))
            return Grouping([hand], _if_the_colon_is_a_slip(label, rest))
    return Grouping([Group.of(tokens)], [])


def several_hands(tokens: Tokens, variant: Variant, *, is_marked_off: bool) -> Grouping:
    """The groups that bars and labels mark off. Where they mark off too few, other marks do."""
    asides: list[Aside] = []
    stretches = [each for some in _split_at_bars(tokens) for each in _split_at_labels(some, asides)]
    sizes = [count_cards(stretch.tokens) for stretch in stretches]
    whole = (*variant.hand_sizes, HAND_SIZE)
    with_cards = len(sizes) - sizes.count(0)
    are_too_few = with_cards <= 1 + variant.has_board

    groups = []
    for (some, label), size in zip(stretches, sizes, strict=True):
        is_open = not is_marked_off and (are_too_few or (variant.has_board and size > HAND_SIZE))
        first, *others = _cut(some, whole) if is_open and size and size not in whole else [some]
        group = Group.of(first, _as_a_label(label))
        group.is_quoted = bool(label) and label[0].type is QUOTED
        folds = [word for word in label if word.type is FOLD]
        if others and folds:
            asides.append(Aside(folds))  # Nothing says how many of the hands they are about.
        elif not others:
            group.is_out = bool(folds) or (bool(group.cards) and _only_says_fold(group))
        groups += [group, *map(Group.of, others)]
    return Grouping(groups, asides, with_cards == 1 and not is_marked_off)


def _only_says_fold(group: Group) -> bool:
    return [word.type for word in (*group.before, *group.after)] == [FOLD]


def _split_at_bars(tokens: Tokens) -> list[list[Token]]:
    stretches: list[list[Token]] = [[]]
    for token, following in zip_longest(tokens, tokens[1:]):
        is_versus = token.text.lower() in VERSUS and following and " " in following.gap[:2]
        if token.type is BAR or (is_versus and token.gap.endswith(" ")):
            stretches.append([])
        else:
            stretches[-1].append(token)
    if len(stretches) > 2 and not stretches[0] and stretches[-1] and count_cards(stretches[1]):
        raise InvalidHand("the first | may follow an empty seat or nothing: write - for a seat")
    return stretches


def _split_at_labels(tokens: Tokens, asides: list[Aside]) -> Iterator[Stretch]:
    """A label runs up to its colon. Those that might hide cards are added to the asides."""
    label: Tokens = ()
    start = 0
    for colon in [place for place, token in enumerate(tokens) if token.type is COLON]:
        cut = start + _start_of_label(tokens[start:colon], follows_a_label=start > 0)
        if cut:
            yield Stretch(tokens[start:cut], label)
        label, start = tokens[cut : colon + 1], colon + 1
        asides += _if_the_colon_is_a_slip(label, tokens[start:])
        if cut and label[0].gap.isspace():
            # Only a space parts it from the hand before, so it may have swallowed another.
            swallowed = [*label[:-2], *[word for word in label[-2:] if len(word.codes) > 1]]
            asides.append(Aside(swallowed, Risk.PLAIN | Risk.SLIP))
    yield Stretch(tokens[start:], label)


def _start_of_label(piece: Tokens, *, follows_a_label: bool) -> int:
    """After the last end of a cell, and after the hand before it. The last word may be JD."""
    start, has_a_hand = 0, follows_a_label or count_cards(piece[:-1]) > 1
    for place, (word, following) in enumerate(pairwise(piece), start=1):
        text = word.text + following.gap
        stands_apart = place == 1 or _mark(word.gap) != " "
        ends_a_seat = has_a_hand and (word.codes or (stands_apart and is_empty_seat([word])))
        if ends_a_seat or CELL_END.search(text, len(word.text)):
            start = place
    return start


def _as_a_label(label: Tokens) -> str:
    if not label or label[0].type is QUOTED:
        return label[0].text if label else ""
    text = label[0].gap.rpartition(";")[2].rpartition(",")[2] + spell(label)[len(label[0].gap) : -1]
    return " ".join(text.split()).lstrip(f" #*.-]){QUOTES}").rstrip(f" *{QUOTES}")


def _if_the_colon_is_a_slip(label: Tokens, rest: Tokens) -> list[Aside]:
    """A colon with no space after it may be inside a hand, as in ``Ah:d``."""
    if not rest or rest[0].gap[:1].isspace():
        return []
    text = spell(label[-2:]).removeprefix(label[-2:][0].gap)
    texts = [text] if rest[0].codes else [text, text + spell(rest[:1])]
    return [Aside(label, Risk.STRAY_MARK), *(Aside([Token(TEXT, t)], Risk.SLIP) for t in texts)]


def _cut(tokens: Tokens, whole: Container[int]) -> list[Tokens]:
    """A stretch's groups. Uneven spacing parts them only if that leaves them all whole."""
    _refuse_unclear_seats(tokens)
    settled = _without_dashes_as_marks(tokens, whole)
    pieces = _cut_by(settled, str)
    sizes = [count_cards(piece) for piece in pieces]
    if len(pieces) > 1 and not all(size in whole for size in sizes if size):
        pieces = _cut_by(settled, _mark)
    are_several = sum(bool(count_cards(piece)) or is_empty_seat(piece) for piece in pieces) > 1
    return [*pieces] if are_several else [tokens]


def _cut_by(tokens: Tokens, mark_in: Callable[[str], str]) -> list[list[Token]]:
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
            opening = ("(", "[", '"') if token.codes else ("(",)
            goes_on = _mark(token.gap) == " " or token.gap.strip(" ") in opening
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
    return pieces


def _without_dashes_as_marks(tokens: Tokens, whole: Container[int]) -> Tokens:
    """Dashes are punctuation if they part single cards or whole hands. Others are empty seats."""
    places = [
        place
        for place, token in enumerate(tokens[1:-1], start=1)
        if token.type is DASH
        and token.gap.strip(" ") in ("", "]", ")", '"')
        and tokens[place + 1].gap.strip(" ") in ("", "[", "(", '"')
    ]
    if not places:
        return tokens
    sizes = [count_cards(tokens[a:b]) for a, b in pairwise([0, *places, len(tokens)])]
    if max(sizes) > 1 and not all(size in whole for size in sizes if size):
        places = [] if sizes[0] else places[:1]  # A dash may still follow a title.
    elif any(a + 1 == b for a, b in pairwise(places)):
        raise InvalidHand("a - may part two hands or be an empty seat: mark off the seats with |")
    return [
        token._replace(gap=" / ") if place - 1 in places else token
        for place, token in enumerate(tokens)
        if place not in places
    ]


def _refuse_unclear_seats(tokens: Tokens) -> None:
    first, second = tokens[0], tokens[:2][-1]
    if first.type is DASH and second.type is not DASH and not (first.gap + second.gap).strip():
        raise InvalidHand("the first - may be a bullet or an empty seat: mark off the seats with |")
    gaps = "x".join([token.gap for token in tokens if token.codes][1:])
    starts_empty = first.codes and first.gap.lstrip(" ")[:1] in (",", ";", "\t")
    if starts_empty or EMPTY_CELL.search(gaps):
        raise InvalidHand("an empty cell before a hand may be a seat or a gap: write - for a seat")


@lru_cache(maxsize=1024)
def _mark(gap: str) -> str:
    return next((marks for marks in MARKS if set(marks) & set(gap)), " ")
