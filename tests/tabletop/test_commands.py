import shlex
import subprocess
import sys
from datetime import timedelta
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command, get_commands, load_command_class
from django.utils import timezone

from carrom.models import Game, Turn
from tabletop import __version__
from tabletop.models import record_models
from tests.carrom.factories import GameFactory
from tests.sites import CHECKOUT, MANAGE, Site

COMMANDS = sorted(name for name, app in get_commands().items() if app == "tabletop")


def output_of(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("name", COMMANDS)
def test_every_commands_help_has_an_example(name):
    parser = load_command_class("tabletop", name).create_parser("tabletop", name)
    assert f"tabletop {name}" in parser.format_help().partition("example:")[2]


def test_version(tmp_path):
    assert Site(tmp_path).run("--version").stdout == f"tabletop {__version__}\n"


@pytest.mark.parametrize("command", ["poker", "deal", "carrom"])
def test_the_plain_commands_load_no_django_and_write_nothing(tmp_path, command):
    site = Site(tmp_path, program=[sys.executable, "-X", "importtime", MANAGE[1]])
    result = site.run(command, stdin="AH KH QH JH TH\n")
    assert result.stdout
    assert "tabletop.cli" in result.stderr
    assert "django" not in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_the_rules_work_in_a_bare_interpreter():
    code = "import sys, poker.rules, dealer.rules, carrom.rules; print('django' in sys.modules)"
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=CHECKOUT, text=True) == "False\n"
    )


def test_a_closed_pipe_ends_quietly():
    arguments = [*MANAGE, "poker", "--random", "1000000"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="This needs Linux's /dev/full.")
@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("carrom <&-", 1, ""),
        ("deal >&-", 0, ""),
        ("deal >/dev/full", 2, "No space left on device\n"),
    ],
)
def test_closed_or_full_streams_give_no_traceback(line, status, said):
    result = subprocess.run(
        f"{shlex.join(MANAGE)} {line}", shell=True, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr.rpartition(": ")[2]) == (status, said)


def test_createsuperuser_works_before_the_first_serve(site):
    result = site.run("createsuperuser", "--noinput", "--username=keeper", "--email=a@club.example")
    assert result.stdout == "Superuser created successfully.\n", result.stderr


@pytest.mark.parametrize("command", ["migrate", "demo"])
def test_a_file_that_is_no_database_is_named(tmp_path, command):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/tabletop.sqlite3").write_text("not a database" * 100)
    result = Site(tmp_path).run(command)
    assert (result.returncode, result.stderr.endswith("tabletop.sqlite3.\n")) == (2, True)


def test_a_migration_that_is_cut_short_leaves_no_table_behind(site):
    cut_short = """
from unittest.mock import patch
from django.db import connection
from tabletop.storage.database import migrate
with patch("django.db.migrations.recorder.MigrationRecorder.record_applied", side_effect=EOFError):
    try:
        migrate()
    except EOFError:
        print(connection.introspection.table_names())
"""
    assert site.python(cut_short) == "[]"


def test_a_game_file_is_saved_with_its_link(transactional_db, tmp_path):
    (tmp_path / "game.txt").write_text("3 6 2")
    out = output_of("carrom", str(tmp_path / "game.txt"), "--save")
    assert f"http://127.0.0.1:8000{Game.objects.get(score_1=5).get_absolute_url()}\n" in out
    assert out.endswith("Score: Player 1: 5 Player 2:0\n")


def test_demo_fills_every_game_with_marked_examples(transactional_db):
    assert "Example games: 3" in output_of("demo", "--games=3", "--seed=1")
    for model in record_models():
        assert set(model.objects.values_list("is_example", flat=True)) == {True}


def test_prune_shows_what_it_would_delete_and_deletes_only_with_yes(transactional_db, records):
    fresh = GameFactory(played="1")
    old = GameFactory(played="1 1", names=("Lynx", "Ibex"))
    for record in [old, *records.values()]:
        type(record).objects.filter(pk=record.pk).update(updated_at=timezone.now() - timedelta(31))

    out = output_of("prune", "--older-than=30")
    assert "Games: 2" in out
    assert "Lynx v Ibex" in out
    assert sum(model.objects.count() for model in record_models()) == 7

    output_of("prune", "--older-than=30", "--yes")
    assert [record for model in record_models() for record in model.objects.all()] == [fresh]
    assert Turn.objects.count() == 1
