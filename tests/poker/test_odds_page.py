import random
import re
from html import unescape

import pytest
from django.core.cache import cache
from django.db import connection
from django.http import QueryDict
from django.test.utils import CaptureQueriesContext

from poker.display.odds import address_of, odds_links
from poker.forms.odds import OddsForm
from poker.rules import Hand, Kind
from tabletop.core.cards import Card

ODDS = "/poker/odds/"

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _forget_counted_requests():
    cache.clear()


def html_at(client, query):
    response = client.get(f"{ODDS}?{query}")
    assert response.status_code == 200
    return response.content.decode()


def text_at(client, query):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html_at(client, query))).split())


def test_an_address_gives_its_odds_and_stores_nothing(client):
    with CaptureQueriesContext(connection) as queries:
        text = text_at(client, "hand=AhAd&hand=KsKc")
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert "Win 81.06% Tie 0.38% Equity 81.26%" in text
    assert "Win 18.55% Tie 0.38% Equity 18.74%" in text
    assert "Exact, from every one of 1,712,304" in text


def test_used_cards_cannot_be_picked(client):
    html = html_at(client, "hand=AhAd&hand=Ks&board=2c3c4c&dead=5d")
    used = re.findall(r'id="pick-(..)"[^>]*\sdisabled', html)
    assert set(used) == {"AH", "AD", "KS", "2C", "3C", "4C", "5D"}


def test_outs_show_from_the_flop_on(client):
    assert "outs" not in text_at(client, "hand=AhKh&hand=QsQc")
    text = text_at(client, "hand=AhKh&hand=QsQc&board=2h7hJc")
    assert "15 outs to go ahead" in text
    assert "Hand 2 One pair, queens, jack, seven and two kickers Ahead now." in text


def test_a_whole_board_gives_the_winner_and_why(client):
    text = text_at(client, "hand=Jh2d&hand=Ac3s&board=KhKd7s7c4d")
    assert "Hand 2 wins: Two pair" in text
    assert "Both have two pair; the ace kicker beats the jack." in text


@pytest.mark.parametrize(
    ("query", "description"),
    [
        ("hand=9hKsTsJdQc6d5c", "Straight, king high"),
        ("hand=&hand=AhAd&board=As2c2d", "Full house, aces full of twos"),
        ("hand=AhKcQd4s&board=2h7h9hJh3s", "High card, ace, king, jack, nine and seven"),
    ],
)
def test_one_hand_alone_is_named(client, query, description):
    assert description in text_at(client, query)


def test_a_range_is_drawn_on_the_grid_and_its_odds_are_called_an_estimate(client):
    html = html_at(client, "hand=JsJh&hand=QQ%2B,AKo,Th9h,A2-A4")
    cells = re.findall(r'value="2-(\w+)" aria-pressed="(\w+)"', html)
    assert [name for name, _ in cells[:2] + cells[13:15]] == ["AA", "AKs", "AKo", "KK"]
    assert [name for name, pressed in cells if pressed == "mixed"] == ["T9s"]
    assert len(cells) == 169
    assert sum(pressed == "true" for _, pressed in cells) == 10
    assert "An estimate from 250,000 random deals, within 0.2 points" in html


def test_a_plus_that_was_not_escaped_in_the_address_still_counts(client):
    assert 'value="QQ+,AK,ATs+"' in html_at(client, "hand=JsJh&hand=QQ+,AK,ATs+")


@pytest.mark.parametrize(
    ("before", "press", "after"),
    [
        ("", "pick=AH", "hand=Ah&hand="),
        ("hand=AhAd&hand=", "pick=TS", "hand=AhAd&hand=Ts"),
        ("hand=AhAd&hand=KsKc", "pick=2C", "hand=AhAd&hand=KsKc&board=2c"),
        ("hand=AhAd&hand=Ks", "pick=AH", "hand=AhAd&hand=Ks"),
        ("hand=AhAd&hand=", "select=board", "hand=AhAd&hand=&to=board"),
        ("hand=AhAd&to=board", "pick=2C", "hand=AhAd&hand=&board=2c&to=board"),
        ("hand=AhAd&to=dead", "pick=2C", "hand=AhAd&hand=&dead=2c&to=dead"),
        ("hand=AhAd&hand=KK%2B", "toggle=2-QQ", "hand=AhAd&hand=QQ%2B&grid=2"),
        ("hand=AhAd&hand=KK", "toggle=2-KK", "hand=AhAd&hand=&grid=2"),
        ("hand=AhKh", "toggle=1-AKs", "hand=AKs&hand=&grid=1"),
        ("hand=AhAd", "open_grid=2", "hand=AhAd&hand=&grid=2"),
        (
            "hand=AA&hand=KK&hand=QQ&player=A&player=B&player=C",
            "remove=1",
            "hand=KK&hand=QQ&player=B&player=C",
        ),
        ("hand=AA&hand=KK&game=omaha", "update=1", "hand=AA&hand=KK&game=omaha"),
        ("hand=AhAd&hand=&game=omaha&was=AhAd&was=QQ", "switch=holdem", "hand=AhAd&hand=QQ"),
        ("hand=AhAd&hand=&was=AhAd2c3c&was=", "switch=omaha", "hand=AhAd2c3c&hand=&game=omaha"),
        ("hand=KhKd&hand=&was=AhAd2c3c&was=", "switch=omaha", "hand=KhKd&hand=&game=omaha"),
        ("hand=Ah&hand=KsKc", "take_back=KS", "hand=Ah&hand=Kc&to=2"),
        ("hand=AhAd&hand=KsKc", "add=1", "hand=AhAd&hand=KsKc&hand="),
        ("hand=AhAd&hand=KsKc&hand=QQ", "remove=1", "hand=KsKc&hand=QQ"),
        ("hand=AhAd&hand=KsKc", "remove=1", "hand=&hand=KsKc"),
        ("hand=AhAd", "random=2", "hand=AhAd&hand=random"),
        ("hand=AhAd&hand=QQ", "switch=omaha", "hand=AhAd&hand=&game=omaha&was=AhAd&was=QQ"),
        ("hand=AhAd&game=omaha", "pick=2C", "hand=AhAd2c&hand=&game=omaha"),
        ("hand=AhAd2c3c&hand=KsKc4c", "pick=5C", "hand=AhAd2c3c&hand=KsKc4c5c"),
        ("hand=AhAd2c3c&hand=KsKc", "switch=holdem", "hand=AhAd&hand=KsKc&was=AhAd2c3c&was=KsKc"),
        ("hand=ah+10d&hand=qq%2B+ak&game=omaha", "update=1", "hand=AhTd&hand=QQ%2B,AK"),
        ("hand=AhAd&game=stud&to=99", "pick=ZZ", "hand=AhAd&hand="),
    ],
)
def test_a_press_leads_to_the_address_of_the_new_question(client, before, press, after):
    assert client.get(f"{ODDS}?{before}&{press}").url == f"{ODDS}?{after}"


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("hand=AhAd&hand=Ks", "Tap 1 more card for hand 2."),
        ("hand=AhAd&hand=KsKc&board=2c3c", "Tap 1 more card for the flop."),
        ("hand=AhAd&hand=KsKc2c3c&game=omaha", "Tap 2 more cards for hand 1."),
        ("hand=AhAd&hand=KsKc2c3c", "Hand 1 is Hold'em (2 cards), but hand 2 is Omaha"),
        ("hand=AhAd&hand=KsKc2c", "Hand 2 has 3 cards"),
        ("hand=AhAd2c&game=holdem", "Hand 1 has 3 cards"),
        ("hand=QQ&game=omaha", "Hand 1 is a range, which only hold'em has"),
        ("hand=AhAd&hand=Ah", "The ace of hearts (AH) is given twice"),
        ("hand=AhAd&hand=AKx", 'Hand 2: "AKx" is not a hand or a range'),
        ("hand=AA&hand=AA&hand=AA", "cannot be dealt together"),
        ("hand=random&" * 11, "That is 11 hands"),
        ("hand=2c3c4c5c6c7c8c9c", "Hand 1 has 8 cards"),
        ("board=2c3c4c5c6c7c", "The board has 6 cards"),
        ("hand=%00&hand=KsKc", "is not a hand or a range"),
    ],
)
def test_a_question_without_an_answer_says_why(client, query, message):
    text = text_at(client, query)
    assert message in text
    assert "Equity" not in text


def test_typed_text_stays_text(client):
    assert "<img src=x" not in html_at(client, 'hand="><img src=x>&board=<img src=x>')


def test_one_address_may_ask_only_so_often_and_picking_is_free(client, settings):
    settings.ODDS_PER_HOUR = 2
    statuses = [client.get(f"{ODDS}?hand=AhAd&hand=KsKc").status_code for _ in range(3)]
    assert statuses == [200, 200, 429]
    assert client.get(f"{ODDS}?hand=AhAd").status_code == 200


def test_a_showdown_links_to_its_odds_at_each_street():
    board = [Card.parse(card) for card in ["2C", "7D", "9H", "JS", "3S"]]
    aces, draw = (
        Hand.on_board(map(Card.parse, cards), board, Kind.HOLDEM)
        for cards in (["AH", "AD"], ["8S", "TD"])
    )
    assert odds_links([aces, draw]) == [
        ("Before the flop", f"{ODDS}?hand=AhAd&hand=8sTd"),
        ("On the flop", f"{ODDS}?hand=AhAd&hand=8sTd&board=2c7d9h"),
        ("On the turn", f"{ODDS}?hand=AhAd&hand=8sTd&board=2c7d9hJs"),
    ]
    assert odds_links([aces]) == []


def test_players_are_named_in_the_result(client):
    query = "hand=Jh2d&hand=Ac3s&board=KhKd7s7c4d&player=Otter&player=<i>Heron"
    assert "<i>Heron wins: Two pair" in text_at(client, query)


def test_a_page_of_ten_ranges_stays_small(client):
    assert len(html_at(client, "hand=random&" * 10 + "grid=9&board=2c3c").encode()) < 100_000


def test_the_address_always_gives_the_page_that_the_press_gave():
    def seen(picker):
        chosen = picker.kind, picker.target, picker.grid
        return picker.places, picker.uncut_hands, picker.unfinished(), chosen

    rng, query = random.Random(1), ""
    presses = [f"pick={rank}{suit}" for rank in "AKQJT" for suit in "SHDC"] + [
        *("switch=omaha", "switch=holdem", "add=1", "remove=1", "remove=3", "random=2", "update=1"),
        *("select=dead", "select=board", "select=2", "take_back=AS", "take_back=KH", "toggle=1-AA"),
    ]
    for step in range(600):
        pressed = OddsForm(
            QueryDict(f"{query if step % 30 else ''}&{rng.choice(presses)}")
        ).picker()
        query = address_of(pressed).partition("?")[2]
        assert seen(OddsForm(QueryDict(query)).picker()) == seen(pressed), query
