"""Browser files that other packages ship."""

from importlib import util
from pathlib import Path

A_YEAR = 365 * 24 * 3600
"""How long a browser keeps a file that has its version in its address, in seconds."""


def package_folder(name: str) -> Path:
    """Where a package is installed, found without importing it."""
    package = util.find_spec(name)
    assert package is not None
    return Path(str(package.origin)).parent
