import pytest

from poker.rules import Kind, read
from tests.poker.reading.outcomes import named, outcomes, reason


@pytest.mark.parametrize(
    "line",
    [
        "ah Kd 10S 2c 7H",
        "A♥ K♦ 10♠ 2♣ 7♥",
        "A♡ K♢ T♤ 2♧ 7♡",
        "A♥\ufe0f K♦\ufe0f 10♠\ufe0f 2♣\ufe0f 7♥\ufe0f",
        "A ♥ K ♦ 10 ♠ 2 ♣ 7 ♥",
        "Ace of Hearts, king of diamonds, 10 of spades, two of clubs, SEVEN OF HEARTS",
        "AH, KD, TS, two of clubs and seven of hearts",
        "AH, KD, TS, 2C & 7H",
        "\x1b[1;31mAH KD\x1b[0m TS 2C \x1b[31m7H\x1b[m",
        "AhKd10s2c7h",
        "[Ah Kd Ts 2c 7h]",
        "['Ah', 'Kd', 'Ts', '2c', '7h']",
        '"AH";"KD";"TS";"2C";"7H";',
        "“AH”\t‘KD’\u00a0TS\u200b 2C-7H.",
        "ＡＨ ＫＤ ＴＳ ２Ｃ ７Ｈ",
        "| AH | KD | TS | 2C | 7H |",
        "HA DK S10 C2 H7",
        "♥A ♦K ♠T ♣2 ♥7",
        "HADKSTC2H7",
        "7 AH KD TS 2C 7H",
        "12. AH KD TS 2C 7H",
        "Hand #3: AH KD TS 2C 7H",
        "Ed,AH,KD,TS,2C,7H,a weak hand,1.5s",
        "AH KD TS 2C 7H # as dealt",
        "AH KD TS 2C 7H => 7X AS whatever",
        "1,1,3,13,2,10,4,2,1,7",
        "1,1,3,13,2,10,4,2,1,7,0",
        "1.0; 1.0; 3; 13; 2; 10; 4; 2; 1; 7; 0",
    ],
)
def test_a_hand_is_read_however_it_is_written(line):
    assert outcomes(line) == [(1, "AH KD TS 2C 7H")]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("1H KS 9D 7C 2H", '"1H" is not a card: ranks are 2-9, T, J, Q, K, A'),
        ("Xs Ks 9d 7c 2h", '"Xs" is not a card: ranks are'),
        ("11H KS 9D 7C 2H", '"11H" is not a card: ranks are'),
        ("AH KS 9D 7C 2X", '"2X" is not a card: suits are H, D, S, C'),
        ("9C 3H 9S 9FF 3S", '"9FF" is not a card: suits are'),
        ("AsKsQsJsXs", '"Xs" is not a card'),
        ("AH KS 9D 7C 2", '"2" is not a card: it has no suit'),
        ("AH KS 9D 7C joker", '"joker" is not a card'),
        ("AH KS oops 9D 7C 2H", '"oops" is not a card'),
        ("#N/A,KS,9D,7C,2H", "a spreadsheet's error"),
        ("AH KS 9D 7C 2H 7X", '"7X" is not a card'),
        ("Jo,AH KS 9D 7C 2H", '"Jo" is not a card'),
        ("AH KS D9 7C 2H", '"D9" is not a card: the rank comes first, as in 9D'),
        ("AH KS 9D 7\u0441 2H", "CYRILLIC SMALL LETTER ES (U+0441)"),
        ("AH KS 9D 7C 2\u017f", "LATIN SMALL LETTER LONG S"),
        ("A? K? 9? 7? 2?", "saved as UTF-8"),
        ("1X 2Y 3Z 4W 5V", "is not a card"),
        ("ac ac Kd 9h 2s", "the ace of clubs (AC) appears twice"),
        ("AH KS 9D 7C", "4 cards, but a hand has 5"),
        ("7 AH KS 9D 7C", "4 cards, but a hand has 5"),
        ("AH KS 9D 7C 2H 3H", "6 cards, but a hand has 5; to name the best of them"),
        ("AH KS 9D 7C 2H | 3H 4H 5H 6H 8D", "choose showdown"),
        ("5,1,3,13,2,10,4,2,1,7,0", '"5,1" is not a card: UCI suits are 1-4'),
        ("1,-1,3,13,2,10,4,2,1,7", '"1,-1" is not a card'),
        ("n/a,1,3,13,2,10,4,2,1,7,0", '"n/a,1" is not a card'),
        ("1,1,2,2,3,3,4,,4,1,7", '"4," is not a card'),
        ('AH KS",7', "a cell may have a line break"),
        ("1H", '"1H" is not a card'),
        ("1,1,3,13,2,10,4,2,1", "9 numbers, but the UCI layout has 10"),
    ],
)
def test_an_invalid_line_is_given_its_reason(line, expected):
    assert expected in reason(f"{line}\n")


@pytest.mark.parametrize("last", ["Xs", "9FF", "1H", "7\u0441", "SA"])
def test_best_five_does_not_pass_over_a_mistyped_last_card(last):
    assert f'"{last}" is not a card' in reason(f"AH KS 9D 7C 2H 3H {last}", Kind.BEST)


def test_best_five_keeps_all_the_cards_in_the_order_given():
    assert named("9h Ks 10s Jd Qc 6d 5c", Kind.BEST) == ["9H KS TS JD QC 6D 5C => Straight"]


def test_best_five_takes_no_more_than_seven():
    assert "8 cards, but best five takes" in reason("AH KS 9D 7C 2H 3H 4H 5H", Kind.BEST)


@pytest.mark.parametrize(
    "line",
    [
        "flop: 2c 7d 9h, turn: Js, river: 3s, Ah Ad, 8s Td, Kh Kd",
        "flop: 2c7d9h - turn: Js - river: 3s - AhAd - 8sTd - KhKd",
        "2c - 7d - 9h - Js - 3s, Ah - Ad, 8s - Td, Kh - Kd",
        "[2c 7d 9h Js 3s] [Ah Ad] (Ann) [8s Td] (Bob) [Kh Kd] (Eve)",
        '2c 7d 9h Js 3s vs "Player 1": Ah Ad vs "Player 2": 8s Td vs "Player 3": Kh Kd',
    ],
)
def test_hands_are_told_apart_with_no_bars(line):
    [named_line] = named(line, Kind.HOLDEM)
    assert named_line == "2C 7D 9H JS 3S | AH AD | 8S TD | KH KD => Player 2 wins: Straight"


def test_words_are_kept_without_their_brackets_and_quotes():
    *_, line = read('7 "Ann": AH KD TS 2C 7H (lucky) |')
    assert line.kept == {"label": "7 Ann", "note": "lucky"}


def test_the_uci_layout_may_have_an_id_where_spaces_part_its_numbers():
    text = "".join(f"{n} 1 1 3 13 2 10 4 2 1 7 0\n" for n in range(5, 8))
    assert named(text) == ["AH KD TS 2C 7H => High card"] * 3
