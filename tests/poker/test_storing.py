import io
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from poker.models import Block, HandFile, HandListing, ProblemListing, splitting
from poker.rules import HandName, Kind, NamedLine, Problem, read
from poker.rules.chance import random_lines
from poker.rules.samples import SAMPLES
from tabletop.core.refusals import Refusal
from tests.poker.factories import HandFileFactory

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
    assert sum(share.expected for share in hand_file.shares()) == pytest.approx(len(hands))


def test_the_original_and_its_problems_are_kept():
    contents = messy(Kind.FIVE)
    hand_file = HandFileFactory(contents=contents)
    problems = [entry for entry in read(contents) if isinstance(entry, Problem)]
    assert b"".join(hand_file.original()) == contents
    assert hand_file.size == len(contents)
    assert ProblemListing(hand_file, invalid=False)[:] == problems[:1]
    assert ProblemListing(hand_file)[:] == problems[1:]
    assert [p for group in ProblemListing(hand_file).batches() for p in group] == problems[1:]


def test_every_line_can_be_found():
    listing = HandListing(HandFileFactory(contents=HANDS[: 15 * 20].replace(b"\n", b"\n\n")))
    assert [listing.find(line) for line in range(1, 41)] == [
        *((line // 2, line // 2 * 2 + 1) for line in range(1, 40)),
        None,
    ]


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
