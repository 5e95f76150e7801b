"""A file's bytes as rows of text cells, whatever its separator or workbook format."""

import io
import lzma
import math
import re
import zipfile
import zlib
from dataclasses import dataclass, replace

from data.errors import InputError
from data.limits import UNPACKED_BYTES
from data.tables.delimited import MOST_CELLS, split_cells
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

# In order of trust. A table has too few words for a guess by language, which garbles good UTF-8.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp932", "latin_1"]


@dataclass(frozen=True)
class Sheet:
    """Stripped cells, in rows of any length. `rows[0]` is row 1 as a spreadsheet shows it."""

    source: str
    rows: list[list[str]]
    title: str = ""


def read_sheets(upload: Upload) -> list[Sheet]:
    """The one sheet of a text file, or each visible sheet of a workbook that holds anything."""
    is_workbook = upload.content.startswith((ZIP_MARK, OLE_MARK))
    sheets = _workbook(upload) if is_workbook else [split_text(upload.name, decode(upload))]
    filled = [sheet for sheet in sheets if any(map(any, sheet.rows))]
    if not filled:
        raise InputError(f"{upload.name} is empty. Export it again.")
    return filled


def decode(upload: Upload) -> str:
    """The file as text, without the NULs that instruments pad their fields with."""
    from charset_normalizer import from_bytes

    matches = from_bytes(upload.content, 1, 32, threshold=math.inf, cp_isolation=_ENCODINGS)
    if not matches:
        raise InputError(f"{upload.name} is neither text nor a workbook. Save it as CSV or .xlsx.")
    match = min(matches, key=lambda each: min(map(_ENCODINGS.index, each.could_be_from_charset)))
    return str(match).replace("\0", "").lstrip("\ufeff")


def split_text(source: str, text: str) -> Sheet:
    """A text file's cells."""
    return _unwrapped(Sheet(source, split_cells(source, text)))


def _unwrapped(sheet: Sheet) -> Sheet:
    """A spreadsheet that opens a file with another separator puts each line in one cell."""
    if any(any(row[1:]) for row in sheet.rows):
        return sheet
    lines = "\n".join(row[0] if row else "" for row in sheet.rows)
    return replace(sheet, rows=split_cells(sheet.source, lines))


def require_unpackable(source: str, archive: zipfile.ZipFile) -> None:
    """Refuse an archive that would fill the memory."""
    if sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES:
        raise InputError(
            f"{source} unpacks to over the limit of {UNPACKED_BYTES // 10**6} MB. "
            "Send it in smaller parts."
        )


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
        sheets, cells = [], 0
        for title in titles:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            cells += (last_row + 1) * (last_column + 1)
            _require_few_cells(upload.name, cells)
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            source = f"{upload.name}, sheet {title}" if len(titles) > 1 else upload.name
            sheets.append(Sheet(source, [list(map(_cell_text, row)) for row in values], title))
    except InputError:
        raise
    except (calamine.CalamineError, *ZIP_ERRORS):
        raise InputError(
            f"{upload.name} is damaged, too large, locked by a password or no workbook. "
            "Save the table alone as .xlsx or CSV."
        ) from None
    return list(map(_unwrapped, sheets))


def _spanned_cells(archive: zipfile.ZipFile) -> int:
    """The most cells that a sheet spans. calamine would first make room for each, however empty."""
    most = 0
    for name in archive.namelist():
        text = archive.read(name) if name.endswith(".xml") else b""
        rows = max(map(int, set(_ROW.findall(text))), default=0)
        letters = max(set(_COLUMN.findall(text)), key=lambda each: (len(each), each), default=b"")
        most = max(most, rows * sum(26**at * (each - 64) for at, each in enumerate(letters[::-1])))
    return most


def _require_few_cells(source: str, cells: int) -> None:
    if cells > MOST_CELLS:
        raise InputError(
            f"{source} spans over the limit of {MOST_CELLS:,} cells. "
            "Copy the table alone into a new workbook."
        )


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        text = f"{value:.15g}"
        # A stored number is never ambiguous, so it must not look like 1.065, with its three places.
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    return str(getattr(value, "value", value)).replace("\0", "").strip()
