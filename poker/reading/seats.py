"""Makes a line's groups into its board, its seats, and the notes before and after them."""

import re

from poker.reading.groups import Group
from poker.reading.phrases import as_a_note, is_empty_seat, places_of, spell
from poker.reading.tokens import QUOTED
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
    before, seats, after = _without_notes(groups, kind)
    inner = [words for group in seats for words in (group.before, group.after)][1:-1]
    board, seats = _take_board(seats, kind) if kind.variant.has_board else (b"", seats)
    for place, seat in enumerate(seats):
        if len(label := for_terminal(seat.name)) > LONGEST_LABEL:
            raise InvalidHand(f"a player's label may have up to {LONGEST_LABEL} characters")
        if not seat.is_seat:
            raise WrongCount(f"{label or unnamed(place)} has no cards: write - for an empty seat")
    while seats and not seats[-1].cards:
        seats.pop()
    hands = tuple(seat.cards for seat in seats)
    has_folds = any(group.is_out for group in groups)
    if has_folds and sum(map(bool, hands)) < kind.variant.players[0]:
        raise InvalidHand(f"too few hands have not folded: {NEEDS[kind]}")
    labels, beside = tuple(for_terminal(seat.name) for seat in seats), _names_beside(seats)
    left_out = INNER_WORDS if any(inner) and not beside else ""
    left_out = FOLDED_HAND if has_folds else left_out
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


def _take_board(groups: list[Group], kind: Kind) -> tuple[bytes, list[Group]]:
    """The board, which is labelled or is the first or last group, and the groups that are left."""
    labels = ["" if places_of(QUOTED, group.label) else group.name.lower() for group in groups]
    names = BOARD_LABELS | STREET_LABELS if "flop" in labels else BOARD_LABELS
    parts = [group for group, label in zip(groups, labels, strict=True) if label in names]
    hand_sizes = {0, *kind.variant.hand_sizes}
    ends = [end for end in (groups[0], groups[-1]) if len(end.cards) not in hand_sizes]
    # Failing a label it is an end with five cards, or at least an end that is no hand.
    parts = parts or [end for end in ends if len(end.cards) == HAND_SIZE][:1] or ends[:1]
    board, seats = b"".join(part.cards for part in parts), [g for g in groups if g not in parts]
    if len(board) == HAND_SIZE:
        return board, seats
    live = [seat for seat in seats if seat.cards]
    if len(sizes := [len(group.cards) for group in groups if group.cards]) == 1:
        cards = cards_in_words(sizes[0])
        raise WrongCount(f"{cards} in one group, but {NEEDS[kind]}: mark off each with |")
    if live and len(board) in (0, 3, 4) and all(len(seat.cards) in hand_sizes for seat in live):
        hands, players = tuple(s.cards for s in live), tuple(for_terminal(s.name) for s in live)
        raise deals.ShortBoard(Deal(kind, hands, board, players))
    if not parts:
        raise WrongCount("the board must have 5 cards, and be first, last or labelled board:")
    raise WrongCount(f"the board has {cards_in_words(len(board))}, but {NEEDS[kind]}")
