"""Reads one line from its tokens: its hands, or exactly what is wrong with it."""

import json
import re
from functools import lru_cache

from poker.reading import guard, phrases, uci
from poker.reading.groups import WALL, Group, find_groups
from poker.reading.phrases import as_a_note, count_cards, places_of, spell, split_comment
from poker.reading.seats import BOARD_LABELS, LONGEST_LABEL, seat_groups
from poker.reading.slips import Style
from poker.reading.tokens import ANSWER, FOLD, GAME, Tokens, tokenize
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation import deals
from poker.rules.notation.deals import NEEDS, TOTALS, Deal, ShortBoard, WrongCount
from poker.rules.notation.mistakes import explain
from poker.rules.variants import SHOWDOWN, Variant

GAMES = {
    "texas-holdem": {Kind.HOLDEM},
    "omaha-holdem": {Kind.OMAHA},
    "five-card-draw": {Kind.FIVE, Kind.BEST, Kind.SHOWDOWN},
    "seven-card-stud": {Kind.BEST, Kind.SHOWDOWN},
}
ROW_NUMBER = re.compile(r"\s*(\d+)[.)]\s")
MAX_TOKENS = 500


def read_line(tokens: Tokens, kind: Kind) -> Deal:
    if len(tokens) > MAX_TOKENS:
        raise InvalidHand(f"more than {MAX_TOKENS} words and marks, but {NEEDS[kind]}")
    expected = tokens[-1].text if tokens and tokens[-1].type is ANSWER else ""
    tokens, comment = split_comment(tokens[:-1] if expected else tokens)
    tokens = phrases.with_cards_settled(tokens, is_one_hand=not kind.variant.has_players)
    if not count_cards(tokens):
        if kind.variant.has_players or not (numbers := uci.numbers_in(spell(tokens))):
            word = guard.tries_at_cards(tokens)
            raise InvalidHand(explain(word)) if word else deals.wrong_total(0, kind)
        cards, its_class = uci.spell_row(numbers)
        tokens, expected = tokenize(cards), expected or its_class
    if ROW_NUMBER.match(spell(tokens[:2])):
        # "7." is a cell of its own, and so no part of a label that follows it.
        tokens = [tokens[0], tokens[1]._replace(gap=f"\t{tokens[1].gap[2:]}"), *tokens[2:]]
    groups = find_groups(tokens, kind.variant)
    try:
        deal = _checked(kind, tokens, groups, comment)
    except WrongCount as error:
        raise _better_reason(error, kind, tokens, groups) from None
    return deal._replace(after=f"{deal.after} {as_a_note(comment[1:])}".strip(), expected=expected)


def _checked(kind: Kind, tokens: Tokens, groups: list[Group], comment: Tokens = ()) -> Deal:
    """All that a valid line must pass, in order: its game, its counts, and the guard."""
    if tokens[0].type is GAME:
        if (game := tokens[0].text.lower()) not in GAMES:
            raise InvalidHand(f'"{game:.40}" is a game that Tabletop does not score')
        if kind not in GAMES[game]:
            raise WrongCount(f'the line says "{game}", but {kind.label} was chosen')
    if kind.variant.has_players:
        deals.check_deal(deal := seat_groups(groups, kind))
    else:
        [hand] = groups
        deals.check_hand(hand.cards, kind)
        before = f"{as_a_note(hand.label)} {as_a_note(hand.before)}".strip()
        deal = Deal(kind, (hand.cards,), before=before, after=as_a_note(hand.after))
    if among := [word.text for group in groups for word in group.among]:
        raise WrongCount(explain(among[0]))  # In another kind, it might part two hands.
    guard.check(groups, comment, Style.of(tokens), deal)
    return deal


def _better_reason(
    error: WrongCount, kind: Kind, tokens: Tokens, groups: list[Group]
) -> WrongCount:
    """A kind that fits, or a word that may be the missing card, says more than a count."""
    count = phrases.cards_outside_labels(tokens)
    others = [other for other in TOTALS if other is not kind and count in TOTALS[other]]
    for other in () if isinstance(error, ShortBoard) else others:
        try:
            _checked(other, tokens, find_groups(tokens, other.variant))
            return WrongCount(str(error), fits=other)
        except ShortBoard as before_the_river:
            return before_the_river
        except InvalidHand:
            continue
    words = guard.suspects(groups, Style.of(tokens), guard.room_in(kind, count))
    words += [word.text for group in groups for word in group.among]
    words = [word for word in words if not (word.isdigit() and word == tokens[0].text)]
    return WrongCount(explain(words[0])) if words else error


def parse_line(text: str, kind: Kind) -> Deal:
    return read_line(tokenize(text), kind)


@lru_cache(maxsize=4096)
def write_label(label: str, variant: Variant) -> str:
    """The label as a line must have it to read back: in quotes, if it is not safe without."""
    tokens, comment = split_comment(tokenize(f"AH | {label}: KH"))
    is_changed = comment or ROW_NUMBER.match(label) or label.endswith(",") or label[LONGEST_LABEL:]
    is_the_board = variant.has_board and label.lower() in BOARD_LABELS
    if label.isprintable() and not (is_changed or is_the_board or places_of(FOLD, tokens)):
        names = [group.name for group in find_groups([tokens[0], WALL, *tokens[2:]], SHOWDOWN)]
        if names == ["", label] and tokens[2].type is not GAME:
            return label
    return json.dumps(label, ensure_ascii=False)
