import pytest

from tabletop.models import notices
from tabletop.server import postgres
from tests.carrom.factories import GameFactory, play


class Heard(Exception):
    pass


def test_a_change_comes_back_from_postgres_as_a_notice(transactional_db):
    def hear(link, version, **_):
        raise Heard(link, version)

    game = GameFactory()
    notices.room_changed.connect(hear)
    with postgres._connect() as listening:
        play(game, "1")
        notifies = listening.notifies
        listening.notifies = lambda: notifies(timeout=5)
        with pytest.raises(Heard) as heard:
            postgres._relay(listening)
    notices.room_changed.disconnect(hear)
    assert heard.value.args == (game.link, 2)
