"""Real worker processes, given jobs that fail, hang or are no longer wanted."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import psutil
import pytest

from tabletop.core.refusals import Refusal
from tabletop.server import workers
from tabletop.web.limits import LimitReached
from tests.sites import CHECKOUT
from tests.tabletop import jobs

pytestmark = pytest.mark.django_db  # A thread that waits for a worker lets go of its connection.


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Bench:
    """A pool of workers, and threads to wait for its jobs as requests would."""

    def __init__(self, folder, **limits):
        self.folder = folder
        self.pool = workers.Workers(replace(workers.SHORT, **limits))
        self.threads = ThreadPoolExecutor(8)
        self.all_have_left = threading.Event()

    def run(self, function, *arguments, visitor="otter", meanwhile=lambda: None):
        return self.pool.run(visitor, self.all_have_left, partial(function, *arguments), meanwhile)

    def start_hanging(self, name, visitor):
        return self.threads.submit(self.run, jobs.hang, self.folder / name, visitor=visitor)

    def pid_of(self, name):
        path = self.folder / name
        return int(wait_until(lambda: path.exists() and path.read_text()))

    def release(self, name):
        (self.folder / name).unlink()


@pytest.fixture
def new_bench(tmp_path):
    made = []
    yield lambda **limits: made.append(Bench(tmp_path, **limits)) or made[-1]
    for bench in made:
        bench.all_have_left.set()
        bench.threads.shutdown()
        bench.pool.stop()


def test_a_job_runs_in_another_process_and_its_refusal_comes_back(new_bench):
    bench = new_bench()
    assert bench.run(os.getpid) != os.getpid()
    with pytest.raises(Refusal, match="Line 3 is wrong"):
        bench.run(jobs.refuse)


def test_a_worker_that_dies_fails_only_its_own_job(new_bench):
    bench = new_bench()
    doomed, spared = bench.start_hanging("a", "otter"), bench.start_hanging("b", "heron")
    pid = bench.pid_of("b")
    psutil.Process(bench.pid_of("a")).kill()
    with pytest.raises(Refusal, match=r"stopped\. Nothing was changed"):
        doomed.result()
    bench.release("b")
    assert (spared.result(), bench.run(abs, -1)) == (pid, 1)


def test_a_worker_that_dies_while_idle_fails_no_job(new_bench):
    bench = new_bench()
    psutil.Process(pid := bench.run(os.getpid)).kill()
    wait_until(lambda: not psutil.pid_exists(pid))
    assert bench.run(abs, -1) == 1


def test_a_job_past_its_time_is_stopped(new_bench, tmp_path):
    bench = new_bench(seconds_each=0.2)
    with pytest.raises(Refusal, match=r"more than the 0\.2 seconds"):
        bench.run(time.sleep, 60)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux holds a process to the limit.")
def test_a_job_past_its_memory_is_refused(new_bench):
    bench = new_bench(max_bytes=2**29)
    with pytest.raises(Refusal, match="more memory"):
        bench.run(bytearray, 2**30)
    assert bench.run(abs, -1) == 1


def test_work_that_nobody_waits_for_stops(new_bench):
    bench = new_bench()
    job, pid = bench.start_hanging("a", "otter"), bench.pid_of("a")
    bench.all_have_left.set()
    assert isinstance(job.exception(), Refusal)
    assert wait_until(lambda: is_gone(pid))


def test_one_visitor_cannot_take_every_worker_or_every_place(new_bench, tmp_path):
    bench = new_bench(max_jobs_per_visitor=2)
    bench.start_hanging("a", "otter")
    bench.pid_of("a")
    is_waiting = threading.Event()
    second = bench.threads.submit(bench.run, abs, -2, meanwhile=is_waiting.set)
    assert is_waiting.wait(30)
    with pytest.raises(LimitReached, match="several of these"):
        bench.run(abs, -3)
    assert (bench.run(abs, -1, visitor="heron"), second.done()) == (1, False)
    bench.release("a")
    assert second.result() == 2


def test_a_full_queue_is_a_429(new_bench):
    bench = new_bench(max_jobs=1)
    bench.start_hanging("a", "otter")
    bench.pid_of("a")
    with pytest.raises(LimitReached) as refusal:
        bench.run(abs, -1, visitor="heron")
    assert refusal.value.status == 429


def test_idle_workers_stop_and_start_again_when_needed(new_bench):
    bench = new_bench(idle_seconds=0.05)
    pid = bench.run(os.getpid)
    assert wait_until(lambda: is_gone(pid))
    assert bench.run(os.getpid) != pid


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGKILL.")
def test_no_worker_outlives_a_server_that_is_killed(tmp_path):
    code = (
        "import django, pathlib, sys; django.setup()\n"
        "from tests.tabletop.test_workers import Bench\n"
        "Bench(pathlib.Path(sys.argv[1])).start_hanging('a', 'otter').result()"
    )
    server = subprocess.Popen([sys.executable, "-c", code, tmp_path], cwd=CHECKOUT)
    Bench(tmp_path).pid_of("a")
    children = psutil.Process(server.pid).children()
    server.send_signal(signal.SIGKILL)
    server.wait()
    assert len(children) >= 2
    assert wait_until(lambda: all(is_gone(child.pid) for child in children))
