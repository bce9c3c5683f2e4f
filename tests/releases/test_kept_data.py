"""What each release stored must open, whole, in this one."""

import gzip
import json
from pathlib import Path

import pytest

from tabletop import __version__
from tests.releases.reading import everything_shown, tables_in
from tests.sites import Site

KEPT = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.jsonl.gz"))
each_release = pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.name)


def parsed(shown):
    """PostgreSQL keeps JSON's values, but not the order of its keys."""
    return {
        path: json.loads(text) if path.endswith("/json/") else text for path, text in shown.items()
    }


def check_every_record(site, kept):
    expected = json.loads(gzip.decompress((kept / "shown.json.gz").read_bytes()))
    assert parsed(everything_shown(site.serve(), kept)) == parsed(expected)

    site.run("backup", "now.gz").check_returncode()
    now = tables_in(site.folder / "now.gz")
    for table, rows in tables_in(kept / "backup.jsonl.gz").items():
        for row, present in zip(rows, now[table][: len(rows)], strict=True):
            assert {column: present[column] for column in row} == row, table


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


@each_release
def test_its_backup_is_restored(kept, site):
    site.run("restore", kept / "backup.jsonl.gz").check_returncode()
    check_every_record(site, kept)
