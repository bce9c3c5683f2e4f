import json
import time

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.card_players import Players, button, cards_of, choose, faces_of, join, press
from tests.dealer import plain_checker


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


@pytest.mark.parametrize(("seconds_apart", "drawn"), [(0.12, 1), (0.33, 2)])
def test_a_double_click_draws_one_card_and_two_meant_taps_draw_two(new_page, seconds_apart, drawn):
    players = Players(new_page, "Any game", 2)
    north, east = players
    box, now = button(north, "Draw").bounding_box(), time.time()
    # The clicks carry their own times, so that a slow machine changes nothing.
    devtools = north.context.new_cdp_session(north)
    for count, timestamp in enumerate([now - seconds_apart, now], start=1):
        click = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": count}
        for half in "mousePressed", "mouseReleased":
            devtools.send(
                "Input.dispatchMouseEvent", click | {"type": half, "timestamp": timestamp}
            )
        expect(north.locator("#room")).not_to_contain_class("waiting")
    press(north, "Sort by suit")
    expect(east.locator("#log li").first).to_have_text("North sorted their hand.")
    expect(cards_of(north, "Your hand")).to_have_count(7 + drawn)


def test_sorting_keeps_the_chosen_cards_and_the_seat_to_pass_to(new_page):
    players = Players(new_page, "Any game", 3)
    north, _, south = players
    choose(north, *(chosen := faces_of(north, "Your hand")[2:4]))
    north.get_by_label("Seat to pass to").select_option(label="South")
    players.press(north, "Sort by suit")
    players.press(north, "Pass to")
    assert set(faces_of(south, "Your hand")[7:]) == set(chosen)


def test_a_card_is_dragged_along_the_hand_and_travels_when_it_is_played(new_page):
    players = Players(new_page, "Any game", 2, reduced_motion="no-preference")
    north, east = players
    first, second, third, *rest = faces_of(north, "Your hand")
    boxes = north.get_by_role("checkbox")
    boxes.first.drag_to(boxes.nth(2))
    players.moved()
    expect(north.get_by_role("checkbox", checked=True)).to_have_count(0)
    north.reload()
    assert faces_of(north, "Your hand") == [second, third, first, *rest]

    east.evaluate("""document.addEventListener("room:updated", () => {
      window.travelling = document.getAnimations().map(({ effect }) => effect.target.dataset.card);
    })""")
    choose(north, third)
    players.press(north, "Play")
    assert third in east.evaluate("travelling")


def test_words_typed_for_one_shuffle_do_not_go_to_the_next(new_page):
    players = Players(new_page, "Any game", 2)
    north, east = players
    east.get_by_text("Check the shuffle").click()
    east.get_by_label("Your words").fill("red sky")
    press(north, "Re-deal")
    players.press(north, "Yes, re-deal")
    press(east, "Add words")
    expect(east.get_by_text("That shuffle has been made")).to_be_visible()
    expect(east.locator("#room")).not_to_contain_class("waiting")
    players.press(east, "Add words")
    expect(north.locator("#log")).to_contain_text("“red sky”")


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


def test_a_re_deal_drops_chosen_cards_and_an_abandoned_score_does_not_hold_its_row(new_page):
    page = new_page("/dealer/")
    page.get_by_label("Cards each").fill("13")
    press(page, "New table")
    press(page, "Re-deal")
    expect(cards_of(page, "Player 1")).to_have_count(13)
    page.get_by_text("Score pad").click()
    page.locator('[name="points:Player 1"]').fill("5")
    page.evaluate("document.querySelectorAll('[name=cards]').forEach(card => card.checked = true)")
    press(page, "Re-deal")
    expect(page.get_by_label("Round", exact=True)).to_have_value("2")
    expect(page.locator('[name="points:Player 1"]')).to_be_empty()
    expect(page.locator("[name=cards]:checked")).to_have_count(0)
