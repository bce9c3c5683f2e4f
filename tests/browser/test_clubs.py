import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.test_carrom import button, status

EIGHT = ["Otter", "Heron", "Wren", "Vole", "Lynx", "Ibex", "Stoat", "Crane"]


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def hold_evening(page, names):
    page.goto("/carrom/clubs/")
    page.get_by_label("Players").fill("\n".join(names))
    button(page, "New club").click()
    button(page, "New evening").click()
    expect(status(page)).to_have_text("Evening 1")
    return page


@pytest.mark.parametrize("scripts", [True, False])
def test_three_presses_lead_from_eight_names_to_an_open_game(new_page, scripts):
    page = hold_evening(new_page(java_script_enabled=scripts), EIGHT)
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
        audit(page)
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
    audit(organiser)
    button(organiser, "Heron wins by walkover").click()
    expect(status(otter)).to_have_text("Heron has won")
    expect(screen.get_by_role("row").nth(1)).to_contain_text("Heron")

    link(organiser, "Heron").click()
    audit(organiser)
    link(organiser, "← Carrom club").click()
    audit(organiser)


def test_the_organiser_unticks_everyone_and_a_refused_name_stays_in_its_box(new_page):
    page = hold_evening(new_page(), EIGHT)
    link(page, "← Carrom club").click()
    button(page, "Untick all").click()
    for name in "Otter", "Wren":
        page.get_by_role("checkbox", name=name).check()
    expect(page.locator("#ticked")).to_have_text("2 of 8")
    button(page, "New evening").click()
    expect(link(page, "Otter v Wren")).to_be_visible()

    page.get_by_text("Latecomers and leavers").click()
    page.get_by_label("Someone new").fill("otter")
    button(page, "Add player").click()
    expect(page.get_by_role("alert")).to_contain_text("already has a player called Otter")
    expect(page.get_by_label("Someone new")).to_have_value("otter")


def test_the_big_screen_holds_32_players_without_scrolling(new_page):
    page = new_page(viewport={"width": 1280, "height": 720})
    hold_evening(page, [f"{name} {letter}." for name in EIGHT for letter in "ABCD"])
    page.locator(".boards a").first.click()
    link(page, "Walkover, void or seats").click()
    page.get_by_role("button", name="wins by walkover").first.click()
    link(page, "Big screen").click()
    expect(page.locator(".boards li")).to_have_count(15)
    expect(page.get_by_label("Latest results")).to_contain_text("won by walkover")
    assert page.evaluate("document.documentElement.scrollHeight") <= 720
