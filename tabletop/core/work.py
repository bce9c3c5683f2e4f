"""Work that would hold the interpreter for too long to share a process with moves."""

from collections.abc import Callable
from contextvars import ContextVar
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

Runner = Callable[[Callable[[], Any], Callable[[], object]], Any]
"""Given a job, and a check to make now and then while waiting, returns the job's result."""


class Work(Enum):
    """What a view says that it does. The server gives each kind its own threads or workers."""

    PAGE = auto()
    MOVE = auto()
    """A quick change to a room, or the update that shows one."""
    STREAM = auto()
    """A room's events."""
    SHORT = auto()
    """A second or so of computing, with no database: odds, or the computer's shot."""
    LONG = auto()
    """A file."""


runner: ContextVar[Runner | None] = ContextVar("runner", default=None)
"""Set by ``serve`` while a view that declares short or long work is running."""


def run(
    function: Callable[[*Arguments], T],
    *arguments: *Arguments,
    meanwhile: Callable[[], object] = lambda: None,
) -> T:
    """Call a top-level function in a worker process if there is one to be had, or else here.

    Its arguments and result must pickle. A worker's ``Refusal`` arrives as a plain one, and
    so does its failure. ``meanwhile`` is called about once a second, and may raise to stop it.
    """
    if (run_in_worker := runner.get()) is None:
        return function(*arguments)
    result: T = run_in_worker(partial(function, *arguments), meanwhile)
    return result
