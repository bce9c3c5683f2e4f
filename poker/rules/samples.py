"""A built-in file of each kind, and one hand of each name."""

from typing import NamedTuple

from poker.rules.chance import WAYS
from poker.rules.hands import Hand
from poker.rules.kinds import Kind
from poker.rules.strengths import NAMES
from poker.rules.variants import HAND_SIZE


class Sample(NamedTuple):
    hand: Hand
    meaning: str

    @property
    def ways(self) -> int:
        return WAYS[HAND_SIZE][NAMES.index(self.hand.name)]


TEN_HANDS = (
    Sample(Hand.parse("TS JS QS KS AS"), "Ten to ace in one suit"),
    Sample(Hand.parse("5H 6H 7H 8H 9H"), "Any other run in one suit"),
    Sample(Hand.parse("9H 9D 9S 9C 3S"), "Four of one rank"),
    Sample(Hand.parse("9C 9S 9H 3H 3S"), "Three of one rank and two of another"),
    Sample(Hand.parse("AD JD 8D 4D 2D"), "One suit, no run"),
    Sample(Hand.parse("AH 2D 3S 4C 5S"), "A run in mixed suits"),
    Sample(Hand.parse("7C 7D 7S KH 2C"), "Three of one rank"),
    Sample(Hand.parse("JH JD 2C 2H 4C"), "Two pairs and an odd card"),
    Sample(Hand.parse("3H 3C JS 7C 5D"), "Two of one rank"),
    Sample(Hand.parse("KD JC 8H 5S 2D"), "None of these"),
)

SAMPLES = {
    Kind.FIVE: """\
3H JS 3C 7C 5D
JH 2C JD 2H 4C
9H 9D 3S 9S 9C
9C 3H 9S 9H 3S
# Other spellings are read too.
10♠ J♠ Q♠ K♠ A♠
5h6h7h8h9h
Ad, Jd, 8d, 4d, 2d
[Ah 2d 3s 4c 5s]
C7 D7 S7 HK C2
king of diamonds, jack of clubs, eight of hearts, five of spades, two of diamonds
# A mistake does not stop the rest.
1H KS 9D 7C 2H
""".encode(),
    Kind.BEST: b"""\
9H KS TS JD QC 6D 5C
9C TH JH QH KH 2H 3H
AS AD 8C 8H 4D 4S KC
7D 7H 2S 7C QD QS
2C 5D 9H JS KD
""",
    Kind.SHOWDOWN: b"""\
2H 3H 4H 5H 7C | AS AD 8C 9C JD
North: KH KD 4S 4C 9D | South: KS KC 4H 4D TC
5C 6D 7H 8S 9C | 5D 6H 7S 8C 9D
AH QH 9H 5H 3H | TC TD TS 2C 2D | 6S 7S 8D 9S TH
# Hands may all have seven cards, and - is an empty seat.
AS KS 9S 4S 2D 2C 7S | - | QH QD QC 8H 8C 3D 5H
""",
    Kind.HOLDEM: b"""\
2C 7D 9H JS 3S | AH AD | KC QC | 8S TD
KH KD 7S 7C 4D | North: 2H 2D | South: AC 3S
AS KS QS JS TS | 2H 2D | AH AD
# The board may come last, and - is an empty seat.
5D KC | - | 5H 6S | AH 2D 3S 4C 9H
Qh8h3c3dTh AhJh QsQd
""",
    Kind.OMAHA: b"""\
2H 7H 9H JH 3S | AH KC QD 4S | 2C 2D 5S 6C
9H 9D 9S 9C 3S | North: AH KC QD 4S | South: 2C 2D 5S 6C
TC JD QS 4H 4C | AS KH 2D 3D | AD KC 8S 9S | JH 7C 6C 5D
Kd8d5d2sAc AdQdTh9h KsKh7c6c
""",
}
