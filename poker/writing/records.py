"""Named hands as CSV rows and JSON objects. Fields are only ever added after the others."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np

from poker.reading.answers import Verdict
from poker.reading.batches import KINDS, Batch, NamedLine, Problem
from poker.reading.layout.headings import KEPT_MARK, RESULT_FIELDS
from poker.rules.codes import Codes
from poker.rules.evaluation import best_fives
from poker.rules.kinds import Kind
from poker.rules.showdowns import EMPTY_SEAT, Showdown
from poker.rules.strengths import STRONGEST, describe, name_of
from poker.rules.variants import HAND_SIZE
from poker.writing.columns import Column, cards_column, join_columns, spell_rows
from tabletop.core.escaping import for_spreadsheet, for_terminal

HAND_FIELDS = ("name", "description", "strength")
SEAT_FIELDS = ("winners", "hands", "places")
CHECK_FIELDS = ("expected", "check")
OWN_FIELDS = {"cards", *RESULT_FIELDS, *CHECK_FIELDS}

Fields = tuple[str, ...]
Columns = dict[str, Sequence[Any]]


def csv_fields(kind: Kind, headings: Fields = (), *, checked: bool = False) -> Fields:
    variant = kind.variant
    if variant.has_players:
        own: Fields = ("line", "cards", "result", *HAND_FIELDS, *SEAT_FIELDS)
    else:
        own = ("line", "cards", *["best_five"] * (variant.max_hand_size > HAND_SIZE), *HAND_FIELDS)
    last = ["seat_names"] * variant.has_players
    return (*own, *map(_kept_field, headings), *CHECK_FIELDS * checked, *last)


def csv_rows(rows: Iterable[Iterable[str | int]]) -> bytes:
    return _as_csv(map(_guard, row) for row in rows)


def problem_rows(problems: Iterable[Problem]) -> bytes:
    """A tab stays a tab, so that a line can be mended and brought back."""
    texts = ((p, "\t".join(map(for_terminal, p.text.split("\t")))) for p in problems)
    return _as_csv((p.line, for_spreadsheet(text), _guard(p.reason)) for p, text in texts)


def write_csv(batch: Batch, fields: Fields) -> bytes:
    if not batch.kind.variant.has_players and fields == csv_fields(batch.kind):
        lines, cards, best = _plain_columns(batch)
        endings = _endings(',{},"{}",{}\n').take(batch.strengths)
        return join_columns(lines, b",", cards, b"," if best else b"", *best, endings)
    columns = _hand_columns(batch)
    texts = _text_columns(batch)
    if batch.kind.variant.has_players:
        texts |= _seat_columns(list(batch))
    columns |= {field: list(map(_guard, column)) for field, column in texts.items()}
    blank = [""] * len(batch)
    return _as_csv(zip(*(columns.get(field, blank) for field in fields), strict=True))


def write_json(batch: Batch) -> bytes:
    """Each object comes after a comma and on a line of its own."""
    texts = _text_columns(batch)
    if not (batch.kind.variant.has_players or texts):
        lines, cards, best = _plain_columns(batch)
        endings = _endings('", "name": "{}", "description": "{}", "strength": {}}}')
        return join_columns(
            *(b',\n{"line": ', lines, b', "cards": "', cards),
            *(b'", "best_five": "' if best else b"", *best, endings.take(batch.strengths)),
        )
    columns = _hand_columns(batch)
    if batch.kind.variant.has_players:
        columns |= _seat_objects(batch)
    fields = [field for field in csv_fields(batch.kind) if field in columns]
    columns = dict.fromkeys(fields, ()) | columns | texts
    if "seat_names" in columns:
        columns["seat_names"] = columns.pop("seat_names")  # It follows every released field.
    rows = zip(*columns.values(), strict=True)
    return "".join(f",\n{_as_json(dict(zip(columns, row, strict=True)))}" for row in rows).encode()


def _kept_field(heading: str) -> str:
    return heading + KEPT_MARK if heading.lower() in OWN_FIELDS else heading


def _guard(cell: str | int) -> str | int:
    """People's text must stay text in a terminal and in a spreadsheet."""
    if isinstance(cell, int) or cell.isalnum():
        return cell
    return for_spreadsheet(for_terminal(cell))


def _as_csv(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


_dump = json.JSONEncoder(ensure_ascii=False).encode


def _as_json(row: dict[str, Any]) -> str:
    """Characters that a terminal might obey are written as escapes."""
    return text if (text := _dump(row)).isprintable() else json.dumps(row)


def _plain_columns(batch: Batch) -> tuple[Column, Column, list[Column]]:
    lines = batch.lines.astype(f"S{len(str(batch.lines[-1]))}")
    has_best = "best_five" in csv_fields(batch.kind)
    best = [cards_column(_best_fives(batch)[:, 0])] if has_best else []
    return lines, cards_column(batch.hands[:, 0]), best


@cache
def _endings(pattern: str) -> Column:
    """How a row ends, for each strength."""
    strengths = range(1, STRONGEST + 1)
    return np.array(["", *(pattern.format(name_of(n), describe(n), n) for n in strengths)], "S")


_describe = cache(describe)


def _hand_columns(batch: Batch) -> Columns:
    strengths = batch.strengths.tolist()
    columns: Columns = {
        "line": batch.lines.tolist(),
        "name": list(map(name_of, strengths)),
        "description": list(map(_describe, strengths)),
        "strength": strengths,
    }
    if not batch.kind.variant.has_players:
        columns["cards"] = spell_rows(batch.hands[:, 0])
    if "best_five" in csv_fields(batch.kind):
        columns["best_five"] = spell_rows(_best_fives(batch)[:, 0])
    return columns


def _text_columns(batch: Batch) -> Columns:
    """The kept columns and the expected answers."""
    kept = repeat([""] * len(batch)) if batch.kept is None else batch.kept.T.tolist()
    columns: Columns = dict(zip(map(_kept_field, batch.headings), kept, strict=False))
    if batch.expected is not None and batch.verdicts is not None:
        labels = [verdict.label for verdict in Verdict]
        columns["expected"] = batch.expected.tolist()
        columns["check"] = [labels[verdict] for verdict in batch.verdicts.tolist()]
    return columns


def _seat_columns(lines: list[NamedLine]) -> Columns:
    showdowns = [named.showdown for named in lines if named.showdown]
    return {
        "cards": list(map(str, showdowns)),
        "result": [showdown.result for showdown in showdowns],
        "winners": [", ".join(named.winners) for named in lines],
        "hands": [_by_seat(s, [hand.name for hand in s.hands]) for s in showdowns],
        "places": [_by_seat(showdown, showdown.places) for showdown in showdowns],
        "seat_names": list(map(_seat_names, lines)),
    }


def _seat_names(named: NamedLine) -> str:
    """Each seat's name, by whatever means the file gave it."""
    names = (name.replace("|", r"\|") for name in named.with_every_name.players)
    return _by_seat(named.showdown, names) if named.showdown else ""


def _by_seat(showdown: Showdown, values: Iterable[object]) -> str:
    seats = dict(zip(showdown.positions, values, strict=True))
    return " | ".join(str(seats.get(seat, EMPTY_SEAT)) for seat in range(max(seats) + 1))


def _seat_objects(batch: Batch) -> Columns:
    lines, seats = list(batch), batch.hands.shape[1]
    showdowns = [named.showdown for named in lines if named.showdown]
    hands = spell_rows(batch.hands.reshape(len(batch) * seats, -1))
    fives = spell_rows(_best_fives(batch).reshape(-1, HAND_SIZE))
    players = [
        [
            {
                "player": player,
                "seat": seat + 1,
                "cards": hands[row * seats + seat],
                "best_five": fives[row * seats + seat],
                "name": hand.name,
                "description": _describe(hand.strength),
                "strength": hand.strength,
                "place": place,
            }
            for player, seat, hand, place in zip(
                named.players, showdown.positions, showdown.hands, showdown.places, strict=True
            )
        ]
        for row, (named, showdown) in enumerate(zip(lines, showdowns, strict=True))
    ]
    return {
        "cards": list(map(str, showdowns)),
        "result": [showdown.result for showdown in showdowns],
        "winners": [named.winners for named in lines],
        "players": players,
        "seat_names": list(map(_seat_names, lines)),
    }


def _best_fives(batch: Batch) -> Codes:
    fives = np.empty((*batch.hands.shape[:2], HAND_SIZE), np.uint8)
    for game in np.unique(batch.games).tolist():
        variant, rows = KINDS[game].variant, batch.games == game
        hands = batch.hands[rows, :, : variant.max_hand_size]
        fives[rows] = best_fives(variant, batch.boards[rows], hands)
    return fives
