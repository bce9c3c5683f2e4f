"""What a refereed table's pages offer, and what they keep to themselves."""

import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from dealer.display import playback, table_page
from dealer.models import Custody, DealingSession, Refereeing
from dealer.rules.games import GAMES
from dealer.rules.visibility import Visibility
from tests.dealer.factories import RefereedTableFactory, act, play_out, post, reloaded
from tests.dealer.test_secrecy import cards_in

FRAGMENT = {"Tabletop-Fragment": "yes"}


@pytest.fixture
def north(new_client):
    return new_client()


def table_of(client, **choices):
    return RefereedTableFactory(visitor=client.visitor, sitters=[client.visitor], **choices)


def playable(page):
    return re.findall(r'id="held-(\w+)"[^>]* data-playable', page.text)


@pytest.mark.parametrize(
    ("choices", "has_referee"),
    [
        ({"game": "hearts", "referee": "on"}, True),
        ({"game": "hearts"}, False),
        ({"game": "rummy", "referee": "on"}, False),
        ({"referee": "on"}, False),
    ],
)
def test_the_tick_gives_a_referee_to_a_game_that_has_one(north, choices, has_referee):
    north.post("/dealer/", choices)
    assert DealingSession.objects.get().has_referee == has_referee


def test_only_allowed_cards_are_playable_and_another_is_refused_with_its_rule(north):
    table = table_of(north)
    while len((game := Refereeing(table).game).actions(1)) >= len(game.hand(1)):
        act(table)
    page = north.get(table.get_absolute_url())
    assert [f"play {card}" for card in playable(page)] == list(game.actions(1))
    card, rule = re.search(r'id="held-(\w+)"[^>]* data-why-not="([^"]+)"', page.text).groups()
    turn = page.context["page"].turn
    assertContains(post(north, table, "act", words="play", cards=card, turn=turn), f'">{rule}')
    assert reloaded(table).version == table.version
    for unused in "Undo", "More", "Re-deal", "Write score":
        assertNotContains(page, f">{unused}<")


def test_a_card_that_was_chosen_first_does_not_get_in_the_way_of_draw(north):
    table = table_of(north, game=GAMES["crazy-eights"])
    hand = table.state.hand(1)
    post(north, table, "act", words="draw", cards=hand[0].identity, turn="1-1-0")
    assert set(reloaded(table).state.hand(1)) > set(hand)


@pytest.mark.parametrize(("name", "other"), [("North", "North"), ("", "Computer 1")])
def test_start_seats_a_dealer_who_typed_a_name_after_a_friend_joined(north, name, other):
    table = RefereedTableFactory(
        visitor=north.visitor, sitters=[], game=GAMES["go-fish"], started=False
    )
    table.join("east", "East")
    assertContains(north.get(table.get_absolute_url()), "To play, press Join first.")
    post(north, table, "start", name=name)
    assert reloaded(table).sitters == ["East", other]


def test_a_newcomer_is_not_shown_which_cards_were_passed_to_the_seat(new_client, db):
    table, friend = RefereedTableFactory(sitters=["north", "east"]), new_client()
    for seat in 1, 2:
        act(table, seat)
    Refereeing(table).give_to_computer(waiting := 3 - table.to_act[0])
    assert Refereeing(table).game.arrived(waiting)
    page = post(friend, table, "sit", seat=waiting)
    assertContains(page, "Your hand")
    assertNotContains(page, "is-new")


def test_a_hint_comes_with_its_cards_chosen_and_only_on_ones_turn(north, new_client):
    table = table_of(north)
    page = north.get(table.url("hint"))
    assertContains(page, "and press “Pass”")
    assert len(re.findall('name="cards"[^>]* checked', page.text)) == 3
    assert new_client().get(table.url("hint")).url == table.get_absolute_url()


def test_hint_is_disabled_while_another_is_to_play(north, new_client):
    table, east = table_of(north, game=GAMES["crazy-eights"]), new_client()
    Custody(table).sit(east.visitor, "East", 2)
    assertContains(north.get(table.get_absolute_url()), 'form="hinting">')
    assertContains(east.get(table.get_absolute_url()), 'form="hinting" disabled>')


def test_a_change_comes_as_frames_a_few_at_a_time_with_the_whole_trick_in_sight(north, monkeypatch):
    monkeypatch.setattr(playback, "FRAMES_AT_ONCE", 2)
    table = table_of(north)
    act(table)
    before = len(Refereeing(table).game.history)
    act(table)
    frames, url = [], table.url("fragment")
    while url:
        shown = north.get(url, headers=FRAGMENT).context["playback"]
        frames, url = frames + shown.frames, shown.more
    assert len(frames) == len(Refereeing(table).game.history) - before - 1
    assert frames[0].line.startswith("You played the")
    assert [f.milliseconds for f in frames if f.view.trick.count == 4] == [playback.TO_SEE_A_TRICK]
    assert north.get(table.url("frames", table.version - 1, 0)).text == ""


def test_a_long_change_is_logged_and_announced_from_the_players_own_action(north, monkeypatch):
    monkeypatch.setattr(table_page, "LOG_LINES", 2)
    table = table_of(north)
    for _ in range(3):
        act(table)
    page = north.get(table.get_absolute_url()).context["page"]
    assert len(page.log) == table.events.filter(version=table.version).count() > 2
    assert page.announcement.startswith("You played")


def test_a_players_partner_is_marked(north, new_client):
    table, east = table_of(north, game=GAMES["euchre"]), new_client()
    Custody(table).sit(east.visitor, "East", 2)
    for client, partners in (north, [3]), (east, [4]), (new_client(), []):
        page = client.get(table.get_absolute_url())
        assert [seat.number for seat in page.context["view"].seats if seat.is_partner] == partners
        assertContains(page, ">Partner<", count=len(partners))


def test_a_round_ends_on_its_scores_and_a_game_on_its_winner(north):
    table = table_of(north, game=GAMES["euchre"])
    play_out(table)
    page = north.get(table.get_absolute_url())
    assertContains(page, "Next round")
    assert [line.total for line in page.context["page"].result.lines] == list(
        Refereeing(table).game.totals
    )
    assertContains(post(north, table, "next-round"), "The last round")

    table = table_of(north, game=GAMES["go-fish"])
    play_out(table)
    for url in table.get_absolute_url(), table.url("round", 1):
        assertContains(north.get(url), "won the game!")
    assertContains(post(north, table, "start"), "Choose a card")


def test_names_stay_text_in_a_referees_sentences(north):
    table = table_of(north, game=GAMES["go-fish"])
    Custody(table).sit("east", "<i>{0}{9}", 2)
    page = north.get(table.get_absolute_url())
    assertContains(page, "Ask &lt;i&gt;{0}{9}")
    assertNotContains(page, "<i>")


@pytest.mark.parametrize("key", ["hearts", "euchre", "crazy-eights", "gin-rummy", "go-fish"])
def test_nobody_is_sent_a_card_that_they_have_not_seen(key, north, new_client, admin_client):
    table = table_of(north, game=GAMES[key], players=GAMES[key].min_seats)
    for _ in range(4):
        act(table)
    round = table.rounds.get()
    assert not round.is_finished
    steps = list(round.replay())
    pages = [table.url(name) for name in ("table", "fragment", "hint", "rounds")]
    pages += [f"{round.get_absolute_url()}?step={number}" for number in (1, 2, len(steps))]
    admin = [f"dealingsession/{table.pk}", f"round/{round.pk}"]
    admin = [f"/admin/dealer/{page}/change/" for page in admin]
    for client, seat, urls in (
        (north, 1, pages),
        (new_client(), None, pages),
        (admin_client, None, admin),
    ):
        sent = " ".join(client.get(url).text for url in urls)
        for rule in Refereeing(table).game.how_to_play:
            sent = sent.replace(rule, "")
        sight = Visibility(seat)
        seen = {c for s in steps for p in s.state.places for c in sight.cards_at(p, s.state).faces}
        seen |= {
            c for s in steps for t in s.event.transfers for c in sight.cards_moved(t, s.state).faces
        }
        named_by_the_rules = cards_in("2C QS") if key == "hearts" else set()
        assert cards_in(sent) - named_by_the_rules <= seen
        assert round.seed not in sent
        assert seat is None or cards_in(sent) >= set(table.state.hand(seat))


def test_a_smaller_game_keeps_nothing_of_the_last_one(north):
    table = table_of(north, game=GAMES["euchre"])
    with table.changing():
        table.stored_game["totals"] = [9] * 4
    play_out(table)
    page = post(north, table, "game", game="gin-rummy", referee="on")
    assertContains(page, "Press Start")
    assert page.context["view"].facts == []


@pytest.mark.parametrize(
    ("route", "values", "reason"),
    [
        ("act", {"words": "pass", "turn": "1-1-0"}, "exactly three cards"),
        ("act", {"words": "{0} 2", "turn": "1-1-0"}, "not what is asked of you"),
        ("act", {"words": "pass", "cards": "1H", "turn": "1-1-0"}, "That is not a card"),
        ("act", {"words": "pass"}, "This field is required"),
        ("sit", {"seat": 2}, "You already have a seat"),
        ("level", {"level": "expert"}, "Select a valid choice"),
        ("vacate", {"seat": 2}, "The game needs that seat"),
        ("give-to-computer", {"seat": 2}, "The computer has that seat"),
        ("add-computer", {}, "no seat can be added"),
        ("reveal", {"confirmed": "yes"}, "once the game is over"),
        ("leave", {}, "Yes, leave"),
        ("end-game", {}, "Yes, end game"),
    ],
)
def test_a_post_that_cannot_be_done_as_it_is_says_why(north, route, values, reason):
    table = table_of(north)
    assertContains(post(north, table, route, **values), reason)
    assert reloaded(table).version == table.version
