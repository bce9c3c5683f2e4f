from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from poker.rules import Kind, NamedLine, UnreadableFile, read
from poker.rules.codes import CARDS
from poker.rules.notation.spelling import RANK_SPELLINGS, SUIT_SPELLINGS
from tests.poker.reading.outcomes import outcomes

HAND = "AH KD TS 2C 7H"
SCRAPS = [
    *"AK2901Hhs♥♠♤à⠙ ,;\t\"'|-.:#/[]x`\u00a0\ufe0f",
    *["10", "=>", "AH", "C2", "7X", " of ", "Jo,", "12 ", ",3", '"cards": ', '", "'],
]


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
