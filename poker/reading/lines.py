"""Reads one line from its tokens: its hands, or exactly what is wrong with it."""

import json
import re
from functools import lru_cache
from typing import NamedTuple

from poker.reading import guard, phrases, uci
from poker.reading.groups import Group, one_hand, several_hands
from poker.reading.phrases import as_a_note, count_cards, spell, split_comment
from poker.reading.seats import BOARD_LABELS, FOLDED_HAND, LONGEST_LABEL, seat_groups
from poker.reading.slips import Style
from poker.reading.tokens import ANSWER, GAME, QUOTED, Tokens, tokenize
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation import deals
from poker.rules.notation.deals import NEEDS, Deal, ShortBoard, WrongCount
from poker.rules.notation.mistakes import explain
from poker.rules.variants import Variant

GAMES = {
    "texas-holdem": {Kind.HOLDEM},
    "omaha-holdem": {Kind.OMAHA},
    "five-card-draw": {Kind.FIVE, Kind.BEST, Kind.SHOWDOWN},
    "seven-card-stud": {Kind.BEST, Kind.SHOWDOWN},
}
ROW_NUMBER = re.compile(r"\s*(\d+)[.)]\s")
MAX_TOKENS = 500
ANY_ROOM = set(range(1, 53))


class Line(NamedTuple):
    """A line's tokens, once it is settled which of them are cards."""

    tokens: Tokens
    comment: Tokens
    is_marked_off: bool

    def groups(self, variant: Variant) -> list[Group]:
        tokens = self.tokens[1:] if self.tokens[0].type is GAME else self.tokens
        if variant.has_players:
            return several_hands(tokens, variant, is_marked_off=self.is_marked_off)
        return [one_hand(tokens)]


def read_line(tokens: Tokens, kind: Kind, *, is_marked_off: bool = False) -> Deal:
    """The line's cards. If it ``is_marked_off``, bars part every hand from the next."""
    if len(tokens) > MAX_TOKENS:
        raise InvalidHand(f"more than {MAX_TOKENS} words and marks, but {NEEDS[kind]}")
    expected = tokens[-1].text if tokens and tokens[-1].type is ANSWER else ""
    tokens, comment = split_comment(tokens[:-1] if expected else tokens)
    tokens = phrases.with_cards_settled(tokens, is_one_hand=not kind.variant.has_players)
    if not count_cards(tokens):
        if kind.variant.has_players or not uci.is_row(text := spell(tokens)):
            word = guard.tries_at_cards(tokens)
            raise InvalidHand(explain(word)) if word else deals.wrong_total(0, kind)
        cards, its_class = uci.spell_row(text)
        tokens, expected = tokenize(cards), expected or its_class
    if not tokens[0].codes and ROW_NUMBER.match(spell(tokens[:2])):
        # "7." is a cell of its own, and so no part of a label that follows it.
        tokens = [tokens[0], tokens[1]._replace(gap=f"\t{tokens[1].gap[2:]}"), *tokens[2:]]

    line = Line(tokens, comment, is_marked_off)
    groups = line.groups(kind.variant)
    try:
        deal = _checked(line, groups, kind)
    except WrongCount as error:
        raise _another_kind(line, kind, error) or _mistyped(line, groups, kind) or error from None
    return deal._replace(after=f"{deal.after} {as_a_note(comment[1:])}".strip(), expected=expected)


def parse_line(text: str, kind: Kind) -> Deal:
    return read_line(tokenize(text), kind)


def write_label(label: str, variant: Variant) -> str:
    """The label as a line must have it to read back: in quotes, if it is not safe without."""
    return label if is_plain_label(label, variant) else json.dumps(label, ensure_ascii=False)


@lru_cache(maxsize=4096)
def is_plain_label(label: str, variant: Variant) -> bool:
    if len(label) > LONGEST_LABEL or (variant.has_board and label.lower() in BOARD_LABELS):
        return False
    tokens, comment = split_comment(tokenize(f"AH | {label}: KH"))
    is_changed = comment or ROW_NUMBER.match(label) or not label.isprintable()
    if is_changed or label.endswith(",") or tokens[2].type in (GAME, QUOTED):
        return False
    groups = several_hands(tokens, variant, is_marked_off=True)
    return [(group.name, group.is_out) for group in groups[1:]] == [(label, False)]


def _checked(line: Line, groups: list[Group], kind: Kind) -> Deal:
    """All that a valid line must pass, in order: its game, its counts, and the guard."""
    if line.tokens[0].type is GAME:
        if (game := line.tokens[0].text.lower()) not in GAMES:
            raise InvalidHand(f'"{game:.40}" is a game that Tabletop does not score')
        if kind not in GAMES[game]:
            raise WrongCount(f'the line says "{game}", but {kind.label} was chosen')
    if kind.variant.has_players:
        deal = seat_groups(groups, kind)
        room = {max(map(len, deal.hands))}
    else:
        [hand] = groups
        deals.check_hand(hand.cards, kind)
        before = f"{hand.name} {as_a_note(hand.before)}".strip()
        deal = Deal(kind, (hand.cards,), before=before, after=as_a_note(hand.after))
        room = {n - len(hand.cards) for n in kind.variant.hand_sizes if n > len(hand.cards)}
    if among := [word.text for group in groups for word in group.among]:
        raise WrongCount(explain(among[0]))
    guard.check(groups, line.comment, deal.board, Style.of(line.tokens), room)
    if sum(map(bool, deal.hands)) > 1 or deal.left_out == FOLDED_HAND:
        guard.refuse_folds(groups, line.comment)
    return deal


def _another_kind(line: Line, kind: Kind, error: WrongCount) -> WrongCount | None:
    """The same refusal with a kind that the line would fit, or with a pointer to the odds."""
    count = 0 if isinstance(error, ShortBoard) else phrases.cards_outside_labels(line.tokens)
    for other in (other for other in deals.kinds_with(count) if other is not kind):
        try:
            _checked(line, line.groups(other.variant), other)
        except ShortBoard as before_the_river:
            return before_the_river
        except InvalidHand:
            continue
        return WrongCount(str(error), fits=other)
    return None


def _mistyped(line: Line, groups: list[Group], kind: Kind) -> WrongCount | None:
    """A word that may be the missing card says more than a wrong count does."""
    variant, count = kind.variant, phrases.cards_outside_labels(line.tokens)
    room = ANY_ROOM if variant.has_players else {size - count for size in variant.hand_sizes}
    words = [*guard.suspects(groups, b"", Style.of(line.tokens), room)]
    words += [word.text for group in groups for word in group.among]
    row_number = line.tokens[0].text if line.tokens[0].text.isdigit() else None
    return next((WrongCount(explain(word)) for word in words if word != row_number), None)
