"""The rows that a person types or drops on /blend and /fining, which the browser holds."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from pydantic import Field

from data.errors import InputError
from data.lab import LAB, Lab
from data.measurements import Measurement
from data.messages import Message, say
from data.messages.numbers import format_by_spec, format_number
from data.names import fold
from data.spectra.scans import Scans
from data.tables import Source
from data.tables.table import Readings
from data.tanks import MOST_TANKS, VOLUME, latest, tank_key
from data.trials import DOSE, MOST_POINTS, is_untreated
from models.colour.batch.faults import SIMULATED
from models.colour.blend.order import Tank
from models.colour.fining import Point
from service.tools.cellar_reading import read_with_facts
from service.tools.fining import BenchTrial, Treated, read_trial
from service.tools.held import Part, StoredMessage, Text, received
from service.tools.measured import Measured
from service.tools.tanks import Tanks, locked, read_tanks

T = TypeVar("T")

ANY, RANGE = "", "range"
_COLOUR = [axis.key for axis in LAB]


class SheetRow(Part):
    """`cells` are as typed. `measured` came from a file or a lot, until its colour is typed over.

    An `example` leaves the sheet when the user's own wine comes.
    """

    cells: dict[Text, Text] = Field(default_factory=dict)
    measured: Measured | None = None
    remarks: tuple[StoredMessage, ...] = ()
    example: bool = False

    @property
    def is_blank(self) -> bool:
        """Whether nothing was typed."""
        return not any(map(str.strip, self.cells.values()))

    @property
    def lot(self) -> str:
        """The id of the lot that it is, if it is one."""
        return self.measured.lot if self.measured else ""

    def text(self, key: str) -> str:
        """One cell."""
        return self.cells.get(key, "").strip()


class Typed(NamedTuple, Generic[T]):
    """What each row that is not blank comes to, by position, or else its faults by cell."""

    values: dict[int, T]
    faults: dict[int, dict[str, str]]


class _Cells:
    """Reads a row's cells, and keeps each one's fault."""

    def __init__(self, row: SheetRow) -> None:
        self.row, self.faults = row, dict[str, str]()

    def attempt(self, key: str, read: Callable[[], T], otherwise: T) -> T:
        try:
            return read()
        except InputError as error:
            self.faults[key] = str(error)
            return otherwise

    def number(self, key: str, measurement: Measurement, blank: str = "") -> float:
        return self.attempt(key, lambda: measurement.parse(self.row.text(key) or blank), 0.0)

    def colour(self) -> Lab:
        measured = self.row.measured and self.row.measured.lab
        return measured or Lab(*(self.number(axis.key, axis) for axis in LAB))


def rows_in(data: object) -> list[SheetRow]:
    """What the browser has sent."""
    return received(list[SheetRow], data or [])


def typed_tanks(rows: Sequence[SheetRow], *, by_hand: bool) -> Typed[Tank]:
    """Each row as a tank. `by_hand`, it gives the litres under `take`, and its lock is not read."""
    if len(rows) > MOST_TANKS:
        raise InputError("blend.too_many", limit=MOST_TANKS)
    taken: set[str] = set()

    def tank(cells: _Cells, number: int) -> Tank:
        row, known = cells.row, cells.row.measured or Measured()
        name = row.text("name") or say("lots.tank", number=number)
        if tank_key(name) in taken:
            cells.faults["name"] = say("blend.name_taken")
        taken.add(tank_key(name))
        whole = Tank(
            name,
            int(cells.number("volume", VOLUME)),
            cells.colour(),
            known.transmittance,
            error=known.error,
            analyses=known.known_analyses,
            simulated=known.simulated or row.example,
        )
        key = "take" if by_hand else "range" if row.text("lock") == RANGE else "lock"
        lock = row.text(key) or ("in" if by_hand else ANY)
        return whole if cells.faults else cells.attempt(key, lambda: locked(whole, lock), whole)

    return _typed(rows, tank)


def as_tanks(rows: Sequence[SheetRow], tanks: Mapping[int, Tank]) -> Tanks:
    """Ready for `blend`."""
    return Tanks(list(tanks.values()), Scans.of([]), _remarks(rows))


def typed_trial(rows: Sequence[SheetRow]) -> Typed[Treated]:
    """Each row as a measurement of a trial."""
    if len(rows) > MOST_POINTS:
        raise InputError("fining.too_many", limit=MOST_POINTS)

    def treated(cells: _Cells, _: int) -> Treated:
        row = cells.row
        agent = "" if is_untreated(row.text("agent")) else row.text("agent")
        dose, error = cells.number("dose", DOSE), (row.measured or Measured()).error
        litres = row.measured and row.measured.litres
        return Treated(row.text("name"), agent, Point(dose, cells.colour(), error), litres or None)

    return _typed(rows, treated)


def as_trial(rows: Sequence[SheetRow], treated: Mapping[int, Treated]) -> BenchTrial:
    """Ready for `fine`."""
    is_simulated = any(row.example or (row.measured and row.measured.simulated) for row in rows)
    remarks = [*_remarks(rows), *[SIMULATED] * is_simulated]
    return BenchTrial(list(treated.values()), Scans.of([]), remarks)


def row_of(measured: Measured, remarks: Sequence[Message] = (), **cells: str) -> SheetRow:
    """A row that shows what was measured."""
    colour = zip(_COLOUR, measured.colour or (), strict=False)
    shown = {"name": measured.name, "volume": str(measured.litres or "")}
    shown |= {key: format_number(value, 2) for key, value in colour}
    return SheetRow(cells=shown | cells, measured=measured, remarks=tuple(remarks))


def with_tanks(rows: Sequence[SheetRow], more: Sequence[SheetRow]) -> list[SheetRow]:
    """A tank that is there already takes the new values, and keeps any that they lack.

    Lots come whole, even empty ones, and take the place of the lots that were chosen before.
    """
    chosen = {row.lot for row in more} - {""}
    merged = [row for row in _own(rows) if not (chosen and row.lot) or row.lot in chosen]
    for row in more:
        if (at := _place_of(row, merged)) is not None:
            new = {name: text for name, text in row.cells.items() if text or row.lot}
            merged[at] = (row if row.measured else merged[at]).but(cells=merged[at].cells | new)
        elif row.measured and not any(row.cells == each.cells for each in merged):
            merged.append(row)
    if len(merged) > MOST_TANKS:
        raise InputError("blend.too_many", limit=MOST_TANKS)
    return merged


def with_points(rows: Sequence[SheetRow], more: Sequence[SheetRow]) -> list[SheetRow]:
    """A file that comes again replaces what it gave of a series. A measurement is kept once."""
    renewed = {_origin(row) for row in more} - {None}
    merged = [row for row in _own(rows) if _origin(row) not in renewed]
    known = [_point(row) for row in merged]
    merged += [row for row in more if _point(row) not in known]
    if len(merged) > MOST_POINTS:
        raise InputError("fining.too_many", limit=MOST_POINTS)
    return merged


def with_linked_tanks(rows: Sequence[SheetRow], wines: Sequence[Measured]) -> list[SheetRow]:
    """Wines from another page join the tanks, each at its last measurement."""
    by_tank: dict[str, list[Measured]] = {}
    for each in wines:
        by_tank.setdefault(each.lot or tank_key(each.name), []).append(each)
    more = []
    for own in by_tank.values():
        last = own[latest(own[0].name, [each.day for each in own])]
        remarks = [Message("blend.latest", name=last.name, date=last.day)] * (len(own) > 1)
        more.append(row_of(last, remarks))
    return with_tanks(rows, more)


def with_linked_trial(rows: Sequence[SheetRow], wines: Sequence[Measured]) -> list[SheetRow]:
    """A wine from another page begins a trial of its own, since no dose on the sheet was its."""
    untreated = [row_of(each, dose="0") for each in wines]
    colours = [row.measured.colour for row in rows if row.measured]
    is_there = all(each.colour in colours for each in wines)
    return _own(rows) if is_there else with_points([], untreated)


def dropped_tanks(
    sources: Sequence[Source], path_mm: float | None
) -> tuple[list[SheetRow], Readings]:
    """A row for each tank, with or without a volume, and one for each volume that came alone."""
    found = read_tanks(sources, {"": "0"}, {}, path_mm=path_mm)
    rows = [row_of(Measured.of(each), _about(each.name, found.remarks)) for each in found.tanks]
    _, listed = read_with_facts(sources, [VOLUME])
    have = {tank_key(each.name) for each in found.tanks}
    alone = [
        SheetRow(cells={"name": name[:120], "volume": str(int(litres))})
        for name, (litres,) in zip(listed.names, listed.values.tolist(), strict=True)
        if tank_key(name) not in have
    ]
    return [*rows, *alone], found.read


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
            _about(each.measured_as, found.remarks),
            agent=each.agent,
            dose=format_by_spec(each.point.dose, "g"),
        )
        for each in sorted(found.treated, key=lambda e: (e.wine, e.agent, e.point.dose))
    ]
    return rows, found.read


def _typed(rows: Sequence[SheetRow], read: Callable[[_Cells, int], T]) -> Typed[T]:
    filled = {at: _Cells(row) for at, row in enumerate(rows) if not row.is_blank}
    values = {at: read(cells, at + 1) for at, cells in filled.items()}
    return Typed(values, {at: cells.faults for at, cells in filled.items() if cells.faults})


def _own(rows: Sequence[SheetRow]) -> list[SheetRow]:
    return [row for row in rows if not (row.example or row.is_blank)]


def _place_of(row: SheetRow, rows: Sequence[SheetRow]) -> int | None:
    """Where the same lot stands, or else the tank of the same name."""
    key = tank_key(row.text("name"))
    same = [at for at, each in enumerate(rows) if row.lot and each.lot == row.lot]
    same += [at for at, each in enumerate(rows) if key and tank_key(each.text("name")) == key]
    return next(iter(same), None)


def _series(row: SheetRow) -> tuple[str, str]:
    return tank_key(row.text("name")), fold(row.text("agent"))


def _origin(row: SheetRow) -> tuple[str, ...] | None:
    return (row.measured.source, *_series(row)) if row.measured and row.measured.source else None


def _point(row: SheetRow) -> tuple[object, ...]:
    return *_series(row), _Cells(row).number("dose", DOSE), row.measured and row.measured.colour


def _about(name: str, remarks: Sequence[Message]) -> list[Message]:
    return [each for each in remarks if each.parameters.get("name") == name]


def _remarks(rows: Sequence[SheetRow]) -> list[Message]:
    return list(dict.fromkeys(remark for row in rows for remark in row.remarks))
