"""Checks the database after a drill. It runs with Django set up on the drill's site."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from itertools import chain, combinations
from pathlib import Path
from typing import Any

from django.utils import timezone

from benchmarks.card_player import seats_for
from benchmarks.drill_users import CLUB
from carrom.models import Appearance, Club, Decision, Evening, FormatName, Game, State, Turn
from carrom.rules import variants
from dealer.models import DealingSession, Event, EventKind, Refereeing
from dealer.models.accounts import nets_by_name
from dealer.rules.moves import MoveKind
from dealer.rules.referees.holdem.chips import Chips
from dealer.rules.referees.holdem.house_rules import USUAL_STACK
from dealer.rules.referees.holdem.referee import Holdem
from poker.models import Block, HandFile, HandListing


def report(ledger_path: str) -> None:
    ledger = json.loads(Path(ledger_path).read_text())
    checks = broken_games(), broken_tables(), broken_referees(), broken_evenings(), broken_files()
    for fault in chain(lost_actions(ledger), *checks):
        print(fault)


def lost_actions(ledger: dict[str, list[list[Any]]]) -> Iterator[str]:
    card_moves = Event.objects.filter(kind__in=list(MoveKind))
    own_actions = Event.objects.filter(kind=EventKind.ACTION, seat=1, details__by_referee=False)
    stored = {
        "turns": Turn.objects.values_list("game__link", "version", "outcome"),
        "shots": Turn.objects.filter(player=1).values_list("game__link", "version"),
        "strokes": Turn.objects.exclude(facts=None).values_list("game__link", "version"),
        "boards": Turn.objects.values_list("game__link", "version", "board_winner"),
        "deals": Event.objects.filter(kind=EventKind.DEAL).values_list("session__link", "version"),
        "card_moves": card_moves.values_list("session__link", "version"),
        "refereed_actions": own_actions.values_list("session__link", "version"),
        "evenings": Evening.objects.values_list("club__link"),
        "walkovers": Decision.objects.filter(kind="walkover").values_list("game__link"),
        "voids": Game.objects.filter(state=State.VOID).values_list("link"),
        "results": Decision.objects.values_list("game__link", "kind", "score_1", "score_2"),
        "uploads": HandFile.objects.values_list("link", "hand_count"),
    }
    for kind, rows in stored.items():
        counts = Counter(rows)
        for action in map(tuple, ledger[kind]):
            if counts[action] != 1:
                yield f"One of the answered {kind} is stored {counts[action]} times: {action}"


def broken_games() -> Iterator[str]:
    for game in Game.objects.prefetch_related("seats", "turns").iterator(1000):
        match = variants.start(game.setup)
        turns = sorted(game.turns.all(), key=lambda turn: turn.version)
        for turn in turns:
            match = variants.play(match, turn.move).after
            if match.scores != (turn.score_1, turn.score_2):
                yield f"Turn {turn.pk} does not replay to its scores"
        if (match, 2) != (game.match, len(game.seating)):
            yield f"Game {game.pk} is half written"


def broken_tables() -> Iterator[str]:
    for table in DealingSession.objects.iterator():
        state, rounds = table.state, list(table.rounds.order_by("number"))
        cards = list(chain.from_iterable(state.places.values()))
        versions = set(table.events.values_list("version", flat=True))
        seats = seats_for(table.game_key)
        if not len(cards) == len(set(cards)) == len(table.game.deck) or len(table.seating) != seats:
            yield f"Table {table.pk} has lost a card or a seat"
        if (len(rounds), len(versions)) != (table.round_count, table.version):
            yield f"Table {table.pk} has a gap in its log"
        if rounds and list(rounds[-1].replay())[-1].state != state:
            yield f"Table {table.pk} does not replay to where its cards are"


def broken_referees() -> Iterator[str]:
    for table in DealingSession.objects.filter(stored_game__isnull=False).iterator():
        game, round = Refereeing(table).game, table.rounds.latest("number")
        events = table.events.filter(round_number=round.number, kind=EventKind.ACTION)
        if tuple(event.action for event in events) != game.history:
            yield f"The log of table {table.pk} is not what its referee did"
        if not game.round_is_over == round.is_finished == bool(round.result):
            yield f"The round at table {table.pk} is half finished"
        if any(table.seat(seat).is_computer for seat in game.to_act):
            yield f"Table {table.pk} is left waiting for the computer"
        if isinstance(game, Holdem):
            yield from miscounted_chips(table, game)


def miscounted_chips(table: DealingSession, game: Holdem) -> Iterator[str]:
    """The referee, the log and the accounts must each have every chip that was handed out."""
    first = table.round_count - game.round_number + 1
    bought_again = table.events.filter(kind=EventKind.BUY_IN, round_number__gte=first)
    handed_out = USUAL_STACK * (len(game.nets) + bought_again.count())
    in_the_log = Chips.reached_by(game.view(1).history)
    away = sum(stack for seat, stack in game.scores.items() if seat not in in_the_log.stakes)
    counts = [sum(game.totals)]
    if not game.round_is_over:
        for hand in (game.betting.stakes, in_the_log.stakes.values()):
            counts.append(away + sum(stake.stack + stake.bet + stake.in_pot for stake in hand))
    if set(counts) != {handed_out}:
        yield f"Table {table.pk} has {counts} chips, of {handed_out}"
    if last := table.rounds.hands_with_chips().last():
        nets = nets_by_name(last.result["accounts"], table.seating)
        if {table.sitters[seat - 1]: net for seat, net in game.nets.items()} != dict(nets):
            yield f"The accounts of table {table.pk} disagree with its stacks"


def broken_evenings() -> Iterator[str]:
    for club in Club.objects.iterator():
        if club.players.count() != len(CLUB):
            yield f"Club {club.pk} is half written"
    for evening in Evening.objects.iterator():
        tournament = evening.order_of_play().tournament
        plan = evening.format.plan(tournament)
        due, drawn = (
            Counter(game.opponents for game in games)
            for games in (plan.games, tournament.not_begun)
        )
        if (due, plan.byes) != (drawn, tournament.byes):
            yield f"The draw of evening {evening.pk} is not what its results call for"
        if tournament.totals() != {each.pk: each.tally for each in evening.club.players.all()}:
            yield f"The club's totals disagree with evening {evening.pk}, its only one"
        met = Counter(game.opponents for game in tournament.games if not game.is_void)
        everyone = Counter(map(frozenset, combinations(tournament.players, 2)))
        if evening.format_name == FormatName.ROUND_ROBIN and met != everyone:
            yield f"In evening {evening.pk}, not everyone plays everyone once"
    for appearance in Appearance.objects.select_related("game").iterator():
        result = appearance.game.result
        points = 2 * (result == str(appearance.seat_number)) if result else None
        if appearance.points != points:
            yield f"The standings disagree with game {appearance.game_id}"


def broken_files() -> Iterator[str]:
    for file in HandFile.objects.all():
        hands = sum(len(batch) for batch in HandListing(file).batches())
        if (hands, sum(map(len, file.original()))) != (file.hand_count, file.size):
            yield f"File {file.pk} is half written"
    # An upload that was cut short is invisible, and is swept away an hour later.
    HandFile.sweep(timezone.now() + timedelta(days=1))
    if Block.objects.exclude(file__in=HandFile.objects.all()).exists():
        yield "The sweep left blocks of an upload that was cut short"
