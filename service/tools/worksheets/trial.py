"""The worksheet of /fining: a row a measurement."""

from collections.abc import Mapping, Sequence

from data.errors import InputError
from data.messages.numbers import format_by_spec
from data.names import fold
from data.spectra.scans import Scans
from data.tables import Source
from data.tables.table import Readings
from data.tanks import tank_key
from data.trials import DOSE, MOST_POINTS, is_untreated
from models.colour.batch.faults import SIMULATED
from models.colour.fining import Point
from service.tools.fining import BenchTrial, Treated, read_trial
from service.tools.measured import Measured
from service.tools.worksheets.rows import (
    Cells,
    SheetRow,
    Typed,
    own_rows,
    read_rows,
    remarks_about,
    remarks_of,
    row_of,
)


def typed_trial(rows: Sequence[SheetRow]) -> Typed[Treated]:
    """Each row as a measurement of a trial."""
    if len(rows) > MOST_POINTS:
        raise InputError("fining.too_many", limit=MOST_POINTS)

    def treated(cells: Cells, _: int) -> Treated:
        row = cells.row
        agent = "" if is_untreated(row.text("agent")) else row.text("agent")
        dose, error = cells.number("dose", DOSE), (row.measured or Measured()).error
        litres = row.measured and row.measured.litres
        return Treated(row.text("name"), agent, Point(dose, cells.colour(), error), litres or None)

    return read_rows(rows, treated)


def as_trial(rows: Sequence[SheetRow], treated: Mapping[int, Treated]) -> BenchTrial:
    """Ready for `fine`."""
    is_simulated = any(row.example or (row.measured and row.measured.simulated) for row in rows)
    remarks = [*remarks_of(rows), *[SIMULATED] * is_simulated]
    return BenchTrial(list(treated.values()), Scans.of([]), remarks)


def with_points(rows: Sequence[SheetRow], more: Sequence[SheetRow]) -> list[SheetRow]:
    """A file that comes again replaces what it gave of a series. A measurement is kept once."""
    renewed = {_origin(row) for row in more} - {None}
    merged = [row for row in own_rows(rows) if _origin(row) not in renewed]
    known = [_point(row) for row in merged]
    merged += [row for row in more if _point(row) not in known]
    if len(merged) > MOST_POINTS:
        raise InputError("fining.too_many", limit=MOST_POINTS)
    return merged


def with_linked_trial(rows: Sequence[SheetRow], wines: Sequence[Measured]) -> list[SheetRow]:
    """A wine from another page begins a trial of its own, since no dose on the sheet was its."""
    untreated = [row_of(each, dose="0") for each in wines]
    colours = [row.measured.colour for row in rows if row.measured]
    is_there = all(each.colour in colours for each in wines)
    return own_rows(rows) if is_there else with_points([], untreated)


def dropped_trial(
    sources: Sequence[Source], path_mm: float | None
) -> tuple[list[SheetRow], Readings]:
    """A row for each measurement."""
    found = read_trial(sources, path_mm)
    rows = [
        row_of(
            Measured.of(
                each.point,
                name=each.wine,
                litres=int(each.litres or 0),
                simulated=SIMULATED in found.remarks,
                source=each.source.rpartition("/")[2][-200:],
            ),
            remarks_about(each.measured_as, found.remarks),
            agent=each.agent,
            dose=format_by_spec(each.point.dose, "g"),
        )
        for each in sorted(found.treated, key=lambda e: (e.wine, e.agent, e.point.dose))
    ]
    return rows, found.read


def _series(row: SheetRow) -> tuple[str, str]:
    return tank_key(row.text("name")), fold(row.text("agent"))


def _origin(row: SheetRow) -> tuple[str, ...] | None:
    return (row.measured.source, *_series(row)) if row.measured and row.measured.source else None


def _point(row: SheetRow) -> tuple[object, ...]:
    return *_series(row), Cells(row).number("dose", DOSE), row.measured and row.measured.colour
