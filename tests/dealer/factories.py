import factory

from dealer.display.table_page import TablePage
from dealer.models import Dealing, DealingSession, FreeMoves, Refereeing, turn_of
from dealer.rules.computer import Level, choose
from dealer.rules.games import GAMES
from dealer.rules.moves import Move, MoveKind

NAMES = ["North", "East", "South", "West"]


class TableFactory(factory.django.DjangoModelFactory):
    """An open table. ``sitters`` are the visitors who join a private one."""

    class Meta:
        model = DealingSession

    visitor = "dealer"
    players = 4
    hand_size = 7
    private = False
    sitters = ()
    rounds = 0

    @classmethod
    def _create(cls, model, *, sitters, rounds, **choices):
        table = model.objects.start(**choices)
        for visitor, name in zip(sitters, NAMES, strict=False):
            table.join(visitor, name)
        for _ in range(rounds):
            Dealing(table).redeal(table.version)
        return table


class PrivateTableFactory(TableFactory):
    """Dealt, with an unseated dealer, two players and two free seats."""

    private = True
    sitters = ("north", "east")
    rounds = 1


class RefereedTableFactory(TableFactory):
    """Hearts, started by North, who deals. Its first shuffle is always the same."""

    visitor = "north"
    sitters = ("north",)
    game = GAMES["hearts"]
    hand_size = None
    referee = True
    started = True

    @classmethod
    def _create(cls, model, *, started, **choices):
        table = super()._create(model, **choices)
        with table.changing():
            table.next_seed = bytes(range(128)).hex()
        if started:
            Refereeing(table).start(table.dealer, 0)
        return table


def act(table, seat=None):
    """Take a person's turn as the computer would."""
    game, seat = Refereeing(table).game, seat or table.to_act[0]
    hint = game.hint(seat, choose(game.view(seat), Level.EASY))
    turn = turn_of(game, table.round_count, seat)
    Refereeing(table).act(table.seat(seat).holder, hint.offer.words, hint.cards, turn)


def play_out(table):
    while table.to_act:
        act(table)


def move(table, kind, seat=0, cards=(), target=0, number=0):
    """Move as whoever holds the seat."""
    visitor = table.seat(seat).holder if seat else table.dealer
    wanted = Move(MoveKind(kind), seat, tuple(cards), target, number)
    FreeMoves(table).make(visitor, wanted, table.round_count)


def undo(table, visitor):
    """As from an up-to-date page."""
    last, seat = FreeMoves(table).next_to_undo(), table.viewer(visitor).seat
    wanted = Move(MoveKind.UNDO, seat.number if seat else 0, number=last.version if last else 0)
    FreeMoves(table).make(visitor, wanted, table.round_count)


def log_of(table, visitor):
    """As the table's page gives it, latest first."""
    return [line.text for line in TablePage(reloaded(table), visitor).log]


def text_of(response):
    return f"{response.headers} {response.cookies} {response.getvalue().decode()}"


def reloaded(table):
    return DealingSession.objects.get(pk=table.pk)


def post(client, table, route, **values):
    """Post as an up-to-date page would, and give the page that follows."""
    table = reloaded(table)
    shown = {"version": table.version, "round": table.round_count}
    return client.post(f"{table.get_absolute_url()}{route}/", shown | values, follow=True)
