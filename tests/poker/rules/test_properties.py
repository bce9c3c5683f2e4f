import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poker.rules import Kind, NamedLine, UnreadableFile, read
from poker.rules.codes import CARDS
from poker.rules.notation.spelling import RANK_SPELLINGS, SUIT_SPELLINGS
from poker.rules.reading.careful import CarefulReader
from poker.rules.reading.reader import read_in_blocks
from tests.poker.rules.reading import DECK, outcomes

HAND = "AH KD TS 2C 7H"
SCRAPS = [
    *"AK2901Hhs♥♠♤à⠙ ,;\t\"'|-.:#/[]x`\u00a0\ufe0f",
    *["10", "=>", "AH", "C2", "7X", " of ", "Jo,", "12 ", ",3", '"cards": ', '", "'],
]
# A header, and how to write a row of cards under it.
LAYOUTS = {
    "plain": ("", " ".join),
    "symbols": ("", lambda cards: "".join(cards).replace("H", "♥").replace("T", "10")),
    "numbered": ("", lambda cards: f"7,{','.join(cards)}"),
    "results": ("", lambda cards: f"{' '.join(cards)} => Flush"),
    "one column": ("id,cards,note", lambda cards: f'7,{" ".join(cards)},"as, said"'),
    "five columns": ("name;c1;c2;c3;c4;c5", lambda cards: f"Jo;{';'.join(cards)}"),
    "only cards": ("c1,c2,c3,c4,c5", ",".join),
    "uci": ("", lambda cards: as_numbers(cards) + ",0"),
    "uci columns": ("S1,C1,S2,C2,S3,C3,S4,C4,S5,C5,id", lambda cards: as_numbers(cards) + ",77"),
    "minified": ("[", lambda cards: f'{{"line":7,"cards":"{" ".join(cards)}","strength":12}},'),
    "json": ("[", lambda cards: f'{{"line": 7, "cards": "{" ".join(cards)}", "strength": 12}},'),
}


def as_numbers(cards):
    return ",".join(f"{'.HSDC'.index(s)},{'.A23456789TJQK'.index(r)}" for r, s in cards)


@st.composite
def spelled_hands(draw):
    cards = draw(st.lists(st.sampled_from(CARDS), min_size=5, max_size=5, unique=True))
    gap = draw(st.sampled_from(["", " ", ",", ", ", ";", "\t", "\u00a0", '","']))
    suit_first = draw(st.booleans())
    words = []
    for card in cards:
        rank = draw(st.sampled_from(sorted(RANK_SPELLINGS[card.rank])))
        suit = draw(st.sampled_from([*SUIT_SPELLINGS[card.suit], f"{card.suit.symbol}\ufe0f"]))
        spoken = gap and not suit_first and draw(st.booleans())
        words.append(card.name if spoken else suit + rank if suit_first else rank + suit)
    around = draw(st.sampled_from(["{}", "[{}]", '"{}"', " {},", "31,{}", "{} => One pair"]))
    return " ".join(map(str, cards)), around.format(gap.join(words))


@given(spelled_hands(), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_spelling_of_a_hand_reads_as_that_hand(spelled, encoding):
    hand, line = spelled
    assert outcomes(f"{line}\r\n".encode(encoding)) == [(1, hand)]


def damaged_lines(rng, write, kind, tidy_between):
    for _ in range(150):
        yield from [write(HAND.split())] * tidy_between
        line = write(rng.sample(DECK, rng.choice([5, 5, 5, 5, 4, kind.most_cards])))
        for _ in range(rng.choice([0, 0, 1, 2])):
            at = rng.randint(0, len(line))
            line = line[:at] + rng.choice(["", *SCRAPS]) + line[at + rng.randint(0, 1) :]
        yield line


def line_by_line(lines, kind):
    careful, hands = CarefulReader(kind), []
    for number, line in enumerate(lines, start=1):
        if cards := careful.read(number, line):
            hands.append((number, [CARDS[code] for code in cards.codes]))
    return hands, careful.problems


def cut_at_random(lines, kind, rng, lines_a_block=5):
    text = "".join(line + rng.choices(["\n", "\n\0"], [lines_a_block, 1])[0] for line in lines)
    readings = list(read_in_blocks(filter(None, text.encode().split(b"\0")), kind))
    hands = [(named.line, list(named.hand.cards)) for batch, _ in readings for named in batch]
    return hands, [problem for _, problems in readings for problem in problems]


def is_readable(lines, kind):
    with suppress(UnreadableFile):
        return bool(line_by_line(lines, kind))
    return False


@pytest.mark.parametrize("kind", [Kind.FIVE, Kind.BEST])
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(2))
def test_blocks_and_single_lines_agree_wherever_a_block_is_cut(layout, kind, seed):
    rng = random.Random(f"{layout}{kind}{seed}")
    header, write = LAYOUTS[layout]
    top = [header, write(HAND.split())]
    lines = top + [
        line for line in damaged_lines(rng, write, kind, 0) if is_readable([*top, line], kind)
    ]
    expected = line_by_line(lines, kind)
    assert len(expected[0]) > 30
    assert cut_at_random(lines, kind, rng) == expected


def test_blocks_and_single_lines_agree_where_few_lines_are_damaged():
    rng = random.Random(1)
    lines = list(damaged_lines(rng, " ".join, Kind.FIVE, tidy_between=40))
    assert cut_at_random(lines, Kind.FIVE, rng, 100) == line_by_line(lines, Kind.FIVE)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_tidy_lines_need_no_careful_reading(layout, monkeypatch):
    header, write = LAYOUTS[layout]
    blocks = [f"{header}\n{write(HAND.split())}\n", f"{write(HAND.split())}\n" * 9]
    readings = read_in_blocks(map(str.encode, blocks), Kind.FIVE)
    next(readings)
    monkeypatch.delattr(CarefulReader, "read")
    assert [str(named.hand) for batch, _ in readings for named in batch] == [HAND] * 9


@settings(max_examples=200)
@given(
    st.binary() | st.lists(st.sampled_from([*SCRAPS, HAND, "\n", "{", "²"])).map("".join),
    st.sampled_from(Kind),
)
def test_anything_gives_results_or_messages(source, kind):
    with suppress(UnreadableFile):
        entries = list(read(source, kind))
        assert all(isinstance(entry, NamedLine) or entry.reason for entry in entries)
        assert [entry.line for entry in entries] == sorted(entry.line for entry in entries)
