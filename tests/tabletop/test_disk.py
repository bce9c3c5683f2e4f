"""On SQLite, uploads leave room for play."""

import errno
import shutil
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.db import connection
from pytest_django.asserts import assertContains

from poker.models import Block, HandFile
from tabletop.models.disk import KEPT_FOR_PLAY

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite's disk is ours.")


@pytest.fixture
def free(monkeypatch, transactional_db):
    """Sets how many bytes the disk has free each time that it is asked. The last holds."""

    def set_to(*sizes):
        left = list(sizes)

        def disk_usage(_):
            return SimpleNamespace(free=left.pop(0) if len(left) > 1 else left[0])

        monkeypatch.setattr(shutil, "disk_usage", disk_usage)

    return set_to


def upload(client):
    file = SimpleUploadedFile("hands.txt", b"3H JS 3C 7C 5D\n" * 100)
    return client.post("/poker/", {"file": file})


@pytest.mark.parametrize(
    "sizes", [[KEPT_FOR_PLAY // 4], [10**9, KEPT_FOR_PLAY // 4]], ids=["at once", "part of the way"]
)
def test_an_upload_that_will_not_fit_is_refused_and_leaves_nothing(client, free, sizes):
    free(*sizes)
    assertContains(upload(client), "no room for this")
    assert (HandFile._base_manager.count(), Block.objects.count()) == (0, 0)
    assert client.get("/healthz").status_code == 200
    free(10**9)
    assert upload(client).status_code == 302


def test_health_fails_while_the_disk_is_full(client, free):
    free(0)
    assertContains(client.get("/healthz"), "disk full", status_code=503)


def test_a_large_upload_is_not_copied_to_a_disk_that_it_would_fill(
    client, free, settings, tmp_path
):
    settings.FILE_UPLOAD_TEMP_DIR, settings.FILE_UPLOAD_MAX_MEMORY_SIZE = tmp_path, 100
    free(KEPT_FOR_PLAY + 100)
    assertContains(upload(client), "no room for this", status_code=413)


def test_a_copy_that_fills_the_disk_is_removed(client, db, settings, tmp_path, monkeypatch):
    settings.FILE_UPLOAD_TEMP_DIR, settings.FILE_UPLOAD_MAX_MEMORY_SIZE = tmp_path, 100
    disk_full = Mock(side_effect=OSError(errno.ENOSPC, "No space left on device"))
    monkeypatch.setattr(TemporaryFileUploadHandler, "receive_data_chunk", disk_full)
    assertContains(upload(client), "disk is full", status_code=503)
    assert list(tmp_path.iterdir()) == []
