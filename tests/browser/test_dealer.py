import json

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.dealer import plain_checker


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def cards_of(page, name):
    return page.get_by_role("group", name=name, exact=True).locator("[data-card]")


def join(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Join")
    expect(page.get_by_role("group", name="Your hand")).to_be_visible()


def test_an_open_table_deals_refuses_and_re_deals(new_page):
    page = new_page("/dealer/")
    audit(page)
    press(page, "New table")
    page.get_by_text("Look at the deck").click()
    expect(page.get_by_role("img", name="king of diamonds")).to_be_visible()
    press(page, "Deal")
    expect(page.get_by_text("The deck is not shuffled. Shuffle before you deal.")).to_be_visible()

    press(page, "Shuffle")
    press(page, "Deal")
    expect(cards_of(page, "Player 4")).to_have_count(7)
    cards_of(page, "Player 3").first.click()
    press(page, "Play")
    expect(cards_of(page, "Player 3")).to_have_count(6)
    press(page, "Re-deal")
    expect(cards_of(page, "Player 3")).to_have_count(7)
    audit(page)

    page.get_by_role("link", name="Round 1").click()
    page.get_by_role("link", name="Next").click()
    expect(cards_of(page, "Pile")).to_have_count(1)
    audit(page)
    page.get_by_role("link", name="Every deal").click()
    expect(cards_of(page, "Player 1")).to_have_count(14)


def test_a_dealer_two_players_and_a_watcher_play_a_private_round(new_page):
    dealer = new_page("/dealer/")
    dealer.get_by_label("Private hands").check()
    press(dealer, "New table")
    link = dealer.get_by_label("Invite players").input_value()
    north, east, watcher = new_page(link), new_page(link), new_page(link)
    join(north, "North")
    join(east, "East")
    north.get_by_text("Check the shuffle").click()
    noted = north.locator("#next-commitment").inner_text()
    north.get_by_label("Your words").fill("red sky")
    press(north, "Add words")
    expect(dealer.locator("#log")).to_contain_text("“red sky”")
    press(dealer, "Re-deal")
    expect(cards_of(north, "Your hand")).to_have_count(7)

    # East's choice outlives North's moves.
    east.get_by_role("checkbox").first.check()
    north.get_by_role("button", name="Draw").click()
    expect(cards_of(north, "Your hand")).to_have_count(8)
    north.get_by_role("checkbox").first.press("Space")
    press(north, "Pass to")
    expect(cards_of(east, "Your hand")).to_have_count(8)
    expect(watcher.locator("#log")).to_contain_text("North passed a card to East.")
    expect(watcher.get_by_text("23 cards left")).to_be_visible()
    press(east, "Play")
    for page in (dealer, watcher):
        expect(page.locator("[data-card]")).to_have_count(1)
    audit(north)

    press(dealer, "Return cards")
    press(dealer, "Yes, return cards")
    watcher.get_by_role("link", name="Round 1").click()
    with watcher.expect_download() as download:
        watcher.get_by_role("link", name="Download record").click()
    record = json.loads(download.value.path().read_text())
    assert (record["commitment"], record["words"]) == (noted, ["red sky"])
    assert plain_checker.holds(record)


def test_a_private_round_can_be_played_without_javascript(new_page):
    page = new_page("/dealer/", java_script_enabled=False)
    page.get_by_label("Private hands").check()
    press(page, "New table")
    join(page, "North")
    for name in ("Shuffle", "Deal", "Turn up", "Take top"):
        press(page, name)
    expect(cards_of(page, "Your hand")).to_have_count(8)
    page.get_by_role("checkbox").first.check()
    page.keyboard.press("Enter")
    expect(cards_of(page, "Pile")).to_have_count(1)
    press(page, "Re-deal")
    press(page, "Yes, re-deal")
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
