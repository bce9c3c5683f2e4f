"""Tells whose hand history a file is, so that one we cannot read gets a single message."""

import re
from typing import Literal

from tabletop.core.escaping import TERMINAL_COLOUR
from tabletop.core.textfiles import UnreadableFile

HEAD_SIZE = 64 * 1024

# The oldest PokerStars histories have their first line in capitals.
POKERSTARS_HEADER = r"(?:PokerStars|POKERSTARS) [\w ]{0,30}(?:Game|Hand|GAME|HAND) #\d+"
POKERSTARS_LINE = r"Table '|\*\*\* |Seat \d{1,2}: "
PHH_VARIANT = r"variant[ \t]*=[ \t]*[\"']"
PHH_LIST = r"(?:antes|starting_stacks|actions)[ \t]*=[ \t]*\["
# How a line starts in each site's histories.
OTHER_SITES = {
    "a GGPoker": r"Poker Hand #[A-Z]{0,3}\d+: ",
    "a Full Tilt": r"(?:Full Tilt Poker|FullTiltPoker) Game #\d",
    "an 888poker": r"\*{5} (?:888|Cassava|Pacific).{0,20} Hand History",
    "a partypoker": r"\*{5} Hand History [Ff]or Game ",
    "a Winamax": r"Winamax Poker - ",
    "an Ignition or Bovada": r"(?:Ignition|Bovada|Bodog)\S{0,5} Hand #\w",
    "a Winning Poker Network": r"Game started at: \d|(?:Game )?Hand #\d+ - .{0,60}(?:Holdem|Omaha)",
    "an iPoker": r"<session sessioncode=|<game gamecode=",
    "an Ongame": r"\*{5} History for hand ",
    "an Absolute Poker": r"Stage #\d+: ",
    "a Poker Now": r'"-- (?:starting|ending) hand #\d',
    "an Open Hand History (OHH)": r'\{?\s{0,20}"ohh"\s?:',
}
# Many more sites, and PokerStars in other languages, mark the streets in this way.
STREET = (
    r"[*=-]{2,5} ?(?:dealing )?(?:hole cards|down ?cards|(?:pre-?)?flop|turn|river|show ?down)\b"
    r"|(?:dealing (?:the )?)?flop\b.{0,3}\[|total pot \S{0,3}\d"
)
# A seat's number, a name, and a stack.
SEAT = r"\w{1,12} #?\d{1,2} ?[:-] .{1,60}\(.{0,20}\d|seat #?\d{1,2}\b.{1,60}(?:[$€£]\d|\d{3}|chips)"
WHAT_TO_BRING = (
    "Bring a PokerStars history in English, a PHH file, "
    "or lines of a board and its hands, such as 2C 7D 9H JS 3S | AH AD | KC QC."
)


def find_history(text: str) -> Literal["pokerstars", "phh"] | None:
    """The format of the history that starts with this text, if it is one.

    Raises UnreadableFile if it is another site's.
    """
    head = TERMINAL_COLOUR.sub("", text[:HEAD_SIZE])
    # Every format has one of these marks and few lists of hands do, so most files stop here.
    if not any(mark in head for mark in "#*=:["):
        return None
    # A header alone is not enough, since it may be the title of a file of plain lines.
    has_table = "\n" not in head.strip() or _starts_a_line(POKERSTARS_LINE, head)
    if has_table and _starts_a_line(POKERSTARS_HEADER, head):
        return "pokerstars"
    if _starts_a_line(f"{PHH_VARIANT}|{PHH_LIST}", head):
        return "phh"
    for site, pattern in OTHER_SITES.items():
        if _starts_a_line(pattern, head):
            raise UnreadableFile(f"This is {site} hand history, which is not read. {WHAT_TO_BRING}")
    if all(_starts_a_line(f"(?i:{pattern})", head) for pattern in (STREET, SEAT)):
        raise UnreadableFile(
            'This is a hand history, but no hand in it starts "PokerStars Hand #", '
            f"so it is from another site, in another language or cut short. {WHAT_TO_BRING}"
        )
    return None


def _starts_a_line(pattern: str, text: str) -> bool:
    return bool(re.search(rf"\n(?:[^\S\n]|>){{0,20}}(?:{pattern})", f"\n{text}"))
