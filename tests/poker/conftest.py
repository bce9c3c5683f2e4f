import pickle

import pytest

from poker.models import files, packing, sorting
from tabletop.core import work


@pytest.fixture
def small_blocks(monkeypatch):
    """Makes a few hundred lines span many blocks and transactions, as millions do."""
    monkeypatch.setattr(packing, "HANDS_PER_BLOCK", 7)
    monkeypatch.setattr(packing, "SHOWDOWNS_PER_BLOCK", 5)
    monkeypatch.setattr(packing, "PROBLEMS_PER_BLOCK", 3)
    monkeypatch.setattr(packing, "INDEXES_PER_BLOCK", 11)
    monkeypatch.setattr(packing, "BYTES_PER_BLOCK", 100)
    monkeypatch.setattr(sorting, "KEYS_PER_SORT", 13)
    monkeypatch.setattr(files, "BYTES_PER_TRANSACTION", 1000)


@pytest.fixture
def worker():
    """Stands in for a worker process: a job is pickled, and ``around`` may interfere with it."""

    class Worker:
        jobs = 0

        def around(self, job):
            return job()

        def __call__(self, job, meanwhile):
            self.jobs += 1
            return self.around(pickle.loads(pickle.dumps(job)))

    token = work.runner.set(worker := Worker())
    yield worker
    work.runner.reset(token)
