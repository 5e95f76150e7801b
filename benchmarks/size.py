"""The room that an installation takes."""

import re
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from benchmarks.servers import ROOT
from benchmarks.timing import Result, under

_OWN = ("assets", "components", "data", "models", "pages", "service")


def measure() -> Iterator[Result]:
    """Vinoscope's files, and those of each package in `requirements.txt`, compiled as pip does."""
    pinned = set(re.findall(r"^([\w.-]+)==", (ROOT / "requirements.txt").read_text(), re.MULTILINE))
    packages = (found for name in pinned for found in metadata.distributions(name=name))
    files = {Path(file.locate()) for package in packages for file in package.files or ()}
    files.update(file for folder in _OWN for file in (ROOT / folder).rglob("*"))
    size = sum(file.stat().st_size for file in files if file.is_file())
    yield under("Installed size", size / 1e6, 680, "MB")
