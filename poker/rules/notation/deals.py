"""The cards of one line, and the checks that make them a line of its kind."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from poker.rules.codes import CARDS
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.variants import HAND_SIZE, MAX_PLAYERS

# Empty seats count too, so a club's sheet may have a column for each member.
MAX_SEATS = 30
SEE_THE_ODDS = "see the odds"

NEEDS = {
    Kind.FIVE: "a hand has 5",
    Kind.BEST: "best five takes 5, 6 or 7",
    Kind.SHOWDOWN: f"a showdown has 2 to {MAX_PLAYERS} hands of 5",
    Kind.HOLDEM: f"hold'em takes a board of 5 and 1 to {MAX_PLAYERS} hands of 2",
    Kind.OMAHA: f"Omaha takes a board of 5 and 1 to {MAX_PLAYERS} hands of 4",
}
HINTS = {
    Kind.FIVE: "for one hand a line, choose five cards",
    Kind.BEST: "to name the best of them, choose best five",
    Kind.SHOWDOWN: "to compare hands, choose showdown",
    Kind.HOLDEM: "for a board and hands of 2, choose hold'em",
    Kind.OMAHA: "for a board and hands of 4, choose Omaha",
}


class Deal(NamedTuple):
    """A line's cards as codes. ``hands`` and ``labels`` go by seat, and an empty seat has none."""

    hands: tuple[bytes, ...]
    board: bytes = b""
    labels: tuple[str, ...] = ()
    # The words before and after the cards, and the answer that the line expects.
    before: str = ""
    after: str = ""
    expected: str = ""
    # Each seat's name, where all have one beside their cards and no colon makes it a label.
    beside: tuple[str, ...] = ()
    # What was left out, as a sentence with {} for the line's number. A file says it once.
    left_out: str = ""


class WrongCount(InvalidHand):
    """Every card is a card, but they do not make a line of this kind. They may fit another."""

    def __init__(self, reason: str, fits: Kind | None = None) -> None:
        super().__init__(f"{reason}; {HINTS[fits]}" if fits else reason)
        self.reason, self.fits = reason, fits


class ShortBoard(WrongCount):
    """A line of hold'em or Omaha from before the river."""

    def __init__(self, size: int) -> None:
        super().__init__(
            f"the board has {cards_in_words(size)}, but a showdown needs all {HAND_SIZE}; "
            f"for the chances from here, {SEE_THE_ODDS}"
        )


@cache
def kinds_with(count: int) -> list[Kind]:
    """The kinds whose lines can have so many cards, those that ask for most marks first."""
    kinds = (Kind.HOLDEM, Kind.OMAHA, Kind.SHOWDOWN, Kind.FIVE, Kind.BEST)
    return [kind for kind in kinds if count in _totals(kind)]


def cards_in_words(count: int) -> str:
    return {0: "no cards", 1: "1 card"}.get(count, f"{count} cards")


def wrong_total(count: int, kind: Kind) -> WrongCount:
    return WrongCount(f"{cards_in_words(count)}, but {NEEDS[kind]}")


def check_hand(codes: bytes, kind: Kind) -> None:
    """Refuse cards that are not one hand of a kind that has one hand on a line."""
    if len(codes) not in kind.variant.hand_sizes:
        raise wrong_total(len(codes), kind)
    _refuse_repeats(codes)


def check_deal(deal: Deal, kind: Kind) -> None:
    """Refuse seats and a board that are not a line of the kind."""
    variant = kind.variant
    taken = {seat: hand for seat, hand in enumerate(deal.hands) if hand}
    _check_sizes(taken, deal.labels, kind)
    if len(taken) > MAX_PLAYERS:
        raise InvalidHand(f"{len(taken)} hands, but {NEEDS[kind]}")
    if len(taken) not in variant.players:
        raise wrong_total(len(deal.board) + sum(map(len, deal.hands)), kind)
    if len(deal.hands) > MAX_SEATS:
        raise InvalidHand(f"{len(deal.hands)} seats, but a line may have up to {MAX_SEATS}")
    if variant.has_board:
        _refuse_repeats(deal.board + b"".join(deal.hands))
    for seat, hand in taken.items():
        _refuse_repeats(hand, f"{_player(seat, deal.labels)}: ")


def shared_card_warning(deal: Deal) -> str | None:
    if (code := _first_repeat(b"".join(deal.hands))) is None:
        return None
    card = CARDS[code]
    return f"the {card.name} ({card}) is in more than one hand; scored as if from several decks"


def _totals(kind: Kind) -> set[int]:
    variant = kind.variant
    return {variant.board_size + n * size for n in variant.players for size in variant.hand_sizes}


def _check_sizes(taken: dict[int, bytes], labels: Sequence[str], kind: Kind) -> None:
    sizes = kind.variant.hand_sizes
    if len(lengths := set(map(len, taken.values()))) == 1 and lengths.pop() in sizes:
        return
    for seat, hand in taken.items():
        if len(hand) != sizes[0]:
            rule = f"a hand has {sizes[0]}"
            if len(hand) in sizes:
                rule += f", unless all have {len(hand)}"
            elif kind.variant.has_board:
                rule += f" in {kind.label}"
            raise WrongCount(f"{_player(seat, labels)} has {cards_in_words(len(hand))}, but {rule}")


def _player(seat: int, labels: Sequence[str]) -> str:
    return labels[seat] if labels and labels[seat] else f"Player {seat + 1}"


def _refuse_repeats(codes: bytes, whose: str = "") -> None:
    if (code := _first_repeat(codes)) is not None:
        times = "twice" if codes.count(code) == 2 else f"{codes.count(code)} times"
        raise InvalidHand(f"{whose}the {CARDS[code].name} ({CARDS[code]}) appears {times}")


def _first_repeat(codes: bytes) -> int | None:
    if len(set(codes)) == len(codes):
        return None
    return next(code for code in codes if codes.count(code) > 1)
