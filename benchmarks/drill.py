"""Kills the server and its workers under load, then checks that nothing answered was lost.

python -m benchmarks.drill [--kills 50] [--database sqlite|postgres]
"""

import argparse
import json
import random
import re
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import asdict
from http.client import HTTPException

import psutil

from benchmarks import drill_users
from benchmarks.drill_users import Ledger
from tests.postgres import Postgres
from tests.sites import Server, Site
from tests.visitors import HttpVisitor

NO_LIMITS = {"TABLETOP_NEW_RECORDS_PER_HOUR": "1000000", "TABLETOP_UPLOAD_MIB_PER_HOUR": "1000000"}
USERS = [
    drill_users.play_a_game,
    drill_users.play_the_computer,
    drill_users.play_classic_carrom,
    drill_users.play_cards,
    drill_users.play_under_a_referee,
    drill_users.hold_an_evening,
    drill_users.enter_results,
    drill_users.upload_a_file,
]
SECONDS_BETWEEN_KILLS = (0.3, 2.5)
SECONDS_TO_LEAVE = 30  # A worker that is still starting cannot yet see that its server has gone.
TRACEBACK = re.compile(r"Traceback .*\n(?: .*\n)*.*")
# Python itself prints this for a worker that was still being spawned when its pool went.
CUT_OFF = "pickle.load(from_parent)"


def keep_at(
    job: Callable[[HttpVisitor, Ledger], None], port: int, ledger: Ledger, stop: threading.Event
) -> None:
    visitor = HttpVisitor(port)
    while not stop.is_set():
        try:
            job(visitor, ledger)
        except (OSError, HTTPException):
            time.sleep(0.05)
        time.sleep(0.05)  # Workers run at low priority, and need some of the processor.


class Killer:
    """Kills a worker about one time in three, and otherwise the server."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.servers_killed = self.workers_killed = 0
        self.orphans: list[psutil.Process] = []

    def kill_one(self) -> None:
        children = psutil.Process(self.server.process.pid).children()
        if children and random.random() < 1 / 3:
            with suppress(psutil.NoSuchProcess):
                if workers := [child for child in children if "spawn_main" in str(child.cmdline())]:
                    random.choice(workers).kill()
                    self.workers_killed += 1
                    return
        self.orphans += children
        self.server.kill()
        self.server.start()
        self.servers_killed += 1

    def survivors(self) -> Iterator[str]:
        deadline = time.monotonic() + SECONDS_TO_LEAVE
        for orphan in self.orphans:
            with suppress(psutil.NoSuchProcess):
                while orphan.is_running() and orphan.status() != psutil.STATUS_ZOMBIE:
                    if time.monotonic() > deadline:
                        yield f"Process {orphan.pid} outlived its server"
                        break
                    time.sleep(0.1)


def drill(database: str, kills: int) -> tuple[dict[str, int], list[str]]:
    ledger, stop = Ledger(), threading.Event()
    with ExitStack() as stack:
        url = stack.enter_context(Postgres()).url if database == "postgres" else None
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        site = stack.enter_context(Site(folder, url, **NO_LIMITS))
        killer = Killer(site.serve())
        with ThreadPoolExecutor(len(USERS)) as threads:
            users = [
                threads.submit(keep_at, job, killer.server.port, ledger, stop) for job in USERS
            ]
            try:
                for _ in range(kills):
                    time.sleep(random.uniform(*SECONDS_BETWEEN_KILLS))
                    killer.kill_one()
                    if any(user.done() for user in users):
                        break
                time.sleep(SECONDS_BETWEEN_KILLS[1])
            finally:
                stop.set()
        for user in users:
            user.result()
        (site.folder / "ledger.json").write_text(json.dumps(asdict(ledger)))
        audit = "from benchmarks.drill_audit import report; report('ledger.json')"
        faults = [*site.python(audit, 3600).splitlines(), *killer.survivors()]
        faults += [text for text in TRACEBACK.findall(killer.server.log) if CUT_OFF not in text]
    counts = {"servers killed": killer.servers_killed, "workers killed": killer.workers_killed}
    counts |= {kind.replace("_", " "): len(actions) for kind, actions in asdict(ledger).items()}
    return counts | {"faults": len(faults)}, faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50, help="for each database")
    parser.add_argument("--database", choices=["sqlite", "postgres"], help="default: both")
    options = parser.parse_args()
    databases = [options.database] if options.database else ["sqlite", "postgres"]
    results = [drill(database, options.kills) for database in databases]

    print(f"| | {' | '.join(databases)} |\n|---|{'---|' * len(databases)}")
    for name in results[0][0]:
        print(f"| {name} | {' | '.join(f'{counts[name]:,}' for counts, _ in results)} |")
    for _, faults in results:
        for fault in faults:
            print(fault, file=sys.stderr)
    needed = ["turns", "card moves", "refereed actions", "results"]
    return any(faults or not all(map(counts.get, needed)) for counts, faults in results)


if __name__ == "__main__":
    sys.exit(main())
