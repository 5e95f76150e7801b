"""Lots as the tanks of a blend. The browser holds a copy of each, which must never go stale."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from data.errors import InputError
from data.messages import Message, say
from data.tanks import VOLUME, tank_key
from service.store import lots
from service.tools.held import digest
from service.tools.lots.edits import require_kept, tank_of
from service.tools.measured import Measured
from service.tools.worksheets.rows import SheetRow, row_of


class Renewal(NamedTuple):
    """By position: the `rows` whose lot has changed, as they now are, and those whose is `gone`."""

    rows: dict[int, SheetRow]
    gone: dict[int, Message]


def as_measured(connection: Connection, ids: Collection[str]) -> dict[str, Measured]:
    """Those of these lots that are kept and have a colour, by id. Namesakes show their vintage."""
    chosen, found = lots.listed(connection, ids=ids), {}
    keys = Counter(tank_key(lot.name) for lot in chosen)
    for lot in chosen:
        title = say("lots.title", name=lot.name, vintage=lot.vintage)
        name = title if keys[tank_key(lot.name)] > 1 else lot.name
        with suppress(InputError):
            found[lot.id] = Measured.of(tank_of(connection, lot), lot=lot.id, name=name)
    return found


def renewal(connection: Connection, rows: Sequence[SheetRow]) -> Renewal:
    """What has become of a worksheet's lots. A typed cell stays, unless its lot's has changed."""
    now, found = as_measured(connection, {row.lot for row in rows}), Renewal({}, {})
    for at, row in enumerate(rows):
        if not (row.measured and row.lot) or row.measured == now.get(row.lot):
            continue
        if (lot := now.get(row.lot)) is None:
            found.gone[at] = Message("blend.lot_gone")
            continue
        before, after = (row_of(each, volume=str(each.litres)) for each in (row.measured, lot))
        cells = row.cells | dict(after.cells.items() - before.cells.items())
        remark = Message("blend.lot_changed", name=lot.name, litres=lot.litres)
        found.rows[at] = after.but(cells=cells, remarks=(remark,))
    return found


def parts_text(parts: Sequence[tuple[Measured, int]]) -> str:
    """A blend for an address: each lot's id, its litres, and a digest of what it was like."""
    return ",".join(f"{lot.lot}:{litres}:{_state(lot)}" for lot, litres in parts)


def read_parts(connection: Connection, text: str) -> Mapping[str, int]:
    """The litres by lot, if each lot is still what the blend was worked out from."""
    parts = {}
    for id, litres, state, *_ in (f"{each}::".split(":") for each in text.split(",")):
        tank = tank_of(connection, require_kept(connection, id))
        if state != _state(Measured.of(tank)):
            raise InputError("lots.blend_outdated", name=tank.name)
        parts[id] = VOLUME.parse(litres)
    return parts


def _state(lot: Measured) -> str:
    return digest([lot.litres, lot.colour])[:8]
