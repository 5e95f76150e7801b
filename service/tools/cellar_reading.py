"""Wines' colours, with what their own tables, or others beside them, say of them too."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from data.errors import InputError, Problem
from data.measurements import Measurement
from data.messages import Message
from data.spectra.files import numbered_files
from data.spectra.scan import Quantity
from data.spectra.scans import Scans
from data.tables import Source, Table, TextColumn, read_table
from data.tables.columns import ColumnsError, ReadColumn
from data.uploads import Upload
from data.wording import leading_code
from models.colour.batch.wine import Wine
from service.tools.check import read_colours


def read_with_facts(
    sources: Iterable[Source],
    facts: Sequence[Measurement],
    notes: Sequence[TextColumn] = (),
    *,
    path_mm: float | None = None,
    quantity: Quantity | None = None,
) -> tuple[Scans, Table]:
    """The scans, which hold every refusal and column, and the rows that have any of the facts."""
    given = list(sources)
    files = [each for each in given if isinstance(each, Upload | Problem)]
    given = [each for each in given if not isinstance(each, Upload | Problem)]
    given += [each for _, each in numbered_files(files)]
    tables, problems = [], []
    for source in given:
        try:
            if not isinstance(source, Problem):
                tables.append(read_table(source, facts, optional=facts, notes=notes))
        except ColumnsError as error:
            if any(column.factor is None for column in error.columns):
                problems.append(Problem(getattr(source, "name", ""), error.message))
        except InputError:
            continue  # It is a spectrum, or the reader of colours refuses it too.
    known = Table.joined(tables or [Table.of(facts, notes={each.key: [] for each in notes})])
    problems += [p for p in known.problems if p.message.code != "row.no_measurement"]
    scans = read_colours(given, path_mm, quantity)
    lists = set(known.sources) - set(scans.sources)
    kept = [p for p in scans.problems if p.row or p.source not in lists or _has_colours(p)]
    columns = _merged(scans.columns, known.columns)
    return replace(scans, problems=tuple(dict.fromkeys([*kept, *problems])), columns=columns), known


def why_uncertain(wine: Wine) -> Message | None:
    """Why a wine's colour is no ground to act on, if it is not."""
    return Message("blend.path_in_doubt", name=wine.name) if wine.if_1mm else None


def _has_colours(problem: Problem) -> bool:
    """A list of volumes is refused by the reader of colours for having none, which is no fault."""
    return leading_code(problem.message) != "file.no_colours"


def _merged(*readings: Sequence[ReadColumn]) -> tuple[ReadColumn, ...]:
    """A column is ignored only if every reading ignores it."""
    found: dict[str, ReadColumn] = {}
    for column in (each for reading in readings for each in reading):
        if column.key or column.heading not in found:
            found[column.heading] = column
    return tuple(found.values())
