"""How soon a turn reaches the big screen in Chromium, and a player's page with a long history.

python -m benchmarks.clubs [--database sqlite|postgres] [--seconds 30]
"""

import argparse
import asyncio
import random
import re
import statistics
import tempfile
import time
from contextlib import ExitStack

from playwright.async_api import async_playwright

from benchmarks.admin import milliseconds_for
from benchmarks.load import offer, spread
from benchmarks.players import SETUP, Findings, LiveGame, Page
from carrom.rules.schedule import MAX_PLAYERS
from tests.browser.chromium import QUIET_CHROMIUM, find_chromium
from tests.postgres import Postgres
from tests.sites import Server, Site
from tests.visitors import HttpVisitor

TURNS_A_SECOND = 4  # One every four seconds on each board.
WATCHERS = 4
FEW_GAMES, MANY_GAMES = 10, 10_000
RUNS = 31
NOTE_UPDATES = """() => {
  window.updates = [];
  document.addEventListener("room:updated", () =>
    updates.push([Number(document.getElementById("state").dataset.version), Date.now() / 1000]));
}"""
VETERAN = "from benchmarks.club_history import veteran; print(veteran({}).get_absolute_url())"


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


def hold_evening(organiser: HttpVisitor) -> str:
    names = "\n".join(f"Member {number}" for number in range(MAX_PLAYERS))
    club = organiser.post("/carrom/clubs/", players=names).headers["Location"]
    ticks = re.findall(r'name="present" value="(\d+)"', organiser.get(club).text)
    choices = [f"black={SETUP.black}&red={SETUP.red}&house_rule=on"]
    body = "&".join(choices + [f"present={tick}" for tick in ticks])
    return organiser.request("POST", f"{club}evenings/new/", body).headers["Location"]


async def watch(page: Page, evening: str) -> None:
    """Follow the evening's own page, as someone between games does."""
    await page.listen(evening)
    while await page.notices.get():
        while not page.notices.empty():
            page.notices.get_nowait()
        await page.request("GET", f"{evening}fragment/")


async def time_the_big_screen(server: Server, seconds: int) -> dict[str, str]:
    organiser = HttpVisitor(server.port)
    evening = hold_evening(organiser)
    boards = re.findall(r'href="(/carrom/\w{26}/)"', organiser.get(f"{evening}screen/").text)
    rng, sent = random.Random(1), []
    games = [ClubGame([server.port], rng) for _ in boards]
    for game, room in zip(games, boards, strict=True):
        await game.take_seats(room, sent)
    watchers = [asyncio.create_task(watch(Page(server.port), evening)) for _ in range(WATCHERS)]

    async with async_playwright() as playwright:
        path = find_chromium()
        browser = await playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        screen = await browser.new_page()
        await screen.goto(f"{server.url}{evening}screen/")
        await screen.evaluate(NOTE_UPDATES)
        first = int(await screen.locator("#state").get_attribute("data-version")) + 1
        findings = await offer(games, TURNS_A_SECOND, seconds)
        turns = len(sent)
        for game in games:
            await asyncio.sleep(1 / TURNS_A_SECOND)
            await game.resign()
        await screen.locator(f'#state[data-version="{first + len(sent) - 1}"]').wait_for()
        updates = await screen.evaluate("updates")

    for watcher in watchers:
        watcher.cancel()
    for game in games:
        game.close()
    # Each turn is one version of the club.
    delays = [
        next(shown_at for shown, shown_at in updates if shown >= version) - sent_at
        for version, sent_at in enumerate(sent, start=first)
    ]
    return {
        "games in play, errors": f"{len(games)}, {len(findings.errors)}",
        "a turn, to the big screen": spread(delays[:turns]),
        "the end of a game, to the big screen": spread(delays[turns:]),
    }


def time_a_players_page(site: Site, server: Server) -> dict[str, str]:
    visitor = HttpVisitor(server.port)
    few, many = (site.python(VETERAN.format(games), 600) for games in (FEW_GAMES, MANY_GAMES))
    pages = {
        f"a player's page, {FEW_GAMES} games": few,
        f"with {MANY_GAMES:,}": many,
        "its last page of games": f"{many}?page={MANY_GAMES}",
    }
    runs = [[milliseconds_for(visitor, page) for page in pages.values()] for _ in range(RUNS)]
    medians = [statistics.median(times) for times in zip(*runs, strict=True)]
    return {
        name: f"{median:.1f} ms ({median / medians[0]:.1f}×)"
        for name, median in zip(pages, medians, strict=True)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--seconds", type=int, default=30)
    options = parser.parse_args()
    with ExitStack() as stack:
        url = stack.enter_context(Postgres()).url if options.database == "postgres" else None
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        settings = {"DJANGO_SETTINGS_MODULE": "benchmarks.timed_site.settings"}
        site = stack.enter_context(Site(folder, url, **settings))
        server = site.serve()
        figures = asyncio.run(time_the_big_screen(server, options.seconds))
        figures |= time_a_players_page(site, server)
    print(f"| | {options.database} |\n|---|---|")
    for name, figure in figures.items():
        print(f"| {name} | {figure} |")


if __name__ == "__main__":
    main()
