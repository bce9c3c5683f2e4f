"""Goes to every kind of page as a visitor would: by making some records, and following links.

A scene is given a way to open browsers and a new server. It stops at each state of a page by
yielding it, so that tests and benchmarks can look at it.
"""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import Page, expect

from tabletop.core.tokens import digest
from tests.browser.first_admin import create_admin, first_admin_link

LINKS = "links => links.filter(link => link.origin === location.origin).map(link => link.href)"
WIDEST_NAME = "W" * 30
UNTIDY_HANDS = f"""Player,Cards,Expected
{WIDEST_NAME},3H JS 3C 7C 5D,One pair
Wren,1H KS 9D 7C 2H,High card
Vole,JH 2C JD 2H 4C,Flush
"""
NEVER_POST = """() => {
  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) { if (!body) send.call(this); };
}"""
START_A_JOB = """
from datetime import timedelta
from django.utils import timezone
from tabletop.models import Job
later = timezone.now() + timedelta(hours=1)
Job.objects.create(owner={!r}, label="hands of the year.txt", fraction_done=0.4, seen_at=later)
"""


class Stop(NamedTuple):
    name: str
    page: Page


def route_of(url):
    """What pages of one kind have in common: the path, with no links or numbers in it."""
    return re.sub(r"(?<=/)(\w{26}|\d+|LINK|KEY)(?=/)", "*", urlsplit(url).path)


def follow_links(page, wanted):
    """Stop at one page of each route that ``wanted`` matches and that links lead to from here."""
    seen, waiting = {route_of(page.url)}, []
    while True:
        for link in page.locator("a[href]").evaluate_all(LINKS):
            if (route := route_of(link)) not in seen and re.match(wanted, route):
                seen.add(route)
                if "text/html" in page.request.get(link).headers["content-type"]:
                    waiting.append(link)
        if not waiting:
            return
        assert page.goto(waiting.pop(0)).ok, page.url
        yield Stop(route_of(page.url), page)


def press(page, name):
    """Press a button, and wait for what the server makes of it."""
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_role("button", name=name, exact=True).first.click()


def reach(page, text):
    """Wait for a page that shows this."""
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()
    page.wait_for_load_state()


def shared_path(page):
    return urlsplit(page.locator("#share-link").input_value()).path


def poker(new_page, server):
    page = new_page("/poker/")
    yield Stop("poker's first page", page)
    press(page, "Name the hands")
    page.locator(".errorlist").wait_for()
    yield Stop("a refused form", page)
    for kind in ["best", "omaha"]:
        page.goto("/poker/")
        page.locator(f"[name=kind][value={kind}]").check()
        page.get_by_text("Try a large file").click()
        press(page, "Random file")
        reach(page, "Download CSV")
        yield Stop(f"many lines of {kind}", page)
    page.goto("/poker/")
    page.locator("textarea").fill(UNTIDY_HANDS)
    press(page, "Name the hands")
    reach(page, "1 invalid line")
    yield Stop("a few hands, and a mistake", page)
    yield from follow_links(page, r"/poker/.")
    page.goto("/poker/odds/?hand=AhKh&hand=QsQc&board=2h7hJc")
    yield Stop("odds on the flop", page)
    page.goto("/poker/odds/?hand=JsJh&hand=AK,Th9h&hand=&board=2h7hJc")
    yield Stop("odds of a range", page)


def new_table(page, game, private=False):
    page.goto("/dealer/")
    page.get_by_label("Game", exact=True).select_option(label=game)
    if (referee := page.get_by_label("Referee")).is_visible():
        referee.uncheck()
    page.get_by_label("Private hands").set_checked(private)
    press(page, "New table")
    reach(page, "The deck is fresh")


def deal(page):
    press(page, "Shuffle")
    page.reload()
    press(page, "Deal")
    page.locator("[name=cards]").first.wait_for()


def dealer(new_page, server):
    page = new_page("/dealer/")
    yield Stop("the dealer's first page", page)
    for game in ["Any game", "Texas hold'em", "Rummy with jokers"]:
        new_table(page, game)
        deal(page)
        yield Stop(f"an open table of {game}", page)

    new_table(page, "Hearts", private=True)
    yield Stop("a new table", page)
    guests = [new_page(page.url) for _ in range(3)]
    yield Stop("an invitation to a table", guests[0])
    for player, name in zip([page, *guests], ["Otter", WIDEST_NAME, "Wren", "Vole"], strict=True):
        player.get_by_label("Your name").fill(name)
        press(player, "Join")
    page.reload()
    deal(page)
    for player in guests:
        player.locator("[name=cards]").first.check()
        press(player, "Play")
    page.reload()
    yield Stop("a trick of Hearts", page)
    press(page, "Re-deal")
    reach(page, "End the round?")
    yield Stop("ending a round", page)
    press(page, "Yes, re-deal")
    reach(page, "Earlier deals")
    yield from follow_links(page, r"/dealer/.")


def refereed(new_page, server):
    page = new_page("/dealer/")
    page.get_by_label("Game", exact=True).select_option(label="Gin Rummy")
    press(page, "New table")
    yield Stop("a refereed table before the start", page)
    page.get_by_label("Your name").fill(WIDEST_NAME)
    press(page, "Join")
    press(page, "Start")
    page.get_by_role("link", name="Scores").wait_for()
    page.goto(f"{page.url}hint/")
    yield Stop("a hint in Gin Rummy", page)
    page.get_by_text("Your seat").click()
    press(page, "Leave")
    press(page, "Yes, leave")
    page.reload()
    yield Stop("the end of a refereed round", page)
    page.get_by_role("link", name="Replay this round").click()
    yield Stop("a refereed round's steps", page)


def holdem(new_page, server):
    page = new_page("/dealer/")
    page.get_by_label("Game", exact=True).select_option(label="Texas hold'em")
    page.get_by_text("Chips and blinds").click()
    yield Stop("choosing chips and blinds", page)
    press(page, "New table")
    page.get_by_label("Your name").fill(WIDEST_NAME)
    press(page, "Join")
    for number in range(1, 10):
        press(page, "Add computer")
        page.get_by_role("list", name="Seats").get_by_text(f"Computer {number}").wait_for()
    press(page, "Start")
    page.reload()
    page.get_by_text("Game and seats").click()
    yield Stop("a turn in hold'em, with ten seats", page)
    press(page, "End evening")
    press(page, "Yes, end evening")
    press(page, "Fold")
    page.reload()
    yield Stop("the end of an evening of hold'em", page)
    page.get_by_role("link", name="See the evening").click()
    yield Stop("the page of that evening", page)
    page.get_by_role("link", name="Hand 1", exact=True).click()
    yield Stop("a hand's steps", page)


def carrom(new_page, server):
    page = new_page("/carrom/")
    yield Stop("carrom's first page", page)
    page.get_by_label("Your name").fill(WIDEST_NAME)
    press(page, "New game")
    reach(page, "Send this link")
    yield Stop("a game that waits", page)
    guest = new_page(page.url)
    yield Stop("an invitation to a game", guest)
    press(guest, "Join")
    for player, outcome in [(page, "Red strike"), (guest, "Striker strike")]:
        reach(player, "Your turn")
        press(player, outcome)
    reach(page, "Your turn")
    yield Stop("a game on a real board", page)
    guest.get_by_role("button", name="Resign").click()
    reach(guest, "Resign this game?")
    yield Stop("resigning", guest)
    press(page, "Multistrike")
    reach(page, "has won")
    yield Stop("a finished game", page)
    yield from follow_links(page, r"/carrom/(\*|upload|rules)/")
    guest.goto(page.url.partition("/carrom/")[0] + "/carrom/")
    guest.get_by_label("Computer").check()
    press(guest, "New game")
    press(guest, "Shoot")
    reach(guest, "Your shot:")
    yield Stop("a game on screen", guest)
    guest.get_by_role("link", name="Replay and downloads").click()
    reach(guest, "Previous")
    yield Stop("a replay on screen", guest)
    page.goto(page.url.partition("/carrom/")[0] + "/carrom/")
    page.get_by_label("Classic").check()
    page.get_by_label("Someone at this device").check()
    press(page, "New game")
    for choice in WIDEST_NAME, "7", "Winner":
        page.get_by_label(choice, exact=True).check()
    press(page, "Record board")
    reach(page, "wins board 1")
    yield Stop("a score card", page)


def clubs(new_page, server):
    page = new_page("/carrom/clubs/")
    yield Stop("the clubs' first page", page)
    page.get_by_label("Players").fill(f"Otter\nHeron\nWren\nVole\n{WIDEST_NAME}")
    press(page, "New club")
    reach(page, "The first evening")
    club = page.url
    yield Stop("a new club", page)
    press(page, "New evening")
    page.locator(".boards a").first.click()
    reach(page, "Both play on this device")
    yield Stop("a club's game that waits", page)
    press(page, "Both play on this device")
    for outcome in ["Red strike", "None", "Multistrike"]:
        press(page, outcome)
        page.reload()
    yield Stop("a club's finished game", page)
    yield from follow_links(page, r"/carrom/(clubs/\*|\*/(organise|evening|result))/")
    page.goto(club)
    page.get_by_label("Knockout").check()
    press(page, "New evening")
    reach(page, "Quarter-finals")
    yield Stop("a knockout", page)
    page.get_by_role("link", name="Big screen").click()
    reach(page, "Bracket")
    yield Stop("a knockout's big screen", page)


def site(new_page, server):
    page = new_page("/")
    yield Stop("the home page", page)
    for path, button in [("/dealer/", "New table"), ("/carrom/", "New game")] * 2:
        page.goto(path)
        press(page, button)
        page.locator("#state").wait_for()
    page.get_by_role("link", name="Move to another device").click()
    reach(page, "Your private link")
    yield Stop("a seat's link", page)
    yield Stop("a seat's link, opened", new_page(shared_path(page)))
    page.goto("/mine/carrom/")
    yield Stop("a list of games", page)
    page.goto("/mine/poker/")
    yield Stop("an empty list", page)
    page.goto("/")
    yield Stop("the home page, with play under way", page)


def devices(new_page, server):
    page = new_page("/")
    press(page, "Use on another device")
    reach(page, "Your private link")
    yield Stop("a device link", page)
    link = shared_path(page)
    other = new_page(link, failures_expected=True)
    yield Stop("a device link, opened", other)
    press(other, "Use this device too")
    reach(other, "now on both devices")
    yield Stop("a message", other)
    other.goto(link)
    yield Stop("a device link, used already", other)
    page.reload()
    reach(page, "Make a link")
    yield Stop("another device, and no link", page)
    press(page, "Make a recovery link")
    page.locator("#share-link").wait_for()
    yield Stop("a recovery link", page)
    other.goto("/no-such-page/")
    yield Stop("a missing page", other)


def long_work(new_page, server):
    """A real job would end while it was being looked at, so this one is only a row."""
    page = new_page("/jobs/")
    yield Stop("no work under way", page)
    [token] = [each["value"] for each in page.context.cookies() if each["name"] == "tabletop"]
    server.site.python(START_A_JOB.format(digest(token)))
    page.reload()
    yield Stop("work under way", page)
    page.goto("/poker/")
    page.evaluate(NEVER_POST)  # So the upload never ends.
    page.get_by_role("button", name="Try an example").click()
    reach(page, "40% done")
    yield Stop("progress over a form", page)


def admin(new_page, server):
    server.site.run("demo", "--games", 20, "--seed", 1).check_returncode()
    page = new_page("/admin/")
    yield Stop("signing in", page)
    page.goto(first_admin_link(server))
    yield Stop("the first admin", page)
    create_admin(page, server)
    yield Stop("the admin's first page", page)
    yield from follow_links(page, "/admin/")


SCENES = [site, devices, long_work, poker, dealer, refereed, holdem, carrom, clubs, admin]
