"""What may be set aside, and what may not."""

import random

import pytest

from poker.rules import Kind, NamedLine, read
from tests.poker.reading.outcomes import named, outcomes, reason
from tests.poker.reading.slips import trials

LOW, ACES, KINGS = "2H 3H 4H 5H 7C", "AS AD 8C 9C JD", "KS KD KC 2D 3C"
BOARD = "2c 7d 9h Js 3s"
LAYOUTS, SLIPS = 5, 30


@pytest.mark.parametrize("kind", Kind)
def test_no_slip_loses_a_card(kind):
    """A sample. ``benchmarks.poker_slips`` tries them all."""
    for seed in range(LAYOUTS):
        for trial in random.Random(seed).sample(list(trials(kind, seed)), SLIPS):
            assert trial.losses() == [], trial.lines


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        (Kind.BEST, "AH KH QH JH 2C 3D THJ"),
        (Kind.BEST, "AH KH QH JH 2C 3D TGH"),
        (Kind.BEST, "Ah Ad Qh Jh 2c 3d Asd"),
        (Kind.BEST, "Ah Kh Qh Jh 2c Ted"),
        (Kind.BEST, "Ah Kh Qh Jh 2c vs won"),
        (Kind.BEST, "Ah Kh vs Qh Jh 2c"),
        (Kind.BEST, "AH KH QH JH 2C 3 DTH"),
        (Kind.BEST, "AH KH QH JH 2C 3D #TH"),
        (Kind.BEST, "AH:KH QH JH 2C 3D"),
        (Kind.BEST, "Bob 7:QC4S5C3C5D"),
        (Kind.HOLDEM, "2c7d9hJs3s AhAd 8sTfd KhKd"),
        (Kind.HOLDEM, "2c7d9hJs3s AhAd KhKd 9Th"),
        (Kind.HOLDEM, "2c7d9hJs3s AhAd KhKd 8 sTd"),
        (Kind.HOLDEM, "2c7d9hJs3s AhAd #sTd"),
        *((Kind.HOLDEM, f"{BOARD} | Ah Ad | {hand}") for hand in ("8sTd!!", "_8sTd_", "Bo=8sTd")),
        (Kind.BEST, "A♠ K♠ Q♠ J♠ 2♦ 10♠🔥🔥"),
        (Kind.HOLDEM, "2c7d9hJs3s Ah:d KhKd"),
        (Kind.HOLDEM, f"Jh 5: | Ks Kc | {BOARD}"),
        (Kind.HOLDEM, "AhAd 8sTfd Board: 2c7d9hJs3s"),
        (Kind.HOLDEM, f"{BOARD} | Ah Ad | #8s Td"),
        (Kind.HOLDEM, f"{BOARD} | Ah Ad #| 8s Td"),
        (Kind.SHOWDOWN, "2H3H4H5H7C ASAD8C9CJD KSKDKC2D3"),
        *(
            (Kind.SHOWDOWN, f"6d 8h Ks Ah Jh 2h 5c {slip} 2d 9h 4d Qd 7h 4s 6h")
            for slip in ("Q,", "|s", "Q;s", "Q:s")
        ),
    ],
)
def test_text_that_is_one_slip_from_cards_is_not_set_aside(kind, line):
    assert outcomes(line, kind) == [(1, "invalid")]


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        (Kind.BEST, "AH KH QH JH 2C Ted"),
        (Kind.BEST, "Ted: Ah Kh Qh Jh 2c"),
        (Kind.BEST, "Ah Kh Qh Jh 2c # Ted"),
        (Kind.BEST, "Ah Kh Qh Jh 2c 3d 4d Ted"),
        (Kind.FIVE, "Ah Kh Qh Jh 2c Ted"),
        (Kind.BEST, "Ah Kh Qh Jh 2h flush of hearts"),
        (Kind.HOLDEM, "Ash 2c7d9hJs3s AhAd KcQc"),
    ],
)
def test_text_in_another_case_or_marked_or_with_no_room_for_cards_is_set_aside(kind, line):
    assert len(named(line, kind)) == 1


@pytest.mark.parametrize("line", ["{name} {cards}", "{cards} {name}", "{n} {name} {cards}"])
def test_a_word_is_a_name_where_the_other_lines_have_theirs(line):
    names = enumerate(["Ann", "Bob", "Ted", "Al"], start=7)
    lines = [line.format(n=n, name=name, cards="Ah Kh Qh Jh 2c") for n, name in names]
    assert named("\n".join(lines), Kind.BEST) == ["AH KH QH JH 2C => High card"] * 4


def test_a_name_of_two_words_may_end_in_a_short_one():
    text = "".join(f"{name} {LOW}\n" for name in ("Ann", "Bob", "Mary Jo"))
    assert len(named(text)) == 3


def test_a_line_of_two_words_may_be_among_named_lines():
    text = "Ann Bo AhKhQhJh2c Cy\nDi Ed AhKhQhJh2c Flo\nAhKhQhJh2c Ted"
    assert len(named(text, Kind.BEST)) == 3


@pytest.mark.parametrize("word", ["joker", "#N/A", "ten of heats", "9FF", "Xs", "7X", "KsQx", "??"])
@pytest.mark.parametrize(
    ("kind", "line"), [(Kind.BEST, LOW), (Kind.HOLDEM, "2C7D9HJS3S AHAD KCQC")]
)
def test_what_plainly_stands_for_a_card_is_invalid_in_any_case(kind, line, word):
    assert f'"{word}" is not a card' in reason(f"{line} {word}", kind)


@pytest.mark.parametrize(
    "text",
    [
        f"Ann,Bo,Cy,note\n{LOW},{ACES},,SKDKC2D3C,close one",
        f"Ann,Bo,Cy\n{LOW},{ACES},{KINGS}\n{LOW},{ACES},# {KINGS}",
    ],
)
def test_a_slip_moves_no_seats_cards_into_a_note_or_a_comment(text):
    assert outcomes(text, Kind.SHOWDOWN)[-1][1] == "invalid"


def test_a_stray_comma_makes_no_note_of_a_hand():
    text = "101,2H3H4H5H7C,ASAD8C9CJD,KSKDKC2D3C\n" * 3 + "102,KHQHK,SADQC,5DQS6D2H2D,8D8STC4H8C"
    assert outcomes(text, Kind.SHOWDOWN)[-1] == (4, "invalid")


def test_a_stray_quote_hides_no_seat():
    text = 'board;Ann;Bo;Cy;Di;note\n3s4h7h9sjd;9h8s;5d5h;"dqh;;close one'
    assert outcomes(text, Kind.HOLDEM)[-1][1] == "invalid"


def test_a_hash_may_number_a_row_before_its_first_seat():
    assert len(named(f"Hand #1 {LOW};{ACES}\nHand #2 {LOW};{KINGS}", Kind.SHOWDOWN)) == 2


def test_the_message_says_how_to_keep_a_word():
    assert "colon after a name or # before a note" in reason("Ah Kh Qh Jh 2c Ted", Kind.BEST)


@pytest.mark.parametrize("line", [f"Cy: | Ann: {LOW} | Bo: {ACES}", f"Ann: {LOW} Bo: {ACES} Cy:"])
def test_a_label_with_no_hand_makes_its_line_invalid(line):
    assert "Cy has no cards" in reason(line, Kind.SHOWDOWN)


def test_a_label_may_number_the_line():
    assert len(named(f"Round 3: Ann: {LOW} | Bo: {ACES}", Kind.SHOWDOWN)) == 1


@pytest.mark.parametrize(
    "text",
    [
        f"{BOARD} | Ann: Ah Ad | Bo: 8s Td (folded) | Cy: Kh Kd",
        f"{BOARD} | Ann: Ah Ad | Bo (folded): 8s Td | Cy: Kh Kd",
        f"{BOARD} | Ann: Ah Ad | dead: 8s Td | Cy: Kh Kd",
        f"{BOARD} | Ah Ad | 8s Td FOLDS | Kh Kd",
        f"Board,Ann,Folded,Cy\n{BOARD},Ah Ad,8s Td,Kh Kd",
        f"Board,Ann,Bo_folded,Cy\n{BOARD},Ah Ad,8s Td,Kh Kd",
        f"Board,Ann,Bo,Cy\n{BOARD},Ah Ad,8s Td (fold),Kh Kd",
    ],
)
def test_a_folded_hand_is_out_and_keeps_its_seat(text):
    [line] = [entry for entry in read(text, Kind.HOLDEM) if isinstance(entry, NamedLine)]
    assert (str(line.hand), line.showdown.positions) == ("AH AD", (0, 2))


@pytest.mark.parametrize(
    "text",
    [
        "2c7d9hJs3s AhAd 8sTd folded",
        "2c7d9hJs3s 8sTd fold AhAd",
        f"[{BOARD}] [8s Td] (folded) [Ah Ad]",
        f"{BOARD} | Ann: Ah Ad | Bo: 8s Td | Bo folded",
        f"{BOARD} | Ann: Ah Ad | Bo: 8s Td # folded",
        f"{BOARD} Bo: 8s Td folded Ann: Ah Ad",
        f"{BOARD} | dead: 4h4d 8sTd",
        f"{BOARD} | Ann: Ah Ad | Bo: 8s Td | folded: Bo",
        f"folded 2: | {BOARD} | Ah Ad | 8s Td",
        f"{BOARD} folded | Ah Ad | 8s Td",
        f"Board,Ann,Bo,note\n{BOARD},Ah Ad,8s Td,folded",
        f"Ann,Bo,Board,note\nAh Ad,8s Td,{BOARD},folded",
        f"Board,Ann,Bo,note\n{BOARD},Ah Ad,8s Td,Bo folded on the river",
        f"Board,Ann,Bo,Folded\n{BOARD},Ah Ad,8s Td,Bo",
        "Board,Ann,Bo,Bo folded" + f"\n{BOARD},Ah Ad,8s Td,1" * 20,
        f"Board,Ann,Bo,Bo status\n{BOARD},Ah Ad,8s Td,folded",
        f"Board,Hand 1,Action 1,Hand 2,Action 2\n{BOARD},Ah Ad,call,8s Td,fold",
    ],
)
def test_a_fold_that_may_be_about_any_hand_makes_its_line_invalid(text):
    assert outcomes(text, Kind.HOLDEM)[-1][1] == "invalid"


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("note", "Cy folded"), ("note", "Bo won as Cy folded"), ("Folded", "Cy"), ("Bo folded", "no")],
)
def test_a_note_may_tell_of_a_fold_by_someone_who_has_no_hand(heading, cell):
    assert len(named(f"Board,Ann,Bo,Cy,{heading}\n{BOARD},Ah Ad,8s Td,,{cell}", Kind.HOLDEM)) == 1


def test_a_showdown_that_a_fold_leaves_with_one_hand_says_so():
    assert "have not folded" in reason(f"Ann: {LOW} | Bo: {ACES} fold", Kind.SHOWDOWN)


def test_the_word_that_puts_a_seat_out_is_no_note():
    *_, line = read(f"{BOARD} | Ann: Ah Ad | Bo: 8s Td (folded)", Kind.HOLDEM)
    assert (line.players, line.kept) == (("Ann",), {})


def test_a_dash_before_hands_in_quotes_may_be_a_bullet():
    assert "may be a bullet" in reason(f'- "{LOW}" "{ACES}"', Kind.SHOWDOWN)


def test_the_first_of_the_cards_in_a_rare_spelling_is_no_part_of_a_name():
    text = "Ann J D,3 D,3 S,2 C,K S,7 C\nHand won by Bob J H,3 D,3 S,2 C,K S,7 C\n" * 2
    text += "Hand won by Eve J S,3 D,3 S,2 C,K S,7 C"
    assert [line[:2] for line in named(text, Kind.BEST)] == ["JD", "JH", "JD", "JH", "JS"]


def test_a_folded_hand_that_is_alone_is_still_named():
    assert named(f"{BOARD} | Ah Ad (folded)", Kind.HOLDEM) == ["2C 7D 9H JS 3S | AH AD => One pair"]


@pytest.mark.parametrize("kind", [Kind.HOLDEM, Kind.OMAHA, Kind.FIVE])
@pytest.mark.parametrize("line", ["2c7d9h AhAd KcQc", "Ah Ad | Kc Qc | flop: 2c 7d 9h"])
def test_a_board_of_three_leads_to_the_odds(kind, line):
    [problem] = read(line, kind)
    assert problem.reason.endswith("see the odds")
    assert problem.fits is None
