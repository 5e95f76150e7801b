"""What a tool brings to the batch: how it reads a file, and how its result fills the grid."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Self, TypeVar

from data.details import NO_DETAILS, Details
from data.errors import Problem
from data.limits import TABLE_ROWS
from data.measurements import Measurement
from data.messages import Message
from data.tables import Table
from data.tables.table import Readings
from data.uploads import Upload
from service.reports.options import Change
from service.reports.table import Prominence, ResultColumn, ResultTable
from service.tools.batch import edits
from service.tools.batch.arrivals import Rules, keep_both
from service.tools.batch.document import Row
from service.tools.batch.edits import Edit
from service.tools.result import Record, Result, records

R = TypeVar("R")

Settings = Mapping[str, Any]
"""The settings of the page's form, and the batch's own facts."""
Entry = tuple[Row | None, R]
"""A row: its entry in the batch, if it has one, and its reading."""
Wines = Sequence[Sequence[Entry[R]]]


@dataclass(frozen=True)
class GridColumn:
    """A cell with an `edit` can be changed. `look` names a way to draw it, in the page's script."""

    key: str
    label: str
    width: int | None = None
    decimals: int | None = None
    edit: str | None = None
    options: Mapping[str, str] | None = None
    look: str | None = None

    @classmethod
    def of(cls, column: ResultColumn[Any], widths: Mapping[str, int] | None = None) -> Self:
        """A column of a result's table. A number's is as wide as its heading."""
        is_name, is_remark = column.key == "name", column.prominence is Prominence.REMARK
        usual = 236 if is_name else 420 if is_remark else 160 if column.decimals is None else None
        width = (widths or {}).get(column.key, usual)
        edit = "rename" if is_name else None
        return cls(column.key, str(column.heading), width, column.decimals, edit)


class Grid(NamedTuple):
    """The columns of each view, and each wine's cells by column key.

    Beside its cells a wine has `marks`, the codes that it is counted and chosen by. It may have
    `texts` to show in place of values, `fixed` cells, and `scans`, the rows of that view. The
    browser adds `id`, `ids` and `wineId`.
    """

    columns: dict[str, list[GridColumn]]
    wines: list[Record]


class Tool(ABC, Generic[R]):
    """`R` is the reading of one row. A batch takes `limit` rows, and judges `rows_at_once`.

    The browser starts each new batch with the last value of the facts that are `remembered`.
    """

    name: str
    reading: Any
    limit = TABLE_ROWS
    rows_at_once = 5000
    exports = Result.forms
    rules = Rules()
    remembered: tuple[str, ...] = ()

    def edits(self) -> dict[str, Edit]:
        """What the user can do, by name."""
        return {
            "rename": edits.rename,
            "name": edits.name_batch,
            "remove": edits.remove,
            "start_again": edits.start_again,
            "keep_both": lambda batch, _, which: keep_both(batch, self.rules, which),
        }

    def basis(self) -> str:
        """What readings depend on beside their file. On another basis a file is read anew."""
        return ""

    def objection(self, settings: Settings) -> Callable[[Entry[R]], Problem | None]:
        """What tells why a row that could be read cannot be judged as things are, if it cannot."""
        return lambda _: None

    def corrections(self, wines: Wines[R]) -> list[Change]:
        """What was set by hand for these wines, and a report must state."""
        return []

    @abstractmethod
    def read(self, upload: Upload, settings: Settings) -> tuple[Sequence[Entry[R]], Readings]:
        """One file's rows, and the reader's answer with what it refused or ignored."""

    @abstractmethod
    def choices(self) -> tuple[Sequence[Measurement], dict[str, Message]]:
        """What a table's column can be: the measurements, and the tool's own texts by key."""

    @abstractmethod
    def model(self) -> str:
        """The versions that judge now."""

    @abstractmethod
    def columns(self, wines: Wines[R], settings: Settings) -> Readings:
        """Wines as the tool's reader would give them."""

    @abstractmethod
    def result(self, columns: Any, settings: Settings) -> Result:
        """The tool's answer for those columns."""

    @abstractmethod
    def grid(self, wines: Wines[R], settings: Settings) -> Grid:
        """One or more wines, judged."""


def cells_of(table: ResultTable[Any], **more: Any) -> list[Record]:
    """A table's rows as the export has them, with more columns."""
    return records({each.key: each.values(table.rows) for each in table.columns} | more)


def name_of(entry: Entry[Any]) -> str:
    """What the user has called a row, or else what its file did."""
    row, reading = entry
    return (row and row.name) or reading.name


def kept_details(table: Table) -> list[Details | None]:
    """Each row's, for its reading. A long table's rows need not each say that they have none."""
    return [each if any(each) else None for each in table.details]


def details_of(wines: Wines[Any]) -> list[Details]:
    """From readings that have them."""
    return [reading.details or NO_DETAILS for (_, reading), *_ in wines]


def grid_columns(table: ResultTable[Any], widths: Mapping[str, int]) -> list[GridColumn]:
    """Without the details, whose columns come and go with the rows that are judged at once."""
    return [
        GridColumn.of(each, widths) for each in table.columns if each.key not in Details._fields
    ]
