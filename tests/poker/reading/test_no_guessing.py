"""Files on which a reader that searches each line for a hand names the wrong one."""

import pytest

from poker.rules import Kind, NamedLine, Problem, read
from tests.poker.reading.outcomes import named, outcomes, reason

LOW, ACES, KINGS = "2H 3H 4H 5H 7C", "AS AD 8C 9C JD", "KS KD KC 9D 2D"
ROYAL, NEARLY_ROYAL = "AH KH QH JH TH", "AH KH QH JH 2C"


def remarks(text, kind=Kind.FIVE):
    return [e.reason for e in read(text, kind) if isinstance(e, Problem) and not e.invalid]


@pytest.mark.parametrize("gap", ["", "-", "fold", "folded", "OUT"])
def test_an_empty_seat_keeps_its_number(gap):
    assert named(f"Ann,Bo,Cy\n{LOW},{gap},{KINGS}", Kind.SHOWDOWN) == [
        f"{LOW} | - | {KINGS} => Player 3 wins: Three of a kind"
    ]


def test_an_empty_seat_with_no_hand_after_it_is_not_printed():
    [line] = named(f"Ann,Bo,Cy\n{LOW},{ACES},", Kind.SHOWDOWN)
    assert line == f"{LOW} | {ACES} => Player 2 wins: One pair"


def test_the_headings_name_the_winners():
    _, line = read(f"Ann,Bo,Cy\n{LOW},,{KINGS}", Kind.SHOWDOWN)
    assert (line.players, line.winners) == (("Ann", "Cy"), ("Cy",))


@pytest.mark.parametrize("hand", ["KS KD K 9 2", "#N/A", "#SPILL!", "#NV", "KS KD KC 9D"])
def test_a_seat_that_holds_no_hand_makes_its_line_invalid(hand):
    text = f"Ann,Bo,Cy\n{LOW},{ACES},{hand}"
    assert outcomes(text, Kind.SHOWDOWN) == [(1, "notice"), (2, "invalid")]


def test_headings_may_number_the_players_otherwise():
    [line] = named(f"Player 2,Player 1\n{LOW},{ACES}", Kind.SHOWDOWN)
    assert line.endswith("=> Player 1 wins: One pair")


def test_an_unheaded_column_that_is_always_empty_is_no_seat():
    [line] = named(f"Ann,,Bo\n{LOW},,{ACES}", Kind.SHOWDOWN)
    assert line == f"{LOW} | {ACES} => Player 2 wins: One pair"


def test_a_hand_in_a_spacer_is_invalid():
    text = "Ann,,Bo\n" + f"{LOW},,{ACES}\n" * 200 + f"{LOW},{KINGS},{ACES}"
    assert outcomes(text, Kind.SHOWDOWN)[-1] == (202, "invalid")


def test_a_hand_in_a_column_of_names_is_invalid():
    text = f"Otter,{LOW}\n" * 200 + f"{KINGS},{LOW}"
    assert outcomes(text)[-1] == (201, "invalid")


def test_groups_that_were_run_together_are_not_cut_into_hands_of_five():
    assert "hold'em" in reason("2c7d9hJs3s AhAd KcQc 8sTd 4h4d 6c5c", Kind.SHOWDOWN)


def test_a_label_may_hold_a_comma():
    [line] = named(f"Smith, J: {LOW} Jones, K: {ACES}", Kind.SHOWDOWN)
    assert line.endswith("=> Jones, K wins: One pair")


@pytest.mark.parametrize("line", ["{cards} {word}", "{word} {cards}"])
@pytest.mark.parametrize("word", ["10", "T", "10 H", "THH", "ten of heats", "joker", "H7", "1H"])
def test_best_five_loses_no_card_to_a_slip(line, word):
    text = line.format(cards=f"{NEARLY_ROYAL} 3D", word=word)
    assert outcomes(text, Kind.BEST) == [(1, "invalid")]


@pytest.mark.parametrize("line", [f"{NEARLY_ROYAL} as dealt", "AH,KH,QH,JH,2C,#N/A,TH"])
def test_best_five_refuses_what_may_or_may_not_be_a_card(line):
    assert outcomes(line, Kind.BEST) == [(1, "invalid")]


@pytest.mark.parametrize("name", ["Tom", "Ann"])
def test_a_name_is_no_slip(name):
    assert named(f"{name} {NEARLY_ROYAL}", Kind.BEST) == [f"{NEARLY_ROYAL} => High card"]


def test_initials_in_a_column_of_names_are_no_card():
    text = f"Ann,{NEARLY_ROYAL}\nBob,{LOW}\nJD,JH JS 2C 5D 9H"
    assert named(text, Kind.BEST)[2] == "JH JS 2C 5D 9H => One pair"


def test_a_short_name_in_a_column_of_names_is_no_slip():
    assert len(named(f"Ann,{ROYAL}\nAl,{LOW}\nBob,2S 3S 4S 5S 6S")) == 3


def test_a_hand_is_not_taken_from_a_note():
    *_, problem = read("hand,note\n,was 2H 3H 4H 5H 6H yesterday")
    assert (problem.invalid, problem.reason) == (True, "its hand is empty")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{ROYAL}\n#NULL!,#NULL!", [(1, ROYAL), (2, "invalid")]),
        ("// 2H 3H 4H 5H 6H", [(1, "notice")]),
        (f"AKQJT\n{ROYAL}", [(1, "invalid"), (2, ROYAL)]),
        (f"Hands as dealt\n{ROYAL}", [(1, "notice"), (2, ROYAL)]),
    ],
)
def test_comments_and_titles_are_told_from_tries_at_a_hand(text, expected):
    assert outcomes(text) == expected


def test_suits_and_ranks_may_be_words_in_columns_of_their_own():
    header = ",".join(f"suit {n},rank {n}" for n in range(1, 6))
    row = ",".join(f"hearts,{rank}" for rank in ["ace", "king", "queen", "jack", "ten"])
    assert named(f"{header}\n{row}") == [f"{ROYAL} => Royal Flush"]


@pytest.mark.parametrize("line", ["0H JH QH KH AH", "🂺🂻🂽🂾🂱", "10 H, J H, Q H, K H, A H"])
def test_rarer_spellings_are_read(line):
    assert outcomes(line) == [(1, "TH JH QH KH AH")]


@pytest.mark.parametrize(
    ("card", "hint"), [("XH", "the ten as T"), ("14H", "14 as A"), ("RH", "the king as K")]
)
def test_another_languages_rank_gets_a_hint(card, hint):
    assert hint in reason(f"{card} 2S 3S 4S 5S")


def test_what_is_set_aside_is_said_once():
    text = "Friday night\nname,hand\n" + f"Otter,{ROYAL}\n" * 500
    assert remarks(text) == [
        "Line 1 is skipped as a title.",
        "Row 2 is a header. Column A (name) is kept as text.",
    ]


def test_the_other_cells_of_a_row_are_kept_as_written():
    *_, line = read(f'id,name,hand,note\n007,Zoë,{ROYAL},"=1+1, they said"')
    assert isinstance(line, NamedLine)
    assert line.kept == {"id": "007", "name": "Zoë", "note": "=1+1, they said"}


def test_a_long_run_of_other_text_is_counted_and_hides_no_hand():
    *problems, counted, line = read(f"{LOW}\n" + "x\n" * 20_000 + ROYAL)
    assert len(problems) == 5001
    assert "nor on 14,999 more" in counted.reason
    assert (line.line, str(line.hand)) == (20_002, ROYAL)


def test_a_word_in_a_column_of_hands_makes_its_line_invalid():
    text = "Ann,Bo,Cy\n" + f"{LOW},{ACES},{KINGS}\n" * 2 + f"{LOW},{ACES},late"
    assert outcomes(text, Kind.SHOWDOWN)[-1] == (4, "invalid")


@pytest.mark.parametrize(
    "line",
    [
        "Bob 9s1c | js2h | th7d2ctdkh",
        "Dee ah | 2d6d | td9dkh3d9h",
        "4skdkcthqd kts ah2s",
        "6d 7c 6h Ac Qs | 8d 8c | Kks As won the pot",
        "Bob CKD|JSAH|6CJH7H8C3C",
        "[3h5s4cqd3d] [9skd] [h6h]",
        "9h2h2cAd5s|3sKs|AhKc|ThQqh",
        "9h2h2cAd5s 3sKs AhKc Qsd",
        "Ann: 5C7 Bob: 3D3C Cyd: 2DJC Board: JH4S4C3HKS",
    ],
)
def test_a_mistyped_hand_of_two_does_not_pass_for_a_note(line):
    assert outcomes(line, Kind.HOLDEM) == [(1, "invalid")]


@pytest.mark.parametrize(
    "line",
    [
        "Ash | 2c7d9hJs3s | AhAd | KcQc",
        "2c7d9hJs3s AhAd KcQc had a draw",
        "2c7d9hJs3s AhAd KcQc That was close",
        "Adam AhAd | KcQc | 2c7d9hJs3s",
        "2c, 7d, 9h, Js, 3s Ah, Ad Kc, Qc",
    ],
)
def test_an_everyday_word_beside_hands_of_two_is_a_note(line):
    assert named(line, Kind.HOLDEM) == ["2C 7D 9H JS 3S | AH AD | KC QC => Player 1 wins: One pair"]


def test_a_labelled_fold_may_say_more():
    [line] = named(f"Ann: {LOW} | Bo: folded early | Cy: {KINGS}", Kind.SHOWDOWN)
    assert line == f"Ann: {LOW} | - | Cy: {KINGS} => Cy wins: Three of a kind"


def test_an_ace_that_is_run_together_with_cards_is_no_word():
    assert named("2hqdjd9d5cah won", Kind.BEST) == ["2H QD JD 9D 5C AH => High card"]
