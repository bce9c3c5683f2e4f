"""Tries every route as each kind of person."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from carrom.models import Player
from carrom.models.roles import ORGANISER, PLAYER_OR_ORGANISER
from dealer.models.roles import DEALER, PLAYER_OR_DEALER
from tabletop.core.tokens import new_token
from tabletop.models import ANYONE, LINK_HOLDER, OWNER, PLAYER
from tests.tabletop.routes import all_routes

ROUTES = list(all_routes())
LINKED = [route for route in ROUTES if "<token:link>" in route.pattern]
KEPT_OUT = {
    LINK_HOLDER: [],
    PLAYER: ["watcher"],
    PLAYER_OR_DEALER: ["watcher"],
    PLAYER_OR_ORGANISER: ["watcher"],
    OWNER: ["watcher", "other player"],
    ORGANISER: ["watcher", "other player"],
    DEALER: ["watcher", "other player"],
}


def address(route, link, key=None):
    values = {
        "token:link": link,
        "token:key": key or new_token(),
        **dict.fromkeys(["int:number", "int:game_id", "int:page", "int:version", "int:start"], "1"),
        "int:player_id": str(Player.objects.earliest("pk").pk),
        "slug:format": "csv",
        "slug:table": "results",
    }
    return re.sub(r"<(.*?)>", lambda part: values[part[1]], route.pattern)


def record_for(route, records):
    _, app, part, *_ = route.pattern.split("/")
    return records.get(part) or records[app]


def writes_during(request):
    with CaptureQueriesContext(connection) as queries:
        response = request()
    writes = [
        query["sql"] for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))
    ]
    return response, writes


def test_every_route_states_who_may_use_it():
    assert [str(route) for route in ROUTES if not hasattr(route.view, "role")] == []
    assert [str(route) for route in LINKED if route.view.role is ANYONE] == []


def test_every_route_has_a_name():
    assert [str(route) for route in ROUTES if not route.name] == []


def test_a_stranger_without_the_link_finds_nothing(client, records):
    for route in LINKED:
        url = address(route, new_token())
        assert client.get(url).status_code == 404, route
        assert client.post(url).status_code in (404, 405), route


def test_those_whom_a_route_is_not_for_are_told_so_and_change_nothing(people, records):
    for route in LINKED:
        record = record_for(route, records)
        url = address(route, record.link)
        for role in KEPT_OUT[route.view.role]:
            client = people[role]
            response, writes = writes_during(lambda: client.post(url, follow=True))  # noqa: B023
            if response.status_code == 405:
                response = client.get(url)
            assert route.view.role.refusal in response.text, (route, role)
            assert writes == [], (route, role)


def test_no_get_changes_anything(people, records):
    for route in LINKED:
        record = record_for(route, records)
        key = record.seating[0].key if hasattr(record, "seating") else None
        for client in people.values():
            url = address(route, record.link, key)
            response, writes = writes_during(lambda: client.get(url))  # noqa: B023
            assert response.status_code in (200, 302, 403, 404), route
            assert writes == [], route


@pytest.mark.parametrize("url", ["/poker/", "/dealer/", "/carrom/", "/admin/login/"])
def test_a_post_from_another_site_is_refused_and_keeps_the_browsers_cookie(db, url):
    response = Client(enforce_csrf_checks=True).post(url)
    assert (response.status_code, "tabletop" in response.cookies) == (403, False)
    assert "Allow cookies, reload and try again" in response.text
