"""Changes to lots, each within the caller's transaction. A refusal leaves all as it was."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, TypeVar
from uuid import uuid4

from sqlalchemy import Connection

from data.dates import is_to_come, read_date
from data.errors import InputError
from data.lab import Lab, delta_e76
from data.lots import LONGEST_NOTE, VINTAGE, EventKind, Lot, LotEvent, LotMeasurement, analyses_of
from data.names import tidy
from data.tanks import VOLUME, tank_key
from data.wine_quality import WineType
from models.colour import BLANC_DE_NOIR
from models.colour.blend.order import Tank, mix
from service import registry
from service.store import lots

K = TypeVar("K", Lot, LotMeasurement, LotEvent)

_HARVEST_MONTH = 8
_AS_PRINTED = 0.01


def typed_lot(name: str, vintage: object, litres: object, wine: WineType = WineType.WHITE) -> Lot:
    """From a form's texts. A blank volume is none."""
    if not (name := tidy(name)):
        raise InputError("lots.no_name")
    return Lot(name, VINTAGE.parse(vintage), VOLUME.parse(litres or 0), wine)


def typed_day(text: str) -> date:
    """From a form's or an option's text."""
    return past_day(read_date(text))


def past_day(day: date) -> date:
    """A day that is not still to come, wherever on earth the user is."""
    if is_to_come(day):
        raise InputError("lots.future", day=day)
    return day


def usual_vintage(day: date) -> int:
    """That of a young wine of the northern hemisphere."""
    return day.year - (day.month < _HARVEST_MONTH)


def create(connection: Connection, lot: Lot, who: str) -> Lot:
    """Add a lot. No two have one name and vintage."""
    _require_own_name(connection, lot)
    return lots.add(connection, [lot], who)[0]


def note(connection: Connection, event: LotEvent, who: str) -> LotEvent:
    """Add an event."""
    require_kept(connection, event.lot)
    return lots.add(connection, [_within_limit(event)], who)[0]


def measure(connection: Connection, typed: LotMeasurement, who: str) -> LotMeasurement | None:
    """Add a typed measurement, unless it is there. Unlike a file's, it undoes a deletion."""
    same = lots.with_digest(connection, typed.digest)
    if not all(each.deleted for each in same):
        return None
    if same:
        return lots.change(connection, replace(same[0], deleted=False), who)
    if lots.known_digests(connection, [typed.digest]):  # A row that was corrected has this id.
        typed = replace(typed, id=uuid4().hex)
    return lots.add(connection, [typed], who)[0]


def correct(connection: Connection, changed: K, who: str) -> K:
    """Store a changed copy of what was read. It is refused if another has changed that since."""
    before = lots.get(connection, type(changed), changed.id)
    if before.revision != changed.revision:
        raise InputError("lots.overtaken", who=before.who)
    return lots.change(connection, _CORRECTIONS[type(changed)](connection, before, changed), who)


def set_deleted(connection: Connection, record: K, deleted: bool, who: str) -> None:
    """Delete what was read, or bring it back. For a blend's event, that is the whole blend."""
    if isinstance(record, LotEvent) and record.blend:
        _set_blend_deleted(connection, record.blend, deleted, who)
        return
    if isinstance(record, Lot) and not deleted:
        _require_own_name(connection, record)
        if any(each.deleted for each in lots.of_blend(connection, record.id)):
            _set_blend_deleted(connection, record.id, False, who)
            return
    lots.change(connection, replace(record, deleted=deleted), who)


def tank_of(connection: Connection, lot: Lot) -> Tank:
    """A lot at its last colour, with the last value of each analysis, ready to be blended."""
    found = lots.latest(connection, LotMeasurement, lot.id, lots.HAS_COLOUR, most=1)
    if not found or (last := found[0]).colour is None:
        raise InputError("lots.no_colour", name=lot.name)
    return Tank(
        lot.name,
        lot.litres,
        last.colour,
        last.spectrum,
        error=last.error,
        analyses=analyses_of(lots.last_analyses(connection, lot.id)),
        simulated=last.simulated,
    )


def record_blend(
    connection: Connection, new: Lot, parts: Mapping[str, int], day: date, who: str
) -> Lot:
    """Make a lot of these litres, by the id of each giving lot, with its expected colour."""
    sources = [require_kept(connection, id) for id, litres in parts.items() if litres]
    if short := next((each for each in sources if each.litres < parts[each.id]), None):
        raise InputError("lots.too_little", name=short.name, litres=short.litres)
    _require_new_blend(connection, {each.id: parts[each.id] for each in sources}, day)
    tanks = [tank_of(connection, each) for each in sources]
    model = registry.active(BLANC_DE_NOIR).model
    order = mix(model, tanks, [parts[each.id] for each in sources])
    made = create(connection, replace(new, litres=0), who)
    moves = [
        LotEvent(lot, day, EventKind.BLEND, other, sign * parts[source.id], made.id)
        for source in sources
        for lot, other, sign in ((source.id, made.name, -1), (made.id, source.name, 1))
    ]
    lots.add(connection, moves, who)
    expected = LotMeasurement(
        made.id,
        day,
        order.check.colour,
        analyses=order.analyses,
        error=order.error,
        expected=True,
        simulated=any(each.simulated for each in tanks),
    )
    lots.add(connection, [expected], who)
    _settle(connection, [each.id for each in sources], who)
    return lots.get(connection, Lot, made.id)


def _require_new_blend(connection: Connection, parts: Mapping[str, int], day: date) -> None:
    given: dict[str, dict[str, int]] = {}
    for each in lots.given_on(connection, day):
        given.setdefault(each.blend, {})[each.lot] = -each.litres
    if same := next((id for id, own in given.items() if own == parts), None):
        raise InputError("lots.blend_twice", name=lots.get(connection, Lot, same).name)


def _set_blend_deleted(connection: Connection, id: str, deleted: bool, who: str) -> None:
    moves = lots.of_blend(connection, id)
    for each in moves:
        lots.change(connection, replace(each, deleted=deleted), who)
    made = lots.get(connection, Lot, id)
    gave = [e for e in lots.latest(connection, LotEvent, id) if e.blend not in ("", id)]
    if deleted and gave:
        raise InputError("lots.blended_on", name=made.name, other=gave[0].note)
    if not deleted:
        _require_own_name(connection, made)
    lots.change(connection, replace(made, deleted=deleted), who)
    _settle(connection, {each.lot for each in moves} - {id}, who)


def _settle(connection: Connection, ids: Sequence[str] | set[str], who: str) -> None:
    """After litres have moved, a form that shows the old volume can no longer be saved."""
    for lot in (lots.get(connection, Lot, id) for id in ids):
        if lot.litres < 0:
            raise InputError("lots.overdrawn", name=lot.name, litres=-lot.litres)
        lots.change(connection, lot, who)


def _corrected_lot(connection: Connection, _: Lot, changed: Lot) -> Lot:
    _require_own_name(connection, changed)
    return changed


def _corrected_event(_: Connection, before: LotEvent, changed: LotEvent) -> LotEvent:
    """A blend's litres are corrected by deleting it, and recording it again."""
    changed = _within_limit(changed)
    return replace(before, day=changed.day, note=changed.note) if before.blend else changed


def _corrected_measurement(
    connection: Connection, before: LotMeasurement, changed: LotMeasurement
) -> LotMeasurement:
    """A colour that is typed over is no longer its spectrum's, an estimate or a blend's."""
    if changed.colour is None and not changed.analyses:
        raise InputError("lots.nothing_measured")
    require_kept(connection, changed.lot)
    is_same = _is_as_printed(before.colour, changed.colour)
    if is_same:
        changed = replace(changed, colour=before.colour)
    else:
        changed = replace(changed, spectrum=None, error=0, expected=False)
    same = lots.with_digest(connection, changed.digest)
    if any(not each.deleted and each.id != before.id for each in same):
        raise InputError("lots.measured_twice")
    return changed


_CORRECTIONS: dict[type, Any] = {
    Lot: _corrected_lot,
    LotEvent: _corrected_event,
    LotMeasurement: _corrected_measurement,
}


def _is_as_printed(stored: Lab | None, typed: Lab | None) -> bool:
    return stored == typed or bool(
        stored and typed and delta_e76(stored, typed) < _AS_PRINTED * 0.9
    )


def _within_limit(event: LotEvent) -> LotEvent:
    if len(event.note) > LONGEST_NOTE:
        raise InputError("lots.long_note", limit=LONGEST_NOTE)
    return event


def require_kept(connection: Connection, id: str) -> Lot:
    """A lot that is not deleted."""
    if (lot := lots.get(connection, Lot, id)).deleted:
        raise InputError("lots.is_deleted", name=lot.name, who=lot.who)
    return lot


def _require_own_name(connection: Connection, lot: Lot) -> None:
    for other in lots.listed(connection):
        is_alike = other.vintage == lot.vintage and tank_key(other.name) == tank_key(lot.name)
        if is_alike and other.id != lot.id:
            raise InputError("lots.name_taken", name=other.name, vintage=other.vintage)
