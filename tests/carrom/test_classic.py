import json
import re
from dataclasses import replace
from itertools import product

import pytest

from carrom.rules import ClassicMatch, IllegalMove, Refusal
from carrom.rules.classic import Queen
from carrom.rules.classic import narration as words
from tests.carrom import plain_classic

NAMES = ("Ann", "Bo")


def last_stroke(strokes, match=None):
    """Play strokes such as ``2oQ 1xS -``: own coins, the opponent's, the queen, the striker."""
    match = match or ClassicMatch.start()
    for text in strokes.split():
        own, other = (int((re.findall(rf"(\d){side}", text) or [0])[0]) for side in "ox")
        stroke = match.stroke(own=own, other=other, queen="Q" in text, striker="S" in text)
        match = stroke.after
    return stroke


def after_boards(*boards, match=None):
    match = match or ClassicMatch.start()
    for winner, coins, queen in boards:
        match = match.record_board(winner=winner, coins=coins, queen=queen).after
    return match


AT_22 = after_boards((1, 9, 1), (1, 7, 1))


@pytest.mark.parametrize(
    ("strokes", "to_play", "coins", "dues", "queen"),
    [
        ("1oQ -", 2, (8, 9), (0, 0), Queen.ON_BOARD),
        ("S 1x Q", 1, (9, 9), (0, 0), Queen.WAITING),
        ("S - 1oQS", 2, (9, 9), (2, 0), Queen.ON_BOARD),
        ("2o Q 1oS 1o", 1, (7, 9), (0, 0), Queen.COVERED),
    ],
)
def test_worked_boards_in_play(strokes, to_play, coins, dues, queen):
    match = last_stroke(strokes).after
    assert (match.to_play, match.coins, match.dues, match.queen) == (to_play, coins, dues, queen)


@pytest.mark.parametrize(
    ("strokes", "scores"), [("8o 1oQS 2oQ", (12, 0)), ("8o 1oS", (0, 4)), ("2oQ 7o9xS", (0, 2))]
)
def test_worked_boards_to_the_end(strokes, scores):
    match = last_stroke(strokes).after
    assert (match.scores, match.coins, match.to_play, match.winner) == (scores, (9, 9), 2, None)


def test_from_22_the_queen_adds_nothing():
    match = last_stroke("2oQ 7o", AT_22).after
    assert (match.scores, match.winner) == ((31, 0), 1)


def plain(match):
    queen = {Queen.ON_BOARD: "up", Queen.WAITING: "waiting"}.get(match.queen)
    return {
        "turn": match.to_play - 1,
        "coins": list(match.coins),
        "dues": list(match.dues),
        "dropped": [match.board.side(player).has_dropped for player in (1, 2)],
        "queen": queen or match.covered_by - 1,
        "scores": list(match.scores),
    }


def test_every_stroke_in_every_state_agrees_with_the_plain_referee():
    """Dues can grow without end, so the walk stops at two."""
    start = replace(ClassicMatch.start(), scores=(21, 22))
    seen, to_visit, ends = {start}, [start], set()
    while to_visit:
        match = to_visit.pop()
        state, board = plain(match), match.board
        for facts in product(
            range(board.own.coins + 1),
            range(board.other.coins + 1),
            [False, True] if board.queen is Queen.ON_BOARD else [False],
            [False, True],
        ):
            stroke, expected = match.stroke(*facts), plain_classic.play(state, *facts)
            if result := stroke.result:
                assert (result.winner - 1, result.points) == expected, (state, facts)
                ends.add(result.points)
                continue
            assert plain(stroke.after) == expected, (state, facts)
            if stroke.after not in seen and max(stroke.after.dues) <= 2:
                seen.add(stroke.after)
                to_visit.append(stroke.after)
    assert len(seen) > 700
    assert ends == set(range(1, 13))


@pytest.mark.parametrize(
    ("before", "board", "scores"),
    [
        ((0, 0), (2, 4, 2), (0, 7)),
        ((0, 0), (2, 4, 1), (0, 4)),
        ((0, 0), (1, 0, None), (1, 0)),
        ((0, 0), (1, 0, 1), (3, 0)),
        ((21, 0), (1, 2, 1), (26, 0)),
        ((22, 0), (1, 2, 1), (24, 0)),
        ((22, 0), (1, 0, 1), (23, 0)),
        ((22, 0), (2, 9, 2), (22, 12)),
    ],
)
def test_a_recorded_board_is_scored_as_on_a_card(before, board, scores):
    assert after_boards(board, match=replace(ClassicMatch.start(), scores=before)).scores == scores


def test_the_break_and_the_colours_alternate_whoever_wins():
    first = ClassicMatch.start(first=2)
    second = after_boards((2, 1, None), match=first)
    assert [(m.to_play, m.colour(2)) for m in (first, second)] == [(2, "white"), (1, "black")]


def test_the_leader_wins_after_eight_boards_and_level_players_play_on():
    seven = after_boards(*[(1, 1, None), (2, 1, None)] * 3, (1, 1, None))
    assert not seven.is_over
    assert after_boards((2, 2, None), match=seven).winner == 2
    level = after_boards((2, 1, None), match=seven)
    assert not level.is_over
    assert after_boards((1, 1, None), match=level).winner == 1


def test_a_quick_game_is_one_board():
    assert last_stroke("8o 1o", ClassicMatch.start(boards=1)).after.winner == 2


def test_the_other_player_wins_when_one_resigns():
    assert AT_22.resign(1).winner == 2


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (lambda: last_stroke("8o 2o"), "0 to 1 white"),
        (lambda: last_stroke("8x - 2x"), "0 to 1 black"),
        (lambda: last_stroke("1oQ Q"), "not on the board"),
        (lambda: AT_22.stroke(own=-1), "0 to 9"),
        (lambda: AT_22.stroke(own=1.5), "0 to 9"),
        (lambda: last_stroke("- -").after.record_board(1, 1), "has had strokes"),
        (lambda: AT_22.record_board(1, 10), "0 to 9"),
        (lambda: AT_22.record_board(3, 1), "player 1 or 2"),
        (lambda: AT_22.record_board(1, 1, queen=0), "player 1 or 2"),
        (lambda: AT_22.resign(0), "player 1 or 2"),
        (lambda: AT_22.resign(1).stroke(), "over"),
        (lambda: AT_22.resign(1).resign(2), "over"),
        (lambda: after_boards((1, 3, None), (1, 1, None), match=AT_22), "over"),
    ],
)
def test_what_cannot_happen_is_refused(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        move()


@pytest.mark.parametrize("setup", [{"boards": 0}, {"boards": 9}, {"first": 3}])
def test_an_impossible_game_is_refused(setup):
    with pytest.raises(Refusal):
        ClassicMatch.start(**setup)


def test_a_match_comes_back_from_json():
    match = last_stroke("2oQ - S", AT_22).after
    assert ClassicMatch.from_json(json.loads(json.dumps(match.to_json()))) == match


@pytest.mark.parametrize(
    ("strokes", "expected"),
    [
        ("-", "Nothing pocketed."),
        ("2o1x", "Two whites and one black pocketed. Another stroke."),
        ("- 1x", "One white pocketed. The turn passes."),
        ("1o Q", "Queen pocketed. Cover her with a white."),
        ("1o Q 1o", "One white pocketed. The queen is covered. Another stroke."),
        ("1o Q -", "Nothing pocketed. The queen was not covered, and goes back."),
        ("Q", "Queen pocketed. She goes back, as no white has dropped yet. The turn passes."),
        ("S", "Striker pocketed. A foul: one white is due."),
        ("1o S", "Striker pocketed. A foul: one white goes back."),
        ("S 1x", "One white pocketed. One white goes back for a due. The turn passes."),
        (
            "S - Q",
            "Queen pocketed. The queen goes back, as a coin was due. The turn passes.",
        ),
        (
            "2o Q 1oS",
            "One white and the striker pocketed. A foul: two whites go back. "
            "Cover the queen with a white.",
        ),
        (
            "1oQS",
            "One white, the queen and the striker pocketed. "
            "A foul: one white goes back, and one white is due. "
            "The queen goes back. Another stroke.",
        ),
        (
            "2oQ5x 7o",
            "Seven whites pocketed. "
            "Ann wins board 1 with 7 points: 4 for coins left and 3 for the queen.",
        ),
        (
            "8o 1oS",
            "One white and the striker pocketed. The last white dropped before the queen. "
            "Bo wins board 1 with 4 points: 3 for the queen and 1 for the striker.",
        ),
        (
            "2oQ8x 1x",
            "One black pocketed. That was the last black. "
            "Bo wins board 1 with 7 points, for coins left.",
        ),
        (
            "2oQ 7o9xS",
            "Seven whites, nine blacks and the striker pocketed. Both last coins dropped. "
            "Bo wins board 1 with 2 points: 1 for the win and 1 for the striker.",
        ),
    ],
)
def test_a_stroke_says_what_happened_and_what_follows(strokes, expected):
    assert words.explain(last_stroke(strokes), NAMES) == expected


def test_a_board_says_why_the_queen_added_nothing():
    assert words.explain_board(AT_22.record_board(1, 1, queen=1), NAMES) == (
        "Ann wins board 3 with 1 point, for the coin left. Past 21, the queen adds nothing."
    )


@pytest.mark.parametrize(
    ("strokes", "coins", "queen"),
    [
        ("S", "9 whites left, 1 due", "The queen is on the board."),
        ("1oQ", "8 whites left", "The queen waits to be covered with a white."),
        ("2oQ -", "7 whites left", "Ann has covered the queen."),
        ("8o", "1 white left", "The queen must drop before the last white."),
    ],
)
def test_the_coins_and_the_queen_are_put_in_words(strokes, coins, queen):
    match = last_stroke(strokes).after
    assert (words.coins_left(match, 1), words.queen_state(match, NAMES)) == (coins, queen)


@pytest.mark.parametrize(
    ("match", "expected"),
    [
        (AT_22.resign(2), "Bo resigned."),
        (after_boards((1, 3, None), match=AT_22), "Ann has 25 points. A game takes 25."),
        (after_boards(*[(2, 1, None)] * 8), "Bo leads after 8 boards."),
    ],
)
def test_a_game_says_why_it_ended(match, expected):
    assert words.why_it_ended(match, NAMES) == expected
