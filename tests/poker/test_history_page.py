from html import unescape

import pytest

from poker.models import HandFile
from tests.poker.files import HISTORY, words_on

pytestmark = pytest.mark.django_db

SHOWS, SHOWED = (
    "Otter: shows [Ah Ad] (a pair of Aces)",
    "showed [Ah Ad] and lost with a pair of Aces",
)


@pytest.fixture
def pages(admin_client):
    """The words of a history's own page, and of its page in the admin."""

    def upload(text):
        page = admin_client.post("/poker/", {"text": text}, follow=True)
        admin = admin_client.get(f"/admin/poker/handfile/{HandFile.objects.get().pk}/change/")
        return words_on(page), words_on(admin)

    return upload


def test_each_hand_has_its_number_its_run_and_its_takings(pages):
    for words in pages(HISTORY.decode()):
        assert "Hand #1 " in words
        assert "Hand #2 · Run twice: 2nd board" in words
        assert "jack high collected $400" in words.lower().replace(";", "")


def test_a_hand_wins_when_its_rival_mucks_unseen(pages):
    text = HISTORY.decode().replace(SHOWS, "Otter: mucks hand").replace(SHOWED, "mucked")
    for words in pages(text):
        assert "Heron wins: Straight" in words
        assert "Otter mucked unseen." in words


def test_a_hand_that_is_shown_after_the_others_fold_had_no_showdown(pages):
    text = HISTORY.decode().replace(SHOWS, "Otter: folds").replace(SHOWED, "folded on the River")
    for words in pages(text):
        assert "No showdown: the others folded" in words
        assert "wins: Straight" not in words


def test_the_link_to_the_odds_has_the_names_in_the_order_shown(client):
    page = client.post("/poker/", {"text": HISTORY.decode()}, follow=True)
    assert '?hand=8sTd&hand=AhAd&player=Heron&player=Otter"' in unescape(page.text)
