"""Finds the seats and the board of a line on which hands are compared."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from poker.reading.notation.groups import EMPTY_SEAT, mark_off_groups
from poker.reading.notation.labels import Part, check_label, split_at_labels
from poker.reading.notation.runs import Run, count_cards, failed_card, read_run, spellings_for
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import (
    MAX_SEATS,
    NEEDS,
    SMALLEST_BOARD,
    Deal,
    WrongCount,
    cards_in_words,
    check_board,
    check_deal,
    no_cards,
    wrong_total,
)
from poker.rules.notation.mistakes import Likeness, explain, is_a_broken_pair, likeness
from poker.rules.notation.spelling import WORD, split_words
from poker.rules.variants import HAND_SIZE

BOARD_LABELS = {"board", "community", "community cards", "flop"}
# These may also be players' names, so they are the board's only beside a flop.
STREET_LABELS = {"turn", "river"}
VERSUS = re.compile(r" (?:vs?\.?|versus) ", re.IGNORECASE)
TWO_RANKS = re.compile(r"[2-9]{2}")
# More bars, colons or words than this are no showdown, and are not worth reading one by one.
MAX_MARKS, MAX_WORDS = 4 * MAX_SEATS, 500


class Group(NamedTuple):
    """A part of a line, once its cards have been read."""

    label: str
    run: Run
    is_empty_seat: bool = False

    @property
    def size(self) -> int:
        return len(self.run.codes)


def split_seats(text: str) -> list[Part]:
    """The parts that bars and labels mark off in tidy text."""
    if text.count("|") + text.count(":") > MAX_MARKS:
        raise InvalidHand(f"too many bars or colons: a line may have up to {MAX_SEATS} seats")
    stretches = VERSUS.sub("|", text).split("|")
    is_open = len(stretches) > 2 and not stretches[0].strip() and stretches[-1].strip()
    if is_open and count_cards(stretches[1]):
        raise InvalidHand("the first | may follow an empty seat or nothing: write - for a seat")
    parts: list[Part] = []
    for stretch in stretches:
        first, *labelled = split_at_labels(stretch) if ":" in stretch else [Part(stretch)]
        # Between two bars, words before a label are no seat of their own.
        is_aside = labelled and not EMPTY_SEAT.fullmatch(first.text) and not WORD.search(first.text)
        parts += labelled if is_aside else [first, *labelled]
    return parts


def read_seats(
    parts: Sequence[Part], kind: Kind, quoted: dict[str, str], *, is_marked_off: bool = False
) -> Deal:
    """The deal that the parts of a line make. ``quoted`` has the labels that stand-ins hide.

    Unless the parts are known to be marked off, one of them may hold several hands.
    """
    words = split_words(" ".join(part.text for part in parts))
    spellings = spellings_for(words)
    if spellings.keys().isdisjoint(words):
        if word := failed_card(" ".join(words[:MAX_WORDS])):
            raise InvalidHand(explain(word))
        raise no_cards(kind)
    if len(words) > MAX_WORDS:
        raise InvalidHand(f"more than {MAX_WORDS} words, but {NEEDS[kind]}")

    sizes = [sum(map(spellings.__contains__, split_words(part.text))) for part in parts]
    is_one_stretch = sum(map(bool, sizes)) == 1 and not is_marked_off
    parts = parts if is_marked_off else _mark_off(parts, sizes, kind)
    groups = [_read_group(part, kind, spellings) for part in parts]
    if kind.variant.has_board:
        _refuse_lost_hands(groups, [word for word in words if word in spellings])
    before, groups, after = _without_notes(groups)
    board = b""
    if kind.variant.has_board:
        board, groups = _take_board(groups, kind)
    elif is_one_stretch:
        groups = _cut_into_hands(groups, kind)

    labels = tuple(check_label(quoted.get(group.label, group.label)) for group in groups)
    for seat, group in enumerate(groups):
        if not (group.size or group.is_empty_seat):
            player = labels[seat] or f"Player {seat + 1}"
            raise WrongCount(f"{player} has no cards: write - for an empty seat")
    while groups and groups[-1].is_empty_seat:
        groups.pop()
    hands, labels = tuple(group.run.codes for group in groups), labels[: len(groups)]
    deal = Deal(hands, board, labels if any(labels) else (), before, after)
    check_deal(deal, kind)
    return deal


def _mark_off(parts: Sequence[Part], counts: list[int], kind: Kind) -> list[Part]:
    """The parts, with any that holds several hands cut at its brackets, cells or spaces."""
    variant = kind.variant
    sizes = {variant.hand_sizes[0], variant.board_size or HAND_SIZE}
    with_cards = sum(map(bool, counts))
    marked: list[Part] = []
    for part, count in zip(parts, counts, strict=True):
        is_open = with_cards == 1 or (variant.has_board and (with_cards == 2 or count > HAND_SIZE))
        if not is_open or count in {0, *sizes}:
            marked.append(part)
            continue
        first, *others = mark_off_groups(part.text, sizes)
        marked += [Part(first, part.label), *map(Part, others)]
    return marked


def _read_group(part: Part, kind: Kind, spellings: dict[str, int]) -> Group:
    if EMPTY_SEAT.fullmatch(part.text):
        return Group(part.label, Run(b""), is_empty_seat=True)
    run = read_run(part.text, kind.variant, spellings)
    if not run.codes and (word := failed_card(part.text)) and not _is_a_name(part):
        raise InvalidHand(explain(word))
    if part.label and not run.codes and any(map(EMPTY_SEAT.fullmatch, part.text.split()[:1])):
        return Group(part.label, Run(b""), is_empty_seat=True)  # Cy: folded early
    if not (run.codes or part.label) and any(map(EMPTY_SEAT.fullmatch, part.text.split()[-1:])):
        raise InvalidHand(f'"{part.text.strip():.24}" may be a seat: put a colon after a name')
    return Group(part.label, run)


def _is_a_name(part: Part) -> bool:
    word = part.text.strip(" \t,;")
    return not part.label and len(word) == 2 and word.isalpha() and word.istitle()


def _refuse_lost_hands(groups: list[Group], cards: list[str]) -> None:
    """A hand of two is one short word, so with a slip it could pass for a note beside the others.

    Beyond the board no hand could stand, since the board comes first or last.
    """
    if 2 not in (group.size for group in groups):
        return
    seats, notes = [], [""]
    for group in groups:
        notes[-1] += f" {group.run.before}"
        if group.size or group.is_empty_seat:
            seats.append(group)
            notes.append(group.run.after)
    before, *between, after = map(split_words, notes)
    beside = [word for words in between for word in words]
    beside += [*before[-1:] * (seats[0].size <= 2), *after[:1] * (seats[-1].size <= 2)]
    alone = {group.run.before for group in groups if not group.size}
    for word in beside:
        if word in alone and TWO_RANKS.fullmatch(word):
            raise InvalidHand(f'"{word}" may be a hand without its suits, or a number')
        if is_a_broken_pair(word, cards) or (word[2:] and likeness(word) is Likeness.CLOSE):
            raise InvalidHand(f'"{word}" may be a mistyped hand: mend it, or put # before a note')


def _without_notes(groups: list[Group]) -> tuple[str, list[Group], str]:
    """What comes before the first seat or after the last is a note, unless it is a last label."""
    first = next(
        (place for place, group in enumerate(groups) if group.size or group.is_empty_seat), 0
    )
    end = len(groups)
    while end > first + 1 and not (groups[end - 1].size or groups[end - 1].label):
        end -= 1
    for group in groups[:first]:
        if group.label and group.run.before and not all(g.label for g in groups[first:end]):
            raise InvalidHand(f"{group.label} has no cards: write - for an empty seat")
    before = [word for group in groups[: first + 1] for word in (group.label, group.run.before)]
    before[-2] = ""  # That label is the first seat's own.
    after = [groups[end - 1].run.after, *(group.run.before for group in groups[end:])]
    return " ".join(filter(None, before)), groups[first:end], " ".join(filter(None, after))


def _cut_into_hands(groups: list[Group], kind: Kind) -> list[Group]:
    """Hands in a row are five cards each, and a group is cut only if it is itself whole hands."""
    sizes = [group.size for group in groups if group.size]
    if len(sizes) > 1 and len(set(sizes)) == 1 and sizes[0] in kind.variant.hand_sizes:
        return [group._replace(label="") for group in groups] if _has_title(groups) else groups
    if sum(sizes) % HAND_SIZE or sum(sizes) // HAND_SIZE not in kind.variant.players:
        raise wrong_total(sum(sizes), kind)
    if uneven := [size for size in sizes if size % HAND_SIZE]:
        raise WrongCount(f"a group of {cards_in_words(uneven[0])}, but a hand has {HAND_SIZE}")
    return [
        group._replace(label="", run=Run(group.run.codes[start : start + HAND_SIZE]))
        for group in groups
        for start in range(0, group.size or 1, HAND_SIZE)
    ]


def _has_title(groups: list[Group]) -> bool:
    """One label before several hands, as in ``Round 1:``, is no player's."""
    return sum(bool(group.label) for group in groups) == 1


def _take_board(groups: list[Group], kind: Kind) -> tuple[bytes, list[Group]]:
    """The board, which is labelled or is the first or last group, and the groups that are left."""
    labels = [group.label.lower() for group in groups]
    names = BOARD_LABELS | (STREET_LABELS if "flop" in labels else set())
    places = [place for place, label in enumerate(labels) if label in names]
    if not places:
        places = [_place_of_board(groups, kind)]
    board = b"".join(groups[place].run.codes for place in places)
    check_board(board, kind)
    return board, [group for place, group in enumerate(groups) if place not in places]


def _place_of_board(groups: list[Group], kind: Kind) -> int:
    variant = kind.variant
    sizes = [group.size for group in groups]
    if sum(map(bool, sizes)) == 1:
        if sum(sizes) < variant.board_size + variant.max_hand_size:
            raise wrong_total(sum(sizes), kind)
        raise WrongCount(
            f"{sum(sizes)} cards in a row, so the board could be at either end: "
            "mark off the board and each hand with |"
        )
    ends = [0, len(groups) - 1]
    if boards := [place for place in ends if sizes[place] == variant.board_size]:
        return boards[0]
    if variant.board_size in sizes:
        raise InvalidHand("the board must come first or last, or be labelled board:")
    unlike_hands = [place for place in ends if sizes[place] not in variant.hand_sizes]
    if boards := [place for place in unlike_hands if sizes[place] >= SMALLEST_BOARD]:
        return boards[0]
    raise WrongCount(
        f"no group is a whole board, but {NEEDS[kind]}; "
        "for the chances before the river, see the odds (tabletop odds, or /poker/odds/)"
    )
