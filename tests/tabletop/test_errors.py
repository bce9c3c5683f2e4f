import errno
import logging
from contextlib import contextmanager
from unittest.mock import Mock

import pytest
from django.db import DatabaseError, OperationalError, connection
from django.db.models.signals import post_save
from pytest_django.asserts import assertContains

from carrom.models import Game, Turn
from tabletop.core.logs import DiscreetFormatter
from tabletop.core.tokens import new_token
from tests.carrom.factories import GameFactory


def failing_with(error):
    return connection.execute_wrapper(Mock(side_effect=error))


@contextmanager
def failing_once_a_turn_is_written(error):
    def fail(**_):
        raise error

    post_save.connect(fail, Turn)
    try:
        yield
    finally:
        post_save.disconnect(fail, Turn)


def test_an_unknown_link_says_what_to_check(client, db):
    for link in new_token(), "cut-sho":
        assertContains(client.get(f"/carrom/{link}/"), "whole link was copied", status_code=404)


def test_an_unknown_host_names_the_setting(client):
    response = client.get("/", headers={"host": "elsewhere.example"})
    assertContains(response, "TABLETOP_ALLOWED_HOSTS", status_code=400)


def test_a_fault_of_ours_gets_a_styled_page(client, db):
    client.raise_request_exception = False
    with failing_with(ZeroDivisionError()):
        assertContains(client.get("/"), "the log has the cause", status_code=500)


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OperationalError("database or disk is full"), "disk is full"),
        (OperationalError("could not extend file: No space left on device"), "disk is full"),
        (OSError(errno.ENOSPC, "No space left on device"), "disk is full"),
        (OperationalError("database is locked"), "locked by another program"),
        (OperationalError("canceling statement due to lock timeout"), "locked by another"),
        (DatabaseError("database disk image is malformed"), "restore a backup"),
        (OperationalError("server closed the connection"), "cannot be reached"),
    ],
)
def test_storage_that_fails_in_a_move_gives_a_503_and_half_writes_nothing(new_client, error, cause):
    client = new_client()
    game = GameFactory(creator=client.visitor)
    with failing_once_a_turn_is_written(error):
        response = client.post(f"{game.get_absolute_url()}play/", {"version": 1, "outcome": 1})
    assertContains(response, cause, status_code=503)
    assert (Turn.objects.count(), Game.objects.get().version) == (0, 1)


def test_health_reports_on_the_database(client, db):
    assert client.get("/healthz").json() == {"status": "ok", "database": connection.vendor}
    with failing_with(OperationalError("gone")):
        assertContains(client.get("/healthz"), "unavailable", status_code=503)


def test_logs_hide_links_even_when_mistyped():
    token = new_token()
    record = logging.makeLogRecord(
        {"msg": f"Not Found: /carrom/{token[:-1]}/seat/{token.upper()}x/ '{token}'"}
    )
    assert DiscreetFormatter().format(record).endswith("/carrom/[hidden]/seat/[hidden]/ '[hidden]'")


def test_logs_hide_a_link_in_a_query():
    record = logging.makeLogRecord({"msg": f"?next=%2Fcarrom%2F{new_token()}%2F"})
    assert DiscreetFormatter().format(record).endswith("%2Fcarrom%2F[hidden]%2F")


def test_only_a_fault_of_ours_logs_a_traceback(client, db, caplog):
    client.raise_request_exception = False
    assert client.get(f"/first-admin/{new_token()}/").status_code == 403
    with failing_with(ZeroDivisionError()):
        client.get("/")
    logged = [DiscreetFormatter().format(record) for record in caplog.records]
    assert ["Traceback" in text for text in logged] == [False, True]
