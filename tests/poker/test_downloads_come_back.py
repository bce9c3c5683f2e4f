"""Whatever the page gives can be uploaded with the form as it opens, and one press at most."""

import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from poker.models import HandListing
from poker.rules import Kind
from poker.rules.samples import SAMPLES
from tests.poker.factories import HandFileFactory
from tests.poker.files import HISTORY

pytestmark = pytest.mark.django_db

FILES = {kind.value: (kind, SAMPLES[kind]) for kind in Kind} | {
    "a history of both games": (Kind.FIVE, HISTORY),
    "a history of hold'em": (Kind.FIVE, HISTORY.partition(b"\n\n")[0]),
    "a header's names": (Kind.SHOWDOWN, "Zoë,Bo\n2H 3H 4H 5H 7C,AS AD 8C 9C JD\n".encode()),
    "mostly five cards": (Kind.BEST, b"2H 3H 4H 5H 7C\n" * 2 + b"9H KS TS JD QC 6D 5C\n"),
    "labels": (Kind.OMAHA, b"2H 7H 9H JH 3S | Al: AH KC QD 4S | Bo: 2C 2D 5S 6C\n"),
    "notes and answers": (Kind.BEST, b"who,hand,expected\nAl,9H KS TS JD QC 6D 5C,straight\n"),
}


def results(hand_file):
    return [(str(line.hand), line.hand.name) for line in HandListing(hand_file)[:]]


@pytest.mark.parametrize("label", ["Download text", "Download CSV", "Download JSON"])
@pytest.mark.parametrize("name", FILES)
def test_a_download_comes_back_in_one_press_at_most(client, name, label):
    kind, contents = FILES[name]
    first = HandFileFactory(kind=kind, contents=contents)
    [link] = re.findall(rf'href="([^"]*)">{label}', client.get(first.get_absolute_url()).text)
    upload = SimpleUploadedFile("again", client.get(unescape(link)).getvalue())
    page = client.post("/poker/", {"file": upload, "kind": Kind.FIVE}, follow=True)
    if offered := re.findall(r'value="(\w+)">Name again as', page.text):
        page = client.post(page.context["file"].url("name-again"), {"kind": offered}, follow=True)
    again = page.context["file"]
    assert (again.invalid_count, results(again)) == (0, results(first))


def test_a_file_with_no_hand_offers_only_its_invalid_lines(client):
    page = client.get(HandFileFactory(contents=b"AH KH").get_absolute_url())
    assert re.findall(r">Download ([\w ]+)", page.text) == ["invalid lines", "the original"]
