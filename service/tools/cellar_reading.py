"""Wines' colours, with what their own tables, or others beside them, say of them too."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar, cast

from data.details import Details
from data.errors import InputError, Problem
from data.lab import LAB
from data.measurements import Measurement
from data.messages import Message, say
from data.spectra.files import numbered_files
from data.spectra.scan import Quantity
from data.spectra.scans import Scans
from data.tables import Source, Table, TextColumn, read_table
from data.tables.columns import ColumnsError, ReadColumn
from data.tables.headers import IGNORE, NAME
from data.tables.headings import heading_reader
from data.tables.reader import DETAILS
from data.tables.samples import MappedSamples
from data.uploads import Upload
from data.wording import leading_code
from models.colour.batch.wine import Wine
from models.colour.verdict import VerdictLabel
from service.tools.check import Checked, read_colours

S = TypeVar("S", bound=Source)

_SHARED = (NAME, *DETAILS)
_NO_COLOUR = {"file.no_colours", "file.few_readings", "file.no_readings", "value.missing"}
_NO_COLOUR |= {"file.one_wavelength", "filters.too_few", "row.no_measurement"}


class WineWithFacts(NamedTuple):
    """A `wine` with a colour, or else a row without one, and the `facts` and `notes` of its row."""

    name: str
    place: str
    details: Details
    wine: Wine | None
    facts: dict[str, float]
    notes: dict[str, str]
    is_named: bool = True
    source: str = ""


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
    names_fact, is_shared = heading_reader([*facts, *notes, *_SHARED]), heading_reader(_SHARED)
    for source in given:
        try:
            if not isinstance(source, Problem):
                own = _mapped(source, names_fact)
                tables.append(read_table(own, facts, optional=facts, notes=notes))
        except ColumnsError as error:
            if any(column.factor is None for column in error.columns):
                problems.append(Problem(getattr(source, "name", ""), error.message))
        except InputError:
            continue  # It is a spectrum, or the reader of colours refuses it too.
    known = Table.joined(tables or [Table.of(facts, notes={each.key: [] for each in notes})])
    problems += [p for p in known.problems if p.message.code != "row.no_measurement"]
    coloured = (_mapped(each, lambda to: is_shared(to) or not names_fact(to)) for each in given)
    scans = read_colours(coloured, path_mm, quantity)
    scans = scans.take(scans.gives_colour)
    # A list of volumes is refused by the reader of colours for having none, which is no fault.
    lists = set(known.sources) - set(scans.sources)
    kept = [p for p in scans.problems if p.source not in lists or not _is_for_no_colour(p)]
    unread = {p.source for p in kept if p.row is None} - set(scans.sources)
    refused = (each for each in given if isinstance(each, Upload) and each.name in unread)
    columns = _merged(scans.columns, known.columns, *(_columns(e, facts, notes) for e in refused))
    return replace(scans, problems=tuple(dict.fromkeys([*kept, *problems])), columns=columns), known


def entries(checked: Checked, known: Table) -> Iterator[WineWithFacts]:
    """The wines, and then the rows of facts alone. What either reading refused is left out."""
    rows = {at: row for row, at in enumerate(zip(known.sources, known.rows, strict=True))}
    refused = {(each.source, each.row) for each in checked.problems}

    def entry(
        name: str, place: str, details: Details, wine: Wine | None, row: int | None
    ) -> WineWithFacts:
        if row is None:
            return WineWithFacts(name, place, details, wine, {}, {})
        pairs = zip(known.measurements, known.values[row].tolist(), strict=True)
        facts = {each.key: value for each, value in pairs if value == value}
        notes = {key: cells[row] for key, cells in known.notes.items()}
        return WineWithFacts(name, place, details, wine, facts, notes, bool(known.named[row]))

    firsts = checked.wines.every_scan.scans.take(checked.wines.firsts)
    for at, (source, row, place) in enumerate(
        zip(firsts.sources, firsts.rows, firsts.places, strict=True)
    ):
        if (source, row) not in refused:
            wine = checked[at]
            found = entry(wine.name, place, firsts.details[at], wine, rows.get((source, row)))
            yield found._replace(source=source)
    taken = refused.union(zip(checked.scans.sources, checked.scans.rows, strict=True))
    for (source, number), row in rows.items():
        if (source, number) not in taken:
            place = say("place.row", source=source, number=number) if source else known.names[row]
            yield entry(known.names[row], place, known.details[row], None, row)


def why_uncertain(wine: Wine) -> Message | None:
    """Why a wine's colour is no ground to act on, if it is not."""
    if wine.control_failed:
        return Message("fault.control_failed")
    if wine.label is VerdictLabel.DILUTED:
        return Message("fault.diluted_colour")
    return Message("blend.path_in_doubt", name=wine.name) if wine.if_1mm else None


def _mapped(source: S, is_own: Callable[[str], object]) -> S:
    """For one of the two readers, which is to ignore the columns that are mapped for the other."""
    if not isinstance(source, Upload | MappedSamples):
        return source
    mapping = {heading: to if is_own(to) else IGNORE for heading, to in source.mapping.items()}
    if isinstance(source, Upload):
        return cast(S, replace(source, mapping=mapping))
    return cast(S, MappedSamples(source, mapping))


def _columns(
    refused: Upload, facts: Sequence[Measurement], notes: Sequence[TextColumn]
) -> Sequence[ReadColumn]:
    """What the columns of a table that gave no colour are taken for, so that it can be mended."""
    try:
        return read_table(refused, (*LAB, *facts), optional=facts, notes=notes).columns
    except InputError as error:
        return error.columns if isinstance(error, ColumnsError) else ()


def _is_for_no_colour(problem: Problem) -> bool:
    return leading_code(problem.message) in _NO_COLOUR


def _merged(*readings: Sequence[ReadColumn]) -> tuple[ReadColumn, ...]:
    """A column is ignored only if every reading ignores it."""
    found: dict[str, ReadColumn] = {}
    for column in (each for reading in readings for each in reading):
        if column.key or column.heading not in found:
            found[column.heading] = column
    return tuple(found.values())
