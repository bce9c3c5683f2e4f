"""Makes a line's groups into its board, its seats, and the notes before and after them."""

import re

from poker.reading.groups import Group
from poker.reading.phrases import as_a_note, is_empty_seat, spell
from poker.reading.tokens import CARDS, QUOTED, Token
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation import deals
from poker.rules.notation.deals import NEEDS, Deal, WrongCount, cards_in_words, wrong_total
from poker.rules.showdowns import unnamed
from poker.rules.variants import HAND_SIZE
from tabletop.core.escaping import for_terminal

LONGEST_LABEL = 60
BOARD_LABELS = {"board", "community", "community cards", "flop"}
# These may also be players' names, so they are the board's only beside a flop.
STREET_LABELS = {"turn", "river"}
# "Round 3:" before the other labels numbers the line, and is no player who lacks a hand.
LINE_LABEL = re.compile(r"(?!player|seat)(?:[^\W\d]{3,})?\W*\d+", re.IGNORECASE)
INNER_WORDS = "Words between the hands, as on line {:,}, are not kept."
FOLDED_HAND = "A hand that is marked as folded or dead, as on line {:,}, is out."


def seat_groups(groups: list[Group], kind: Kind) -> Deal:
    # A hand that is alone is only named, so it does not matter that it was folded.
    is_contested = sum(bool(group.cards) for group in groups) > 1 + kind.variant.has_board
    folded = [group for group in groups if group.is_out and is_contested]
    for group in folded:
        group.forget_fold()
    before, seats, after = _without_notes(groups, kind)
    inner = [words for group in seats for words in (group.before, group.after)][1:-1]
    board, seats = _take_board(seats, kind) if kind.variant.has_board else (b"", _in_fives(seats))
    for place, seat in enumerate(seats):
        if len(label := for_terminal(seat.name)) > LONGEST_LABEL:
            raise InvalidHand(f"a player's label may have up to {LONGEST_LABEL} characters")
        if not (seat.is_seat or seat.is_out):
            raise WrongCount(f"{label or unnamed(place)} has no cards: write - for an empty seat")
    while seats and (not seats[-1].cards or seats[-1] in folded):
        seats.pop()
    hands = tuple(b"" if seat in folded else seat.cards for seat in seats)
    labels, beside = tuple(for_terminal(seat.name) for seat in seats), _names_beside(seats)
    left_out = INNER_WORDS if any(inner) and not beside else ""
    left_out = FOLDED_HAND if any(group.cards for group in folded) else left_out
    return Deal(kind, hands, board, labels if any(labels) else (), before, after, beside, left_out)


def _without_notes(groups: list[Group], kind: Kind) -> tuple[str, list[Group], str]:
    """What comes before the first seat or after the last is a note, unless it has a label."""
    if not any(group.cards for group in groups):
        raise wrong_total(0, kind)
    numbers_the_line = not groups[0].is_seat and LINE_LABEL.fullmatch(groups[0].name)
    places = [place for place, group in enumerate(groups) if group.is_seat or group.name]
    first = places[1 if numbers_the_line else 0]
    last = max(place for place in places if not groups[place].is_empty)
    if words := next((g.before for g in groups[:first] if is_empty_seat(g.before[-1:])), None):
        raise InvalidHand(f'"{spell(words).strip():.24}" may be a seat: put a colon after a name')
    before = [text for group in groups[:first] for text in (group.name, as_a_note(group.before))]
    before.append(as_a_note(groups[first].before))
    after = map(as_a_note, [groups[last].after, *(group.before for group in groups[last + 1 :])])
    return " ".join(filter(None, before)), groups[first : last + 1], " ".join(filter(None, after))


def _names_beside(seats: list[Group]) -> tuple[str, ...]:
    """``Ann A | Bo B`` and ``A (Ann) | B (Bo)`` name their seats. ``A won | B lost`` does not."""
    before = [as_a_note(seat.before) for seat in seats]
    after = [as_a_note(seat.after) for seat in seats]
    for names in [before] if any(name[:1].islower() for name in after) else [before, after]:
        are_whole = all(name or not seat.cards for name, seat in zip(names, seats, strict=True))
        if are_whole and len({*names} - {""}) > 1:
            return tuple(for_terminal(name)[:LONGEST_LABEL] for name in names)
    return ()


def _in_fives(groups: list[Group]) -> list[Group]:
    """A showdown's hands in a row are five cards each. One label before them is no player's."""
    if groups[0].is_marked_off:
        return groups
    if len(groups) == 1 and len(groups[0].cards) % HAND_SIZE:
        raise wrong_total(len(groups[0].cards), Kind.SHOWDOWN)
    hands = []
    for group in groups:
        group.name, size = "" if group.cards else group.name, len(group.cards)
        fives = [group.cards[start : start + HAND_SIZE] for start in range(0, size, HAND_SIZE)]
        is_several = fives[1:] and not size % HAND_SIZE
        hands += (
            [Group([Token(CARDS, "", codes=five)]) for five in fives] if is_several else [group]
        )
    return hands


def _take_board(groups: list[Group], kind: Kind) -> tuple[bytes, list[Group]]:
    """The board, which is labelled or is the first or last group, and the groups that are left."""
    labels = ["" if g.label and g.label[0].type is QUOTED else g.name.lower() for g in groups]
    names = BOARD_LABELS | STREET_LABELS if "flop" in labels else BOARD_LABELS
    parts = [group for group, label in zip(groups, labels, strict=True) if label in names]
    parts = parts or _bare_board(groups, kind)
    board, seats = b"".join(part.cards for part in parts), [g for g in groups if g not in parts]
    if any(part.is_out for part in parts):
        raise InvalidHand("the board cannot fold: put the word beside the hand that it is about")
    if len(board) == HAND_SIZE:
        return board, seats
    if len(board) in (0, 3, 4) and {len(s.cards) for s in seats} <= {0, *kind.variant.hand_sizes}:
        live = [seat for seat in seats if seat.cards and not seat.is_out]
        hands, players = tuple(s.cards for s in live), tuple(for_terminal(s.name) for s in live)
        raise deals.ShortBoard(Deal(kind, hands, board, players))
    found = f"the board has {cards_in_words(len(board))}" if parts else "no group is a whole board"
    raise WrongCount(f"{found}, but {NEEDS[kind]}")


def _bare_board(groups: list[Group], kind: Kind) -> list[Group]:
    """Five cards at either end or, failing that, whatever is unlike a hand there."""
    sizes, ends = [len(group.cards) for group in groups if group.cards], [groups[0], groups[-1]]
    if len(sizes) == 1 and sizes[0] < HAND_SIZE + kind.variant.max_hand_size:
        raise wrong_total(sizes[0], kind)
    if len(sizes) == 1:
        raise WrongCount(
            f"{sizes[0]} cards in a row, so the board could be at either end: "
            "mark off the board and each hand with |"
        )
    boards = [group for group in ends if len(group.cards) == HAND_SIZE]
    if HAND_SIZE in sizes and not boards:
        raise InvalidHand("the board must come first or last, or be labelled board:")
    return (boards or [g for g in ends if len(g.cards) not in (0, *kind.variant.hand_sizes)])[:1]
