"""The manual's nginx block, in a real nginx on loopback."""

import http.client
import re
import shutil
import ssl
import subprocess
import time
from collections import namedtuple
from contextlib import closing, suppress

import pytest

from tests.conftest import missing
from tests.postgres import free_port
from tests.sites import CHECKOUT, Site
from tests.visitors import HttpVisitor

FRAME = """
daemon off; master_process off; pid {0}/pid; error_log {0}/log; events {{}}
http {{
    client_body_temp_path {0}; proxy_temp_path {0};
    fastcgi_temp_path {0}; uwsgi_temp_path {0}; scgi_temp_path {0};
    {1}
}}
"""


Proxy = namedtuple("Proxy", "visitor server plain_port log")


class HttpsVisitor(HttpVisitor):
    def __init__(self, port, certificate):
        super().__init__(port)
        self.context = ssl.create_default_context(cafile=certificate)
        self.headers["Origin"] = f"https://127.0.0.1:{port}"

    def connect(self):
        return closing(
            http.client.HTTPSConnection("127.0.0.1", self.port, timeout=30, context=self.context)
        )


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if nginx is None:
        missing("nginx")
    folder, port, plain_port = tmp_path_factory.mktemp("nginx"), free_port(), free_port()
    subprocess.run(
        [
            "openssl",
            "req",
            "-x509",
            "-newkey",
            "rsa:2048",
            "-nodes",
            "-keyout",
            "privkey.pem",
            "-out",
            "fullchain.pem",
            "-subj",
            "/CN=127.0.0.1",
            "-addext",
            "subjectAltName=IP:127.0.0.1",
        ],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    variables = {
        "TABLETOP_PUBLIC_URL": f"https://127.0.0.1:{port}",
        "TABLETOP_TRUSTED_PROXIES": "127.0.0.1",
    }
    with Site(folder, **variables) as site:
        server = site.serve()
        block = re.search(r"```nginx\n(.*?)```", (CHECKOUT / "docs/hosting.md").read_text(), re.S)[
            1
        ]
        block = block.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
            ":8000", f":{server.port}"
        )
        block = block.replace("listen 80", f"listen 127.0.0.1:{plain_port}")
        block = block.replace("/etc/letsencrypt/live/tabletop.example.org", str(folder))
        (folder / "nginx.conf").write_text(FRAME.format(folder, block))
        with subprocess.Popen(
            [nginx, "-e", folder / "log", "-c", folder / "nginx.conf"]
        ) as process:
            visitor = HttpsVisitor(port, folder / "fullchain.pem")
            for _ in range(100):
                with suppress(ConnectionRefusedError):
                    visitor.get("/healthz")
                    break
                time.sleep(0.05)
            yield Proxy(visitor, server, plain_port, folder / "log")
            process.kill()


def test_events_and_uploads_pass_through_and_cookies_are_secure(proxied):
    visitor = proxied.visitor
    cookies = visitor.get("/carrom/").headers.get_all("Set-Cookie")
    assert len(cookies) == 2
    assert all("Secure" in cookie for cookie in cookies)
    assert visitor.upload("/poker/", b"3H JS 3C 7C 5D\n" * 200_000).status == 302

    game = visitor.new_game(opponent="here")
    with visitor.listening(game) as versions:
        assert next(versions) == 0
        visitor.act(f"{game}play/", version=0, outcome=1)
        assert next(filter(None, versions)) == 1


@pytest.mark.parametrize(("source", "status"), [("127.0.0.1", 200), ("127.0.0.2", 301)])
def test_forwarded_headers_count_only_from_the_named_proxy(proxied, source, status):
    server = proxied.server
    connection = http.client.HTTPConnection("127.0.0.1", server.port, source_address=(source, 0))
    with closing(connection):
        connection.request("GET", "/", headers={"X-Forwarded-Proto": "https"})
        assert connection.getresponse().status == status


def test_plain_http_is_sent_to_https(proxied):
    answer = HttpVisitor(proxied.plain_port).get("/carrom/")
    assert (answer.status, answer.headers["Location"]) == (301, "https://127.0.0.1/carrom/")


def test_nginx_logs_no_link_when_the_server_is_away(proxied):
    game = proxied.visitor.new_game()
    proxied.server.kill()
    assert proxied.visitor.get(game).status == 502
    proxied.server.start()
    assert game not in proxied.log.read_text()
