"""One line as it is drawn: the board once, the players ranked, the winning five lifted."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat
from operator import attrgetter
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.defaultfilters import truncatechars

from poker.display.odds import address_of_deal, odds_links
from poker.display.stories import ShownStory
from poker.reading.answers import Verdict
from poker.rules import Hand, NamedLine, Problem
from poker.rules.showdowns import result_text, unnamed
from tabletop.core.cards import Card

MAX_CELL_LENGTH = 300


class ShownCard(NamedTuple):
    card: Card
    style: str


@dataclass(frozen=True)
class ShownHand:
    hand: Hand
    player: str = ""
    place: int = 1
    collected: str = ""

    @property
    def ordinal(self) -> str:
        return str(ordinal(self.place))

    @property
    def has_spare_cards(self) -> bool:
        return len(self.hand.board) + len(self.hand.cards) > len(self.hand.best_five)

    @property
    def cards(self) -> list[ShownCard]:
        """Only a winner's five are marked, so that they stand out on the line."""
        style = "marked" if self.place == 1 and self.has_spare_cards else ""
        return _styled(self.hand.cards, self.hand.best_five, style)


@dataclass(frozen=True)
class ShownLine:
    named: NamedLine

    @property
    def line(self) -> int:
        return self.named.line

    @property
    def result(self) -> str:
        """As in a download, but with the names from the file's header."""
        if (showdown := self.named.showdown) is None:
            return self.named.hand.name
        players = len(showdown.hands) + self.story.beaten_unseen
        return result_text(self.named.winners, players, self.named.hand.name)

    @cached_property
    def hands(self) -> list[ShownHand]:
        """The best first."""
        if (showdown := self.named.showdown) is None:
            return [ShownHand(self.named.hand)]
        collected = self.story.takings or repeat("")
        hands = map(ShownHand, showdown.hands, self.named.players, showdown.places, collected)
        return sorted(hands, key=attrgetter("place"))

    @cached_property
    def story(self) -> ShownStory:
        return ShownStory.from_text(self.named.story)

    @cached_property
    def board(self) -> list[ShownCard]:
        winners = (shown.hand for shown in self.hands if shown.place == 1)
        counted = {card for hand in winners for card in hand.best_five}
        return _styled(self.named.hand.board, counted, "marked")

    @property
    def is_contest(self) -> bool:
        return len(self.hands) > 1

    @cached_property
    def why(self) -> str:
        """Why the winner won, and what became of the hands that are not there to see."""
        if (showdown := self.named.showdown) is None:
            return ""
        reason = replace(showdown, players=self.named.players).reason
        return " ".join([reason, *self.story.sentences]).strip()

    @property
    def cells(self) -> list[str]:
        """The text of each kept column. A download has the whole of a long one."""
        return [truncatechars(cell, MAX_CELL_LENGTH) for cell in self.named.kept.values()]

    @cached_property
    def kept(self) -> list[tuple[str, str]]:
        """The cells that are not empty, with their headings."""
        cells = zip(self.named.kept, self.cells, strict=True)
        return [(heading, cell) for heading, cell in cells if cell]

    @property
    def expected(self) -> str:
        return str(truncatechars(self.named.expected, MAX_CELL_LENGTH))

    @property
    def agrees(self) -> bool:
        return self.named.verdict is Verdict.AGREES

    @cached_property
    def odds_links(self) -> list[tuple[str, str]]:
        """Players who have names keep them, in the order in which they are listed here."""
        if (showdown := self.named.showdown) is None:
            return []
        if self.named.players == tuple(map(unnamed, range(len(showdown.hands)))):
            return odds_links(showdown.hands)
        return odds_links([each.hand for each in self.hands], [each.player for each in self.hands])


@dataclass(frozen=True)
class ShownProblem:
    problem: Problem

    @property
    def line(self) -> int:
        return self.problem.line

    @property
    def odds_address(self) -> str:
        return address_of_deal(self.problem.unfinished) if self.problem.unfinished else ""


def _styled(cards: Iterable[Card], counted: Collection[Card], style: str) -> list[ShownCard]:
    return [ShownCard(card, style if card in counted else "unused") for card in cards]
