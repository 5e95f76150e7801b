"""A file as it arrives from a page, the API or the command line."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from data.errors import InputError
from data.limits import UPLOAD_BYTES

TOO_LARGE = f"is over the limit of {UPLOAD_BYTES // 10**6} MB an upload. Send it in smaller parts."


@dataclass(frozen=True)
class Upload:
    """A file's name and bytes, within the size limit."""

    name: str
    content: bytes

    def __post_init__(self) -> None:
        if len(self.content) > UPLOAD_BYTES:
            raise InputError(f"{self.name} {TOO_LARGE}")

    @classmethod
    def from_path(cls, path: Path) -> Self:
        """Read a file, but no further than the limit."""
        try:
            with path.open("rb") as file:
                return cls(path.name, file.read(UPLOAD_BYTES + 1))
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}.") from error
