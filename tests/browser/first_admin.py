"""Creates the admin account from the link that a new server prints."""

import re

from playwright.sync_api import expect

ADMIN = {"username": "admin", "password": "a long test phrase"}


def first_admin_link(server):
    return re.search(r"http\S+/first-admin/\S+", server.greeting)[0]


def create_admin(page, server):
    page.goto(first_admin_link(server))
    page.get_by_label("Username").fill(ADMIN["username"])
    page.get_by_label("Password", exact=True).fill(ADMIN["password"])
    page.get_by_label("Password confirmation").fill(ADMIN["password"])
    page.get_by_role("button", name="Create account").click()
    expect(page).to_have_title(re.compile("What was played"))
