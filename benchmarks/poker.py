"""Time `tabletop poker` beside its peers, and on untidy files. Prints a Markdown table.

    pip install phevaluator pkrbot treys eval7
    python -m benchmarks.poker

Each program is a whole process that reads a file and writes text to a file, with its bytecode
cached as after an install. Times are wall-clock medians, and every output is checked.
"""

import argparse
import hashlib
import os
import platform
import re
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

from benchmarks import poker_files as files  # noqa: E402
from benchmarks import poker_odds  # noqa: E402
from benchmarks.poker_peers import PEERS  # noqa: E402

KINDS = ["five", "best", "showdown", "holdem", "omaha"]
CARD = re.compile(rb"\b[2-9TJQKA][HDSC]\b")
JUNK_BYTES = 2_000_000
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
        with (self.folder / "errors").open() as errors:
            start = errors.read(2000)
        assert int(ended) in (0, 1), start  # 1: an invalid line.
        assert "Traceback" not in start, start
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

    def file(self, contents: bytes) -> Path:
        with NamedTemporaryFile(dir=self.folder, delete=False) as file:
            file.write(contents)
        return Path(file.name)

    def random_file(self, lines: int, kind: str = "five") -> Path:
        self.once([*ours(kind), "--random", str(lines), "--seed", "1"])
        return self.output.rename(self.folder / f"{kind}-{lines}.txt")

    def time_files(self, files: dict[str, bytes], kind: str = "five") -> dict[str, Run]:
        return self.time({name: ours(kind, self.file(text)) for name, text in files.items()})

    def race(self, lines: int, kind: str, target: str) -> Row:
        path = self.random_file(lines, kind)
        module = ["-m", "benchmarks.poker_peers", kind]
        # The slower peers would take minutes over the largest file.
        rivals = PEERS[kind] if lines <= 1e6 else ["phevaluator"]
        commands = {peer: [*module, peer, str(path)] for peer in rivals}
        peers = self.time({"ours": ours(kind, path), **commands}, 3 if lines > 1e6 else None)
        own = peers.pop("ours")
        assert all(run.digest == own.digest for run in peers.values()), "The outputs differ."
        speed = min(run.seconds for run in peers.values()) / own.seconds
        others = ", ".join(f"{peer} {run.seconds:.2f} s" for peer, run in peers.items())
        figure = f"{own.seconds:.2f} s, {own.megabytes:.0f} MB"
        return f"{lines:,} lines, {kind}", figure, f"{speed:.1f}× as fast: {others}", target


def ours(kind: str, path: Path | None = None) -> list[str]:
    return ["manage.py", "poker", *[f"--{kind}"] * (kind != "five"), *[str(path)] * bool(path)]


def five_card_rows(bench: Bench, lines: int) -> Iterator[Row]:
    yield bench.race(4, "five", "within 0.3 s")
    yield bench.race(lines, "five", "3×")
    text = bench.random_file(lines).read_text()
    spoilt, valid = files.some_invalid(text)
    alike = {name: spell(text) for name, spell in files.SPELLINGS.items()}
    alike["a header, an id and a name, as CSV"] = files.with_an_id_and_a_name(text)
    runs = bench.time_files({"clean": text.encode(), **alike, "1% invalid": spoilt})
    clean = runs.pop("clean")
    assert all(runs[name].digest == clean.digest for name in alike), "A spelling was misread."
    assert runs["1% invalid"].digest == bench.once(ours("five", bench.file(valid))).digest
    for name, run in runs.items():
        ratio = f"{run.seconds / clean.seconds:.1f}× our clean time"
        yield (
            f"the same with {name}",
            f"{run.seconds:.2f} s",
            ratio,
            "4×" if "CSV" in name else "3×",
        )


def showdown_rows(bench: Bench, lines: int) -> Iterator[Row]:
    yield bench.race(lines, "showdown", "2×")
    yield bench.race(lines, "holdem", "2×")
    text = bench.random_file(lines, "holdem").read_text()
    others = {"labels": files.with_labels(text), "2 to 9 players": files.mixed_tables(lines)}
    runs = bench.time_files({"plain": text.encode(), **others}, "holdem")
    plain = runs.pop("plain").seconds / len(CARD.findall(text.encode()))
    for name, run in runs.items():
        ratio = run.seconds / len(CARD.findall(others[name])) / plain
        yield f"the same with {name}", f"{run.seconds:.2f} s", f"{ratio:.1f}× for each card", "3×"


def junk_rows(bench: Bench) -> Iterator[Row]:
    for name, make_line in files.NO_HANDS.items():
        path = bench.file(files.fill(JUNK_BYTES, make_line))
        runs = bench.time({kind: ours(kind, path) for kind in KINDS}, runs=1)
        kind, run = max(runs.items(), key=lambda each: each[1].seconds)
        figure = f"{run.seconds / JUNK_BYTES * 1e6:.2f} s a MB"
        yield f"2 MB of {name}", figure, f"the slowest kind: {kind}", "about 1 s a MB"


def tenfold_rows(bench: Bench, lines: int) -> Iterator[Row]:
    yield bench.race(10 * lines, "five", "6×, in flat memory")
    yield bench.race(10 * lines, "holdem", "3×, in flat memory")


PARTS: dict[str, Callable[[Bench, int], Iterator[Row]]] = {
    "five": five_card_rows,
    "showdowns": showdown_rows,
    "odds": lambda bench, lines: poker_odds.rows(bench.runs),
    "invalid": lambda bench, lines: junk_rows(bench),
    "tenfold": tenfold_rows,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=5, help="at most 3 on the largest file")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()

    versions = ", ".join(f"{name} {version(name)}" for name in ["numpy", *PEERS["five"]])
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {versions}\n")
    print("| Work | Ours | Compared | Target |\n|---|---|---|---|")
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.runs)
        bench.once(ours("five", bench.random_file(4)))  # This fills the bytecode cache.
        for part in options.only:
            for row in PARTS[part](bench, options.lines):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
