"""Which lines may be skipped. Skipping a turn gives every later one to the wrong player."""

import re
from difflib import get_close_matches
from functools import lru_cache

from carrom.rules.entries import LABELS, by_number, is_label, is_number, quoted

SEPARATORS = " ,;"
# A label of two words is one word here.
WORD = re.compile(r"(?i)(?:(?:multi|red|striker) strike|defunct coin)(?![^ ,;])|[^ ,;]+")
REMARK = re.compile(r"(?<=.)(?:\(([^()]*)\)|\[([^\[\]]*)\])")
LETTERS = re.compile(r"[^\W\d_]+")
MISS = re.compile(r"(?i)miss|missed|nothing")
GAME_WORD = re.compile(
    r"(?i)\w*(strik|struck|pocket)\w*|(multi|defunct|foul|forfeit|resign)\w*|no|nothing|n[oen]{2,4}"
    r"|miss(e[sd]|ing)?|pass(e[sd])?|(pot|skip)(s|[tp]ed)?|sunk|sank"
    r"|(coin|red|black|queen|double)s?"
)
FIGURE = re.compile(r"\d+(?:[.:/]\d+)*")
NUMBER_OF_A_HEADING = re.compile(
    r"(?i)\b(?:(?:round|turn|game|match|set|board)\W*\d+(?: of \d+)?|player ?\d+"
    r"|(?:scores?|total|date|time)\b[\d\W]*)"
)
# "Red strikes", "Strike No", "red: 2", and a key to the numbers, such as "1) Strike".
HEADING = re.compile(
    r"(?i)(.*(strike|coin|foul|misse|pocket)s|.*\bno|red:|black:)[\W\d]*|\d ?[)=-].*"
)
BEFORE_A_REMARK = re.compile(r".*?[^\W\d](?= [-–—] | ?[(\[])|.*")

# Each label's letters, and the ways in which people shorten one or put it differently.
SPELLINGS = {letters: outcome.label for letters, outcome in LABELS.items()} | {
    **dict.fromkeys(["MULTI", "DOUBLESTRIKE"], "Multistrike"),
    **dict.fromkeys(["STRIKERED", "REDPOCKETED"], "Red strike"),
    **dict.fromkeys(["STRIKERPOCKETED", "STRIKERFOUL"], "Striker strike"),
    "DEFUNCT": "Defunct coin",
    "DEFUNCTREDCOIN": "Defunct coin red",
    "RESIGN": 'RESIGN 1" or "RESIGN 2',
}
NOT_TYPOS = {"NOTE", "NINE", "DONE", "GONE", "ZONE", "DESIGN", "ANYONE"}
MAX_SLIPS = 2


def could_be_a_turn(text: str) -> bool:
    """Whether the line has a word of the game in any form, or an outcome's number."""
    figures = FIGURE.findall(NUMBER_OF_A_HEADING.sub("", text))
    return any(map(by_number, figures)) or any(map(is_game_word, LETTERS.findall(text)))


def is_little_but_turns(text: str, is_at_top: bool) -> bool:
    """Whether the line is too like turns to be a title, or a closing remark."""
    start = BEFORE_A_REMARK.findall(text)[0]
    words = WORD.findall(REMARK.sub(" ", NUMBER_OF_A_HEADING.sub("heading ", text)))
    if 2 * sum(map(is_entry, words)) > len(words):
        return could_be_a_turn(text)
    if HEADING.fullmatch(start) and (is_at_top or start[-1].isdigit()):
        return False
    is_misspelt = 2 * sum(bool(is_entry(word) or likely_label(word)) for word in words) > len(words)
    is_all_game_words = set(map(is_game_word, LETTERS.findall(start))) == {True}
    return is_misspelt or is_all_game_words or bool(likely_label(start))


def why_unclear(text: str) -> str:
    """What to say of a line that can neither be played nor be skipped."""
    words = LETTERS.findall(text)[:10]
    runs = (words[at : at + size] for size in (3, 2, 1) for at in range(len(words) - size + 1))
    label = next(filter(None, (likely_label("".join(run)) for run in runs)), None)
    advice = f'If you meant "{label}", correct it' if label else "Write only each turn's outcome"
    return f"{quoted(text)} is not an outcome. {advice}. If the line is a note, put # before it."


@lru_cache(maxsize=256)
def is_entry(word: str) -> bool:
    """Whether the word is plainly meant for a turn, even one that it will forfeit."""
    return is_number(word) or is_label(word) or bool(MISS.fullmatch(word))


@lru_cache(maxsize=256)
def is_game_word(word: str) -> bool:
    return bool(GAME_WORD.fullmatch(word) or (len(word) > 4 and likely_label(word)))


@lru_cache(maxsize=256)
def likely_label(text: str) -> str | None:
    """The label that the text's letters spell, or nearly spell."""
    letters = "".join(LETTERS.findall(text)).upper()
    used = set(letters)
    # difflib is slow, so it sees only the spellings that are near in length and in letters.
    near = [
        spelling
        for spelling in SPELLINGS
        if abs(len(spelling) - len(letters)) <= MAX_SLIPS
        and len(used.difference(spelling)) <= MAX_SLIPS
    ]
    if not near or letters in NOT_TYPOS:
        return None
    matches = get_close_matches(letters, near, n=1, cutoff=0.75 if len(letters) == 4 else 0.8)
    return SPELLINGS[matches[0]] if matches else None
