"""Someone who uses a real server over plain HTTP. Benchmarks use this too."""

import http.client
import re
from contextlib import closing, contextmanager
from dataclasses import dataclass
from urllib.parse import urlencode

from tabletop.core.tokens import new_token

CSRF_SECRET = "c" * 32
NEW_GAME = {"black": 9, "red": 1, "house_rule": "on"}


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def is_refusal(self):
        return "Tabletop-Message" in self.headers

    @property
    def version(self):
        return int(re.search(r'data-version="(\d+)"', self.text)[1])


class HttpVisitor:
    def __init__(self, port, token=None):
        self.port = port
        self.token = token or new_token()
        self.headers = {
            "Cookie": f"tabletop={self.token}; csrftoken={CSRF_SECRET}",
            "X-CSRFToken": CSRF_SECRET,
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120))

    def request(self, method, path, body=None, headers=None):
        with self.connect() as connection:
            connection.request(method, path, body, self.headers | (headers or {}))
            response = connection.getresponse()
            return Answer(
                response.status, response.headers, response.read().decode(errors="surrogateescape")
            )

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, **fields):
        return self.request("POST", path, urlencode(fields, doseq=True))

    def act(self, path, **fields):
        """Post as a live page does."""
        return self.request(
            "POST", path, urlencode(fields, doseq=True), {"Tabletop-Fragment": "yes"}
        )

    def upload(self, path, contents):
        head = '--cut\r\nContent-Disposition: form-data; name="file"; filename="upload.txt"\r\n\r\n'
        body = head.encode() + contents + b"\r\n--cut--\r\n"
        return self.request(
            "POST", path, body, {"Content-Type": "multipart/form-data; boundary=cut"}
        )

    def new_game(self, **choices):
        return self.post("/carrom/", **NEW_GAME | choices).headers["Location"]

    @contextmanager
    def listening(self, room):
        """Gives the versions that a room's event stream sends, until it ends."""
        with self.connect() as connection:
            connection.request("GET", f"{room}events/", headers=self.headers)
            response = connection.getresponse()
            assert response.status == 200
            yield (int(line[5:]) for line in response if line.startswith(b"data:"))
