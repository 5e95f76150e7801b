"""A file as it arrives from a page, the API or the command line."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from data.disk import reading_from, valid_name
from data.errors import InputError
from data.limits import UPLOAD_BYTES


@dataclass(frozen=True)
class Upload:
    """A file's name and bytes, within the size limit.

    `mapping` is the user's word on its columns: for a heading, the one to read in its place.
    """

    name: str
    content: bytes
    mapping: Mapping[str, str] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        if len(self.content) > UPLOAD_BYTES:
            raise InputError("file.too_large", source=self.name, megabytes=UPLOAD_BYTES // 10**6)

    @classmethod
    def from_path(cls, path: Path) -> Self:
        """Read a file, but no further than the limit."""
        with reading_from(path), path.open("rb") as file:
            return cls(valid_name(path.name), file.read(UPLOAD_BYTES + 1))
