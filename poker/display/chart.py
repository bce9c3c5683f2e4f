"""The bars that set a file's ten names beside what chance would give."""

from dataclasses import dataclass

from poker.models import NAMES_BY_SLUG, HandFile
from poker.rules import HandName

# In percent: the thinnest bar that can still be seen.
MIN_WIDTH = 0.6


@dataclass(frozen=True)
class ChartRow:
    """One name's row. The widths are percentages of the longest bar."""

    name: HandName
    slug: str
    count: int
    expected: str
    count_width: float
    expected_width: float


def chart_rows(hand_file: HandFile) -> list[ChartRow]:
    shares = hand_file.shares()
    longest = max(1, *(max(share.count, share.expected) for share in shares))
    return [
        ChartRow(
            name=share.name,
            slug=slug,
            count=share.count,
            expected=_rounded(share.expected),
            count_width=max(round(100 * share.count / longest, 1), MIN_WIDTH * bool(share.count)),
            expected_width=round(100 * share.expected / longest, 1),
        )
        for slug, share in zip(NAMES_BY_SLUG, shares, strict=True)
    ]


def _rounded(number: float) -> str:
    if number < 0.1:
        return "< 0.1"
    return f"{number:.1f}" if number < 10 else f"{number:,.0f}"
