import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains

from carrom.models import Game
from poker.models import HandFile
from tabletop.models import Usage
from tabletop.web.limits import network_of

pytestmark = pytest.mark.django_db

HAND = b"3H JS 3C 7C 5D\n"


def upload(client, contents):
    return client.post("/poker/", {"file": SimpleUploadedFile("hands.txt", contents)})


@pytest.mark.parametrize(
    ("url", "fields"),
    [("/carrom/", {"black": 9, "red": 1}), ("/dealer/", {}), ("/poker/", {"sample": "example"})],
)
def test_one_address_may_make_only_so_many_records_an_hour(client, settings, url, fields):
    settings.NEW_RECORDS_PER_HOUR = 1
    assert client.post(url, fields).status_code == 302
    refused = client.post(url, fields, headers={"X-Forwarded-For": "203.0.113.9"})
    assertContains(refused, "in an hour. Try again in", status_code=429)
    assert 0 < int(refused["Retry-After"]) <= 3600
    assert client.post(url, fields, REMOTE_ADDR="203.0.113.9").status_code == 302


def test_a_new_hour_starts_a_new_count_and_drops_the_old():
    assert [Usage.objects.spend("new", "here", hour, 1, limit=1) for hour in (7, 7, 8)] == [
        True,
        False,
        True,
    ]
    assert Usage.objects.get().hour == 8


def test_an_ipv6_subscriber_counts_as_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:1::1")
    assert network_of("::ffff:203.0.113.9") == "203.0.113.9"


@pytest.mark.parametrize(
    ("setting", "status"), [("MAX_STORED_BYTES", 413), ("UPLOAD_BYTES_PER_HOUR", 429)]
)
def test_uploads_stop_at_the_limits_on_bytes(client, settings, setting, status):
    setattr(settings, setting, 3 * len(HAND))
    assert upload(client, 2 * HAND).status_code == 302
    assertContains(upload(client, 2 * HAND), "MiB of uploads", status_code=status)
    assert HandFile.objects.count() == 1


def test_a_full_store_still_allows_games(client, settings):
    settings.MAX_STORED_BYTES = 1
    client.post("/carrom/", {"black": 9, "red": 1})
    assert Game.objects.exists()


def test_a_request_past_the_upload_limit_is_refused_by_its_length(client):
    response = client.post("/poker/", CONTENT_LENGTH=str(200 * 2**20))
    assertContains(response, "up to 100 MiB", status_code=413)


def test_failed_sign_ins_are_limited_and_good_ones_are_not(client, admin_user, settings):
    def sign_in(password):
        return client.post(
            "/admin/login/?next=/admin/", {"username": "admin", "password": password}
        )

    settings.SIGN_INS_PER_HOUR = 2
    attempts = ["password", "password", "password", "wrong", "wrong", "password"]
    assert [sign_in(password).status_code for password in attempts] == [
        302,
        302,
        302,
        200,
        200,
        429,
    ]
