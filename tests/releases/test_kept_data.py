"""What each release stored must open, whole, in this one, as judged by the public surface."""

import gzip
import json
from pathlib import Path

import pytest

from tabletop import __version__
from tabletop.core import tokens
from tests.releases.comparing import released_part
from tests.releases.reading import TOKEN, everything_shown, tables_in
from tests.sites import Site
from tests.visitors import HttpVisitor

KEPT = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.jsonl.gz"))
each_release = pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.name)
HISTORY_LEADS_TO_THE_PRESENT = """
from dealer.models import Round
rounds = Round.objects.filter(finished_at=None)
print({list(round.replay())[-1].state.places == round.session.state.places for round in rounds})
"""


def format_of(path):
    name = path.split("/")[-2]
    if path.startswith("/dealer/"):
        return "text" if name == "phh" else "record"  # A shuffle's record may gain nothing.
    if path.startswith("/carrom/") and name == "text":
        return "game file"
    return "csv" if name in ("invalid", "standings", "results") else name


def check_every_record(site, kept):
    server = site.serve()
    shown = everything_shown(server, kept)
    for path, then in json.loads(gzip.decompress((kept / "shown.json.gz").read_bytes())).items():
        if "/download/" in path:
            now, then = released_part(shown[path], then, format_of(path))
            assert now == then, path
        else:
            assert set(shown[path]) == set(then), path
    check_the_browsers_list(server, tables_in(kept / "backup.jsonl.gz"))
    permissions = "print(*User.objects.get(username='viewer').get_all_permissions())"
    assert site.python(f"from django.contrib.auth.models import User; {permissions}") == (
        "carrom.view_game"
    )


def check_the_browsers_list(server, tables):
    visitor = HttpVisitor(server.port, TOKEN)
    lists = "".join(visitor.get(f"/mine/{app}/").text for app in ("dealer", "carrom"))
    rooms = tables["dealer.dealingsession"] + tables["carrom.game"]
    own = {room["link"] for room in rooms if room["owner"] == tokens.digest(TOKEN)}
    hidden = {row["link"] for row in tables["tabletop.hiddenrecord"]}
    assert {link for link in own if link in lists} == own - hidden


def test_this_release_is_kept_with_every_kind_of_record():
    tables = tables_in(Path(__file__).parent / __version__ / "backup.jsonl.gz")
    empty = [table for table, rows in tables.items() if not rows]
    assert [table for table in empty if not table.startswith(("admin.", "auth."))] == []


@each_release
def test_its_database_is_migrated_and_opens(kept, tmp_path):
    (tmp_path / "data").mkdir()
    database = gzip.decompress((kept / "tabletop.sqlite3.gz").read_bytes())
    (tmp_path / "data/tabletop.sqlite3").write_bytes(database)
    with Site(tmp_path) as site:
        check_every_record(site, kept)
        assert site.python(HISTORY_LEADS_TO_THE_PRESENT) == "{True}"


@each_release
def test_its_backup_is_restored(kept, site):
    site.run("restore", kept / "backup.jsonl.gz").check_returncode()
    check_every_record(site, kept)


@pytest.mark.parametrize(
    ("format", "then", "grown", "broken"),
    [
        ("json", '[{"a": 1}]', '[{"b": 2, "a": 1}]', ['[{"a": 2}]', '[{"b": 1}]', "[]"]),
        ("csv", "a,b\n1,2\n", "a,b,c\n1,2,3\n", ["a,b\n1,3\n", "a,c,b\n1,3,2\n", "a,b\n"]),
        ("game file", "red: 1\n1\n", "red: 1\nnew: x\n1\n", ["red: 2\n1\n", "red: 1\n1\n1\n"]),
    ],
)
def test_an_added_field_passes_and_a_changed_one_does_not(format, then, grown, broken):
    def passes(now):
        now, released = released_part(now, then, format)
        return now == released

    assert [now for now in [grown, *broken] if passes(now)] == [grown]
