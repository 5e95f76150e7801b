"""The lots as tables: the list for a terminal, and everything for a workbook."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sqlalchemy import Connection

from data.arrays import ObjectArray, objects
from data.chemistry import ANALYSES
from data.columnar import Columnar
from data.lab import CONDITIONS, LAB
from data.limits import BATCH_SIZE
from data.lots import Lot, LotEvent, LotMeasurement
from data.measurements import Measurement
from data.messages import Message, say
from data.spectra.colorimetry import WAVELENGTHS, absorbance
from models.colour.model import ColourModel
from service.reports.table import ResultColumn, ResultTable, value_column
from service.store import lots
from service.tools.lots.views import Cellar, JudgedColours, Standing, cellar
from service.tools.result import Record


@dataclass(frozen=True, eq=False)
class _Rows(Columnar):
    items: ObjectArray


Column = ResultColumn[_Rows]


def standing_record(shown: Cellar, standing: Standing) -> Record:
    """A lot as `--json` gives it."""
    lot, check = standing.lot, None if standing.row is None else shown.judged.check(standing.row)
    return {
        "name": lot.name,
        "vintage": lot.vintage,
        "litres": lot.litres,
        "date": standing.day,
        **(check.colour._asdict() if check else dict.fromkeys("Lab")),
        "verdict": check and check.verdict,
        "clear_of_rose": check and standing.is_clear,
        "margin": standing.room if standing.is_clear else None,
        "direction": standing.direction,
        "expected": standing.expected,
        "simulated": standing.simulated,
    }


def lots_table(shown: Cellar) -> ResultTable[_Rows]:
    """A row a lot."""
    columns = [
        *_naming(lambda each: each.lot),
        _column("litres", Message("column.litres"), lambda each: each.lot.litres, 0),
        _day(Message("column.measured")),
        _column(
            "verdict",
            Message("column.verdict"),
            lambda e: None if e.row is None else shown.judged.label(e.row),
        ),
        _column("margin", Message("column.room"), lambda each: each.room, 2),
        _column(
            "direction", Message("column.direction"), lambda e: e.direction and e.direction.label
        ),
        _column("kind", Message("column.remarks"), _kind),
    ]
    return ResultTable(Message("sheet.lots"), columns, _Rows(objects(shown.standings)))


def lots_workbook(connection: Connection) -> Iterator[bytes]:
    """The lots, their measurements with today's verdicts, their events and the newest spectra."""
    from service.reports.workbook import workbook

    shown = cellar(connection)
    by_id = {each.lot.id: each.lot for each in shown.standings}
    tables = [
        lots_table(shown),
        _measurements(list(lots.everything(connection, LotMeasurement)), by_id, shown.bundle.model),
        _events(list(lots.everything(connection, LotEvent)), by_id),
        _spectra(lots.with_spectra(connection, BATCH_SIZE), by_id),
    ]
    method = {
        Message("method.model"): Message(
            "check.footnote", conditions=CONDITIONS, model=shown.bundle.version
        ),
        Message("column.room"): Message("lots.room_means"),
        Message("sheet.spectra"): Message("lots.spectra_are", limit=BATCH_SIZE),
    }
    return workbook(tables, method)


def _measurements(
    found: Sequence[LotMeasurement], by_id: Mapping[str, Lot], model: ColourModel
) -> ResultTable[_Rows]:
    def judged(rows: _Rows, cell: Callable[[JudgedColours, int], Any], blank: Any) -> list[Any]:
        colours = np.array([each.colour or (0, 0, 0) for each in rows.items], dtype=float)
        verdicts = JudgedColours.of(model, colours, np.array([each.error for each in rows.items]))
        return [cell(verdicts, at) if each.colour else blank for at, each in enumerate(rows.items)]

    columns = [
        *_dated(by_id),
        *(_coordinate(at, axis) for at, axis in enumerate(LAB)),
        Column(
            "verdict",
            Message("column.verdict"),
            lambda r: judged(r, lambda j, at: str(j.label(at)), ""),
        ),
        Column(
            "margin",
            Message("column.room"),
            lambda r: judged(r, lambda j, at: j.room[at], np.nan),
            2,
        ),
        *map(_analysis, ANALYSES),
        _column("kind", Message("column.remarks"), _kind),
        _column("source", Message("column.from_file"), lambda each: each.source),
        _column("who", Message("column.who"), lambda each: each.who),
    ]
    return ResultTable(Message("sheet.measurements"), columns, _Rows(objects(found)))


def _events(found: Sequence[LotEvent], by_id: Mapping[str, Lot]) -> ResultTable[_Rows]:
    columns = [
        *_dated(by_id),
        _column("kind", Message("column.event"), lambda each: each.kind.label),
        _column("litres", Message("column.moved"), lambda each: each.litres or None, 0),
        _column("note", Message("column.note"), lambda each: each.note),
        _column("who", Message("column.who"), lambda each: each.who),
    ]
    return ResultTable(Message("sheet.events"), columns, _Rows(objects(found)))


def _spectra(found: Sequence[LotMeasurement], by_id: Mapping[str, Lot]) -> ResultTable[_Rows]:
    def at_wavelength(at: int) -> Column:
        heading = f"A{WAVELENGTHS[at]:g}"
        return Column(
            heading, heading, lambda r: absorbance(np.array([e.spectrum[at] for e in r.items])), 5
        )

    columns = [*_dated(by_id), *map(at_wavelength, range(len(WAVELENGTHS)))]
    return ResultTable(Message("sheet.spectra"), columns, _Rows(objects(found)))


def _kind(each: Standing | LotMeasurement) -> str:
    said = [say("lots.expected")] * each.expected + [say("note.simulated")] * each.simulated
    return " ".join(said)


def _naming(lot: Callable[[Any], Lot]) -> list[Column]:
    return [
        _column("name", Message("column.lot"), lambda each: lot(each).name),
        _column("vintage", Message("column.vintage"), lambda each: lot(each).vintage),
    ]


def _dated(by_id: Mapping[str, Lot]) -> list[Column]:
    return [*_naming(lambda each: by_id[each.lot]), _day(Message("column.date"))]


def _day(heading: Message) -> Column:
    return Column("date", heading, lambda rows: [each.day for each in rows.items], is_date=True)


def _coordinate(at: int, axis: Measurement) -> Column:
    return _column(axis.key, axis.label, lambda each: each.colour and each.colour[at], 2)


def _analysis(analysis: Measurement) -> Column:
    return value_column(analysis, lambda r: [e.analyses.get(analysis.key, np.nan) for e in r.items])


def _column(
    key: str, heading: Message | str, cell: Callable[[Any], Any], decimals: int | None = None
) -> Column:
    def cells(rows: _Rows) -> Any:
        values = list(map(cell, rows.items))
        if decimals is None:
            return ["" if each is None else str(each) for each in values]
        return np.array(values, dtype=float)

    return Column(key, heading, cells, decimals)
