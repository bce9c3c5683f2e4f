"""An evening at the site's table."""

import re
import tomllib
from html import unescape

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from dealer.display.holdem_page import HoldemPage
from dealer.models import Custody, DealingSession, HoldemEvening, Refereeing, turn_of
from dealer.rules.games import GAMES
from tests.dealer.factories import RefereedTableFactory, post, reloaded, text_of
from tests.dealer.test_secrecy import cards_in


class Evening:
    """North deals. South has the button, and is first to act."""

    def __init__(self, new_client, players=3, **options):
        self.clients = self.north, self.east, self.south = [new_client() for _ in range(3)]
        sitters = [client.visitor for client in self.clients]
        self._table = RefereedTableFactory(
            game=GAMES["holdem"],
            visitor=sitters[0],
            sitters=sitters,
            players=players,
            options=options,
        )

    @property
    def table(self):
        return reloaded(self._table)

    @property
    def game(self):
        return HoldemEvening(self.table).game

    @property
    def turn(self):
        return turn_of(self.game, self.table.round_count, *self.game.to_act)

    def play(self, *actions):
        for words in actions:
            table = self.table
            Refereeing(table).act(table.seat(*table.to_act).holder, words, (), self.turn)

    def post(self, client, route, **values):
        return post(client, self._table, route, **values)

    def page(self, client, route="table", *arguments):
        return client.get(self._table.url(route, *arguments))

    def nets(self):
        return {row.name: row.net for row in HoldemPage(self.table, "watcher").nets}


@pytest.fixture
def evening(new_client):
    return Evening(new_client)


def words_of(response):
    return re.sub("[\u2066-\u2069]", "", unescape(response.text))


def choices(response):
    controls = re.search('<div id="controls".*?</form>', response.text, re.S)[0]
    return [
        re.sub("<.*?>", "", label) for label in re.findall("<button.*?>(.*?)</button>", controls)
    ]


def test_the_dealer_chooses_the_chips_and_the_table_says_them_from_the_start(new_client):
    chosen = {"stack": 500, "small_blind": 25, "doubles_every": 6, "buys_in_again": "on"}
    page = new_client().post("/dealer/", {"game": "holdem", "referee": "on", **chosen}, follow=True)
    assertContains(page, "500 chips each. The blinds start at 25 and 50, and double every 6 hands.")
    assertContains(page, "Once the evening is over, the dealer can reveal them")


def test_blinds_the_wrong_way_round_are_refused(new_client):
    chosen = {"game": "holdem", "referee": "on", "small_blind": 20, "big_blind": 10}
    assertContains(new_client().post("/dealer/", chosen), "cannot be more than the big blind")
    assert not DealingSession.objects.exists()


def test_a_turn_offers_only_what_is_allowed_with_its_amount(evening):
    sizes = ["Least 20", "½ pot 22", "Pot 35", "All in"]
    assert choices(evening.page(evening.south)) == [*sizes, "Fold", "Call 10", "Raise"]
    assert choices(evening.page(evening.north)) == []
    evening.play("fold", "raise 1000")
    assert choices(evening.page(evening.east)) == ["Fold", "Call 990"]


@pytest.mark.parametrize("typed", ["19", "1001", "", "lots", "2.5", "AH", "9" * 5000])
def test_a_wrong_amount_is_refused_with_the_range(evening, typed):
    page = evening.post(evening.south, "raise", amount=typed, turn=evening.turn)
    assertContains(page, "Raise to a whole number from 20 to 1,000.")


def test_a_quick_size_goes_before_the_box_and_a_stale_bet_changes_nothing(evening):
    bet = {"size": 35, "amount": 20, "turn": evening.turn}
    evening.post(evening.south, "raise", **bet)
    assert evening.game.betting.highest == 35
    evening.play("raise 60", "call")
    before = evening.game
    assertContains(evening.post(evening.south, "raise", **bet | {"size": 1000}), "turn is over")
    assert evening.game == before


@pytest.mark.parametrize("field", ["size", "amount"])
def test_all_in_asks_first(evening, field):
    bet = {field: 1000, "turn": evening.turn}
    assertContains(evening.post(evening.south, "raise", **bet), "Yes, all in")
    assert evening.game.betting.highest == 10
    evening.post(evening.south, "raise", confirmed="yes", **bet)
    assert evening.game.betting.highest == 1000


def test_an_all_in_is_shown_a_street_at_a_time_with_the_equities(evening):
    evening.play("fold", "raise 1000", "call")
    text = evening.page(evening.south, "fragment").text
    frames = re.findall("<template.*?</template>", text, re.S)
    assert [re.search(r'"board" data-count="(\d)', frame)[1] for frame in frames][:5] == list(
        "00345"
    )
    assert [frame.count('class="equity"') for frame in frames][:5] == [0, 2, 2, 2, 0]


def test_the_dealer_takes_a_turn_for_someone_once_and_everyone_is_told(evening):
    turn = {"seat": 3, "turn": evening.turn, "confirmed": "yes"}
    evening.post(evening.east, "act-for", **turn)
    assert evening.game.to_act == (3,)
    evening.post(evening.north, "act-for", **turn)
    assertContains(evening.post(evening.north, "act-for", **turn), "They have taken that turn")
    assert "<span>North folded for South.</span>" in words_of(evening.page(evening.east))
    evening.play("call")
    evening.post(evening.north, "act-for", seat=2, turn=evening.turn, confirmed="yes")
    assert "North checked for East." in words_of(evening.page(evening.south))


def test_only_a_player_or_the_dealer_sits_that_player_out(evening):
    assertContains(evening.post(evening.east, "sit-out", seat=3), "Only the dealer")
    assert "North decided that South sits out" in words_of(
        evening.post(evening.north, "sit-out", seat=3)
    )
    evening.play("fold", "fold")
    evening.post(evening.east, "next-hand")
    assert evening.game.table.dealt_in == {1, 2}
    assert choices(evening.page(evening.south)) == ["Sit in"]
    evening.post(evening.south, "sit-in", seat=3)
    evening.play("fold")
    evening.post(evening.east, "next-hand")
    assert evening.game.table.dealt_in == {1, 2, 3}


def test_every_page_may_ask_for_the_next_hand_and_one_is_dealt(evening):
    evening.play("fold", "fold")
    before = evening.table.version
    for client in evening.clients:
        evening.post(client, "next-hand", round=1)
    assert (evening.table.round_count, evening.table.version) == (2, before + 1)


def test_the_log_and_a_screen_reader_tell_of_a_pot_once(evening):
    evening.play("fold", "fold")
    page = HoldemPage(evening.table, "watcher")
    assert sum("took the pot" in line.text for line in page.log) == 1
    assert page.announcement.count("took the pot") == 1


def test_a_hands_steps_lead_to_its_neighbours_in_the_evening(evening):
    def neighbours(number):
        page = evening.page(evening.east, "round", number).text
        return re.findall(r'/rounds/(\d)/">(Earlier|Later) hand', page)

    evening.play("fold", "fold")
    evening.post(evening.east, "next-hand")
    evening.play("fold", "fold")
    evening.post(evening.north, "end-evening", confirmed="yes")
    evening.post(evening.east, "start")
    evening.play("fold", "fold")
    assert list(map(neighbours, (1, 2, 3))) == [[("2", "Later")], [("1", "Earlier")], []]


def test_a_latecomer_gets_a_seat_and_chips_for_the_next_hand(evening, new_client):
    evening.post(evening.north, "add-seat")
    assertContains(evening.post(new_client(), "sit", seat=4, name="West"), "Next hand")
    evening.play("fold", "fold")
    evening.post(evening.east, "next-hand")
    assert (evening.game.table.dealt_in, evening.game.scores[4]) == ({1, 2, 3, 4}, 1000)
    assert evening.nets() == {"East": 5, "South": 0, "West": 0, "North": -5}


def test_whoever_is_out_buys_in_again_and_the_dealer_ends_the_evening(new_client):
    evening = Evening(new_client, buys_in_again=True)
    evening.play("fold", "raise 1000", "call")
    loser, winner = sorted((1, 2), key=evening.game.scores.get)
    evening.post(evening.clients[loser - 1], "buy-in")
    assert sorted(evening.game.totals) == [1000, 1000, 2000]
    assert sorted(evening.nets().values()) == [-1000, 0, 1000]
    assertNotContains(evening.page(evening.north), 'id="reveal"')
    page = evening.post(evening.north, "end-evening", confirmed="yes")
    assertContains(page, 'id="reveal"')
    assert evening.table.winners == evening.table.seat(winner).name
    assertContains(evening.post(evening.south, "sit-out", seat=3), "The evening is over.")


def test_the_last_hand_is_played_out(evening):
    evening.post(evening.north, "end-evening", confirmed="yes")
    assert not evening.table.winners
    evening.play("fold", "fold")
    assert evening.table.winners == "East"


def test_winnings_stay_with_a_person_when_names_and_seats_change(evening, new_client):
    evening.play("fold", "fold")
    Custody(evening.table).rename(evening.north.visitor, "Otter")
    Refereeing(evening.table).leave(evening.east.visitor)
    Custody(evening.table).sit(new_client().visitor, "Heron", 2)
    evening.post(evening.north, "next-hand")
    evening.play("fold", "fold")
    assert evening.nets() == {"East": 5, "South": 5, "Otter": -5, "Heron": -5}


@pytest.mark.parametrize("between_hands", [True, False])
def test_the_evening_is_won_by_a_person_and_not_by_whoever_took_their_seat(
    evening, new_client, between_hands
):
    evening.play("raise 100", "call", "call", "check", "raise 10", "fold", "fold")
    Refereeing(evening.table).leave(evening.east.visitor)
    Custody(evening.table).sit(new_client().visitor, "Heron", 2)
    if not between_hands:
        evening.post(evening.north, "next-hand")
    evening.post(evening.north, "end-evening", confirmed="yes")
    if not between_hands:
        evening.play("fold", "fold")
    page = words_of(evening.page(evening.north))
    assert "East won the evening." in page
    assert "Heron won" not in page


def test_the_computer_plays_a_seat_whose_player_was_sitting_out(evening):
    evening.post(evening.north, "sit-out", seat=3)
    evening.post(evening.north, "give-to-computer", seat=3, confirmed="yes")
    assert evening.game.seats_in_play == [1, 2, 3]


def test_a_player_keeps_the_hands_of_a_seat_that_they_have_left_and_no_others(evening):
    def own_cards_seen():
        hands = tomllib.loads(evening.page(evening.south, "phh").getvalue().decode()).values()
        return [str(hand["actions"]).count("????") < 3 for hand in hands]

    first = evening.game.hand(3)
    evening.play("fold", "fold")
    evening.post(evening.north, "give-to-computer", seat=3, confirmed="yes")
    evening.post(evening.north, "next-hand")
    evening.play("fold", "fold")
    assert own_cards_seen() == [True, False]
    assert cards_in(text_of(evening.page(evening.south, "round", 1))) == set(first)
    assert cards_in(text_of(evening.page(evening.south, "round", 2))) == set()

    evening.post(evening.south, "sit", seat=3, name="South")
    evening.post(evening.north, "next-hand")
    evening.play("fold", "fold")
    assert own_cards_seen() == [True, False, True]


def test_nobody_has_the_turn_while_the_blinds_are_posted_or_the_board_runs_out(evening):
    evening.play("fold", "raise 1000", "call")
    steps = evening.table.rounds.get().replay()
    turns = [step.position.get("referee", {}).get("to_act") for step in steps]
    assert list(filter(None, turns)) == [[3], [1], [2]]


def test_a_hand_that_was_not_shown_reaches_nobody_else(evening, new_client, admin_client):
    game, heir = evening.game, new_client()
    evening.play("fold")
    Refereeing(evening.table).leave(evening.south.visitor)
    Custody(evening.table).sit(heir.visitor, "Heron", 3)
    in_play = cards_in(text_of(evening.page(heir)) + text_of(evening.page(evening.north, "hint")))
    assert in_play == set(game.hand(1))
    evening.play("raise 1000", "call")

    table, seen = evening.table, {*game.hand(1), *game.hand(2), *evening.game.face_up}
    round = table.rounds.get()
    steps = [f"{table.url('round', 1)}?step={n}" for n, _ in enumerate(round.replay(), 1)]
    routes = [("table",), ("fragment",), ("rounds",), ("evening", 1), ("download", 1)]
    urls = [*(table.url(*route) for route in routes), *steps]
    for client in (evening.north, heir):
        assert cards_in(" ".join(text_of(client.get(url)) for url in urls)) == seen
        phh = client.get(table.url("phh")).getvalue().decode()
        assert "d dh p3 ????" in phh
    pages = [f"dealingsession/{table.pk}", f"round/{round.pk}"]
    in_admin = [admin_client.get(f"/admin/dealer/{page}/change/") for page in pages]
    assert cards_in(" ".join(map(text_of, in_admin))) == seen
    for told in ("North raised to 1,000, all in.", "East called 990, all in.", "pot of 2,000"):
        assert told in words_of(in_admin[1])


def test_the_history_has_each_finished_hand_as_its_player_saw_it(evening):
    assert evening.page(evening.east, "phh").status_code == 404
    own = "".join(str(card).capitalize() for card in evening.game.hand(2))
    evening.play("fold", "fold")
    evening.post(evening.east, "next-hand")
    hands = tomllib.loads(evening.page(evening.east, "phh").getvalue().decode())
    assert list(hands) == ["1"]
    assert hands["1"]["actions"] == [
        "d dh p1 ????",
        f"d dh p2 {own}",
        "d dh p3 ????",
        "p3 f",
        "p1 f",
    ]


def test_the_evenings_page_has_the_chart_and_links_to_odds_that_open(evening):
    evening.play("fold", "raise 500", "call", "check", "check", "check", "check", "check", "check")
    page = evening.page(evening.south, "evening", 1)
    ends = re.findall(r'points="0.0,50.0 100.0,([\d.]+)"', page.text)
    assert sorted(ends) == ["25.0", "50.0", "75.0"]  # From the top, of 2,000.
    odds = evening.south.get(unescape(re.search(r'href="(/poker/odds/\?[^"]*)"', page.text)[1]))
    assertContains(odds, "North")
    assertContains(odds, "Exact")
    assert evening.page(evening.south, "evening", 2).status_code == 404


def test_the_shuffle_can_be_checked_only_once_the_evening_is_over_and_revealed(evening):
    evening.play("fold", "fold")
    assertContains(evening.post(evening.north, "reveal", confirmed="yes"), "once the game is over")
    evening.post(evening.north, "end-evening", confirmed="yes")
    assert evening.page(evening.east, "download", 1).status_code == 403
    evening.post(evening.north, "reveal", confirmed="yes")
    assertContains(evening.page(evening.east, "download", 1), "tabletop-even-shuffle-1")
    assertContains(evening.page(evening.east, "round", 1), "The record holds")
    assertContains(evening.page(evening.east, "phh"), "????", count=2)


def test_a_rematch_is_an_evening_of_its_own(evening):
    evening.post(evening.north, "end-evening", confirmed="yes")
    evening.play("fold", "fold")
    evening.post(evening.east, "start")
    evening.play("raise 30", "fold", "fold")
    assert evening.nets() == {"South": 15, "North": -5, "East": -10}
    assertContains(evening.page(evening.east, "evening", 1), "East</bdi> won the evening")
    assertContains(evening.page(evening.east, "evening", 2), "over 1 hand.")


@pytest.mark.parametrize("route", ["raise", "next-hand", "buy-in", "add-seat", "sit-out"])
def test_another_game_has_none_of_this(new_client, route):
    north = new_client()
    table = RefereedTableFactory(visitor=north.visitor, sitters=[north.visitor])
    assertContains(post(north, table, route, seat=1, turn="1-1-0"), "not playing hold")
