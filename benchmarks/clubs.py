"""How soon play reaches the big screen in Chromium, and what a club's long history costs.

python -m benchmarks.clubs [turns] [swiss] [history] [--database sqlite|postgres] [--seconds 20]
"""

import argparse
import asyncio
import json
import random
import re
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from playwright.async_api import async_playwright

from benchmarks.load import offer, spread
from benchmarks.players import SETUP, Findings, LiveGame, Page
from carrom.rules.formats import RoundRobin, Swiss
from tests.browser.chromium import QUIET_CHROMIUM, find_chromium
from tests.postgres import Postgres
from tests.sites import Server, Site
from tests.visitors import HttpVisitor

TURNS_A_SECOND = 4  # One every four seconds on each board.
WATCHERS = 4
SWISS_ROUNDS = 3
PARTS = ["turns", "swiss", "history"]
NOTE_UPDATES = """() => {
  window.updates = [];
  document.addEventListener("room:updated", () =>
    updates.push([Number(document.getElementById("state").dataset.version), Date.now() / 1000]));
}"""
HISTORY = "from benchmarks.club_history import report; report()"


class ClubGame(LiveGame):
    """Notes when each of its turns was sent, in a list that the evening's games share."""

    async def take_seats(self, room: str, sent: list[float]) -> None:
        self.room, self.sent, self.version = room, sent, len(self.pages)
        for number, page in enumerate(self.pages, start=1):
            await page.request("POST", f"{room}take-seats/", seats=number)
        for page in self.pages:
            await page.listen(room)

    async def move(self, findings: Findings, due: float) -> None:
        self.sent.append(time.time())
        await super().move(findings, due)

    async def resign(self) -> None:
        self.sent.append(time.time())
        await self.pages[0].request("POST", f"{self.room}resign/", confirmed=1)


def hold_evening(organiser: HttpVisitor, players: int, format_name: str) -> str:
    names = "\n".join(f"Member of the club {number}" for number in range(players))
    club = organiser.post("/carrom/clubs/", players=names).headers["Location"]
    ticks = re.findall(r'name="present" value="(\d+)"', organiser.get(club).text)
    choices = {"black": SETUP.black, "red": SETUP.red, "house_rule": "on"}
    made = organiser.post(f"{club}evenings/new/", present=ticks, format_name=format_name, **choices)
    return made.headers["Location"]


def games_on_boards(visitor: HttpVisitor, evening: str) -> list[str]:
    boards = visitor.get(f"{evening}screen/fragment/").text.partition('class="aside"')[0]
    return re.findall(r'href="(/carrom/\w{26}/)"', boards)


async def watch(page: Page, evening: str) -> None:
    """Follow the evening's own page, as someone between games does."""
    await page.listen(evening)
    while await page.notices.get():
        while not page.notices.empty():
            page.notices.get_nowait()
        await page.request("GET", f"{evening}fragment/")


@asynccontextmanager
async def big_screen(server: Server, evening: str, sent: list[float]) -> AsyncIterator[list[float]]:
    """Afterwards, the list holds the time from each of ``sent`` to its showing on the screen."""
    watchers = [asyncio.create_task(watch(Page(server.port), evening)) for _ in range(WATCHERS)]
    delays: list[float] = []
    async with async_playwright() as playwright:
        path = find_chromium()
        browser = await playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        screen = await browser.new_page(viewport={"width": 1920, "height": 1080})
        await screen.goto(f"{server.url}{evening}screen/")
        await screen.evaluate(NOTE_UPDATES)
        first = int(await screen.locator("#state").get_attribute("data-version")) + 1
        yield delays
        await screen.locator(f'#state[data-version="{first + len(sent) - 1}"]').wait_for()
        updates = await screen.evaluate("updates")
    for watcher in watchers:
        watcher.cancel()
    # Each turn or result is one version of the club.
    delays += [
        next(shown_at for shown, shown_at in updates if shown >= version) - sent_at
        for version, sent_at in enumerate(sent, start=first)
    ]


async def time_turns(server: Server, seconds: int) -> dict[str, str]:
    organiser = HttpVisitor(server.port)
    evening = hold_evening(organiser, RoundRobin.max_players, "round-robin")
    boards = games_on_boards(organiser, evening)
    rng, sent = random.Random(1), []
    games = [ClubGame([server.port], rng) for _ in boards]
    for game, room in zip(games, boards, strict=True):
        await game.take_seats(room, sent)
    async with big_screen(server, evening, sent) as delays:
        findings = await offer(games, TURNS_A_SECOND, seconds)
        turns = len(sent)
        for game in games:
            await asyncio.sleep(1 / TURNS_A_SECOND)
            await game.resign()
    for game in games:
        game.close()
    return {
        "games in play, errors": f"{len(games)}, {len(findings.errors)}",
        "a turn, to the big screen": spread(delays[:turns]),
        "the end of a game, to the big screen": spread(delays[turns:]),
    }


async def time_a_swiss_evening(server: Server, rounds: int) -> dict[str, str]:
    """Results are entered faster than any club could. Each round's last draws the next."""
    organiser = HttpVisitor(server.port)
    evening = hold_evening(organiser, Swiss.max_players, "swiss")
    rng, sent, draws = random.Random(1), [], []
    async with big_screen(server, evening, sent) as delays:
        for _ in range(rounds):
            for game in games_on_boards(organiser, evening):
                await asyncio.sleep(1 / TURNS_A_SECOND)
                scores = {"score_1": rng.randrange(26), "score_2": rng.randrange(26)}
                sent.append(time.time())
                await asyncio.to_thread(organiser.post, f"{game}result/enter/", **scores)
            draws.append(time.time() - sent[-1])
    games = Swiss.max_players // 2
    last = delays[games - 1 :: games]
    del delays[games - 1 :: games]
    return {
        "a result, to the big screen, with 128 players": spread(delays),
        "a round's last result and the next draw, slowest": f"{max(draws) * 1000:,.0f} ms",
        "that draw, to the big screen, slowest": f"{max(last) * 1000:,.0f} ms",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, metavar="part", help=", ".join(PARTS))
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--seconds", type=int, default=20, help="of turns")
    parser.add_argument("--rounds", type=int, choices=range(1, 7), default=SWISS_ROUNDS)
    options = parser.parse_args()
    figures = {}
    with ExitStack() as stack:
        url = stack.enter_context(Postgres()).url if options.database == "postgres" else None
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        settings = {"DJANGO_SETTINGS_MODULE": "benchmarks.timed_site.settings"}
        site = stack.enter_context(Site(folder, url, **settings))
        server = site.serve()
        if "turns" in options.parts:
            figures |= asyncio.run(time_turns(server, options.seconds))
        if "swiss" in options.parts:
            figures |= asyncio.run(time_a_swiss_evening(server, options.rounds))
        if "history" in options.parts:
            figures |= json.loads(site.python(HISTORY, 600))
    print(f"| | {options.database} |\n|---|---|")
    for name, figure in figures.items():
        print(f"| {name} | {figure} |")


if __name__ == "__main__":
    main()
