"""Keeps people's text as text where it might otherwise be obeyed."""

import re

# A spreadsheet may begin a cell after a semicolon, a tab or a line end too, quoted or not.
CELL_START = r"(^|[;\t\r\n])"
FORMULA = r"""(?:['"]|[^\S\t\r\n])*[=+@-]"""
UNGUARDED = re.compile(rf"{CELL_START}(?={FORMULA})")
GUARDED = re.compile(rf"{CELL_START}'(?={FORMULA})")
# Output that was saved from a terminal may be in colour.
TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def for_terminal(text: str) -> str:
    """Spell out control and invisible characters, so that none can drive a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def for_spreadsheet(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet might find the start of a formula."""
    return UNGUARDED.sub(r"\1'", text)


def from_spreadsheet(text: str) -> str:
    """Undo ``for_spreadsheet``."""
    return GUARDED.sub(r"\1", text)
