"""The board on screen. Touches go through Chromium's own input, so they scroll as a finger does."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.test_carrom import button, start, status

SMALL_PHONE = {"viewport": {"width": 320, "height": 560}, "has_touch": True, "is_mobile": True}
# Counts what the page asks of the speaker and the motor, and lets both go ahead.
LISTEN = """
  Object.assign(window, { tones: [], buzzes: 0 });
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) {
    tones.push(this.type);
    start.call(this, when);
  };
  navigator.vibrate = () => ++window.buzzes;
"""
WATCH_THE_BOARD = """
  window.hasMoved = false;
  new MutationObserver((changes) => {
    hasMoved ||= changes.some(({ target }) => target.matches("#discs > *"));
  }).observe(document, { subtree: true, attributeFilter: ["transform"] });
"""


class Finger:
    def __init__(self, page):
        self.page = page
        self.session = page.context.new_cdp_session(page)

    def send(self, type, *points):
        touches = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
        self.session.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": touches})

    def drag(self, start, *stops, steps=5):
        """Touch, and move through these offsets from the start, without letting go."""
        self.send("touchStart", start)
        for before, after in zip([(0, 0), *stops], stops, strict=False):
            for step in range(1, steps + 1):
                moved = zip(start, before, after, strict=True)
                self.send("touchMove", [at + a + (b - a) * step / steps for at, a, b in moved])
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def lift(self):
        self.send("touchEnd")

    def let_go(self):
        """Lift after too long to be taken for a flick."""
        self.page.wait_for_timeout(420)
        self.lift()

    def flick(self, start, dy, seconds):
        """The events carry their own times, so that a busy machine cannot slow the flick."""
        (x, y), now = start, self.page.evaluate("Date.now() / 1000")
        for type, points, delay in [
            ("touchStart", [{"x": x, "y": y}], 0),
            ("touchMove", [{"x": x, "y": y + dy}], seconds / 2),
            ("touchEnd", [], seconds),
        ]:
            event = {"type": type, "touchPoints": points, "timestamp": now + delay}
            self.session.send("Input.dispatchTouchEvent", event)


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def coins(page):
    return page.locator("[data-coin]").evaluate_all(
        "coins => coins.map(coin => ['data-coin', 'x', 'y'].map(name => +coin.getAttribute(name)))"
    )


def aim(page):
    return [
        float(page.locator(f"#{name}").input_value()) for name in ("position", "angle", "power")
    ]


def turns(page):
    return page.locator(".turns tbody tr")


def posts_of(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.post_data))
    return posts


def against_the_computer(new_page, rules="Clean Strike", **options):
    page = new_page(**options)
    page.add_init_script(LISTEN)
    page.goto("/carrom/")
    for choice in rules, "Computer":
        page.get_by_role("radio", name=choice).check()
    button(page, "New game").click()
    expect(page.locator("#grip")).to_be_visible()
    return page


@pytest.fixture
def phone(new_page):
    return against_the_computer(new_page, **SMALL_PHONE)


def test_a_swipe_that_begins_beside_the_striker_scrolls_and_does_not_shoot(phone):
    finger, posts, before = Finger(phone), posts_of(phone), aim(phone)
    for dx, dy in (-120, 0), (50, 10), (0, 50):
        phone.evaluate("scrollTo(0, 0)")
        (x, y), scrolled = centre(phone, "#striker"), phone.evaluate("scrollY")
        finger.drag((x + dx, y + dy), (0, -90), (0, -90))
        phone.wait_for_timeout(150)  # A finger that has stopped leaves no fling.
        finger.lift()
        assert phone.evaluate("scrollY") > scrolled + 50
    assert (posts, aim(phone)) == ([], before)


def test_a_flick_from_the_striker_does_not_shoot_but_a_slow_pull_does(phone):
    finger, posts = Finger(phone), posts_of(phone)
    for scrolled, dy, seconds in (0, -120, 0.3), (0, 90, 0.1), (60, 90, 0.3):
        phone.evaluate("y => scrollTo(0, y)", scrolled)
        finger.flick(centre(phone, "#striker"), dy, seconds)
        assert (aim(phone), posts) == ([0, 0, 50], [])

    finger.drag(centre(phone, "#striker"), (0, -60))
    finger.let_go()
    expect(turns(phone)).to_have_count(2)
    assert "angle=180" in posts[0].replace("-", "")


def test_a_pull_reaches_full_power_before_the_edge_of_a_small_screen(phone):
    finger, posts = Finger(phone), posts_of(phone)
    x, y = centre(phone, "#striker")
    finger.drag((x, y), (0, 550 - y))
    assert aim(phone)[2] == 100
    finger.send("touchCancel")
    finger.drag((x, y), (-95, 0))
    finger.lift()
    assert aim(phone)[0] < -0.9
    x, y = centre(phone, "#striker")
    finger.drag((x, y), (10 - x, 50))
    finger.let_go()
    expect(turns(phone).first).to_be_visible()
    assert ["power=100" in post for post in posts] == [True]


def test_a_slide_stays_a_slide_and_a_shallow_pull_stays_a_pull(phone):
    finger, posts = Finger(phone), posts_of(phone)
    for path, position in [
        ([(40, 10), (70, 32)], 0.8),
        ([(-40, -10), (-70, -50)], 0),
        ([(70, 0), (70, 60)], 0.8),
        ([(-20, 14), (-70, 4)], 0.8),  # A pull that ends flat does nothing.
    ]:
        finger.drag(centre(phone, "#striker"), *path)
        finger.let_go()
        assert (aim(phone), posts) == ([pytest.approx(position, abs=0.05), 0, 50], [])

    place = aim(phone)[0]
    finger.drag(centre(phone, "#striker"), (-100, 48), steps=20)
    position, angle, _ = aim(phone)
    assert (position, angle) == (place, pytest.approx(64.4, abs=1))
    finger.let_go()
    expect(turns(phone).first).to_be_visible()
    assert [f"position={place}&angle={angle}" in post for post in posts] == [True]


def test_coming_back_or_a_second_finger_calls_a_shot_off(phone):
    finger, posts, (x, y) = Finger(phone), posts_of(phone), centre(phone, "#striker")
    finger.drag((x, y), (15, 50), (0, 0))
    finger.lift()
    finger.drag((x, y), (15, 50))
    assert aim(phone)[1] < -10
    finger.send("touchStart", (x + 15, y + 50), (60, y - 150))
    finger.lift()
    assert (aim(phone), posts) == ([0, 0, 50], [])


def test_a_tap_near_the_baseline_aims(phone):
    x, y = centre(phone, "#striker")
    for dx, dy, angle in (100, 0, 90), (-35, 35, -135), (30, -30, 45):
        phone.touchscreen.tap(x + dx, y + dy)
        assert aim(phone) == [0, pytest.approx(angle, abs=2), 50]


def test_a_turn_fits_the_screen_whatever_the_names_and_the_board_fills_it(new_page):
    phone = new_page("/carrom/", **SMALL_PHONE)
    phone.get_by_label("Your name").fill("Otter of the Upper River Bank")
    for choice in "Someone at this device", "On screen":
        phone.get_by_role("radio", name=choice).check()
    button(phone, "New game").click()
    for width, height, least in (360, 640, 355), (320, 560, 300), (640, 360, 320), (1280, 800, 700):
        phone.set_viewport_size({"width": width, "height": height})
        for selector in ".sides", "h1", "#board", "#shoot":
            expect(phone.locator(selector)).to_be_in_viewport(ratio=0.99)
        assert phone.locator("#board").bounding_box()["width"] >= least


def test_in_classic_the_striker_skips_the_edge_of_a_base_circle(new_page):
    page = against_the_computer(new_page, "Classic", **SMALL_PHONE)
    finger = Finger(page)
    finger.drag(centre(page, "#striker"), (77, 0))
    finger.lift()
    places = [aim(page)[0]]
    for key in "dad":
        page.locator("#board").press(key)
        places.append(aim(page)[0])
    assert places == [0.833, 1, 0.833, 1]


def test_the_lesson_is_shown_once_and_the_numbers_are_folded_away(phone):
    lesson = phone.get_by_role("note", name="How to shoot")
    expect(lesson).to_be_visible()
    expect(phone.get_by_label("Angle")).to_be_hidden()
    audit(phone)
    button(phone, "Got it").tap()
    expect(lesson).to_be_hidden()

    phone.goto("/carrom/")
    phone.get_by_role("radio", name="Computer").check()
    button(phone, "New game").tap()
    expect(phone.locator("#grip")).to_be_visible()
    expect(lesson).to_be_hidden()
    phone.get_by_text("Numbers and help").tap()
    phone.get_by_label("How hard").fill("70")
    expect(phone.get_by_label("Power")).to_have_value("70")


def test_a_player_is_told_their_own_score_before_the_reply_and_after_it(phone):
    phone.get_by_label("How hard").fill("0")
    button(phone, "Shoot").tap()
    expect(phone.locator("#shot-caption")).to_contain_text("Nothing pocketed")
    expect(phone.locator("#last-turn")).to_contain_text("Computer:")
    expect(phone.get_by_text("Your shot: Nothing pocketed")).to_be_visible()
    expect(phone.get_by_role("note", name="How to shoot")).to_be_hidden()


def test_the_computers_break_is_shown_and_a_rematch_still_fits_the_screen(phone):
    phone.add_init_script(WATCH_THE_BOARD)
    for name in "Resign", "Yes, resign", "Rematch":
        button(phone, name).tap()
    expect(phone.get_by_text("Series:")).to_be_visible()
    expect(phone.locator("#grip")).to_be_visible()
    assert phone.evaluate("hasMoved")
    expect(phone.locator("#shoot")).to_be_in_viewport(ratio=0.99)


def test_shots_sound_and_a_turn_buzzes_until_the_switch_is_turned_off(phone):
    # From the middle of the baseline, this sends the striker straight into a far pocket.
    phone.get_by_text("Numbers and help").tap()
    phone.get_by_label("Angle").fill("30.1")
    button(phone, "Shoot").tap()
    expect(turns(phone).last).to_contain_text("Striker strike")
    assert phone.evaluate("[new Set(tones).size, buzzes]") == [2, 1]

    phone.get_by_role("switch", name="Sound and vibration").uncheck()
    phone.reload()
    expect(phone.get_by_role("switch")).not_to_be_checked()
    button(phone, "Shoot").tap()
    expect(turns(phone)).not_to_have_count(2)
    assert phone.evaluate("[tones.length, buzzes]") == [0, 0]


def test_shots_by_mouse_and_by_keyboard_leave_both_browsers_the_same_board(new_page):
    otter, heron = start(new_page, "On screen")
    expect(status(otter)).to_have_text("Your turn")
    at_start, (x, y) = coins(otter), centre(otter, "#striker")
    otter.mouse.move(x, y)
    otter.mouse.down()
    otter.mouse.move(x + 3, y + 90, steps=4)
    otter.mouse.up()
    expect(heron.locator("#board")).to_have_class(re.compile("moving"))
    expect(status(heron)).to_have_text("Your turn")

    heron.locator("#board").focus()
    for key in "ArrowRight", "Shift+ArrowRight", "ArrowDown":
        heron.keyboard.press(key)
    assert aim(heron)[1:] == [1.1, 45]
    heron.keyboard.press("Enter")

    for page in otter, heron:
        expect(turns(page)).to_have_count(2)
    assert coins(otter) == coins(heron) != at_start
    otter.locator("#board").press("ArrowRight")
    assert aim(otter)[1:] == [1, 50]  # One step, from a fresh aim, however many updates came.


def test_shooting_without_javascript_shows_the_paths(new_page):
    otter, heron = start(new_page, "On screen", java_script_enabled=False)
    otter.reload()
    otter.get_by_label("Power").fill("101")
    button(otter, "Shoot").click()
    expect(otter.get_by_role("alert")).to_contain_text("100")
    button(otter, "Shoot").click()
    heron.reload()
    expect(heron.locator(".paths .coin").first).to_be_visible()
    assert coins(otter) == coins(heron)


def test_the_computer_replies_and_a_take_back_undoes_both_shots(new_page):
    page = against_the_computer(new_page, reduced_motion="reduce")
    at_start = coins(page)
    button(page, "Shoot").click()
    expect(page.locator("#last-turn")).to_contain_text("Computer:")
    expect(page.locator(".paths .coin").first).to_be_visible()
    button(page, "Take back").click()
    expect(page.locator(".taken-back")).to_have_count(2)
    assert coins(page) == at_start
