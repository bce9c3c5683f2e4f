"""Choosing a game and a deck, and the secrecy of finished rounds."""

import json
import re
from dataclasses import replace

import pytest
from pytest_django.asserts import assertContains

from dealer.models import Custody, Dealing, DealingSession, Setup
from dealer.rules.decks import DeckKind
from dealer.rules.games import ANY_GAME, GAMES
from tabletop.core.refusals import Refusal
from tests.dealer import plain_checker
from tests.dealer.factories import PrivateTableFactory, TableFactory, log_of, move, post, reloaded

pytestmark = pytest.mark.django_db
TWO_PACKS = replace(ANY_GAME, deck=DeckKind(packs=2, jokers=4))


def finished_record(table):
    Dealing(table).return_cards(table.version)
    return table.rounds.latest("number").record()


@pytest.mark.parametrize(
    ("choices", "seats", "cards", "private", "hidden"),
    [
        ({"game": "gin-rummy"}, 2, 52, True, False),
        ({"game": "euchre", "decks": 2, "cards": 13}, 4, 24, True, False),
        ({"game": "holdem", "players": 9}, 9, 52, True, True),
        ({"game": "holdem", "ticked_for": "holdem"}, 4, 52, False, False),
        ({"decks": 2, "jokers": 3, "lowest": "7"}, 4, 67, False, False),
    ],
)
def test_a_game_sets_the_seats_the_deck_and_the_secrecy(
    client, choices, seats, cards, private, hidden
):
    client.post("/dealer/", choices)
    table = DealingSession.objects.get()
    assert (len(table.seating), len(table.state.deck)) == (seats, cards)
    assert (table.is_private, table.hides_hands) == (private, hidden)


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"game": "go-fish", "players": 7}, "Go Fish has 2 to 6 players"),
        ({"game": "snap"}, "Select a valid choice"),
        ({"lowest": "9"}, "does not fit the deck of 24 cards"),
        ({"jokers": 5}, "less than or equal to 4"),
    ],
)
def test_a_game_that_cannot_be_set_up_is_refused(client, choices, reason):
    assertContains(client.post("/dealer/", choices), reason)
    assert not DealingSession.objects.exists()


def test_a_named_game_is_dealt_only_to_seats_that_are_taken():
    table = PrivateTableFactory(game=GAMES["go-fish"], hand_size=None)
    assert [len(hand) for hand in table.state.hands] == [7, 7, 0, 0]
    assert plain_checker.holds(json.loads(finished_record(table).to_json()))
    with pytest.raises(Refusal, match="Nobody has joined"):
        PrivateTableFactory(game=GAMES["go-fish"], sitters=[])


def test_the_button_moves_on_with_each_deal_and_the_turn_starts_to_its_left():
    table = PrivateTableFactory(sitters=["north", "east", "south"], rounds=0)
    markers = []
    for _ in range(4):
        Dealing(table).redeal(table.version)
        markers.append((table.state.button, table.state.turn))
    assert markers == [(3, 1), (1, 2), (2, 3), (3, 1)]


def test_the_home_page_says_whose_turn_it_is_at_a_table_in_play():
    table = PrivateTableFactory()
    assert list(DealingSession.objects.listed_for("east").under_way()) == [table]
    assert [table.awaits(visitor) for visitor in ("north", "east", "dealer")] == [
        True,
        False,
        False,
    ]
    finished_record(table)
    assert not DealingSession.objects.under_way()


@pytest.mark.parametrize(
    ("game", "labels"),
    [
        ("crazy-eights", ["Draw", "Sort by suit", "Play"]),
        ("hearts", ["Sort by suit", "Play", "Pass to", "Take trick"]),
        ("holdem", ["To the board", "Burn", "Fold", "Show hand", "Who won?"]),
    ],
)
def test_only_the_games_own_buttons_are_in_view(new_client, game, labels):
    north = new_client()
    table = PrivateTableFactory(
        visitor=north.visitor, sitters=[north.visitor, "east"], game=GAMES[game]
    )
    page = north.get(table.get_absolute_url()).text
    in_view = re.sub('<details id="more".*?</details>', "", page, flags=re.DOTALL)
    assert set(re.findall(r'name="kind"[^>]*>([^<]+)</button>', in_view)) == {*labels, "Undo"}


def test_pokers_buttons_come_last_in_another_game(new_client):
    north = new_client()
    table = PrivateTableFactory(
        visitor=north.visitor, sitters=[north.visitor, "east"], game=GAMES["rummy"]
    )
    more = re.search(
        '<details id="more".*?</details>', north.get(table.get_absolute_url()).text, re.S
    )
    assert re.findall(">([^<]+)</button>", more[0])[-3:] == ["Fold", "Burn", "To the board"]


def test_the_game_changes_only_between_rounds_and_old_rounds_keep_theirs(new_client):
    dealer = new_client()
    table = TableFactory(visitor=dealer.visitor, rounds=1)
    assertContains(post(dealer, table, "game", game="euchre"), "Return the cards first")
    post(dealer, table, "return")
    post(dealer, table, "game", game="rummy", players=2)
    assertContains(post(dealer, table, "re-deal"), "81 cards left")
    assertContains(dealer.get(f"{table.get_absolute_url()}rounds/1/"), "24 cards left")


def test_players_close_up_when_the_new_game_has_fewer_seats():
    table = PrivateTableFactory(sitters=["north", "east", "south", "west"], rounds=0)
    Custody(table).vacate(1)
    with pytest.raises(Refusal, match="3 seats are taken, and Gin Rummy would have 2"):
        Setup(table).change_game(GAMES["gin-rummy"], 2, None)
    Custody(table).vacate(2)
    Setup(table).change_game(GAMES["gin-rummy"], 2, None)
    seats = [(seat.holder, seat.name) for seat in reloaded(table).seating]
    assert seats == [("south", "South"), ("west", "West")]


def test_a_commitment_and_its_words_outlive_a_change_of_deck():
    table = TableFactory()
    Dealing(table).add_words("dealer", "red sky", noted := table.next_commitment)
    Setup(table).change_game(TWO_PACKS, 4, 7)
    Dealing(table).redeal(table.version)
    record = finished_record(table)
    assert (record.fault(noted), record.words, len(record.seed)) == (None, ("red sky",), 256)


def test_a_short_seed_is_replaced_before_it_would_shuffle_another_deck():
    table = TableFactory()
    DealingSession.objects.update(next_seed="0" * 64)
    table = reloaded(table)
    Setup(table).change_game(TWO_PACKS, 4, 7)
    assert reloaded(table).next_shuffle.seed.is_long
    assert "Note the new commitment" in log_of(table, "dealer")[0]


@pytest.mark.parametrize("game", [ANY_GAME, TWO_PACKS], ids=["usual deck", "two packs"])
def test_reshuffles_go_under_the_deck_and_can_be_checked(game):
    table = TableFactory(game=game, rounds=1)
    for seat in (1, 2):
        move(table, "play", seat, table.state.hand(seat))
        deck, (*buried, top) = table.state.deck, table.state.pile
        move(table, "reshuffle")
        under, above = table.state.deck[: len(buried)], table.state.deck[len(buried) :]
        assert (set(under), above, table.state.pile) == (set(buried), deck, (top,))
    record = finished_record(table)
    assert (record.method, len(record.reshuffles)) == ("tabletop-shuffle-2", 2)
    assert record.reshuffles[1].after.split() == [str(card.face) for card in reversed(under)]
    assert record.fault() is None
    assert plain_checker.holds(json.loads(record.to_json()))


def test_a_round_keeps_the_secrecy_that_it_was_dealt_with_until_it_is_revealed():
    table = PrivateTableFactory(hides_hands=True)
    Setup(table).set_hiding(False)
    Dealing(table).redeal(table.version)
    Setup(table).set_hiding(True)
    Dealing(table).redeal(table.version)

    def revealed():
        return [round.is_revealed for round in table.rounds.order_by("number")]

    assert revealed() == [False, True, False]
    with pytest.raises(Refusal, match="Reveal rounds"):
        table.rounds.get(number=1).record()
    Dealing(table).reveal_rounds()
    assert revealed() == [True, True, False]
    Dealing(table).return_cards(table.version)
    assert revealed() == [True, True, False]


def test_changing_the_game_leaves_hands_hidden_and_says_when_it_hides_them():
    table = PrivateTableFactory(rounds=0)
    Setup(table).change_game(GAMES["holdem"], 4)
    assert log_of(table, "east")[0] == "From the next deal, hands stay hidden after a round."
    Setup(table).change_game(GAMES["hearts"], 4)
    assert reloaded(table).hides_hands


@pytest.mark.parametrize(
    ("board", "showing", "verdict"),
    [
        ("TS JS QS KS AS", [1, 2], "North and East tie: Royal Flush"),
        ("TS JS QS", [1, 2], "East is ahead: One pair, fours"),
        ("TS JS QS KS AS", [1], "No winner yet: East must show or fold. North: Royal Flush"),
    ],
)
def test_who_won_knows_a_tie_an_unfinished_board_and_an_unshown_hand(board, showing, verdict):
    table = PrivateTableFactory(game=GAMES["holdem"], hand_size=None)
    with table.changing():
        table.stored_state["places"] = {"board": board, "hand-1": "2C 3D", "hand-2": "4C 4D"}
    for seat in showing:
        move(table, "show", seat)
    move(table, "who-won", 1)
    assert log_of(table, "watcher")[0].startswith(verdict)
