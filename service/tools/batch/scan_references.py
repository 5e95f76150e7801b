"""The edits that concern a whole batch of scans: its cuvette, blanks, control and target."""

from collections.abc import Mapping, Sequence
from typing import Any

from data.errors import InputError
from data.messages import Message
from data.spectra.roles import Role, named_role
from data.spectra.scan import PATH, Origin
from models.colour.batch.references import Standard, parse_standard
from service.tools.batch.document import Batch, Row
from service.tools.batch.edits import Edited, with_fact

ROLE, TARGET = "role", "target"
"""Facts of a wine, which any of its scans may hold."""
CUVETTE, CUVETTE_CONFIRMED, STANDARD = "cuvette", "cuvette_confirmed", "control_target"
"""Facts of the batch. A cuvette that is not confirmed is remembered from an earlier batch."""


def set_cuvette(batch: Batch, _: Sequence[int], typed: str) -> Edited:
    """Say which cuvette the files used that state none, now or later."""
    facts = {CUVETTE: (mm := PATH.parse(typed)), CUVETTE_CONFIRMED: True}
    return Edited(batch.with_facts(facts), Message("spectra.cuvette_is", mm=mm))


def set_standard(batch: Batch, _: Sequence[int], typed: str) -> Edited:
    """Give the control's L*, a*, b* and tolerance, between semicolons, or none."""
    standard = standard_of({STANDARD: typed})
    text = (
        ";".join(f"{each:g}" for each in (*standard.colour, standard.tolerance)) if standard else ""
    )
    return Edited(batch.with_facts({STANDARD: text}))


def set_role(batch: Batch, ids: Sequence[int], code: str) -> Edited:
    """Say what the wines of these scans are. A blank is subtracted from then on."""
    if code not in list(Role):
        raise InputError("check.bad_role", text=code[:60])
    return Edited(with_fact(batch, _whole(batch, ids), ROLE, code))


def set_target(batch: Batch, ids: Sequence[int], _: str = "") -> Edited:
    """Compare every wine with that of these scans, or without any with none."""
    ids = batch.scans_among(ids)
    if len({batch.rows[id].wine for id in ids}) > 1:
        raise InputError("spectra.one_target")
    earlier = [id for id, row in batch.rows.items() if row.facts.get(TARGET)]
    batch = with_fact(batch, earlier, TARGET, False)
    return Edited(with_fact(batch, _whole(batch, ids), TARGET, True))


def cuvette_of(facts: Mapping[str, Any]) -> tuple[float, Origin] | None:
    """The path of the files that state none, and how it is known."""
    origin = Origin.USER if facts.get(CUVETTE_CONFIRMED) else Origin.REMEMBERED
    return (PATH.parse(facts[CUVETTE]), origin) if facts.get(CUVETTE) else None


def standard_of(facts: Mapping[str, Any]) -> Standard | None:
    """What the batch's controls are held against."""
    *colour, tolerance = str(facts.get(STANDARD) or "").split(";")
    return parse_standard(colour, tolerance)


def role_of(rows: Sequence[Row]) -> Role | None:
    """What the user has said that the wine of these scans is."""
    roles = (row.facts.get(ROLE) for row in rows)
    return next((Role(str(each)) for each in roles if each in list(Role)), None)


def plain_role(row: Row) -> Role:
    """What this scan is, as far as its readings are not needed to tell."""
    named, is_plain = named_role(row.wine_name)
    return role_of([row]) or (named if is_plain else Role.SAMPLE)


def may_concern_all(row: Row) -> bool:
    """Whether this scan may be a blank, a control or the target."""
    role = role_of([row]) or named_role(row.wine_name)[0]
    return role is not Role.SAMPLE or bool(row.facts.get(TARGET))


def _whole(batch: Batch, ids: Sequence[int]) -> list[int]:
    wines = {batch.rows[id].wine for id in ids}
    return [id for id, row in batch.rows.items() if row.wine in wines]
