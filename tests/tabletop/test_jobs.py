"""Watching and cancelling long work, here as under any WSGI server."""

from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from tabletop.core.refusals import Refusal
from tabletop.models import Job, jobs
from tabletop.web.heavy import run_job


@pytest.fixture(autouse=True)
def _every_report_counts(monkeypatch):
    monkeypatch.setattr(jobs, "REPORT_EVERY", timedelta())


def test_a_job_shows_its_owner_that_it_waits_and_then_how_far_it_is(new_client):
    owner, stranger = new_client(), new_client()

    def name_hands(report, answer):
        assertContains(owner.get("/jobs/"), "Waiting to start: &lt;hands&gt;")
        report(0.25)
        assertContains(owner.get("/jobs/"), "25% done")
        assertNotContains(stranger.get("/jobs/"), "25% done")
        return answer

    assert run_job(owner, "<hands>", name_hands, 7) == 7
    assertContains(owner.get("/jobs/"), "Nothing is under way")


def test_only_its_owner_can_cancel_a_job(new_client):
    owner, stranger = new_client(), new_client()
    reached = []

    def name_hands(report):
        cancel = f"/jobs/{Job.objects.get().pk}/cancel/"
        for press in stranger.post, owner.get, owner.post:
            press(cancel)
            report(0.5)
            reached.append(press)

    with pytest.raises(Refusal, match="cancelled"):
        run_job(owner, "hands", name_hands)
    assert len(reached) == 2


def test_the_job_of_a_killed_server_drops_out_of_sight(db):
    job, now = Job.objects.start("otter", "hands"), timezone.now()
    assert list(Job.objects.under_way(now)) == [job]
    assert list(Job.objects.under_way(now + timedelta(minutes=1))) == []
