"""Events come to hold how the table changed, and values in place of sentences.

Releases up to 1.1.0 worked out each position by making the moves again. That is done here one
last time, by a copy of their rules, so that no later rule can change an old round.
"""

import re
from copy import deepcopy
from itertools import groupby
from typing import Any

from django.db import migrations, models

from poker.rules import Hand
from tabletop.core.cards import Card

RANKS, SUITS = "23456789TJQKA", "SHCD"
RANK_WORDS = [
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
]
GAME_KEYS = {
    "Any game": "any",
    "Crazy Eights": "crazy-eights",
    "Go Fish": "go-fish",
    "Gin Rummy": "gin-rummy",
    "Rummy with jokers": "rummy",
    "Hearts": "hearts",
    "Euchre": "euchre",
    "Texas hold'em": "holdem",
}


class ReleasedTable:
    """A round's table, as release 1.1.0 played it. Cards and places are their names."""

    def __init__(self, round: Any) -> None:
        self.places: dict[str, list[str]] = {"deck": round.deck.split()}
        self.sitters: list[str] = list(round.sitters)
        self.is_shuffled = True
        self.shown: set[str] = set()
        self.played_by: dict[str, int] = {}
        self.dealt_in: set[int] = set()
        self.folded: set[int] = set()
        self.passed: set[int] = set()
        self.button = self.turn = 0
        self.showdown: list[list[Any]] = []

    def position(self) -> dict[str, Any]:
        return deepcopy(vars(self)) | {
            "places": {place: " ".join(cards) for place, cards in self.places.items() if cards},
            "shown": " ".join(sorted(self.shown)),
            **{name: sorted(getattr(self, name)) for name in ("dealt_in", "folded", "passed")},
        }

    @property
    def seats(self) -> range:
        return range(1, len(self.sitters) + 1)

    def hand(self, seat: int) -> list[str]:
        return self.places.setdefault(f"hand-{seat}", [])

    def transfer(self, cards: list[str], source: str, destination: str) -> None:
        self.places[source] = [card for card in self.places.get(source, []) if card not in cards]
        self.places[destination] = self.places.get(destination, []) + cards
        self.shown -= set(cards)
        self.showdown = []
        if destination.startswith("hand-"):
            seat = int(destination.removeprefix("hand-"))
            self.dealt_in.add(seat)
            self.folded.discard(seat)

    def turn_after(self, seat: int) -> None:
        playing = [
            other for other in sorted(self.dealt_in - self.folded) if self.sitters[other - 1]
        ]
        self.turn = next((other for other in playing if other > seat), min(playing, default=0))

    def deal(self, round: Any) -> None:
        seats, from_the_top = round.dealt_to or self.seats, self.places["deck"][::-1]
        for nth, seat in enumerate(seats):
            hand = from_the_top[nth : len(seats) * round.hand_size : len(seats)]
            self.transfer(hand, "deck", f"hand-{seat}")
        self.button = round.button
        self.turn_after(round.button)

    def make(self, event: Any) -> None:
        """All but the deal, a reshuffle and an undo, which need more than the event."""
        seat, cards = event.seat, event.cards.split()
        hand = self.hand(seat)
        match event.kind:
            case "join":
                self.sitters[seat - 1] = event.name
            case "vacate" | "leave":
                self.sitters[seat - 1] = ""
                if self.turn == seat:
                    self.turn_after(seat)
            case "give-turn":
                self.turn = event.target
            case "show" | "hide":
                self.shown = self.shown | set(hand) if cards else self.shown - set(hand)
                self.showdown = []
            case "sort-by-suit" | "sort-by-rank" | "move-left" | "move-right" | "arrange":
                hand[:] = arranged(hand, event.kind, cards)
            case "deal-more" if not event.destination:
                holders = [other for other in self.seats if self.hand(other)]
                for holder, card in zip(holders, cards, strict=True):
                    self.transfer([card], "deck", f"hand-{holder}")
            case _ if cards:
                self.move(event, cards)

    def move(self, event: Any, cards: list[str]) -> None:
        seat = event.seat
        if event.kind in ("pass", "discard"):
            self.shown -= set(self.hand(seat))
        self.transfer(cards, event.source, event.destination)
        match event.kind:
            case "play":
                if event.destination == "trick":
                    self.played_by |= dict.fromkeys(cards, seat)
                self.turn_after(seat)
            case "pass":
                self.passed.add(seat)
                if waiting := self.places.get(f"waiting-{seat}"):
                    self.transfer(waiting, f"waiting-{seat}", f"hand-{seat}")
            case "fold":
                self.folded.add(seat)
                if self.turn == seat:
                    self.turn_after(seat)
            case "take-trick":
                self.played_by, self.turn = {card: self.played_by[card] for card in cards}, seat

    def undo(self, before: "ReleasedTable") -> None:
        """Sorting and seating done since the move are kept."""
        for seat in self.seats:
            then = before.hand(seat)
            hand = [card for card in self.hand(seat) if card in then]
            for at, card in enumerate(then):
                if card not in hand:
                    hand.insert(at, card)
            then[:] = hand
        vars(self).update(vars(before), sitters=self.sitters)
        if self.turn and not self.sitters[self.turn - 1]:
            self.turn_after(self.turn)

    def name_hands(self, is_open: bool) -> None:
        held = {
            seat: hand + self.places.get("board", [])
            for seat in self.seats
            if (hand := self.hand(seat)) and (is_open or self.shown.issuperset(hand))
        }
        named = {
            seat: Hand.of([Card.parse(card[:2]) for card in cards], best=True)
            for seat, cards in held.items()
        }
        self.showdown = []
        for seat, best in named.items():
            five = " ".join(card for card in held[seat] if card[:2] in map(str, best.best_five))
            self.showdown.append([seat, best.description, five, best == max(named.values())])


def arranged(hand: list[str], kind: str, chosen: list[str]) -> list[str]:
    if kind == "arrange":
        return chosen + [card for card in hand if card not in chosen]
    if kind.startswith("sort"):
        by_suit = sorted(hand, key=lambda card: ((SUITS + "K").index(card[1]), rank_of(card)))
        return sorted(by_suit, key=rank_of) if kind == "sort-by-rank" else by_suit
    step = 1 if kind == "move-left" else -1
    order = hand[::step]
    for at in range(1, len(order)):
        if order[at] in chosen and order[at - 1] not in chosen:
            order[at - 1], order[at] = order[at], order[at - 1]
    return order[::step]


def rank_of(card: str) -> int:
    """A joker comes after the aces."""
    return len(RANKS) if card.startswith("JK") else RANKS.index(card[0])


def convert_history(apps: Any, schema_editor: Any) -> None:
    for table in apps.get_model("dealer", "DealingSession").objects.iterator():
        rounds = {round.number: round for round in table.rounds.all()}
        events = list(table.events.order_by("version", "pk"))
        for event in events:
            event.details = details_of(event)
            if event.cards:
                event.moved = [[event.cards, event.source, event.destination]]
        for number, of_a_round in groupby(events, key=lambda event: event.round_number):
            if number in rounds:
                replay(rounds[number], list(of_a_round), is_open=not table.is_private)
        for event in events:
            event.save(update_fields=["details", "moved", "changes"])
    settle_constraints(apps, schema_editor)


def replay(round: Any, events: list[Any], *, is_open: bool) -> None:
    table, reshuffles = ReleasedTable(round), iter(round.reshuffles)
    position: dict[str, Any] = {"places": {}}
    before_move: dict[int, ReleasedTable] = {}
    undone = {event.undoes_id for event in events}
    for event in events:
        if event.pk in undone:
            before_move[event.pk] = deepcopy(table)
        match event.kind:
            case "deal":
                table.deal(round)
                round.hands = [" ".join(table.hand(seat)) for seat in table.seats]
                round.save(update_fields=["hands"])
                table.make(event)
            case "reshuffle":
                deck = table.places["deck"]
                table.make(event)
                table.places["deck"] = next(reshuffles)[1].split() + deck
            case "undo":
                table.undo(before_move[event.undoes_id])
            case "who-won":
                table.name_hands(is_open)
                event.details = showdown_of(table)
            case "return" | "unshuffle":
                sitters, table = table.sitters, ReleasedTable(round)
                table.sitters, table.is_shuffled = sitters, False
                table.places["deck"].sort(key=place_in_a_fresh_deck)
            case _:
                table.make(event)
        before, position = position, table.position()
        event.changes = changes_between(before, position)
        if not table.is_shuffled:
            break


def place_in_a_fresh_deck(card: str) -> tuple[bool, str, int, int]:
    if card.startswith("JK"):
        return True, card[2:], 0, 0
    return False, card[2:], "HCSD".index(card[1]), "A23456789TJQK".index(card[0])


def changes_between(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    changes = {part: value for part, value in after.items() if before.get(part) != value}
    if "places" in changes:
        was, now = before["places"], after["places"]
        changes["places"] = {p: now.get(p, "") for p in was | now if was.get(p) != now.get(p)}
    return changes


def showdown_of(table: ReleasedTable) -> dict[str, Any]:
    hands = [
        [table.sitters[seat - 1] or f"Player {seat}", description, wins]
        for seat, description, _, wins in table.showdown
    ]
    return {"hands": hands, "board": len(table.places.get("board", []))}


def details_of(event: Any) -> dict[str, Any]:
    words = event.words
    match event.kind:
        case "deal" | "join" | "hand-size":
            return {"count": event.count}
        case "words":
            return {"words": words}
        case "reveal":
            return {"count": int(words.split()[0].replace(",", ""))}
        case "undo":
            return {"undone": words, "had_shown_cards": event.had_shown_cards}
        case "score" | "mend-score":
            row, _, entries = words.removeprefix("round ").partition(": ")
            found = re.findall(r"(.+?) (-?\d+)(?: \(was (-?\d+)\))?(?:, |$)", entries)
            points = [[name, int(new), int(was) if was else None] for name, new, was in found]
            return {"row": int(row), "points": points}
        case "game":
            name, _, deck = words.partition(", with ")
            jokers, lowest = re.search(r"(\d) joker", deck), re.search(r"the (\w+) up", deck)
            return {
                "game": GAME_KEYS[name],
                "packs": 2 if "two packs" in deck else 1,
                "jokers": int(jokers[1]) if jokers else 0,
                "lowest": RANK_WORDS.index(lowest[1]) + 2 if lowest else 2,
            }
        case "to-board":
            return {"number": len(event.cards.split())}
        case "add-to":
            return {"number": int(event.destination.rpartition("-")[2])}
    return {}


def settle_constraints(apps: Any, schema_editor: Any) -> None:
    """PostgreSQL alters no table whose rows still await a check, as they do during a restore."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("dealer", "0002_places_and_games")]

    operations = [
        migrations.RunPython(settle_constraints, migrations.RunPython.noop),
        migrations.RemoveConstraint("event", "once_a_version"),
        migrations.RemoveConstraint("event", "one_move_a_token"),
        migrations.AddField("event", "details", models.JSONField(default=dict, blank=True)),
        migrations.AddField("event", "moved", models.JSONField(default=list, blank=True)),
        migrations.AddField("event", "changes", models.JSONField(default=dict, blank=True)),
        migrations.AddField("round", "hands", models.JSONField(default=list, blank=True)),
        migrations.RunPython(convert_history),
        *(
            migrations.RemoveField("event", name)
            for name in [
                "cards",
                "source",
                "destination",
                "count",
                "words",
                "had_shown_cards",
                "token",
            ]
        ),
        *(migrations.RemoveField("round", name) for name in ("sitters", "dealt_to", "button")),
    ]
