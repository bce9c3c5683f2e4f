"""Kills the server under load, again and again, then checks that nothing answered was lost.

python -m benchmarks.drill [--kills 50]
"""

import argparse
import json
import random
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from http.client import HTTPException

from tests.postgres import Postgres
from tests.sites import Site
from tests.visitors import Answer, HttpVisitor

HAND = b"3H JS 3C 7C 5D\n"
UPLOAD_SIZES = [10, 1000, 400_000]  # The last is stored in several transactions.
NO_LIMITS = {"TABLETOP_NEW_RECORDS_PER_HOUR": "1000000", "TABLETOP_UPLOAD_MIB_PER_HOUR": "1000000"}


@dataclass
class Ledger:
    """Every action that the server answered, by the link of what it changed."""

    moves: list[tuple[str, int, int]] = field(default_factory=list)
    deals: list[tuple[str, int]] = field(default_factory=list)
    uploads: list[tuple[str, int]] = field(default_factory=list)


def link_in(path: str) -> str:
    return path.split("/")[2]


def accepted(answer: Answer) -> bool:
    if answer.status != 200:
        raise RuntimeError(f"The server answered {answer.status}: {answer.text}")
    return not answer.is_refusal


def play_a_game(visitor: HttpVisitor, ledger: Ledger) -> None:
    game, version = visitor.new_game(opponent="here"), 0
    for outcome in random.choices(range(1, 7), k=30):
        if accepted(visitor.act(f"{game}play/", version=version, outcome=outcome)):
            version += 1
            ledger.moves.append((link_in(game), version, outcome))


def deal_some_rounds(visitor: HttpVisitor, ledger: Ledger) -> None:
    table = visitor.post("/dealer/").headers["Location"]
    for version in range(10):
        if accepted(visitor.act(f"{table}re-deal/", version=version)):
            ledger.deals.append((link_in(table), version + 1))


def upload_a_file(visitor: HttpVisitor, ledger: Ledger) -> None:
    hands = random.choice(UPLOAD_SIZES)
    answer = visitor.upload("/poker/", HAND * hands)
    ledger.uploads.append((link_in(answer.headers["Location"]), hands))


def keep_at(
    job: Callable[[HttpVisitor, Ledger], None], port: int, ledger: Ledger, stop: threading.Event
) -> None:
    visitor = HttpVisitor(port)
    while not stop.is_set():
        try:
            job(visitor, ledger)
        except (OSError, HTTPException):
            time.sleep(0.05)


def drill(postgres_url: str | None, kills: int) -> tuple[Ledger, list[str]]:
    ledger, stop = Ledger(), threading.Event()
    jobs = [play_a_game, play_a_game, deal_some_rounds, upload_a_file]
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder, postgres_url, **NO_LIMITS) as site,
        ThreadPoolExecutor(len(jobs)) as threads,
    ):
        server = site.serve()
        workers = [threads.submit(keep_at, job, server.port, ledger, stop) for job in jobs]
        try:
            for _ in range(kills):
                time.sleep(random.uniform(0.4, 1.2))
                server.kill()
                server.start()
        finally:
            stop.set()
        for worker in workers:
            worker.result()
        (site.folder / "ledger.json").write_text(json.dumps(asdict(ledger)))
        faults = site.python(
            "from benchmarks.drill_audit import report; report('ledger.json')", 1800
        )
    return ledger, faults.splitlines()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    kills = parser.parse_args().kills
    with Postgres() as postgres:
        results = {"SQLite": drill(None, kills), "PostgreSQL": drill(postgres.url, kills)}

    print("| Database | Kills | Moves | Deals | Uploads | Faults |\n|---|---|---|---|---|---|")
    for name, (ledger, faults) in results.items():
        counts = " | ".join(f"{len(actions):,}" for actions in asdict(ledger).values())
        print(f"| {name} | {kills} | {counts} | {len(faults)} |")
        print(*faults, sep="\n", end="\n" * bool(faults), file=sys.stderr)
    return any(faults or not ledger.moves for ledger, faults in results.values())


if __name__ == "__main__":
    sys.exit(main())
