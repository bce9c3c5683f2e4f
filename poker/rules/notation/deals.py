"""The cards of one line, and the checks that make them a line of its kind."""

from itertools import product
from typing import NamedTuple

from poker.rules.codes import CARDS
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.variants import HAND_SIZE, MAX_PLAYERS

# Empty seats count too, so a club's sheet may have a column for each member.
MAX_SEATS = 30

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
# How many cards a line of each kind can have. The kinds that ask for most marks come first.
TOTALS = {
    kind: {
        kind.variant.board_size + hands * size
        for hands, size in product(kind.variant.players, kind.variant.hand_sizes)
    }
    for kind in (Kind.HOLDEM, Kind.OMAHA, Kind.SHOWDOWN, Kind.FIVE, Kind.BEST)
}


class Deal(NamedTuple):
    """A line's cards as codes. ``hands`` and ``labels`` go by seat, and an empty seat has none."""

    kind: Kind
    hands: tuple[bytes, ...]
    board: bytes = b""
    labels: tuple[str, ...] = ()
    # The words before and after the cards.
    before: str = ""
    after: str = ""
    # Each seat's name, where all have one beside their cards and no colon makes it a label.
    beside: tuple[str, ...] = ()
    # What was left out, as a sentence with {} for the line's number. A file says it once.
    left_out: str = ""
    # Each seat's name in the header.
    names: tuple[str, ...] = ()
    expected: str = ""
    story: str = ""

    @property
    def words(self) -> dict[str, str]:
        """The words beside its cards, by the heading under which they would be kept."""
        return {name: w for name, w in (("label", self.before), ("note", self.after)) if w}


class WrongCount(InvalidHand):
    """Every card is a card, but they do not make a line of this kind. They may fit another."""

    def __init__(self, reason: str, fits: Kind | None = None) -> None:
        super().__init__(f"{reason}; {HINTS[fits]}" if fits else reason)
        self.fits = fits


class ShortBoard(WrongCount):
    """A line of hold'em or Omaha from before the river."""

    def __init__(self, deal: Deal) -> None:
        super().__init__(
            f"the board has {cards_in_words(len(deal.board))}, but a showdown needs all "
            f"{HAND_SIZE}; for the chances from here, see the odds"
        )
        self.deal = deal


def cards_in_words(count: int) -> str:
    return {0: "no cards", 1: "1 card"}.get(count, f"{count} cards")


def wrong_total(count: int, kind: Kind) -> WrongCount:
    return WrongCount(f"{cards_in_words(count)}, but {NEEDS[kind]}")


def check_hand(codes: bytes, kind: Kind) -> None:
    """Refuse cards that are not one hand of a kind that has one hand on a line."""
    if len(codes) not in kind.variant.hand_sizes:
        raise wrong_total(len(codes), kind)
    refuse_repeats(codes)


def check_deal(deal: Deal) -> None:
    """Refuse seats and a board that are not a line of their kind."""
    kind, sizes = deal.kind, deal.kind.variant.hand_sizes
    cards = deal.board + b"".join(deal.hands)
    labels = deal.labels or [""] * len(deal.hands)
    taken = [(labels[n] or f"Player {n + 1}", hand) for n, hand in enumerate(deal.hands) if hand]
    if len(taken) not in kind.variant.players:
        found = f"{len(taken)} hands" if taken[1:] else cards_in_words(len(cards))
        raise WrongCount(f"{found}, but {NEEDS[kind]}")
    are_alike = len({len(hand) for _, hand in taken}) == 1
    for player, hand in taken:
        if len(hand) not in (sizes if are_alike else sizes[:1]):
            unless = f", unless all have {len(hand)}" if len(hand) in sizes else ""
            raise WrongCount(f"{player} has {cards_in_words(len(hand))}, but {NEEDS[kind]}{unless}")
    if len(deal.hands) > MAX_SEATS:
        raise InvalidHand(f"{len(deal.hands)} seats, but a line may have up to {MAX_SEATS}")
    if deal.board:
        refuse_repeats(cards)
    for player, hand in taken:
        refuse_repeats(hand, f"{player}: ")


def first_repeat(codes: bytes) -> str | None:
    """The first card that is there more than once, in words."""
    if len(set(codes)) == len(codes):
        return None
    card = CARDS[next(code for code in codes if codes.count(code) > 1)]
    return f"the {card.name} ({card})"


def refuse_repeats(codes: bytes, start: str = "") -> None:
    if card := first_repeat(codes):
        count = next(count for count in map(codes.count, codes) if count > 1)
        raise InvalidHand(f"{start}{card} appears {'twice' if count == 2 else f'{count} times'}")
