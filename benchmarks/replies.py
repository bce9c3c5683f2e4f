"""How long a person waits for an action at a card table, with all of Hard's replies to it.

Run ``python -m benchmarks.replies``. Tables seat four, but two in Gin Rummy and nine in hold'em.
The clock runs from the POST until the whole of the new fragment is in, on loopback. Moves at a free
table are then timed, alone and beside a game of Hearts, to show whether thinking slows others.
"""

import argparse
import os
import random
import tempfile
import threading
import time
from collections.abc import Callable
from statistics import median, quantiles

from benchmarks.card_player import GAMES_PLAYED, CardPlayer
from tests.sites import Site
from tests.visitors import Answer, HttpVisitor

WARM_UP = 3
TARGET_MS = 400


def timed(request: Callable[[], Answer]) -> float:
    start = time.perf_counter()
    answer = request()
    assert answer.status == 200, answer.text
    assert not answer.is_refusal, answer.headers["Tabletop-Message"]
    return 1000 * (time.perf_counter() - start)


def row(name: str, times: list[float]) -> str:
    slow = quantiles(times, n=20, method="inclusive")[-1]
    return f"| {name} | {median(times):.0f} ms | {slow:.0f} ms | {max(times):.0f} ms |"


def free_moves(port: int, count: int) -> list[float]:
    visitor = HttpVisitor(port)
    table = visitor.post("/dealer/").headers["Location"]
    visitor.act(f"{table}re-deal/", version=0)
    kinds = ["show", "hide"] * (count // 2)
    return [
        timed(lambda k=kind: visitor.act(f"{table}move/", kind=k, seat=1, round=1))
        for kind in kinds
    ]


def keep_playing(player: CardPlayer, stop: threading.Event) -> None:
    while not stop.is_set():
        player.press()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=60, help="in each game (default: 60)")
    presses = parser.parse_args().presses
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder, os.environ.get("DATABASE_URL")) as site,
    ):
        port = site.serve().port
        players = [CardPlayer(HttpVisitor(port), g, "hard", random.Random(0)) for g in GAMES_PLAYED]
        print(f"| Target: {TARGET_MS} ms | Median | 95th percentile | Slowest |\n|---|---|---|---|")
        for game, player in zip(GAMES_PLAYED, players, strict=True):
            print(row(game, [timed(player.press) for _ in range(WARM_UP + presses)][WARM_UP:]))
        print(row("a free table, alone", free_moves(port, presses)))
        stop = threading.Event()
        hearts = threading.Thread(target=keep_playing, args=(players[0], stop))
        hearts.start()
        try:
            print(row("a free table, beside Hearts", free_moves(port, presses)))
        finally:
            stop.set()
            hearts.join()


if __name__ == "__main__":
    main()
