"""Every route that docs/public.md lists answers with what it promises."""

import pytest

from dealer.models import Dealing
from dealer.rules.games import GAMES
from tests.carrom.factories import play
from tests.dealer.factories import RefereedTableFactory, play_out
from tests.test_manual import listed

ROUTES = [route for row in listed("Routes") for route in row]
CONTENT_TYPES = {
    "text": "text/plain",
    "phh": "text/plain",
    "original": "text/plain",
    "csv": "text/csv",
    "invalid": "text/csv",
    "standings": "text/csv",
    "results": "text/csv",
    "json": "application/json",
    "healthz": "application/json",
}


@pytest.mark.parametrize("route", ROUTES)
def test_a_public_route_gives_its_page_or_download(route, people, records, admin_client):
    play(records["carrom"], "1")
    table = records["dealer"]
    Dealing(table).return_cards(table.version)
    if "phh" in route:
        records["dealer"] = RefereedTableFactory(game=GAMES["holdem"], players=2)
        play_out(records["dealer"])
    url = route
    if "LINK" in route:
        record = records[route.partition("/LINK")[0].rpartition("/")[2]]
        url = url.replace("LINK", record.link)
    if "KEY" in route:
        url = url.replace("KEY", record.seating[0].key)
    response = admin_client.get(url)
    kind = CONTENT_TYPES.get(route.partition("?")[0].strip("/").rpartition("/")[2], "text/html")
    assert (response.status_code, response["Content-Type"].partition(";")[0]) == (200, kind)
