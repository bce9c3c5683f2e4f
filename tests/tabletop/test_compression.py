import gzip
import re

import pytest
from django.templatetags.static import static

from tabletop import __version__

GZIP = {"Accept-Encoding": "gzip"}


def test_a_page_is_compressed_to_a_length_that_gives_no_secret_away(client, db):
    answers = [client.get("/poker/rules/", headers=GZIP).content for _ in range(10)]
    assert len({gzip.decompress(answer) for answer in answers}) == 1
    assert len({len(answer) for answer in answers}) > 1


def test_a_static_file_is_compressed_and_not_sent_again(client):
    first = client.get(static("css/base.css"), headers=GZIP)
    assert b"body" in gzip.decompress(first.getvalue())
    again = client.get(static("css/base.css"), headers=GZIP | {"If-None-Match": first["ETag"]})
    assert again.status_code == 304


@pytest.mark.parametrize("app", ["carrom", "dealer"])
def test_an_event_stream_is_left_alone(client, records, app):
    response = client.get(f"{records[app].get_absolute_url()}events/", headers=GZIP)
    assert response.text == f"data: {records[app].version}\n\n"


def test_no_page_uses_a_static_file_that_a_browser_kept_from_another_release(client, db):
    addresses = re.findall(r'"(/static/[^"]+)"', client.get("/poker/").text)
    assert {address.split("/")[2] for address in addresses} == {__version__}
