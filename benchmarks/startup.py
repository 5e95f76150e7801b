"""Time from starting Python to the first page served."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator

from benchmarks.servers import ROOT, environment
from benchmarks.timing import Result, seconds, within

_FIRST_PAGE = "{}.test_client().get('/')"
_OURS = "import app; " + _FIRST_PAGE.format("app.server")
_BARE = "from benchmarks import bare_app; " + _FIRST_PAGE.format("bare_app.create_app().server")


def measure() -> Iterator[Result]:
    """Each in a new process."""
    with tempfile.TemporaryDirectory() as home:

        def time(code: str) -> float:
            settings = environment({"VINOSCOPE_HOME": home})
            command = [sys.executable, "-c", code]
            return seconds(lambda: subprocess.check_output(command, cwd=ROOT, env=settings))

        yield within("Start-up", time(_OURS), time(_BARE), at_most=3)
