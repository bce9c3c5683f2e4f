import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.poker.files import HOLDEM, PAIR, slow_file

HANDS = "Player;Cards\r\nZoë;3♥ J♠ 3♣ 7♣ 5♦\r\nJo;1H KS 9D 7C 2H\r\nAl;JH 2C JD 2H 4C\r\n"
LARGE = PAIR * 100_000

with_and_without_javascript = pytest.mark.parametrize("javascript", [True, False])


def upload(page, contents):
    file = {"name": "hands.csv", "mimeType": "text/csv", "buffer": contents}
    page.get_by_label("Hand file").set_input_files(file)
    page.get_by_role("button", name="Name the hands").click()


def paste(page, text):
    page.get_by_label("Or paste hands").fill(text)
    page.get_by_role("button", name="Name the hands").click()


def test_a_file_is_named_downloaded_renamed_and_deleted_without_javascript(new_page):
    page = new_page("/poker/", java_script_enabled=False)
    upload(page, HANDS.encode("utf-16"))
    expect(page.locator("#line-2").get_by_role("img", name="jack of spades")).to_be_visible()
    expect(page.locator("#line-2")).to_contain_text("Zoë")
    expect(page.locator("#line-3")).to_contain_text('"1H" is not a card')

    with page.expect_download() as download:
        page.get_by_role("link", name="Download text").click()
    named = "3H JS 3C 7C 5D => One pair\nJH 2C JD 2H 4C => Two pair\n"
    assert Path(download.value.path()).read_text() == named

    page.get_by_text("Rename this file").click()
    page.get_by_label("Name", exact=True).fill("Friday")
    page.get_by_role("button", name="Rename").click()
    page.get_by_text("Delete this file").click()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("alert")).to_contain_text("Friday has been deleted")


def test_the_answers_that_differ_are_shown_and_going_to_a_line_keeps_them(new_page):
    page = new_page("/poker/")
    paste(page, "3H JS 3C 7C 5D => pair\n3H JS 3C 7C 5D => flush\n" * 60)
    expect(page.get_by_text("60 of 120 differ")).to_be_visible()
    audit(page)

    page.get_by_label("Show").select_option("differing")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("#line-1")).to_have_count(0)
    page.get_by_label("Go to line").fill("118")
    page.get_by_role("button", name="Go", exact=True).click()
    expect(page.locator("#line-118")).to_be_in_viewport()
    expect(page.locator("#line-117")).to_have_count(0)


def test_a_large_upload_can_follow_a_refusal(new_page):
    page = new_page("/poker/")
    upload(page, b"%PDF-" + LARGE)
    expect(page.get_by_text("This is a PDF")).to_be_visible()
    upload(page, LARGE)
    expect(page.get_by_text("100,000 hands")).to_be_visible()


def test_a_long_upload_shows_how_far_it_is_and_is_cancelled(new_page, tmp_path):
    (path := tmp_path / "slow.txt").write_bytes(slow_file())
    page = new_page("/poker/")
    page.get_by_label("Hand file").set_input_files(path)
    page.get_by_role("button", name="Name the hands").click()
    expect(page.get_by_label("% done: Naming slow.txt")).to_be_in_viewport()

    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("That was cancelled")).to_be_visible()
    page.get_by_role("button", name="Try an example").click()
    expect(page.get_by_role("heading", name="Example hands")).to_be_visible()
    page.goto("/poker/")
    expect(page.get_by_text("slow.txt")).to_have_count(0)


@with_and_without_javascript
def test_a_refused_paste_stays_in_its_box(new_page, javascript):
    page = new_page("/poker/", java_script_enabled=javascript)
    paste(page, "\nFriday's hands")
    expect(page.get_by_text("No hand was found")).to_be_in_viewport()
    expect(page.get_by_label("Or paste hands")).to_have_value("\nFriday's hands")


def test_a_mark_follows_its_line_until_that_is_mended(new_page):
    page = new_page("/poker/")
    paste(page, "3H JS 3C 7C 5D\nAH KH QH JH\n2C 2D\n")
    page.get_by_role("link", name="Edit and retry").click()
    expect(page.locator("mark")).to_have_text(["2", "3"])
    audit(page)

    page.get_by_role("link", name="Line 2").click()
    page.keyboard.type(" TH\n9H 9D 3S 9S 9C")
    expect(page.locator("mark")).to_have_text(["4"])
    page.get_by_role("button", name="Name the hands").click()
    expect(page.get_by_text("3 hands, 1 invalid line")).to_be_visible()
    expect(page.locator("#line-2")).to_contain_text("Royal Flush")


@with_and_without_javascript
def test_holdem_pasted_as_five_cards_is_named_again_and_leads_to_its_odds(new_page, javascript):
    page = new_page("/poker/", java_script_enabled=javascript)
    paste(page, HOLDEM.decode())
    page.get_by_role("button", name="Name again as Hold'em").click()
    expect(page.get_by_text("Player 3 wins: Straight")).to_be_in_viewport()
    two, seven = (page.locator(f'[data-card="{card}"]').bounding_box() for card in ("2C", "7D"))
    assert seven["y"] < two["y"]

    page.get_by_role("link", name="On the turn").click()
    expect(page).to_have_url(re.compile("/poker/odds/.*board=2c7d9hJs$"))


@pytest.mark.parametrize("kind", ["Best five", "Showdown", "Omaha"])
def test_an_example_is_accessible_on_a_phone(new_page, kind):
    page = new_page("/poker/")
    page.get_by_label(kind, exact=True).check()
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator("#line-1")).to_be_in_viewport()
    audit(page)


def test_the_admin_shows_a_files_hands(new_page, admin_page):
    upload(page := new_page("/poker/"), HANDS.encode())
    expect(page.locator("#line-2")).to_be_visible()
    admin_page.get_by_role("link", name="Hand files").click()
    admin_page.get_by_role("link", name="hands.csv").first.click()
    expect(admin_page.locator("#lines")).to_be_visible()
    expect(admin_page.get_by_role("cell", name="JH 2C JD 2H 4C")).to_be_visible()
    expect(admin_page.get_by_role("cell", name="is not a card")).to_be_visible()
