import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit


def tap(page, *cards):
    for card in cards:
        page.locator(f'.deck [data-card="{card}"]').click()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_hand_is_tapped_in_and_followed_to_the_river(new_page, javascript):
    page = new_page("/poker/odds/", java_script_enabled=javascript)
    first, status = page.get_by_role("group", name="Hand 1"), page.get_by_role("status")
    tap(page, "AH", "KH", "QS", "QC", "2H", "7H", "JC")
    expect(first).to_contain_text("54.44%")
    expect(page).to_have_url(re.compile(r"\?hand=AhKh&hand=QsQc&board=2h7hJc(#odds)?$"))
    expect(page.get_by_role("button", name="ace of hearts", exact=True)).to_be_disabled()
    expect(page.get_by_text("15 outs to go ahead")).to_be_visible()

    tap(page, "3S", "4D")
    expect(status).to_contain_text("Hand 2 wins: One pair")
    page.get_by_role("button", name="Take back the four of diamonds").click()
    tap(page, "4H")
    expect(status).to_contain_text("Hand 1 wins: Flush")

    page.get_by_role("textbox", name="Hand 2").fill("jj, 77")
    page.get_by_role("textbox", name="Hand 2").press("Enter")
    expect(page.get_by_text("12 of 1,326 hands")).to_be_visible()
    expect(page.get_by_role("textbox", name="Hand 2")).to_have_value("JJ,77")
    page.get_by_role("button", name="Remove hand 2").click()
    expect(page.get_by_role("textbox", name="Hand 2")).to_have_value("")
    expect(first).to_contain_text("Flush, ace, king, seven, four and two")


def test_quick_taps_all_count_and_the_deck_stays_where_it_is(new_page):
    page = new_page("/poker/odds/")
    top_of_deck = "document.querySelector('.deck').offsetTop"
    before = page.evaluate(top_of_deck)
    tap_all = "cards => cards.forEach(card => document.getElementById(`pick-${card}`).click())"
    page.evaluate(tap_all, ["AH", "AD", "KS", "KC"])
    expect(page.get_by_role("group", name="Hand 1")).to_contain_text("81.26%")
    assert page.evaluate(top_of_deck) == before


def test_asking_for_a_range_leads_to_that_hands_box(new_page):
    page = new_page("/poker/odds/?hand=JsJh")
    page.get_by_role("link", name="A range").click()
    page.keyboard.type("AA\n")
    expect(page.get_by_text("6 of 1,326 hands")).to_be_visible()


def test_a_double_tap_removes_one_hand_and_back_undoes_it(new_page):
    page = new_page("/poker/odds/?hand=AhAd&hand=KsKc&hand=QsQc&hand=JsJc&board=2c3d7h")
    page.get_by_role("button", name="Remove hand 2").dblclick(delay=100)
    expect(page).to_have_url(re.compile(r"\?hand=AhAd&hand=QsQc&hand=JsJc&board=2c3d7h$"))
    page.get_by_role("button", name="Grid for hand 1").click()
    page.locator("#grid-1").get_by_role("button", name="KK").click()
    expect(page.get_by_role("textbox", name="Hand 1")).to_have_value("AhAd,KK")
    page.keyboard.press("ArrowUp")
    expect(page.locator(":focus")).to_have_text("AKs")
    page.keyboard.press("Tab")
    expect(page.locator(".range-grid :focus")).to_have_count(0)
    for game, first in ("Omaha", ""), ("Hold'em", "AhAd,KK"):
        page.get_by_role("button", name=game).click()
        expect(page.get_by_role("textbox", name="Hand 1")).to_have_value(first)
    page.evaluate("history.go(-5)")
    expect(page.get_by_role("textbox", name="Hand 2")).to_have_value("KsKc")


def test_the_keyboard_goes_on_from_a_picked_card(new_page):
    page = new_page("/poker/odds/")
    page.get_by_role("button", name="ace of spades").press("Enter")
    expect(page.get_by_role("button", name="king of spades")).to_be_focused()


@pytest.mark.parametrize(
    "query", [f"hand=AhKh&hand=QsQc&board=2h7hJc&player={'W' * 60}", "hand=JsJh&hand=AK,Th9h&hand="]
)
def test_the_page_is_accessible(new_page, query):
    audit(new_page(f"/poker/odds/?{query}"))


def test_taps_that_waited_behind_a_lost_one_are_not_sent(new_page):
    page = new_page("/poker/odds/", failures_expected=True)
    page.route(re.compile(r"/poker/odds/\?"), lambda route: route.abort(), times=1)
    page.evaluate("['AH', 'AD'].forEach(card => document.getElementById(`pick-${card}`).click())")
    expect(page.get_by_text("The connection broke off")).to_be_visible()
    expect(page.locator(":root.waiting")).to_have_count(0)
    expect(page.get_by_role("textbox", name="Hand 1")).to_have_value("")
