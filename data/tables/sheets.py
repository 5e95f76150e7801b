"""A file's bytes as rows of text cells, whatever its separator or workbook format."""

import io
import lzma
import math
import re
import zipfile
import zlib
from dataclasses import dataclass, replace
from functools import cached_property

from data.errors import InputError
from data.limits import UNPACKED_BYTES
from data.messages import say
from data.tables.delimited import BETWEEN, MOST_CELLS, split_cells
from data.uploads import Upload

ZIP_MARK = b"PK\x03\x04"
OLE_MARK = b"\xd0\xcf\x11\xe0"
ZIP_ERRORS = (
    zipfile.BadZipFile,
    NotImplementedError,
    ValueError,
    OSError,
    RuntimeError,
    EOFError,
    zlib.error,
    lzma.LZMAError,
)

# The place of each cell that holds something. One that is only formatted ends in "/>".
_ROW = re.compile(rb' r="[A-Z]{1,3}(\d{1,7})"[^>/]{0,200}>')
_COLUMN = re.compile(rb' r="([A-Z]{1,3})\d{1,7}"[^>/]{0,200}>')
_LONGEST_TAG = 256

# In order of trust. A table has too few words for a guess by language, which garbles good UTF-8.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp932", "latin_1"]


@dataclass(frozen=True)
class Sheet:
    """Packed rows of stripped cells, of any length. `lines[0]` is row 1 as a spreadsheet shows it.

    `source` names the file, and the sheet too if it `has_siblings`.
    """

    source: str
    lines: list[str]
    title: str = ""
    has_siblings: bool = False

    @cached_property
    def rows(self) -> list[list[str]]:
        """Every cell. Of a large table, ask only for those of its `top`."""
        return [line.split(BETWEEN) for line in self.lines]

    def top(self, count: int) -> "Sheet":
        """The first rows."""
        return self if len(self.lines) <= count else replace(self, lines=self.lines[:count])


def read_sheets(upload: Upload) -> list[Sheet]:
    """The one sheet of a text file, or each visible sheet of a workbook that holds anything."""
    is_workbook = upload.content.startswith((ZIP_MARK, OLE_MARK))
    sheets = _workbook(upload) if is_workbook else [split_text(upload.name, decode(upload))]
    filled = [sheet for sheet in sheets if any(line.strip(BETWEEN) for line in sheet.lines)]
    if not filled:
        raise InputError("file.empty", source=upload.name)
    return filled


def decode(upload: Upload) -> str:
    """The file as text, without the NULs that instruments pad their fields with."""
    from charset_normalizer import from_bytes

    matches = from_bytes(upload.content, 1, 32, threshold=math.inf, cp_isolation=_ENCODINGS)
    if not matches:
        raise InputError("file.no_text", source=upload.name)
    match = min(matches, key=lambda each: min(map(_ENCODINGS.index, each.could_be_from_charset)))
    return str(match).replace("\0", "").lstrip("\ufeff")


def split_text(source: str, text: str) -> Sheet:
    """A text file's cells."""
    return _unwrapped(Sheet(source, split_cells(source, text)))


def _unwrapped(sheet: Sheet) -> Sheet:
    """A spreadsheet that opens a file with another separator puts each line in one cell."""
    if any(BETWEEN in line.rstrip(BETWEEN) for line in sheet.lines):
        return sheet
    text = "\n".join(line.rstrip(BETWEEN) for line in sheet.lines)
    return replace(sheet, lines=split_cells(sheet.source, text))


def require_unpackable(source: str, archive: zipfile.ZipFile) -> None:
    """Refuse an archive that would fill the memory."""
    if sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES:
        raise InputError("file.unpacks_too_large", source=source, megabytes=UNPACKED_BYTES // 10**6)


def _workbook(upload: Upload) -> list[Sheet]:
    import python_calamine as calamine

    try:
        if upload.content.startswith(ZIP_MARK):
            archive = zipfile.ZipFile(io.BytesIO(upload.content))
            require_unpackable(upload.name, archive)
            _require_few_cells(upload.name, _spanned_cells(archive))
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(upload.content))
        titles = [
            each.name
            for each in book.sheets_metadata
            if each.visible == calamine.SheetVisibleEnum.Visible
            and each.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        sheets, cells, several = [], 0, len(titles) > 1
        for title in titles:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            cells += (last_row + 1) * (last_column + 1)
            _require_few_cells(upload.name, cells)
            rows = sheet.iter_rows(preserve_errors=True) if sheet.end else ()
            # calamine leaves out the empty columns on the left.
            lines = [
                BETWEEN * (last_column + 1 - len(row)) + BETWEEN.join(map(_cell_text, row))
                for row in rows
            ]
            source = say("place.sheet", source=upload.name, title=title) if several else upload.name
            sheets.append(Sheet(source, lines, title, several))
    except InputError:
        raise
    except (calamine.CalamineError, *ZIP_ERRORS):
        raise InputError("file.no_workbook", source=upload.name) from None
    return list(map(_unwrapped, sheets))


def _spanned_cells(archive: zipfile.ZipFile) -> int:
    """The most cells that a sheet spans. calamine would first make room for each, however empty."""
    most = 0
    for name in (name for name in archive.namelist() if name.endswith(".xml")):
        rows, columns, text = 0, {b""}, b""
        with archive.open(name) as file:
            while chunk := file.read(1 << 20):
                text = text[-_LONGEST_TAG:] + chunk
                rows = max([rows, *map(int, set(_ROW.findall(text)))])
                columns.update(_COLUMN.findall(text))
        letters = max(columns, key=lambda each: (len(each), each))
        most = max(most, rows * sum(26**at * (each - 64) for at, each in enumerate(letters[::-1])))
    return most


def _require_few_cells(source: str, cells: int) -> None:
    if cells > MOST_CELLS:
        raise InputError("file.spans_too_far", source=source, limit=MOST_CELLS)


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        text = f"{value:.15g}"
        # A stored number is never ambiguous, so it must not look like 1.065, with its three places.
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    return str(getattr(value, "value", value)).replace("\0", "").strip()
