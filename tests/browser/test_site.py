import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit, faults_of


@pytest.mark.parametrize(
    "path", ["/poker/rules/", "/carrom/rules/", "/carrom/upload/", "/no-such-page/"]
)
def test_a_plain_page_is_accessible_on_a_phone(new_page, path):
    audit(new_page(path, failures_expected=True))


def test_the_audit_finds_a_fault(new_page):
    page = new_page("/carrom/upload/")
    page.evaluate("document.querySelector('label').remove()")
    assert any("must have labels" in fault for fault in faults_of(page))


def test_the_home_page_leads_to_a_game_and_then_lists_it(new_page):
    page = new_page("/")
    page.get_by_role("link", name="Play carrom").click()
    page.get_by_label("Your name").fill("W" * 30)
    page.get_by_role("button", name="New game").click()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name="Tabletop").click()
    expect(page.get_by_role("link", name="v Player 2")).to_be_visible()
    audit(page)


def test_an_open_page_learns_that_the_admin_deleted_its_game(new_page, admin_page):
    page = new_page("/carrom/", failures_expected=True)
    page.get_by_label("Your name").fill("Doomed")
    page.get_by_role("button", name="New game").click()
    admin_page.goto("/admin/carrom/game/")
    admin_page.get_by_role("link", name="Doomed v").click()
    admin_page.get_by_role("link", name="Delete").click()
    admin_page.get_by_role("button", name="Yes, I’m sure").click()
    expect(page.get_by_role("heading", name="This has gone")).to_be_visible()
