"""Files that a user has named: what the system refuses becomes an `InputError`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from data.errors import InputError


@contextmanager
def reading_from(path: Path) -> Iterator[None]:
    """Around the reading of this file."""
    try:
        yield
    except OSError as error:
        name = valid_name(str(path))
        raise InputError("file.unreadable", path=name, cause=error.strerror) from error


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Around the writing of this file."""
    try:
        yield
    except OSError as error:
        name = valid_name(str(path))
        raise InputError("file.unwritable", path=name, cause=error.strerror) from error


def valid_name(name: str) -> str:
    """A file's name as valid text, without which it could be neither printed nor put in JSON."""
    return name.encode(errors="surrogateescape").decode(errors="replace")
