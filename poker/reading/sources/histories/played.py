"""What a history says of one hand, whatever its format, and the showdowns that this gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from poker.reading.seats import LONGEST_LABEL
from poker.reading.stories import Ending, Finisher, Story
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal, refuse_repeats
from poker.rules.notation.mistakes import explain
from poker.rules.notation.spelling import CARD_CODES
from poker.rules.variants import HAND_SIZE, MAX_PLAYERS
from tabletop.core.escaping import for_terminal

MAX_HAND_CHARACTERS = 250_000
DAMAGED = "this hand is cut short or damaged: "


class DamagedHand(InvalidHand):
    def __init__(self, fault: str) -> None:
        super().__init__(DAMAGED + for_terminal(fault))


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


class Unscored(Exception):
    """A sound hand that gives no line. Its notice has blanks for ``hands`` and ``were``."""


class OtherGame(Unscored):
    def __init__(self, game: str) -> None:
        game = game.replace("{", "{{").replace("}", "}}")
        super().__init__(f"{{hands}} of {game} {{were}} not scored: only hold'em and Omaha are.")


class Player(NamedTuple):
    """Someone who did not fold, each card that they are seen with, and their take on each board."""

    name: str
    cards: bytes
    has_mucked: bool
    collected: Sequence[str]


def showdowns(kind: Kind, number: str, boards: list[bytes], players: list[Player]) -> list[Deal]:
    """A hand of hold'em or Omaha has a board for each time that it was run."""
    size = kind.variant.max_hand_size
    if player := next((player for player in players if len(player.cards) > size), None):
        raise DamagedHand(
            f"it gives {_label(player.name)} {len(player.cards)} different cards, "
            f"but a hand of {kind.label} has {size}"
        )
    known = [player for player in players if len(player.cards) == size]
    if len(known) > MAX_PLAYERS:
        raise InvalidHand(f"{len(known)} hands are shown, but a line has at most {MAX_PLAYERS}")
    hands, labels, deals = tuple(p.cards for p in known), tuple(_label(p.name) for p in known), []
    for run, board in enumerate(boards, start=1):
        if len(board) > HAND_SIZE:
            raise DamagedHand(f"its board has {len(board)} cards")
        refuse_repeats(b"".join([board, *hands]), DAMAGED)
        if known and len(board) == HAND_SIZE:
            finishers = [_finisher(player, run, is_shown=player in known) for player in players]
            story = Story(_label(number), run, len(boards), finishers)
            deals.append(Deal(kind, hands, board, labels, story=story.as_text()))
    if not known and players[1:] and any(player.has_mucked for player in players):
        raise Unscored("{hands} ended in a muck, with no whole hand shown.")
    if not deals:
        raise Unscored("{hands} had no showdown.")
    return deals


def read_cards(words: list[str]) -> bytes:
    for word in words:
        if word not in CARD_CODES:
            raise DamagedHand(explain(word))
    codes = bytes(CARD_CODES[word] for word in words)
    refuse_repeats(codes, DAMAGED)
    return codes


def merged(*sightings: bytes) -> bytes:
    """The cards that were seen at one time or another, each once."""
    return bytes(dict.fromkeys(b"".join(sightings)))


def _finisher(player: Player, run: int, *, is_shown: bool) -> Finisher:
    ending = Ending.SHOWN if is_shown else Ending.MUCKED if player.has_mucked else Ending.UNKNOWN
    return Finisher(_label(player.name), ending, _label("".join(player.collected[run - 1 : run])))


def _label(text: str) -> str:
    name = for_terminal(text).strip()
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"
