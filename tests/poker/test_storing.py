import io
import random
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from poker.models import Block, HandFile, HandListing, ProblemListing, Series, packing, splitting
from poker.rules import HandName, Kind, NamedLine, Problem, read
from poker.rules.chance import random_lines
from poker.rules.samples import SAMPLES
from tabletop.core.refusals import Refusal
from tests.poker.factories import HandFileFactory
from tests.poker.files import HISTORY, PAIR, workbook

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("small_blocks")]

HANDS = b"".join(random_lines(400, Kind.FIVE, seed=1))


def messy(kind):
    lines = b"".join(random_lines(300, kind, seed=2))
    return b"A title\n" + SAMPLES[kind] + lines.replace(b"\nAH", b"\n\nAX") + SAMPLES[kind]


def spelled(entries):
    return [(entry.line, str(entry)) for entry in entries]


def store_while(during):
    """Store a file, calling ``during`` once some of it is in the database."""
    calls = []

    def progress(_):
        if Block.objects.exists() and not calls:
            calls.append(True)
            during()

    HandFile(name="big.txt", kind=Kind.FIVE).store(io.BytesIO(HANDS), progress)
    assert calls


@pytest.mark.parametrize("kind", Kind)
def test_every_filter_and_order_gives_what_the_reader_gave(kind):
    contents = messy(kind)
    hand_file = HandFile.objects.get(pk=HandFileFactory(kind=kind, contents=contents).pk)
    hands = [entry for entry in read(contents, kind) if isinstance(entry, NamedLine)]
    for name in [None, *HandName]:
        by_line = [entry for entry in hands if name in (None, entry.hand.name)]
        by_strength = sorted(by_line, key=lambda entry: -entry.hand.strength)
        assert spelled(HandListing(hand_file, name)[:]) == spelled(by_line)
        assert spelled(HandListing(hand_file, name, True)[:]) == spelled(by_strength)
        assert spelled(HandListing(hand_file, name, True)[9:30]) == spelled(by_strength[9:30])
    assert sum(hand_file.shapes.values()) == len(hands)


@pytest.mark.parametrize(
    ("kind", "contents"),
    [
        (Kind.FIVE, b"id,hand,note\n" + "1,AH KH QH JH TH,Zoë\n2,2H 2D 3S 3C 9H,\n".encode() * 9),
        (Kind.FIVE, PAIR * 10 + b"AH KH QH JH TH => flush\n" + PAIR * 10),
        (Kind.SHOWDOWN, b"Ann,Bo,Cy\n" + b"2H 3H 4H 5H 7C,,KS KD KC 9D 2D\n" * 9),
        (Kind.SHOWDOWN, (SAMPLES[Kind.SHOWDOWN] + b"AS AD 8C 4H 3D 2C | 9H KS TS JC QC 6D\n") * 3),
        (Kind.FIVE, HISTORY * 4),
    ],
    ids=["kept columns", "one expected answer", "an empty seat", "mixed sizes", "mixed games"],
)
def test_all_that_was_read_of_a_line_is_stored(kind, contents):
    def whole(entry):
        return entry.line, str(entry), entry.players, entry.kept, entry.expected, entry.verdict

    hand_file = HandFile.objects.get(pk=HandFileFactory(kind=kind, contents=contents).pk)
    hands = [whole(entry) for entry in read(contents, kind) if isinstance(entry, NamedLine)]
    assert len(hands) > 5
    assert [whole(entry) for entry in HandListing(hand_file)[:]] == hands


def test_the_numbers_by_which_blocks_know_each_kind_never_change():
    assert list(Kind)[:5] == ["five", "best", "showdown", "holdem", "omaha"]


def test_the_original_and_its_problems_are_kept():
    contents = messy(Kind.FIVE) + b"# AH KH QH JH TH\n"
    hand_file = HandFileFactory(contents=contents)
    assert b"".join(hand_file.original()) == contents
    assert hand_file.size == len(contents)

    problems = [entry for entry in read(contents) if isinstance(entry, Problem)]
    invalid = [problem for problem in problems if problem.invalid]
    assert ProblemListing(hand_file)[:] == invalid
    assert [p for group in ProblemListing(hand_file).batches() for p in group] == invalid
    assert ProblemListing(hand_file, invalid=False)[:] == problems[-1:]
    assert hand_file.remarks == [problems[0].reason]


def test_the_original_opens_as_a_file():
    with HandFileFactory(contents=HANDS).open_original() as stream:
        assert stream.read() == HANDS
        stream.seek(-250, io.SEEK_END)
        assert stream.read(220) == HANDS[-250:-30]


@pytest.mark.parametrize("by_strength", [False, True])
@pytest.mark.parametrize(
    ("name", "differing"), [(None, False), (HandName.HIGH_CARD, False), (None, True)]
)
def test_every_line_can_be_found_in_every_listing(name, differing, by_strength):
    contents = HANDS[: 15 * 40].replace(b"\n", b" => pair\n\n")
    listing = HandListing(HandFileFactory(contents=contents), name, by_strength, differing)
    rows = [(entry.line, row) for row, entry in enumerate(listing[:])]
    for line in range(1, 82):
        assert listing.find(line) == min((row for row in rows if row[0] >= line), default=None)


def test_the_hands_that_differ_are_listed_in_both_orders():
    contents = HANDS.replace(b"\n", b" => pair\n")
    hand_file = HandFileFactory(contents=contents)
    hands = [entry for entry in read(HANDS) if entry.hand.name != HandName.ONE_PAIR]
    assert spelled(HandListing(hand_file, differing=True)[:]) == spelled(hands)
    hands.sort(key=lambda entry: -entry.hand.strength)
    assert spelled(HandListing(hand_file, by_strength=True, differing=True)[:]) == spelled(hands)


@pytest.mark.parametrize(
    "contents",
    [lambda: (PAIR.strip() + b" " * 9000 + b"\n") * 200, lambda: workbook(*[["3H JS 3C"]] * 5000)],
    ids=["text", "workbook"],
)
def test_progress_rises_by_steps_to_the_files_size(contents, monkeypatch):
    monkeypatch.setattr(packing, "BYTES_PER_BLOCK", 100_000)
    monkeypatch.setattr(packing, "PROBLEMS_PER_BLOCK", 500)
    positions, contents = [], contents()
    HandFile(kind=Kind.FIVE).store(io.BytesIO(contents), positions.append)
    assert positions == sorted(positions)
    assert any(0.3 < position / len(contents) < 0.9 for position in positions)
    assert positions[-1] == len(contents)


def test_a_text_that_is_on_every_row_is_stored_once_in_a_block(monkeypatch):
    monkeypatch.setattr(packing, "BYTES_PER_BLOCK", 100_000)
    note = random.Random(1).randbytes(20_000).hex()  # Too long for zlib to see it repeat.
    hand_file = HandFileFactory(contents=b"hand,note\n" + f"AH KH QH JH TH,{note}\n".encode() * 3)
    assert len(hand_file.series(Series.HANDS).get().data) < len(note)
    assert [named.kept["note"] for named in HandListing(hand_file)[:]] == [note] * 3


def test_a_file_is_invisible_until_all_of_it_is_stored():
    seen = []
    store_while(lambda: seen.append(HandFile.objects.count()))
    assert seen == [0]
    assert HandFile.objects.get().hand_count == 400


def test_a_file_that_fails_part_way_leaves_nothing():
    with pytest.raises(Refusal, match="too long"):
        HandFileFactory(contents=HANDS + b"x" * 70_000)
    assert not HandFile._base_manager.exists()
    assert not Block.objects.exists()


def test_a_file_with_too_many_problems_is_refused(monkeypatch):
    monkeypatch.setattr(splitting, "MAX_PROBLEMS", 10)
    with pytest.raises(Refusal, match="up to 10 invalid lines"):
        HandFileFactory(contents=b"AH\n" * 11)


def test_what_a_killed_server_left_is_swept_once_it_is_old(monkeypatch):
    def die():
        raise OperationalError

    with monkeypatch.context() as patch, pytest.raises(OperationalError):  # noqa: PT012
        patch.setattr(HandFile, "discard", lambda _: die())
        store_while(die)
    kept = HandFileFactory()
    assert HandFile._base_manager.count() == 2

    HandFile._base_manager.update(updated_at=timezone.now() - timedelta(hours=2))
    newest = HandFileFactory()
    assert set(HandFile._base_manager.all()) == {kept, newest}
    assert set(Block.objects.values_list("file", flat=True)) == {kept.pk, newest.pk}


def test_an_upload_that_was_swept_does_not_come_back_in_part():
    with pytest.raises(Refusal, match="stalled"):
        store_while(lambda: HandFile.sweep(timezone.now() + timedelta(hours=2)))
    assert not HandFile._base_manager.exists()


def test_discarding_removes_every_block_of_that_file_only():
    kept, doomed = HandFileFactory(), HandFileFactory(contents=HANDS)
    doomed.discard()
    assert list(HandFile._base_manager.all()) == [kept]
    assert set(Block.objects.values_list("file", flat=True)) == {kept.pk}


def test_a_download_breaks_off_if_its_file_is_deleted():
    hand_file = HandFileFactory(contents=HANDS)
    chunks = hand_file.original()
    next(chunks)
    hand_file.discard()
    with pytest.raises(Block.DoesNotExist):
        list(chunks)
