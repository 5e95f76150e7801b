"""A workbook's visible sheets as rows of values, in memory that goes by what they hold.

calamine is by far the fastest reader, but makes room for every cell up to a sheet's farthest, and
aborts the process if it cannot. So it gets only a workbook whose span is known to be small. It lays
out an .xls file on opening, which therefore goes to xlrd; a sparse .xlsx goes to openpyxl.
So does one with percentages, since calamine gives 0.005 for a cell that shows 0.5 %.
"""

import contextlib
import io
import re
import tempfile
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import iterparse

from data.errors import InputError
from data.tables.delimited import MOST_CELLS
from data.uploads import Upload

Sheets = Iterator[tuple[str, Iterable[Sequence[object]]]]
"""Each sheet's title and its rows from A1, which must be read before the next sheet."""

# The span that a sheet may have without being sparse. A filled cell takes over 20 bytes of XML.
_FREE_CELLS, _BYTES_A_CELL = 1_000_000, 8

# The place of each cell that holds something. One that is only formatted ends in "/>".
_ROW = re.compile(rb' r="[A-Z]{1,3}(\d{1,7})"[^>/]{0,200}>')
_COLUMN = re.compile(rb' r="([A-Z]{1,3})\d{1,7}"[^>/]{0,200}>')
_LONGEST_TAG = 256
_LITERAL = re.compile(r'"[^"]*"|\\.|_.|\[[^]]*]')
_PERCENT_FORMATS = {"9": "0%", "10": "0.00%"}
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def xls_sheets(upload: Upload) -> Sheets:
    """The sheets of an Excel 97-2003 workbook."""
    import xlrd

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 2_958_466:  # Up to the year 9999.
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if cell.value < 1 else moment
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        if cell.ctype == xlrd.XL_CELL_NUMBER:
            return _as_shown(cell.value, formats.get(cell.xf_index, ""))
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    book = xlrd.open_workbook(
        file_contents=upload.content,
        logfile=io.StringIO(),
        on_demand=True,
        ragged_rows=True,
        formatting_info=True,
        ignore_workbook_corruption=True,
    )
    codes = {key: each.format_str or "" for key, each in book.format_map.items()}
    formats = {each.xf_index: codes.get(each.format_key, "") for each in book.xf_list}
    for index, sheet in enumerate(book):
        if not sheet.visibility:
            yield sheet.name, (list(map(value, row)) for row in sheet)
        book.unload_sheet(index)


def zipped_sheets(upload: Upload, archive: zipfile.ZipFile) -> Sheets:
    """The sheets of an .xlsx or .ods workbook."""
    names = archive.namelist()
    if any(name.casefold().endswith("workbook.bin") for name in names):
        raise InputError("workbook.binary", source=upload.name)  # Nothing tells its span.
    if "content.xml" in names:
        require_few_cells(upload.name, _ods_span(upload.name, archive.open("content.xml")))
        return _dense_sheets(upload)
    parts = [each for each in archive.infolist() if each.filename.endswith(".xml")]
    spans = {part: _xlsx_span(archive.open(part)) for part in parts}
    if any(span > _FREE_CELLS + part.file_size // _BYTES_A_CELL for part, span in spans.items()):
        return _formatted_sheets(upload)
    require_few_cells(upload.name, max(spans.values(), default=0))
    styles = (archive.open(name) for name in names if name.endswith("/styles.xml"))
    return _formatted_sheets(upload) if any(map(_has_percent, styles)) else _dense_sheets(upload)


def require_few_cells(source: str, cells: int) -> None:
    """Refuse a workbook of more cells than a file may have."""
    if cells > MOST_CELLS:
        raise InputError("file.spans_too_far", source=source, limit=MOST_CELLS)


def _dense_sheets(upload: Upload) -> Sheets:
    import python_calamine as calamine

    shown = calamine.SheetVisibleEnum.Visible, calamine.SheetTypeEnum.WorkSheet
    with _on_disk(upload) as path, calamine.CalamineWorkbook.from_path(path) as book:
        for each in book.sheets_metadata:
            if (each.visible, each.typ) == shown:
                yield each.name, _rows(book.get_sheet_by_name(each.name, load_merged_cells=False))


@contextlib.contextmanager
def _on_disk(upload: Upload) -> Iterator[Path]:
    """Given bytes, calamine would keep a copy of them."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "workbook")
        path.write_bytes(upload.content)
        yield path


def _rows(sheet: Any) -> Iterator[list[object]]:
    """calamine leaves out the empty columns on the left."""
    for row in sheet.iter_rows(preserve_errors=True) if sheet.end else ():
        yield [*[""] * (sheet.end[1] + 1 - len(row)), *row]


def _formatted_sheets(upload: Upload) -> Sheets:
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")  # Of what it could not save again.
    content = io.BytesIO(upload.content)
    book = openpyxl.load_workbook(content, read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Or every row would be as long as the longest.
            rows = ([c.value and _as_shown(c.value, c.number_format) for c in r] for r in sheet)
            yield sheet.title, rows


def _as_shown(value: object, number_format: str) -> object:
    if isinstance(value, int | float) and _is_percent(number_format):
        return f"{100 * value:.6f}%"  # With three places it could be read as thousands.
    return value


def _is_percent(number_format: str) -> bool:
    return "%" in number_format and "%" in _LITERAL.sub("", number_format)


def _has_percent(styles: IO[bytes]) -> bool:
    """Whether any cell of an .xlsx may show a percentage."""
    codes = dict(_PERCENT_FORMATS)
    for _, element in iterparse(styles):
        if element.tag.endswith("}numFmt"):
            codes[element.get("numFmtId", "")] = element.get("formatCode", "")
        elif element.tag.endswith("}cellXfs"):
            return any(_is_percent(codes.get(each.get("numFmtId", ""), "")) for each in element)
    return False


def _xlsx_span(part: IO[bytes]) -> int:
    """The cells from A1 to the last row and column that hold anything."""
    rows, columns, text = 0, {b""}, b""
    while chunk := part.read(1 << 20):
        text = text[-_LONGEST_TAG:] + chunk
        rows = max([rows, *map(int, set(_ROW.findall(text)))])
        columns.update(_COLUMN.findall(text))
    letters = max(columns, key=lambda each: (len(each), each))
    return rows * sum(26**at * (each - 64) for at, each in enumerate(letters[::-1]))


def _ods_span(source: str, content: IO[bytes]) -> int:
    """The same, summed over the sheets. Rows and cells say how often they repeat."""
    span = row = rows = columns = 0
    for _, element in iterparse(content):
        if element.tag == f"{_ODS}table-row":
            row += int(element.get(f"{_ODS}number-rows-repeated", 1))
            column = 0
            for cell in element:
                column += int(cell.get(f"{_ODS}number-columns-repeated", 1))
                if "percentage" in cell.attrib.values():
                    raise InputError("workbook.percentages", source=source)
                if len(cell) or any(not key.startswith(_ODS) for key in cell.attrib):
                    rows, columns = row, max(columns, column)
            element.clear()
        elif element.tag == f"{_ODS}table":
            span, row, rows, columns = span + rows * columns, 0, 0, 0
    return span
