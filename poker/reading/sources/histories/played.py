"""What a history says of one hand, whatever its format, and the showdowns that this gives."""

from dataclasses import dataclass, field

from poker.reading.batches import Entry
from poker.reading.notation.labels import LONGEST_LABEL
from poker.rules.codes import CARDS
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal
from poker.rules.notation.mistakes import explain
from poker.rules.notation.spelling import CARD_CODES
from poker.rules.variants import MAX_PLAYERS
from tabletop.core.escaping import for_terminal

MAX_HAND_CHARACTERS = 250_000


class DamagedHand(InvalidHand):
    def __init__(self, fault: str) -> None:
        super().__init__(f"this hand is cut short or damaged: {for_terminal(fault)}")


@dataclass
class HandText:
    """The lines of one hand, and the number of the first."""

    line: int
    lines: list[str] = field(default_factory=list)
    size: int = 0

    def add(self, line: str) -> None:
        if self.size <= MAX_HAND_CHARACTERS:
            self.lines.append(line)
        self.size += len(line) + 1

    def whole_lines(self) -> list[str]:
        if self.size > MAX_HAND_CHARACTERS:
            raise DamagedHand(f"it runs on for more than {MAX_HAND_CHARACTERS:,} characters")
        return self.lines


@dataclass(frozen=True)
class OtherGame:
    name: str


@dataclass(frozen=True)
class Player:
    """Someone who did not fold. ``cards`` has each card that the history gives them, once."""

    name: str
    cards: bytes


@dataclass(frozen=True)
class PlayedHand:
    """A hand of hold'em or Omaha. It has a board for each time that it was run."""

    kind: Kind
    boards: list[bytes]
    players: list[Player]

    def showdowns(self) -> list[Entry]:
        variant = self.kind.variant
        for player in self.players:
            if len(player.cards) > variant.max_hand_size:
                raise DamagedHand(
                    f"it gives {_label(player)} {len(player.cards)} different cards, "
                    f"but a hand of {self.kind.label} has {variant.max_hand_size}"
                )
        known = [player for player in self.players if len(player.cards) in variant.hand_sizes]
        if len(known) > MAX_PLAYERS:
            raise InvalidHand(f"{len(known)} hands are shown, but a line has at most {MAX_PLAYERS}")
        hands, labels = tuple(player.cards for player in known), tuple(map(_label, known))
        for board in self.boards:
            if len(board) > variant.board_size:
                raise DamagedHand(f"its board has {len(board)} cards")
            _refuse_repeats(b"".join([board, *hands]))
        whole = [board for board in self.boards if len(board) == variant.board_size]
        return [Entry(self.kind, Deal(hands, board, labels)) for board in whole if known]


def read_cards(words: list[str]) -> bytes:
    for word in words:
        if word not in CARD_CODES:
            raise DamagedHand(explain(word))
    codes = bytes(CARD_CODES[word] for word in words)
    _refuse_repeats(codes)
    return codes


def merged(*sightings: bytes) -> bytes:
    """The cards that were seen at one time or another, each once."""
    return bytes(dict.fromkeys(b"".join(sightings)))


def _refuse_repeats(codes: bytes) -> None:
    if len(set(codes)) < len(codes):
        card = CARDS[next(code for code in codes if codes.count(code) > 1)]
        raise DamagedHand(f"the {card.name} ({card}) appears twice")


def _label(player: Player) -> str:
    name = for_terminal(player.name).strip()
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"
