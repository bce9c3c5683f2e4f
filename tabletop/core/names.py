"""Players' names, and other single lines of people's own words."""

import re
import unicodedata

NAME_LENGTH = 30
JOINERS = "\u200c\u200d"  # Emoji and several scripts need these.
# Joiners, variation selectors, and the letters and symbols that are drawn as nothing.
INVISIBLE = re.compile(
    f"[{JOINERS}\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0100-\U000e01ef]"
)
RIGHT_TO_LEFT = {"R", "AL", "AN"}


def one_line(text: str) -> str:
    """The text with single spaces, and without characters that reorder or hide it.

    It is empty if nothing of it would be seen.
    """
    line = "".join(
        char
        for char in " ".join(text.split())
        if char in JOINERS or unicodedata.category(char) not in {"Cc", "Cf", "Cs"}
    ).strip()
    return line if INVISIBLE.sub("", line).strip() else ""


def isolated(name: str) -> str:
    """For a sentence, in which a right-to-left name would reorder the names and scores near it."""
    if name.isascii() or RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
