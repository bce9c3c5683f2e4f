"""Classic carrom as stored games and their pages. The rules have tests of their own."""

import csv
import json
from dataclasses import replace
from functools import partial
from io import BytesIO

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from carrom import board
from carrom.display.chart import ScoreChart
from carrom.display.drawing import caption_of
from carrom.display.story import Story
from carrom.models import Board, Decision, Game, Opponent, Rematch, Shooting, TakeBack
from carrom.models.imports import store_file
from carrom.rules.gamefile import read_game_file
from carrom.rules.variants import ClassicSetup, WonBoard
from tabletop.core.refusals import Refusal
from tests.carrom.factories import HERON, OTTER, WATCHER, GameFactory, reloaded, shoot

pytestmark = pytest.mark.django_db

each_format = pytest.mark.parametrize("format", ["text", "csv", "json"])
MISS = board.Shot(0.5, 180, 1)


def stored_from(text):
    return store_file(read_game_file(BytesIO(text.encode())), OTTER)


def classic(entries):
    return stored_from(f"rules: classic\nname 1: Otter\nname 2: Heron\n{entries}")


def score_card(*boards, **choices):
    game = GameFactory(setup=ClassicSetup(), **choices)
    for won in boards:
        game.play(OTTER, game.version, WonBoard(*won))
    return game


def downloaded(client, game, format):
    return client.get(game.url("download", format)).getvalue().decode("utf-8-sig")


@pytest.fixture
def potting_computer(monkeypatch):
    """A game in which every stroke of the computer's pockets one of its own coins."""

    def shoot_as_if(arrangement, match, shot):
        turn = match.stroke(own=int(match.to_play == 2))
        return replace(real_shoot(arrangement, match, MISS), turn=turn)

    real_shoot = board.shoot
    monkeypatch.setattr(board, "shoot", shoot_as_if)
    monkeypatch.setattr(board, "choose_shot", lambda *_: MISS)
    return partial(GameFactory, setup=ClassicSetup(boards=1), opponent=Opponent.COMPUTER)


@pytest.mark.parametrize(
    ("choices", "boards", "on_screen"),
    [
        ({}, 8, False),
        ({"max_boards": 1, "black": "nine"}, 8, False),
        ({"on_screen": 1}, 1, True),
        ({"on_screen": 1, "max_boards": 8}, 8, True),
        ({"opponent": "computer", "on_screen": 0}, 1, True),
    ],
)
def test_the_form_heeds_only_the_choices_that_apply(client, choices, boards, on_screen):
    client.post("/carrom/", {"variant": "classic", **choices})
    game = Game.objects.get()
    assert (game.setup, game.on_screen) == (ClassicSetup(boards), on_screen)
    assert len(game.arrangement.coins) == 19 * on_screen


def test_a_score_card_drops_the_queens_points_from_22_and_ends_at_25(new_client):
    otter = new_client()
    game = GameFactory(creator=otter.visitor, setup=ClassicSetup())
    for coins, queen in (9, "winner"), (7, "winner"), (2, "winner"), (0, "loser"):
        board = {"winner": 1, "coins": coins, "queen": queen, "version": reloaded(game).version}
        page = otter.post(game.url("record-board"), board, follow=True)
    assert [turn.points for turn in game.turns.order_by("version")] == [12, 10, 2, 1]
    assert reloaded(game).summary == "25 : 0, Otter has won"
    assertContains(page, "Otter wins board 4 with 1 point")
    assertNotContains(page, "Record board")


@pytest.mark.parametrize("wrong", [{"coins": 10}, {"coins": "1.5"}, {"winner": 3}, {"queen": ""}])
def test_a_board_that_cannot_be_gets_a_message_and_is_not_recorded(new_client, wrong):
    otter = new_client()
    game = GameFactory(creator=otter.visitor, setup=ClassicSetup())
    board = {"winner": 1, "coins": 3, "queen": "nobody", "version": game.version} | wrong
    assertContains(otter.post(game.url("record-board"), board, follow=True), "message error")
    assert not game.turns.exists()


def test_either_player_records_a_board_or_asks_for_it_back_but_no_watcher():
    game = score_card((2, 4, 2))
    with pytest.raises(Refusal):
        game.play(WATCHER, game.version, WonBoard(1, 1))
    TakeBack(game).ask(OTTER, game.version)
    TakeBack(game).answer(HERON, game.version, accept=True)
    game.play(HERON, game.version, WonBoard(2, 3))
    assert (reloaded(game).match.scores, game.match.boards_played) == ((0, 3), 1)


def test_each_game_takes_only_the_moves_of_its_own_rules():
    with pytest.raises(Refusal, match="other kind of carrom"):
        GameFactory(setup=ClassicSetup(), played="1")
    with pytest.raises(Refusal, match="other kind of carrom"):
        GameFactory().play(OTTER, 1, WonBoard(1, 1))


def test_the_computers_run_is_one_change_a_stroke_and_a_repeat_changes_nothing(potting_computer):
    game = potting_computer()
    shoot(game)
    assert (game.match.coins, game.is_computers_turn, game.awaits(OTTER)) == ((9, 8), True, True)
    shown, other_tab = game.version, reloaded(game)
    Shooting(game).let_computer_play(shown)
    Shooting(other_tab).let_computer_play(shown)
    Shooting(reloaded(game)).let_computer_play(shown)
    assert (reloaded(game).match.coins, game.turns.count()) == ((9, 7), 3)


@pytest.mark.parametrize("is_watcher", [False, True])
def test_a_page_opened_in_the_computers_run_offers_its_next_stroke(
    potting_computer, new_client, is_watcher
):
    otter = new_client()
    visitor = new_client() if is_watcher else otter
    game = potting_computer(creator=otter.visitor, setup=ClassicSetup(boards=1, first=2))
    assertContains(visitor.get(game.get_absolute_url()), 'id="computer-turn"')
    visitor.post(game.url("computer-turn"), {"version": game.version})
    assert reloaded(game).match.coins == (9, 7)


def test_a_take_back_undoes_the_computers_whole_run(potting_computer):
    game = potting_computer()
    at_start = game.match, game.arrangement
    shoot(game)
    Shooting(game).let_computer_play(game.version)
    TakeBack(game).ask(OTTER, game.version)
    game = reloaded(game)
    assert (game.match, game.arrangement, game.turns.standing().count()) == (*at_start, 0)


def test_a_take_back_reopens_a_board_that_had_ended():
    game = classic("2oQ 7o")
    assert (game.match.scores, game.match.white) == ((12, 0), 2)
    TakeBack(game).ask(OTTER, game.version)
    assert (game.match.scores, game.match.coins, game.match.covered_by) == ((0, 0), (7, 9), 1)


def test_a_rematch_keeps_the_length_and_swaps_the_break():
    game = GameFactory(setup=ClassicSetup(1), opponent=Opponent.SAME_DEVICE, on_screen=True)
    game.resign(OTTER, 2)
    rematch = reloaded(Rematch(game).ask(OTTER))
    assert (rematch.setup, rematch.match.white) == (ClassicSetup(1, first=2), 2)


def test_the_page_shows_colours_coins_the_queen_and_dues(client):
    game = GameFactory(setup=ClassicSetup(1), on_screen=True)
    with game.changing():
        game.set_match(game.match.stroke(striker=True).after)
    page = client.get(game.get_absolute_url())
    for words in (
        "9 whites left, 1 due",
        "9 blacks left",
        "The queen is on the board",
        "Heron’s turn",
    ):
        assertContains(page, words)


def test_a_caption_says_that_colours_change_only_if_another_board_follows():
    turns = Story(classic("2oQ 7o - 2oQ 7o 2oQ 7o")).standing
    assert [turn.number for turn in turns if "change colours" in caption_of(turn)] == [2, 5]


def test_the_replay_says_what_each_stroke_did_and_sums_them_up(client):
    game = classic("2o Q 1oS 1o - - 7o")
    page = client.get(game.url("replay") + "?turn=2")
    assertContains(page, "Otter: Queen pocketed. Cover her with a white. 7 whites left.")
    figures = {label: pair for label, *pair in page.context["story"].figures}
    assert figures == {
        **{"Boards won": [1, 0], "Queens": [1, 0], "Strokes": [6, 1]},
        **{"Coins pocketed": [10, 0], "Fouls": [1, 0], "Longest run": [4, 0]},
    }


def test_the_chart_of_a_single_board_follows_its_coins():
    turns = Story(classic("boards: 1\n2o 1x 3oQ 5o")).standing
    assert ScoreChart(turns, by_coins=True).scores == [(0, 0), (2, 0), (2, 1), (2, 4), (2, 9)]


@each_format
def test_a_download_reads_back_as_the_same_game(client, format):
    game = classic("first: 2\nS 1x Q 1o2x 8o 1o\nwinner 1, coins 4, queen 2\n- 1oQS\nRESIGN 1")
    copy = stored_from(downloaded(client, game, format))
    assert [turn.facts for turn in Story(copy).turns] == [turn.facts for turn in Story(game).turns]
    assert (copy.setup, copy.summary, copy.ending) == (game.setup, game.summary, "by resignation")


@each_format
def test_a_game_on_screen_reads_back_and_can_be_finished_on_a_real_board(client, format):
    game = GameFactory(setup=ClassicSetup(1), on_screen=True)
    shoot(game, power=95)
    copy = stored_from(downloaded(client, game, format))
    assert copy.match == game.match
    copy.play(OTTER, copy.version, WonBoard(2, 5, 2))
    assert copy.summary == "0 : 8, Heron has won"


def test_a_csv_whose_scores_were_changed_is_refused(client):
    text = downloaded(client, score_card((2, 4, 2)), "csv")
    [row] = csv.DictReader(text.splitlines())
    assert (row["board_winner"], row["board_coins"], row["points"]) == ("2", "4", "7")
    with pytest.raises(Refusal, match='Line 2: "score_2" is 7, but the turns give 8'):
        stored_from(text.replace(",2,4,2,", ",2,5,2,"))


@each_format
def test_a_game_whose_result_a_club_gave_reads_back_as_its_turns(client, format):
    game = score_card((2, 4, 2))
    game.resign(OTTER, 1)
    with game.changing():
        game.decide(Decision.Kind.CORRECTED, scores=(25, 18))
    assert json.loads(downloaded(client, game, "json"))["scores"] == [25, 18]
    assert stored_from(downloaded(client, game, format)).summary == "0 : 7, in play"


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("1o\nStrike", 'Line 5: "Strike" is not a stroke'),
        ("1", 'Line 4: "1" is not a stroke'),
        ("5o 5o", "Line 4: From 0 to 4 white coins can drop"),
        ("winner 1, coins 10", "Line 4: From 0 to 9 coins"),
        ("winner Otter, coins 3", 'Line 4: "winner Otter, coins 3" is not a board'),
        ("boards: 9", "Line 4: A game can have 1 to 8 boards"),
        ("boards: 1\nwinner 1, coins 1\n-", "Line 6: The game is over"),
    ],
)
def test_a_classic_file_is_refused_at_the_line_that_cannot_be_played(text, refusal):
    with pytest.raises(Refusal, match=refusal):
        classic(text)


def test_the_admin_lists_strokes_fouls_and_boards_and_filters_by_rules(admin_client):
    game, other = classic("S 1x 2oQ 1o 6o"), GameFactory(played="4")
    with other.changing():
        other.decide(Decision.Kind.VOID)

    def listed(model, query=""):
        response = admin_client.get(f"/admin/carrom/{model}/?{query}")
        return list(response.context["cl"].result_list)

    assert listed("game", "variant__exact=classic") == [game]
    assert [turn.number for turn in listed("turn", "rules=classic")] == [5, 4, 3, 2, 1]
    assert [foul.game for foul in listed("foul", "void=no")] == [game]
    assert [foul.game for foul in listed("foul", "rules=clean-strike")] == [other]
    assertContains(admin_client.get("/admin/carrom/foul/"), "(void)", count=1)
    [last] = listed("board")
    assert (last, last.board_winner, last.points) == (Board.objects.get(number=5), 1, 12)
    for page in f"game/{game.pk}", f"board/{last.pk}":
        assertContains(
            admin_client.get(f"/admin/carrom/{page}/change/"), "Otter wins board 1 with 12 points"
        )
