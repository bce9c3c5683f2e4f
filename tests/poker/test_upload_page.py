from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from pytest_django.asserts import assertContains, assertRedirects

from poker.models import Block, HandFile
from poker.rules import HandName, Kind
from tabletop.core.refusals import Refusal
from tabletop.models import Job
from tests.poker.files import PAIR, text_in_the_box, words_on, workbook

pytestmark = pytest.mark.django_db

HAND = "3H JS 3C 7C 5D"


def file_of(contents, name="hands.txt"):
    return {"file": SimpleUploadedFile(name, contents)}


@pytest.mark.parametrize("path", ["/poker/", "/poker/rules/"])
def test_the_ten_hands_are_shown(client, path):
    response = client.get(path)
    for name in HandName:
        assertContains(response, f"<strong>{name}</strong>")


def test_an_upload_is_stored_for_its_browser(new_client):
    client = new_client()
    response = client.post("/poker/", file_of(f"{HAND}\r\n".encode("utf-16"), "Fri\u202eday.txt"))
    hand_file = HandFile.objects.get()
    assertRedirects(response, hand_file.get_absolute_url())
    assert (hand_file.name, hand_file.summary) == ("Friday.txt", "1 hand")
    assertContains(client.get("/"), hand_file.get_absolute_url())
    assert hand_file.link not in new_client().get("/poker/").text


@pytest.mark.parametrize(
    "contents",
    [workbook(["Player", "Hand"], ["Zoë", HAND]), f'[{{"cards": "{HAND}"}}]'.encode()],
    ids=["workbook", "JSON"],
)
def test_workbooks_and_json_are_read(client, contents):
    page = client.post("/poker/", file_of(contents), follow=True)
    assert "One pair, threes, jack, seven and five kickers" in words_on(page)


def test_pasted_hands_keep_their_line_numbers(client):
    response = client.post("/poker/", {"text": f"\r\n\r\n{HAND} AS", "kind": "best"}, follow=True)
    assertContains(response, 'id="line-3"')


@pytest.mark.parametrize("kind", Kind)
def test_there_is_an_example_and_a_random_file_of_each_kind(client, kind):
    client.post("/poker/", {"sample": "example", "kind": kind})
    client.post("/poker/", {"sample": "random", "kind": kind, "count": 100})
    example, random = HandFile.objects.filter(kind=kind).order_by("pk")
    assert example.hand_count >= 3
    assert (random.hand_count, random.invalid_count, random.notice_count) == (100, 0, 0)


@pytest.mark.parametrize(
    ("contents", "fields", "message"),
    [
        (None, {}, "Choose a file or paste some hands"),
        (None, {"text": "A title"}, "No hand was found"),
        (None, {"text": HAND, "kind": "stud"}, "Select a valid choice"),
        (None, {"sample": "random", "count": 10**9}, "Select a valid choice"),
        (b"", {}, "That file is empty"),
        (b"\n# nothing\n", {}, "hands.txt: No hand was found"),
        (b"%PDF-1.7", {}, "hands.txt: This is a PDF"),
        (bytes(range(256)), {}, "binary data"),
        (b"x" * 70_000, {}, "Line 1 is too long"),
        (HAND.encode(), {"text": HAND}, "not both"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_explained_and_stores_nothing(client, contents, fields, message):
    response = client.post("/poker/", fields | ({} if contents is None else file_of(contents)))
    assertContains(response, message)
    assert not HandFile._base_manager.exists()


@pytest.mark.parametrize(("excess", "status"), [(1, 200), (2**20, 413)])
def test_a_file_over_the_limit_is_refused(client, settings, excess, status):
    settings.MAX_UPLOAD_BYTES = 2**20
    response = client.post("/poker/", file_of(b"\n" * (2**20 + excess)))
    assertContains(response, "An upload may be up to 1 MiB", status_code=status)


def test_uploads_count_toward_the_hourly_limit(client, settings):
    settings.NEW_RECORDS_PER_HOUR = 1
    statuses = [client.post("/poker/", {"text": HAND}).status_code for _ in range(2)]
    assert statuses == [302, 429]


@pytest.mark.parametrize(
    ("text", "limits", "status"),
    [
        ("\nA title", {}, 200),
        (HAND, {"UPLOAD_BYTES_PER_HOUR": 1}, 429),
        (HAND, {"MAX_STORED_BYTES": 1}, 413),
    ],
)
def test_a_refused_paste_stays_in_its_box(client, settings, text, limits, status):
    for name, value in limits.items():
        setattr(settings, name, value)
    response = client.post("/poker/", {"text": text})
    assert (response.status_code, text_in_the_box(response)) == (status, text)
    assert ("Retry-After" in response) == (status == 429)


def test_what_a_killed_server_left_does_not_keep_the_site_full(client, settings):
    yesterday = timezone.now() - timedelta(days=1)
    HandFile(kind=Kind.FIVE, size=settings.MAX_STORED_BYTES, updated_at=yesterday).save()
    assert client.post("/poker/", {"text": HAND}).status_code == 302


@pytest.mark.parametrize(
    ("form", "hands", "jobs"),
    [
        (lambda: {"text": HAND}, 1, 0),
        (lambda: {"sample": "random", "count": 100}, 100, 0),
        (lambda: {"sample": "random", "count": 10_000, "kind": "omaha"}, 10_000, 1),
        (lambda: file_of(workbook([HAND])), 1, 1),
        (lambda: file_of(PAIR * 5000), 5000, 1),
        (lambda: file_of(PAIR * 200_000), 200_000, 1),
    ],
    ids=["a paste", "a few random", "many random", "a workbook", "in memory", "on disk"],
)
def test_only_a_little_text_is_named_without_a_worker(client, worker, form, hands, jobs):
    client.post("/poker/", form())
    assert (HandFile.objects.get().hand_count, worker.jobs) == (hands, jobs)


def test_a_cancelled_upload_stores_nothing(client, worker):
    def cancel_first(job):
        Job.objects.all().delete()
        return job()

    worker.around = cancel_first
    assertContains(client.post("/poker/", file_of(PAIR * 5000)), "That was cancelled")
    assert not HandFile._base_manager.exists()


def test_a_worker_that_dies_leaves_nothing(client, worker):
    def die_part_way(job):
        HandFile._base_manager.get().blocks.create(series="hands", number=0, data=b"")
        raise Refusal("The worker died.")

    worker.around = die_part_way
    assertContains(client.post("/poker/", file_of(PAIR * 5000)), "The worker died")
    assert not HandFile._base_manager.exists()
    assert not Block.objects.exists()
