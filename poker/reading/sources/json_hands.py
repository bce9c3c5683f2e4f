"""The ways that programs write cards in JSON, each turned into the text of a line."""

import json
import re
from typing import Any

from poker.reading.guard import only_cards
from poker.reading.phrases import cards_in, is_empty_seat
from poker.reading.tokens import tokenize
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.spelling import spell_card, split_words

HAND_KEYS = ("cards", "hand", "hole", "holecards")
BOARD_KEYS = ("board", "boardcards", "community", "communitycards", "flop", "turn", "river")
SEATS_KEYS = ("hands", "players")
NAME_KEYS = ("name", "player")
FOLDED = re.compile(r"(?:is|has)?_?fold(?:ed)?", re.IGNORECASE)
NO_CARDS = 'no cards: an object has them under "cards" or "hand"'
TOO_DEEP = "the JSON is nested too deeply to be a hand"
MAX_DEPTH = 4

Fields = dict[str, Any]


def is_one_line(values: list[Any], kind: Kind) -> bool:
    """Whether a list is one hand or one showdown, as against a list of them."""
    if len(values) > 60 or any(isinstance(v, dict) and _is_a_whole_line(v, kind) for v in values):
        return False
    sizes = list(map(_size, values))
    if kind.variant.has_players:
        largest = max(kind.variant.max_hand_size, kind.variant.board_size)
        return 2 * sum(size > largest for size in sizes) < sum(map(bool, sizes))
    whole = [size for size in sizes if size >= kind.variant.hand_sizes[0] - 1]
    # A list of one hand and some words is that hand with a name or a note.
    return not whole or (len(values) > 1 and whole == [sum(sizes)] and None not in values)


def spell_line(value: Any, kind: Kind) -> tuple[str, Fields]:
    """The text of a value's cards, and the value's other fields."""
    items = value if isinstance(value, list) and kind.variant.has_players else []
    if any(isinstance(item, list) or _size(item) > 1 for item in items):
        return _seats(value, kind), {}
    if not isinstance(value, dict) or _is_a_card(value):
        return _cards(value, kind), {}
    others = dict(value)
    if key := _key(others, HAND_KEYS):
        text, _ = spell_line(others.pop(key), kind)
    elif kind.variant.has_players and (key := _key(others, SEATS_KEYS)):
        text = _seats(others.pop(key), kind)
    else:
        raise InvalidHand(NO_CARDS)
    board = []
    for name in BOARD_KEYS if kind.variant.has_board or kind is Kind.BEST else ():
        # A number under "turn" or "board" only counts them.
        if (key := _key(others, (name,))) and not isinstance(others[key], int):
            board.append(_cards(others.pop(key), kind))
    if board and kind.variant.has_board:
        return f"board: {' '.join(board)} | {text}", others
    return " ".join([text, *board]), others


def as_text(value: Any) -> str:
    """A field as a cell would have it."""
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # JSON can spell half of a surrogate pair, and a NUL, which cannot be stored.
    return text if text.isprintable() else text.encode(errors="replace").decode().replace("\0", "␀")


def _key(fields: Fields, names: tuple[str, ...]) -> str | None:
    """The key of the first of the names that has a value, in whatever case it is written."""
    if fields.get(names[0]) is not None:
        return names[0]
    keys = {_plain(key): key for key, value in fields.items() if value is not None}
    return next((keys[name] for name in names if name in keys), None)


def _plain(key: str) -> str:
    return key.lower().replace("_", "")


def _is_a_card(fields: Fields) -> bool:
    return bool(_key(fields, ("code", "suit"))) and not _key(fields, HAND_KEYS + SEATS_KEYS)


def _is_a_whole_line(fields: Fields, kind: Kind) -> bool:
    if not kind.variant.has_players:
        return not _is_a_card(fields)
    return bool(_key(fields, SEATS_KEYS) or (_key(fields, BOARD_KEYS) and _key(fields, HAND_KEYS)))


def _seats(values: Any, kind: Kind) -> str:
    if isinstance(values, dict):
        values = [{"name": name, "cards": cards} for name, cards in values.items()]
    if not isinstance(values, list):
        return _cards(values, kind)
    return " | ".join(_seat(value, kind) for value in values)


def _seat(value: Any, kind: Kind) -> str:
    label = ""
    if isinstance(value, dict):
        if name := _key(value, NAME_KEYS):
            label = f"{json.dumps(as_text(value[name]))}: "
        elif _key(value, ("board",)):
            label = "board: "
        key = _key(value, (*HAND_KEYS, "board"))
        if key is None and not set(map(_plain, value)).intersection(HAND_KEYS):
            raise InvalidHand(NO_CARDS)
        value = value[key] if key and not _has_folded(value) else None
    text = _cards(value, kind) if value else "-"
    if not (_size(text) or is_empty_seat(tokenize(text))):
        raise InvalidHand(f'"{text:.24}" stands for a hand, but has no cards')
    return label + text


def _has_folded(seat: Fields) -> bool:
    """Whether it says so by a flag, such as ``"folded": true``, or as ``"status": "folded"``."""
    for key, value in seat.items():
        word = key if value in (True, "true") else value
        if isinstance(word, str) and FOLDED.fullmatch(word) and _plain(key) not in NAME_KEYS:
            return True
    return False


def _cards(value: Any, kind: Kind, depth: int = 0) -> str:
    """One card, a string of them, or a list of either."""
    if depth > MAX_DEPTH + 1:
        raise InvalidHand(TOO_DEEP)
    if isinstance(value, dict):
        if code := _key(value, ("code",)):
            return _cards(value[code], kind, depth + 1)
        rank, suit = _key(value, ("rank", "value")), _key(value, ("suit",))
        if not (rank and suit):
            raise InvalidHand('a card is a string, or an object with "code" or "suit" and "rank"')
        return spell_card(as_text(value[rank]), as_text(value[suit]))
    if not isinstance(value, list):
        return as_text(value).replace("\n", " ")
    cells = ["null" if item is None else _cards(item, kind, depth + 1) for item in value]
    is_card_by_card = all(len(split_words(cell)) <= 1 or not _size(cell) for cell in cells)
    if is_card_by_card and kind is not Kind.FIVE and not all(map(str.isdigit, cells)):
        only_cards(tokenize(",".join(cells)))
    return ", ".join(filter(None, cells))


def _size(value: Any) -> int:
    """How many cards there are anywhere in a value."""
    if isinstance(value, dict):
        key = _key(value, HAND_KEYS + BOARD_KEYS + SEATS_KEYS)
        return 1 if _is_a_card(value) else _size(value.get(key))
    return sum(map(_size, value)) if isinstance(value, list) else cards_in(tokenize(as_text(value)))
