"""Hold'em with chips, on a phone."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.card_players import FITS_THE_SCREEN, button, press
from tests.browser.test_refereed import SMALL_PHONE, new_table


def test_two_friends_bet_and_the_next_hand_deals_itself(new_page):
    north = new_table(new_page, "Texas hold'em")
    east = new_page(north.url, **SMALL_PHONE)
    for page, name in [(north, "North"), (east, "East")]:
        page.get_by_label("Your name").fill(name)
        press(page, "Join")
        expect(north.get_by_role("list", name="Seats")).to_contain_text(name)
    press(north, "Start")

    box = east.get_by_role("spinbutton")
    box.fill("15")
    box.press("Enter")
    expect(east.locator("#messages")).to_contain_text("from 20 to 1,000")
    box.fill("40")
    press(east, "Raise")
    expect(button(north, "Call 30")).to_be_visible()
    assert north.evaluate(FITS_THE_SCREEN)
    audit(north)

    button(north, "All in").dblclick()
    press(north, "Yes, all in")
    press(east, "Fold")
    expect(east.locator("#latest")).to_contain_text("took the pot of 80: everyone else folded.")
    east.evaluate("document.getElementById('next-round').getAnimations()[0].finish()")
    expect(button(north, "Call 5")).to_be_visible()
