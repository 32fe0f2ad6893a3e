"""A real PostgreSQL from Debian's package, on a free loopback port and in a temporary folder."""

import contextlib
import glob
import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

PASSWORD = "hunter2hunter2"


class Postgres:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]
        self.uri = f"postgresql://crawler:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        self.user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        (folder / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(folder, self.user)
        self.run("initdb", "-D", "data", "-U", "crawler", "--pwfile", "password", "-A", "md5", "-E", "UTF8", "-N")

    def run(self, program: str, *arguments: str) -> str:
        path = sorted(glob.glob(f"/usr/lib/postgresql/*/bin/{program}"))[-1]
        return subprocess.check_output([path, *arguments], cwd=self.folder, user=self.user, text=True)

    def start(self) -> None:
        self.run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", f"-p {self.port} -h 127.0.0.1 -k ''")

    def crash(self) -> None:
        self.run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate")

    def sql(self, statement: str) -> str:
        return self.run("psql", "-XAtc", statement, self.uri).strip()


@contextlib.contextmanager
def running_postgres() -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        server = Postgres(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.crash()
