"""Reads back a game's CSV or JSON. Its turns must replay to the scores written beside them."""

import json
import re
from contextlib import suppress
from dataclasses import asdict, replace

from carrom.rules import variants
from carrom.rules.entries import Resignation
from carrom.rules.gamefile import tables
from carrom.rules.gamefile.contents import GameFile, blame
from carrom.rules.gamefile.fields import Fields, whole_number
from carrom.rules.scoring import PLAYERS, Match, Setup
from carrom.rules.variants import AnyMatch, AnyMove, AnySetup, ClassicSetup, Dropped, Move, WonBoard
from tabletop.core.escaping import from_spreadsheet
from tabletop.core.refusals import Refusal

JSON_FORMAT = "tabletop-carrom"
JSON_VERSION = 1
JSON_START = re.compile(rb'\s*(\{|\[\s*([\[{"]|\d+\s*,))')
# Millions of empty lists would fit in a file, and take twenty times its size in memory.
MAX_JSON_CONTAINERS = 800_000
CLUBS_RESULT = "read the turns, but not the result that a club gave"
STANDING_FIELDS = ("score_1", "score_2", "black_left", "red_left")
SETUP_COLUMNS = ["black_at_start", "red_at_start", "first", "house_rule"]
"""In the order of ``Setup``'s fields. Release 1.0.0's CSV has none of them."""


def is_json(utf8: bytes) -> bool:
    return bool(JSON_START.match(utf8)) or f'"{JSON_FORMAT}"'.encode() in utf8[: tables.TOP_LENGTH]


def is_csv(header: tables.Header) -> bool:
    """Whether a table has what only a download has, so that it must be brought whole."""
    return not {"red", "taken_back", *STANDING_FIELDS}.isdisjoint(header.columns)


def read_json(utf8: bytes, game: GameFile) -> None:
    document = _parse(utf8)
    if (version := document.get("version", int)) != JSON_VERSION:
        raise Refusal(f"This game is in version {version} of the format. Update Tabletop.")
    if len(names := document.get("players", list)) != len(PLAYERS):
        raise Refusal('"players" must be one value for each player.')
    for player, name in zip(PLAYERS, names, strict=True):
        game.set_name(player, str(name) if isinstance(name, str | int) else "", 1)
    setup = _setup(Fields("The set-up", 1, document.get("setup", dict)), "black", "red")
    items = enumerate(document.get("turns", list), start=1)
    turns = [Fields(f'Item {index} of "turns"', 1, turn) for index, turn in items]
    match = _play_into(game, setup, turns, document.optional("resigned"))
    scores = tuple(map(whole_number, document.get("scores", list)))
    has_winner = "winner" in document.values and document.values.get("state") != "void"
    if document.values.get("decided_by"):
        game.notice(1, CLUBS_RESULT)
    elif scores != match.scores or (has_winner and document.optional("winner") != match.winner):
        raise Refusal(
            'The "scores" or the "winner" are not what the turns give, which is {} : {}. '
            "Download the game again.".format(*match.scores)
        )
    if document.values.get("on_screen"):
        game.notice(1, "read each shot's outcome, but not the coins' places")


def _parse(utf8: bytes) -> Fields:
    if utf8.count(b"[") + utf8.count(b"{") > MAX_JSON_CONTAINERS:
        raise Refusal("This JSON has far too many lists and objects to be a game.")
    try:
        # Shots are most of a large file. They are dropped as they come, to save memory.
        values = json.loads(utf8.decode(), object_hook=lambda fields: fields | {"shot": None})
    except json.JSONDecodeError as error:
        raise Refusal(
            f"Line {error.lineno}: this JSON is damaged, cut short, or amid other text "
            f"({error.msg}). Download the game again."
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("This JSON is nested too deep, or has a number too long.") from None
    if not isinstance(values, dict) or values.get("format") != JSON_FORMAT:
        raise Refusal(
            'This JSON is not a downloaded game, which has "format": "tabletop-carrom". '
            "Write each turn's number or label as plain text instead: 1 2 1 3."
        )
    return Fields("The game", 1, values)


def read_csv(text: str, header: tables.Header, game: GameFile) -> None:
    if any(line.strip(',;\t|" ') and not line.startswith("sep=") for line in header.above):
        game.notice(1, "skipped what is above the header")
    rows = [
        Fields(f"Line {line}", line, dict(zip(header.columns, cells, strict=False)))
        for line, cells in tables.rows(text, header)
    ]
    if not rows:
        raise Refusal("This CSV has no turns. Bring the game's text or JSON download.")
    if len({row.values.get("game") for row in rows}) > 1:
        raise Refusal("This CSV holds several games. Bring the download of one game.")
    first, turns = rows[0], rows
    if first.values.get("decided_by"):
        game.notice(first.line, CLUBS_RESULT)
        turns = [row for row in rows if row.values.get("turn")]
    names = {turn.get("player", int): turn.values.get("name", "") for turn in turns}
    for player in PLAYERS:
        name = first.values.get(f"player_{player}", names.get(player, ""))
        game.set_name(player, from_spreadsheet(name), first.line)
    if "boards" in first.values or first.values.keys() >= set(SETUP_COLUMNS):
        _play_into(game, _setup(first, *SETUP_COLUMNS[:2]), turns, rows[-1].optional("resigned"))
    else:
        _play_into(game, setup := _implied_setup(rows), rows)
        game.notice(
            header.line,
            f"this CSV has no set-up and cannot show a resignation. Its turns fit {setup.black} "
            f"black, {setup.red} red and the house rule {'on' if setup.house_rule else 'off'}",
        )


def _setup(fields: Fields, black: str, red: str) -> AnySetup:
    if "boards" in fields.values:
        return ClassicSetup(fields.get("boards", int), fields.get("first", int))
    coins = fields.get(black, int), fields.get(red, int)
    return Setup(*coins, fields.get("first", int), fields.get("house_rule", bool))


def _implied_setup(turns: list[Fields]) -> Setup:
    """The set-up that the first turn shows. The house rule is on unless the scores deny it."""
    first = next((turn for turn in turns if not turn.get("taken_back", bool)), turns[0])
    probe = Match.start()
    after = probe.play(first.get("outcome", Move).outcome, red=first.get("red", bool)).after
    black = first.get("black_left", int) + probe.black - after.black
    red = first.get("red_left", int) + probe.red - after.red
    setup = Setup(black, red, first.get("player", int))
    for candidate in setup, replace(setup, house_rule=False):
        with suppress(Refusal):
            _play_into(GameFile(), candidate, turns)
            return candidate
    return setup


def _play_into(
    game: GameFile, setup: AnySetup, turns: list[Fields], resigned: int | None = None
) -> AnyMatch:
    game.settings, game.is_classic = asdict(setup), isinstance(setup, ClassicSetup)
    match, undone = variants.start(setup), []
    for turn in turns:
        if turn.get("taken_back", bool):
            undone.append(turn.line)
        else:
            game.entries.append((turn.line, move := _move(turn, game.is_classic)))
            match = _replay(match, move, turn, number=len(game.entries))
    if resigned is not None:
        with blame(f'"resigned" cannot be {resigned}'):
            match = match.resign(resigned)
        game.entries.append((turns[-1].line if turns else 1, Resignation(resigned)))
    if undone:
        amount = "1 turn that was" if len(undone) == 1 else f"{len(undone):,} turns that were"
        game.notice(undone[0], f"left out {amount} taken back")
    return match


def _move(turn: Fields, is_classic: bool) -> AnyMove:
    if not is_classic:
        return Move(turn.get("outcome", Move).outcome, turn.get("red", bool))
    if turn.optional("own") is None:
        winner, coins = turn.get("board_winner", int), turn.get("board_coins", int)
        return WonBoard(winner, coins, turn.optional("board_queen"))
    own, other = turn.get("own", int), turn.get("other", int)
    return Dropped(own, other, turn.get("queen", bool), turn.get("striker", bool))


def _replay(match: AnyMatch, move: AnyMove, turn: Fields, number: int) -> AnyMatch:
    with blame(turn.place):
        played = variants.play(match, move)
    match = played.after
    coins = (match.black, match.red) if isinstance(match, Match) else ()
    facts = number, variants.player_of(played), *match.scores, *coins
    for name, fact in zip(("turn", "player", *STANDING_FIELDS), facts, strict=False):
        if (written := turn.get(name, int)) != fact:
            raise Refusal(
                f'{turn.place}: "{name}" is {written}, but the turns give {fact}. The file does '
                "not replay: a turn is missing, changed or out of order. Download it again."
            )
    return match
