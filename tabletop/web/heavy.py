"""How a view declares its kind of work, and shows its visitor how far a long job has come."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

from django.db import Error

from tabletop.core import work
from tabletop.core.work import Work
from tabletop.models import Job
from tabletop.web.visitors import Request

T = TypeVar("T")
V = TypeVar("V", bound=Callable[..., object])
Arguments = TypeVarTuple("Arguments")
Report = Callable[[float], None]
"""Takes the fraction that is done, and raises a ``Refusal`` once the job has been cancelled."""


def _declare(kind: Work, view: V) -> V:
    view.work = kind  # type: ignore[attr-defined]
    return view


def quick_move(view: V) -> V:
    return _declare(Work.MOVE, view)


def event_stream(view: V) -> V:
    return _declare(Work.STREAM, view)


def short_work(view: V) -> V:
    """Within this view, ``work.run`` uses the workers for odds and shots."""
    return _declare(Work.SHORT, view)


def long_work(view: V) -> V:
    """Within this view, ``run_job`` uses the workers for files."""
    return _declare(Work.LONG, view)


def run_job(
    request: Request,
    label: str,
    function: Callable[[Report, *Arguments], T],
    *arguments: *Arguments,
) -> T:
    """Like ``work.run``, but the visitor can watch the job and cancel it."""
    job = Job.objects.start(request.visitor, label)
    try:
        return work.run(function, job.report, *arguments, meanwhile=job.keep_alive)
    finally:
        with suppress(Error):  # A job that is left behind is soon out of sight.
            job.delete()
