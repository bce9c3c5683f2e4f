import re

import pytest
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from poker.models import HandFile
from poker.rules import Kind
from tests.poker.factories import HandFileFactory
from tests.poker.rules.reading import named

pytestmark = pytest.mark.django_db

PAIR, FLUSH = b"3H JS 3C 7C 5D\n", b"AH 9H 7H 4H 2H\n"


@pytest.fixture
def url():
    """Lines 1 to 60 are pairs, 61 is blank, 62 is a flush, and 63 to 122 are invalid."""
    return HandFileFactory(contents=PAIR * 60 + b"\n" + FLUSH + b"AH\n" * 60).get_absolute_url()


def lines_on(response):
    return [int(line) for line in re.findall(r'id="line-(\d+)"', response.text)]


def test_hands_are_drawn_and_named_and_invalid_lines_explained(client):
    response = client.get(HandFileFactory().get_absolute_url())
    cards = re.findall(r'data-card="(..)"', response.text)
    assert " ".join(cards) == "3H JS 3C 7C 5D JH 2C JD 2H 4C"
    assertContains(response, "Two pair, jacks and twos, four kicker")
    assertContains(response, "1H KS 9D 7C 2H")
    assertContains(response, "is not a card: ranks are 2-9")


@pytest.mark.parametrize(
    ("query", "lines"),
    [
        ("", [*range(63, 73), *range(1, 51)]),
        ("?page=2", [*range(51, 61), 62]),
        ("?show=flush", [62]),
        ("?show=straight", []),
        ("?show=invalid&page=2", [*range(113, 123)]),
        ("?order=strength", [*range(63, 73), 62, *range(1, 50)]),
        ("?show=%00&order=x&page=999", [*range(51, 61), 62]),
    ],
)
def test_lines_are_filtered_ordered_and_paged(client, url, query, lines):
    assert lines_on(client.get(url + query)) == lines


@pytest.mark.parametrize(
    ("line", "query", "message"),
    [
        (51, "?page=2#line-51", ""),
        (61, "?page=2#line-62", "Line 61 holds no hand"),
        (120, "?show=invalid&page=2#line-120", ""),
        (123, "", "no hand at or after line 123"),
        ("x", "", "Give a line"),
        (10**30, "", "Give a line"),
    ],
)
def test_a_jump_lands_on_the_line(client, url, line, query, message):
    response = client.get(f"{url}jump/", {"line": line}, follow=True)
    assert response.redirect_chain == [(url + query, 302)]
    assert message in response.text


def test_the_chart_sets_each_count_beside_chance(client, url):
    [row] = re.findall(r">One pair</a>.*?</tr>", client.get(url).text, re.DOTALL)
    assert strip_tags(row).split()[-2:] == ["60", "26"]
    assert re.findall(r'<rect[^>]* width="([\d.]+)%"', row) == ["100.0", "43.0"]


def test_the_best_five_are_marked(client):
    hand_file = HandFileFactory(kind=Kind.BEST, contents=b"9h Ks 6d 10s Jd Qc 5c")
    response = client.get(hand_file.get_absolute_url())
    assert re.findall(r'marked" data-card="(..)"', response.text) == ["9H", "KS", "TS", "JD", "QC"]
    assertContains(response, "Not used: 6D 5C")


def test_peoples_text_stays_text(client):
    contents = b"<i>title\n<i>: 2H 3H 4H 5H 7C | <i>b: AS AD 8C 9C JD\nAH <i> KH"
    hand_file = HandFileFactory(name="<i>.txt", kind=Kind.SHOWDOWN, contents=contents)
    response = client.get(hand_file.get_absolute_url())
    assertContains(response, "&lt;i&gt;b wins: One pair")
    assertNotContains(response, "<i>")


def test_a_file_of_only_invalid_lines_has_a_page_and_downloads(client):
    url = HandFileFactory(contents=b"AH\n").get_absolute_url()
    assertContains(client.get(url), "No line holds a valid hand")
    assert client.get(f"{url}download/json/").getvalue() == b"[\n]\n"


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("format", ["text", "csv", "json", "original"])
def test_a_download_holds_every_hand(client, format):
    contents = PAIR * 200 + FLUSH
    url = HandFileFactory(name='a "b".csv', contents=contents).get_absolute_url()
    response = client.get(f"{url}download/{format}/")
    assert response["Content-Disposition"].startswith('attachment; filename="a \\"b\\"-')
    assert named(response.getvalue()) == named(contents)


def test_all_the_invalid_lines_can_be_downloaded(client, url):
    rows = client.get(f"{url}download/invalid/").getvalue().decode("utf-8-sig").splitlines()
    assert rows[1:] == [f'{line},AH,"1 card, but a hand has 5"' for line in range(63, 123)]


def test_only_the_uploader_can_delete_and_only_by_a_post(new_client):
    uploader, stranger = new_client(), new_client()
    url = HandFileFactory(owner=uploader.visitor).get_absolute_url()
    assertNotContains(stranger.get(url), "Delete this file")
    stranger.post(f"{url}delete/")
    uploader.get(f"{url}delete/")
    assert HandFile.objects.exists()

    assertRedirects(uploader.post(f"{url}delete/"), "/poker/")
    assert uploader.get(url).status_code == 404
