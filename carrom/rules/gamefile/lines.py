"""One line of a text game file, read as entries or as a note."""

import re
from functools import lru_cache
from itertools import pairwise

from carrom.rules import entries
from carrom.rules.entries import Entry, Move, WrongInput, is_label, is_number
from carrom.rules.gamefile.contents import quoted
from carrom.rules.gamefile.typos import refuse_mistyped_note, refuse_split_label
from carrom.rules.scoring import Outcome
from tabletop.core.refusals import Refusal

SEPARATORS = " ,;"
# A label of two words is one word here.
WORD = re.compile(r"(?:(?:multi|red|striker) strike|defunct coin)(?![^ ,;])|[^ ,;]+", re.IGNORECASE)
REMARK = re.compile(r"(?<=.)(?:\(([^()]*)\)|\[([^\[\]]*)\])")
THE_RED = re.compile(r"(the )?red( coin| one)?", re.IGNORECASE)
DEFUNCT = Move(Outcome.DEFUNCT_COIN)


@lru_cache(maxsize=256)
def read_line(text: str, is_at_top: bool) -> tuple[Entry, ...]:
    """The line's entries, or none for a note. ``is_at_top`` is true until the first entry."""
    if not isinstance(entry := read_one_entry(text), WrongInput):
        return (entry,)
    plain = without_remarks(text)
    if plain != text and _is_all_entries(plain):
        _refuse_remarks_that_matter(text, list(map(entries.read_word, WORD.findall(plain))))
        text = plain
    words = WORD.findall(text)
    others = sum(not is_number(word) and not is_label(word) for word in words)
    if 2 * others >= len(words) and (len(words) > 1 or is_at_top):
        refuse_mistyped_note(plain, may_be_a_heading=is_at_top)
        return ()
    if others:
        refuse_split_label(words)
    _refuse_two_readings(words, text)
    return tuple(map(entries.read_word, words))


def read_one_entry(text: str) -> Entry:
    """Read text that should be one entry, with or without a remark in brackets."""
    entry = entries.read_answer(without_remarks(text))
    if isinstance(entry, WrongInput):
        return WrongInput(text)
    if entry == DEFUNCT and any(map(THE_RED.fullmatch, _remarks(text))):
        return Move(Outcome.DEFUNCT_COIN, red=True)
    _refuse_remarks_that_matter(text, [entry])
    return entry


def without_remarks(text: str) -> str:
    return " ".join(REMARK.sub(" ", text).split()).strip(SEPARATORS)


def _remarks(text: str) -> list[str]:
    return ["".join(groups).strip() for groups in REMARK.findall(text)]


def _is_all_entries(text: str) -> bool:
    words = WORD.findall(text)
    return bool(words) and all(isinstance(entries.read_word(word), Move) for word in words)


def _refuse_remarks_that_matter(text: str, read: list[Entry]) -> None:
    for remark in _remarks(text):
        if DEFUNCT in read and "red" in re.findall(r"\w+", remark.lower()):
            raise Refusal(
                f"{quoted(text)} does not make plain which coin went defunct. "
                'Write "Defunct coin red" or "Defunct coin black", alone on a line.'
            )
        if (outcome := entries.by_label(remark)) is not None and Move(outcome) not in read:
            raise Refusal(f"{quoted(text)} names two outcomes for one turn. Keep one of them.")


def _refuse_two_readings(words: list[str], text: str) -> None:
    """Refuse a number beside a label, where the number might not be a turn of its own."""
    is_numbered_row = is_number(words[0]) and all(map(is_label, words[1:]))
    alternates = all(is_label(left) != is_label(right) for left, right in pairwise(words))
    is_all_pairs = alternates and len(words) % 2 == 0
    spaced = {pair for cell in re.split("[,;]", text) for pair in pairwise(WORD.findall(cell))}
    for left, right in pairwise(words):
        if is_number(left) and is_label(right):
            figure, label = left, right
            may_belong = left.endswith(".") or entries.by_number(left) is entries.by_label(right)
        elif is_label(left) and is_number(right):
            label, figure = left, right
            may_belong = entries.by_label(left) in entries.TAKE_A_COUNT
        else:
            continue
        if is_numbered_row or is_all_pairs or (may_belong and (left, right) in spaced):
            raise Refusal(
                f"{quoted(f'{left} {right}')} has two readings: one turn, {label}, with {figure} "
                f"as its number or count; or two turns, {left} and then {right}. "
                "Put each turn alone on a line."
            )
