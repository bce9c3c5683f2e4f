"""Plays a private round, and searches everything sent to each viewer for what is hidden."""

import re

import pytest
from django.test import Client

from dealer.models import Dealing, DealingSession, Viewer
from dealer.rules.decks import USUAL_DECK
from dealer.rules.games import GAMES
from dealer.rules.moves import MoveKind
from tests.dealer.factories import PrivateTableFactory, move, post, reloaded, text_of

SPELLINGS = {text: card for card in USUAL_DECK.cards for text in (str(card), card.face.name)}
ANY_CARD = re.compile(r"\b(?:[2-9TJQKA][HCSD]|[a-z]+ of (?:hearts|clubs|spades|diamonds))\b")


def cards_in(text):
    return {SPELLINGS[found] for found in ANY_CARD.findall(text) if found in SPELLINGS}


class PrivateRound:
    """Keeps its own account of which cards each viewer has had the right to see."""

    def __init__(self, new_client, admin):
        self.clients = {name: new_client() for name in ("dealer", "north", "east", "watcher")}
        dealer, north, east, _ = (client.visitor for client in self.clients.values())
        self.table = PrivateTableFactory(visitor=dealer, sitters=[north, east])
        self.admin = admin
        self.may_know = {name: set() for name in [*self.clients, "admin"]}

    def play(self):
        table = self.table
        self.may_know["north"] |= set(table.state.hand(1))
        self.may_know["east"] |= set(table.state.hand(2))
        self.move(["north"], table.state.deck[-1:], MoveKind.DRAW, 1)
        self.move(["north", "east"], table.state.hand(1)[:2], MoveKind.PASS, 1, target=2)
        self.move(["east"], table.state.hand(2)[:1], MoveKind.PASS, 2, target=3)
        self.move(self.may_know, table.state.deck[-1:], MoveKind.TURN_UP)
        self.move(self.may_know, table.state.hand(2)[:2], MoveKind.PLAY, 2)
        self.move(self.may_know, table.state.pile[-1:], MoveKind.TAKE, 1)
        self.move(self.may_know, table.state.hand(1), MoveKind.SHOW, 1)
        self.move(["north"], table.state.deck[-1:], MoveKind.DRAW, 1)
        self.move([], (), MoveKind.SORT_BY_RANK, 1)
        return self

    def move(self, witnesses, cards, kind, seat=0, target=0):
        move(self.table, kind, seat, cards, target)
        for name in witnesses:
            self.may_know[name] |= set(cards)

    def sent_to(self, name):
        if name == "admin":
            return self.sent_to_admin()
        client, url = self.clients[name], self.table.get_absolute_url()
        steps = [f"rounds/1/?step={step}" for step in range(1, self.table.events.count())]
        paths = ["", "fragment/", "events/", "seat/", "rounds/", *steps]
        responses = [client.get(url + path) for path in [*paths, "rounds/1/download/json/"]]
        hidden = self.table.state.hand(4)[0]
        responses += [
            post(client, self.table, "move", kind="play", seat=seat, cards=hidden)
            for seat in (1, 2, 4)
        ]
        responses += [post(client, self.table, route) for route in ("deal", "return")]
        return " ".join(map(text_of, responses))

    def sent_to_admin(self):
        table, round = f"dealingsession/{self.table.pk}", f"round/{self.table.rounds.get().pk}"
        paths = ["dealingsession", "round", f"{table}/change", f"{table}/delete", f"{round}/change"]
        responses = [self.admin.get(f"/admin/dealer/{path}/") for path in paths]
        assert {response.status_code for response in responses} == {200}
        return " ".join(map(text_of, responses))

    def leaks(self, name):
        return cards_in(self.sent_to(name)) - self.may_know[name]


@pytest.fixture
def played(new_client, admin_user):
    admin = Client()
    admin.force_login(admin_user)
    return PrivateRound(new_client, admin).play()


def test_each_viewer_is_sent_exactly_the_cards_that_they_may_know_and_no_seed(played):
    seeds = [played.table.rounds.get().seed, played.table.next_seed]
    for name, may_know in played.may_know.items():
        sent = played.sent_to(name)
        assert cards_in(sent) == may_know, name
        assert not any(seed in sent for seed in seeds), name
    assert reloaded(played.table).version == played.table.version


@pytest.mark.parametrize("name", ["north", "admin"])
def test_the_search_finds_cards_when_hiding_is_switched_off(played, monkeypatch, name):
    monkeypatch.setattr(DealingSession, "viewer", lambda *_: Viewer(sees_all=True))
    assert played.leaks(name) == set(USUAL_DECK.cards) - played.may_know[name]


def test_neither_the_log_nor_the_replay_lets_a_player_look_back_through_tricks(new_client):
    north = new_client()
    table = PrivateTableFactory(sitters=[north.visitor, "east"], game=GAMES["hearts"])
    first, last = table.state.hand(2)[:2]
    for card in first, last:
        move(table, MoveKind.PLAY, 2, [card])
        move(table, MoveKind.TAKE_TRICK, 1, [card])
    paths = ["", *(f"rounds/1/?step={step}" for step in range(1, 7))]
    sent = " ".join(north.get(table.get_absolute_url() + path).text for path in paths)
    assert cards_in(sent) == {last, *table.state.hand(1)}


def test_a_finished_round_is_revealed_and_the_next_is_not(played):
    table, watcher = played.table, played.clients["watcher"]
    Dealing(table).redeal(table.version)
    url, (first, second) = table.get_absolute_url(), table.rounds.order_by("number")
    revealed = text_of(watcher.get(f"{url}rounds/1/"))
    assert len(cards_in(revealed)) == 52
    assert first.seed in revealed
    assert second.seed not in revealed
    assert cards_in(text_of(watcher.get(url)) + text_of(watcher.get(f"{url}rounds/2/"))) == set()


@pytest.mark.parametrize(
    "query",
    [
        "dealingsession/?stored_state__icontains=AH",
        "dealingsession/?next_seed__lt=8",
        "dealingsession/?seats__key__startswith=a",
        "round/?seed__startswith=a",
        "round/?deck__endswith=H",
        "round/?session__deck__contains=AH",
    ],
)
def test_admin_filters_cannot_be_used_to_guess_secrets(viewer_client, query):
    assert viewer_client.get(f"/admin/dealer/{query}").status_code == 400


def test_admin_search_does_not_look_at_cards(viewer_client):
    table = PrivateTableFactory()
    card = next(card for card in map(str, table.state.hand(1)) if card not in "NORTH EAST")
    for term, found in [(card, 0), (table.next_seed, 0), ("north", 1)]:
        response = viewer_client.get("/admin/dealer/dealingsession/", {"q": f'"{term}"'})
        assert response.context["cl"].result_count == found
