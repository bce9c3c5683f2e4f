from functools import partial
from io import BytesIO

import pytest
from django.db import IntegrityError, connection
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from carrom import board
from carrom.display.exports import game_file
from carrom.models import MAX_TURNS, Decision, Game, Opponent, Rematch, Result, TakeBack, Turn
from carrom.models.imports import store_file
from carrom.rules import Outcome, Setup
from carrom.rules.gamefile import read_game_file
from tabletop.core.refusals import Refusal
from tests.carrom import plain_scorer
from tests.carrom.factories import HERON, OTTER, WATCHER, GameFactory, play, reloaded, shoot

pytestmark = pytest.mark.django_db


def refusals(results):
    return [str(result) for result in results if isinstance(result, Refusal)]


def stored_from(text):
    return store_file(read_game_file(BytesIO(text.encode())))


def test_a_seat_is_read_as_it_was_last_written_however_that_was_done():
    game = GameFactory(played="1")
    game.seats.filter(number=1).update(name="Lutra")
    assert reloaded(game).names == ["Lutra", "Heron"]
    play(game := reloaded(game), "6")
    seat = game.seats.get(number=2)
    seat.name = "Élan"
    seat.save()
    assert (reloaded(game).names, game.seats.get(number=2).search_name) == (
        ["Lutra", "Élan"],
        "elan",
    )


def test_a_turn_is_stored_with_its_penalties_and_both_scores():
    game = reloaded(GameFactory(played="4 1 4 1 4"))
    turn = game.turns.get(number=5)
    assert (turn.player, turn.points, turn.penalty, turn.foul) == (1, -1, -2, True)
    assert (turn.score_1, turn.score_2) == game.match.scores == (-5, 2)
    assert (game.turn_count, game.foul_count) == (5, 3)


def test_nobody_plays_before_the_second_player_joins():
    with pytest.raises(Refusal, match="second player"):
        GameFactory(guest=None, played="1")


def test_posts_that_race_make_one_turn(race):
    game = GameFactory()
    posts = [partial(reloaded(game).play, OTTER, game.version, Outcome.STRIKE) for _ in range(6)]
    assert len(refusals(race(*posts))) == 5
    assert (Turn.objects.count(), reloaded(game).score_1) == (1, 1)


def test_shots_that_race_against_the_computer_make_one_exchange(race):
    game = GameFactory(opponent=Opponent.COMPUTER)
    assert len(refusals(race(*[partial(shoot, reloaded(game)) for _ in range(3)]))) == 2
    assert Turn.objects.count() == 2


def test_the_database_itself_allows_one_turn_a_version():
    turn = GameFactory(played="1").turns.get()
    turn.pk = None
    with pytest.raises(IntegrityError):
        turn.save()


def test_two_who_join_at_once_get_one_seat(race):
    game = GameFactory(guest=None)
    results = race(partial(reloaded(game).join, HERON), partial(reloaded(game).join, WATCHER))
    assert refusals(results) == ["Every seat is taken, so you are watching."]
    assert reloaded(game).seat(2).holder in (HERON, WATCHER)


def test_an_accepted_take_back_reopens_a_finished_game_and_marks_the_turn():
    game = GameFactory(played="3 6 2")
    version = game.version
    TakeBack(game).ask(OTTER, game.version)
    TakeBack(game).answer(HERON, game.version, accept=True)
    game = reloaded(game)
    assert (game.match.scores, game.to_play, game.match.black, game.result) == ((3, 0), 1, 9, "")
    assert game.version > version
    assert game.turns.exclude(taken_back_at=None).get().outcome == Outcome.MULTISTRIKE


def test_only_a_turns_player_asks_and_only_the_opponent_answers():
    game = GameFactory(played="1")
    with pytest.raises(Refusal, match="Only the player of the last turn"):
        TakeBack(game).ask(HERON, game.version)
    TakeBack(game).ask(OTTER, game.version)
    for visitor in OTTER, WATCHER:
        with pytest.raises(Refusal, match="Nobody has asked you"):
            TakeBack(game).answer(visitor, game.version, accept=True)
    assert reloaded(game).score_1 == 1


def test_playing_on_ends_a_request_for_a_take_back():
    game = GameFactory(played="1")
    TakeBack(game).ask(OTTER, game.version)
    play(game, "1")
    with pytest.raises(Refusal, match="Nobody has asked"):
        TakeBack(game).answer(HERON, game.version, accept=True)


@pytest.mark.parametrize("decline", ["by answering", "by playing on"])
def test_a_take_back_that_was_declined_cannot_be_asked_for_again(decline):
    game = GameFactory(played="1")
    TakeBack(game).ask(OTTER, game.version)
    if decline == "by answering":
        TakeBack(game).answer(HERON, game.version, accept=False)
        with pytest.raises(Refusal, match="was declined"):
            TakeBack(game).ask(OTTER, game.version)
    play(game, "1")
    TakeBack(game).ask(HERON, game.version)
    TakeBack(game).answer(OTTER, game.version, accept=True)
    with pytest.raises(Refusal, match="was declined"):
        TakeBack(reloaded(game)).ask(OTTER, game.version)


def test_a_turn_pressed_as_a_take_back_is_asked_for_is_refused_with_the_reason():
    game = GameFactory(played="1")
    shown = game.version
    TakeBack(game).ask(OTTER, shown)
    with pytest.raises(Refusal, match="Otter has just asked for a take-back"):
        game.play(HERON, shown, Outcome.STRIKE)


@pytest.mark.parametrize("accept", [False, True])
def test_a_rematch_stays_on_offer_unless_a_take_back_reopens_the_game(accept):
    game = GameFactory(played="3 6 2")
    Rematch(game).ask(HERON)
    TakeBack(game).ask(OTTER, game.version)
    assert Rematch(reloaded(game)).is_offered_to(OTTER)
    TakeBack(game).answer(HERON, game.version, accept=accept)
    assert Rematch(reloaded(game)).is_offered_to(OTTER) is not accept


def test_offering_a_rematch_leaves_a_request_for_a_take_back():
    game = GameFactory(played="3 6 2")
    TakeBack(game).ask(OTTER, game.version)
    Rematch(game).ask(HERON)
    assert TakeBack(reloaded(game)).is_asked_of(HERON)


@pytest.mark.parametrize(
    ("names", "opponent"),
    [
        (("Otter", "OTT ER"), Opponent.FRIEND),
        (("", "player 1"), Opponent.FRIEND),
        (("Player 2", ""), Opponent.FRIEND),
        (("Otter", "otter"), Opponent.SAME_DEVICE),
        (("computer", ""), Opponent.COMPUTER),
    ],
)
def test_both_players_cannot_have_one_name(names, opponent):
    with pytest.raises(Refusal, match="Both players would be called"):
        GameFactory(names=names, opponent=opponent)


def test_on_one_device_a_take_back_and_a_rematch_need_no_answer():
    game = GameFactory(opponent=Opponent.SAME_DEVICE, played="3 6 1")
    TakeBack(game).ask(OTTER, game.version)
    play(game, "2")
    assert Rematch(game).ask(OTTER).players_of(OTTER) == [1, 2]


def test_a_player_resigns_on_either_turn_but_only_for_themselves():
    game = GameFactory(played="3")
    with pytest.raises(Refusal, match="only for yourself"):
        game.resign(OTTER, 2)
    game.resign(OTTER, 1)
    assert reloaded(game).verdict == "Heron has won"
    with pytest.raises(Refusal, match="too late"):
        TakeBack(game).ask(OTTER, game.version)


def test_a_rematch_keeps_the_rules_swaps_the_start_and_carries_the_tally():
    game = GameFactory(setup=Setup(black=7), played="3 6 2")
    assert Rematch(game).ask(OTTER) is None
    with pytest.raises(Refusal, match="already offered"):
        Rematch(game).ask(OTTER)
    rematch = reloaded(Rematch(reloaded(game)).ask(HERON))
    assert (str(rematch), rematch.setup) == ("Otter v Heron", Setup(black=7, first=2))
    play(rematch, "3 6 2")
    assert Rematch(rematch).series == {Result.PLAYER_1: 1, Result.PLAYER_2: 1, Result.DRAW: 0}


def test_both_pressing_rematch_at_once_make_one_game(race):
    game = GameFactory(played="3 6 2")
    race(*(partial(Rematch(reloaded(game)).ask, player) for player in [OTTER, HERON] * 2))
    assert Game.objects.count() == 2


def test_a_declined_rematch_is_no_longer_on_offer():
    game = GameFactory(played="3 6 2")
    Rematch(game).ask(OTTER)
    Rematch(game).decline(HERON, game.version)
    assert Rematch(game).ask(HERON) is None


def test_accepting_a_withdrawn_offer_makes_no_new_one():
    game = GameFactory(played="3 6 2")
    Rematch(game).ask(OTTER)
    Rematch(game).decline(OTTER, game.version)
    with pytest.raises(Refusal, match="withdrawn"):
        Rematch(game).ask(HERON, accepting=True)
    assert not Rematch(reloaded(game)).is_offered_to(OTTER)


def test_a_shot_stores_its_motion_and_a_take_back_restores_the_board():
    game = GameFactory(on_screen=True, opponent=Opponent.SAME_DEVICE)
    at_start = game.arrangement
    shoot(game)
    shot = game.turns.get().shot
    assert (shot.power, shot.before, shot.after) == (50, at_start.to_json(), reloaded(game).coins)
    assert shot.motion["keyframes"]
    assert shot.after != shot.before
    TakeBack(game).ask(OTTER, game.version)
    assert reloaded(game).arrangement == at_start


def test_each_kind_of_game_takes_only_its_own_kind_of_turn():
    with pytest.raises(Refusal, match="shoot instead"):
        GameFactory(on_screen=True, played="1")
    with pytest.raises(Refusal, match="choose an outcome"):
        shoot(GameFactory())


def test_the_computer_thinks_before_the_write_lock_is_taken(transactional_db, monkeypatch):
    locked, choose_shot = [], board.choose_shot

    def watched(*arguments):
        locked.append(connection.in_atomic_block)
        return choose_shot(*arguments)

    monkeypatch.setattr(board, "choose_shot", watched)
    game = GameFactory(opponent=Opponent.COMPUTER)
    shoot(game)
    game.resign(OTTER, 1)
    rematch = Rematch(game).ask(OTTER)
    assert locked == [False, False]
    assert [turn.player for turn in game.turns.order_by("version")] == [1, 2]
    assert (rematch.turns.get().player, reloaded(rematch).to_play) == (2, 1)


def test_the_computers_opening_shot_cannot_be_taken_back():
    game = GameFactory(opponent=Opponent.COMPUTER, setup=Setup(first=2))
    with pytest.raises(Refusal, match="no turn to take back"):
        TakeBack(game).ask(OTTER, game.version)


def test_a_stored_file_keeps_forfeits_notices_and_a_resignation():
    game = reloaded(stored_from("A title\n1 abc 1\nRESIGN 1"))
    assert [turn.outcome for turn in game.turns.order_by("version")] == [1, 0, 1]
    assert [notice[:7] for notice in game.notices] == ["Line 1:", "Line 2:"]
    assert game.verdict == "Player 2 has won"
    assert game.free_seat is None


def test_a_file_with_too_many_turns_stores_nothing():
    with pytest.raises(Refusal, match="up to 5,000 turns"):
        stored_from("6 " * (MAX_TURNS + 1))
    assert not Game.objects.exists()


@hypothesis_settings(max_examples=30, suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(st.integers(0, 6), max_size=25), st.booleans())
def test_replaying_a_stored_games_turns_gives_its_stored_scores(actions, house_rule):
    game = GameFactory(opponent=Opponent.SAME_DEVICE, setup=Setup(house_rule=house_rule))
    for action in actions:
        if action and not game.match.obstacle(Outcome(action)):
            play(game, str(action))
        elif game.turn_count:
            TakeBack(game).ask(OTTER, game.version)

    game = reloaded(game)
    turns = list(game.turns.standing().order_by("version"))
    outcomes = [turn.outcome for turn in turns]
    for count, turn in enumerate(turns, start=1):
        scores = plain_scorer.score(outcomes[:count], house_rule=house_rule)[0]
        assert (turn.number, turn.score_1, turn.score_2) == (count, *scores)
    assert game.match.scores == plain_scorer.score(outcomes, house_rule=house_rule)[0]
    assert game.foul_count == sum(turn.foul for turn in turns)
    assert stored_from("".join(game_file(game))).match == game.match


def test_a_later_result_stands_and_the_earlier_stay_in_the_history():
    game = GameFactory(played="3 6 2")
    for kind, scores in (Decision.Kind.CORRECTED, (4, 4)), (Decision.Kind.CORRECTED, (-1, 5)):
        with game.changing():
            game.decide(kind, scores=scores)
    game = reloaded(game)
    assert (game.summary, game.match.scores) == ("-1 : 5, Heron has won", (5, 0))
    assert [decision.result for decision in game.decisions.all()] == ["draw", "2"]
    with pytest.raises(Refusal, match="too late"):
        TakeBack(game).ask(OTTER, game.version)


def test_the_copy_on_a_games_row_agrees_with_its_tables_after_any_change():
    game = GameFactory(played="1 4 6 1 4 6")
    changes = [
        lambda: TakeBack(game).ask(HERON, game.version),
        lambda: TakeBack(game).answer(OTTER, game.version, accept=True),
        lambda: play(game, "6"),
        lambda: game.move_seat(game.seat(1).key, "a phone"),
        lambda: play(game, "6"),
        lambda: Game.objects.pass_on(HERON, "a tablet"),
    ]
    for change in changes:
        change()
        game = reloaded(game)
        assert [(seat.pk, seat.holder, seat.key) for seat in game.seating] == list(
            game.seats.values_list("pk", "holder", "key")
        )
        turns = game.latest_turns(game.version)
        assert game.latest_lines(game.version) == [turn.line for turn in turns]
