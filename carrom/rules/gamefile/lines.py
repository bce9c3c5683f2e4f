"""One line of a text game file, and the entries on it."""

import re
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple, Self

from carrom.rules import entries
from carrom.rules.entries import Entry, Move, WrongInput, is_label, is_number, quoted, read_word
from carrom.rules.gamefile import notes
from carrom.rules.gamefile.notes import REMARK, SEPARATORS, WORD, is_entry, likely_label
from carrom.rules.narration import explain
from carrom.rules.scoring import Outcome
from tabletop.core.escaping import TERMINAL_COLOUR
from tabletop.core.refusals import Refusal

# Spreadsheets add quotes, word processors a true minus, and old Windows programs a Ctrl-Z.
TIDY = str.maketrans("\u2212", "-", '"“”\u200b\x1a')
# A spreadsheet's error, such as #VALUE!, stands where an entry should, so it is no comment.
COMMENT = re.compile(r"(?:^|[ ,;])#(?!N/A|[A-Z/0]{3,8}[!?])")
# "Round 2: Otter: Strike", with either part or both. A colon inside a remark does not count.
ROUND_AND_PLAYER = re.compile(
    r"(?i)(?:(?:round|turn) ?\d+ ?:)?(?:(?! ?(?:round|turn) ?:)((?:[^:()]++|\([^()]*\))++):)?(.*)"
)
THE_RED = re.compile(r"(the )?red( coin| one)?", re.IGNORECASE)
DEFUNCT = Move(Outcome.DEFUNCT_COIN)
AS_PRINTED = {"nothing pocketed": Move(Outcome.NONE)} | {
    explain(move.outcome, move.red, *penalties).lower(): move
    for move in (*map(Move, Outcome), Move(Outcome.DEFUNCT_COIN, red=True))
    for penalties in product((False, True), repeat=2)
}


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

    @classmethod
    def read(cls, number: int, typed: str) -> Self:
        return cls(number, typed, *_split(typed))


@lru_cache(maxsize=256)
def _split(typed: str) -> tuple[str, str, str]:
    words = TERMINAL_COLOUR.sub("", typed).translate(TIDY).split()
    text = COMMENT.split(" ".join(words))[0].strip(SEPARATORS)
    who, rest = ROUND_AND_PLAYER.findall(text)[0]
    return text, who.strip(SEPARATORS), rest.strip(SEPARATORS)


@lru_cache(maxsize=256)
def read_line(text: str) -> tuple[Entry, ...]:
    """The line's entries, if it is mostly entries and each other word stands alone."""
    if entry := _read_whole(text):
        return (entry,)
    words = WORD.findall(_without_remarks(text))
    if not all(map(is_entry, words)):
        words = WORD.findall(text)
    is_mostly_entries = 2 * sum(map(is_entry, words)) > len(words)
    if len(words) == 1 or (is_mostly_entries and not _has_a_name_or_phrase(words)):
        return tuple(map(read_word, words))
    return ()


@lru_cache(maxsize=256)
def has_a_turn(text: str) -> bool:
    """Whether the line would be played even if it came first."""
    found = read_line(text)
    return len(found) > 1 or any(not isinstance(it, WrongInput) or is_entry(text) for it in found)


@lru_cache(maxsize=256)
def refuse_two_readings(text: str) -> None:
    """Refuse a line of entries if a remark or a number on it could mean other turns."""
    found = read_line(text)
    for remark in _remarks(text):
        if DEFUNCT in found and re.search(r"\bred\b", remark, re.IGNORECASE):
            raise Refusal(
                f"{quoted(text)} does not make plain which coin went defunct. "
                'Write "Defunct coin red" or "Defunct coin black", alone on a line.'
            )
        if is_label(remark) and read_word(remark) not in found:
            raise Refusal(f"{quoted(text)} names two outcomes for one turn. Keep one of them.")
    if len(found) > 1:
        _refuse_a_number_that_may_belong_to_a_label(_without_remarks(text))


def _read_whole(text: str) -> Entry | None:
    """The line as one entry, with or without remarks in brackets."""
    entry = AS_PRINTED.get(text.lower()) or entries.read_answer(_without_remarks(text))
    if entry == DEFUNCT and any(map(THE_RED.fullmatch, _remarks(text))):
        return Move(Outcome.DEFUNCT_COIN, red=True)
    return None if isinstance(entry, WrongInput) else entry


def _without_remarks(text: str) -> str:
    return " ".join(REMARK.sub(" ", text).split()).strip(SEPARATORS)


def _remarks(text: str) -> list[str]:
    return ["".join(groups).strip() for groups in REMARK.findall(text)]


def _has_a_name_or_phrase(words: list[str]) -> bool:
    """Whether forfeiting each unknown word would be a guess: ``Otter 1 3``, ``1 Red strke 2``."""
    opening = words[0]
    if opening.endswith(":") or (opening[:2].istitle() and not notes.is_game_word(opening)):
        return True
    return any(_is_a_phrase(*pair) for pair in dict.fromkeys(pairwise(words)))


def _is_a_phrase(left: str, right: str) -> bool:
    unknown = [word for word in (left, right) if word[0].isalpha() and not is_entry(word)]
    if len(unknown) != 1:
        return bool(unknown)
    pair = f"{left} {right}"
    own_labels = None, likely_label(left), likely_label(right)
    return likely_label(pair) not in own_labels or _read_whole(pair) is not None


def _refuse_a_number_that_may_belong_to_a_label(text: str) -> None:
    words = WORD.findall(text)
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
