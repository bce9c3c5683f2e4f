"""Games under a referee, on phones."""

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.card_players import FITS_THE_SCREEN, button, cards_of, press

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
# Notes each table that is shown, and hurries on to the next.
WATCH = """() => {
  window.tricks = [];
  new MutationObserver(() => {
    const count = document.getElementById("trick")?.dataset.count;
    if (count !== tricks.at(-1)) tricks.push(count);
    const tap = new MouseEvent("click", { bubbles: true, detail: 1 });
    document.getElementById("latest")?.dispatchEvent(tap);
  }).observe(document.getElementById("stage"), { subtree: true, attributes: true });
}"""


def new_table(new_page, game, **options):
    page = new_page("/dealer/", **SMALL_PHONE, **options)
    page.get_by_label("Game", exact=True).select_option(label=game)
    press(page, "New table")
    return page


def choose_playable(page, count):
    for number in range(count):
        page.locator("[data-playable]").nth(number).click()


def test_someone_alone_plays_hearts_two_taps_a_card_and_sees_each_reply(new_page):
    page = new_table(new_page, "Hearts")
    page.evaluate(WATCH)
    press(page, "Start")
    expect(page.locator("#prompt")).to_have_text("Choose three cards to pass to the left.")
    choose_playable(page, 3)
    press(page, "Pass")
    expect(page.locator(".is-new")).to_have_count(3)

    held, forbidden = 13, page.locator("[data-why-not]")
    while held > 11 or not forbidden.count():
        choose_playable(page, 1)
        button(page, "Play").dblclick()
        expect(page.locator("#own-hand input")).to_have_count(held := held - 1)
    assert "".join(filter(None, page.evaluate("tricks"))).startswith("01234" * 2)

    forbidden.first.click()
    expect(page.locator("#prompt")).to_have_text(forbidden.first.get_attribute("data-why-not"))
    expect(page.locator("#own-hand :checked")).to_have_count(0)
    assert page.evaluate(FITS_THE_SCREEN)
    audit(page)


def test_a_friend_takes_the_computers_place_and_plays_by_keyboard(new_page):
    host = new_table(new_page, "Gin Rummy")
    host.get_by_label("Your name").fill("North")
    press(host, "Start")
    expect(cards_of(host, "Your hand")).to_have_count(10)
    friend = new_page(host.url, **SMALL_PHONE)
    friend.get_by_label("Your name").fill("East")
    friend.keyboard.press("Enter")
    expect(friend.locator("#prompt")).to_have_text("Waiting for North.")
    press(host, "Pass")

    button(friend, "Take").press("Enter")
    expect(friend.locator("[data-playable] input").first).to_be_focused()
    friend.keyboard.press("Space")
    friend.keyboard.press("Enter")
    if cards_of(friend, "Your hand").count() == 11 and button(friend, "Knock").count():
        press(friend, "Discard")  # With a choice of two, Enter presses neither.
    expect(host.locator("#announcer")).to_contain_text("East discarded the")


def test_go_fish_is_played_without_javascript(new_page):
    page = new_table(new_page, "Go Fish", java_script_enabled=False)
    press(page, "Start")
    press(page, "Hint")
    expect(page.locator("#own-hand :checked")).to_have_count(1)
    assert page.evaluate(FITS_THE_SCREEN)
    press(page, "Ask Computer 1")
    expect(page.locator("#log")).to_contain_text("You asked Computer 1 for")
