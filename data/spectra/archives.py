"""A zip of files, as the files."""

import io
import posixpath
import zipfile
from collections.abc import Iterator

from data.errors import InputError, Problem
from data.limits import BATCH_SIZE, UPLOAD_BYTES
from data.messages import Message
from data.spectra.statements import file_stem, is_only_marker, named_path
from data.spectra.trace import TooManySpectraError
from data.tables.sheets import ZIP_ERRORS, ZIP_MARK, require_unpackable
from data.uploads import Upload

_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}
_WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_CLUTTER = ("__macosx", ".", "~$", "thumbs.db", "desktop.ini")


def open_archive(upload: Upload) -> zipfile.ZipFile | None:
    """The upload as a zip, or None if it is anything else, a workbook included."""
    name = upload.name.casefold()
    if not (upload.content.startswith((ZIP_MARK, b"PK\x05\x06")) or name.endswith(".zip")):
        return None
    try:
        archive = zipfile.ZipFile(io.BytesIO(upload.content))
    except ZIP_ERRORS:
        if name.endswith(_WORKBOOKS):
            raise InputError("file.no_workbook", source=upload.name) from None
        raise InputError("archive.damaged", source=upload.name) from None
    return None if _WORKBOOK_PARTS.intersection(archive.namelist()) else archive


def is_clutter(path: str) -> bool:
    """Whether an operating system or Excel left this file, and not the technician."""
    return any(part.casefold().startswith(_CLUTTER) for part in path.split("/") if part.strip("."))


def members(upload: Upload, archive: zipfile.ZipFile) -> Iterator[Upload | Problem]:
    """Each file, named by its path below the folder that all share, unless that one matters."""
    require_unpackable(source := upload.name, archive)
    files = [
        (path, member)
        for member in archive.infolist()
        if not (path := member.filename.replace("\\", "/").lstrip("./")).endswith("/")
        and not is_clutter(member.filename)
    ]
    if len(files) > BATCH_SIZE:
        raise TooManySpectraError
    if not files:
        raise InputError("archive.empty", source=source)
    shared = posixpath.commonpath([posixpath.dirname(path) for path, _ in files])
    if named_path(shared) or any(
        is_only_marker(file_stem(posixpath.basename(p))) for p, _ in files
    ):
        shared = posixpath.dirname(shared)
    for path, member in files:
        name = path.removeprefix(f"{shared}/")
        try:
            with archive.open(member) as file:
                yield Upload(name, file.read(UPLOAD_BYTES + 1), upload.mapping)
        except InputError as error:
            yield Problem(name, error.message)
        except ZIP_ERRORS:
            yield Problem(name, Message("file.damaged_member", name=name, source=source))
