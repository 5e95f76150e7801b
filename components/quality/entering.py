"""Putting a wine into the form of `/score`: one from the batch, or one that was pasted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from components.paste import PastedValue
from components.quality.units import OPEN, OURS, UnitChoices
from data.chemistry import ANALYSES, CHEMISTRY, FIXED, KEYS, SUGAR, TOTAL_ACIDITY, VOLATILE
from data.errors import InputError
from data.measurements import Measurement
from data.messages import Message
from data.tables.headers import match_headings
from data.tables.headings import Heading
from data.units import Basis, Unit, read_unit
from data.wine_quality import WineType


class OpenedWine(BaseModel):
    """A wine of the batch, in our units."""

    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)

    wine: WineType
    values: list[float | None] = Field(min_length=len(KEYS), max_length=len(KEYS))
    lone_total: float | None = None


class Entered(NamedTuple):
    """The new text of some fields, by key, the units of all, and what to say."""

    texts: dict[str, str]
    choices: UnitChoices
    said: Sequence[Message] = ()


def opened(given: OpenedWine, choices: UnitChoices) -> Entered:
    """The same wine in the form's units. Without volatile acidity, its acidity stays as it is."""
    values = np.array(given.values, dtype=float)
    is_total = choices.is_total and bool(np.isnan(values[FIXED]) or values[VOLATILE] >= 0)
    if given.lone_total is not None:
        is_total, values[FIXED] = True, given.lone_total
    chosen = {key: OURS[key] if code == OPEN else code for key, code in choices.chosen.items()}
    choices = UnitChoices(is_total, chosen)
    return Entered(dict(zip(KEYS, choices.units().texts(values), strict=True)), choices)


def pasted(values: Sequence[PastedValue], choices: UnitChoices, typed: Sequence[object]) -> Entered:
    """Labels are read as a table's headings are. One that states a unit sets its field's."""
    header = match_headings([each.label for each in values], ANALYSES, ())
    if any(each.is_part for each in header.matches.get(KEYS[SUGAR], ())):
        header = header.without(KEYS[SUGAR])  # A field holds one value as it was pasted.
    if header.matches.get(KEYS[FIXED]):
        header = header.without(TOTAL_ACIDITY.key)
    texts, chosen = {}, dict(choices.chosen)
    for each in (each for each in ANALYSES if each.key in header.matches):
        position, heading, *_ = header.matches[each.key][0]
        if header.rival(each) is not None:
            raise InputError("paste.twice", label=each.message)
        key = KEYS[FIXED] if each is TOTAL_ACIDITY else each.key
        texts[key], code = _in_its_unit(each, heading, values[position], chosen.get(key))
        chosen |= {key: code} if code and key in chosen else {}
    if not texts:
        raise InputError("paste.unknown")
    if KEYS[FIXED] in texts:
        choices = replace(choices, is_total=TOTAL_ACIDITY.key in header.matches)
    used = header.positions.values()
    unknown = [each.label for at, each in enumerate(values) if each.label and at not in used]
    fields = zip(CHEMISTRY, choices.units().measurements, typed, strict=True)
    kept = [held.name for each, held, text in fields if text and each.key not in texts]
    said = [Message("paste.left_out", labels=unknown)] if unknown else []
    said += [Message("paste.unchanged", labels=kept)] if kept else []
    return Entered(texts, replace(choices, chosen=chosen), said)


def _in_its_unit(
    measurement: Measurement, heading: Heading, given: PastedValue, now: str | None
) -> tuple[str, str | None]:
    """The field's text and unit. A unit that the form doesn't offer stays with the number."""
    if read_unit(given.unit) != read_unit(heading.rest):
        heading = heading._replace(rest=f"{heading.rest} {given.unit}".strip())
    unit, ours = heading.unit, measurement.notations[0]
    if unit in (Unit(), Unit(basis=Basis.ION_IN_A_UNIT)) or not given.value:
        return given.value, now
    if unit.basis is Basis.OPEN and (basis := read_unit(now or "").basis) not in (None, ours.basis):
        unit = unit._replace(basis=basis)  # The user has said which acid their lab means.
    if offered := next(
        (each for each in measurement.notations if measurement.is_in(unit, each)), None
    ):
        return given.value, offered.text
    if unit.basis is Basis.OPEN:
        is_usual = measurement.is_in(unit._replace(basis=None), ours)
        return given.value if is_usual else f"{given.value} {heading.rest}", OPEN
    implied = "" if read_unit(heading.rest).basis else unit.basis or ""
    return f"{given.value} {heading.rest} {implied}".strip(), ours.text
