"""A real Tabletop in other processes, with a database of its own. Benchmarks use it too."""

import os
import re
import secrets
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

CHECKOUT = Path(__file__).resolve().parent.parent
MANAGE = [sys.executable, str(CHECKOUT / "manage.py")]


class Site:
    """A data folder and, given a PostgreSQL server's address, a new database on it."""

    def __init__(self, folder, postgres_url=None, program=MANAGE, **variables):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.program = program
        self.postgres_url = postgres_url
        self.servers = []
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("TABLETOP_", "DJANGO_", "DATABASE_URL"))
        }
        self.environment = inherited | {"TABLETOP_DATA_DIR": str(self.folder / "data")} | variables
        if postgres_url:
            self.database = f"tabletop_{secrets.token_hex(6)}"
            self._administer(f"CREATE DATABASE {self.database}")
            url = urlsplit(postgres_url)._replace(path=f"/{self.database}")
            self.environment["DATABASE_URL"] = url.geturl()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for server in self.servers:
            server.kill()
        if self.postgres_url:
            self._administer(f"DROP DATABASE {self.database} WITH (FORCE)")

    def run(self, *arguments, stdin="", timeout=120, **variables):
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.environment | variables,
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
        )

    def python(self, code, timeout=120):
        """Run code with Django set up, and return what it printed."""
        result = self.run("shell", "--no-imports", "-c", code, timeout=timeout)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def serve(self, *arguments, wait=True):
        server = Server(self, arguments)
        self.servers.append(server)
        server.start(wait)
        return server

    def _administer(self, statement):
        import psycopg

        with psycopg.connect(self.postgres_url, autocommit=True) as connection:
            connection.execute(statement)


class Server:
    def __init__(self, site, arguments):
        self.site = site
        self.arguments = arguments
        self.port = 0
        self.log_path = site.folder / f"server-{len(site.servers)}.log"

    @property
    def log(self):
        return self.log_path.read_text()

    def start(self, wait=True):
        """Start, on the same port as before if this is a restart."""
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                [*self.site.program, "serve", "--port", str(self.port), *self.arguments],
                env=self.site.environment,
                cwd=self.site.folder,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )
        if wait:
            self.wait_until_ready()

    def wait_until_ready(self):
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, f"The server did not start:\n{self.log}"
            self.greeting += line
        self.url, port = re.search(r"(http://\S+:(\d+))/", self.greeting).groups()
        self.port = int(port)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
