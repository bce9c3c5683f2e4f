import re

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.test_carrom import button, status

EIGHT = ["Otter", "Heron", "Wren", "Vole", "Lynx", "Ibex", "Stoat", "Crane"]


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def hold_evening(page, names, format=None):
    page.goto("/carrom/clubs/")
    page.get_by_label("Players").fill("\n".join(names))
    button(page, "New club").click()
    if format:
        page.get_by_label(format).check()
    button(page, "New evening").click()
    expect(status(page)).to_have_text("Evening 1")
    return page


def test_without_scripts_three_presses_lead_from_eight_names_to_an_open_game(new_page):
    page = hold_evening(new_page(java_script_enabled=False), EIGHT)
    expect(page.get_by_role("link", name=re.compile(r"^\w+ v \w+$"))).to_have_count(28)
    link(page, "Otter v Heron").click()
    button(page, "Both play on this device").click()
    for outcome in "Red strike", "None", "Multistrike":
        button(page, outcome).click()
        expect(page.locator("#last-turn")).to_contain_text(outcome)
    link(page, "Back to the evening").click()
    expect(page.get_by_role("row").nth(1)).to_have_text(re.compile(r"1\s*Otter\s*1100\+52"))


def test_the_evening_and_its_big_screen_follow_the_play(new_page):
    organiser = hold_evening(new_page(), EIGHT[:3])
    screen = new_page(organiser.url, viewport={"width": 1280, "height": 720})
    link(screen, "Big screen").click()
    otter, heron = new_page(organiser.url), new_page(organiser.url)
    for page, name in (otter, "Otter"), (heron, "Heron"):
        link(page, "Otter v Heron").click()
        button(page, f"Join as {name}").click()
    organiser.get_by_text("Latecomers and leavers").click()
    organiser.get_by_label("Someone new").fill("Vole")

    button(otter, "Red strike").click()
    for page in organiser, screen:
        expect(page.locator(".boards")).to_contain_text("3 : 0")
        audit(page)
    button(organiser, "Add player").click()
    expect(link(screen, "Wren v Vole")).to_be_visible()

    link(organiser, "Otter v Heron").click()
    link(organiser, "Walkover, void or seats").click()
    button(organiser, "Heron wins by walkover").click()
    expect(status(otter)).to_have_text("Heron has won")
    expect(screen.get_by_role("row").nth(1)).to_contain_text("Heron")


def test_the_organiser_unticks_everyone_and_a_refused_name_stays_in_its_box(new_page):
    page = hold_evening(new_page(), EIGHT)
    link(page, "← Carrom club").click()
    button(page, "Untick all").click()
    for name in "Otter", "Wren":
        page.get_by_role("checkbox", name=name).check()
    expect(page.locator("#ticked")).to_have_text("2 of 8")
    expect(page.locator("[data-format=round-robin]")).to_have_text("1 game in 1 round")
    button(page, "New evening").click()
    expect(link(page, "Otter v Wren")).to_be_visible()

    page.get_by_text("Latecomers and leavers").click()
    page.get_by_label("Someone new").fill("otter")
    button(page, "Add player").click()
    expect(page.get_by_role("alert")).to_contain_text("already has a player called Otter")
    expect(page.get_by_label("Someone new")).to_have_value("otter")


def test_scores_that_are_being_typed_outlast_the_saving_of_others(new_page):
    page = hold_evening(new_page(), EIGHT[:4], "Knockout")
    boxes = page.get_by_role("spinbutton")
    for index, score in (2, "7"), (0, "25"), (1, "18"):
        boxes.nth(index).fill(score)
    page.keyboard.press("Enter")
    expect(page.locator("#latest")).to_contain_text("25 : 18")
    expect(boxes.first).to_have_value("7")
    audit(page)


SHOWN_WHOLE = """(items) => items.filter((item) => {
  const [inner, outer] = [item, item.closest("[data-fit]")].map((e) => e.getBoundingClientRect());
  return inner.height && inner.bottom <= outer.bottom + 1 && outer.bottom <= innerHeight;
}).map((item) => item.querySelector("a").href)"""


def test_the_big_screen_turns_pages_through_128_players_until_the_evening_is_cancelled(new_page):
    names = [f"{name} Featherstonehaugh {number}" for name in EIGHT for number in range(16)]
    organiser = hold_evening(new_page(failures_expected=True), names, "Swiss")
    screen = new_page(viewport={"width": 1920, "height": 1080}, failures_expected=True)
    screen.clock.install()
    screen.goto(f"{organiser.url}screen/")
    seen = set()
    for _ in range(10):
        seen.update(screen.locator(".boards li, tbody tr").evaluate_all(SHOWN_WHOLE))
        screen.clock.fast_forward(8000)
    assert len(seen) == 64 + 128
    assert screen.evaluate("document.documentElement.scrollHeight") <= 1080

    organiser.get_by_text("Latecomers and leavers").click()
    button(organiser, "Cancel this evening").click()
    button(organiser.get_by_role("alertdialog"), "Cancel this evening").click()
    expect(screen.get_by_text("the organiser has cancelled it")).to_be_visible()


CUT_SHORT = """(names) => names.filter((name) => {
  const [inner, outer] = [name, name.closest("[data-fit]")].map((e) => e.getBoundingClientRect());
  const isClipped = name.scrollWidth > inner.width + 1;
  return isClipped || inner.right > outer.right || inner.bottom > outer.bottom;
}).map((name) => name.textContent)"""


def test_the_big_screen_shows_long_names_whole_in_every_round_of_a_bracket(new_page):
    names = [f"{one}{other} Featherstonehaugh" for one in EIGHT[:4] for other in EIGHT[4:]]
    page = hold_evening(new_page(), names, "Knockout")
    for still_in in range(15, 4, -1):  # The game on the last board keeps the first round open.
        for index, score in enumerate(["25", "18"]):
            page.get_by_role("spinbutton").nth(index).fill(score)
        page.keyboard.press("Enter")
        expect(page.locator("#now")).to_contain_text(f"Round 1: {still_in} still in")
    screen = new_page(f"{page.url}screen/", viewport={"width": 1920, "height": 1080})
    assert screen.locator(".tie bdi").evaluate_all(CUT_SHORT) == []
