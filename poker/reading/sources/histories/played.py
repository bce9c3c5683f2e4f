"""What a history says of one hand, whatever its format, and the showdowns that this gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from poker.reading.seats import LONGEST_LABEL
from poker.reading.stories import Ending, Finisher, Story
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal, refuse_repeats
from poker.rules.notation.mistakes import explain
from poker.rules.notation.spelling import CARD_CODES
from poker.rules.variants import MAX_PLAYERS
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


@dataclass(frozen=True)
class Unscored:
    """A sound hand that gives no line. The notice has blanks for ``hands`` and ``were``."""

    notice: str
    game: str = ""

    @classmethod
    def other_game(cls, game: str) -> Self:
        return cls("{hands} of {game} {were} not scored: only hold'em and Omaha are.", game)


NO_SHOWDOWN = Unscored("{hands} had no showdown.")
NOTHING_SHOWN = Unscored("{hands} ended in a muck, with no whole hand shown.")
UNFINISHED = Unscored("{hands} stopped before the river, with cards shown.")


@dataclass(frozen=True)
class Player:
    """Someone who did not fold. ``cards`` has each card that the history gives them, once."""

    name: str
    cards: bytes
    has_mucked: bool
    collected: Sequence[str]
    """What they took on each board."""


@dataclass(frozen=True)
class PlayedHand:
    """A hand of hold'em or Omaha. It has a board for each time that it was run."""

    kind: Kind
    number: str
    boards: list[bytes]
    players: list[Player]

    def showdowns(self) -> list[Deal] | Unscored:
        variant = self.kind.variant
        for player in self.players:
            if len(player.cards) > variant.max_hand_size:
                raise DamagedHand(
                    f"it gives {_label(player.name)} {len(player.cards)} different cards, "
                    f"but a hand of {self.kind.label} has {variant.max_hand_size}"
                )
        known = [player for player in self.players if self._ending(player) is Ending.SHOWN]
        if len(known) > MAX_PLAYERS:
            raise InvalidHand(f"{len(known)} hands are shown, but a line has at most {MAX_PLAYERS}")
        hands, labels = tuple(p.cards for p in known), tuple(_label(p.name) for p in known)
        for board in self.boards:
            if len(board) > variant.board_size:
                raise DamagedHand(f"its board has {len(board)} cards")
            refuse_repeats(b"".join([board, *hands]), DAMAGED)
        deals = [
            Deal(self.kind, hands, board, labels, story=self._story(run).as_text())
            for run, board in enumerate(self.boards, start=1)
            if known and len(board) == variant.board_size
        ]
        has_a_muck = any(player.has_mucked for player in self.players) and self.players[1:]
        return deals or (NOTHING_SHOWN if has_a_muck and not known else NO_SHOWDOWN)

    def _ending(self, player: Player) -> Ending:
        if len(player.cards) in self.kind.variant.hand_sizes:
            return Ending.SHOWN
        return Ending.MUCKED if player.has_mucked else Ending.UNKNOWN

    def _story(self, run: int) -> Story:
        finishers = [
            Finisher(_label(p.name), self._ending(p), _label("".join(p.collected[run - 1 : run])))
            for p in self.players
        ]
        return Story(_label(self.number), run, len(self.boards), finishers)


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


def _label(text: str) -> str:
    name = for_terminal(text).strip()
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"
