"""Random rounds at stored tables: what is kept, and what each reader is sent."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest
from django.test import Client

from dealer.models import Dealing, FreeMoves
from dealer.rules.games import ANY_GAME, ANY_GAME_WITH_TRICKS, GAMES
from dealer.rules.moves import MoveKind
from dealer.rules.visibility import SeenCards, Visibility
from tabletop.core.refusals import Refusal
from tests.dealer.factories import PrivateTableFactory, reloaded, text_of
from tests.dealer.positions import ALL_DECKS, all_cards, random_move

SEATS = {"dealer": 1, "player": 2, "watcher": None, "admin": None}
ANY_DECKS = [
    replace(game, deck=deck)
    for game in (ANY_GAME, ANY_GAME_WITH_TRICKS)
    for deck in random.Random(len(game.buttons)).sample(ALL_DECKS, 2)
]


def in_sight(state, seat):
    """The table of places in docs/table.md, written out a second time."""
    kinds = {place.kind for place in state.places}
    last_trick = max((place.number for place in state.places if place.kind == "won"), default=0)
    seen = set(state.shown)
    for place, cards in state.places.items():
        if (
            place.kind in ("pile", "trick", "board", "group")
            or (place.kind == "hand" and place.seat == seat)
            or (place.kind == "won" and place.number == last_trick)
            or (place.kind == "won" and not kinds & {"hand", "waiting"})
        ):
            seen.update(cards)
    return seen


class RandomRound:
    """Its hands stay hidden. It notes each card that each reader has had in sight."""

    def __init__(self, game, new_client, admin_user):
        self.rng = random.Random(f"{game.name} {game.deck}")
        self.clients = {name: new_client() for name in SEATS} | {"admin": Client()}
        self.clients["admin"].force_login(admin_user)
        dealer, player = self.clients["dealer"].visitor, self.clients["player"].visitor
        players = game.seats_near(3)
        self.table = table = PrivateTableFactory(
            visitor=dealer,
            sitters=[dealer, player, "south", "west"][:players],
            players=players,
            game=game,
            hand_size=min(7, len(game.deck) // (players + 1)),
            hides_hands=True,
            rounds=0,
        )
        with table.changing():
            table.next_seed = self.rng.randbytes(128).hex()
        Dealing(table).redeal(table.version)
        self.states, self.refusals = [table.state], []

    def play(self, moves):
        table, wanted = self.table, len(self.states) + moves
        while len(self.states) < wanted:
            move = random_move(self.rng, table.state)
            if self.rng.random() < 0.1 and (last := FreeMoves(table).next_to_undo()):
                move = replace(move, kind=MoveKind.UNDO, number=last.version)
            try:
                FreeMoves(table).make(table.seat(move.seat).holder, move, 1)
                self.states.append(reloaded(table).state)
            except Refusal as refusal:
                self.refusals.append(str(refusal))

    def faces_drawn_for(self, name):
        fragment = self.clients[name].get(f"{self.table.get_absolute_url()}fragment/")
        return Counter(re.findall('data-card="(..)"', fragment.text))

    def leaks_to(self, name):
        """By face and by identity, in any of the ways that a card is written."""
        known = set().union(*(in_sight(state, SEATS[name]) for state in self.states))
        unknown = set(self.table.game.deck.cards) - known
        faces = {card.face for card in unknown} - {card.face for card in known}
        texts = {card.identity for card in unknown if card.identity != str(card.face)}
        texts |= {text for face in faces for text in (str(face), face.name, face.short_name)}
        texts |= {self.table.rounds.get().seed, self.table.next_seed}
        # These say "joker" whatever the cards are.
        sent = self._sent_to(name).replace(str(self.table.game.deck), "")
        sent = sent.replace("A poker hand cannot hold a joker, or the same card twice", "")
        return {t for t in texts if t in sent and re.search(rf"(?<!\w){t}(?!\w)", sent)}

    def _sent_to(self, name):
        table = self.table
        if name == "admin":
            pages = [f"dealingsession/{table.pk}", f"round/{table.rounds.get().pk}"]
            urls = [f"/admin/dealer/{page}/change/" for page in pages]
        else:
            steps = self.rng.sample(range(1, len(self.states) + 3), 4)
            paths = ["", "events/", "rounds/", *(f"rounds/1/?step={step}" for step in steps)]
            urls = [table.get_absolute_url() + path for path in paths]
        responses = [self.clients[name].get(url) for url in urls]
        assert all(response.status_code < 300 for response in responses)
        return " ".join([*map(text_of, responses), *self.refusals])


@pytest.mark.parametrize(
    "game", [*GAMES.values(), *ANY_DECKS], ids=lambda game: f"{game.name}, {game.deck}"
)
def test_a_random_round_replays_and_nobody_is_sent_a_hidden_card(game, new_client, admin_user):
    played = RandomRound(game, new_client, admin_user)
    table = played.table
    for _ in range(4):
        played.play(10)
        assert Counter(all_cards(table.state)) == Counter(set(game.deck.cards))
        for name in ("dealer", "player", "watcher"):
            faces = [str(card.face) for card in in_sight(table.state, SEATS[name])]
            assert played.faces_drawn_for(name) == Counter(faces), name
    assert [step.state for step in table.rounds.get().replay()][1:] == played.states
    for name in "player", "admin":
        assert played.leaks_to(name) == set(), name

    Dealing(table).return_cards(table.version)
    for name in "dealer", "watcher", "admin":
        assert played.leaks_to(name) == set(), name
    Dealing(table).reveal_rounds()
    assert table.rounds.get().record().fault() is None


@pytest.mark.parametrize("name", ["player", "admin"])
def test_the_search_finds_cards_when_only_the_log_tells(new_client, admin_user, monkeypatch, name):
    played = RandomRound(GAMES["rummy"], new_client, admin_user)
    played.play(40)
    monkeypatch.setattr(Visibility, "cards_moved", lambda _, moved, now: SeenCards(moved.cards))
    assert played.leaks_to(name)
