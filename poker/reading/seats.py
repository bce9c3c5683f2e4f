"""Makes a line's groups into its board, its seats, and the notes before and after them."""

import re
from copy import copy

from poker.reading.groups import Group
from poker.reading.phrases import as_a_note, is_empty_seat, spell
from poker.reading.tokens import FOLDED, QUOTED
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
    if not any(group.cards for group in groups):
        raise wrong_total(0, kind)
    before, seats, after = _without_notes(groups)
    inner = [words for group in seats for words in (group.before, group.after)][1:-1]
    board, seats = _take_board(seats, kind) if kind.variant.has_board else (b"", _in_fives(seats))
    labels = tuple([for_terminal(seat.name) for seat in seats])
    for place, (seat, label) in enumerate(zip(seats, labels, strict=True)):
        if len(label) > LONGEST_LABEL:
            raise InvalidHand(f"a player's label may have up to {LONGEST_LABEL} characters")
        if not (seat.is_seat or seat.is_out):
            raise WrongCount(f"{label or unnamed(place)} has no cards: write - for an empty seat")

    # A hand that is alone is only named, so it does not matter that it was folded.
    held = [seat for seat in seats if seat.cards]
    has_folded_hand = len(held) > 1 and any(seat.is_out for seat in held)
    hands = [b"" if seat.is_out and has_folded_hand else seat.cards for seat in seats]
    while hands and not hands[-1]:
        hands.pop()
    labels, beside = labels[: len(hands)], _names_beside(seats[: len(hands)])
    before, after = ("" if has_folded_hand and FOLDED.fullmatch(n) else n for n in (before, after))
    deal = Deal(kind, tuple(hands), board, labels if any(labels) else (), before, after)
    deals.check_deal(deal)
    left_out = FOLDED_HAND if has_folded_hand else INNER_WORDS * (any(inner) and not beside)
    return deal._replace(beside=beside, left_out=left_out)


def _without_notes(groups: list[Group]) -> tuple[str, list[Group], str]:
    """What comes before the first seat or after the last is a note, unless it has a label."""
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
    sizes, variant = [len(group.cards) for group in groups if group.cards], Kind.SHOWDOWN.variant
    if not groups[0].is_loose:
        return groups
    size = sizes[0] if sizes[1:] and {*sizes} == {sizes[0]} <= {*variant.hand_sizes} else HAND_SIZE
    if sum(sizes) % size or sum(sizes) < 2 * size:
        raise wrong_total(sum(sizes), Kind.SHOWDOWN)
    if uneven := [each for each in sizes if each % size]:
        raise WrongCount(f"a group of {cards_in_words(uneven[0])}, but a hand has {HAND_SIZE}")
    hands = []
    for group in groups:
        for start in range(0, len(group.cards) or 1, size):
            hands.append(hand := copy(group))
            if len(group.cards) > size:
                hand.cards, hand.before, hand.after = group.cards[start : start + size], (), ()
            hand.name = "" if group.cards else group.name
    return hands


def _take_board(groups: list[Group], kind: Kind) -> tuple[bytes, list[Group]]:
    """The board, which is labelled or is the first or last group, and the groups that are left."""
    labels = ["" if g.label and g.label[0].type is QUOTED else g.name.lower() for g in groups]
    names = BOARD_LABELS | STREET_LABELS if "flop" in labels else BOARD_LABELS
    places = [place for place, label in enumerate(labels) if label in names]
    places = places or _place_of_board([len(group.cards) for group in groups], kind)
    board = b"".join([groups[place].cards for place in places])
    seats = [group for place, group in enumerate(groups) if place not in places]
    if any(groups[place].is_out for place in places):
        raise InvalidHand("the board cannot fold: put the word beside the hand that it is about")
    if len(board) == HAND_SIZE:
        return board, seats
    if len(board) in (0, 3, 4) and {len(s.cards) for s in seats} <= {0, *kind.variant.hand_sizes}:
        live = [seat for seat in seats if seat.cards and not seat.is_out]
        hands, players = tuple(s.cards for s in live), tuple(for_terminal(s.name) for s in live)
        raise deals.ShortBoard(Deal(kind, hands, board, players))
    found = f"the board has {cards_in_words(len(board))}" if places else "no group is a whole board"
    raise WrongCount(f"{found}, but {NEEDS[kind]}")


def _place_of_board(sizes: list[int], kind: Kind) -> list[int]:
    if len(sizes) - sizes.count(0) == 1:
        if sum(sizes) < HAND_SIZE + kind.variant.max_hand_size:
            raise wrong_total(sum(sizes), kind)
        raise WrongCount(
            f"{sum(sizes)} cards in a row, so the board could be at either end: "
            "mark off the board and each hand with |"
        )
    ends = [0, len(sizes) - 1]
    if HAND_SIZE in sizes and HAND_SIZE not in (sizes[0], sizes[-1]):
        raise InvalidHand("the board must come first or last, or be labelled board:")
    boards = [place for place in ends if sizes[place] == HAND_SIZE]
    unlike_hands = [place for place in ends if sizes[place] not in (0, *kind.variant.hand_sizes)]
    return (boards or unlike_hands)[:1]
