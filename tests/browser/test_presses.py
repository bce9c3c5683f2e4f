"""What a press does on a slow line, on a broken one, and in an old browser."""

from playwright.sync_api import expect

OLD_SAFARI = "delete HTMLFormElement.prototype.requestSubmit"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def scorekeeper(new_page, **options):
    page = new_page("/carrom/", **options)
    page.locator("[name=opponent][value=here]").check()
    button(page, "New game").click()
    expect(button(page, "Strike")).to_be_enabled()
    return page


def test_on_a_slow_line_a_press_shows_and_counts_once_and_the_next_waits_its_turn(new_page):
    page = new_page("/dealer/")
    with page.expect_navigation():  # Until it has loaded, the table has only plain forms.
        page.locator("form.game-form button.primary").click()
    held = []
    page.route("**/shuffle/", lambda route: held.append(route))
    for name in "Shuffle", "Shuffle", "Deal":
        button(page, name).press("Enter")
        expect(button(page, name)).to_have_attribute("aria-busy", "true")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.locator("#state")).to_have_attribute("data-version", "2")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert len(held) == 1


def test_a_press_that_had_no_answer_says_so_until_the_page_is_back(new_page):
    page = scorekeeper(new_page, failures_expected=True)
    page.context.set_offline(True)
    button(page, "Strike").click()
    expect(page.get_by_role("alert")).to_contain_text("The server did not answer")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("did not get through")
    button(page, "Strike").click()
    expect(page.locator("#score-1")).to_have_text("1")
    expect(page.get_by_role("alert")).to_be_empty()


def test_enter_in_a_tick_box_ticks_it_and_presses_no_button(new_page):
    page = new_page("/")
    page.evaluate("""document.querySelector("main").innerHTML = `<form action="/poker/">
        <button>One</button><button>Other</button><input type="checkbox"></form>`""")
    page.get_by_role("checkbox").press("Enter")
    expect(page.get_by_role("checkbox")).to_be_checked()


def test_a_browser_that_is_too_old_for_the_script_plays_by_the_plain_forms(browser, server):
    with browser.new_context(base_url=server.url) as context:
        context.add_init_script(OLD_SAFARI)

        def open_page(path):
            (page := context.new_page()).goto(path)
            return page

        page = scorekeeper(open_page)
        with page.expect_navigation():
            button(page, "Strike").click()
        expect(page.locator("#score-1")).to_have_text("1")
        expect(page.get_by_text("This browser is too old")).to_be_visible()

        page = open_page("/")
        button(page, "Carrom against the computer").click()
        expect(page.locator("#grip")).to_be_visible()
        page.locator("#board").press("Enter")
        expect(page.locator(".turns")).to_be_visible()


def test_a_form_that_a_script_sends_leaves_a_question_open(new_page):
    page = scorekeeper(new_page)
    button(page, "Resign").click()
    expect(page.get_by_role("alertdialog")).to_be_visible()
    expect(page.locator("#room")).not_to_have_class("waiting")
    page.locator("#outcome-1").evaluate("""button => {
        button.form.dataset.automatic = "";
        button.click();
    }""")
    expect(page.locator("#score-1")).to_have_text("1")
    expect(page.get_by_role("alertdialog")).to_be_visible()
