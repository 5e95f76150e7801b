"""Tables as an Excel workbook, written a row at a time so that its size costs no memory."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import chain
from typing import Any

import xlsxwriter

from data.messages import Message, say
from data.messages.numbers import format_date
from service.reports import chunks_of
from service.reports.table import ResultColumn, ResultTable

_HEADING = {"bold": True, "font_color": "#ffffff", "bg_color": "#7a1f3d"}
_WIDEST = 60
# Excel shows this format as its user's short date.
_OPTIONS = {"constant_memory": True, "default_date_format": 14}


def workbook(
    tables: Sequence[ResultTable[Any]], method: Mapping[Message, Message]
) -> Iterator[bytes]:
    """The file in chunks: a sheet a table, and one that says how the figures came about."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile(dir=folder) as file:
        with xlsxwriter.Workbook(file, _OPTIONS | {"tmpdir": folder}) as book:
            for table in tables:
                _add_table(book, table)
            _add_method(book, method)
        yield from chunks_of(file)


def _add_table(book: Any, table: ResultTable[Any]) -> None:
    sheet, chunks = book.add_worksheet(str(table.title)), table.chunks()
    first = next(chunks, {})
    for at, (column, heading) in enumerate(zip(table.columns, table.headings, strict=True)):
        widest = max(len(str(cell)) for cell in (heading, *first.get(column.key, ())))
        places = column.decimals
        look = book.add_format({"num_format": f"{0:.{places}f}"}) if places else None
        sheet.set_column(at, at, min(widest + 4, _WIDEST), look)
    sheet.write_row(0, 0, table.headings, book.add_format(_HEADING))
    writers = [_writer(sheet, column) for column in table.columns]
    rows = (row for chunk in chain([first], chunks) for row in zip(*chunk.values(), strict=True))
    number = 0
    for number, row in enumerate(rows, start=1):
        for at, cell in enumerate(row):
            if cell is not None and cell != "":
                writers[at](number, at, cell)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, number, len(table.columns) - 1)


def _writer(sheet: Any, column: ResultColumn[Any]) -> Any:
    """A sample may be called "=A1" or look like a link, and must stay text."""
    if column.is_date:
        return sheet.write_datetime
    return sheet.write_string if column.decimals is None else sheet.write_number


def _add_method(book: Any, method: Mapping[Message, Message]) -> None:
    sheet = book.add_worksheet(say("report.method"))
    sheet.set_column(0, 0, 14, book.add_format({"bold": True, "valign": "top"}))
    sheet.set_column(1, 1, 110, book.add_format({"text_wrap": True, "valign": "top"}))
    for number, row in enumerate(
        [(say("report.date"), format_date(date.today())), *method.items()]
    ):
        for at, cell in enumerate(row):
            sheet.write_string(number, at, str(cell))
