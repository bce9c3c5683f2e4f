import csv
import json
import re
from codecs import BOM_UTF8

import pytest
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from poker.models import HandFile
from poker.rules import Kind, NamedLine, read
from poker.rules.samples import SAMPLES
from tests.poker.factories import HandFileFactory
from tests.poker.files import FLUSH, HOLDEM, PAIR, cards_on, lines_on, words_on, workbook

pytestmark = pytest.mark.django_db


@pytest.fixture
def url():
    """Lines 1 to 60 are pairs, 61 is blank, 62 is a flush, and 63 to 122 are invalid."""
    return HandFileFactory(contents=PAIR * 60 + b"\n" + FLUSH + b"AH\n" * 60).get_absolute_url()


def test_hands_are_drawn_and_named_and_invalid_lines_explained(client):
    response = client.get(HandFileFactory().get_absolute_url())
    assert cards_on(response) == "3H JS 3C 7C 5D JH 2C JD 2H 4C"
    assertContains(response, "Two pair, jacks and twos, four kicker")
    assertContains(response, "1H KS 9D 7C 2H")
    assertContains(response, "is not a card: ranks are 2-9")


def test_a_short_file_is_shown_whole_without_filters_or_a_chart(client, url):
    short = client.get(HandFileFactory().get_absolute_url())
    assert lines_on(short) == [1, 2, 3]
    assertContains(short, "Edit and retry", count=1)
    for part in "Go to line", "Strongest first", "beside chance":
        assertNotContains(short, part)
        assertContains(client.get(url), part)


@pytest.mark.parametrize(
    ("query", "lines"),
    [
        ("", [*range(63, 66), *range(1, 51)]),
        ("?page=2", [*range(51, 61), 62]),
        ("?show=flush", [62]),
        ("?show=straight", []),
        ("?show=invalid&page=2", [*range(113, 123)]),
        ("?order=strength", [62, *range(1, 50)]),
        ("?show=%00&order=x&page=999", [*range(51, 61), 62]),
    ],
)
def test_lines_are_filtered_ordered_and_paged(client, url, query, lines):
    assert lines_on(client.get(url + query)) == lines


@pytest.mark.parametrize(
    ("asked", "query", "message"),
    [
        ("line=51", "?page=2#line-51", ""),
        ("line=61", "?page=2#line-62", "Line 61 holds no hand"),
        ("line=120", "?show=invalid&page=2#line-120", ""),
        ("line=123", "", "no hand at or after line 123"),
        ("line=x", "", "Give a line"),
        (f"line={10**30}", "", "Give a line"),
        ("line=55&show=one-pair", "?show=one-pair&page=2#line-55", ""),
        ("line=5&show=flush", "?show=flush&page=1#line-62", "Line 5 is not one of these"),
        ("line=50&order=strength", "?order=strength&page=2#line-50", ""),
        ("line=5&show=invalid", "?page=1#line-5", ""),
        ("line=61&show=one-pair", "?show=one-pair", "None of these is at or after line 61"),
    ],
)
def test_a_jump_lands_on_the_line_and_keeps_the_filter(client, url, asked, query, message):
    response = client.get(f"{url}jump/?{asked}", follow=True)
    assert response.redirect_chain == [(url + query, 302)]
    assert message in response.text


def test_the_chart_sets_each_count_beside_chance(client, url):
    [row] = re.findall(r">One pair</a>.*?</tr>", client.get(url).text, re.DOTALL)
    assert strip_tags(row).split()[-2:] == ["60", "26"]
    assert re.findall(r'<rect[^>]* width="([\d.]+)%"', row) == ["100.0", "43.0"]


def test_the_chart_has_only_counts_where_chance_is_not_known(client):
    url = HandFileFactory(kind=Kind.HOLDEM, contents=HOLDEM * 30).get_absolute_url()
    assert "Winning hands Name Here Royal Flush 0" in words_on(client.get(url))


def test_the_best_five_are_marked(client):
    hand_file = HandFileFactory(kind=Kind.BEST, contents=b"9h Ks 6d 10s Jd Qc 5c")
    response = client.get(hand_file.get_absolute_url())
    assert cards_on(response, "marked") == "9H KS TS JD QC"
    assertContains(response, "Not used: 6D 5C")


def test_kept_columns_are_shown_and_downloaded_and_the_reading_is_told(client):
    contents = b"id,name,hand,note\n007,JD,3H JS 3C 7C 5D,=1+1\n"
    url = HandFileFactory(contents=contents).get_absolute_url()
    words = words_on(client.get(url))
    assert "id 007 name JD note =1+1" in words
    assert "1 is a header" in words

    [row] = csv.reader(client.get(f"{url}download/csv/").getvalue().decode().splitlines()[1:])
    assert row[-3:] == ["007", "JD", "'=1+1"]
    [row] = json.loads(client.get(f"{url}download/json/").getvalue())
    assert (row["id"], row["name"], row["note"]) == ("007", "One pair", "=1+1")


@pytest.mark.usefixtures("small_blocks")
def test_kept_columns_are_downloaded_though_the_first_block_has_none(client):
    contents = b"name,hand\n" + PAIR * 8 + b"Ann,AH KH QH JH TH\n" * 30
    url = HandFileFactory(contents=contents).get_absolute_url()
    assert client.get(f"{url}download/csv/").getvalue().rstrip().endswith(b",Ann")


def test_answers_that_differ_are_counted_and_can_be_shown_alone(client):
    answers = ["pair", "Flush", *["One Pair"] * 497, "a good one"]
    contents = "".join(f"3H JS 3C 7C 5D => {answer}\n" for answer in answers).encode()
    url = HandFileFactory(contents=contents).get_absolute_url()
    assertContains(client.get(url), "1 of 500 differs")
    assertContains(client.get(url), "1 of the file’s 500 answers is not understood")
    page = client.get(url, {"show": "differing"})
    assert lines_on(page) == [2, 500]
    assert "Expected Flush differs" in words_on(page)
    assert "Expected a good one not understood" in words_on(page)


def test_it_says_when_all_answers_agree_and_nothing_when_there_are_none(client, url):
    checked = HandFileFactory(contents=b"3H JS 3C 7C 5D => pair\n" * 2)
    assertContains(client.get(checked.get_absolute_url()), "All 2 expected answers agree")
    assertNotContains(client.get(url), "expected")


@pytest.mark.parametrize(
    ("kind", "contents", "shown"),
    [
        (Kind.SHOWDOWN, b"<i>: 2H 3H 4H 5H 7C | <i>b: AS AD 8C 9C JD\nAH <i> KH", "<i>b wins"),
        (Kind.FIVE, b"<i>a,hand,expected\n<i>b,3H JS 3C 7C 5D,<i>c", "<i>a <i>b Expected <i>c"),
    ],
)
def test_peoples_text_stays_text(admin_client, kind, contents, shown):
    hand_file = HandFileFactory(name="<i>.txt", kind=kind, contents=contents)
    url = hand_file.get_absolute_url()
    assert shown in words_on(admin_client.get(url))
    for path in url, f"{url}edit/", f"/admin/poker/handfile/{hand_file.pk}/change/":
        assertNotContains(admin_client.get(path), "<i>")


def test_a_file_of_only_invalid_lines_has_a_page_and_downloads(client):
    url = HandFileFactory(contents=b"AH\n").get_absolute_url()
    assertContains(client.get(url), "No line holds a valid hand")
    assert client.get(f"{url}download/json/").getvalue() == b"[\n]\n"


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("format", ["text", "csv", "json", "original"])
@pytest.mark.parametrize("kind", Kind)
def test_a_download_reads_back_as_every_hand(client, kind, format):
    def hands_in(contents):
        return [str(entry) for entry in read(contents, kind) if isinstance(entry, NamedLine)]

    contents = SAMPLES[kind] * 20
    url = HandFileFactory(kind=kind, contents=contents).get_absolute_url()
    assert hands_in(client.get(f"{url}download/{format}/").getvalue()) == hands_in(contents) != []


@pytest.mark.parametrize(
    ("name", "filename"),
    [
        ('a "b".csv', 'a \\"b\\"-named.txt'),
        ("Game 3.5 of 24/12", "Game 3.5 of 24-12-named.txt"),
        ("Mr.Smith v.Jones", "Mr.Smith v.Jones-named.txt"),
        ("hands.txt (edited)", "hands (edited)-named.txt"),
    ],
)
def test_a_download_is_named_after_its_file(client, name, filename):
    response = client.get(f"{HandFileFactory(name=name).get_absolute_url()}download/text/")
    assert response["Content-Disposition"] == f'attachment; filename="{filename}"'


def test_only_the_pages_link_to_the_csv_has_a_byte_order_mark(client, url):
    [link] = re.findall(r'href="([^"]*)">Download CSV', client.get(url).text)
    bare = client.get(f"{url}download/csv/").getvalue()
    assert (client.get(link).getvalue(), bare[:4]) == (BOM_UTF8 + bare, b"line")


def test_a_paste_is_named_after_its_opening_and_its_length(client):
    page = client.post("/poker/", {"text": f"\n{FLUSH.decode() * 3}"}, follow=True)
    assert page.context["file"].name == "Pasted hands (AH 9H 7H 4H 2H AH 9H 7H 4H 2H A…, 3 lines)"


def test_a_workbooks_original_is_a_workbook(client):
    contents = workbook(["AH KH QH JH TH"])
    url = HandFileFactory(name="club.xlsx", contents=contents).get_absolute_url()
    response = client.get(f"{url}download/original/")
    assert response["Content-Disposition"].endswith('"club-original.xlsx"')
    assert response.getvalue() == contents


def test_all_the_invalid_lines_can_be_downloaded(client, url):
    rows = client.get(f"{url}download/invalid/").getvalue().decode("utf-8-sig").splitlines()
    assert rows[1:] == [f'{line},AH,"1 card, but a hand has 5"' for line in range(63, 123)]


def test_only_the_uploader_can_rename(new_client):
    uploader, stranger = new_client(), new_client()
    url = HandFileFactory(owner=uploader.visitor).get_absolute_url()
    assertNotContains(stranger.get(url), "Rename")
    assertRedirects(uploader.post(f"{url}rename/", {"name": " Friday\u202e night "}), url)
    refused = stranger.post(f"{url}rename/", {"name": "Mine"}, follow=True)
    assertContains(refused, "Only the browser that made this")
    assert HandFile.objects.get().name == "Friday night"


@pytest.mark.parametrize(("name", "reason"), [(" ", "is required"), ("n" * 256, "at most 255")])
def test_a_name_that_is_empty_or_too_long_is_refused(new_client, name, reason):
    client = new_client()
    url = HandFileFactory(owner=client.visitor).get_absolute_url()
    assertContains(client.post(f"{url}rename/", {"name": name}, follow=True), reason)
    assert HandFile.objects.get().name == "hands.txt"


def test_only_the_uploader_can_delete_and_only_by_a_post(new_client):
    uploader, stranger = new_client(), new_client()
    url = HandFileFactory(owner=uploader.visitor).get_absolute_url()
    assertNotContains(stranger.get(url), "Delete this file")
    stranger.post(f"{url}delete/")
    uploader.get(f"{url}delete/")
    assert HandFile.objects.exists()

    assertRedirects(uploader.post(f"{url}delete/"), "/poker/")
    assert uploader.get(url).status_code == 404
