"""Edit and retry, and naming a stored file again as another kind."""

import re
from unittest.mock import Mock

import pytest
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from poker.display import draft
from poker.models import HandFile
from poker.rules import Kind
from tabletop.core import work
from tabletop.core.refusals import Refusal
from tests.poker.factories import HandFileFactory
from tests.poker.files import HOLDEM, PAIR, text_in_the_box, words_on, workbook

pytestmark = pytest.mark.django_db


def edit_page(client, **fields):
    return client.get(f"{HandFileFactory(**fields).get_absolute_url()}edit/")


def marked_on(page):
    return [int(line) for line in re.findall(r"<mark[^>]*>(\d+)", page.text)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_text_opens_with_its_invalid_lines_marked(client, encoding):
    text = "\n3♥ JS 3C 7C 5D\n1H KS 9D 7C 2H\n# </textarea>\nAH KH"
    page = edit_page(client, contents=text.replace("\n", "\r\n").encode(encoding))
    assert text_in_the_box(page) == text
    assert marked_on(page) == [3, 5]
    assert strip_tags(re.search("<pre.*</pre>", page.text, re.S)[0]).split() == list("12345")
    assert 'Line 3 "1H" is not a card' in words_on(page)


def test_a_workbook_opens_as_csv_with_its_rows_in_their_places(client):
    page = edit_page(client, contents=workbook(["name", "hand"], [], ["Ann", "AH KH QH JH 1H"]))
    lines = text_in_the_box(page).split("\n")
    assert (lines[0], lines[2]) == ("name,hand", "Ann,AH KH QH JH 1H")
    assert marked_on(page) == [3]


def test_a_retry_keeps_the_name_and_kind_and_leaves_the_first_result(client):
    page = edit_page(client, name="friday.txt", kind=Kind.HOLDEM, contents=HOLDEM[3:])
    form = {
        "text_name": re.search(r'name="text_name" value="(.*?)"', page.text)[1],
        "kind": re.search(r'value="(\w+)"[^>]* checked', page.text)[1],
        "text": f"2C {text_in_the_box(page)}",
    }
    client.post("/poker/", form)
    assert [(file.name, file.summary) for file in HandFile.objects.order_by("pk")] == [
        ("friday.txt", "0 showdowns, 1 invalid line"),
        ("friday.txt (edited)", "1 showdown"),
    ]


def test_a_file_past_the_paste_limit_opens_in_part_and_says_so(client, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = draft.SPARE_BYTES + 10 * len("3H JS 3C 7C 5D\r\n")
    page = edit_page(client, contents=PAIR * 30 + b"AH\n")
    assert text_in_the_box(page).encode() == (PAIR * 10).strip()
    assertContains(page, "These are its first 10 lines")
    assert marked_on(page) == []


def test_json_on_one_line_lists_its_mistakes_by_their_text(client):
    page = edit_page(client, contents=b'["AH KH QH JH TH", "AH KH"]')
    assert '"AH KH" 2 cards, but a hand has 5' in words_on(page)
    assertNotContains(page, "#mark-")


def test_one_line_past_the_paste_limit_does_not_open(client, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = draft.SPARE_BYTES + 10
    page = client.get(f"{HandFileFactory().get_absolute_url()}edit/", follow=True)
    assertContains(page, "too large to edit here. Download the original")


def test_the_largest_text_that_opens_can_be_sent_back(client):
    line = f"{PAIR.decode().strip()} # {'é' * 100}"
    text = text_in_the_box(edit_page(client, contents=f"{line}\n".encode() * 13_000))
    assert set(text.split("\n")) == {line}
    page = client.post("/poker/", {"text": text.replace("\n", "\r\n")}, follow=True)
    assertContains(page, f"{len(text.splitlines()):,} hands ·")


def test_a_worker_that_fails_to_open_a_workbook_says_so(client, monkeypatch):
    monkeypatch.setattr(work, "run", Mock(side_effect=Refusal("The worker died.")))
    url = HandFileFactory(contents=workbook(["AH KH QH JH TH"])).get_absolute_url()
    assertContains(client.get(f"{url}edit/", follow=True), "The worker died.")


@pytest.mark.usefixtures("small_blocks", "worker")
@pytest.mark.parametrize(
    "contents", [HOLDEM * 30, workbook(*[[HOLDEM.decode().strip()]] * 30)], ids=["text", "workbook"]
)
def test_a_file_that_fits_another_kind_is_named_again_in_one_press(new_client, contents):
    client, first = new_client(), HandFileFactory(contents=contents)
    assertContains(client.get(first.get_absolute_url()), 'value="holdem">Name again as Hold')

    response = client.post(f"{first.get_absolute_url()}again/", {"kind": "holdem"})
    second = HandFile.objects.exclude(pk=first.pk).get()
    assertRedirects(response, second.get_absolute_url())
    assert (second.name, second.summary) == ("hands.txt", "30 showdowns")
    assert second.owner == client.visitor
    assert b"".join(second.original()) == contents


def test_one_stray_line_does_not_suggest_another_kind(client):
    url = HandFileFactory(contents=PAIR * 3 + HOLDEM).get_absolute_url()
    assertNotContains(client.get(url), "Name again as")


def test_naming_again_as_no_kind_is_refused(client):
    url = HandFileFactory().get_absolute_url()
    assertContains(client.post(f"{url}again/", {"kind": "stud"}, follow=True), "valid choice")
    assert HandFile._base_manager.count() == 1


def test_naming_again_counts_toward_the_storage_limit(client, settings):
    hand_file = HandFileFactory()
    settings.MAX_STORED_BYTES = 2 * hand_file.size - 1
    response = client.post(f"{hand_file.get_absolute_url()}again/", {"kind": "best"})
    assertContains(response, "is full", status_code=413)
