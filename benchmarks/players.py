"""Light asyncio stand-ins for browsers, thousands of which fit beside a server."""

import asyncio
import random
import time
from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import urlencode

from carrom.rules import Match, Outcome, Setup
from tabletop.core.tokens import new_token
from tests.visitors import HttpVisitor

SETUP = Setup(black=99)
PATIENCE = 10


@dataclass
class Findings:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)


class Page:
    """One player's page: it listens, and fetches its fragment when the other player moves."""

    def __init__(self, port: int) -> None:
        self.port = port
        headers = HttpVisitor(port).headers | {"Host": "127.0.0.1", "Tabletop-Fragment": "yes"}
        self.headers = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.notices: asyncio.Queue[tuple[int, float]] = asyncio.Queue()

    async def _send(
        self, method: str, path: str, body: str = ""
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = f"{method} {path} HTTP/1.1\r\n{self.headers}Content-Length: {len(body)}\r\n"
        writer.write(f"{head}Connection: close\r\n\r\n{body}".encode())
        return reader, writer

    async def request(self, method: str, path: str, **fields: object) -> tuple[dict[str, str], str]:
        reader, writer = await self._send(method, path, urlencode(fields))
        head, _, body = (await reader.read()).decode().partition("\r\n\r\n")
        writer.close()
        status, *lines = head.split("\r\n")
        if " 200 " not in status and " 302 " not in status:
            raise ConnectionError(status)
        return dict(line.split(": ", 1) for line in lines), body

    async def listen(self, room: str) -> None:
        reader, self.stream = await self._send("GET", f"{room}events/")
        self.listening = asyncio.create_task(self._hear(reader))
        await self.notices.get()

    async def _hear(self, reader: asyncio.StreamReader) -> None:
        latest = -1
        async for line in reader:
            if line.startswith(b"data:") and int(line[5:]) > latest:
                latest = int(line[5:])
                self.notices.put_nowait((latest, time.perf_counter()))

    async def catch_up(self, room: str, version: int, findings: Findings) -> float:
        """Return when the notice came."""
        _, heard_at = await self.notices.get()
        headers, html = await self.request("GET", f"{room}fragment/")
        findings.seconds["fragment"].append(float(headers["server-seconds"]))
        if f'data-version="{version}"' not in html:
            raise ConnectionError("a fragment was behind its notice")
        return heard_at


class LiveGame:
    """A real game that is never quite won. With two servers, its players are on different ones."""

    def __init__(self, ports: list[int], rng: random.Random) -> None:
        self.pages = [Page(ports[0]), Page(ports[-1])]
        self.rng = rng
        self.match = Match.start(SETUP)
        self.version = 1
        self.is_busy = False

    async def open(self) -> None:
        choices = {"black": SETUP.black, "red": SETUP.red, "house_rule": "on"}
        headers, _ = await self.pages[0].request("POST", "/carrom/", **choices)
        self.room = headers["location"]
        await self.pages[1].request("POST", f"{self.room}join/")
        for page in self.pages:
            await page.listen(self.room)

    async def move(self, findings: Findings, due: float) -> None:
        """Times run from when the move was due, so a generator that falls behind hides nothing."""
        try:
            await asyncio.wait_for(self._move(findings, due), PATIENCE)
            self.is_busy = False
        except OSError as error:
            findings.errors.append(repr(error))

    async def _move(self, findings: Findings, due: float) -> None:
        outcome = self._choose()
        mover, opponent = self.pages if self.match.to_play == 1 else self.pages[::-1]

        async def post() -> None:
            fields = {"version": self.version, "outcome": outcome.value, "press": new_token()}
            headers, html = await mover.request("POST", f"{self.room}play/", **fields)
            if f'data-version="{self.version + 1}"' not in html:
                raise ConnectionError(html)
            findings.seconds["post"].append(float(headers["server-seconds"]))
            await mover.notices.get()

        update = opponent.catch_up(self.room, self.version + 1, findings)
        _, heard_at = await asyncio.gather(post(), update)
        findings.seconds["notice"].append(heard_at - due)
        self.match = self.match.play(outcome).after
        self.version += 1

    def _choose(self) -> Outcome:
        def goes_on(outcome: Outcome) -> bool:
            # Below 5 points nobody can win, whatever the lead.
            return (
                not self.match.obstacle(outcome) and max(self.match.play(outcome).after.scores) < 5
            )

        return self.rng.choice(
            [*filter(goes_on, [Outcome.STRIKE, Outcome.STRIKER_STRIKE, Outcome.NONE])]
        )

    def close(self) -> None:
        for page in self.pages:
            page.listening.cancel()
            page.stream.close()
