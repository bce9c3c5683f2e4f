"""The four jobs from an installed Tabletop. These download packages: run `make test-install`."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.first_admin import create_admin
from tests.sites import CHECKOUT, Site


def run(*arguments):
    subprocess.run([*map(str, arguments)], check=True)


@pytest.fixture(scope="module", params=["wheel", "git"])
def server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    source = f"git+{CHECKOUT.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--outdir", folder, CHECKOUT)
        [source] = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "--quiet", source)
    with Site(folder / "elsewhere", program=[folder / "venv/bin/tabletop"]) as site:
        yield site.serve()


def test_the_command_names_hands(server):
    assert (
        server.site.run("poker", stdin="9h 9d 3s 9s 9c").stdout
        == "9H 9D 3S 9S 9C => Four of a kind\n"
    )


def test_the_four_jobs_in_styled_pages(new_page, server):
    def press(page, *names):
        for name in names:
            page.get_by_role("button", name=name, exact=True).click()

    page = new_page("/poker/")
    press(page, "Try an example")
    expect(page.locator("[data-card]").first).to_have_css("position", "relative")

    page.goto("/dealer/")
    press(page, "New table", "Re-deal")
    expect(page.locator("#state")).to_contain_text("24 cards")

    page.goto("/carrom/")
    press(page, "New game")
    guest = new_page(page.url)
    press(guest, "Join")
    press(page, "Striker strike")
    expect(guest.locator("#score-1")).to_have_text("-1")

    create_admin(page, server)
    page.get_by_role("link", name="Fouls").click()
    expect(page.get_by_role("row", name=re.compile("Striker strike"))).to_be_visible()
