import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains, assertRedirects

from poker.models import HandFile
from poker.rules import HandName, Kind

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


def test_pasted_hands_keep_their_line_numbers(client):
    response = client.post("/poker/", {"text": f"\r\n\r\n{HAND} AS", "kind": "best"}, follow=True)
    assertContains(response, 'id="line-3"')


@pytest.mark.parametrize("kind", Kind)
def test_there_is_an_example_and_a_random_file_of_each_kind(client, kind):
    client.post("/poker/", {"sample": "example", "kind": kind})
    client.post("/poker/", {"sample": "random", "kind": kind, "count": 100})
    example, random = HandFile.objects.filter(kind=kind).order_by("pk")
    assert example.hand_count > 3
    assert (random.hand_count, random.invalid_count, random.notice_count) == (100, 0, 0)


@pytest.mark.parametrize(
    ("contents", "fields", "message"),
    [
        (None, {}, "Choose a file or paste some hands"),
        (None, {"text": "A title"}, "No hand was found"),
        (None, {"text": HAND, "kind": "omaha"}, "Select a valid choice"),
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
