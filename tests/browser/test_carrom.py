import re

from playwright.sync_api import expect

from tests.browser.audit import audit


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def status(page):
    return page.get_by_role("heading", level=1)


def start(new_page, *choices, **options):
    """Otter creates a game and Heron joins it."""
    otter = new_page("/carrom/", **options)
    otter.get_by_label("Your name").fill("Otter")
    for choice in choices:
        otter.get_by_label(choice).check()
    button(otter, "New game").click()
    heron = new_page(otter.get_by_label("Send this link").input_value(), **options)
    heron.get_by_label("Your name").fill("Heron")
    button(heron, "Join").click()
    return otter, heron


def test_two_players_and_a_watcher_follow_a_game_and_its_rematch(new_page, admin_page):
    otter, heron = start(new_page)
    expect(otter).to_have_title(re.compile("Your turn"))
    watcher = new_page(otter.url)
    expect(button(heron, "Strike")).to_be_disabled()
    expect(watcher.get_by_role("button")).to_have_count(0)

    button(otter, "Red strike").click()
    expect(heron.locator("#last-turn")).to_have_text("Otter: Red strike +3")
    expect(button(heron, "Red strike")).to_have_accessible_description("No red coin is left.")
    audit(heron)
    heron.keyboard.press("4")
    button(otter, "Multistrike").click()
    for page in otter, heron, watcher:
        expect(status(page)).to_have_text("Otter has won")

    expect(heron.locator("#ending")).to_contain_text("Otter has 5 points and leads by 6.")
    button(otter, "Take back").click()
    button(heron, "Accept").click()
    expect(status(watcher)).to_have_text("Otter’s turn")
    expect(watcher.locator(".taken-back")).to_contain_text("Multistrike")

    button(heron, "Resign").click()
    button(heron, "Yes, resign").click()
    expect(watcher.locator("#last-turn")).to_have_text("Heron resigned")

    button(otter, "Rematch").click()
    expect(button(heron, "Accept rematch")).to_be_visible()
    heron.reload()
    button(heron, "Accept rematch").click()
    expect(status(otter)).to_have_text("Heron’s turn")
    expect(heron.get_by_text("Series: Otter 1, Heron 0")).to_be_visible()
    assert otter.url == heron.url != watcher.url

    admin_page.get_by_role("link", name="Fouls").click()
    admin_page.get_by_role("link", name="Otter v Heron").first.click()
    expect(admin_page.get_by_role("row", name="Striker strike")).to_contain_text("Foul")


def test_the_pages_before_a_game_are_accessible_and_the_link_can_be_copied(new_page):
    page = new_page("/carrom/", permissions=["clipboard-read", "clipboard-write"])
    audit(page)
    button(page, "New game").click()
    button(page, "Copy link").click()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    expect(page.get_by_text("Phones can’t reach")).to_be_visible()
    audit(page)


def test_an_update_keeps_focus_and_what_is_being_typed(new_page):
    otter = new_page("/carrom/")
    button(otter, "New game").click()
    guest = new_page(otter.url)
    guest.get_by_label("Your name").press_sequentially("Her")

    otter.get_by_role("link", name="Move to another device").click()
    tablet = new_page(otter.get_by_label("Your private link").input_value())
    button(tablet, "Move my seat here").click()

    expect(guest.locator("#state")).to_have_attribute("data-version", "1")
    guest.keyboard.type("on")
    expect(guest.get_by_label("Your name")).to_have_value("Heron")


def test_a_game_goes_on_without_a_reload_after_the_server_is_killed(new_page, site):
    server = site.serve()
    otter, heron = start(new_page, base_url=server.url, failures_expected=True)
    button(otter, "Strike").click()
    expect(status(heron)).to_have_text("Your turn")
    otter.evaluate("window.neverReloaded = true")

    server.kill()
    expect(otter.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    expect(heron.get_by_text("Reconnecting")).to_be_hidden()
    button(heron, "Multistrike").click()

    expect(otter.locator("#score-2")).to_have_text("2")
    expect(otter.get_by_text("Reconnecting")).to_be_hidden()
    assert otter.evaluate("window.neverReloaded")


def test_ten_open_tabs_all_follow_the_game(new_page):
    otter, heron = start(new_page)
    tabs = [otter.context.new_page() for _ in range(9)]
    for tab in tabs:
        tab.goto(heron.url)
    button(tabs[-1], "Strike").click()
    for tab in [otter, *tabs]:
        expect(tab.locator("#score-1")).to_have_text("1")


def test_a_whole_game_and_its_replay_work_without_javascript(new_page):
    otter, heron = start(new_page, java_script_enabled=False)
    for page, outcome in [(otter, "Red strike"), (heron, "None"), (otter, "Multistrike")]:
        page.get_by_role("link", name="Refresh").click()
        button(page, outcome).click()
    expect(status(otter)).to_have_text("Otter has won")
    otter.get_by_role("link", name="Replay", exact=True).click()
    button(otter, "Previous").click()
    expect(otter.locator("#headline")).to_contain_text("Turn 2 of 3")


def test_a_take_back_moves_no_button_and_a_defunct_coin_asks_which(new_page):
    otter, heron = start(new_page)
    button(otter, "Strike").click()
    expect(status(heron)).to_have_text("Your turn")
    live_buttons = "buttons => buttons.map(button => [button.id, button.getBoundingClientRect()])"
    before = heron.locator("#state button:enabled").evaluate_all(live_buttons)

    button(otter, "Take back").click()
    expect(button(heron, "Accept")).to_be_in_viewport()
    after = heron.locator("#state button:enabled").evaluate_all(live_buttons)
    assert [place for place in after if place[0] not in ("accept", "decline")] == before

    button(heron, "Accept").click()
    button(otter, "Defunct coin").click()
    button(otter, "The red").click()
    expect(heron.locator(".coins-left")).to_contain_text("9 black and 0 red left")


def test_a_turn_pressed_as_a_take_back_is_asked_for_gets_a_message(new_page):
    otter, heron = start(new_page)
    button(otter, "Strike").click()
    held = []
    heron.route("**/play/", lambda route: held.append(route))
    button(heron, "Strike").click()
    button(otter, "Take back").click()
    expect(otter.locator("#take-back-news")).to_be_visible()
    held.pop().continue_()
    expect(heron.get_by_role("alert")).to_contain_text("Otter has just asked for a take-back")
    expect(heron.locator("#score-2")).to_have_text("0")
    button(heron, "Decline").click()
    expect(otter.locator("#state")).to_contain_text("Heron declined the take-back.")
    expect(button(otter, "Take back")).to_be_disabled()


def test_the_form_asks_only_what_applies_and_the_computer_plays_out_its_run(new_page):
    page = new_page("/carrom/")
    page.emulate_media(reduced_motion="reduce")
    expect(page.get_by_label("One board")).to_be_hidden()
    for choice in "Classic", "Computer", "Hard":
        page.get_by_label(choice).check()
    expect(page.get_by_label("A real one")).to_be_hidden()
    expect(page.get_by_label("One board")).to_be_checked()
    page.get_by_text("Who starts", exact=True).first.click()
    page.get_by_label("They do").check()
    button(page, "New game").click()
    expect(status(page)).to_have_text(re.compile("Your turn|has won"), timeout=60_000)
    expect(page.locator("#last-turn")).to_contain_text("Computer:")
