"""The worksheet of /blend: a row a tank."""

from collections.abc import Mapping, Sequence

from data.errors import InputError
from data.messages import Message, say
from data.spectra.scans import Scans
from data.tables import Source
from data.tables.table import Readings
from data.tanks import MOST_TANKS, VOLUME, latest, tank_key
from models.colour.blend.order import Tank
from service.tools.cellar_reading import read_with_facts
from service.tools.measured import Measured
from service.tools.tanks import Tanks, locked, read_tanks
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

ANY, RANGE = "", "range"


def typed_tanks(rows: Sequence[SheetRow], *, by_hand: bool) -> Typed[Tank]:
    """Each row as a tank. `by_hand`, it gives the litres under `take`, and its lock is not read."""
    if len(rows) > MOST_TANKS:
        raise InputError("blend.too_many", limit=MOST_TANKS)
    taken: set[str] = set()

    def tank(cells: Cells, number: int) -> Tank:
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

    return read_rows(rows, tank)


def as_tanks(rows: Sequence[SheetRow], tanks: Mapping[int, Tank]) -> Tanks:
    """Ready for `blend`."""
    return Tanks(list(tanks.values()), Scans.of([]), remarks_of(rows))


def with_tanks(rows: Sequence[SheetRow], more: Sequence[SheetRow]) -> list[SheetRow]:
    """A tank that is there already takes the new values, and keeps any that they lack.

    Lots come whole, even empty ones, and take the place of the lots that were chosen before.
    """
    chosen = {row.lot for row in more} - {""}
    merged = [row for row in own_rows(rows) if not (chosen and row.lot) or row.lot in chosen]
    for row in more:
        if (at := _place_of(row, merged)) is not None:
            new = {name: text for name, text in row.cells.items() if text or row.lot}
            merged[at] = (row if row.measured else merged[at]).but(cells=merged[at].cells | new)
        elif row.measured and not any(row.cells == each.cells for each in merged):
            merged.append(row)
    if len(merged) > MOST_TANKS:
        raise InputError("blend.too_many", limit=MOST_TANKS)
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


def dropped_tanks(
    sources: Sequence[Source], path_mm: float | None
) -> tuple[list[SheetRow], Readings]:
    """A row for each tank, with or without a volume, and one for each volume that came alone."""
    found = read_tanks(sources, {"": "0"}, {}, path_mm=path_mm)
    rows = [
        row_of(Measured.of(each), remarks_about(each.name, found.remarks)) for each in found.tanks
    ]
    _, listed = read_with_facts(sources, [VOLUME])
    have = {tank_key(each.name) for each in found.tanks}
    alone = [
        SheetRow(cells={"name": name[:120], "volume": str(int(litres))})
        for name, (litres,) in zip(listed.names, listed.values.tolist(), strict=True)
        if tank_key(name) not in have
    ]
    return [*rows, *alone], found.read


def _place_of(row: SheetRow, rows: Sequence[SheetRow]) -> int | None:
    """Where the same lot stands, or else the tank of the same name."""
    key = tank_key(row.text("name"))
    same = [at for at, each in enumerate(rows) if row.lot and each.lot == row.lot]
    same += [at for at, each in enumerate(rows) if key and tank_key(each.text("name")) == key]
    return next(iter(same), None)
