"""How long a move takes to reach all 13 seats of a private table, on loopback.

Run ``python -m benchmarks.dealer``. Each seat does what its page would: it listens to the event
stream, and fetches its own fragment at each notice, but for the mover, whose fragment is the answer
to the POST. The clock runs from just before that POST until the last seat has the whole of its new
fragment. Drawing the page is not included.
"""

import argparse
import os
import queue
import re
import statistics
import tempfile
import threading
import time
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode

from tabletop.core import tokens
from tests.sites import Site

SEATS = 13
WARM_UP_MOVES = 6
CSRF_SECRET = "b" * 32
TIMEOUT = 30
USUAL = {"packs": 1, "jokers": 0, "cards": 3, "earlier_rounds": 0}
TABLES = {
    "52 cards": USUAL,
    "52 cards, after 1,000 earlier rounds": USUAL | {"earlier_rounds": 1000},
    "two packs and 4 jokers, 8 cards each": USUAL | {"packs": 2, "jokers": 4, "cards": 8},
}

MAKE_TABLE = """
from dataclasses import replace
from django.db import transaction
from dealer.models import Dealing, DealingSession
from dealer.rules.decks import DeckKind
from dealer.rules.games import ANY_GAME

visitors = {visitors!r}
game = replace(ANY_GAME, deck=DeckKind({packs}, {jokers}))
with transaction.atomic():
    table = DealingSession.objects.start(
        visitors[0], len(visitors), {cards}, private=True, game=game
    )
    for visitor in visitors:
        table.join(visitor)
    for _ in range({earlier_rounds} + 1):
        Dealing(table).redeal(table.version)
print(table.get_absolute_url())
"""

Arrivals = queue.Queue[float]


class Seat:
    """One browser. It puts on ``arrivals`` the time at which each new fragment is in."""

    def __init__(self, port: int, url: str, cookie: str, arrivals: Arrivals) -> None:
        self.port, self.url, self.arrivals = port, url, arrivals
        self.headers = {
            "Cookie": f"tabletop={cookie}; csrftoken={CSRF_SECRET}",
            "X-CSRFToken": CSRF_SECRET,
            "Tabletop-Fragment": "yes",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        self.fragment = ""
        self.posted_version = 0
        threading.Thread(target=self._follow, daemon=True).start()

    def shown(self, field: str) -> str:
        found = re.search(f'name="{field}" value="([^"]*)"', self.fragment)
        assert found, f"The fragment has no {field}."
        return found[1]

    def form(self, kind: str) -> str:
        fields = ["round", "seat", "cards" if kind == "play" else "top"]
        return urlencode({"kind": kind} | {field: self.shown(field) for field in fields})

    def move(self, form: str) -> None:
        self.posted_version = self.version + 1
        self.fragment = self.request("POST", "move/", form)
        assert self.version == self.posted_version
        self.arrivals.put(time.perf_counter())

    @property
    def version(self) -> int:
        found = re.search(r'data-version="(\d+)"', self.fragment)
        assert found, self.fragment
        return int(found[1])

    def request(self, method: str, path: str, body: str | None = None) -> str:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT)
        connection.request(method, self.url + path, body, self.headers)
        response = connection.getresponse()
        text = response.read().decode()
        connection.close()
        assert response.status == 200, text
        return text

    def _follow(self) -> None:
        stream = HTTPConnection("127.0.0.1", self.port)
        stream.request("GET", f"{self.url}events/", headers=self.headers)
        known = 0
        try:
            for line in stream.getresponse():
                if line.startswith(b"data:") and int(line[5:]) > max(known, self.posted_version):
                    known = int(line[5:])
                    self.fragment = self.request("GET", "fragment/")
                    assert self.version == known
                    self.arrivals.put(time.perf_counter())
        except (HTTPException, OSError):
            return  # The server has been stopped.


class Table:
    def __init__(self, site: Site, port: int, setting: dict[str, int]) -> None:
        cookies = [tokens.new_token() for _ in range(SEATS)]
        visitors = [tokens.digest(cookie) for cookie in cookies]
        url = site.python(MAKE_TABLE.format(visitors=visitors, **setting))
        self.arrivals = Arrivals()
        self.seats = [Seat(port, url, cookie, self.arrivals) for cookie in cookies]
        self._last_arrival()

    def time_move(self, number: int) -> float:
        """Each seat in turn plays a card, then takes it back. In milliseconds."""
        seat = self.seats[number // 2 % SEATS]
        form = seat.form("take" if number % 2 else "play")
        start = time.perf_counter()
        seat.move(form)
        return (self._last_arrival() - start) * 1000

    def _last_arrival(self) -> float:
        return max(self.arrivals.get(timeout=TIMEOUT) for _ in self.seats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=100, help="at each table (default: 100)")
    moves = parser.parse_args().moves
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder, os.environ.get("DATABASE_URL")) as site,
    ):
        port = site.serve().port
        tables = [Table(site, port, setting) for setting in TABLES.values()]
        # The tables take turns, so that any noise falls on all alike.
        timings = [
            [table.time_move(number) for table in tables] for number in range(WARM_UP_MOVES + moves)
        ]
    print(f"| A move reaches all {SEATS} seats ({moves} moves) | Median | 95th percentile |")
    print("|---|---:|---:|")
    for name, times in zip(TABLES, zip(*timings[WARM_UP_MOVES:], strict=True), strict=True):
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"| {name} | {median:.0f} ms | {slow:.0f} ms |")


if __name__ == "__main__":
    main()
