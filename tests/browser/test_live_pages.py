"""What every room's page does with an update, a message and a tap."""

import pytest
from playwright.sync_api import expect

MORPH = """async ([before, after]) => {
  const scripts = document.querySelector("script[src*='/js/']").src;
  const { morph, parse } = await import(new URL("morph.js", scripts));
  const box = document.querySelector("main");
  if (before) morph(box, parse(before));
  if (after) morph(box, parse(after));
  return box.innerHTML;
}"""
FORM = """{}<form><p>{}</p>
  <input id="words" aria-label="Words">
  <select id="seat" aria-label="Seat"><option>Otter<option value="2">{}</select>
  {}
  <details><summary>More</summary>Folded</details>
</form>"""


def ticks(*cards):
    return "".join(f'<label><input type="checkbox" id="{card}">{card}</label>' for card in cards)


BEFORE = FORM.format("", "Some news to select", "Empty", ticks("AH", "2C", "3D"))
AFTER = FORM.format("<p>An offer</p>", "Some news to select", "Heron", ticks("3D", "2C"))


@pytest.fixture
def page(new_page):
    page = new_page("/")
    page.evaluate(MORPH, [BEFORE, None])
    return page


def update(page):
    page.evaluate(MORPH, [None, AFTER])


def test_an_update_keeps_typed_text_and_its_caret(page):
    page.get_by_label("Words").press_sequentially("good luck")
    page.keyboard.press("Home")
    update(page)
    page.keyboard.type("very ")
    expect(page.get_by_label("Words")).to_have_value("very good luck")


def test_an_update_leaves_an_open_list_open(page):
    page.get_by_label("Seat").click()
    expect(page.locator("select:open")).to_have_count(1)
    update(page)
    expect(page.locator("select:open")).to_contain_text("Heron")


def test_an_update_keeps_ticks_with_their_cards_and_unfolded_parts_open(page):
    page.get_by_label("AH").check()
    page.get_by_label("2C").check()
    page.get_by_text("More").click()
    update(page)
    expect(page.locator("label:has(:checked)")).to_have_text(["2C"])
    expect(page.get_by_text("Folded")).to_be_visible()


def test_an_update_keeps_selected_text(page):
    page.get_by_text("Some news").select_text()
    update(page)
    assert page.evaluate("String(getSelection())").strip() == "Some news to select"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('<p id="a"><b id="b">1</b></p>', '<b id="b"><i id="c"></i></b><p id="a">2</p>'),
        ('<div id="a"><div id="b"></div></div>', '<div id="b"><div id="a"></div></div>'),
        ('<i id="a"></i><i id="b"></i><i id="c"></i>', '<p><i id="c"></i></p><i id="a"></i>'),
        ('<p><i id="a"></i><i id="b"></i></p>', '<i id="b"></i><p>x<i id="a"></i></p>'),
        ('<svg viewBox="0 0 1 1"><g id="a"></g></svg>', '<svg viewBox="0 0 2 2"><g></g></svg>'),
        ('<p class="x" hidden="">1</p>', '<p title="y">2</p>text'),
    ],
)
def test_the_page_ends_up_as_it_was_sent(page, before, after):
    assert page.evaluate(MORPH, [before, after]) == after


@pytest.fixture
def players(new_page):
    host = new_page("/carrom/")
    host.get_by_role("button", name="New game").click()
    guest, late = new_page(host.url), new_page(host.url)
    return host, guest, late


def test_a_refusal_shows_though_an_update_took_its_form_away(players):
    _, guest, late = players
    held = []
    late.route("**/join/", lambda route: held.append(route))
    late.get_by_role("button", name="Join").click()
    guest.get_by_role("button", name="Join").click()
    expect(guest.get_by_role("button", name="Resign")).to_be_visible()
    held[0].continue_()
    expect(late.get_by_role("alert")).to_contain_text("Every seat is taken")
    expect(late.get_by_role("button", name="Join")).to_have_count(0)

    place = late.locator("#state").bounding_box()
    late.get_by_role("button", name="Dismiss").click()
    expect(late.get_by_role("alert")).to_be_empty()
    assert late.locator("#state").bounding_box() == place


def test_a_move_costs_its_maker_one_request(players):
    host, guest, _ = players
    guest.get_by_role("button", name="Join").click()
    strike = host.get_by_role("button", name="Strike", exact=True)
    expect(strike).to_be_enabled()
    asked = []
    host.on("request", lambda request: asked.append(request.url.split("/")[-2]))
    strike.click()
    for page in host, guest:
        expect(page.locator("#score-1")).to_have_text("1")
    assert asked == ["play"]
