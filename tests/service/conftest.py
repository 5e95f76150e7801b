"""An empty store, in SQLite and in a PostgreSQL cluster of the tests' own."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psutil
import pytest

from service.settings import settings

_ON_PATH = shutil.which("initdb")
_INITDB = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=_ON_PATH)


class Cluster:
    """A throw-away PostgreSQL server on loopback. PostgreSQL refuses to run as root."""

    def __init__(self, folder):
        self.folder = folder
        self.user = "postgres" if os.name == "posix" and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._run("initdb", "--username=tester", "--auth=trust", "--no-sync", "--encoding=UTF8")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -F"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def signal(self, number):
        """Send a signal to every process of the server."""
        first = Path(self.folder, "data/postmaster.pid").read_text().split()[0]
        for process in (main := psutil.Process(int(first)), *main.children()):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    def new_database(self):
        """Its address, as Procfile hosts write it."""
        import psycopg

        server, name = f"postgres://tester@127.0.0.1:{self.port}", f"db_{uuid.uuid4().hex}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [Path(_INITDB).with_name(program), "--pgdata=data", *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )


@pytest.fixture(scope="session")
def cluster():
    if _INITDB is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    with tempfile.TemporaryDirectory() as folder:
        running = Cluster(folder)
        running.start()
        yield running
        running.stop()


@pytest.fixture
def setting(home, monkeypatch):
    """Sets or, given None, unsets environment variables, as for a process that starts anew."""

    def change(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, "" if value is None else str(value))
        settings.cache_clear()

    return change


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request, home, setting):
    """The settings that lead another process to this test's store."""
    if request.param == "sqlite":
        return {"VINOSCOPE_HOME": str(home)}
    url = request.getfixturevalue("cluster").new_database()
    setting(DATABASE_URL=url)
    return {"DATABASE_URL": url}
