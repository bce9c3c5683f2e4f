import pytest

from poker.rules import Kind, Showdown, read
from tests.poker.reading.outcomes import named, reason

LOW, ACES = "2H 3H 4H 5H 7C", "AS AD 8C 9C JD"
RUN, SAME_RUN = "5C 6D 7H 8S 9H", "5D 6H 7S 8D 9D"


@pytest.mark.parametrize(
    "line",
    [
        f"{LOW} {ACES}",
        f"{LOW} | {ACES}",
        f"| {LOW}|{ACES} |",
        f"{LOW} vs {ACES}",
        f"{LOW} VS. {ACES}",
        f"{LOW} versus {ACES}",
        f"[{LOW}] [{ACES}]",
        f"12,{LOW},{ACES},20:15",
        f"7. Player 1: {LOW} Player 2: {ACES}",
        f"Round 1: {LOW} {ACES}",
        f"Player 1: {LOW} Player 2: {ACES}",
    ],
)
def test_hands_without_labels_are_numbered(line):
    assert named(line, Kind.SHOWDOWN) == [f"{LOW} | {ACES} => Player 2 wins: One pair"]


@pytest.mark.parametrize("gap", ["  ", " | ", ", ", "\t"])
@pytest.mark.parametrize("label", ["South", "Mary Jo", "Jo Ann", "JD", "Seat #2", "Zoë", "O'Neil"])
def test_a_label_takes_the_place_of_the_number(label, gap):
    assert named(f"North: {LOW}{gap}{label}: {ACES}", Kind.SHOWDOWN) == [
        f"North: {LOW} | {label}: {ACES} => {label} wins: One pair"
    ]


def test_a_tie_lists_its_players_only_where_others_lost():
    assert Showdown.parse(f"{RUN} | {SAME_RUN}").result == "Tie: Straight"
    three = Showdown.parse(f"{RUN} | {ACES} | {SAME_RUN}")
    assert three.result == "Tie: Straight (Player 1, Player 3)"


def test_a_card_in_two_hands_is_scored_with_a_warning():
    showdown, warning = read(f"{LOW} | 2H 2D 8C 9C JD", Kind.SHOWDOWN)
    assert showdown.showdown.winners == ("Player 2",)
    assert not warning.invalid
    assert "the two of hearts (2H) is in more than one hand" in warning.reason


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (LOW, "5 cards, but a showdown has 2 to 10 hands of 5; for one hand a line"),
        (f"{LOW} AS AD", "choose best five"),
        (" | ".join([LOW] * 11), "11 hands"),
        (f"{LOW} KD | AS AD 8C 9C", "Player 1 has 6 cards"),
        (f"{LOW} KD,AS AD 8C 9C", "Player 1 has 6 cards"),
        (f"A: {LOW} B: AS AD 8C 9C", "B has 4 cards"),
        (f"A: {LOW} 7X B: {ACES}", '"7X" is not a card'),
        (f"A: {LOW} B: {ACES} C:", "C has no cards"),
        (f"{LOW} | | {ACES}", "Player 2 has no cards"),
        (f"{LOW} | {ACES} | Xs Xd Yc Yh Zs", '"Xs" is not a card'),
        (f"{LOW} | AS AS 8C 9C JD", "Player 2: the ace of spades (AS) appears twice"),
        (f"{'x' * 61}: {LOW} | {ACES}", "up to 60 characters"),
    ],
)
def test_an_invalid_showdown_is_given_its_reason(line, expected):
    assert expected in reason(line, Kind.SHOWDOWN)


def test_a_label_cannot_drive_a_terminal():
    [line] = named(f"{LOW} | \x1b[2J\u202eB: {ACES}", Kind.SHOWDOWN)
    assert line.isprintable()
