"""The rows of a worksheet, which the browser holds, and how their cells are read."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from pydantic import Field

from data.errors import InputError
from data.lab import LAB, Lab
from data.measurements import Measurement
from data.messages import Message
from data.messages.numbers import format_number
from service.tools.held import Part, StoredMessage, Text, received
from service.tools.measured import Measured

T = TypeVar("T")

_COLOUR = [axis.key for axis in LAB]


class SheetRow(Part):
    """`cells` are as typed. `measured` came from a file or a lot, until its colour is typed over.

    An `example` leaves the sheet when the user's own wine comes.
    """

    cells: dict[Text, Text] = Field(default_factory=dict)
    measured: Measured | None = None
    remarks: tuple[StoredMessage, ...] = ()
    example: bool = False

    @property
    def is_blank(self) -> bool:
        """Whether nothing was typed."""
        return not any(map(str.strip, self.cells.values()))

    @property
    def lot(self) -> str:
        """The id of the lot that it is, if it is one."""
        return self.measured.lot if self.measured else ""

    def text(self, key: str) -> str:
        """One cell."""
        return self.cells.get(key, "").strip()


class Typed(NamedTuple, Generic[T]):
    """What each row that is not blank comes to, by position, or else its faults by cell."""

    values: dict[int, T]
    faults: dict[int, dict[str, str]]


class Cells:
    """Reads a row's cells, and keeps each one's fault."""

    def __init__(self, row: SheetRow) -> None:
        self.row, self.faults = row, dict[str, str]()

    def attempt(self, key: str, read: Callable[[], T], otherwise: T) -> T:
        """What `read` gives, or `otherwise` after noting the cell's fault."""
        try:
            return read()
        except InputError as error:
            self.faults[key] = str(error)
            return otherwise

    def number(self, key: str, measurement: Measurement, blank: str = "") -> float:
        """A cell's value. An empty one is read as `blank`."""
        return self.attempt(key, lambda: measurement.parse(self.row.text(key) or blank), 0.0)

    def colour(self) -> Lab:
        """The one that was measured, or else the typed one."""
        measured = self.row.measured and self.row.measured.lab
        return measured or Lab(*(self.number(axis.key, axis) for axis in LAB))


def rows_in(data: object) -> list[SheetRow]:
    """What the browser has sent."""
    return received(list[SheetRow], data or [])


def row_of(measured: Measured, remarks: Sequence[Message] = (), **cells: str) -> SheetRow:
    """A row that shows what was measured."""
    colour = zip(_COLOUR, measured.colour or (), strict=False)
    shown = {"name": measured.name, "volume": str(measured.litres or "")}
    shown |= {key: format_number(value, 2) for key, value in colour}
    return SheetRow(cells=shown | cells, measured=measured, remarks=tuple(remarks))


def read_rows(rows: Sequence[SheetRow], read: Callable[[Cells, int], T]) -> Typed[T]:
    """What `read` makes of each row that is not blank, given its cells and its number."""
    filled = {at: Cells(row) for at, row in enumerate(rows) if not row.is_blank}
    values = {at: read(cells, at + 1) for at, cells in filled.items()}
    return Typed(values, {at: cells.faults for at, cells in filled.items() if cells.faults})


def own_rows(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """Without examples and blank rows."""
    return [row for row in rows if not (row.example or row.is_blank)]


def remarks_about(name: str, remarks: Sequence[Message]) -> list[Message]:
    """Those that name this wine."""
    return [each for each in remarks if each.parameters.get("name") == name]


def remarks_of(rows: Sequence[SheetRow]) -> list[Message]:
    """Those of all the rows, each once."""
    return list(dict.fromkeys(remark for row in rows for remark in row.remarks))
