import struct

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from poker.display.chart import counts_by_chance
from poker.models import HandFile, HandListing
from poker.rules import HandName, Kind

FIRST = ("poker", "0001_initial")


@pytest.mark.django_db(transaction=True)
def test_a_file_of_the_first_release_keeps_its_hands_and_its_chart():
    call_command("migrate", *FIRST, verbosity=0)
    old = MigrationLoader(connection).project_state(FIRST).apps.get_model("poker", "HandFile")
    try:
        showdown = old.objects.create(
            kind="showdown", state="stored", hand_count=1, line_sizes={"10": 1}
        )
        cards = bytes([0, 4, 8, 12, 21, 50, 51, 25, 29, 39])
        data = struct.pack("<IBIH", 1, 10, 7, 4000) + cards
        showdown.blocks.create(series="hands", number=0, last_line=7, data=data)
        best = old.objects.create(kind="best", state="stored", line_sizes={"5": 3, "7": 2})
    finally:
        call_command("migrate", verbosity=0)

    showdown, best = HandFile.objects.get(pk=showdown.pk), HandFile.objects.get(pk=best.pk)
    [named] = HandListing(showdown)[:]
    assert named.line == 7
    assert str(named) == "2H 3H 4H 5H 7C | AS AD 8C 9C JD => Player 2 wins: One pair"
    assert counts_by_chance(showdown)[HandName.HIGH_CARD] == pytest.approx(0.50118**2, rel=1e-4)
    assert best.shapes == {(Kind.BEST, 5, 1): 3, (Kind.BEST, 7, 1): 2}
