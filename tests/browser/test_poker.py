from pathlib import Path

from playwright.sync_api import expect

from tests.browser.audit import audit

HANDS = "Player;Cards\r\nZoë;3♥ J♠ 3♣ 7♣ 5♦\r\nJo;1H KS 9D 7C 2H\r\nAl;JH 2C JD 2H 4C\r\n"
LARGE = b"3H JS 3C 7C 5D\n" * 100_000


def upload(page, contents):
    file = {"name": "hands.csv", "mimeType": "text/csv", "buffer": contents}
    page.get_by_label("Hand file").set_input_files(file)
    page.get_by_role("button", name="Name the hands").click()


def test_a_file_is_named_filtered_downloaded_and_deleted_without_javascript(new_page):
    page = new_page("/poker/", java_script_enabled=False)
    upload(page, HANDS.encode("utf-16"))
    expect(page.locator("#line-2").get_by_role("img", name="jack of spades")).to_be_visible()
    expect(page.locator("#line-3")).to_contain_text('"1H" is not a card')

    page.get_by_label("Show").select_option("two-pair")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".lines > li")).to_contain_text(["jacks and twos"])
    expect(page.locator("#line-2")).to_have_count(0)

    with page.expect_download() as download:
        page.get_by_role("link", name="Download text").click()
    named = "3H JS 3C 7C 5D => One pair\nJH 2C JD 2H 4C => Two pair\n"
    assert Path(download.value.path()).read_text() == named

    page.get_by_text("Delete this file").click()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("alert")).to_contain_text("hands.csv has been deleted")


def test_a_large_upload_shows_progress_and_can_follow_a_refusal(new_page):
    page = new_page("/poker/")
    upload(page, b"%PDF-" + LARGE)
    expect(page.get_by_text("This is a PDF")).to_be_visible()

    page.evaluate("""() => addEventListener("submit", () => {
        sessionStorage.shown = document.querySelector("progress").checkVisibility();
    })""")
    upload(page, LARGE)
    expect(page.get_by_text("100,000 hands")).to_be_visible()
    assert page.evaluate("sessionStorage.shown") == "true"

    page.get_by_label("Go to line").fill("77777")
    page.get_by_role("button", name="Go", exact=True).click()
    expect(page.locator("#line-77777")).to_be_in_viewport()


def test_the_form_and_a_result_are_accessible_on_a_phone(new_page):
    page = new_page("/poker/")
    audit(page)
    page.get_by_label("Best five").check()
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator("#line-1 .marked")).to_have_count(5)
    audit(page)


def test_the_admin_shows_a_files_hands(new_page, admin_page):
    upload(page := new_page("/poker/"), HANDS.encode())
    expect(page.locator("#line-2")).to_be_visible()
    admin_page.get_by_role("link", name="Hand files").click()
    admin_page.get_by_role("link", name="hands.csv").first.click()
    expect(admin_page.locator("#lines")).to_be_visible()
    expect(admin_page.get_by_role("cell", name="JH 2C JD 2H 4C")).to_be_visible()
    expect(admin_page.get_by_role("cell", name="is not a card")).to_be_visible()
