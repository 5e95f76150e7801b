"""What the page of lots can ask for. Each takes a form's texts, and tells what came of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection

from data.chemistry import ANALYSES
from data.errors import InputError
from data.lab import LAB, Lab, parse_colour
from data.lots import EventKind, Lot, LotEvent, LotMeasurement
from data.messages import Message
from data.names import tidy
from data.wine_types import parse_wine_type
from service.store import lots
from service.tools.lots import adding, edits
from service.tools.lots.blending import read_parts
from service.tools.measured import ERROR, Measured

Fields = Mapping[str, str]
KINDS: dict[str, Any] = {"lot": Lot, "measurement": LotMeasurement, "event": LotEvent}


class Done(NamedTuple):
    """`undo` is the request that takes it back, and `lot` the id of one to show."""

    said: Sequence[Message]
    undo: Mapping[str, str] | None = None
    lot: str = ""


def reference(record: Lot | LotMeasurement | LotEvent) -> dict[str, str]:
    """The fields by which a request names a record, as it was seen."""
    kind = next(name for name, each in KINDS.items() if isinstance(record, each))
    return {"kind": kind, "id": record.id, "revision": str(record.revision)}


def referred(connection: Connection, fields: Fields) -> Any:
    """That record, with the revision that was seen."""
    if fields.get("kind") not in KINDS or not fields.get("revision", "").isdecimal():
        raise InputError("lots.gone")
    found = lots.get(connection, KINDS[fields["kind"]], fields.get("id", ""))
    return replace(found, revision=int(fields["revision"][:9]))


def add_measured(
    connection: Connection, wines: Sequence[Measured], answers: Fields, who: str
) -> adding.Added:
    """Store wines from files or a batch. One that has no day is of today."""
    arriving = [adding.Arriving(each.name, _measurement(each), each.litres) for each in wines]
    return adding.add(connection, arriving, answers, who)


def _save_lot(connection: Connection, fields: Fields, who: str) -> Done:
    wine = parse_wine_type(fields.get("wine", "white"))
    typed = edits.typed_lot(fields["name"], fields["vintage"], fields["litres"], wine)
    if "id" in fields:
        edits.correct(connection, _in_place_of(connection, fields, typed), who)
        return Done([Message("lots.saved")])
    if "blend" in fields:
        day, parts = edits.typed_day(fields["day"]), read_parts(connection, fields["blend"])
        made = edits.record_blend(connection, typed, parts, day, who)
        (first, *_) = lots.of_blend(connection, made.id)
        return Done(
            [Message("lots.blended", name=made.name, litres=made.litres)], _deleting(first), made.id
        )
    made = edits.create(connection, typed, who)
    if fields.get("L"):
        _save_measurement(connection, {**fields, "lot": made.id}, who)
    return Done([Message("lots.created", count=1, names=made.name)], _deleting(made), made.id)


def _save_measurement(connection: Connection, fields: Fields, who: str) -> Done:
    texts = [fields.get(axis.key, "") for axis in LAB]
    colour: Lab | None = parse_colour(texts) if any(map(str.strip, texts)) else None
    values = {each.key: each.read(fields.get(each.key)) for each in ANALYSES}
    analyses = {key: value for key, value in values.items() if value == value}
    if colour is None and not analyses:
        raise InputError("lots.nothing_measured")
    typed = adding.measurement_of(None, edits.typed_day(fields["day"]), analyses)
    typed = replace(typed, lot=fields["lot"], colour=colour)
    if fields.get("kind") == "measurement":
        own = {name: getattr(typed, name) for name in ("lot", "day", "colour", "analyses")}
        edits.correct(connection, replace(referred(connection, fields), **own), who)
        return Done([Message("lots.saved")])
    lot = edits.require_kept(connection, fields["lot"])
    typed = replace(typed, error=ERROR.parse(fields.get("error") or 0))
    if not (added := edits.measure(connection, typed, who)):
        return Done([Message("lots.measured_twice")], lot=lot.id)
    return Done([Message("lots.added_to", name=lot.name)], _deleting(added), lot.id)


def _save_event(connection: Connection, fields: Fields, who: str) -> Done:
    kind = next((each for each in EventKind if each == fields.get("event")), EventKind.OTHER)
    typed = LotEvent(fields["lot"], edits.typed_day(fields["day"]), kind, fields["note"].strip())
    if "id" in fields:
        edits.correct(connection, _in_place_of(connection, fields, typed), who)
        return Done([Message("lots.saved")])
    return Done([Message("lots.saved")], _deleting(edits.note(connection, typed, who)))


def _delete(connection: Connection, fields: Fields, who: str) -> Done:
    record = referred(connection, fields)
    edits.set_deleted(connection, record, True, who)
    now = lots.get(connection, type(record), record.id)
    if isinstance(record, LotEvent) and record.blend:
        said = Message("lots.blend_deleted")
    elif isinstance(record, Lot) and lots.of_blend(connection, record.id):
        said = Message("lots.blended_lot_deleted")  # It may have been bottled.
    else:
        said = Message("lots.deleted")
    return Done([said], {"action": "restore", **reference(now)})


def _restore(connection: Connection, fields: Fields, who: str) -> Done:
    edits.set_deleted(connection, referred(connection, fields), False, who)
    return Done([Message("lots.restored")])


REQUESTS: dict[str, Callable[[Connection, Fields, str], Done]] = {
    "lot": _save_lot,
    "measurement": _save_measurement,
    "event": _save_event,
    "delete": _delete,
    "restore": _restore,
}


def carry_out(connection: Connection, fields: Fields, who: str) -> Done:
    """The request that the field `action` names."""
    try:
        return REQUESTS[fields["action"]](connection, fields, who)
    except KeyError:  # No form of ours lacks a field.
        raise InputError("lots.gone") from None


def _in_place_of(connection: Connection, fields: Fields, typed: Any) -> Any:
    seen = referred(connection, fields)
    if type(seen) is not type(typed):
        raise InputError("lots.gone")
    return replace(typed, id=seen.id, revision=seen.revision, deleted=seen.deleted)


def _deleting(record: Lot | LotMeasurement | LotEvent) -> dict[str, str]:
    return {"action": "delete", **reference(record)}


def _measurement(wine: Measured) -> LotMeasurement:
    day = edits.past_day(wine.day or date.today())
    return replace(
        adding.measurement_of(None, day, wine.known_analyses),
        colour=wine.lab,
        spectrum=wine.transmittance,
        error=wine.error,
        simulated=wine.simulated,
        source=tidy(wine.source),
    )
