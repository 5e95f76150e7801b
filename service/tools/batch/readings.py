"""Readings on their way to the browser, and back to be judged or exported."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import starmap
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field

from data.details import NO_DETAILS, Details
from data.errors import InputError, Problem
from data.limits import TABLE_ROWS
from data.messages import Message
from data.spectra.archives import is_clutter
from data.spectra.files import numbered_files
from data.spectra.scans import Scans
from data.tables.table import Readings
from data.uploads import Upload
from service.reports.options import Change, ReportOptions
from service.tools.batch.column_choices import header_digest
from service.tools.batch.document import Column, File, Row
from service.tools.batch.scan_changes import Removed, removal
from service.tools.batch.tool import Entry, Settings, Tool
from service.tools.held import Part, StoredMessage, Text, digest, dumped
from service.tools.result import Record, Result

R = TypeVar("R")
Mappings = Mapping[str, Mapping[str, str]]
"""The mappings that a browser remembers, by `File.header`."""

_WAITING = Message("batch.not_counted")


class Refused(Part):
    """The reading of a row, or a whole file, that was refused: a `Problem`."""

    source: str
    message: StoredMessage
    name: str = ""
    row: int | None = None
    details: Details = NO_DETAILS

    def problem(self, entry: Row | None) -> Problem:
        """With the details that the batch has for it."""
        return replace(Problem(**vars(self)), details=(entry or Row()).details(self.details))


class Sent(Part, Generic[R]):
    """Some wines, each as its rows. `model` is the grid's, and `waiting` has files, each as
    its name and its first row. `report` holds the texts of `ReportOptions`.
    """

    wines: Annotated[
        list[Annotated[list[tuple[Row | None, R | Refused]], Field(min_length=1)]],
        Field(max_length=TABLE_ROWS),
    ]
    settings: dict[Text, Any] = Field(default_factory=dict)
    model: Text = ""
    columns: tuple[Column, ...] = ()
    waiting: tuple[tuple[Text, Row | None], ...] = ()
    removed: tuple[Removed, ...] = ()
    removed_shared: tuple[Removed, ...] = ()  # Of wines not exported. They may concern them all.
    report: dict[Text, str] = Field(default_factory=dict)


def read_files(
    tool: Tool[R], uploads: Iterable[Upload], settings: Settings, mappings: Mappings
) -> Iterator[Record]:
    """For each file, those in zips too: its `Arrival`, with its `readings` beside.

    `upload` is the position of what it came in.
    """
    rows = 0
    for position, each in numbered_files(uploads):
        place = {"upload": position}
        if isinstance(each, Upload) and is_clutter(each.name):
            continue
        if isinstance(each, Problem):
            refused = Scans.of([], [each])
            yield _arrival(tool, Upload(each.source, b""), [], refused, "") | place
            continue
        entries, read = tool.read(each, settings)
        header = header_digest(read.columns) if read.columns else ""
        if mapping := mappings.get(header):
            entries, read = tool.read(each := replace(each, mapping=mapping), settings)
        if (rows := rows + len(entries)) > tool.limit:
            raise InputError("batch.too_many", limit=tool.limit)
        if entries or read.problems:
            yield _arrival(tool, each, entries, read, header) | place


def judged(tool: Tool[R], sent: Sent[R]) -> Record:
    """Each wine's cells or its `refusal`, with the model that judged and the grid's columns."""
    model = tool.model()
    accepted, problems = _sorted_out(tool, sent)
    columns, cells = tool.grid(accepted, sent.settings) if accepted else (None, [])
    if model != tool.model():
        return judged(tool, sent)
    verdicts = iter(cells)
    wines = [
        {"refusal": str(each), "client": each.details.client} if each else next(verdicts)
        for each in problems
    ]
    return {"model": model, "columns": columns, "wines": wines}


def to_export(tool: Tool[R], parts: Iterable[Sent[R]]) -> tuple[Result, ReportOptions]:
    """What the grid shows, and so by no other model than the grid's.

    It comes in one or more parts, so that a long table is never in memory as an object a row.
    """
    gathered: list[Any] = []
    changes: list[Change] = []
    rows, texts = 0, dict[str, str]()
    for sent in parts:
        accepted, problems = _sorted_out(tool, sent)
        if (rows := rows + sum(map(len, accepted))) > tool.limit:
            raise InputError("batch.too_many", limit=tool.limit)
        problems += [
            Refused(source=name, message=_WAITING).problem(row) for name, row in sent.waiting
        ]
        columns = tuple(each.read for each in sent.columns)
        left_out: Record = {"problems": (*filter(None, problems),), "columns": columns}
        gathered.append(replace(tool.columns(accepted, sent.settings), **left_out))
        changes += [*starmap(removal, sent.removed), *tool.corrections(accepted)]
        changes += [each for each in starmap(removal, sent.removed_shared) if not each.details]
        texts |= sent.report
    result = tool.result(gathered[0].joined(gathered), sent.settings)
    if sent.model != tool.model():
        raise InputError("batch.other_model")
    return result, replace(ReportOptions.parse(texts), changes=changes)


def _sorted_out(tool: Tool[R], sent: Sent[R]) -> tuple[list[Any], list[Problem | None]]:
    """The wines that can be judged, and for each one that was sent, why not."""
    objection = tool.objection(sent.settings)
    problems = [
        reading.problem(row) if isinstance(reading, Refused) else objection((row, reading))
        for (row, reading), *_ in sent.wines
    ]
    return [wine for wine, why in zip(sent.wines, problems, strict=True) if not why], problems


def _arrival(
    tool: Tool[R],
    upload: Upload,
    entries: Sequence[Entry[R]],
    read: Readings,
    header: str,
) -> Record:
    problems, mapped = read.problems, digest(upload.mapping) if upload.mapping else ""
    file = File(
        name=upload.name[-1000:],
        digest=hashlib.sha256(upload.content).hexdigest()[:32] + tool.basis() + mapped,
        count=len(entries) + len(problems),
        refused=len(problems),
        columns=tuple(Column(**each._asdict()) for each in read.columns),
        header=header,
        mapping=dict(upload.mapping),
    )
    return {
        "file": file.stored(),
        "rows": {str(at): row.stored() for at, (row, _) in enumerate(entries) if row},
        "readings": [
            *(dumped(tool.reading, reading) for _, reading in entries),
            *(Refused(**vars(problem)).stored() for problem in problems),
        ],
    }
