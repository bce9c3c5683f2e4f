import pytest

from carrom.models import Game
from dealer.models import Dealing, DealingSession
from tests.carrom.factories import EveningFactory, GameFactory
from tests.poker.factories import HandFileFactory


@pytest.fixture
def people(new_client):
    return {role: new_client() for role in ("creator", "other player", "watcher")}


@pytest.fixture
def records(people):
    """A record of each kind, by its place in the URL. The rooms are in play, with both seated."""
    creator, other = people["creator"].visitor, people["other player"].visitor
    table = DealingSession.objects.start(creator, private=True)
    table.join(creator)
    table.join(other)
    Dealing(table).redeal(table.version)
    game = GameFactory(creator=creator, guest=other)
    return {
        "poker": HandFileFactory(owner=creator),
        "dealer": DealingSession.objects.get(pk=table.pk),
        "carrom": Game.objects.get(pk=game.pk),
        "clubs": EveningFactory(club__organiser=creator, came="Otter Heron").club,
    }
