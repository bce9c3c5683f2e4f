"""How soon the opponent's page changes in Chromium, and how soon a short command is done.

python -m benchmarks.responsiveness
"""

import statistics
import tempfile
import time

from playwright.sync_api import sync_playwright

from tests.browser.chromium import QUIET_CHROMIUM, find_chromium
from tests.sites import Site

MOVES = 60
RUNS = 20
FOUR_HANDS = "3H JS 3C 7C 5D\nJH 2C JD 2H 4C\n9H 9D 3S 9S 9C\n9C 3H 9S 9H 3S\n"
WATCH = """() => {
  window.changed = new Promise((resolve) =>
    document.addEventListener("room:updated", () => resolve(Date.now()), { once: true }));
}"""
PRESS = (
    "() => { const now = Date.now(); document.getElementById('outcome-6').click(); return now; }"
)


def milliseconds_to_the_opponent(site: Site) -> list[float]:
    with sync_playwright() as playwright:
        path = find_chromium()
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        mover, opponent = browser.new_page(), browser.new_page()
        mover.goto(f"{site.serve().url}/carrom/")
        mover.get_by_role("button", name="New game").click()
        opponent.goto(mover.url)
        opponent.get_by_role("button", name="Join").click()
        times = []
        for _ in range(MOVES):
            mover.locator("#outcome-6:enabled").wait_for()
            time.sleep(0.1)
            opponent.evaluate(WATCH)
            pressed_at = mover.evaluate(PRESS)
            times.append(opponent.evaluate("window.changed") - pressed_at)
            mover, opponent = opponent, mover
        return times


def milliseconds_for_four_hands(site: Site) -> list[float]:
    (site.folder / "hands.txt").write_text(FOUR_HANDS)
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        site.run("poker", "hands.txt").check_returncode()
        times.append((time.perf_counter() - start) * 1000)
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        results = {
            "`poker` on four lines, as a whole process": milliseconds_for_four_hands(site),
            "from a click to the opponent's page changing": milliseconds_to_the_opponent(site),
        }
    print("| Work | Median | Slowest |\n|---|---|---|")
    for name, times in results.items():
        print(f"| {name} | {statistics.median(times):.0f} ms | {max(times):.0f} ms |")


if __name__ == "__main__":
    main()
