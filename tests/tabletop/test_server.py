"""The real server, spoken to over loopback."""

import os
import signal
import socket
import sqlite3
from contextlib import ExitStack, closing

import pytest
from django.templatetags.static import static

from tests.sites import Site
from tests.visitors import HttpVisitor

LIMITS = {"TABLETOP_MAX_UPLOAD_MIB": "1", "TABLETOP_MAX_STREAMS": "5"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), os.environ.get("DATABASE_URL"), **LIMITS) as site:
        yield site.serve()


@pytest.fixture
def visitor(server):
    return HttpVisitor(server.port)


def test_a_stream_sends_the_present_version_and_then_each_change(visitor):
    game = visitor.new_game(opponent="here")
    with visitor.listening(game) as versions:
        assert next(versions) == 0
        visitor.act(f"{game}play/", version=0, outcome=1)
        assert next(filter(None, versions)) == 1


def test_a_change_by_another_process_reaches_an_open_stream(server, visitor):
    game = visitor.new_game()
    with visitor.listening(game) as versions:
        server.site.python("from carrom.models import Game; Game.objects.latest('pk').join('x')")
        assert next(filter(None, versions)) == 1


def test_stalled_uploads_and_idle_connections_hold_nobody_up(server, visitor):
    with ExitStack() as stack:
        for start in [b"", b"POST /poker/ HTTP/1.1\r\nContent-Length: 500000\r\n\r\nAH"] * 20:
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(start)
        assert visitor.upload("/poker/", b"3H JS 3C 7C 5D\n" * 30_000).status == 302


def test_browsers_that_never_read_hold_nobody_up(server, visitor):
    large_file = static("admin/js/vendor/jquery/jquery.js")
    assert visitor.get(large_file).status == 200
    request = f"GET {large_file} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    with ExitStack() as stack:
        for _ in range(8):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            connection.sendall(request * 40)
        assert [visitor.get("/").status for _ in range(50)] == [200] * 50


@pytest.mark.parametrize("kind", ["text/plain; charset=hex", "a/b; x*=bogus''%41"])
def test_an_odd_content_type_is_no_crash(visitor, kind):
    assert (
        visitor.request("GET", "/mine/carrom/?page=%31a", None, {"Content-Type": kind}).status
        == 200
    )


def test_an_oversized_upload_is_refused_before_it_is_sent(visitor):
    answer = visitor.request("POST", "/poker/", headers={"Content-Length": str(10**12)})
    assert (answer.status, "up to 1 MiB" in answer.text) == (413, True)


def test_an_oversized_upload_of_unstated_length_is_cut_off(visitor):
    assert visitor.request("POST", "/poker/", iter([b"x" * 1_200_000])).status == 413


def test_the_log_holds_no_link(server, visitor):
    game = visitor.new_game()
    assert visitor.get(f"{game}seat/{'a' * 26}/").status == 403
    assert "/carrom/[hidden]/seat/[hidden]/" in server.log
    assert game not in server.log


def test_a_taken_port_is_named(server):
    result = server.site.run("serve", "--port", server.port)
    assert (result.returncode, f"Port {server.port} is already in use" in result.stderr) == (
        2,
        True,
    )


def test_past_the_limit_on_streams_pages_are_told_to_poll(server, visitor):
    game = visitor.new_game()
    with ExitStack() as stack:
        for listener in [visitor] * 3:
            next(stack.enter_context(listener.listening(game)))
        assert visitor.get(f"{game}events/").text == "data: 0\n\n"  # This browser's fourth tab.
        for _ in range(2):
            next(stack.enter_context(HttpVisitor(server.port).listening(game)))
        assert HttpVisitor(server.port).get(f"{game}events/").status == 429
        assert HttpVisitor(server.port).get(f"{game}events/?poll").status == 200


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send another process a Ctrl-C.")
def test_on_sqlite_one_server_copies_before_an_upgrade_and_stops_quietly(tmp_path):
    with Site(tmp_path) as site:
        site.run("migrate", "auth")
        server = site.serve()
        [copy] = (tmp_path / "data").glob("before-upgrade-*.sqlite3")
        with closing(sqlite3.connect(copy)) as database:
            apps = {app for [app] in database.execute("SELECT app FROM django_migrations")}
        assert apps == {"auth", "contenttypes"}

        assert "Another server is using" in site.run("serve", "--port", 0).stderr

        visitor = HttpVisitor(server.port)
        with visitor.listening(visitor.new_game()) as versions:
            next(versions)
            server.process.send_signal(signal.SIGINT)
            server.process.wait()
        assert server.log == f"The database as it was before this upgrade is in {copy}\n"
