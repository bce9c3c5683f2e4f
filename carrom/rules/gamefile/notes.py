"""Which lines are notes. Skipping a turn would give every later one to the wrong player."""

import re
from difflib import get_close_matches
from functools import lru_cache

from carrom.rules.entries import LABELS, by_number, is_label, is_number, quoted

# A label of two words is one word here.
WORD = re.compile(r"(?i)(?:(?:multi|red|striker) strike|defunct coin)(?![^ ,;])|[^ ,;]+")
LETTERS = re.compile(r"[^\W\d_]+")
FIGURE = re.compile(r"\d+(?:[.:/]\d+)*")
REMARK = re.compile(r"(?<=.)(\([^()]*\)|\[[^\[\]]*\])")
BEFORE_A_REMARK = re.compile(r".*?[^\W\d](?= [-–—] | ?[(\[])|.*")
MISS = re.compile(r"(?i)miss|missed|nothing")
GAME_WORD = re.compile(
    r"(?i)\w*(strik|struck|pocket)\w*|(multi|defunct|foul|forfeit|resign)\w*|no|nothing|n[oen]{2,4}"
    r"|miss(e[sd]|ing)?|pass(e[sd])?|(pot|skip)(s|[tp]ed)?|sinks?|sunk|sank|scored|penalty"
    r"|(coin|red|black|queen|double)s?"
)
# "Round 2" and "Score: 3 1" say where the game stands, and not what was played.
HEADING = re.compile(
    r"(?i)\b(?:(?:round|turn|game|match|set|board|player)\W*\d+(?: of \d+)?"
    r"|(?:scores?|total|date|time)\b[\d\W]*)"
)
# What is counted, as in "Red strikes", "Strike No" or "red: 2", or a key such as "1) Strike".
TALLY_OR_KEY = re.compile(
    r"(?i)(.*(strike|coin|foul|misse|pocket)s|.*\bno|red:|black:)[\W\d]*|\d ?[)=-].*"
)
# Each label's letters, and the ways in which people shorten one or put it differently.
SPELLINGS = {letters: outcome.label for letters, outcome in LABELS.items()} | {
    **dict.fromkeys(["MULTI", "DOUBLESTRIKE"], "Multistrike"),
    **dict.fromkeys(["STRIKERED", "REDPOCKETED"], "Red strike"),
    **dict.fromkeys(["STRIKERPOCKETED", "STRIKERFOUL"], "Striker strike"),
    "DEFUNCT": "Defunct coin",
    "DEFUNCTREDCOIN": "Defunct coin red",
    "RESIGN": 'RESIGN 1" or "RESIGN 2',
}
EVERYDAY_WORDS = {"NOTE", "NINE", "DONE", "GONE", "ZONE", "DESIGN", "ANYONE"}
MAX_SLIPS = 2


def is_a_note(text: str, is_at_top: bool, is_at_end: bool) -> bool:
    """Whether the text cannot be a turn, before the first entry, after the last or among them."""
    start = BEFORE_A_REMARK.findall(text)[0]
    text = HEADING.sub("heading ", text)
    words = WORD.findall(REMARK.sub(" ", text))
    is_a_total = is_at_end and start[-1:].isdigit()
    if (is_at_top or is_a_total) and TALLY_OR_KEY.fullmatch(start) and not is_mostly_entries(words):
        return True
    if _is_just_a_turn(start) or label_like(" ".join(words)):
        return False
    others = [word for word in words if not is_entry(word) and not label_like(word)]
    if (is_at_top or is_at_end) and 2 * len(others) >= len(words):
        return True
    return _has_nothing_of_a_turn(text)


def _is_just_a_turn(text: str) -> bool:
    """Whether it is only a way to say one: ``Foul``, ``No coin``, ``Stri ke``."""
    of_the_game = [is_game_word(word) or label_like(word) for word in LETTERS.findall(text)]
    return bool(by_number(text) or label_like(text) or (of_the_game and all(of_the_game)))


def _has_nothing_of_a_turn(text: str) -> bool:
    has_an_outcomes_number = any(map(by_number, FIGURE.findall(text)))
    has_a_game_word = any(map(is_game_word, LETTERS.findall(text)))
    return not (has_an_outcomes_number or has_a_game_word)


def why_unclear(text: str, said: str) -> str:
    """What to say of a line that can neither be played nor be skipped."""
    openings = (" ".join(LETTERS.findall(said)[:size]) for size in (3, 2, 1))
    label = next(filter(None, map(label_like, openings)), None)
    advice = f'If you meant "{label}", correct it' if label else "Write only each turn's outcome"
    return f"{quoted(text)} is not an outcome. {advice}. If the line is a note, put # before it."


def is_mostly_entries(words: list[str]) -> bool:
    return 2 * sum(map(is_entry, words)) > len(words)


@lru_cache(maxsize=256)
def is_entry(word: str) -> bool:
    """Whether the word is plainly meant for a turn, even one that it will forfeit."""
    return is_number(word) or is_label(word) or bool(MISS.fullmatch(word))


@lru_cache(maxsize=256)
def is_game_word(word: str) -> bool:
    """Too many short words, such as "Anne" and "tone", are a slip from "None" to count."""
    return bool(GAME_WORD.fullmatch(word) or (len(word) > 4 and label_like(word)))


@lru_cache(maxsize=256)
def label_like(text: str) -> str | None:
    """The label that the text's letters spell, or nearly spell."""
    letters = "".join(LETTERS.findall(text)).upper()
    # difflib is slow, so it sees only the spellings that are near in length and in letters.
    used = set(letters)
    near = [it for it in SPELLINGS if abs(len(it) - len(letters)) <= MAX_SLIPS]
    near = [it for it in near if len(used.difference(it)) <= MAX_SLIPS]
    if not near or letters in EVERYDAY_WORDS:
        return None
    matches = get_close_matches(letters, near, n=1, cutoff=0.75 if len(letters) == 4 else 0.8)
    return SPELLINGS[matches[0]] if matches else None
