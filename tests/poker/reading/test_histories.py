import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poker.reading.reader import Reading
from poker.reading.sources.histories import showdowns
from poker.reading.stories import Story
from poker.rules import Kind, NamedLine, Problem, UnreadableFile, read
from poker.writing import Format, write
from tests.poker.files import HISTORY
from tests.poker.reading.outcomes import named

STARS = """\
PokerStars Hand #1:  Hold'em No Limit ($1/$2 USD) - 2020/01/02 3:04:05 ET
Table 'Oak' 6-max Seat #1 is the button
Seat 1: Otter ($200 in chips)
Seat 3: Heron ($200 in chips)
Seat 4: Stoat ($200 in chips) is sitting out
Seat 6: Wren ($200 in chips)
*** HOLE CARDS ***
Dealt to Wren [4d 4s]
Wren: folds
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Js]
*** RIVER *** [2c 7d 9h Js] [3s]
*** SHOW DOWN ***
Heron: shows [8s Td] (a straight, Seven to Jack)
Otter: mucks hand
*** SUMMARY ***
Total pot $9 | Rake $0
Board [2c 7d 9h Js 3s]
Seat 1: Otter (button) mucked [Ah Ad]
Seat 3: Heron (small blind) showed [8s Td] and won ($9) with a straight, Seven to Jack
Seat 6: Wren (big blind) folded before Flop
"""
PHH = """\
variant = "NT"
antes = [0, 0, 0]
actions = [
  "d dh p1 AhAd", "d dh p2 4d4s", "d dh p3 ????",
  "p3 cbr 6 # A raise", "p1 cc", "p2 f", "",
  "d db 2c7d9h", "p1 cbr 194", "p3 cc",
  "p1 sm -", "p3 sm 8sTd",
  "d db Js", "d db 3s",
]
players = ["Otter", "Wren", "Heron"]
"""
SHOWDOWN = "2C 7D 9H JS 3S | Otter: AH AD | Heron: 8S TD"


def entries(text):
    return list(read(text))


def told(text):
    return [(entry.line, _words(entry)) for entry in entries(text)]


def _words(entry):
    return entry.reason if isinstance(entry, Problem) else str(entry.showdown)


def edited(text, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def written(history, format):
    batches = (batch for batch, _ in Reading(io.BytesIO(history.encode()), Kind.FIVE))
    return b"".join(write(batches, Kind.FIVE, format))


def in_tables(*hands):
    return "".join(f"[{number}]\n{hand}\n" for number, hand in enumerate(hands, start=1))


@pytest.mark.parametrize("text", [STARS, PHH], ids=["PokerStars", "PHH"])
def test_a_hand_gives_its_board_and_the_known_hands_that_were_not_folded(text):
    assert told(text) == [(1, SHOWDOWN)]


@pytest.mark.parametrize(
    "game",
    [
        "Tournament #9, $1,000+$50 USD Hold'em No Limit - Level V (40/80)",
        "Tournament #9, Freeroll  Hold'em No Limit - Match Round I, Level I (10/20)",
        "Tournament #9, 900+100 Hold'em Limit - Level I (10/20)",
        "{Omaha Limit, Club} Hold'em Pot Limit (5/10)",
        "HORSE (Hold'em Limit, $1/$2 USD)",
        "Tournament #9, 100 SC Hold'em No Limit - Level I (10/20)",
        "Tournament #9, $20+$2 - Hold'em No Limit - Level I (10/20)",
        "Tournament #9, 1 Step Ticket No Limit Hold'em - Level I (10/20)",
        "No Limit Texas Hold'em ($1/$2)",
    ],
)
def test_holdem_is_known_in_any_setting(game):
    assert told(edited(STARS, "Hold'em No Limit ($1/$2 USD)", game)) == [(1, SHOWDOWN)]


@pytest.mark.parametrize("game", ["6+ Hold'em", "Omaha Hi/Lo", "5 Card Omaha", "7 Card Stud"])
def test_another_game_is_counted_and_never_scored(game):
    other = edited(STARS, "Hold'em", game)
    notice = f"2 hands of {game} were not scored: only hold'em and Omaha are."
    assert told(other + STARS + other) == [(22, SHOWDOWN), (1, notice)]


def test_another_phh_game_is_counted_and_never_scored():
    [notice] = entries(edited(PHH, '"NT"', '"NS"'))
    assert (notice.invalid, notice.reason[:33]) == (False, "1 hand of short-deck hold'em was ")


@pytest.mark.parametrize("kind", Kind)
def test_a_history_is_known_whichever_kind_was_chosen(kind):
    assert named(STARS, kind) == named(PHH, kind) == [f"{SHOWDOWN} => Heron wins: Straight"]


@pytest.mark.parametrize("text", [STARS, PHH], ids=["PokerStars", "PHH"])
def test_a_history_may_be_saved_by_windows_or_copied_from_a_terminal(text):
    coloured = "".join(f"\x1b[1m{line}\x1b[0m\n" for line in text.splitlines())
    assert told(coloured) == told(text.replace("\n", "\r\n").encode("utf-16")) == [(1, SHOWDOWN)]


def test_the_boards_of_a_quoted_history_are_not_named_as_hands():
    quoted = "".join(f"> {line}\n" for line in STARS.splitlines())
    assert all(isinstance(entry, Problem) for entry in read(quoted))


def test_the_oldest_histories_start_in_capitals():
    header, _, rest = STARS.partition("\n")
    assert told(f"{header.upper()}\n{rest}") == [(1, SHOWDOWN)]


@pytest.mark.parametrize("hands_at_a_time", [1, 1000])
@pytest.mark.parametrize("format", Format)
def test_one_file_may_hold_both_games_and_reads_back_whole_as_either(
    format, hands_at_a_time, monkeypatch
):
    monkeypatch.setattr(showdowns, "HANDS_AT_A_TIME", hands_at_a_time)
    # Three of Heron's cards would make a straight, but Omaha plays only two.
    omaha = edited(STARS, "Hold'em", "Omaha", "Ah Ad", "Ah Ad 5d 8c", "8s Td", "4h 5h 6c Kd")
    first, second = named(STARS + omaha)
    assert second.endswith("Heron: 4H 5H 6C KD => Otter wins: One pair")
    results = written(STARS + omaha, format)
    assert named(results, Kind.HOLDEM) == named(results, Kind.OMAHA) == [first, second]


NAMES = ["a: b :D", "[Ks Kc]", "x (button)", "Heron: shows", "folded 王", "=1+1", "board", "AhKd"]


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("name", [*NAMES, 'a|"b",c', "# 1", "-", "Player 2", "x => Tie"])
def test_a_name_may_hold_anything_and_reads_back(name, format):
    history = edited(STARS, "Otter", name)
    [line] = entries(history)
    [again] = [e for e in read(written(history, format), Kind.HOLDEM) if isinstance(e, NamedLine)]
    assert line.showdown.players == again.showdown.players == (name, "Heron")
    assert str(again) == str(line)


def test_a_name_is_made_safe_and_short():
    [line] = entries(edited(PHH, "Otter", r"\u001b[2J", "Heron", "x" * 99))
    assert line.showdown.players == (r"\x1b[2J", "x" * 59 + "…")


def test_a_phh_player_without_a_name_keeps_their_number():
    [line] = entries(PHH.partition("players")[0])
    assert line.showdown.players == ("Player 1", "Player 3")


def test_a_phh_board_may_be_dealt_a_card_at_a_time():
    assert told(edited(PHH, "2c7d9h", '2c", "d db 7d", "d db 9h')) == [(1, SHOWDOWN)]


def test_chat_is_not_play():
    chat = 'Wren said, "PokerStars Hand #2: Wren: shows [Ks Kc]"\n*** FLOP'
    assert told(edited(STARS, "*** FLOP", chat)) == [(1, SHOWDOWN)]


@pytest.mark.parametrize(
    "text",
    [
        edited(STARS, "mucked [Ah Ad]", "mucked"),
        edited(STARS, "mucked [Ah Ad]", "mucked [Ah]"),
        edited(
            STARS,
            *("Otter: mucks hand", "Otter: folds\nOtter: shows [Ah Ad]"),
            *("mucked [Ah Ad]", "folded on the River"),
        ),
        edited(PHH, "p1 AhAd", "p1 Ah??"),
    ],
)
def test_a_hand_that_is_folded_or_only_partly_known_does_not_count(text):
    assert told(text) == [(1, "2C 7D 9H JS 3S | Heron: 8S TD")]


@pytest.mark.parametrize(
    "text",
    [
        edited(
            STARS,
            *("*** RIVER", "*** FIRST RIVER *** [2c 7d 9h Js] [As]\n*** SECOND RIVER"),
            *("Board", "Hand was run twice\nFIRST Board [2c 7d 9h Js As]\nSECOND Board"),
        ),
        edited(PHH, '"d db Js", ', '"d db Js", "p1 cc", "d db As", '),
    ],
)
def test_a_hand_that_was_run_twice_gives_a_line_for_each_board(text):
    assert told(text) == [(1, SHOWDOWN.replace("3S", "AS")), (1, SHOWDOWN)]


def test_hands_with_no_showdown_are_counted_in_one_notice():
    folded = PHH.partition('  "d db 2c')[0] + '"p3 f", "p1 sm -"]\n'
    unshown = edited(PHH, '"p1 sm -", "p3 sm 8sTd",', "", '"d db 3s",', '"d db 3s", "p3 f"')
    *_, notice = entries(in_tables(PHH, folded, unshown))
    assert (notice.line, notice.reason, notice.invalid) == (13, "2 hands had no showdown.", False)


@pytest.mark.parametrize("between", ["", "\n\n\n", "\ufeff", "\n*********** # 2 ************\n"])
def test_joined_files_give_all_their_hands(between):
    assert [words for _, words in told(STARS.strip() + between + STARS)] == [SHOWDOWN] * 2


def test_cards_between_the_hands_are_not_passed_over_in_silence():
    stray = "AH KH QH JH TH\n"
    found = [(line, words == SHOWDOWN) for line, words in told(stray + STARS + stray + STARS)]
    assert found == [(1, False), (2, True), (23, False), (24, True)]


def test_joined_phh_files_give_all_their_hands():
    assert told(f"# First\n{PHH}# Second\n{PHH}") == [(2, SHOWDOWN), (13, SHOWDOWN)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("PokerStars Hand #1", "rStars Hand #1", "its first line"),
        ("Hold'em No Limit", "", "names no game"),
        ("*** SUMMARY ***", "", "ends before its summary"),
        ("Board [2c 7d 9h Js 3s]", "Board [2c 7d 9h Js 4s]", "does not give the board"),
        ("Js] [3s]", "Js] [3x]", '"3x" is not a card'),
        ("showed [8s Td]", "showed [8s Tc]", "Heron has 3 cards"),
        ("mucked [Ah Ad]", "mucked [Ah Td]", "the ten of diamonds (TD) appears twice"),
        ("mucked [Ah Ad]", "mucked [Ah Ah]", "the ace of hearts (AH) appears twice"),
        ("mucked [Ah Ad]", "mucked [Ah", "what became of Otter"),
        ("Seat 1: Otter ($200 in chips)", "", "seat 1, where nobody sat"),
        ("Seat 6: Wren ($", "Seat 3: Wren ($", "two players in one seat"),
        ("Wren: folds", "x" * 300_000, "runs on for more than"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_pokerstars_hand_costs_only_itself(old, new, cause):
    before, problem, after = entries(STARS + edited(STARS, old, new) + STARS)
    assert (_words(before), _words(after), after.line) == (SHOWDOWN, SHOWDOWN, 43)
    assert problem.invalid
    assert problem.line in (22, 23)
    assert cause in problem.reason


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\n]\n", "\n\n", "not valid TOML"),
        ('variant = "NT"', "", "names no variant"),
        ("actions =", "act =", "has no actions"),
        ('"p1 cc"', "7", "not a list of text"),
        ('"p2 f"', '"p2 x"', '"p2 x" is not an action'),
        ('"p2 f"', '"q2 f"', "not a player"),
        ("p1 sm -", "p1 sm AhAc", "Otter has 3 cards"),
        ('"d db 3s",', '"d db 3s", "d db 5s",', "too many cards"),
        ("db 3s", "db 3s" + "??" * 1000, "too many cards"),
        ('"d db 3s",', '"d db 3s", "d db 5s3s",', "(3S) appears twice"),
        ("db Js", "db Ah", "appears twice"),
        ("[0, 0, 0]", "[" * 9000, "not valid TOML"),
        ("antes", "a." * 9000 + "a", "too many parts"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_phh_hand_costs_only_itself(old, new, cause):
    before, problem, after = entries(in_tables(PHH, edited(PHH, old, new), PHH))
    assert (_words(before), _words(after), after.line) == (SHOWDOWN, SHOWDOWN, 25)
    assert (problem.line, problem.invalid) == (13, True)
    assert cause in problem.reason


def test_a_hand_cut_at_any_point_is_whole_or_reported():
    for end in range(len("PokerStars Hand #1"), len(STARS)):
        cut, whole = entries(f"{STARS[:end]}\n{STARS}")
        assert _words(whole) == SHOWDOWN
        assert _words(cut) == SHOWDOWN if isinstance(cut, NamedLine) else cut.invalid, end


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.sampled_from([STARS, PHH]), st.integers(0, 700), st.integers(0, 40), st.text(max_size=3))
def test_no_damage_is_an_error_of_ours(text, start, length, junk):
    with suppress(UnreadableFile):
        for entry in read(text + text[:start] + junk + text[start + length :]):
            assert _words(entry).isprintable()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (edited(STARS, "PokerStars Hand #", "Poker Hand #HD"), "a GGPoker hand history"),
        ("#Game No : 5\n***** 888poker Hand History for Game 5 *****\n", "an 888poker"),
        ("***** Hand History for Game 5 *****\n", "a partypoker"),
        ('{\n  "ohh": {"spec_version": "1.4.6"}}', "Open Hand History"),
        (edited(STARS, "PokerStars Hand #", "Mano "), "another site, in another language"),
        (STARS.partition("*** TURN")[2], "cut short"),
        (edited(STARS, "PokerStars Hand #", "Game ").lower(), "another site"),
        ("SEAT 1 - Otter $200\n-- Dealing Flop --\nBoard [2c 7d 9h Js 3s]\n", "another site"),
        ("Seat 1: Otter 1500\nFlop: [2c 7d 9h]\nBoard: [2c 7d 9h Js 3s]\n", "another site"),
    ],
)
def test_another_sites_history_gets_one_message(text, name):
    with pytest.raises(UnreadableFile, match=f"{name}.*Bring a PokerStars history"):
        entries(text)


@pytest.mark.parametrize("title", ["PokerStars Hand #12", "*** FLOP ***", "Seat 1: Otter (us)"])
def test_a_title_does_not_make_plain_lines_a_history(title):
    assert named(f"{title}\nAH KH QH JH TH\n") == ["AH KH QH JH TH => Royal Flush"]


def stories(text):
    return [Story.from_text(line.story) for line in read(text) if isinstance(line, NamedLine)]


def test_a_stack_may_be_in_chips_with_a_capital():
    assert told(edited(STARS, "in chips", "in Chips")) == [(1, SHOWDOWN)]


def test_a_phh_hand_that_is_mucked_never_wins():
    assert told(edited(PHH, "p1 sm -", "p1 sm")) == [(1, SHOWDOWN)]
    gave_up = edited(PHH, "p3 ????", "p3 8sTd", "p3 sm 8sTd", "p3 sm")
    assert told(gave_up) == [(1, "2C 7D 9H JS 3S | Otter: AH AD")]
    assert stories(gave_up)[0].finishers == [("Otter", "shown", ""), ("Heron", "mucked", "")]


@pytest.mark.parametrize(
    ("changes", "notice"),
    [
        (['"d db 3s",', ""], "1 hand stopped before the river, with cards shown."),
        (
            ['"p1 sm -", "p3 sm 8sTd"', '"p1 sm"'],
            "1 hand ended in a muck, with no whole hand shown.",
        ),
    ],
)
def test_a_sound_phh_hand_with_nothing_to_score_is_counted(changes, notice):
    [problem] = entries(edited(PHH, *changes))
    assert (problem.reason, problem.invalid) == (notice, False)


@pytest.mark.parametrize(
    "field",
    [
        'event = """Friday\n[final]\nvariant = "PO" # """',
        "event = '''\n[final]\n''' # '''",
        "event = \"'''\"",
        'event = """Friday"""',
    ],
)
def test_a_line_inside_a_phh_string_starts_no_hand(field):
    hand = edited(PHH, "antes", f"{field}\nantes")
    assert [words for _, words in told(in_tables(hand, PHH))] == [SHOWDOWN] * 2


def test_a_pokerstars_story_has_the_takings_of_each_run():
    single, first, second = stories(HISTORY)
    assert single == ("1", 1, 1, [("Otter", "shown", ""), ("Heron", "shown", "$400")])
    assert first == ("2", 1, 2, [("Otter", "shown", ""), ("Heron", "shown", "$200")])
    assert second == ("2", 2, 2, [("Otter", "shown", "$200"), ("Heron", "shown", "")])


def test_someone_who_cashed_out_did_not_collect_the_pot():
    cashed = edited(STARS, "to Jack\n", "to Jack (pot not awarded as player cashed out)\n")
    assert [finisher.collected for finisher in stories(cashed)[0].finishers] == ["", ""]


def test_a_phh_story_has_what_the_file_states_and_no_more():
    stated = f'{PHH}hand = 77\nwinnings = [0, 0, 401.50]\ncurrency_symbol = "£"\n'
    assert stories(stated) == [
        ("77", 1, 1, [("Otter", "shown", ""), ("Heron", "shown", "£401.50")])
    ]
    unknown = edited(PHH, "p1 AhAd", "p1 ????", "p1 sm -", "p1 sm ????")
    assert stories(unknown) == [("", 1, 1, [("Otter", "unknown", ""), ("Heron", "shown", "")])]
