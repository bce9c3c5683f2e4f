import csv
import io
import json
import sys

import pytest

from dealer.rules import RoundRecord
from dealer.rules.decks import DeckKind
from dealer.rules.shuffling import Seed, reshuffled, shuffled_deck
from dealer.rules.state import TableState, dealt_hands
from tabletop import cli
from tabletop.core.cards import Rank
from tests.dealer import plain_checker

SEED, WORDS = Seed(bytes(range(32))), ["café", "\x1b[2J"]
DECK = shuffled_deck(SEED, WORDS)
TEXT = RoundRecord.of(SEED, WORDS, DECK, TableState.fresh(3).shuffle(DECK).deal(5).hands).to_json()
RECORD = json.loads(TEXT)


def second_record():
    seed, kind = Seed(bytes(range(128))), DeckKind(jokers=1, lowest=Rank.QUEEN)
    deck = shuffled_deck(seed, WORDS, kind)
    reshuffles = [(deck[:6], reshuffled(seed, WORDS, number, deck[:6])) for number in (1, 2)]
    record = RoundRecord.of(seed, WORDS, deck, dealt_hands(deck, 2, 3), kind, reshuffles)
    return json.loads(record.to_json())


SECOND = second_record()


@pytest.fixture
def deal(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tabletop", "deal", *map(str, arguments)])
        try:
            status = cli.main()
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def verify(deal, tmp_path):
    def run(content, *arguments):
        path = tmp_path / "round.json"
        content = json.dumps(content) if isinstance(content, dict) else content
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return deal("--verify", path, *arguments)

    return run


def single_changes(value):
    """Every way to alter, drop, swap or add one piece of a value."""
    if isinstance(value, int):
        yield from (value - 1, value + 1, 0, -value)
    elif isinstance(value, str):
        for at, char in enumerate(value):
            yield value[:at] + ("3" if char == "2" else "2") + value[at + 1 :]
        yield from (value[:-3], value + " AH")
    else:
        for at, item in enumerate(value):
            yield value[:at] + value[at + 1 :]
            yield from ([*value[:at], other, *value[at + 1 :]] for other in single_changes(item))
        yield from (value[::-1], [*value, ""], [])


def test_it_prints_a_line_for_each_player(deal):
    status, out, err = deal()
    lines = dict(line.split(": ") for line in out.splitlines())
    assert (status, err) == (0, "")
    assert list(lines) == ["Player 1", "Player 2", "Player 3", "Player 4"]
    assert [len(hand.split()) for hand in lines.values()] == [7] * 4


def test_it_shows_both_decks_top_card_first(deal):
    _, out, _ = deal("--show-deck", "--players", 2, "--cards", 26)
    lines = {name: cards.split() for name, cards in (line.split(": ") for line in out.splitlines())}
    assert list(lines) == ["Fresh deck", "Shuffled deck", "Player 1", "Player 2"]
    assert lines["Fresh deck"] == plain_checker.FRESH[::-1]
    assert lines["Player 1"] == lines["Shuffled deck"][::2]
    assert lines["Player 2"] == lines["Shuffled deck"][1::2]


@pytest.mark.parametrize(
    ("format", "read"),
    [("json", json.loads), ("csv", lambda out: csv.DictReader(out.splitlines()))],
)
def test_another_deck_is_dealt_in_another_format(deal, format, read):
    flags = "--decks 2 --jokers 2 --lowest 10 --players 2 --cards 21 --format"
    status, out, _ = deal(*flags.split(), format)
    hands = {row["name"]: row["cards"] for row in read(out)}
    assert (status, list(hands)) == (0, ["Player 1", "Player 2"])
    assert sorted(" ".join(hands.values()).split()) == sorted(plain_checker.fresh_deck(2, 2, "T"))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--players 8 --show-deck", "does not fit the deck"),
        ("--decks 3", "one pack or two"),
        ("--jokers 5", "0 to 4 jokers"),
        ("--lowest A", "Aces always stay"),
        ("--lowest 9", "does not fit the deck of 24 cards"),
        ("--verify x --decks 2 --format csv", "leave out --decks, --format"),
        ("--cards 0", "at least one card"),
        ("--players four", "--players"),
        (f"--commitment {SEED.commitment}", "goes with --verify"),
        ("--verify x --cards 0", "deals nothing"),
        ("--verify x --commitment abc", "64 digits"),
        ("--verify missing.json", "missing.json: No such file"),
    ],
)
def test_a_wrong_request_exits_2_with_its_cause(deal, arguments, reason):
    status, out, err = deal(*arguments.split())
    assert (status, out) == (2, "")
    assert reason in err


def test_a_true_record_holds_and_its_words_stay_text(verify):
    status, out, _ = verify(TEXT, "--commitment", SEED.commitment.upper())
    assert status == 0
    assert out.splitlines() == [
        "The record holds.",
        f"Commitment: {SEED.commitment}",
        "Words: café",
        r"Words: \x1b[2J",
        "Deal: 3 players, 5 cards each",
    ]


def test_a_record_can_come_from_standard_input(deal, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode())))
    assert deal("--verify", "-")[0] == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_by_windows_still_holds(verify, encoding):
    assert verify(TEXT.replace("\n", "\r\n").encode(encoding))[0] == 0


def test_a_true_record_of_another_seed_fails_against_the_noted_commitment(verify):
    status, out, _ = verify(TEXT, "--commitment", "0" * 64)
    assert status == 1
    assert "not the one that was noted" in out


@pytest.mark.parametrize("part", RECORD)
def test_changing_any_one_part_of_a_record_fails(verify, part):
    statuses = {verify(RECORD | {part: other})[0] for other in single_changes(RECORD[part])}
    expected = {"method": {2}, "seed": {1, 2}, "commitment": {1, 2}}
    assert statuses == expected.get(part, {1})


def test_a_record_of_the_even_shuffle_holds_only_under_its_own_name(verify):
    deck = shuffled_deck(SEED, WORDS, even=True)
    even = json.loads(
        RoundRecord.of(SEED, WORDS, deck, dealt_hands(deck, 6, 2), even=True).to_json()
    )
    status, out, _ = verify(even)
    assert (status, even["method"], plain_checker.holds(even)) == (0, plain_checker.EVEN, True)
    assert "Shuffle: even" in out
    assert verify(even | {"method": RECORD["method"]})[0] == 1
    assert verify(RECORD | {"method": even["method"]})[0] == 1


def test_a_record_of_the_second_method_holds_and_names_its_deck_and_reshuffles(verify):
    status, out, _ = verify(SECOND)
    assert (status, plain_checker.holds(SECOND)) == (0, True)
    assert out.splitlines()[-4:] == [
        "Deck: 13 cards (from the queen up, 1 joker)",
        "Deal: 2 players, 3 cards each",
        "Reshuffle 1: 6 cards",
        "Reshuffle 2: 6 cards",
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"decks": 2},
        {"jokers": 2},
        {"lowest": "J"},
        {"seed": "1" + SECOND["seed"][1:]},
        {"reshuffles": SECOND["reshuffles"][::-1]},
        {"reshuffles": [{"before": "2H", "after": "2H"}]},
        {"reshuffles": [{"before": "JK JK", "after": "JK JK"}]},
    ],
)
def test_changing_a_part_of_the_second_methods_record_fails(verify, change):
    assert verify(SECOND | change)[0] == 1


@pytest.mark.parametrize(("players", "cards", "status"), [(0, 0, 0), (1, 0, 1), (0, 1, 1)])
def test_a_round_with_no_deal_has_no_players_and_no_cards(verify, players, cards, status):
    assert verify(RECORD | {"players": players, "cards": cards, "hands": []})[0] == status


UNREADABLE = [
    ("", "empty"),
    (bytes(range(256)), "binary"),
    ("AH KD", "not JSON at line 1"),
    (TEXT[:-20], "not JSON at line"),
    ("[1]", "not a JSON object"),
    ("[" * 100_000, "too deep"),
    ("9" * 5000, "huge number"),
    ("[]\n" * 400_000, "more than 1,048,576 bytes"),
    (TEXT.replace("{", '{"seed": "",'), "given twice"),
    ({name: RECORD[name] for name in RECORD if name != "deck"}, '"deck" is missing'),
    (RECORD | {"winner": 1}, '"winner" is not one of its parts'),
    (RECORD | {"method": "tabletop-shuffle-3"}, "the only ones that this version knows"),
    (RECORD | {"players": True}, "a whole number"),
    (RECORD | {"words": ["\ud800"]}, "a list of strings"),
    (RECORD | {"seed": None}, "64 digits"),
    (RECORD | {"decks": 1}, '"decks" is not one of its parts'),
    (SECOND | {"seed": RECORD["seed"]}, "must be 256 digits"),
    (SECOND | {"decks": 3}, "1 or 2"),
    (SECOND | {"lowest": []}, "one of 2 3"),
    (SECOND | {"reshuffles": [{"before": "AH"}]}, "a list of objects"),
]


@pytest.mark.parametrize(("content", "reason"), UNREADABLE, ids=[case[1] for case in UNREADABLE])
def test_an_unreadable_record_exits_2_with_its_cause(verify, content, reason):
    status, out, err = verify(content)
    assert (status, out) == (2, "")
    assert "round.json: " in err
    assert reason in err
