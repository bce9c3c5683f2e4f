"""The README and docs/ tell the truth, and what they call public is still there."""

import doctest
import re
from importlib import import_module

import pytest
from django.core.management import load_command_class
from django.utils.text import slugify

from tabletop import environment
from tests.sites import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def listed(heading):
    """The names in each row of a table in docs/public.md."""
    section = text_of(CHECKOUT / "docs/public.md").split(f"## {heading}\n")[1].split("\n## ")[0]
    _, _, *rows = [line for line in section.splitlines() if line.startswith("|")]
    return [re.findall(r"`([^`]+)`", row) for row in rows]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in text_of(page)], ids=lambda page: page.name
)
def test_the_python_examples_are_true(page):
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {"", *map(slugify, headings)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_its_heading(page):
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / name if name else page
        assert target.exists()
        assert target.suffix != ".md" or anchor in anchors_in(target)


@pytest.mark.parametrize("row", listed("Commands"), ids=lambda row: row[0])
def test_a_public_command_has_exactly_its_listed_flags(row):
    name, *flags = row
    usage = load_command_class("tabletop", name).create_parser("tabletop", name).format_help()
    assert set(re.findall(r"^  (--[\w-]+)", usage, re.MULTILINE)) == set(flags)


def test_the_public_settings_are_exactly_those_that_are_read_and_explained():
    names = {name for row in listed("Settings") for name in row}
    assert names == environment.names_read
    assert names == set(
        re.findall(r"^\| `(\w+)`", text_of(CHECKOUT / "docs/hosting.md"), re.MULTILINE)
    )


@pytest.mark.parametrize("row", listed("Python"), ids=lambda row: row[0])
def test_a_rules_module_exports_exactly_its_listed_names(row):
    module = import_module(row[0])
    assert module.__all__ == [name for name in row[1:] if hasattr(module, name)] == row[1:]
