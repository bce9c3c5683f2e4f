import tomllib
from io import BytesIO

from dealer.rules.referees.holdem.phh import as_phh
from poker.rules import read
from tests.dealer.holdem.hands import NAMES, hand
from tests.dealer.referees.games import after


def phh(game, seat, names=NAMES, number=1):
    return as_phh(number, game.view(seat).history, names[: game.table.seat_count])


def test_a_history_has_only_the_cards_that_its_player_saw():
    game = after(hand(100, 300, 500, 500), "fold", "raise 40", "raise 100", "fold", "call")
    assert tomllib.loads(phh(game, 2))["1"] == {
        "variant": "NT",
        "ante_trimming_status": True,
        "antes": [0, 0, 0, 0],
        "blinds_or_straddles": [5, 10, 0, 0],
        "min_bet": 10,
        "starting_stacks": [100, 300, 500, 500],
        "actions": [
            *("d dh p1 ????", "d dh p2 KsKh", "d dh p3 ????", "d dh p4 ????"),
            *("p3 f", "p4 cbr 40", "p1 cbr 100", "p2 f", "p4 cc", "p1 sm AsAh", "p4 sm JsJh"),
            *("d db 2c7d9c", "d db 4d", "d db 3s"),
        ],
        "hand": 1,
        "seats": [1, 2, 3, 4],
        "seat_count": 4,
        "players": ["A", "B", "C", "D"],
        "finishing_stacks": [210, 290, 500, 400],
        "winnings": [210, 0, 0, 0],
    }


def test_the_last_player_with_chips_checks_as_the_format_expects():
    actions = tomllib.loads(phh(after(hand(4, 100, 100), "fold"), 1))["1"]["actions"]
    assert actions[3:6] == ["p3 f", "p2 cc", "p1 sm AsAh"]


def test_any_name_stays_text():
    names = ['O"Neil\\ 🂡', "[2] # x"]
    assert tomllib.loads(phh(after(hand(50, 50), "fold"), 1, names))["1"]["players"] == names


def test_our_own_reader_finds_the_showdowns():
    folded, shown = after(hand(50, 50), "fold"), after(hand(50, 50), "raise 50", "call")
    line, note = read(BytesIO((phh(folded, 2) + phh(shown, 2, number=2)).encode()), kind="holdem")
    assert [str(hand) for hand in line.showdown.hands] == ["AS AH", "KS KH"]
    assert (line.players, note.invalid) == (("A", "B"), False)
