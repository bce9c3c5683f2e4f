"""Reads every record of a kept release back from a running server."""

import gzip
import json
import re

from tabletop.core import tokens
from tests.visitors import HttpVisitor

TOKEN = "a" * tokens.LENGTH  # The browser that has seats in a kept database.
POKER_DOWNLOADS = ["text", "csv", "json", "invalid", "original"]


def tables_in(backup):
    tables, rows, columns = {}, [], []
    for line in map(json.loads, gzip.decompress(backup.read_bytes()).splitlines()):
        if isinstance(line, list):
            rows.append(dict(zip(columns, line, strict=True)))
        elif "table" in line:
            rows, columns = tables.setdefault(line["table"], []), line["columns"]
    return tables


def _has_a_record(round):
    return bool(round["finished_at"] and (not round.get("hides_hands") or round["revealed_at"]))


def _has_chips(round):
    return bool(round["finished_at"] and round.get("has_referee") and round["game_key"] == "holdem")


def everything_shown(server, kept):
    """By path: each download's text, and the cards and coins that each page shows."""
    tables, visitor = tables_in(kept / "backup.jsonl.gz"), HttpVisitor(server.port, TOKEN)
    pages, downloads = [], []
    for file in tables["poker.handfile"]:
        pages += [f"/poker/{file['link']}/", f"/poker/{file['link']}/?order=strength"]
        downloads += [f"/poker/{file['link']}/download/{name}/" for name in POKER_DOWNLOADS]
    tables_by_id = {
        table["id"]: f"/dealer/{table['link']}/" for table in tables["dealer.dealingsession"]
    }
    pages += tables_by_id.values()
    for round in tables["dealer.round"]:
        pages.append(f"{tables_by_id[round['session_id']]}rounds/{round['number']}/")
        downloads += [f"{pages[-1]}download/json/"] * _has_a_record(round)
        downloads += [f"{tables_by_id[round['session_id']]}download/phh/"] * _has_chips(round)
    for game in tables["carrom.game"]:
        pages += [f"/carrom/{game['link']}/", f"/carrom/{game['link']}/replay/?turn=1"]
        downloads += [
            f"/carrom/{game['link']}/download/{name}/" for name in ("text", "csv", "json")
        ]
    clubs = {club["id"]: f"/carrom/clubs/{club['link']}/" for club in tables.get("carrom.club", [])}
    evenings = [
        f"{clubs[evening['club_id']]}evenings/{evening['number']}/"
        for evening in tables.get("carrom.evening", [])
    ]
    for page in [*clubs.values(), *evenings]:
        pages.append(page)
        downloads += [f"{page}download/{name}/" for name in ("standings", "results")]

    def text_of(path):
        answer = visitor.get(path)
        assert answer.status == 200, path
        return answer.text

    shown = {path: re.findall(r'data-(?:card|coin)="(\w+)"', text_of(path)) for path in pages}
    return shown | {path: text_of(path) for path in downloads}
