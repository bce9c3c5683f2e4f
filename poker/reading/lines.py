"""Reads one line from its tokens: its hands, or exactly what is wrong with it."""

import json
import re
from collections.abc import Hashable
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from poker.reading import guard, phrases, uci
from poker.reading.groups import Grouping, one_hand, several_hands
from poker.reading.guard import Aside, Risk, Style
from poker.reading.phrases import as_a_note, count_cards, spell, split_comment
from poker.reading.seats import BOARD_LABELS, FOLDED_HAND, LONGEST_LABEL, seat_groups
from poker.reading.tokens import ANSWER, COLON, FOLD, GAME, QUOTED, TEXT, Token, Tokens, tokenize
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
MAX_MISCOUNTS = 4096

# By a line's shape: what is wrong with its count, and another kind that it would fit.
Miscounts = dict[Hashable, tuple[str, Kind | None]]


class Line(NamedTuple):
    """A line's tokens, once it is settled which of them are cards."""

    tokens: Tokens
    comment: Tokens
    is_marked_off: bool

    @property
    def game(self) -> str:
        return self.tokens[0].text.lower() if self.tokens[0].type is GAME else ""

    def shape(self, kind: Kind) -> Hashable:
        """All that its counts depend on: not which cards it has, nor words that are only text."""
        tokens = (*self.tokens, *self.comment[:2])
        if phrases.has_a_label(tokens):  # A label may name the board, or be the initials JD.
            following = zip_longest(tokens, [token.type for token in tokens[1:]])
            texts = [t.text if mark is COLON or not t.codes else "" for t, mark in following]
        else:
            texts = ["" if t.codes or guard.is_inert(t.text) else t.text for t in tokens]
        marks = [(token.gap, token.type, len(token.codes)) for token in tokens]
        return kind, self.is_marked_off, *texts, *marks

    def grouped_as(self, kind: Kind) -> Grouping:
        tokens = self.tokens[1:] if self.game else self.tokens
        if kind.variant.has_players:
            return several_hands(tokens, kind.variant, is_marked_off=self.is_marked_off)
        return one_hand(tokens)


def parse_line(text: str, kind: Kind) -> Deal:
    return read_line(tokenize(text), kind, {})


def read_line(
    tokens: Tokens, kind: Kind, miscounts: Miscounts, *, is_marked_off: bool = False
) -> Deal:
    """The line's cards. If it ``is_marked_off``, bars part every hand from the next."""
    if len(tokens) > MAX_TOKENS:
        raise InvalidHand(f"more than {MAX_TOKENS} words and marks, but {NEEDS[kind]}")
    expected = ""
    if tokens and tokens[-1].type is ANSWER:
        tokens, expected = tokens[:-1], tokens[-1].text
    tokens, comment = split_comment(tokens)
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
    deal = _deal_or_refusal(Line(tokens, comment, is_marked_off), kind, miscounts)
    if comment or expected:
        after = f"{deal.after} {as_a_note(comment[1:])}".strip()
        return deal._replace(after=after, expected=expected)
    return deal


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
    groups = several_hands(tokens, variant, is_marked_off=True).groups
    return [(group.label, group.is_out) for group in groups[1:]] == [(label, False)]


def _deal_or_refusal(line: Line, kind: Kind, miscounts: Miscounts) -> Deal:
    """In a file of another kind every line is miscounted, and those of one shape alike."""
    if miscounts and (known := miscounts.get(line.shape(kind))):
        raise WrongCount(*known)
    grouping = line.grouped_as(kind)
    try:
        return _checked(line, grouping, kind)
    except WrongCount as error:
        refusal = _another_kind(line, kind, error) or _mistyped(line, grouping, kind) or error
    cards = b"".join([token.codes for token in line.tokens])
    is_quoted = any(guard.is_inert(t.text) and t.text[:20] in refusal.reason for t in line.tokens)
    if len(miscounts) < MAX_MISCOUNTS and len(set(cards)) == len(cards) and not is_quoted:
        miscounts[line.shape(kind)] = refusal.reason, refusal.fits
    raise refusal


def _checked(line: Line, grouping: Grouping, kind: Kind) -> Deal:
    """All that a valid line must pass, in order: its game, its counts, and the guard."""
    if game := line.game:
        if game not in GAMES:
            raise InvalidHand(f'"{game:.40}" is a game that Tabletop does not score')
        if kind not in GAMES[game]:
            raise WrongCount(f'the line says "{game}", but {kind.label} was chosen')
    deal = seat_groups(grouping, kind) if kind.variant.has_players else _hand(grouping, kind)
    for group in grouping.groups:
        if group.intruders:
            raise WrongCount(explain(group.intruders[0].text))
    if asides := grouping.asides(deal.board) + grouping.doubts + _in_a_comment(line.comment):
        guard.check(asides, Style.of(line.tokens), _room(deal, kind.variant))
        if sum(map(bool, deal.hands)) > 1 or deal.left_out == FOLDED_HAND:
            guard.refuse_folds(asides)
    return deal


def _hand(grouping: Grouping, kind: Kind) -> Deal:
    [hand] = grouping.groups
    deals.check_hand(hand.cards, kind)
    before = f"{hand.label} {as_a_note(hand.before)}".strip()
    return Deal((hand.cards,), before=before, after=as_a_note(hand.after))


def _room(deal: Deal, variant: Variant) -> set[int]:
    """Each number of further cards with which the line would still fit its kind."""
    size = max(map(len, deal.hands))
    return {size} if variant.has_players else {n - size for n in variant.hand_sizes if n > size}


def _in_a_comment(comment: Tokens) -> list[Aside]:
    """A comment is text, unless its mark may be a slip, as in ``#sTd``, or it only says fold."""
    if [word.type for word in comment[1:]] == [FOLD]:
        return [Aside(comment[1:], Risk.SLIP)]
    if not comment[1:] or comment[1].gap[:1].isspace():
        return []
    word = Token(TEXT, comment[0].text + comment[1].text)
    return [Aside(comment[:2], Risk.STRAY_MARK), Aside([word], Risk.SLIP)]


def _another_kind(line: Line, kind: Kind, error: WrongCount) -> WrongCount | None:
    """The same refusal with a kind that the line would fit, or with a pointer to the odds."""
    count = 0 if isinstance(error, ShortBoard) else phrases.cards_outside_labels(line.tokens)
    for other in deals.kinds_with(count):
        try:
            if other is not kind:
                _checked(line, line.grouped_as(other), other)
                return WrongCount(str(error), fits=other)
        except ShortBoard as before_the_river:
            return before_the_river
        except InvalidHand:
            continue
    return None


def _mistyped(line: Line, grouping: Grouping, kind: Kind) -> WrongCount | None:
    """A word that may be the missing card says more than a wrong count does."""
    variant, style = kind.variant, Style.of(line.tokens)
    count = phrases.cards_outside_labels(line.tokens)
    room = guard.ANY_ROOM if variant.has_players else {size - count for size in variant.hand_sizes}
    words = [guard.suspect(aside, style, room) for aside in grouping.asides()]
    words += [group.intruders[0].text for group in grouping.groups if group.intruders]
    row_number = line.tokens[0].text if line.tokens[0].text.isdigit() else None
    return next((WrongCount(explain(word)) for word in words if word and word != row_number), None)
