"""What a history says of one hand, whatever its format, and the showdowns that this gives."""

from collections.abc import Sequence
from dataclasses import dataclass

from poker.reading.seats import LONGEST_LABEL
from poker.reading.stories import Ending, Finisher, Story
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal, check_deal, refuse_repeats
from poker.rules.notation.mistakes import explain
from poker.rules.notation.spelling import CARD_CODES
from poker.rules.variants import HAND_SIZE
from tabletop.core.escaping import for_terminal

# A hand's text is not kept past this.
LONGEST_HAND = 250_000
OTHER_GAME = "of {} were not scored: only hold'em and Omaha are."


class Unscored(Exception):
    """A sound hand that gives no line. The message ends a sentence that starts "2 hands"."""


@dataclass
class Player:
    """Each card that someone is seen with, and what they took on each board."""

    name: str = ""
    cards: bytes = b""
    has_mucked: bool = False
    collected: Sequence[str] = ()

    def see(self, cards: bytes) -> None:
        self.cards += bytes(card for card in cards if card not in self.cards)


def showdowns(kind: Kind, number: str, boards: list[bytes], players: list[Player]) -> list[Deal]:
    """A line for each time that the board was run, among the players who did not fold."""
    shown = [player for player in players if len(player.cards) >= kind.variant.max_hand_size]
    if not shown and len(players) > 1 and any(player.has_mucked for player in players):
        raise Unscored("ended in a muck, with no whole hand shown.")
    hands = tuple(player.cards for player in shown)
    labels = tuple(_label(player.name) for player in shown)
    deals = []
    for run, board in enumerate(boards if shown else [], start=1):
        finishers = [_finisher(player, run, is_shown=player in shown) for player in players]
        story = Story(_label(number), run, len(boards), finishers)
        deal = Deal(kind, hands, board, labels, story=story.as_text())
        check_deal(deal)
        if len(board) == HAND_SIZE:
            deals.append(deal)
    if not deals:
        raise Unscored("had no showdown.")
    return deals


def read_cards(words: list[str]) -> bytes:
    for word in words:
        if word not in CARD_CODES:
            raise InvalidHand(explain(word))
    codes = bytes(CARD_CODES[word] for word in words)
    refuse_repeats(codes)
    return codes


def _finisher(player: Player, run: int, *, is_shown: bool) -> Finisher:
    unseen = Ending.MUCKED if player.has_mucked else Ending.UNKNOWN
    collected = player.collected[run - 1] if run <= len(player.collected) else ""
    return Finisher(_label(player.name), Ending.SHOWN if is_shown else unseen, _label(collected))


def _label(text: str) -> str:
    name = for_terminal(text).strip()
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"
