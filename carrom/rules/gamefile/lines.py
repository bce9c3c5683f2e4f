"""One line of a text game file, and the entries on it."""

import re
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from carrom.rules import entries
from carrom.rules.entries import Entry, Move, WrongInput, is_label, is_number, quoted, read_word
from carrom.rules.gamefile import notes
from carrom.rules.gamefile.notes import REMARK, WORD, is_entry, label_like
from carrom.rules.narration import explain, in_plain_words
from carrom.rules.scoring import Outcome
from tabletop.core.escaping import TERMINAL_COLOUR
from tabletop.core.refusals import Refusal

SEPARATORS = " ,;"
# Spreadsheets add quotes, word processors a true minus, and old Windows programs a Ctrl-Z.
TIDY = str.maketrans("\u2212", "-", '"“”\u200b\x1a')
# A spreadsheet's error, such as #VALUE!, stands where an entry should, so it is no comment.
COMMENT = re.compile(r"(?:^|[ ,;])#(?!N/A|[A-Z/0]{3,8}[!?])")
# "Round 2: Otter: Strike", with either part or both. A colon inside a remark does not count.
ROUND_AND_PLAYER = re.compile(
    r"(?i)(?:(?:round|turn) ?\d+ ?:)?"
    r"(?:(?! ?(?:round|turn) ?:)((?:\([^()]*\)|\[[^\[\]]*\]|[^:()])++):)?(.*)"
)
THE_RED = re.compile(r"(?i)[(\[] ?(the )?red( coin| one)? ?[)\]]")
DEFUNCT, DEFUNCT_RED = Move(Outcome.DEFUNCT_COIN), Move(Outcome.DEFUNCT_COIN, red=True)
AS_PRINTED = {
    describe(move.outcome, move.red, *penalties).lower(): move
    for move, describe in product([*map(Move, Outcome), DEFUNCT_RED], [explain, in_plain_words])
    for penalties in product([False, True], repeat=2)
}
# With L for a label and n for a number: a numbered row of labels, or a number to each label.
NUMBERED_LABELS = re.compile(r"nL+|(nL)+|(Ln)+")
LIST_ITEM = re.compile(r"\d+\. [^.]+\.?")


class Line(NamedTuple):
    number: int
    as_typed: str
    text: str
    """Without its comment, its quotes and its spare separators."""
    who: str
    rest: str
    """What follows the round and the player, if the line has them."""
    score: str = ""
    """What a transcript says that the score now is."""


def read_line(number: int, typed: str) -> Line:
    return Line(number, typed, *_split(typed))


@lru_cache(maxsize=256)
def _split(typed: str) -> tuple[str, str, str]:
    words = TERMINAL_COLOUR.sub("", typed).translate(TIDY).split()
    text = COMMENT.split(" ".join(words))[0].strip(SEPARATORS)
    who, rest = ROUND_AND_PLAYER.findall(text)[0]
    return text, who.strip(SEPARATORS), rest.strip(SEPARATORS)


@lru_cache(maxsize=256)
def entries_in(text: str) -> tuple[Entry, ...]:
    """Its entries, if the text is one, or is mostly entries and each other word stands alone."""
    bare = _without_remarks(text)
    whole = AS_PRINTED.get(text.lower()) or entries.read_answer(bare)
    if whole == DEFUNCT and THE_RED.search(text):
        return (DEFUNCT_RED,)
    if not isinstance(whole, WrongInput):
        return (whole,)
    words = WORD.findall(bare)
    if not all(map(is_entry, words)):
        words = WORD.findall(text)
        if not notes.is_mostly_entries(words) or _has_a_name_or_phrase(words):
            return ()
    return tuple(map(read_word, words))


def lone_word(text: str) -> tuple[Entry, ...]:
    """An unknown word that stands alone, as the entry that forfeits its turn."""
    return (WrongInput(text),) if WORD.fullmatch(text) else ()


def _without_remarks(text: str) -> str:
    return " ".join(REMARK.sub(" ", text).split()).strip(SEPARATORS)


def _has_a_name_or_phrase(words: list[str]) -> bool:
    """Whether forfeiting each unknown word would be a guess: ``Otter 1 3``, ``1 Red strke 2``."""
    opening = words[0]
    if opening.endswith(":") or (opening[:2].istitle() and not notes.is_game_word(opening)):
        return True
    for pair in set(pairwise(words)):
        unknown = [word for word in pair if word[0].isalpha() and not is_entry(word)]
        phrase = " ".join(pair)
        if len(unknown) == 2 or (unknown and entries_in(phrase)):
            return True
        if unknown and label_like(phrase) not in (None, *map(label_like, pair)):
            return True
    return False


@lru_cache(maxsize=256)
def refuse_two_readings(text: str) -> None:
    """Refuse a line of entries if a remark or a number on it could mean other turns."""
    found = entries_in(text)
    for remark in (bracketed[1:-1] for bracketed in REMARK.findall(text)):
        may_be_red = DEFUNCT in found and re.search(r"(?i)\bred\b", remark)
        if may_be_red or (is_label(remark) and read_word(remark) not in found):
            raise Refusal(
                f"{quoted(text)} names two outcomes, or leaves open which coin went defunct. "
                'Write the turn alone on a line, as in "Strike" or "Defunct coin red".'
            )
    if len(found) > 1 and (pair := _perhaps_numbered(_without_remarks(text))):
        raise Refusal(
            f"{quoted(pair)} has two readings: one turn, with a number that only counts; "
            "or two turns. Leave out such a number, and put each turn alone on a line."
        )


def _perhaps_numbered(text: str) -> str | None:
    """The part of the line that may be one turn: ``2. Strike``, ``1 strike``, ``RED_STRIKE 1``."""
    if LIST_ITEM.fullmatch(text):
        return text
    words = WORD.findall(text)
    shape = "".join("L" if is_label(word) else "n" for word in words)
    if NUMBERED_LABELS.fullmatch(shape) and any(map(is_number, words)):
        return text
    for cell in re.split("[,;]", text):
        for left, right in pairwise(WORD.findall(cell)):
            may_number = left.endswith(".") or read_word(left) == read_word(right)
            is_numbered = is_number(left) and is_label(right) and may_number
            is_counted = entries.by_label(left) in entries.TAKE_A_COUNT and is_number(right)
            if is_numbered or is_counted:
                return f"{left} {right}"
    return None
