"""A game's three downloads, and bringing each back as a game file."""

import csv
import json
from io import BytesIO, StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains

from carrom.display import exports
from carrom.models import Game, Opponent, TakeBack
from carrom.rules import Match, Setup
from carrom.rules.entries import Step
from carrom.rules.gamefile import read_game_file
from carrom.rules.playing import play_file
from tabletop.core.refusals import Refusal
from tests.carrom.factories import (
    OTTER,
    EveningFactory,
    GameFactory,
    beat,
    game_between,
    play,
    reloaded,
    shoot,
)

pytestmark = pytest.mark.django_db
each_format = pytest.mark.parametrize("format", ["text", "csv", "json"])
RELEASED_COLUMNS = [*exports.TURN_COLUMNS, *exports.SHOT_COLUMNS]


def downloaded(client, game, format):
    response = client.get(f"{game.get_absolute_url()}download/{format}/")
    return response.getvalue().decode("utf-8-sig")


def upload(client, content):
    return client.post("/carrom/upload/", {"file": SimpleUploadedFile("game", content)})


def read(text, encoding="utf-8"):
    return read_game_file(BytesIO(text.encode(encoding)))


def played(file):
    events = play_file(file, Match.start(file.setup()))
    return [event.after for event in events if isinstance(event, Step)][-1]


def rows_of(client, game):
    return list(csv.DictReader(downloaded(client, game, "csv").splitlines()))


def as_csv(rows, columns=None, **dialect):
    writer = csv.DictWriter(
        text := StringIO(), columns or rows[0], extrasaction="ignore", **dialect
    )
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


@pytest.fixture
def game():
    """Unusual in every way that a download has to keep."""
    game = GameFactory(
        setup=Setup(5, 2, first=2, house_rule=False),
        names=("=Élodie; #1", 'Heron, "Jr"'),
        opponent=Opponent.SAME_DEVICE,
        played="4 3 5 1",
    )
    TakeBack(game).ask(OTTER, game.version)
    play(game, "6 4")
    game.resign(OTTER, 1)
    return game


def test_csv_keeps_names_from_being_formulas_and_scores_as_numbers(client):
    [row] = rows_of(client, GameFactory(names=("=1+1", "Heron"), played="4"))
    assert (row["name"], row["player_1"]) == ("'=1+1", "'=1+1")
    assert (row["outcome"], row["score_1"]) == ("Striker strike", "-1")


def test_json_has_each_shot(client):
    game = GameFactory(on_screen=True)
    shoot(game, angle=2)
    [turn] = json.loads(downloaded(client, game, "json"))["turns"]
    assert (turn["shot"]["angle"], turn["shot"]["after"]) == (2, game.coins)


@each_format
def test_a_download_uploads_as_the_same_game_between_the_same_players(client, game, format):
    upload(client, downloaded(client, game, format).encode())
    copy = Game.objects.exclude(pk=game.pk).get()
    assert (copy.setup, copy.match, str(copy)) == (game.setup, game.match, str(game))
    assert (copy.summary, copy.ending) == (game.summary, "by resignation")


@each_format
def test_an_unfinished_download_can_be_played_on(new_client, format):
    game, uploader = GameFactory(names=("", "Heron"), played="3"), new_client()
    upload(uploader, downloaded(uploader, game, format).encode())
    copy = Game.objects.exclude(pk=game.pk).get()
    assert [seat.name for seat in copy.seating] == ["", "Heron"]
    assert (copy.match, copy.obstacle_to_playing(uploader.visitor)) == (game.match, None)


@each_format
def test_a_download_pasted_from_a_chat_is_the_same_game(client, format):
    game = GameFactory(played="3 4")
    assert played(read(f"```{format}\n{downloaded(client, game, format)}```")) == game.match


@each_format
def test_a_game_on_screen_reads_back_as_its_outcomes(client, format):
    game = GameFactory(on_screen=True)
    for angle in 0, 20, -5:
        shoot(game, angle, power=90)
    assert played(read(downloaded(client, game, format))) == game.match


def test_the_json_of_a_void_game_has_no_winner_and_still_reads_back(client):
    game = beat(EveningFactory(came="Otter Heron"), "Otter", "Heron")
    game.fixture.void()
    text = downloaded(client, game, "json")
    assert (json.loads(text)["winner"], played(read(text))) == (None, reloaded(game).match)


def test_the_csv_of_an_entered_result_has_it_and_reads_back_with_a_notice(client):
    game = game_between(EveningFactory(came="Otter Heron"), "Otter", "Heron")
    game.fixture.enter_result((7, -2))
    [row] = rows_of(client, game)
    assert (row["turn"], row["decided_by"]) == ("", "entered")
    assert (row["result_1"], row["result_2"]) == ("7", "-2")
    file = read(downloaded(client, game, "csv"))
    assert (file.entries, set(file.names)) == ([], {"Otter", "Heron"})
    assert "not the result that a club gave" in file.notices[0].text


def test_the_csv_of_a_corrected_game_has_its_turns_beside_the_result(client):
    game = reloaded(beat(EveningFactory(came="Otter Heron"), "Otter", "Heron"))
    game.fixture.correct_result((1, 9), game.version)
    rows = rows_of(client, game)
    results = [(row["decided_by"], row["result_1"], row["result_2"]) for row in rows]
    assert results == [("corrected", "1", "9")] * game.turn_count
    assert played(read(as_csv(rows))) == game.match


def test_turns_that_were_taken_back_are_left_out_with_a_notice(client, game):
    [notice] = read(downloaded(client, game, "csv")).notices
    assert (notice.line, notice.text) == (5, "left out 1 turn that was taken back")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_csv_that_a_spreadsheet_saved_again_is_the_same_game(client, game, delimiter, encoding):
    rows = [
        {name.upper(): {"True": "TRUE", "False": "FALSE"}.get(cell, cell) for name, cell in items}
        for items in (reversed(row.items()) for row in rows_of(client, game))
    ]
    file = read(f"Club night\n\n{as_csv(rows, delimiter=delimiter)}{delimiter * 9}\n", encoding)
    assert (played(file), file.names) == (game.match.resign(1), ("=Élodie; #1", 'Heron, "Jr"'))


@pytest.mark.parametrize("house_rule", [True, False])
def test_the_csv_of_release_1_0_0_shows_its_set_up_by_its_turns(client, house_rule):
    game = GameFactory(setup=Setup(4, 2, 2, house_rule), played="3 4 1 4 6 4")
    file = read(as_csv(rows_of(client, game), RELEASED_COLUMNS))
    assert (file.setup(), played(file), file.names) == (game.setup, game.match, ("Otter", "Heron"))
    assert "4 black, 2 red" in file.notices[0].text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda rows: rows[1].update(score_1="4"), 'Line 3: "score_1" is 4, but the turns give 3'),
        (lambda rows: rows[1].update(outcome="Strike"), "Line 3: .* does not replay"),
        (lambda rows: rows[1].update(outcome="Red strke"), 'Line 3: "outcome" must be a label'),
        (lambda rows: rows[1].update(taken_back="WAHR"), '"taken_back" must be true or false'),
        (lambda rows: rows[0].update(red_at_start="1"), 'Line 2: "red_left" is 2'),
        (lambda rows: rows[-1].update(resigned="3"), '"resigned" cannot be 3'),
        (lambda rows: rows[-1].update(turn="#N/A"), 'Line 7: "turn" must be a whole number'),
        (lambda rows: rows[1].update(score_1="3.5"), 'Line 3: "score_1" must be a whole number'),
        (lambda rows: rows.pop(1), 'Line 3: "turn" is 3, but the turns give 2'),
        (lambda rows: rows.reverse(), 'Line 2: "turn" is 5, but the turns give 1'),
        (lambda rows: [row.pop("score_2") for row in rows], 'Line 2: "score_2" is missing'),
        (lambda rows: [row.update(game=row["turn"]) for row in rows], "several games"),
    ],
)
def test_a_changed_csv_is_refused_with_the_cause(client, game, change, cause):
    change(rows := rows_of(client, game))
    with pytest.raises(Refusal, match=cause):
        read(as_csv(rows))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"scores": [9, 0]}, "not what the turns give"),
        ({"winner": 1}, "not what the turns give"),
        ({"version": 2}, "version 2"),
        ({"format": "other"}, "not a downloaded game"),
        ({"players": ["Otter"]}, '"players" must be one value for each player'),
        ({"setup": {"black": 5}}, '"red" is missing'),
        ({"turns": None}, '"turns" must be a list'),
        ({"turns": ["Strike"]}, 'Item 1 of "turns"'),
    ],
)
def test_a_changed_json_is_refused_with_the_cause(client, game, change, cause):
    document = json.loads(downloaded(client, game, "json")) | change
    with pytest.raises(Refusal, match=cause):
        read(json.dumps(document, indent=2))


def test_json_may_be_larger_than_a_text_file(client, game):
    assert played(read(downloaded(client, game, "json") + " " * 2_000_000)) == game.match.resign(1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"", "is empty", id="empty"),
        pytest.param(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "an image", id="image"),
        pytest.param(b"6 " * 5001, "5,000", id="too many turns"),
        pytest.param(b"1\nRed strke", "Line 2", id="typo"),
        pytest.param(b"[" * 100_000, "too deep", id="deep"),
        pytest.param(b"[" + b"[]," * 900_000, "too many lists", id="wide"),
        pytest.param(b'{"format": "tabletop-carrom", "tu', "cut short", id="cut"),
        pytest.param(b'{"version": ' + b"9" * 5000 + b"}", "too long", id="huge number"),
        pytest.param(b'{"format": "tabletop-carrom", "version": "\\ud800"}', "whole", id="no text"),
        pytest.param(b"[1, 2, 1, 3]", "not a downloaded game", id="other JSON"),
        pytest.param(b"turn,player,name,outcome,red\n", "no turns", id="only a header"),
        pytest.param(b'player,outcome\n"' + b"x" * 200_000, "not valid CSV", id="open quote"),
        pytest.param(b"player,outcome,red\n" + b"1,1\n" * 1_100_000, "up to 4 MiB", id="large CSV"),
    ],
)
def test_an_upload_that_cannot_be_played_stores_nothing(client, content, cause):
    assertContains(upload(client, content), cause)
    assert not Game.objects.exists()


def test_an_upload_needs_a_file(client):
    assertContains(client.post("/carrom/upload/"), "Choose a file")
