import pytest

from carrom.rules import Match, Standing
from carrom.rules.narration import needed_to_win, why_it_ended


def match_at(one, two, black=0, red=0):
    return Match(black, red, 1, True, (Standing(one), Standing(two)))


@pytest.mark.parametrize(
    ("match", "words"),
    [
        (Match.start(), "Needs 5 more to win"),
        (match_at(-2, 0, black=9), "Needs 7 more to win"),
        (match_at(5, 4, black=2), "Needs 2 more to win"),
        (match_at(4, 4, red=1), "Needs 3 more to win"),
        (match_at(4, 4, black=2), "Needs 3; coins give 2"),
        (match_at(2, -7, black=2), "Can’t reach 5 to win"),
    ],
)
def test_a_player_is_told_what_they_need_to_win(match, words):
    assert needed_to_win(match, 1) == words


@pytest.mark.parametrize(
    ("match", "words"),
    [
        (match_at(2, 6, black=1), "Heron has 6 points and leads by 4."),
        (match_at(-7, 4), "No coin is left, and nobody has 5 points."),
        (match_at(7, 5), "No coin is left, and Otter leads by only 2."),
        (match_at(6, 6), "No coin is left, and the scores are level."),
        (match_at(4, 0, black=1).resign(1), "Otter resigned."),
    ],
)
def test_the_end_of_a_game_is_explained(match, words):
    assert why_it_ended(match, ["Otter", "Heron"]).startswith(words)
