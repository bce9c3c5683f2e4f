"""One person at a table with a referee, who presses what the page offers, over plain HTTP."""

import random
import re
from html import unescape

from dealer.rules.games import GAMES
from tests.visitors import Answer, HttpVisitor

GAMES_PLAYED = ["hearts", "euchre", "crazy-eights", "gin-rummy", "go-fish", "holdem"]
OFFER = re.compile(r'<button id="offer-[^>]*>')
QUICK_SIZE = re.compile(r'name="size" value="(\d+)"')
ONWARD = re.compile(r'<button id="(?:buy-in|next-round|rematch|start)"[^>]*/([\w-]+)/"')
ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')


def seats_for(game: str) -> int:
    """Hold'em is timed with eight replies."""
    return 9 if game == "holdem" else GAMES[game].seats_near(4)


class CardPlayer:
    """The computer has every other seat."""

    def __init__(self, visitor: HttpVisitor, game: str, level: str, rng: random.Random) -> None:
        self.visitor, self.rng = visitor, rng
        players = seats_for(game)
        answer = visitor.post(
            "/dealer/", game=game, players=players, referee="on", buys_in_again="on"
        )
        self.table = answer.headers["Location"]
        visitor.act(f"{self.table}join/", name="Otter")
        for _ in range(players - 1):
            visitor.act(f"{self.table}add-computer/")
        visitor.act(f"{self.table}level/", level=level)
        self.page = visitor.get(f"{self.table}fragment/")

    @property
    def is_to_act(self) -> bool:
        return bool(OFFER.search(self.page.text))

    def press(self) -> Answer:
        """Take a turn, or else ask for the next round or game."""
        sizes = QUICK_SIZE.findall(self.page.text)
        if sizes and self.rng.random() < 0.3:
            bet = {"size": self.rng.choice(sizes), "confirmed": "yes"}
            route, fields = "raise", bet | {"turn": self._shown("turn")}
        elif self.is_to_act:
            route, fields = "act", self._choice() | {"turn": self._shown("turn")}
        else:
            route, fields = ONWARD.search(self.page.text)[1], {}
        answer = self.visitor.act(f"{self.table}{route}/", round=self._shown("round"), **fields)
        self.page = self.visitor.get(f"{self.table}fragment/") if answer.is_refusal else answer
        return answer

    def _choice(self) -> dict[str, object]:
        """A card whenever one is wanted, so that a round does not drag."""
        offers = [dict(ATTRIBUTE.findall(button)) for button in OFFER.findall(self.page.text)]
        offer = self.rng.choice([offer for offer in offers if "data-takes" in offer] or offers)
        cards = self.rng.sample(
            offer.get("data-accepts", "").split(), int(offer.get("data-takes", 0))
        )
        return {"words": unescape(offer["value"]), "cards": cards}

    def _shown(self, field: str) -> str:
        return re.search(f'name="{field}" value="([^"]*)"', self.page.text)[1]
