import os
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import QUIET_CHROMIUM, find_chromium
from tests.browser.first_admin import create_admin
from tests.conftest import missing
from tests.sites import Site

PHONE = {"width": 360, "height": 740}

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def chromium_path():
    path = find_chromium()
    if path is None:
        missing("Chromium")
    return path


# Playwright keeps an event loop running, under which Django refuses to query. Closing it
# with this package lets database tests run afterwards.
@pytest.fixture(scope="package")
def browser(chromium_path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path, args=QUIET_CHROMIUM)


@pytest.fixture(scope="session")
def server(chromium_path, tmp_path_factory):
    """The real server, which the browser tests share."""
    with Site(tmp_path_factory.mktemp("site"), os.environ.get("DATABASE_URL")) as site:
        yield site.serve()


@pytest.fixture
def new_page(browser, server):
    """Opens separate browsers, at phone width unless told otherwise.

    The test fails if a page throws, logs an error or asks another host for anything.
    A test that provokes a failed request passes ``failures_expected=True``.
    """
    contexts, problems = [], []

    def watch(page, failures_expected):
        def on_console(message):
            excused = failures_expected and re.search("Failed to load|Status", message.text)
            if message.type == "error" and not excused:
                problems.append(message.text)

        def on_request(request):
            if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
                problems.append(request.url)

        page.on("console", on_console)
        page.on("request", on_request)
        page.on("pageerror", problems.append)

    def open_page(path=None, failures_expected=False, **options):
        context = browser.new_context(**{"base_url": server.url, "viewport": PHONE, **options})
        context.on("page", lambda page: watch(page, failures_expected))
        contexts.append(context)
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture(scope="session")
def admin_cookies(server):
    """Empty until the first test that needs the admin has created the account."""
    return {}


@pytest.fixture
def admin_page(new_page, server, admin_cookies):
    page = new_page(storage_state=admin_cookies or None, viewport={"width": 1280, "height": 900})
    if not admin_cookies:
        create_admin(page, server)
        admin_cookies.update(page.context.storage_state())
    page.goto("/admin/")
    return page
