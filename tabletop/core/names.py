"""Players' names, and other single lines of people's own words."""

import unicodedata

NAME_LENGTH = 30
JOINERS = "\u200c\u200d"  # Emoji and several scripts need these.


def one_line(text: str) -> str:
    """The text with single spaces, and without characters that reorder or hide it."""
    return "".join(
        char
        for char in " ".join(text.split())
        if char in JOINERS or unicodedata.category(char) not in {"Cc", "Cf", "Cs"}
    ).strip()
