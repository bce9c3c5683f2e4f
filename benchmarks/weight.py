"""What a first visit to each page costs on the wire, with nothing in the browser's cache.

python -m benchmarks.weight
"""

import sys
import tempfile
from collections import Counter

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.chromium import QUIET_CHROMIUM, find_chromium
from tests.browser.tour import SCENES
from tests.sites import Site

LIMIT = 150_000
QUIET_MS = 300
COLUMNS = ["Document", "Stylesheet", "Script", "Image", "Other"]
SCREEN = {"width": 1280, "height": 800}


def first_visit(browser: Browser, page: Page) -> Counter[str]:
    """The bytes of each kind, headers included, that a new browser with the same cookies gets."""
    kinds: dict[str, str] = {}
    received: Counter[str] = Counter()

    def on_response(event: dict) -> None:
        kinds[event["requestId"]] = event["type"] if event["type"] in COLUMNS else "Other"

    def on_finished(event: dict) -> None:
        received[kinds.get(event["requestId"], "Other")] += event["encodedDataLength"]

    with browser.new_context(storage_state=page.context.storage_state(), viewport=SCREEN) as new:
        visit = new.new_page()
        network = new.new_cdp_session(visit)
        network.on("Network.responseReceived", on_response)
        network.on("Network.loadingFinished", on_finished)
        network.send("Network.enable")
        visit.goto(page.url)
        # A live page's stream never ends, so wait only until nothing more arrives.
        so_far = 0
        while so_far < received.total():
            so_far = received.total()
            visit.wait_for_timeout(QUIET_MS)
    return received


def weigh_every_page() -> dict[str, Counter[str]]:
    chromium = find_chromium()
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as driver:
        server = site.serve()
        browser = driver.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)

        def new_page(path: str, failures_expected: bool = False) -> Page:
            page = browser.new_context(base_url=server.url, viewport=SCREEN).new_page()
            page.goto(path)
            return page

        weights = {}
        for scene in SCENES:
            for name, page in scene(new_page, server):
                weights[f"{scene.__name__}: {name}"] = first_visit(browser, page)
            for context in browser.contexts:
                context.close()
        return weights


def main() -> None:
    weights = weigh_every_page()
    print(f"| Page | {' | '.join(COLUMNS)} | Total, kB |\n|{'---|' * (len(COLUMNS) + 2)}")
    for name, weight in sorted(weights.items(), key=lambda each: -each[1].total()):
        sizes = [*(weight[kind] for kind in COLUMNS), weight.total()]
        print(f"| {name} | {' | '.join(f'{size / 1000:.1f}' for size in sizes)} |")
    if heavy := [name for name, weight in weights.items() if weight.total() >= LIMIT]:
        sys.exit(f"{len(heavy)} of {len(weights)} pages weigh {LIMIT // 1000} kB or more.")
    print(f"\nAll {len(weights)} pages weigh under {LIMIT // 1000} kB.")


if __name__ == "__main__":
    main()
