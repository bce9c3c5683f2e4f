"""Large uploads to a real server, which hands them to real workers."""

import os
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.poker.files import PAIR, slow_file
from tests.sites import Site
from tests.tabletop.test_workers import is_gone, wait_until
from tests.visitors import HttpVisitor

FORM = {"Content-Type": "multipart/form-data; boundary=cut"}
HEAD = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="slow.txt"\r\n\r\n'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), os.environ.get("DATABASE_URL")) as site:
        yield site.serve()


@contextmanager
def uploading(visitor, contents):
    """Gives the connection on which the answer will come. After the block, the visitor has left."""
    with visitor.connect() as connection:
        body = HEAD + contents + b"\r\n--cut--\r\n"
        connection.request("POST", "/poker/", body, visitor.headers | FORM)
        yield connection


def count(server, table):
    if url := server.site.environment.get("DATABASE_URL"):
        import psycopg

        connection = psycopg.connect(url)
    else:
        connection = sqlite3.connect(server.site.folder / "data" / "tabletop.sqlite3")
    with closing(connection):
        return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def is_empty(server):
    return not any(count(server, t) for t in ("poker_handfile", "poker_block", "tabletop_job"))


def busy_worker(server):
    """Wait until part of a file is stored, and give the process that has the upload open."""
    wait_until(lambda: count(server, "poker_block"))
    [worker] = [
        child
        for child in psutil.Process(server.process.pid).children()
        if any(".upload" in file.path for file in child.open_files())
    ]
    return worker


def test_a_second_upload_waits_for_the_first_and_both_can_be_cancelled(server):
    visitor = HttpVisitor(server.port)

    def jobs():
        return visitor.get("/jobs/").text

    with uploading(visitor, slow_file()) as running:
        wait_until(lambda: re.search(r"\b[1-9]\d?% done: Naming slow.txt", jobs()))
        with uploading(visitor, PAIR * 5000) as waiting:
            wait_until(lambda: "Waiting to start" in jobs())
            cancels = re.findall(r'action="(/jobs/\d+/cancel/)"', jobs())
            for cancel, upload in zip(reversed(cancels), [waiting, running], strict=True):
                visitor.post(cancel)
                assert b"That was cancelled" in upload.getresponse().read()
    assert is_empty(server)


def test_a_visitor_who_leaves_stops_the_job(server):
    with uploading(HttpVisitor(server.port), slow_file()):
        worker = busy_worker(server)
    assert wait_until(lambda: is_gone(worker.pid) and is_empty(server))


def test_a_worker_that_dies_leaves_nothing_and_the_next_file_is_named(server):
    visitor = HttpVisitor(server.port)
    with uploading(visitor, slow_file()) as upload:
        busy_worker(server).kill()
        assert b"stopped. Nothing was changed" in upload.getresponse().read()
    assert is_empty(server)

    result = visitor.post("/poker/", sample="random", kind="holdem", count=10_000)
    assert "10,000 showdowns" in visitor.get(result.headers["Location"]).text
    visitor.post(f"{result.headers['Location']}delete/")


def test_uploads_at_one_moment_cannot_pass_the_storage_limit_together(site):
    site.environment["TABLETOP_MAX_STORED_MIB"] = "1"
    server, two_fifths = site.serve(), PAIR * (2**20 * 2 // 5 // len(PAIR))

    def upload(_):
        return HttpVisitor(server.port).upload("/poker/", two_fifths).status

    with ThreadPoolExecutor(6) as threads:
        assert sorted(threads.map(upload, range(6))) == [302] * 2 + [413] * 4
    assert count(server, "poker_handfile") == 2


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM to catch.")
def test_a_server_that_is_stopped_or_killed_in_an_upload_leaves_no_temporary_file(site):
    server = site.serve()

    def temporary_files():
        return list((site.folder / "data" / "uploads").glob("*/*"))

    with uploading(HttpVisitor(server.port), slow_file()) as upload:
        busy_worker(server)
        server.process.terminate()
        answer = upload.getresponse()
        assert (answer.status, b"stopping or restarting" in answer.read()) == (503, True)
    server.process.wait()
    assert is_empty(server)
    assert temporary_files() == []

    server.kill()
    server.start()
    with uploading(HttpVisitor(server.port), slow_file()):
        wait_until(temporary_files)
        server.kill()
    server.start()
    assert temporary_files() == []
