import os

import pytest

from tabletop import environment
from tabletop.core.refusals import Refusal
from tests.sites import Site


@pytest.fixture(autouse=True)
def _forget_the_names_read_here(monkeypatch):
    monkeypatch.setattr(environment, "names_read", set())


@pytest.mark.parametrize(
    ("read", "value", "advice"),
    [
        (environment.flag, "maybe", "on or off"),
        (lambda name: environment.count(name, 5), "1e3", "whole number above 0"),
        (environment.networks, "nginx", "such as 127.0.0.1"),
        (environment.time_zone, "Mars/Olympus", "such as Asia/Kolkata"),
        (environment.origin, "club.example", "like https://example.org"),
        (environment.origin, "https://club.example/games", "no path"),
        (environment.origin, "https://club.example:port", "no path"),
        (environment.postgres, "mysql://db/x", "postgres://user"),
        (environment.postgres, "postgres://db:port/x", "postgres://user"),
        (lambda name: environment.secret_key(name, None), "short", "50 or more"),
        (environment.data_folder, __file__, "a folder you can write to"),
    ],
)
def test_a_wrong_setting_says_how_to_mend_it(monkeypatch, read, value, advice):
    monkeypatch.setenv("SOME_SETTING", value)
    with pytest.raises(Refusal, match=f"SOME_SETTING.*{advice}"):
        read("SOME_SETTING")


def test_a_misspelt_setting_stops_the_start(tmp_path):
    result = Site(tmp_path).run("serve", TABLETOP_PUBLIC_URI="https://club.example")
    assert result.returncode == 2
    assert (
        result.stderr == "TABLETOP_PUBLIC_URI is not a setting. Did you mean TABLETOP_PUBLIC_URL?\n"
    )


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such file modes.")
def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = environment.secret_key("SOME_SETTING", tmp_path)
    assert len(key) >= 50
    assert environment.secret_key("SOME_SETTING", tmp_path) == key
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


def test_with_a_public_https_address_the_deployment_check_is_clean(tmp_path):
    result = Site(tmp_path).run(
        "check", "--deploy", "--fail-level=WARNING", TABLETOP_PUBLIC_URL="https://club.example"
    )
    assert result.stdout == "System check identified no issues (0 silenced).\n", result.stderr


def test_a_database_address_may_name_a_socket_and_add_options(tmp_path):
    url = "postgres://%2Fvar%2FRun/club?options=-c%20search_path%3Dclub"
    printed = Site(tmp_path, DATABASE_URL=url).python(
        "from django.conf import settings; found = settings.DATABASES['default']\n"
        "print(found['HOST'], found['OPTIONS']['options'])"
    )
    assert printed == "/var/Run -c lock_timeout=4s -c search_path=club"
