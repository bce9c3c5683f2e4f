"""Hand files as people keep them, and irregular text, for ``benchmarks.poker``."""

import random
from collections.abc import Callable
from itertools import cycle
from string import ascii_lowercase

from benchmarks.poker_peers import CARDS

NAMES = ("Otter", "Heron", "Badger", "Wren", "Stoat", "Pike", "Finch")
SYMBOLS = str.maketrans("HDSC", "♥♦♠♣")
SPELLINGS: dict[str, Callable[[str], bytes]] = {
    "lower case": lambda text: text.lower().encode(),
    "`10` for `T`": lambda text: text.replace("T", "10").encode(),
    "commas": lambda text: text.replace(" ", ",").encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "suit symbols": lambda text: text.translate(SYMBOLS).encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
}
# Each makes one line from a source of chance, so that no two lines need be alike.
NO_HANDS: dict[str, Callable[[random.Random], str]] = {
    "lines that say `x`": lambda chance: "x",
    "lines of colons": lambda chance: "AH KD " + ":" * chance.randint(20, 2000),
    "short words": lambda chance: word(chance),
    "prose": lambda chance: " ".join(chance.choices([*NAMES, "as", "a", "of", "had"], k=12)),
    "lines of four cards": lambda chance: " ".join(chance.sample(CARDS, 4)),
    "a mistyped card on each line": lambda chance: " ".join(chance.sample(CARDS, 5))[:-1] + "X",
    "eleven cards and a word": lambda chance: " ".join([*chance.sample(CARDS, 11), "later"]),
    "five cards and a new word": lambda chance: " ".join([*chance.sample(CARDS, 5), word(chance)]),
}


def word(chance: random.Random) -> str:
    return "".join(chance.choices(ascii_lowercase, k=4))


def with_an_id_and_a_name(text: str) -> bytes:
    rows = enumerate(zip(cycle(NAMES), text.splitlines(), strict=False), start=1)
    return ("id,name,hand\n" + "".join(f"{n},{name},{hand}\n" for n, (name, hand) in rows)).encode()


def with_labels(text: str) -> bytes:
    names = cycle(NAMES)
    lines = (line.split(" | ") for line in text.splitlines())
    return "".join(
        " | ".join([board, *(f"{next(names)}: {hand}" for hand in hands)]) + "\n"
        for board, *hands in lines
    ).encode()


def some_invalid(text: str) -> tuple[bytes, bytes]:
    """The text with every hundredth line spoilt, and with those lines left out."""
    lines = text.splitlines(keepends=True)
    valid = [line for number, line in enumerate(lines) if number % 100]
    lines[::200] = [f"{line[:2]}X{line[2:]}" for line in lines[::200]]
    lines[100::200] = [line[3:6] + line[3:] for line in lines[100::200]]
    return "".join(lines).encode(), "".join(valid).encode()


def mixed_tables(count: int) -> bytes:
    """Hold'em lines with 2 to 9 players."""
    chance, lines = random.Random(1), []
    for _ in range(count):
        cards = chance.sample(CARDS, 5 + 2 * chance.randint(2, 9))
        hands = map(" ".join, zip(cards[5::2], cards[6::2], strict=True))
        lines.append(" | ".join([" ".join(cards[:5]), *hands]) + "\n")
    return "".join(lines).encode()


def fill(size: int, make_line: Callable[[random.Random], str]) -> bytes:
    """About so many bytes of such lines."""
    chance, text = random.Random(1), bytearray()
    while len(text) < size:
        text += f"{make_line(chance)}\n".encode()
    return bytes(text)
