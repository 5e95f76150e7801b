"""Results as files: any tool's table as CSV or Excel, and a client's report on colours as a PDF."""

from collections.abc import Iterator
from typing import IO

FORMATS = {
    "pdf": "application/pdf",
    "zip": "application/zip",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
}
_CHUNK_BYTES = 1 << 18


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    """What was written to a file."""
    file.seek(0)
    return iter(lambda: file.read(_CHUNK_BYTES), b"")
