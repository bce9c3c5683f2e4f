"""Reads back the CSV and JSON downloads of a stored game."""

import json
import re
from typing import Any

from carrom.rules.gamefile import tables
from carrom.rules.gamefile.contents import GameFile, Notice
from carrom.rules.gamefile.scoresheet import STANDING_FIELDS, Fields, Scoresheet, whole_number
from carrom.rules.gamefile.tables import DELIMITERS, TOP_LENGTH, Header
from carrom.rules.scoring import PLAYERS
from tabletop.core.escaping import from_spreadsheet
from tabletop.core.refusals import Refusal
from tabletop.core.textfiles import UnreadableFile

JSON_FORMAT = "tabletop-carrom"
JSON_VERSION = 1
JSON_START = re.compile(rb'\s*(\{|\[\s*([\[{"]|\d+\s*,))')
# Millions of empty lists would fit in a file, and take twenty times its size in memory.
MAX_JSON_CONTAINERS = 800_000

SETUP_COLUMNS = ["black_at_start", "red_at_start", "first", "house_rule"]
"""In the order of ``Setup``'s fields. Release 1.0.0's CSV has none of them."""


def is_json(utf8: bytes) -> bool:
    return bool(JSON_START.match(utf8)) or f'"{JSON_FORMAT}"'.encode() in utf8[:TOP_LENGTH]


def read_json(utf8: bytes, game: GameFile) -> None:
    if utf8.count(b"[") + utf8.count(b"{") > MAX_JSON_CONTAINERS:
        raise UnreadableFile("This JSON has far too many lists and objects to be a game.")
    try:
        _read_document(_parse(utf8), game)
    except RecursionError:
        raise UnreadableFile("This JSON is nested far too deep to be a game.") from None


def _parse(utf8: bytes) -> Any:
    try:
        # Shots are most of a large file. They are dropped as they come, to save memory.
        return json.loads(utf8.decode(), object_hook=lambda fields: fields | {"shot": None})
    except json.JSONDecodeError as error:
        raise UnreadableFile(
            f"Line {error.lineno}: this JSON is damaged, cut short, or amid other text "
            f"({error.msg}). Download the game again."
        ) from None
    except ValueError:
        raise UnreadableFile("This JSON holds a number too long to be a game's.") from None


def _read_document(document: Any, game: GameFile) -> None:
    if not isinstance(document, dict) or document.get("format") != JSON_FORMAT:
        raise UnreadableFile(
            'This JSON is not a downloaded game, which has "format": "tabletop-carrom". '
            "Write each turn's number or label as plain text instead: 1 2 1 3."
        )
    fields = Fields("The game", 1, document)
    if (version := fields.number("version")) != JSON_VERSION:
        raise UnreadableFile(f"This game is in version {version} of the format. Update Tabletop.")
    for player, name in zip(PLAYERS, fields.pair("players"), strict=True):
        game.set_name(player, str(name or ""), 1)
    settings = Fields("The set-up", 1, fields.of_type("setup", dict))
    turns = enumerate(fields.of_type("turns", list), start=1)
    sheet = Scoresheet([Fields(f'Item {index} of "turns"', 1, turn) for index, turn in turns])
    setup = settings.setup("black", "red", "first", "house_rule")
    match = sheet.play_into(game, setup, fields.number_or_none("resigned"))
    scores = tuple(map(whole_number, fields.pair("scores")))
    is_void = document.get("state") == "void"  # A club's void game has no winner.
    winner = match.winner if is_void else whole_number(document.get("winner", match.winner))
    if document.get("decided_by"):
        game.notices.append(Notice(1, "read the turns, but not the result that a club gave"))
    elif (scores, winner) != (match.scores, match.winner):
        raise Refusal(
            'The "scores" or the "winner" are not what the turns give, which is {} : {}. '
            "Download the game again.".format(*match.scores)
        )
    if document.get("on_screen"):
        game.notices.append(Notice(1, "read each shot's outcome, but not the coins' places"))


def is_csv(header: Header) -> bool:
    """Whether a table has what only a download has, so that it must be brought whole."""
    return not {"red", "taken_back", *STANDING_FIELDS}.isdisjoint(header.columns)


def read_csv(text: str, header: Header, game: GameFile) -> None:
    above = text.split("\n", header.line)[: header.line - 1]
    if any(line.strip(f'{DELIMITERS}" ') and not line.startswith("sep=") for line in above):
        game.notices.append(Notice(1, "skipped what is above the header"))
    columns = header.columns
    rows = [
        Fields(f"Line {line}", line, dict(zip(columns, cells, strict=False)))
        for line, cells in tables.rows(text, header)
    ]
    if not rows:
        raise UnreadableFile("This CSV has no turns. Bring the game's text or JSON download.")
    if len({row.values.get("game") for row in rows}) > 1:
        raise UnreadableFile("This CSV holds several games. Bring the download of one game.")
    sheet, first = Scoresheet(rows), rows[0]
    names = {row.number("player"): row.values.get("name", "") for row in rows}
    for player in PLAYERS:
        name = first.values.get(f"player_{player}", names.get(player, ""))
        game.set_name(player, from_spreadsheet(name), first.line)
    if "boards" in first.values or first.values.keys() >= set(SETUP_COLUMNS):
        sheet.play_into(game, first.setup(*SETUP_COLUMNS), rows[-1].number_or_none("resigned"))
    else:
        setup = sheet.implied_setup()
        sheet.play_into(game, setup, resigned=None)
        notice = (
            f"this CSV has no set-up and cannot show a resignation. Its turns fit {setup.black} "
            f"black, {setup.red} red and the house rule {'on' if setup.house_rule else 'off'}"
        )
        game.notices.append(Notice(header.line, notice))
