"""Catches mistyped labels. Skipping one would give every later turn to the wrong player."""

import re
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from carrom.rules.entries import LABELS, by_label, is_label, is_number
from carrom.rules.gamefile.contents import quoted
from carrom.rules.scoring import Outcome
from tabletop.core.refusals import Refusal

# Each label's letters, and the ways in which people cut one short or turn it round.
SPELLINGS = {letters: outcome.label for letters, outcome in LABELS.items()} | {
    "MULTI": Outcome.MULTISTRIKE.label,
    "DEFUNCT": Outcome.DEFUNCT_COIN.label,
    "DEFUNCTREDCOIN": "Defunct coin red",
    "DEFUNCTBLACKCOIN": "Defunct coin black",
    "STRIKERED": Outcome.RED_STRIKE.label,
    "RESIGN": "RESIGN",
}
# Everyday words that are one letter from a label.
NOT_TYPOS = {"NOTE", "NINE", "DONE", "GONE", "ZONE", "DESIGN", "RESIGNS", "RESIGNED"}
MAX_SLIPS = 2
MIN_LIKENESS = 0.8
MIN_LIKENESS_OF_FOUR_LETTERS = 0.75


def refuse_mistyped_note(text: str, *, may_be_a_heading: bool) -> None:
    """Refuse a line that seems a note, but would be entries if its spelling were mended."""
    if _is_plural_label(text) and (may_be_a_heading or not text[-1].isalpha()):
        return  # A heading or a total: "Strikes", "Red strikes: 2".
    _refuse_mistyped_words(re.findall(r"[^ ,;]+", text))
    # What is left is a label among marks or figures, such as "2) None" or "Multistrike: 3".
    if not may_be_a_heading:
        label = _likely_label(text)
    else:  # At the top, "Strike No" heads a column, and "1) Strike" is a key to the numbers.
        label = None if re.search(r"\d", text) else SPELLINGS.get(_letters(text))
    if label:
        raise _refusal(text, label)


def _refuse_mistyped_words(words: list[str]) -> None:
    """Refuse words that are all entries but for a slip in some of them."""
    typos, index = [], 0
    while index < len(words):
        word, pair = words[index], " ".join(words[index : index + 2])
        if is_label(pair):
            index += 2
        elif label := _likely_two_word_label(pair):
            typos.append((pair, label))
            index += 2
        elif is_label(word) or is_number(word) or word.lower() in ("red", "black"):
            index += 1
        elif not word.endswith(":") and (label := _likely_label(word)):
            typos.append((word, label))
            index += 1
        else:
            return
    if typos:
        raise _refusal(*typos[0])


def refuse_split_label(words: list[str]) -> None:
    """Refuse ``Red strke`` among entries, where its two words would be taken for two turns."""
    for left, right in pairwise(words):
        pair = f"{left} {right}"
        if not (is_label(left) and is_label(right)) and (label := _likely_two_word_label(pair)):
            raise _refusal(pair, label)


def _refusal(typo: str, label: str) -> Refusal:
    meant = '"RESIGN 1" or "RESIGN 2"' if label == "RESIGN" else f'"{label}"'
    return Refusal(
        f"{quoted(typo)} is not an outcome. If you meant {meant}, correct it. "
        "If the line is a note, put # before it."
    )


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]", "", text).upper()


def _is_plural_label(text: str) -> bool:
    letters = _letters(text)
    return letters.endswith("S") and letters[:-1] in LABELS


def _likely_two_word_label(pair: str) -> str | None:
    words = pair.split()
    if len(words) != 2 or not all(map(_letters, words)):
        return None
    label = _likely_label(pair)
    # "A strike" is spelt rightly, and is a label beside another word.
    return None if label and by_label(label) in map(by_label, words) else label


@lru_cache(maxsize=256)
def _likely_label(text: str) -> str | None:
    letters = _letters(text)
    if letters in NOT_TYPOS:
        return None
    # difflib is slow, so it sees only the spellings that are near in length and in letters.
    used = set(letters)
    near = [
        spelling
        for spelling in SPELLINGS
        if abs(len(spelling) - len(letters)) <= MAX_SLIPS
        and len(used.difference(spelling)) <= MAX_SLIPS
    ]
    likeness = MIN_LIKENESS_OF_FOUR_LETTERS if len(letters) == 4 else MIN_LIKENESS
    matches = get_close_matches(letters, near, n=1, cutoff=likeness) if near else []
    return SPELLINGS[matches[0]] if matches else None
