"""Reads one line on its own: its cards, or exactly what is wrong with it."""

import json
import re
from collections.abc import Callable
from functools import partial

from poker.reading.notation import uci
from poker.reading.notation.labels import (
    LABEL_END,
    LONGEST_LABEL,
    QUOTED_LABEL,
    hide_quoted_labels,
    split_at_labels,
)
from poker.reading.notation.runs import clean_note, count_cards, failed_card, read_run
from poker.reading.notation.seats import BOARD_LABELS, VERSUS, read_seats, split_seats
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal, WrongCount, check_hand, kinds_with, no_cards
from poker.rules.notation.mistakes import explain
from poker.rules.notation.spelling import SHEET_ERROR, SUIT, join_spaced_cards, tidy
from poker.rules.variants import Variant

ARROW = "=>"
# A # starts a comment, unless it is a spreadsheet's error or stands for a card's rank.
COMMENT_MARK = rf"(?:(?!{SHEET_ERROR.pattern})#(?!(?i:{SUIT})(?!\w))|//)"
REMARK = re.compile(rf"(?<=[\s,;\"]){COMMENT_MARK}(?! ?\d+:)")
ROW_NUMBER = re.compile(r"\s*(\d+)[.)]\s")
GAMES = {
    "texas-holdem": {Kind.HOLDEM},
    "omaha-holdem": {Kind.OMAHA},
    "five-card-draw": {Kind.FIVE, Kind.BEST, Kind.SHOWDOWN},
    "seven-card-stud": {Kind.BEST, Kind.SHOWDOWN},
}
GAME = re.compile(
    r"\W*((?:texas|omaha|five-card|seven-card|short-deck|six-plus)(?:-\w+)+)(?![\w-]*:)", re.I
)


def parse_line(text: str, kind: Kind) -> Deal:
    """The line's cards. If they are not of this kind, the refusal names one that they fit."""
    return naming_another_kind(partial(_parse, text), kind, text)


def naming_another_kind(parse: Callable[[Kind], Deal], kind: Kind, text: str) -> Deal:
    try:
        return parse(kind)
    except WrongCount as error:
        for other in kinds_with(count_cards(join_spaced_cards(without_remarks(text)))):
            if other is not kind and _succeeds(parse, other):
                raise WrongCount(str(error), fits=other) from None
        raise


def _succeeds(parse: Callable[[Kind], Deal], kind: Kind) -> bool:
    try:
        return bool(parse(kind))
    except InvalidHand:
        return False


def cut_off_answer(text: str) -> tuple[str, str]:
    """The text before ``=>``, and the expected answer after it. A quoted label may hold one."""
    if ARROW not in text:
        return text, ""
    blanked = QUOTED_LABEL.sub(lambda label: " " * len(label[0]), text) if '":' in text else text
    if (start := blanked.find(ARROW)) < 0:
        return text, ""
    return text[:start], text[start + len(ARROW) :].strip(" \t,;")


def without_remarks(text: str) -> str:
    """The text without an expected answer, or a comment after its cards."""
    return _split_remark(cut_off_answer(text)[0])[0]


def write_label(label: str, variant: Variant) -> str:
    """The label as a line must have it to read back: in quotes, if it is not safe without."""
    return label if is_plain_label(label, variant) else json.dumps(label, ensure_ascii=False)


def is_plain_label(label: str, variant: Variant) -> bool:
    if len(label) > LONGEST_LABEL or (variant.has_board and label.lower() in BOARD_LABELS):
        return False
    if label.isascii() and label.isalnum():
        return True
    line = f" {label}: AH"
    is_split = "|" in label or ARROW in label or VERSUS.search(line) or REMARK.search(line)
    is_changed = tidy(line) != line or '":' in line or ROW_NUMBER.match(line) or GAME.match(line)
    if is_split or is_changed or not label.isprintable():
        return False
    first, *labelled = split_at_labels(line)
    return not first.text.strip() and [part.label for part in labelled] == [label]


def _parse(text: str, kind: Kind) -> Deal:
    text, expected = cut_off_answer(text)
    text, quoted = hide_quoted_labels(text) if kind.variant.has_players else (text, {})
    text, remark = _split_remark(tidy(text))
    text = join_spaced_cards(_without_game(text, kind))
    number = ""
    if numbered := ROW_NUMBER.match(text):
        number, text = numbered[1], text[numbered.end() :]

    if kind.variant.has_players:
        deal = read_seats(split_seats(text), kind, quoted)
    else:
        deal = _read_hand(text, kind)
    if not (number or remark or expected):
        return deal
    return deal._replace(
        before=f"{number} {deal.before}".strip(),
        after=f"{deal.after} {remark}".strip(),
        expected=expected or deal.expected,
    )


def _read_hand(text: str, kind: Kind) -> Deal:
    label, text = _split_label(text)
    run, expected = read_run(text, kind.variant), ""
    if not run.codes and uci.is_row(text):
        cards, expected = uci.spell_row(text)
        run = read_run(cards, kind.variant)
    if not run.codes:
        raise InvalidHand(explain(word)) if (word := failed_card(text)) else no_cards(kind)
    check_hand(run.codes, kind)
    return Deal((run.codes,), b"", (), f"{label} {run.before}".strip(), run.after, expected)


def _split_label(text: str) -> tuple[str, str]:
    """A name before a colon is never a card, though it may be the initials JD."""
    if ":" in text and (colon := LABEL_END.search(text)):
        label, rest = text[: colon.start()], text[colon.end() :]
        has_initials = count_cards(label) == 1 and label.strip().isalpha() and ":" not in rest
        if has_initials or not count_cards(label):
            return clean_note(label), rest
    return "", text


def _split_remark(text: str) -> tuple[str, str]:
    """The text before a comment that follows the cards, and the comment."""
    start = 0
    for mark in REMARK.finditer(text) if "#" in text or "//" in text else ():
        if count_cards(text[start : mark.start()]):
            return text[: mark.start()], clean_note(text[mark.end() :])
        start = mark.start()
    return text, ""


def _without_game(text: str, kind: Kind) -> str:
    if "-" not in text or not (named := GAME.match(text)):
        return text
    game = named[1].lower()
    if game not in GAMES:
        raise InvalidHand(f'"{named[1]:.40}" is a game that Tabletop does not score')
    if kind not in GAMES[game]:
        raise WrongCount(f'the line says "{game}", but {kind.label} was chosen')
    return text[named.end() :]
