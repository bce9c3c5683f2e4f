"""Which columns are seats, and which rows are not hands."""

import io

import pytest

from poker.reading.reader import Reading
from poker.rules import Kind, NamedLine, read
from tests.poker.reading.outcomes import named, outcomes

LOW, ACES, KINGS = "2H 3H 4H 5H 7C", "AS AD 8C 9C JD", "KS KD KC 2D 3C"
BOARD = "2c 7d 9h Js 3s"


def lines(text, kind):
    return [entry for entry in read(text, kind) if isinstance(entry, NamedLine)]


def winners(text, kind=Kind.SHOWDOWN):
    return {line.line: line.winners[0] for line in lines(text, kind)}


@pytest.mark.parametrize("absence", ["n/a", "absent", "sat out", "late"])
def test_a_column_that_holds_a_hand_is_a_seat_whatever_else_it_says(absence):
    cells = [*[absence] * 3, "KS KD KC 2D 3X", KINGS]
    text = "Ann,Bo,Cy\n" + "".join(f"{LOW},{ACES},{cell}\n" for cell in cells)
    others = {} if absence == "late" else {2: "Bo", 3: "Bo", 4: "Bo"}
    assert winners(text) == {**others, 6: "Cy"}


def test_a_card_counts_in_a_column_that_mostly_has_none():
    header = "Name,First,Second,Third,Fourth,Fifth,Sixth,Seventh"
    rows = [f"{name},AH,KH,QH,JH,2C,3D,n/a" for name in ("Ann", "Bo", "Cy")]
    *_, last = named("\n".join([header, *rows, "Di,AH,KH,QH,JH,2C,3D,TH"]), Kind.BEST)
    assert last == "AH KH QH JH 2C 3D TH => Royal Flush"


def test_winner_marks_only_a_column_of_names():
    assert winners(f"Winner,Second,Third\n{KINGS},{ACES},{LOW}") == {2: "Winner"}
    [line] = lines(f"Ann,Bo,Winner\n{LOW},{ACES},Bo", Kind.SHOWDOWN)
    assert line.kept == {"Winner": "Bo"}


def test_a_winners_column_that_repeats_a_hand_is_no_seat():
    [line] = lines(f"Ann,Bo,Winner\n{LOW},{ACES},{ACES}", Kind.SHOWDOWN)
    assert (line.winners, line.kept) == (("Bo",), {"Winner": ACES})


@pytest.mark.parametrize("numbers", [("1st", "2nd", "3rd", "4th"), ("1/2", "2/5"), ("8pm", "9pm")])
def test_places_blinds_and_times_are_numbers(numbers):
    text = "Cards,Other\n" + "".join(f"Ah Kh Qh Jh 2c,{number}\n" for number in numbers)
    assert [line.kept["Other"] for line in lines(text, Kind.BEST)] == list(numbers)


@pytest.mark.parametrize("rows", [1, 200])
def test_what_follows_another_header_is_invalid_until_the_first_comes_back(rows):
    hands = f"{LOW},{ACES}\n" * rows
    text = f"Ann,Bo\n{hands}\nBo,Ann\n{hands}Ann,Bo\n{hands}"
    assert list(winners(text).values()) == ["Bo"] * 2 * rows
    invalid = [line for line, outcome in outcomes(text, Kind.SHOWDOWN) if outcome == "invalid"]
    assert invalid == list(range(rows + 3, 2 * rows + 4))


def test_an_opponents_cards_do_not_join_the_hand():
    *_, problem = read("Hand,Board,Opponent\nAh Kh,Qh Jh 2c,2s 2d", Kind.BEST)
    assert "Opponent holds cards that may be part of the hand" in problem.reason


def test_a_column_of_numbers_holds_no_cards():
    text = "cards,equity\nAh Ad 2c 7d 9h,31.8\nKh Kd 2c 7d 9h,8.4"
    assert [str(line.hand.name) for line in lines(text, Kind.BEST)] == ["One pair"] * 2


@pytest.mark.parametrize("rows", [3, 200])
def test_a_total_is_set_aside_only_at_the_end(rows):
    hands = "".join(f"{n},Ah Ad,8s Td,{BOARD}\n" for n in range(1, rows + 1))
    text = f"Hand,Ann,Bo,Board\n{hands}Total,,,\n"
    assert outcomes(text, Kind.HOLDEM)[1:] == [
        *((line, "8S TD") for line in range(2, rows + 2)),
        (rows + 2, "notice"),
    ]
    assert (rows + 2, "invalid") in outcomes(text + hands, Kind.HOLDEM)


@pytest.mark.parametrize("word", ["#N/A", "AKQJT", "7X"])
def test_a_last_row_that_tries_at_cards_is_no_total(word):
    assert outcomes(f"name,hand\nAnn,{LOW}\n,{word}")[-1] == (3, "invalid")


def test_each_hand_may_follow_its_players_name():
    assert winners(f"Player 1,Hand 1,Player 2,Hand 2\nAl,{LOW},Bo,{ACES}") == {2: "Bo"}


def test_a_header_may_have_possessives():
    text = f"Al's hand,Zoë's hand,\"Smith, J's hand\"\n{LOW},,{ACES}"
    assert winners(text) == {2: "Smith, J"}


def test_best_five_joins_a_column_headed_hand_to_the_board():
    text = "Hand,flop,turn,river\nAh Kh,Qh Jh 2c,2s,Th"
    assert named(text, Kind.BEST) == ["AH KH QH JH 2C 2S TH => Royal Flush"]


def test_any_heading_with_the_word_holds_answers():
    [line] = lines(f"Hand,Expected answers\n{LOW},high card", Kind.FIVE)
    assert line.verdict.label == "agrees"


def test_the_notice_leaves_out_an_empty_margin():
    notice, _ = read(f",who,c1,c2,c3,c4,c5\n,Ann,{LOW.replace(' ', ',')}")
    assert notice.reason.endswith("Columns C, D, E, F and G are one hand.")


def test_the_notice_says_which_columns_are_joined():
    notice, _ = read("who,hole,flop,turn\nAnn,Ah Kh,Qh Jh 2c,2s", Kind.BEST)
    assert "Columns B, C and D are one hand." in notice.reason


@pytest.mark.parametrize("text", [f"Ann {LOW} | Bo {ACES}", f"{LOW} (Ann) | {ACES} (Bo)"])
def test_names_beside_the_hands_are_kept_and_change_no_released_field(text):
    [line] = lines(f"{text} => Bo", Kind.SHOWDOWN)
    assert str(line) == f"{LOW} | {ACES} => Player 2 wins: One pair"
    assert (line.winners, line.verdict.label) == (("Player 2",), "agrees")
    assert line.with_every_name.players == ("Ann", "Bo")


def test_words_between_hands_that_are_no_names_get_a_notice():
    text = f"{LOW} lost | {ACES} won".encode()
    problems = [p for _, some in Reading(io.BytesIO(text), Kind.SHOWDOWN) for p in some]
    assert "Words between the hands, as on line 1, are not kept." in [p.reason for p in problems]


def test_the_name_of_a_players_hand_is_not_the_players_name():
    header = "Player 1 cards,Player 1 hand,Player 2 cards,Player 2 hand"
    assert winners(f"{header}\n{LOW},nothing,{ACES},pair") == {2: "Player 2"}
