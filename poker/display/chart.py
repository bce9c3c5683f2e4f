"""The bars that count a file's ten names, beside what chance would give where that is known."""

from dataclasses import dataclass

from poker.models import NAMES_BY_SLUG, HandFile
from poker.rules import HandName
from poker.rules.chance import name_chances

# With fewer hands, the list itself says as much.
MIN_HANDS = 21
# In percent: the thinnest bar that can still be seen.
MIN_WIDTH = 0.6


@dataclass(frozen=True)
class ChartRow:
    """One name's row. The widths are percentages of the longest bar."""

    name: HandName
    slug: str
    count: int
    count_width: float
    by_chance: str
    chance_width: float


@dataclass(frozen=True)
class Chart:
    rows: list[ChartRow]
    shows_chance: bool


def chart_of(hand_file: HandFile) -> Chart | None:
    if hand_file.hand_count < MIN_HANDS:
        return None
    by_chance = counts_by_chance(hand_file)
    longest = max(*hand_file.name_counts.values(), *by_chance.values(), 1)
    rows = []
    for slug, name in NAMES_BY_SLUG.items():
        count, chance = hand_file.count_of(name), by_chance.get(name, 0)
        width = max(round(100 * count / longest, 1), MIN_WIDTH * bool(count))
        rows.append(
            ChartRow(name, slug, count, width, _rounded(chance), round(100 * chance / longest, 1))
        )
    return Chart(rows, shows_chance=bool(by_chance))


def counts_by_chance(hand_file: HandFile) -> dict[HandName, float]:
    """How often a random file like this would have each name. Empty if that is not known."""
    counts = dict.fromkeys(HandName, 0.0)
    for shape, lines in hand_file.shapes.items():
        if (chances := name_chances(shape.kind.variant, shape.hand_size, shape.players)) is None:
            return {}
        for name, chance in chances.items():
            counts[name] += lines * chance
    return counts


def _rounded(number: float) -> str:
    if number < 0.1:
        return "< 0.1"
    return f"{number:.1f}" if number < 10 else f"{number:,.0f}"
