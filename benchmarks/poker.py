"""Time `tabletop poker` beside its peers, then an upload and its pages. Prints a Markdown table.

    pip install phevaluator pkrbot treys
    python -m benchmarks.poker

Each program is a whole process that reads a file and writes text to a file, with its bytecode
cached as after an install. Times are wall-clock medians, and every output is checked.
"""

import argparse
import hashlib
import os
import platform
import subprocess
import sys
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from statistics import median
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parent.parent
# Run as a script, this file's own folder comes first, where it would hide the poker package.
sys.path[0] = str(CHECKOUT)

from benchmarks import poker_web  # noqa: E402
from benchmarks.poker_peers import PEERS  # noqa: E402

OURS = ["manage.py", "poker"]
SYMBOLS = str.maketrans("HDSC", "♥♦♠♣")
SPELLINGS: dict[str, Callable[[str], bytes]] = {
    "lower case": lambda text: text.lower().encode(),
    "`10` for `T`": lambda text: text.replace("T", "10").encode(),
    "commas": lambda text: text.replace(" ", ",").encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "suit symbols": lambda text: text.translate(SYMBOLS).encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
}
# A process's peak memory starts from its parent's, so a small parent does the measuring.
MEASURE = """
import os, sys, time
start = time.perf_counter()
child = os.posix_spawn(sys.executable, [sys.executable, *sys.argv[2:]], os.environ)
_, status, usage = os.wait4(child, 0)
figures = time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status)
print(*figures, file=open(sys.argv[1], "w"))
"""

Row = tuple[str, str, str, str]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    digest: str


class Bench:
    def __init__(self, folder: Path, runs: int) -> None:
        self.folder, self.runs = folder, runs
        self.output = folder / "output"
        unwanted = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
        self.environment = {k: v for k, v in os.environ.items() if k not in unwanted}
        self.environment["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")

    def once(self, arguments: list[str]) -> Run:
        figures = self.folder / "figures"
        with self.output.open("w+b") as output, (self.folder / "errors").open("wb") as errors:
            command = [sys.executable, "-c", MEASURE, str(figures), *arguments]
            subprocess.run(
                command, stdout=output, stderr=errors, cwd=CHECKOUT, env=self.environment
            )
            output.seek(0)
            digest = hashlib.file_digest(output, "sha256").hexdigest()
        seconds, memory, ended = figures.read_text().split()
        succeeded = int(ended) in (0, 1) and self.output.stat().st_size  # 1: an invalid line.
        assert succeeded, (self.folder / "errors").read_text()[:2000]
        return Run(float(seconds), int(memory) / (1e6 if sys.platform == "darwin" else 1e3), digest)

    def time(self, commands: dict[str, list[str]], runs: int | None = None) -> dict[str, Run]:
        """The commands take turns, so that a busy spell on the machine slows them all alike."""
        rounds = [
            {name: self.once(arguments) for name, arguments in commands.items()}
            for _ in range(runs or self.runs)
        ]
        return {
            name: run._replace(seconds=median(turn[name].seconds for turn in rounds))
            for name, run in rounds[0].items()
        }

    def naming(self, contents: bytes) -> list[str]:
        """Our command for a file with these contents."""
        with NamedTemporaryFile(dir=self.folder, delete=False) as file:
            file.write(contents)
        return [*OURS, file.name]

    def random_file(self, lines: int) -> Path:
        self.once([*OURS, "--random", str(lines), "--seed", "1"])
        return self.output.rename(self.folder / f"{lines}.txt")

    def race(self, path: Path, runs: int | None = None) -> tuple[Run, dict[str, Run]]:
        commands = {peer: ["-m", "benchmarks.poker_peers", peer, str(path)] for peer in PEERS}
        peers = self.time({"ours": [*OURS, str(path)], **commands}, runs)
        ours = peers.pop("ours")
        assert all(run.digest == ours.digest for run in peers.values()), "The outputs differ."
        return ours, peers


def race_row(work: str, ours: Run, peers: dict[str, Run], target: str) -> Row:
    speed = min(run.seconds for run in peers.values()) / ours.seconds
    others = ", ".join(f"{peer} {run.seconds:.2f} s" for peer, run in peers.items())
    figure = f"{ours.seconds:.2f} s, {ours.megabytes:.0f} MB"
    return work, figure, f"{speed:.1f}× as fast as the fastest of {others}", target


def spelling_rows(bench: Bench, text: str) -> Iterator[Row]:
    lines = text.splitlines(keepends=True)
    valid = bench.once(bench.naming("".join(s for n, s in enumerate(lines) if n % 100).encode()))
    lines[::200] = [f"{line[:2]}X{line[2:]}" for line in lines[::200]]
    lines[100::200] = [line[3:6] + line[3:] for line in lines[100::200]]

    commands = {name: bench.naming(spell(text)) for name, spell in SPELLINGS.items()}
    commands["1% invalid"] = bench.naming("".join(lines).encode())
    runs = bench.time({"clean": bench.naming(text.encode()), **commands})
    clean = runs.pop("clean")
    assert all(runs[name].digest == clean.digest for name in SPELLINGS), "A spelling was misread."
    assert runs["1% invalid"].digest == valid.digest, "Invalid lines disturbed the others."

    for name, run in runs.items():
        ratio = f"{run.seconds / clean.seconds:.1f}× our clean time"
        yield f"the same with {name}", f"{run.seconds:.2f} s", ratio, "at most 3×"


def web_rows(bench: Bench, contents: bytes, clean: Run) -> Iterator[Row]:
    upload, pages = poker_web.measure(bench.folder / "site", contents, bench.runs)
    ratio = f"{upload / clean.seconds:.1f}× the command's time"
    yield "uploading them, until the page shows", f"{upload:.2f} s", ratio, "at most 4×"
    for name, (large, small) in pages.items():
        ratio = f"{large / small:.1f}× that of 100 hands"
        yield f"their result: {name}", f"{large * 1000:.1f} ms", ratio, "at most 3×"


def rows(bench: Bench, lines: int, tenfold: bool) -> Iterator[Row]:
    four, _ = bench.race(bench.random_file(4))  # This also fills the bytecode cache.
    yield "4 lines", f"{four.seconds:.2f} s", "", "within 0.3 s"
    path = bench.random_file(lines)
    clean, peers = bench.race(path)
    yield race_row(f"{lines:,} clean lines", clean, peers, "at least 3×")
    yield from spelling_rows(bench, path.read_text())
    yield from web_rows(bench, path.read_bytes(), clean)
    if tenfold:
        race = bench.race(bench.random_file(10 * lines), runs=min(bench.runs, 3))
        yield race_row(f"{10 * lines:,} clean lines", *race, "at least 5×, under 200 MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=5, help="at most 3 on the largest file")
    parser.add_argument("--quick", action="store_true", help="leave out ten times the lines")
    options = parser.parse_args()

    versions = ", ".join(f"{name} {version(name)}" for name in ["numpy", *PEERS])
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {versions}\n")
    print("| Work | Ours | Compared | Target |\n|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for row in rows(Bench(Path(folder), options.runs), options.lines, not options.quick):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
