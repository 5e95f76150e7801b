"""What the reader made of a column, for the user to see and to correct."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from data.errors import InputError
from data.messages import Message
from data.wording import both


class ReadColumn(NamedTuple):
    """A column that was taken for a `key`, or for nothing.

    `unit` is the one that its heading states or implies, as the text of a `Notation` where it is
    one. `factor` leads from there to ours, and is None if nothing does. `remark` tells of that, of
    anything else that was done to the values, or of why the column was left out.
    """

    heading: str
    key: str = ""
    unit: str = ""
    factor: float | None = 1
    remark: Message | None = None

    @property
    def described(self) -> Message:
        """The remark, after the heading."""
        return Message("column.remarked", heading=self.heading, remark=self.remark)

    def remarking(self, more: Message) -> Self:
        """With one more remark."""
        return self._replace(remark=both(self.remark, more) if self.remark else more)


class ColumnsError(InputError):
    """A table that is of no use as its `columns` were taken. Another mapping may mend that."""

    def __init__(self, message: Message, columns: Iterable[ReadColumn]) -> None:
        super().__init__(message)
        self.columns = tuple(columns)


def read_mapping(entries: Iterable[str]) -> dict[str, str]:
    """From entries like `Alk=alcohol (g/L)`, the heading to read in the place of each."""
    pairs = {entry: entry.rpartition("=") for entry in entries if entry.strip()}
    for entry, (heading, _, chosen) in pairs.items():
        if not (heading.strip() and chosen.strip()):
            raise InputError("mapping.no_pair", text=entry[:60])
    return {heading.strip(): chosen.strip() for heading, _, chosen in pairs.values()}
