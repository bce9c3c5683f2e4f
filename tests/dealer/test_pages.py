import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from dealer.display import table_log
from dealer.models import Custody, DealingSession, Event, Round
from dealer.rules.decks import USUAL_DECK
from dealer.rules.moves import MoveKind
from tests.dealer import plain_checker
from tests.dealer.factories import PrivateTableFactory, TableFactory, move, post, reloaded


@pytest.fixture
def dealer(new_client):
    return new_client()


@pytest.fixture
def table(dealer):
    return TableFactory(visitor=dealer.visitor, rounds=1)


def faces(response):
    return re.findall(r'data-card="(..)"', response.text)


def spelled(cards):
    return [str(card) for card in cards]


def test_the_button_alone_makes_an_open_table_for_four_with_a_fresh_deck(dealer):
    response = dealer.post("/dealer/", follow=True)
    assertContains(response, "Open table for 4")
    assert faces(response) == spelled(reversed(USUAL_DECK.cards))
    assert DealingSession.objects.get().hand_size == 7


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"players": 13}, "13 players can have at most 4 each"),
        ({"players": 14, "cards": 1}, "less than or equal to 13"),
        ({"cards": 0}, "greater than or equal to 1"),
        ({"cards": 10**30}, "does not fit the deck"),
        ({"cards": "seven"}, "Enter a whole number"),
    ],
)
def test_a_table_that_cannot_be_dealt_is_not_made(dealer, choices, reason):
    assertContains(dealer.post("/dealer/", choices), reason)
    assert not DealingSession.objects.exists()


def test_an_open_table_shows_a_watcher_every_hand_and_no_buttons(table, new_client):
    response = new_client().get(table.get_absolute_url())
    assert faces(response)[:28] == spelled(card for hand in table.state.hands for card in hand)
    assertContains(response, "24 cards left")
    assertNotContains(response, "<form")


def test_every_earlier_deal_is_listed_with_its_hands(dealer):
    table = TableFactory(visitor=dealer.visitor, rounds=11)
    assertContains(dealer.get(table.get_absolute_url()), "rounds/10/")
    oldest = dealer.get(f"{table.get_absolute_url()}rounds/?page=2")
    hands = table.rounds.get(number=1).record().hands
    assert faces(oldest) == " ".join(hands).split()


def test_a_private_round_is_ended_only_after_a_question(dealer):
    table = PrivateTableFactory(visitor=dealer.visitor)
    assertContains(post(dealer, table, "re-deal"), "Yes, re-deal")
    assertContains(post(dealer, table, "return"), "Yes, return cards")
    assert reloaded(table).version == table.version
    asked_at = table.version
    move(table, MoveKind.DRAW, 1)
    post(dealer, table, "re-deal", confirmed="yes", version=asked_at)
    again = post(dealer, table, "re-deal", confirmed="yes", version=asked_at)
    assertContains(again, "Your page was behind")
    assertContains(post(dealer, table, "return", confirmed="yes"), "52 cards left")
    assert reloaded(table).round_count == 2


def test_hidden_rounds_are_revealed_only_after_a_question(dealer):
    table = PrivateTableFactory(visitor=dealer.visitor, hides_hands=True, rounds=2)
    assertContains(post(dealer, table, "reveal"), "Yes, reveal rounds")
    assert not table.rounds.get(number=1).is_revealed
    post(dealer, table, "reveal", confirmed="yes")
    assert table.rounds.get(number=1).is_revealed


def test_ticked_cards_do_not_confuse_a_move_from_the_pile(table, dealer):
    top = table.state.deck[-1]
    post(dealer, table, "move", kind="turn-up")
    response = post(
        dealer, table, "move", kind="take", seat=2, top=top, cards=table.state.hand(2), target=1
    )
    assertContains(response, f"Player 2 took the {top.face.name} from the pile.")


@pytest.mark.parametrize(
    ("route", "values", "reason"),
    [
        ("deal", {}, "The players already have cards. Return them before you deal again."),
        ("shuffle", {}, "The players still have cards. Return them before you shuffle."),
        ("re-deal", {"version": 0}, "Your page was behind"),
        ("return", {"version": "x"}, "Enter a whole number"),
        ("move", {"kind": "cheat"}, "That is not a move"),
        ("move", {"kind": "play", "seat": 1, "cards": "1H"}, "That is not a card"),
        ("move", {"kind": "draw"}, "no such seat"),
        ("move", {"kind": "draw", "seat": 10**30}, "no such seat"),
        ("move", {"kind": "turn-up", "round": 10**30}, "A new round has begun"),
        ("hand-size", {"cards": 10**30}, "does not fit the deck"),
        ("words", {"words": "x" * 101, "commitment": "x"}, "at most 100 characters"),
        ("words", {"words": "\u202e", "commitment": "x"}, "This field is required"),
    ],
)
def test_a_bad_post_gets_its_cause_and_changes_nothing(table, dealer, route, values, reason):
    assertContains(post(dealer, table, route, **values), reason)
    assert reloaded(table).version == table.version


def test_hide_hand_stays_for_as_long_as_any_card_is_shown(dealer):
    table = PrivateTableFactory(sitters=[dealer.visitor])
    post(dealer, table, "move", kind="show", seat=1)
    assertContains(post(dealer, table, "move", kind="draw", seat=1), "Hide hand")
    assertNotContains(post(dealer, table, "move", kind="hide", seat=1), "Hide hand")


def test_a_seat_with_no_cards_left_shows_how_many_groups_it_made(table, dealer):
    hand = table.state.hand(1)
    move(table, MoveKind.LAY_DOWN, 1, hand[:4])
    assertNotContains(dealer.get(table.get_absolute_url()), "1 group")
    move(table, MoveKind.LAY_DOWN, 1, hand[4:])
    assertContains(dealer.get(table.get_absolute_url()), "2 groups")


def test_the_list_to_pass_to_marks_empty_seats(dealer):
    page = dealer.get(PrivateTableFactory(sitters=[dealer.visitor, "east"]).get_absolute_url())
    options = re.search('<select id="target".*?</select>', page.text)[0]
    assert re.findall(">([^<]+)</option>", options) == [
        "East",
        "Player 3 (empty)",
        "Player 4 (empty)",
    ]


def test_without_javascript_sorting_keeps_the_chosen_cards_and_seat(dealer):
    table = PrivateTableFactory(sitters=[dealer.visitor])
    card = table.state.hand(1)[0]
    page = post(dealer, table, "move", kind="sort-by-suit", seat=1, cards=card, target=3)
    assert re.findall(r'value="(\w+)" (?:checked|selected)', page.text) == [str(card), "3"]


def test_names_and_words_stay_text_on_every_page(dealer, admin_client):
    table, text = PrivateTableFactory(visitor=dealer.visitor, rounds=0), "<i>{name}"
    post(dealer, table, "join", name=text)
    responses = [post(dealer, table, "words", words=text, commitment=table.next_commitment)]
    for _ in range(2):
        post(dealer, table, "re-deal", confirmed="yes")
    responses.append(post(dealer, table, "score", **{f"points:{text}": 1}))
    url = table.get_absolute_url()
    responses += [dealer.get(path) for path in ("/dealer/", f"{url}rounds/", f"{url}rounds/1/")]
    responses += [
        admin_client.get(f"/admin/dealer/dealingsession/{table.pk}/change/"),
        admin_client.get(f"/admin/dealer/round/{table.rounds.get(number=1).pk}/change/"),
    ]
    for response in responses:
        assertContains(response, "&lt;i&gt;{name}")
        assertNotContains(response, "<i>")


def test_a_round_can_be_stepped_through(table, dealer):
    move(table, MoveKind.DRAW, 1)
    url = table.rounds.get().get_absolute_url()
    for step, left in [("1", 52), ("", 24), ("3", 23), ("999", 23), ("x", 52)]:
        assertContains(dealer.get(url, {"step": step}), f"{left} cards left")


def test_a_record_can_be_downloaded_once_the_cards_are_returned(table, dealer):
    url = f"{table.get_absolute_url()}rounds/1/"
    assertContains(dealer.get(f"{url}download/json/"), "in play", status_code=403)
    post(dealer, table, "return")
    assertContains(dealer.get(url), "The record holds")
    assert plain_checker.holds(json.loads(dealer.get(f"{url}download/json/").getvalue()))


def test_the_page_says_so_when_a_stored_round_does_not_hold(table, dealer):
    post(dealer, table, "return")
    table.rounds.update(words=[[1, "North", "slipped in"]])
    assertContains(dealer.get(table.rounds.get().get_absolute_url()), "does not hold")


@pytest.mark.parametrize("number", [0, 2, 10**30])
def test_a_round_that_does_not_exist_is_not_found(table, dealer, number):
    assert dealer.get(f"{table.get_absolute_url()}rounds/{number}/").status_code == 404


def test_the_rules_show_a_fresh_deck(db, client):
    assert faces(client.get("/dealer/rules/")) == spelled(USUAL_DECK.cards)


def test_the_admin_shows_each_shuffle_deal_and_move_and_edits_nothing(table, admin_client):
    drawn, round = table.state.deck[-1], table.rounds.get()
    move(table, MoveKind.DRAW, 3)
    for path in (f"dealingsession/{table.pk}", f"round/{round.pk}"):
        response = admin_client.get(f"/admin/dealer/{path}/change/")
        assert faces(response)[:52] == round.deck.split()[::-1]
        assert faces(response)[52:59] == spelled(table.state.hand(1))
        assertContains(response, f"Player 3 drew the {drawn.face.name}.")
        assert admin_client.post(f"/admin/dealer/{path}/change/").status_code == 403


def test_the_admin_names_the_dealer_and_pages_through_the_whole_log(admin_client, monkeypatch):
    monkeypatch.setattr(table_log, "EVENTS_A_PAGE", 3)
    table = PrivateTableFactory(visitor="north", rounds=2)
    Custody(table).hand_over(2)
    url = f"/admin/dealer/dealingsession/{table.pk}/change/"
    pages = [admin_client.get(url, {"log": number}) for number in (1, 2, 3)]
    lines = [line.text for page in pages for line in page.context["log"].lines]
    assert len(lines) == table.events.count() == 8
    assert (lines[2], lines[-1]) == ("North shuffled for round 1.", "East is now the dealer.")
    assertContains(pages[0], '<div class="readonly">East</div>')


def test_the_admins_own_filters_work(table, viewer_client):
    for path in ("/admin/dealer/dealingsession/", "/admin/dealer/round/"):
        listing = viewer_client.get(path).context["cl"]
        for spec in listing.filter_specs:
            query = list(spec.choices(listing))[1]["query_string"]
            assert viewer_client.get(path + query).status_code == 200
    rounds = viewer_client.get("/admin/dealer/round/", {"session__id__exact": table.pk})
    assertContains(rounds, "Round 1")


def test_only_a_superuser_deletes_and_only_a_whole_table(table, admin_client, viewer_client):
    whole = f"/admin/dealer/dealingsession/{table.pk}/delete/"
    part = f"/admin/dealer/round/{table.rounds.get().pk}/delete/"
    assert viewer_client.post(whole, {"post": "yes"}).status_code == 403
    assert admin_client.post(part, {"post": "yes"}).status_code == 403
    admin_client.post(whole, {"post": "yes"})
    assert not any(model.objects.exists() for model in (DealingSession, Round, Event))


def test_no_page_makes_more_queries_as_history_grows(dealer, admin_client):
    def queries_at(table):
        url, round = table.get_absolute_url(), table.rounds.latest("number")
        pages = [url, f"{url}fragment/", f"{url}rounds/", round.get_absolute_url(), "/dealer/"]
        admin = ["dealingsession", f"dealingsession/{table.pk}/change"]
        admin += ["round", f"round/{round.pk}/change"]
        counts = {}
        for number, path in enumerate(pages + [f"/admin/dealer/{path}/" for path in admin]):
            with CaptureQueriesContext(connection) as queries:
                assert (dealer if path in pages else admin_client).get(path).status_code == 200
            counts[number] = len(queries)
        return counts

    small = PrivateTableFactory(visitor=dealer.visitor, players=2, rounds=2)
    move(small, MoveKind.DRAW, 1)
    queries_at(small)  # Django fills its cache of content types.
    before = queries_at(small)
    large = PrivateTableFactory(visitor=dealer.visitor, players=13, hand_size=2, rounds=8)
    for _ in range(12):
        move(large, MoveKind.DRAW, 1)
    assert queries_at(large) == before
