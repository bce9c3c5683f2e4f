import errno
import ipaddress
import shutil
import socket
import sys
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection
from django.urls import reverse

from tabletop.core.refusals import Refusal
from tabletop.core.tokens import digest
from tabletop.management.base import CommandWithExample
from tabletop.models import AdminInvitation
from tabletop.server import running
from tabletop.storage.database import file_lock, open_database
from tabletop.web import addresses


class Command(CommandWithExample):
    help = "Bring the database up to date, then serve the site."
    example = "tabletop serve --host 0.0.0.0 --port 8080"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default=addresses.DEFAULT_HOST,
            help="the address to listen on; 0.0.0.0 lets phones join (default: %(default)s)",
        )
        parser.add_argument(
            "--port",
            type=int,
            default=addresses.DEFAULT_PORT,
            help="the port to listen on; 0 takes a free one (default: %(default)s)",
        )

    def handle(self, *args: str, host: str, port: int, **options: Any) -> None:
        if settings.PUBLIC_URL.startswith("https://") and not settings.TRUSTED_PROXIES:
            raise Refusal(
                "An https address needs a proxy in front. "
                "Set TABLETOP_TRUSTED_PROXIES to its address, such as 127.0.0.1."
            )
        with listen(host, port) as listener, sole_use_of_sqlite():
            with open_database():
                invitation = AdminInvitation.objects.issue()
                if connection.vendor == "postgresql":
                    from tabletop.server.postgres import join_other_servers

                    join_other_servers()
            connection.close()
            local_url = adopt_addresses(host, listener)
            adopt_upload_folder(listener)
            self.greet(local_url, invitation)
            running.run(listener)

    def greet(self, local_url: str, invitation: str | None) -> None:
        self.stdout.write(f"Tabletop is at {local_url}/")
        if shared_url := settings.PUBLIC_URL or settings.NETWORK_URL:
            self.stdout.write(f"Other devices can open {shared_url}/")
            # Standard output would spell out the blocks that it cannot encode.
            if b"?" not in "▀▄█".encode(sys.stdout.encoding or "utf-8", "replace"):
                segno.make_qr(f"{shared_url}/").terminal(compact=True, border=2)
        if invitation:
            url = (settings.PUBLIC_URL or local_url) + reverse("first-admin", args=[invitation])
            self.stdout.write(f"Create the admin account (this link works once): {url}")
        self.stdout.write("Press Ctrl-C to stop.")
        self.stdout.flush()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not 0 <= port <= 65535:
        raise Refusal(f"There is no port {port}. Choose one from 1 to 65535.")
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is already in use. Stop what uses it, or choose another with --port."
            ) from None
        raise Refusal(f"Cannot listen on {host}: {error}. Check --host and --port.") from None


def sole_use_of_sqlite() -> AbstractContextManager[None]:
    if connection.vendor != "sqlite":
        return nullcontext()
    return file_lock(
        "serve.lock",
        if_taken=f"Another server is using {settings.DATA_DIR}. On SQLite, one server's pages "
        "would not hear of the other's moves. Stop it, or set DATABASE_URL to share PostgreSQL.",
    )


def adopt_upload_folder(listener: socket.socket) -> None:
    """Keep uploads that await a worker where the next start finds what a kill left behind."""
    uploads = settings.DATA_DIR / "uploads"
    own = uploads / digest(f"{socket.gethostname()} {listener.getsockname()}")[:16]
    # On PostgreSQL other servers may share the folder, but none of them has this address.
    shutil.rmtree(uploads if connection.vendor == "sqlite" else own, ignore_errors=True)
    with suppress(OSError):  # A read-only folder leaves them to the system's own.
        own.mkdir(parents=True)
        settings.FILE_UPLOAD_TEMP_DIR = own


def adopt_addresses(host: str, listener: socket.socket) -> str:
    """Let the site answer to the addresses that it listens on. Return the one for this machine."""
    bound, port = listener.getsockname()[:2]
    if ipaddress.ip_address(bound).is_unspecified:
        is_ipv4 = listener.family == socket.AF_INET
        host = "127.0.0.1" if is_ipv4 else "::1"
        others = addresses.machine_addresses() if is_ipv4 else []
        name = socket.gethostname()
        settings.ALLOWED_HOSTS += [*others, name, f"{name}.local"]
    else:
        others = [] if addresses.is_loopback(bound) else [host]
    settings.ALLOWED_HOSTS += [addresses.url_host(host)]
    if others:
        settings.NETWORK_URL = addresses.origin(others[0], port)
    return addresses.origin(host, port)
