"""Visitors who keep the workers busy, and one who only reads pages, for the mixed load."""

import itertools
import random
import re
import time
from collections.abc import Callable
from functools import partial

from benchmarks.players import Findings
from tests.visitors import Answer, HttpVisitor

ODDS = ["hand=AhAd&hand=KsKc", "hand=AsAhKsKh&hand=9c8c7d6d", "hand=JsJh&hand=QQ%2B,AK"]
SUGGESTED_POSITION = re.compile(r'name="position"[^>]* value="([^"]+)"')
SHOTS_PER_GAME = 3
PAGES_PER_SECOND = 4


class HeavyUser:
    def __init__(self, port: int, hands: bytes, number: int, findings: Findings) -> None:
        self.visitor = HttpVisitor(port)
        self.hands = hands
        self.number = number
        self.findings = findings
        self.rng = random.Random(number)

    def keep_busy(self, seconds: int) -> None:
        """Each user starts with another of the three, so that all are under way at once."""
        end = time.perf_counter() + seconds
        jobs = itertools.cycle([self.upload, self.ask_odds, self.play_hard])
        for job in itertools.islice(jobs, self.number, None):
            if time.perf_counter() > end:
                return
            job()

    def upload(self) -> None:
        timed("upload", self.findings, lambda: self.visitor.upload("/poker/", self.hands), 302)

    def ask_odds(self) -> None:
        for question in ODDS:
            timed("odds", self.findings, partial(self.visitor.get, f"/poker/odds/?{question}"))

    def play_hard(self) -> None:
        game = self.visitor.new_game(opponent="computer", level=3, black=19)
        answer = self.visitor.get(game)
        for _ in range(SHOTS_PER_GAME):
            if answer.is_refusal or 'name="power"' not in answer.text:
                return
            position = SUGGESTED_POSITION.search(answer.text)[1]
            shot = {"position": position, "angle": self.rng.uniform(-20, 20), "power": 50}
            shoot = partial(self.visitor.act, f"{game}shoot/", version=answer.version, **shot)
            answer = timed("shot", self.findings, shoot)


def read_pages(port: int, paths: list[str], seconds: int, findings: Findings) -> None:
    visitor = HttpVisitor(port)
    for path in itertools.islice(itertools.cycle(paths), seconds * PAGES_PER_SECOND):
        start = time.perf_counter()
        timed("page", findings, partial(visitor.get, path))
        time.sleep(max(0, start + 1 / PAGES_PER_SECOND - time.perf_counter()))


def timed(kind: str, findings: Findings, ask: Callable[[], Answer], status: int = 200) -> Answer:
    start = time.perf_counter()
    answer = ask()
    findings.seconds[kind].append(time.perf_counter() - start)
    if answer.status != status or answer.is_refusal:
        findings.errors.append(f"{kind}: {answer.status} {answer.text[:100] * answer.is_refusal}")
    return answer
