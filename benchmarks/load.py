"""Plays many games at once over loopback, with both pages of each listening.

    python -m benchmarks.load [--database sqlite|postgres] [--seconds 60] [--history GAMES] [--ramp]

SQLite runs with one server and PostgreSQL with two. Linux only, as it reads memory from /proc.
"""

import argparse
import asyncio
import os
import random
import re
import resource
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.players import Findings, LiveGame
from tabletop.core.tokens import new_token
from tests.postgres import Postgres
from tests.sites import Server, Site

RATE = 50
SAMPLES = 300
RAMP_RATES = range(60, 400, 10)
RAMP_SECONDS = 10
SLOWEST_NOTICE = 0.25
COUNT_TURNS = "from carrom.models import Turn; print(Turn.objects.count())"


async def offer(games: list[LiveGame], rate: int, seconds: int) -> Findings:
    """Start moves at a steady rate, whether or not earlier ones have been answered."""
    findings, start = Findings(), time.perf_counter()

    async with asyncio.TaskGroup() as tasks:
        for count in range(rate * seconds):
            due = start + count / rate
            await asyncio.sleep(due - time.perf_counter())
            games.append(game := games.pop(0))
            if game.is_busy:
                findings.errors.append("a game's last move was never finished")
                continue
            game.is_busy = True
            tasks.create_task(game.move(findings, min(due, time.perf_counter())))
    return findings


async def one_at_a_time(games: list[LiveGame]) -> dict[str, float]:
    """Median server time, with every stream still open but no other request to wait for."""
    findings = Findings()
    for game in games[:SAMPLES]:
        await game.move(findings, time.perf_counter())
        headers, _ = await game.pages[0].request("POST", f"/bare/{new_token()}/")
        findings.seconds["bare view"].append(float(headers["server-seconds"]))
    return {kind: statistics.median(times) * 1000 for kind, times in findings.seconds.items()}


def memory_of(server: Server) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024 // 10**6


def cpu_seconds_of(servers: list[Server]) -> float:
    stats = (Path(f"/proc/{server.process.pid}/stat").read_text().split() for server in servers)
    return sum(int(stat[13]) + int(stat[14]) for stat in stats) / os.sysconf("SC_CLK_TCK")


async def sample_memory(server: Server, seconds: int) -> list[int]:
    samples = []
    for _ in range(5):
        await asyncio.sleep(seconds / 5)
        samples.append(memory_of(server))
    return samples


def probe_disk(folder: Path, seconds: int) -> list[float]:
    """How long a small write takes to reach the disk. No move can be announced sooner."""
    times, end = [], time.perf_counter() + seconds
    with (folder / "probe").open("wb", buffering=0) as file:
        while (start := time.perf_counter()) < end:
            file.write(b"x")
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
            time.sleep(0.1)
    return times


def slowest(samples: list[float]) -> float:
    return statistics.quantiles(samples, n=100)[98]


async def highest_rate(games: list[LiveGame]) -> int:
    held = RATE
    for rate in RAMP_RATES:
        findings = await offer(games, rate, RAMP_SECONDS)
        if findings.errors or slowest(findings.seconds["notice"]) > SLOWEST_NOTICE:
            break
        held = rate
    return held


async def measure(site: Site, servers: list[Server], options: argparse.Namespace) -> dict[str, str]:
    earlier_turns = int(site.python(COUNT_TURNS))
    rng = random.Random(1)
    games = [LiveGame([server.port for server in servers], rng) for _ in range(options.games)]
    for game in games:
        await game.open()
    cpu_before = cpu_seconds_of(servers)
    findings, memory, disk = await asyncio.gather(
        offer(games, RATE, options.seconds),
        sample_memory(servers[0], options.seconds),
        asyncio.to_thread(probe_disk, site.folder, options.seconds),
    )
    cpu = (cpu_seconds_of(servers) - cpu_before) / (RATE * options.seconds)
    stored = int(await asyncio.to_thread(site.python, COUNT_TURNS)) - earlier_turns
    notices = findings.seconds["notice"]
    times = await one_at_a_time(games)
    bare = times["bare view"]
    figures = {
        "earlier turns": f"{earlier_turns:,}",
        "moves answered / stored": f"{len(findings.seconds['post']):,} / {stored:,}",
        "errors": f"{len(findings.errors)} {' '.join(set(findings.errors))}",
        "notice, median": f"{statistics.median(notices) * 1000:.0f} ms",
        "notice, 99th percentile": f"{slowest(notices) * 1000:.0f} ms",
        "disk flush, median": f"{statistics.median(disk) * 1000:.0f} ms",
        "disk flush, slowest": f"{max(disk) * 1000:.0f} ms",
        **{
            f"server time, {kind}": f"{times[kind]:.1f} ms ({times[kind] / bare:.1f}×)"
            for kind in ("bare view", "post", "fragment")
        },
        "servers' CPU for a whole move": f"{cpu * 1000:.1f} ms",
        "memory, by fifths of the run": f"{', '.join(map(str, memory))} MB",
    }
    if options.ramp:
        figures["most moves a second"] = str(await highest_rate(games))
    for game in games:
        game.close()
    return figures


def run(database: str, options: argparse.Namespace) -> dict[str, str]:
    with ExitStack() as stack:
        url = stack.enter_context(Postgres()).url if database == "postgres" else None
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        site = stack.enter_context(
            Site(folder, url, DJANGO_SETTINGS_MODULE="benchmarks.timed_site.settings")
        )
        site.run("demo", "--games", options.history, "--seed", 1, timeout=3600).check_returncode()
        servers = [site.serve() for _ in range(2 if url else 1)]
        return asyncio.run(measure(site, servers, options))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgres"], help="default: both")
    parser.add_argument("--games", type=int, default=1000, help="open at once")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--history", type=int, default=2000, help="games stored beforehand")
    parser.add_argument("--ramp", action="store_true", help="then find the highest rate that holds")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))

    databases = [options.database] if options.database else ["sqlite", "postgres"]
    results = [run(database, options) for database in databases]
    print(f"| | {' | '.join(databases)} |\n|---|{'---|' * len(databases)}")
    for name in results[0]:
        print(f"| {name} | {' | '.join(figures[name] for figures in results)} |")


if __name__ == "__main__":
    main()
