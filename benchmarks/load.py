"""Plays many games at once over loopback, with both pages of each listening.

    python -m benchmarks.load [--database sqlite|postgres] [--seconds 60] [--history GAMES]
                              [--rate 50] [--ramp | --mixed]

SQLite runs with one server and PostgreSQL with two.
"""

import argparse
import asyncio
import os
import random
import resource
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from benchmarks.heavy_users import HeavyUser, read_pages
from benchmarks.players import Findings, LiveGame
from tests.postgres import Postgres
from tests.sites import Server, Site
from tests.visitors import HttpVisitor

SAMPLES = 300
RAMP_RATES = range(60, 400, 10)
RAMP_SECONDS = 10
SLOWEST_NOTICE = 0.25
HEAVY_USERS = 8
SECONDS_UNTIL_IDLE = 25  # The workers for files have stopped by then.
COUNT_TURNS = "from carrom.models import Turn; print(Turn.objects.filter(shot=None).count())"
SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "benchmarks.timed_site.settings",
    "TABLETOP_UPLOAD_MIB_PER_HOUR": "100000",
}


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
        headers, _ = await game.pages[0].request("POST", "/bare/")
        findings.seconds["bare view"].append(float(headers["server-seconds"]))
    return {kind: statistics.median(times) * 1000 for kind, times in findings.seconds.items()}


def memory_of(server: Server) -> int:
    """Resident MB, with its workers'. Pages that they share are counted for each."""
    process, total = psutil.Process(server.process.pid), 0
    for each in process, *process.children():
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss
    return total // 10**6


def cpu_seconds_of(servers: list[Server]) -> float:
    return sum(sum(psutil.Process(server.process.pid).cpu_times()[:2]) for server in servers)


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
    return statistics.quantiles(samples, n=100, method="inclusive")[98]


async def highest_rate(games: list[LiveGame], held: int) -> int:
    for rate in RAMP_RATES:
        findings = await offer(games, rate, RAMP_SECONDS)
        if findings.errors or slowest(findings.seconds["notice"]) > SLOWEST_NOTICE:
            break
        held = rate
    return held


async def mixed(
    site: Site, servers: list[Server], games: list[LiveGame], rate: int, seconds: int
) -> dict[str, str]:
    """The same play, while other visitors upload files, ask for odds and play the computer."""
    hands = site.run("poker", "--random", 10**6, "--seed", 1).stdout.encode()
    port, quiet, heavy = servers[0].port, Findings(), Findings()
    result = HttpVisitor(port).post("/poker/", sample="example").headers["Location"]
    pages = ["/", "/poker/", "/dealer/", result, games[0].room]
    await asyncio.to_thread(read_pages, port, pages, 10, quiet)
    earlier_turns = int(await asyncio.to_thread(site.python, COUNT_TURNS))

    with ThreadPoolExecutor(HEAVY_USERS + 1) as threads:
        others = [threads.submit(read_pages, port, pages, seconds, heavy)]
        for number in range(HEAVY_USERS):
            user = HeavyUser(servers[number % len(servers)].port, hands, number, heavy)
            others.append(threads.submit(user.keep_busy, seconds))
        play, memory = await asyncio.gather(
            offer(games, rate, seconds), sample_memory(servers[0], seconds)
        )
        await asyncio.gather(*map(asyncio.wrap_future, others))
    stored = int(await asyncio.to_thread(site.python, COUNT_TURNS)) - earlier_turns
    await asyncio.sleep(SECONDS_UNTIL_IDLE)

    errors = play.errors + heavy.errors
    return {
        "mixed: moves answered / stored": f"{len(play.seconds['post']):,} / {stored:,}",
        "mixed: errors": f"{len(errors)} {' '.join(set(errors))}",
        "mixed: notice": spread(play.seconds["notice"]),
        "quiet: page": spread(quiet.seconds["page"]),
        **{f"mixed: {kind}": spread(times) for kind, times in sorted(heavy.seconds.items())},
        "mixed: most memory, with workers": f"{max(memory)} MB",
        "idle afterwards, with workers": f"{memory_of(servers[0])} MB",
    }


def spread(samples: list[float]) -> str:
    if len(samples) < 2:
        return "too few were answered"
    median, worst = statistics.median(samples) * 1000, slowest(samples) * 1000
    return f"median {median:,.0f} ms, 99th percentile {worst:,.0f} ms, of {len(samples):,}"


async def measure(site: Site, servers: list[Server], options: argparse.Namespace) -> dict[str, str]:
    earlier_turns = int(site.python(COUNT_TURNS))
    rng = random.Random(1)
    games = [LiveGame([server.port for server in servers], rng) for _ in range(options.games)]
    for game in games:
        await game.open()
    cpu_before = cpu_seconds_of(servers)
    findings, memory, disk = await asyncio.gather(
        offer(games, options.rate, options.seconds),
        sample_memory(servers[0], options.seconds),
        asyncio.to_thread(probe_disk, site.folder, options.seconds),
    )
    cpu = (cpu_seconds_of(servers) - cpu_before) / (options.rate * options.seconds)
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
    if options.mixed:
        figures |= await mixed(site, servers, games, options.rate, options.seconds)
    elif options.ramp:
        figures["most moves a second"] = str(await highest_rate(games, options.rate))
    for game in games:
        game.close()
    return figures


def run(database: str, options: argparse.Namespace) -> dict[str, str]:
    with ExitStack() as stack:
        url = stack.enter_context(Postgres()).url if database == "postgres" else None
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        site = stack.enter_context(Site(folder, url, **SETTINGS))
        site.run("demo", "--games", options.history, "--seed", 1, timeout=3600).check_returncode()
        servers = [site.serve() for _ in range(2 if url else 1)]
        return asyncio.run(measure(site, servers, options))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgres"], help="default: both")
    parser.add_argument("--games", type=int, default=1000, help="open at once")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--rate", type=int, default=50, help="moves a second")
    parser.add_argument("--history", type=int, default=2000, help="games stored beforehand")
    # A move that times out leaves its game stuck, which would spoil whichever came second.
    then = parser.add_mutually_exclusive_group()
    then.add_argument("--ramp", action="store_true", help="then find the highest rate that holds")
    then.add_argument("--mixed", action="store_true", help="then play on beside heavy work")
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
