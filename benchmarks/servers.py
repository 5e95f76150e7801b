"""A server process on loopback and a browser, for the benchmarks and the browser tests."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parent.parent
PASSWORD = "for a benchmark"
SERVE = (sys.executable, "app.py")
BARE = (sys.executable, "-m", "benchmarks.bare_app")
_BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
CHROMIUM = next(filter(None, map(shutil.which, _BROWSERS)), None)
LAUNCH: dict[str, Any] = {"executable_path": CHROMIUM, "args": ["--enable-unsafe-swiftshader"]}


@dataclass(frozen=True)
class Server:
    """A running server, and the file that its output goes to."""

    url: str
    process: psutil.Process
    log: Path


@contextlib.contextmanager
def running(
    command: Sequence[str] = SERVE, settings: Mapping[str, str] | None = None
) -> Iterator[Server]:
    """Run a command that listens on `PORT`, with a new `VINOSCOPE_HOME` unless one is given."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as home:
        log = Path(home, "server.log")
        variables = environment({"PORT": str(port), "VINOSCOPE_HOME": home, **(settings or {})})
        with log.open("wb") as output:
            process = psutil.Popen(
                command, cwd=ROOT, env=variables, stdout=output, stderr=subprocess.STDOUT
            )
        try:
            _wait_for(port, process, log)
            yield Server(f"http://127.0.0.1:{port}", process, log)
        finally:
            _stop(process)


def environment(settings: Mapping[str, str]) -> dict[str, str]:
    """This process's environment with these settings, and never the user's own database.

    Bytecode is kept, as it is for an installed copy.
    """
    unwanted = ("DATABASE_URL", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if name not in unwanted} | {
        **settings
    }


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on PATH, headless, with software WebGL for the 3D figures."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**LAUNCH)


def sign_in(page: Page, url: str) -> None:
    """Open a page of a server whose password is `PASSWORD`, as its admin."""
    page.goto(url)
    page.fill("#admin-password", PASSWORD)
    page.click("#admin-sign-in")
    page.wait_for_selector("#admin-sign-out")
    page.wait_for_load_state("networkidle")


def procfile_command() -> tuple[str, ...]:
    """The Procfile's web line, held to loopback."""
    lines = dict(line.split(": ", 1) for line in (ROOT / "Procfile").read_text().splitlines())
    return ("sh", "-c", f"exec {Path(sys.executable).parent}/{lines['web']} -b 127.0.0.1:$PORT")


def _wait_for(port: int, process: psutil.Popen, log: Path) -> None:
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.01)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


def _stop(process: psutil.Popen) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        family = [process, *process.children(recursive=True)]
        process.terminate()
        for survivor in psutil.wait_procs(family, timeout=3)[1]:
            survivor.kill()
