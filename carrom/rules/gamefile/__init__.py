"""Reads game files: text that people write, and the CSV and JSON that a stored game gives."""

import re
from collections.abc import Mapping
from io import BytesIO
from typing import Any, BinaryIO

from carrom.rules.gamefile import downloads, tables
from carrom.rules.gamefile.contents import GameFile, Notice
from carrom.rules.gamefile.lines import read_line
from carrom.rules.gamefile.text import read_text
from carrom.rules.gamefile.writing import write_game_file
from tabletop.core.textfiles import UnreadableFile, read_blocks

__all__ = ["GameFile", "Notice", "read_game_file", "write_game_file"]

MIB = 1024 * 1024
MAX_TEXT_MIB = 1
MAX_CSV_MIB = 4
MAX_JSON_MIB = 16  # A game played on screen holds the motion of every shot.
MARKDOWN_FENCE = re.compile(rb"^```\w*$", re.MULTILINE)


def read_game_file(stream: BinaryIO, overrides: Mapping[str, Any] | None = None) -> GameFile:
    """Raise ``Refusal`` if the file cannot be read, or could be read in two ways.

    ``overrides`` are fields of ``Setup`` that win over the file's own settings.
    """
    saved = stream.read(MAX_JSON_MIB * MIB + 1)
    # An overlong file is refused below, once its start has shown what kind it is.
    wanted = saved[:MIB] if len(saved) > MAX_JSON_MIB * MIB else saved
    utf8 = b"".join(read_blocks(BytesIO(wanted), longest_line=3 * len(wanted)))
    utf8 = MARKDOWN_FENCE.sub(b"", utf8)
    game = GameFile(overrides=dict(overrides or {}))
    if downloads.is_json(utf8):
        _check_size(saved, "A JSON game", MAX_JSON_MIB)
        downloads.read_json(utf8, game)
    elif (header := tables.find_header(text := utf8.decode())) and downloads.is_csv(header):
        _check_size(saved, "A CSV game", MAX_CSV_MIB)
        downloads.read_csv(text, header, game)
    else:
        _check_size(saved, "A game file", MAX_TEXT_MIB)
        typed = enumerate(header.above if header else text.split("\n"), start=1)
        lines = [read_line(number, line) for number, line in typed if line]
        read_text([*lines, *tables.as_lines(text, header)] if header else lines, game)
    game.tell_names_apart()
    game.notices.sort(key=lambda notice: notice.line)
    return game


def _check_size(saved: bytes, what: str, max_mib: int) -> None:
    if len(saved) > max_mib * MIB:
        raise UnreadableFile(f"{what} may be up to {max_mib} MiB, and this one is larger.")
