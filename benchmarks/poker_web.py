"""Times uploads and their results' pages, against a real server on loopback.

    python -m benchmarks.poker_web [--lines 1000000] [--runs 3]

Times are wall-clock medians. Each page is set beside the same page of the file's first 100 lines.
"""

import argparse
import re
import time
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from poker.rules import Kind
from poker.rules.chance import random_lines
from tests.sites import Site

PAGES = {
    "first page": "",
    "last page": "?page=999999",
    "one name": "?show=high-card&page={middle}",
    "a rare name": "?show=four-of-a-kind",
    "by strength": "?order=strength&page={middle}",
    "one name by strength": "?show=one-pair&order=strength&page={middle}",
    "jump to a line": "jump/?line={middle}",
    "jump within a filter": "jump/?show=one-pair&order=strength&line={middle}",
}


class Browser:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port)
        form = self._request("GET", "/poker/")
        match = re.search(r"csrftoken=(\w+)", str(form.headers))
        assert match
        self.token = match[1]

    def upload(self, contents: bytes, kind: Kind) -> tuple[str, float]:
        """The result's address, and the seconds until its page has arrived."""
        field = "--cut\r\nContent-Disposition: form-data; name="
        opening = f'{field}"kind"\r\n\r\n{kind}\r\n{field}"file"; filename="h.txt"\r\n\r\n'
        body = opening.encode() + contents + b"\r\n--cut--\r\n"
        headers = {
            "Content-Type": "multipart/form-data; boundary=cut",
            "Cookie": f"csrftoken={self.token}",
            "X-CSRFToken": self.token,
        }
        start = time.perf_counter()
        address = self._request("POST", "/poker/", body, headers).headers["Location"]
        self.visit(address)
        return address, time.perf_counter() - start

    def visit(self, address: str) -> float:
        start = time.perf_counter()
        response = self._request("GET", address)
        if response.status == 302:
            response = self._request("GET", response.headers["Location"].partition("#")[0])
        assert response.status == 200, response.status
        return time.perf_counter() - start

    def _request(
        self,
        method: str,
        path: str,
        body: bytes | None = None,
        headers: dict[str, str] | None = None,
    ) -> HTTPResponse:
        self.connection.request(method, path, body, headers or {})
        response = self.connection.getresponse()
        response.read()
        return response


def measure(
    folder: Path, contents: bytes, runs: int, kind: Kind = Kind.FIVE
) -> tuple[float, dict[str, tuple[float, float]]]:
    """The upload's median seconds, and each page's for this file and for its first 100 lines."""
    lines = contents.splitlines(keepends=True)
    with Site(folder) as site:
        browser = Browser(site.serve().port)
        small, _ = browser.upload(b"".join(lines[:100]), kind)
        uploads = [browser.upload(contents, kind) for _ in range(runs)]
        large = uploads[-1][0]

        def seconds(*addresses: str) -> tuple[float, float]:
            turns = [[browser.visit(address) for address in addresses] for _ in range(15)]
            first, second = map(median, zip(*turns, strict=True))
            return first, second

        pages = {
            name: seconds(
                large + query.format(middle=len(lines) // 200), small + query.format(middle=1)
            )
            for name, query in PAGES.items()
        }
    return median(taken for _, taken in uploads), pages


def first_upload(folder: Path, contents: bytes, kind: Kind) -> float:
    """The seconds for an upload that has to wait for a worker to start."""
    with Site(folder) as site:
        return Browser(site.serve().port).upload(contents, kind)[1]


def files(count: int) -> Iterator[tuple[str, Kind, bytes]]:
    for kind in Kind.FIVE, Kind.HOLDEM, Kind.OMAHA:
        yield kind.label, kind, b"".join(random_lines(count, kind, seed=1))
    hands = b"".join(random_lines(count, Kind.FIVE, seed=1)).splitlines()
    rows = (b"%d,Player %d,%b,pair\n" % (row, row % 100, hand) for row, hand in enumerate(hands))
    yield "CSV with ids, names and answers", Kind.FIVE, b"id,who,hand,expected\n" + b"".join(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time uploads and their results' pages.")
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print(f"| File | Work | {options.lines:,} lines | 100 lines |\n|---|---|---|---|")
    for label, kind, contents in files(options.lines):
        with TemporaryDirectory() as folder:
            upload, pages = measure(Path(folder, "warm"), contents, options.runs, kind)
            first = first_upload(Path(folder, "cold"), contents, kind)
        print(f"| {label} | upload, until the page shows | {upload:.2f} s | |")
        print(f"| | the same on a server that has just started, once | {first:.2f} s | |")
        for name, (large, small) in pages.items():
            print(f"| | {name} | {large * 1000:.0f} ms | {small * 1000:.0f} ms |", flush=True)


if __name__ == "__main__":
    main()
