"""A file's bytes as rows of text cells, whatever its separator or workbook format."""

import io
import lzma
import math
import re
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import repeat

import numpy as np

from data.arrays import IntArray
from data.errors import InputError
from data.limits import UNPACKED_BYTES
from data.messages import say
from data.tables.cells import is_number
from data.tables.delimited import BETWEEN, split_cells
from data.tables.workbooks import Sheets, require_few_cells, xls_sheets, zipped_sheets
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

_MOST_PADDED = 256
_REMARK_ROWS = 50
_MARKUP = re.compile(r"\s*<(?:!doctype|html|table|\?xml|meta|head)", re.IGNORECASE)

# In order of trust. A table has too few words for a guess by language, which garbles good UTF-8.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp932", "latin_1"]


@dataclass(frozen=True)
class Sheet:
    """Packed rows of stripped cells, of any length. `lines[0]` is row 1 as a spreadsheet shows it.

    `source` names the file, and the sheet too if it `has_siblings`. `mapping` is the upload's.
    A sheet that we laid out afresh has the user's as its `original`.
    """

    source: str
    lines: list[str]
    title: str = ""
    has_siblings: bool = False
    mapping: Mapping[str, str] = field(default_factory=dict)
    original: "Sheet | None" = None

    @cached_property
    def remarks(self) -> str:
        """The titles and footers: lines near either end with words in one cell or two."""
        if self.original:
            return self.original.remarks
        ends = self.lines[:_REMARK_ROWS] + self.lines[_REMARK_ROWS:][-_REMARK_ROWS:]
        rows = ([cell for cell in line.split(BETWEEN) if cell] for line in ends)
        return "\n".join(": ".join(r) for r in rows if len(r) <= 2 and not any(map(is_number, r)))

    @cached_property
    def widths(self) -> IntArray:
        """How many cells each row has."""
        gaps = map(str.count, self.lines, repeat(BETWEEN))
        return np.fromiter(gaps, np.int64, len(self.lines)) + 1

    def row(self, index: int) -> list[str]:
        """A row's cells. It is split once, however many of its columns ask."""
        if index not in self._split:
            self._split[index] = self.lines[index].split(BETWEEN)
        return self._split[index]

    def rows(self, start: int, stop: int) -> list[list[str]]:
        """The cells of those of these rows that the sheet has."""
        return list(map(self.row, range(max(start, 0), min(stop, len(self.lines)))))

    @cached_property
    def _split(self) -> dict[int, list[str]]:
        return {}

    def top(self, count: int) -> "Sheet":
        """The first rows."""
        return self if len(self.lines) <= count else replace(self, lines=self.lines[:count])


def read_sheets(upload: Upload) -> list[Sheet]:
    """The one sheet of a text file, or each visible sheet of a workbook that holds anything."""
    is_workbook = upload.content.startswith((ZIP_MARK, OLE_MARK))
    sheets = _workbook(upload) if is_workbook else [split_text(upload, decode(upload))]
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


def split_text(upload: Upload, text: str) -> Sheet:
    """A text file's cells."""
    if _MARKUP.match(text):
        raise InputError("file.markup", source=upload.name)
    return _unwrapped(Sheet(upload.name, split_cells(upload.name, text), mapping=upload.mapping))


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
    try:
        titled = _packed(upload.name, _workbook_sheets(upload))
    except (InputError, MemoryError):
        raise
    except Exception:  # noqa: BLE001 (the readers fail on a damaged file in every way)
        raise InputError("file.no_workbook", source=upload.name) from None
    several, sheets = len(titled) > 1, []
    for title, lines in titled:
        source = say("place.sheet", source=upload.name, title=title) if several else upload.name
        sheets.append(_unwrapped(Sheet(source, lines, title, several, upload.mapping)))
    return sheets


def _workbook_sheets(upload: Upload) -> Sheets:
    if upload.content.startswith(OLE_MARK):
        return xls_sheets(upload)
    archive = zipfile.ZipFile(io.BytesIO(upload.content))
    require_unpackable(upload.name, archive)
    return zipped_sheets(upload, archive)


def _packed(source: str, sheets: Sheets) -> list[tuple[str, list[str]]]:
    """Each sheet's title and lines. An empty row counts as one cell."""
    titled, cells = [], 0
    for title, rows in sheets:
        lines, width = [], 0
        for row in rows:
            cells += len(row) or 1
            require_few_cells(source, cells)
            width = max(width, len(row))
            lines.append(BETWEEN.join(map(_cell_text, row)))
        # A row that ends early has empty cells, as in a sheet's CSV, but not up to a far-off one.
        gaps = min(width, _MOST_PADDED) - 1
        titled.append((title, [x and x + BETWEEN * (gaps - x.count(BETWEEN)) for x in lines]))
    return titled


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        text = f"{value:.15g}"
        # A stored number is never ambiguous, so it must not look like 1.065, with its three places.
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    text = "" if value is None else str(getattr(value, "value", value))
    return text.replace("\0", "").strip()
