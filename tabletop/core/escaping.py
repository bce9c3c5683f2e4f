"""Keeps people's text as text where it might otherwise be obeyed."""


def for_terminal(text: str) -> str:
    """Spell out control and invisible characters, so that none can drive a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def for_spreadsheet(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    is_formula = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text
