"""What a column's heading says about it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from poker.rules.notation.spelling import split_words
from poker.rules.variants import HAND_SIZE

NUMBERED = re.compile(r"(\D*)([0-9]{1,2})")
CARDS = re.compile(
    r"(?:poker |hole |community |\d\w\w )?(?:cards?|hand|hole|pocket|board|flop|turn|river) ?\d*"
    r"|sixth|seventh|[67]th"
)
# These may also count the rows or name the hand, so their cells have a say.
CARDS_OR_NUMBER = {"hand", "poker hand", "turn", "board"}
BOARD = re.compile(r"(board|community(?: cards?)?|flop|turn|river)(?: cards?)? ?\d?")
PLAYER_NAME = re.compile(r"name ?\d+|(?:player|p|seat) ?#?\d+(?: name)?")
TEXT = re.compile(
    r"(?:hand |player )?(?:line|row|no|number|id|name|notes?|comments?|class|label|"
    r"description|strength|result|best five)|name ?\d+|(?:player|p|seat) ?\d+ name"
    r"|(?:.+ )?(?:status|action) ?\d*"
    r"|(?:best|winning|winner'?s?) (?:hand|cards|five)"
    r"|(?:discard(?:s|ed)?|dead|burn[ts]?)(?: cards?)?"
)
# These are no seat when they are empty, but a seat might be called so.
TEXT_UNLESS_HANDS = re.compile(
    r"players?|winners?|who|date|time|table|round|game|deal|pot|stakes?|scores?|points|remarks?|#"
)
EXPECTED = re.compile(r"\b(?:expected|answers?)\b")
PLAYER_NUMBER = re.compile(r"(?:player|p|seat) ?#?(\d{1,2})(?: hand| cards?| hole(?: cards)?)?")
PLAYER_IN_HEADING = re.compile(r"(?<![a-z])(?:player|p|seat) ?#?(\d{1,2})")
PLAYERS_CARD = re.compile(r"[a-z]+\d+_?[a-z]+\d")
CARD_NUMBER = re.compile(r"(.*?)[ _.-]*(?:(?<![a-z])(?:card|c))?[ _#]*(\d{1,2})", re.IGNORECASE)
SUIT = re.compile(r"s ?\d?|(?:card ?\d )?suit(?: of card)?[ #]*\d?")
RANK = re.compile(r"[crv] ?\d?|card ?\d|(?:card ?\d )?(?:rank|value)(?: of card)?[ #]*\d?")

# What Tabletop's own CSV and JSON work out from the cards, and what marks a clash with one.
RESULT_FIELDS = (
    *("line", "best_five", "result", "name", "description", "strength"),
    *("winners", "hands", "places", "players", "check", "seat_names"),
)
KEPT_MARK = " (kept)"


def plain(heading: str) -> str:
    """A heading in lower case, with one space between its words."""
    return " ".join(split_words(heading.replace("_", " "))).lower()


def is_our_own(headings: Iterable[str]) -> bool:
    """Whether the fields are those that Tabletop writes."""
    return {"line", "cards", "name", "description", "strength"}.issubset(headings)


def is_known(heading: str) -> bool:
    known = (CARDS.fullmatch, TEXT.fullmatch, PLAYER_NUMBER.fullmatch, EXPECTED.search)
    return any(matches(heading) for matches in known)


def suit_and_rank_columns(headings: list[str]) -> list[tuple[int, int]]:
    """Each card's suit column and its rank column, if the headings name a hand's worth."""
    places = sorted(range(len(headings)), key=lambda place: re.findall(r"\d", headings[place]))
    suits, ranks = ([n for n in places if half.fullmatch(headings[n])] for half in (SUIT, RANK))
    return list(zip(suits, ranks, strict=True)) if len(suits) == len(ranks) >= HAND_SIZE else []


def of_cards(headings: list[str]) -> set[str]:
    """The headings that leave no doubt that their columns hold cards."""
    numbered = {each for each in _numbered(headings) if not PLAYER_NUMBER.fullmatch(each)}
    return (numbered | set(filter(CARDS.fullmatch, headings))) - CARDS_OR_NUMBER


def _numbered(headings: list[str]) -> Iterator[str]:
    """Those that count from 1, or from 0, through five or more with the same stem."""
    runs = defaultdict(list)
    for match in filter(None, map(NUMBERED.fullmatch, headings)):
        runs[match[1]].append(match)
    for run in runs.values():
        numbers, size = {int(match[2]) for match in run}, len(run)
        if size >= HAND_SIZE and numbers in ({*range(size)}, {*range(1, size + 1)}):
            yield from (match[0] for match in run)


def are_numbered(words: list[str]) -> bool:
    """C1 C2 C3 would pass for cards with the suit first, and P2C1 for a mistyped two of clubs."""
    return any(_numbered(words)) or sum(map(bool, map(PLAYERS_CARD.fullmatch, words))) > 1


def column_letter(index: int) -> str:
    """A column as a spreadsheet names it: A to Z, then AA."""
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)
