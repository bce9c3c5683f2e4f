"""Times an upload and the result's pages, against a real server on loopback."""

import re
import time
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from statistics import median

from tests.sites import Site

PAGES = {
    "first page": "",
    "last page": "?page=999999",
    "one name": "?show=high-card&page={middle}",
    "a rare name": "?show=four-of-a-kind",
    "by strength": "?order=strength&page={middle}",
    "one name by strength": "?show=one-pair&order=strength&page={middle}",
    "jump to a line": "jump/?line={middle}",
}


class Browser:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port)
        form = self._request("GET", "/poker/")
        match = re.search(r"csrftoken=(\w+)", str(form.headers))
        assert match
        self.token = match[1]

    def upload(self, contents: bytes) -> tuple[str, float]:
        """The result's address, and the seconds until its page has arrived."""
        opening = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="h.txt"\r\n\r\n'
        body = opening + contents + b"\r\n--cut--\r\n"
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
    folder: Path, contents: bytes, runs: int
) -> tuple[float, dict[str, tuple[float, float]]]:
    """The upload's median seconds, and each page's for this file and for its first 100 lines."""
    lines = contents.splitlines(keepends=True)
    with Site(folder) as site:
        browser = Browser(site.serve().port)
        small, _ = browser.upload(b"".join(lines[:100]))
        uploads = [browser.upload(contents) for _ in range(runs)]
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
