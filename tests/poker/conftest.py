import pytest

from poker.models import cutting, files, packing
from poker.rules import Kind


@pytest.fixture
def small_blocks(monkeypatch):
    """Makes a few hundred lines span many blocks and transactions, as millions do."""
    monkeypatch.setattr(packing, "HANDS_A_BLOCK", dict.fromkeys(Kind, 7))
    monkeypatch.setattr(packing, "PROBLEMS_A_BLOCK", 3)
    monkeypatch.setattr(packing, "PLACES_A_BLOCK", 11)
    monkeypatch.setattr(packing, "BYTES_A_BLOCK", 100)
    monkeypatch.setattr(cutting, "SORTED_AT_A_TIME", 13)
    monkeypatch.setattr(files, "BYTES_A_TRANSACTION", 1000)
