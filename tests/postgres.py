"""A throwaway PostgreSQL on loopback. `python -m tests.postgres COMMAND…` runs a command on one."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path


def find_programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if initdb is None:
        sys.exit("PostgreSQL's programs were not found. On Debian: apt-get install postgresql")
    return Path(initdb).resolve().parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self):
        self.programs = find_programs()
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        self.port = free_port()
        self.password = secrets.token_hex(16)
        self.url = f"postgres://tabletop:{self.password}@127.0.0.1:{self.port}/postgres"

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="tabletop-postgres-"))
        (self.folder / "password").write_text(self.password)
        if self.user:
            for path in self.folder, self.folder / "password":
                shutil.chown(path, self.user)
        self._run(
            *("initdb", "--username=tabletop", "--pwfile=password", "--auth=password"),
            *("--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"),
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def stop(self):
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def _run(self, program, *arguments):
        subprocess.run(
            [self.programs / program, *arguments, "--pgdata=data"],
            cwd=self.folder,
            user=self.user,
            stdout=subprocess.DEVNULL,
            check=True,
        )


if __name__ == "__main__":
    with Postgres() as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url}))
