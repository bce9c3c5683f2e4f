"""How a result draws hands that are compared."""

import html
import re

import pytest

from poker.rules import Kind, NamedLine, read
from tests.poker.factories import HandFileFactory
from tests.poker.files import HISTORY, HOLDEM, cards_on, lines_on, words_on

pytestmark = pytest.mark.django_db


@pytest.fixture
def page_of(client):
    def get(kind, contents):
        return client.get(HandFileFactory(kind=kind, contents=contents).get_absolute_url())

    return get


def ranking_on(page):
    return re.findall(r"\d(?:st|nd|rd|th) (?:Player \d|\w+)", words_on(page))


def test_the_board_is_drawn_once_and_the_players_best_first(page_of):
    page = page_of(Kind.HOLDEM, HOLDEM)
    assert cards_on(page) == "2C 7D 9H JS 3S 8S TD AH AD KC QC"
    assert ranking_on(page) == ["1st Player 3", "2nd Player 1", "3rd Player 2"]
    assert "Player 3 wins: Straight" in words_on(page)


@pytest.mark.parametrize(
    ("kind", "line", "lifted"),
    [
        (Kind.HOLDEM, HOLDEM, "7D 9H JS 8S TD"),
        (Kind.HOLDEM, b"AS KS QS JS TS | 2H 2D | AH AD", "AS KS QS JS TS"),
        (Kind.HOLDEM, b"2C 7D 9H JS 3S | 8S TD", "7D 9H JS 8S TD"),
        (Kind.OMAHA, b"2H 7H 9H JH 3S | AH KC QD 4S | 2C 2D 5S 6C", "2H 9H JH 2C 2D"),
        (Kind.SHOWDOWN, b"AS AD 8C 4H 3D 2C JD | 9H KS TS JC QC 6D 5C", "9H KS TS JC QC"),
    ],
)
def test_the_winning_five_are_lifted(page_of, kind, line, lifted):
    assert cards_on(page_of(kind, line), "marked") == lifted


def test_it_says_why_the_winner_won(page_of):
    page = page_of(Kind.HOLDEM, b"KH KD 7S 7C 4D | JH 2D | AC 3S")
    assert "Both have two pair; the ace kicker beats the jack." in words_on(page)


def test_tied_players_share_a_place(page_of):
    page = page_of(Kind.HOLDEM, b"2C 7D 9H JS 3S | AH AD | 8H TC | 8S TD")
    assert ranking_on(page) == ["1st Player 2", "1st Player 3", "3rd Player 1"]


def test_players_have_the_headers_names_and_an_empty_seat_moves_nobody(page_of):
    page = page_of(Kind.SHOWDOWN, b"Ann,Bo,Cy\n2H 3H 4H 5H 7C,,KS KD KC 9D 2D")
    assert ranking_on(page) == ["1st Cy", "2nd Ann"]
    assert "Cy wins: Three of a kind" in words_on(page)


def test_a_line_links_to_its_odds_on_each_street(client, page_of):
    page = page_of(Kind.HOLDEM, b"2H 7H JC 3S 9D | AH KH | QS QC")
    links = {
        text: url for url, text in re.findall(r'href="([^"]+hand=[^"]+)".*?>(.*?)<', page.text)
    }
    assert list(links) == ["Before the flop", "On the flop", "On the turn"]
    assert "54.4" in words_on(client.get(html.unescape(links["On the flop"])))


def test_a_history_is_read_whichever_kind_was_chosen(page_of):
    page = page_of(Kind.FIVE, HISTORY)
    assert re.findall(r"\w+ wins: \w+", words_on(page)) == [
        "Heron wins: Straight",
        "Heron wins: Three",
        "Otter wins: Three",
    ]
    assert lines_on(page) == [1, 17]
    assert "Hold'em and Omaha hand history" in words_on(page)
    assert "side pots may go to others" in words_on(page)
    assert "another kind" not in words_on(page)


@pytest.mark.parametrize("format", ["text", "csv", "json"])
def test_a_history_of_both_games_reads_back_whole_as_either(client, format):
    url = HandFileFactory(contents=HISTORY).get_absolute_url()
    download = client.get(f"{url}download/{format}/").getvalue()
    for kind in Kind.HOLDEM, Kind.OMAHA:
        named = [entry for entry in read(download, kind) if isinstance(entry, NamedLine)]
        assert [entry.winners[0] for entry in named] == ["Heron", "Heron", "Otter"]


def test_a_history_without_a_showdown_says_so(client):
    text = HISTORY.partition(b"*** FLOP")[0].decode() + "*** SUMMARY ***\nSeat 1: Otter folded"
    assert "has no showdown" in words_on(client.post("/poker/", {"text": text}))


def test_names_beside_the_hands_are_shown(client):
    text = "Ann 2H 3H 4H 5H 7C | Bo AS AD 8C 9C JD"
    words = words_on(client.post("/poker/", {"text": text, "kind": Kind.SHOWDOWN}, follow=True))
    assert "Bo wins: One pair" in words
    assert "2nd Ann" in words


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("2c 7d 9h | Ah Ad | 8s Td", "hand=AhAd&hand=8sTd&board=2c7d9h"),
        ("Al: Ah Ad | - | Bo: 8s Td", "hand=AhAd&hand=8sTd&player=Al&player=Bo"),
        ("2c 7d 9h Js | Ah Ad | Kh Kd\n" * 30, "hand=AhAd&hand=KhKd&board=2c7d9hJs"),
    ],
    ids=["a flop", "names and no board", "a long file"],
)
def test_a_line_from_before_the_river_links_to_its_own_odds(page_of, text, query):
    page = page_of(Kind.HOLDEM, text.encode())
    links = re.findall(r'href="([^"]+)"[^>]*>Work out the odds', page.text)
    assert set(map(html.unescape, links)) == {f"/poker/odds/?{query}"}


def test_a_short_board_leads_to_the_odds_and_no_message_names_a_flag(client):
    text = "2c 7d 9h | Ah Ad | 8s Td\nAH KH QH JH TH"
    words = words_on(client.post("/poker/", {"text": text, "kind": Kind.HOLDEM}, follow=True))
    assert words.count("Work out the odds") == 1
    assert "Name again as Best five" not in words
    assert "--" not in words
