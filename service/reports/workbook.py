"""The report as an Excel workbook: wines, scans and the method."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

import xlsxwriter

from service.reports.content import Report
from service.reports.tables import SCAN_COLUMNS, WINE_COLUMNS, Columns, scan_rows, wine_rows

# A sample may be called "=A1" or look like a link, and must stay text.
_OPTIONS = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
_HEADING = {"bold": True, "font_color": "#ffffff", "bg_color": "#7a1f3d"}
_WIDEST = 60


def workbook(report: Report) -> bytes:
    """The workbook's bytes."""
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, _OPTIONS) as book:
        _add_sheet(book, "Wines", WINE_COLUMNS, wine_rows(report))
        _add_sheet(book, "Scans", SCAN_COLUMNS, scan_rows(report))
        method = book.add_worksheet("Method")
        method.set_column(0, 0, 14, book.add_format({"bold": True, "valign": "top"}))
        method.set_column(1, 1, 110, book.add_format({"text_wrap": True, "valign": "top"}))
        for number, row in enumerate({"Date": str(report.day), **report.method}.items()):
            method.write_row(number, 0, row)
    return buffer.getvalue()


def _add_sheet(book: Any, title: str, columns: Columns, rows: Iterable[Sequence[object]]) -> None:
    sheet, table = book.add_worksheet(title), list(rows)
    sheet.write_row(0, 0, columns, book.add_format(_HEADING))
    for at, (heading, places) in enumerate(columns.items()):
        widest = max(len(str(cell)) for cell in (heading, *(row[at] for row in table[:500])))
        look = book.add_format({"num_format": f"{0:.{places}f}"}) if places else None
        sheet.set_column(at, at, min(widest + 4, _WIDEST), look)
    for number, row in enumerate(table, start=1):
        for at, cell in enumerate(row):
            if isinstance(cell, str):  # `write` would still take "{=A1}" for a formula.
                sheet.write_string(number, at, cell)
            else:
                sheet.write(number, at, cell)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(table), len(columns) - 1)
