import pytest
from pytest_django.asserts import assertContains

from dealer.display.free_page import FreePage
from dealer.models import Custody, Dealing, DealingSession
from dealer.rules.decks import spell
from dealer.rules.moves import MoveKind
from tabletop.core.refusals import Refusal
from tests.dealer.factories import PrivateTableFactory, TableFactory, log_of, move, post, reloaded

pytestmark = pytest.mark.django_db


def pass_everything(table, seat, target):
    move(table, MoveKind.PASS, seat, table.state.hand(seat), target)


@pytest.mark.parametrize("players", [1, 14])
def test_a_table_has_2_to_13_seats(players):
    with pytest.raises(Refusal, match="2 to 13 players"):
        TableFactory(players=players, hand_size=1)


def test_an_open_tables_creator_holds_every_seat_for_good():
    table = TableFactory()
    assert len(table.seats_of("dealer")) == 4
    with pytest.raises(Refusal, match="you are watching"):
        table.join("north")
    with pytest.raises(Refusal, match="holds every seat"):
        Custody(table).vacate(2)


def test_a_browser_holds_at_most_one_private_seat():
    with pytest.raises(Refusal, match="already have a seat"):
        PrivateTableFactory().join("north")


def test_a_latecomer_gets_the_seats_hand_and_the_log_says_so():
    table = PrivateTableFactory()
    table.join("south", "South")
    page = FreePage(reloaded(table), "south")
    assert page.view.bottom.hand.spelling == spell(table.state.hand(3))
    assert page.log[0].text == "South took seat 3 and its hand of 7 cards."
    assert table.rounds.get().names == ["North", "East", "South", ""]


def test_the_dealing_goes_to_a_seated_player_and_leaves_the_old_dealer(new_client):
    dealer, east = new_client(), new_client()
    table = PrivateTableFactory(visitor=dealer.visitor, sitters=["north", east.visitor], rounds=0)
    assertContains(post(dealer, table, "hand-over", seat=3), "Nobody is in that seat")
    assertContains(post(east, table, "hand-over", seat=2), "Only the dealer")
    post(dealer, table, "hand-over", seat=2)
    assertContains(post(dealer, table, "shuffle"), "Only the dealer")
    assertContains(post(east, table, "shuffle"), "East shuffled")


def test_a_dealer_with_no_seat_still_has_the_table_listed():
    table = PrivateTableFactory(rounds=0)
    Custody(table).hand_over(2)
    Custody(table).vacate(2)
    assert list(DealingSession.objects.listed_for("east")) == [table]
    assert not DealingSession.objects.listed_for("watcher")


def test_the_dealing_follows_a_seat_to_another_device():
    table = TableFactory()
    table.move_seat(table.seat(1).key, "phone")
    assert reloaded(table).dealer == "phone"


def test_a_seat_is_freed_only_when_it_holds_no_cards():
    table = PrivateTableFactory()
    with pytest.raises(Refusal, match="That seat holds cards"):
        Custody(table).vacate(1)
    pass_everything(table, 1, 2)
    Custody(table).vacate(1)
    assert reloaded(table).seat(1).is_free


def test_a_dealer_cannot_go_from_seat_to_seat_to_see_each_hand():
    table = PrivateTableFactory(sitters=["dealer"])
    pass_everything(table, 1, 4)
    Custody(table).vacate(1)
    table.join("north")
    with pytest.raises(Refusal, match="had a seat in this round"):
        table.join("dealer")
    assert reloaded(table).seat(2).is_free
    Dealing(table).redeal(table.version)
    assert table.join("dealer").number == 2


@pytest.mark.parametrize("name", ["North", "NORTH", "Player 4"])
def test_two_players_cannot_take_one_name(name):
    table = PrivateTableFactory()
    with pytest.raises(Refusal, match="has that name"):
        table.join("south", name)
    assert reloaded(table).seat(3).is_free


def test_a_browser_whose_seat_has_moved_gets_no_second_hand_in_that_round():
    table = PrivateTableFactory()
    table.move_seat(table.seat(1).key, "phone")
    assert log_of(table, "east")[0] == "North’s seat moved to another device."
    with pytest.raises(Refusal, match="had a seat in this round"):
        table.join("north", "South")
    with pytest.raises(Refusal, match="had a seat in this round"):
        table.move_seat(table.seat(2).key, "north")
    with pytest.raises(Refusal, match="different seats"):
        DealingSession.objects.pass_on("north", "east")
    table.move_seat(table.seat(1).key, "north")
    assert reloaded(table).seat(1).holder == "north"


def test_the_dealer_gives_a_lost_phones_seat_by_a_link_that_works_once(new_client):
    dealer, lost, found, other = (new_client() for _ in range(4))
    table = PrivateTableFactory(visitor=dealer.visitor, sitters=[lost.visitor])
    offer = post(dealer, table, "lost-phone", seat=1).context["offer"]
    assertContains(found.get(offer), "North")
    found.post(f"{offer}take/")
    assert other.get(offer).status_code == 403
    hands = [
        phone.get(table.get_absolute_url()).text.count("data-card=") for phone in (lost, found)
    ]
    assert hands == [0, 7]
    assert log_of(table, "watcher")[:2] == [
        "North’s seat moved to another device.",
        "The dealer made a link that gives North’s seat to a new device.",
    ]


def test_a_dealer_with_no_seat_moves_to_another_device_by_a_link_that_works_once(new_client):
    laptop, phone, other = (new_client() for _ in range(3))
    table = PrivateTableFactory(visitor=laptop.visitor)
    offer = laptop.get(f"{table.get_absolute_url()}dealing/").context["offer"]
    assertContains(phone.get(offer), "Move the dealing here")
    for browser in phone, other:
        answer = browser.post(f"{offer}take/", follow=True)
    assertContains(answer, "That link has been used")
    assert reloaded(table).dealer == phone.visitor
    assertContains(post(phone, table, "move", kind="burn"), "The dealer burned a card.")


def test_history_names_who_held_the_seat_then(client, admin_client):
    table = PrivateTableFactory()
    move(table, MoveKind.FOLD, 1)
    Custody(table).vacate(1)
    table.join("otter", "Otter")
    Dealing(table).redeal(table.version)
    first, second = table.rounds.order_by("number")
    assert (first.names[0], second.names[0]) == ("North", "Otter")
    for step, name in [(2, "North"), (5, "Otter")]:
        page = client.get(first.get_absolute_url(), {"step": step})
        assert page.context["view"].seats[0].name == name
        assertContains(page, "North folded.")


def test_two_seats_of_a_round_in_play_cannot_become_one_person():
    table = PrivateTableFactory()
    with pytest.raises(Refusal, match="different seats in a private round at Private table for 4"):
        DealingSession.objects.pass_on("north", "east")
    assert [seat.holder for seat in reloaded(table).seating] == ["north", "east", "", ""]


def test_between_rounds_two_browsers_that_become_one_keep_one_seat():
    table = PrivateTableFactory(rounds=0)
    DealingSession.objects.pass_on("north", "east")
    assert [seat.holder for seat in reloaded(table).seating] == ["", "east", "", ""]


def test_a_seats_new_holder_does_not_learn_what_the_last_one_passed():
    table = PrivateTableFactory()
    pass_everything(table, 1, 2)
    Custody(table).vacate(1)
    table.join("dealer", "West")
    assert log_of(table, "dealer")[:3] == [
        "West took seat 1.",
        "The dealer freed seat 1, where North sat.",
        "North passed 7 cards to East.",
    ]


def test_a_player_leaves_a_free_table_once_they_hold_no_cards(new_client):
    north = new_client()
    table = PrivateTableFactory(sitters=[north.visitor, "east"])
    assertContains(post(north, table, "leave"), "You hold cards.")
    move(table, MoveKind.FOLD, 1)
    assertContains(post(north, table, "leave"), "North left seat 1.")
    with pytest.raises(Refusal, match="had a seat in this round"):
        Custody(reloaded(table)).sit(north.visitor, "North", 3)


@pytest.mark.parametrize("route", ["rename", "leave"])
def test_an_open_tables_seats_are_not_renamed_or_left(new_client, route):
    dealer = new_client()
    assertContains(post(dealer, TableFactory(visitor=dealer.visitor), route), "holds every seat")
