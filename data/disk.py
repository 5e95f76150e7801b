"""Files that a user has named: what the system refuses becomes an `InputError`."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from data.errors import InputError


def reading_from(path: Path) -> AbstractContextManager[None]:
    """Around the reading of this file."""
    return _refused_as("file.unreadable", path)


def writing_to(path: Path) -> AbstractContextManager[None]:
    """Around the writing of this file."""
    return _refused_as("file.unwritable", path)


@contextmanager
def _refused_as(code: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(code, path=valid_name(str(path)), cause=error.strerror) from error


def valid_name(name: str) -> str:
    """A file's name as valid text, without which it could be neither printed nor put in JSON."""
    return name.encode(errors="surrogateescape").decode(errors="replace")
