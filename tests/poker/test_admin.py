import random
import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from poker import examples
from poker.models import Block, HandFile
from poker.rules import Kind
from tests.poker.factories import HandFileFactory
from tests.poker.files import HOLDEM, words_on

pytestmark = pytest.mark.django_db

LIST = "/admin/poker/handfile/"


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("q=frid", ["friday.txt"]),
        ("holds=invalid", ["hands.txt"]),
        ("holds=flush", ["friday.txt"]),
        ("holds=differing", ["friday.txt"]),
        ("kind__exact=holdem", []),
    ],
)
def test_files_are_searched_and_filtered(viewer_client, query, names):
    HandFileFactory()
    HandFileFactory(name="friday.txt", contents=b"AH 9H 7H 4H 2H => pair")
    assert re.findall(r">(\w+\.txt)</a>", viewer_client.get(f"{LIST}?{query}").text) == names


def test_a_files_hands_and_invalid_lines_are_paged(viewer_client):
    hand_file = HandFileFactory(contents=b"1H\n" + b"3H JS 3C 7C 5D\n" * 50 + b"AH 9H 7H 4H 2H")
    url = f"{LIST}{hand_file.pk}/change/"
    assertContains(viewer_client.get(url), "is not a card")
    assertNotContains(viewer_client.get(url), "AH 9H 7H 4H 2H")
    assertContains(viewer_client.get(url, {"page": 2}), "AH 9H 7H 4H 2H")
    assertContains(viewer_client.get(url, {"show": "invalid"}), "is not a card")


@pytest.mark.parametrize("pasted", ["{}", "/poker/{}/", "https://cards.example/poker/{}/?page=2"])
def test_a_file_is_found_by_its_link(viewer_client, pasted):
    HandFileFactory()
    link = HandFileFactory(name="friday.txt").link
    page = viewer_client.get(LIST, {"q": pasted.format(link)})
    assert re.findall(r">(\w+\.txt)</a>", page.text) == ["friday.txt"]


@pytest.mark.parametrize(
    ("kind", "contents", "shown"),
    [
        (Kind.BEST, b"9h Ks 6d 10s Jd Qc 5c", "Straight 9H KS TS JD QC"),
        (Kind.HOLDEM, HOLDEM, "Player 3 wins: Straight 7D 9H JS 8S TD 1st Player 3"),
        (Kind.FIVE, b"who,hand,expected\nAnn,AH 9H 7H 4H 2H,pair", "pair (differs) Ann"),
        (Kind.FIVE, b"who,hand\nAnn,AH 9H 7H 4H 2H", "1 is a header"),
    ],
)
def test_all_that_is_known_of_a_line_is_shown(viewer_client, kind, contents, shown):
    hand_file = HandFileFactory(kind=kind, contents=contents)
    assert shown in words_on(viewer_client.get(f"{LIST}{hand_file.pk}/change/"))


def test_a_file_cannot_be_edited(admin_client):
    response = admin_client.post(f"{LIST}{HandFileFactory().pk}/change/", {"name": "other"})
    assert response.status_code == 403


def test_a_superuser_deletes_whole_files(admin_client):
    one, other = HandFileFactory(), HandFileFactory()
    admin_client.post(f"{LIST}{one.pk}/delete/", {"post": "yes"})
    action = {"action": "delete_selected", "_selected_action": other.pk, "post": "yes"}
    admin_client.post(LIST, action)
    assert not HandFile._base_manager.exists()
    assert not Block.objects.exists()


def test_the_examples_are_marked_as_such():
    assert examples.create(random.Random(1), 20) == 10
    assert HandFile.objects.filter(is_example=True).count() == 10
