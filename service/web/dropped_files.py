"""Files that are dropped on Blend, Fining or Lots, and what is said of their reading."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from flask import request

from data.limits import BATCH_SIZE
from data.measurements import Measurement
from data.messages import Message, say
from data.spectra.archives import is_clutter
from data.spectra.scan import PATH
from data.tables.table import Readings
from data.uploads import Upload
from service.tools.batch.column_choices import described_columns, header_digest
from service.tools.batch.spectra import SPECTRA
from service.tools.held import Text, received
from service.tools.result import Record

T = TypeVar("T")


def read_dropped(
    read: Callable[[Sequence[Upload], float | None], tuple[T, Readings]],
    facts: Sequence[Measurement],
    texts: Mapping[str, Message] | None = None,
) -> tuple[T, Record]:
    """What `read` finds in the files, with the user's corrections of their columns.

    With it comes, in words, what was `refused`, and for any tables their `sheet`: what each column
    was taken for, among the colours, `facts` and `texts` that it could be.
    """
    request.max_form_parts = BATCH_SIZE + 10
    files = (each for each in request.files.getlist("files") if not is_clutter(each.filename or ""))
    uploads = [Upload(each.filename or "file", each.read()) for each in files]
    path_mm = PATH.parse(path) if (path := request.form.get("path_mm")) else None
    remembered = request.files.get("mappings")
    mappings = received(dict[Text, dict[Text, Text]], remembered.read() if remembered else {})
    found, readings = read(uploads, path_mm)
    header = header_digest(readings.columns)
    if mapping := mappings.get(header, {}):
        found, readings = read([replace(each, mapping=mapping) for each in uploads], path_mm)
    colours, conditions = SPECTRA.choices()
    sheet = described_columns(readings.columns, (*colours, *facts), {**conditions, **(texts or {})})
    sheet |= {"header": header, "mapping": mapping, "title": say("sheet.columns")}
    refused = list(map(str, readings.problems))
    return found, {"refused": refused, "sheet": sheet if readings.columns or mapping else None}
