import re

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.test_board import coins
from tests.browser.test_carrom import button

# Gentle shots that never end the game, and a take-back on the way.
LONG_GAME_ON_SCREEN = """
from carrom.models import Opponent, TakeBack
from tests.carrom.factories import OTTER, GameFactory, shoot
game = GameFactory(opponent=Opponent.SAME_DEVICE, on_screen=True)
for number in range({shots}):
    shoot(game, angle=number % 7 - 3, power=30 if number < 3 else 12)
    if number == 1:
        TakeBack(game).ask(OTTER, game.version)
print(game.get_absolute_url())
"""


def uploaded(new_page, content, **options):
    page = new_page("/carrom/upload/", **options)
    upload = {"name": "game.txt", "mimeType": "text/plain", "buffer": content}
    page.get_by_label("Game file").set_input_files(upload)
    button(page, "Store the game").click()
    page.get_by_role("link", name="Replay and downloads").click()
    page.wait_for_url("**/replay/")
    return page


def requests_of(page):
    """All but the icon, which Chromium looks up again whenever the address changes."""
    urls = []
    page.on("request", lambda request: "favicon" in request.url or urls.append(request.url))
    return urls


def shown(page):
    """All that a step changes, to compare with what the server draws for that turn."""
    return {
        "words": [page.locator(part).inner_text() for part in (".sides", "#headline", ".turns")],
        "current": page.locator(".turns [aria-current]").all_inner_texts(),
        "links": page.locator("a[data-step]:visible").evaluate_all("all => all.map(a => a.search)"),
        "steps": page.locator(".stepper :enabled").evaluate_all("all => all.map(b => b.value)"),
        "cursor": round(float(page.locator("#chart-cursor").get_attribute("x1"))),
        "coins": coins(page),
        "paths": page.locator(".paths polyline").count(),
    }


def test_quick_key_presses_all_count_and_make_no_request(new_page):
    page = uploaded(new_page, b"6 " * 5_000)
    requests = requests_of(page)
    for key in ["ArrowLeft"] * 60 + ["ArrowRight"] * 5:
        page.keyboard.press(key)
    expect(page.locator("#headline")).to_contain_text("Turn 4945 of 5000")
    expect(page).to_have_url(re.compile(r"\?turn=4945$"))
    assert requests == []
    assert shown(page) == shown(new_page(page.url, java_script_enabled=False))


def test_the_keys_go_on_working_after_a_button_reaches_the_end(new_page):
    page = uploaded(new_page, b"4 1 4 1 4")
    audit(page)
    button(page, "First").click()
    expect(button(page, "First")).to_be_disabled()
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    expect(page.locator("#headline")).to_contain_text("Turn 4 of 5")
    expect(page.locator("#score-1")).to_have_text("-2")


def test_a_long_game_is_stepped_and_paged_without_javascript(new_page):
    page = uploaded(new_page, b"6 " * 60, java_script_enabled=False)
    button(page, "Previous").click()
    expect(page.locator("#headline")).to_contain_text("Turn 59 of 60")
    page.get_by_role("link", name="Earlier turns").click()
    page.locator("#turn-7").click()
    expect(page.locator("#headline")).to_contain_text("Turn 7 of 60")


def test_each_step_on_screen_shows_what_the_server_would(new_page, site):
    server = site.serve()
    path = site.python(LONG_GAME_ON_SCREEN.format(shots=260)).strip()
    options = {"base_url": server.url, "reduced_motion": "reduce"}
    page = new_page(f"{path}replay/", **options)
    plain = new_page(**options, java_script_enabled=False)
    for turn in 130, 1, 0, 3:
        page.get_by_role("slider", name="Turn").fill(str(turn))
        expect(page.locator("#board")).not_to_have_class(re.compile("loading"))
        plain.goto(f"{path}replay/?turn={turn}")
        assert shown(page) == shown(plain)


def test_a_step_cuts_short_the_shot_that_is_playing(new_page, site):
    server = site.serve()
    path = site.python(LONG_GAME_ON_SCREEN.format(shots=4)).strip()
    page = new_page(f"{path}replay/", base_url=server.url)
    at_end, requests = coins(page), requests_of(page)
    for key in ["ArrowLeft"] * 3 + ["ArrowRight"] * 3:
        page.keyboard.press(key)
    expect(page.locator("[data-coin]")).to_have_count(len(at_end))
    assert (coins(page), requests) == (at_end, [])
    audit(page)
