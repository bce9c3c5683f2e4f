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
    box.blur()
    box.click()
    east.keyboard.type("40")
    press(east, "Raise")
    expect(button(north, "Call 30")).to_be_visible()
    assert north.evaluate(FITS_THE_SCREEN)
    audit(north)

    button(north, "All in").dblclick()
    press(north, "Yes, all in")
    press(east, "Fold")
    expect(button(north, "Call 5")).to_be_visible(timeout=30_000)
    expect(east.locator("#last-result")).to_contain_text(
        "took the pot of 80: everyone else folded."
    )


def test_a_turn_at_ten_seats_fits_a_phone_and_a_laptop(new_page):
    page = new_table(new_page, "Texas hold'em")
    page.get_by_label("Your name").fill("Northwest by North")
    press(page, "Join")
    for number in range(1, 10):
        press(page, "Add computer")
        expect(page.get_by_role("list", name="Seats")).to_contain_text(f"Computer {number}")
    press(page, "Start")
    expect(page.locator("#felt")).to_be_visible()
    page.reload()  # Past the playback.
    expect(button(page, "Fold")).to_be_visible()
    assert page.evaluate(FITS_THE_SCREEN)
    page.set_viewport_size({"width": 1280, "height": 720})
    assert page.evaluate(FITS_THE_SCREEN)
