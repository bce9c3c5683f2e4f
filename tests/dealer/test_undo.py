import pytest

from dealer.models import Custody, FreeMoves
from dealer.rules.games import GAMES
from dealer.rules.moves import Move, MoveKind
from tabletop.core.refusals import Refusal
from tests.dealer.factories import PrivateTableFactory, log_of, move, reloaded, undo

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    return PrivateTableFactory()


def test_moves_are_undone_latest_first_back_to_the_deal_and_all_stay_stored(table):
    states = [table.state]
    for kind, seat in [("draw", 1), ("fold", 2), ("turn-up", 0)]:
        move(table, kind, seat)
        states.append(table.state)
    for state in reversed(states[:-1]):
        undo(table, "dealer")
        assert reloaded(table).state == state
    with pytest.raises(Refusal, match="nothing to undo"):
        undo(table, "dealer")
    kinds = [step.event.kind for step in table.rounds.get().replay()]
    assert kinds == ["shuffle", "deal", "draw", "fold", "turn-up", "undo", "undo", "undo"]


def test_only_its_maker_or_the_dealer_undoes_a_move(table):
    move(table, "draw", 1)
    for visitor, reason in [("east", "Only the player who made"), ("watcher", "Only a player")]:
        with pytest.raises(Refusal, match=reason):
            undo(table, visitor)
    undo(table, "north")
    assert len(table.state.hand(1)) == 7


def test_a_seats_new_holder_cannot_undo_the_last_ones_fold(table):
    move(table, "fold", 1)
    Custody(table).vacate(1)
    table.join("south", "South")
    with pytest.raises(Refusal, match="Only the player who made"):
        undo(table, "south")


def test_sorting_is_passed_over_and_kept(table):
    move(table, "draw", 1)
    move(table, "sort-by-rank", 2)
    sorted_hand = table.state.hand(2)
    undo(table, "north")
    assert (len(table.state.hand(1)), table.state.hand(2)) == (7, sorted_hand)


def test_an_undo_from_a_page_that_has_not_seen_the_latest_move_is_refused(table):
    move(table, "draw", 1)
    stale = Move(MoveKind.UNDO, number=table.version)
    move(table, "draw", 2)
    with pytest.raises(Refusal, match="Another move has come since"):
        FreeMoves(table).make("dealer", stale, 1)


def test_undo_never_goes_back_past_a_reshuffle(table):
    move(table, "play", 1, table.state.hand(1)[:3])
    move(table, "reshuffle")
    with pytest.raises(Refusal, match="nothing to undo"):
        undo(table, "dealer")


def test_everyone_is_told_and_told_if_someone_had_seen_a_card(table):
    move(table, "burn")
    undo(table, "dealer")
    move(table, "play", 1, table.state.hand(1)[:1])
    undo(table, "north")
    assert log_of(table, "east")[:4] == [
        "North undid their play. It had let someone see a card.",
        "North played a card.",
        "The dealer undid their burn.",
        "The dealer burned a card.",
    ]


def test_undoing_a_pass_in_hearts_puts_back_the_cards_that_waited():
    table = PrivateTableFactory(game=GAMES["hearts"], hand_size=None)
    move(table, "pass", 1, table.state.hand(1)[:3], target=2)
    before = table.state
    move(table, "pass", 2, table.state.hand(2)[:3], target=1)
    undo(table, "east")
    assert table.state == before
    assert log_of(table, "north")[0] == "East undid their pass. It had let someone see a card."
