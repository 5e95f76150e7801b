"""The eleven fields of a wine, of which any may stay empty."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from dash import html
from dash.development.base_component import Component

from components.controls import part_id
from components.number_field import fill_from_example, number_field, read_fields
from components.quality.units import OPEN, UnitChoices, acidity_choice, unit_choice
from data.arrays import FloatArray
from data.chemistry import (
    CHEMISTRY,
    FIXED,
    FREE,
    KEYS,
    TOTAL_ACIDITY,
    VOLATILE,
    can_exist,
    why_impossible,
)
from data.lab_units import LabUnits
from data.messages import say
from data.messages.numbers import format_number
from data.names import names_of
from data.wine_quality import WineType

FIELDS = {key: f"score-{key}" for key in KEYS}

# Made-up wines, as they would be typed.
_EXAMPLES = {
    WineType.RED: "8.1 0.58 0.21 2.3 0.074 14 52 0.9964 3.33 0.61 11.2",
    WineType.WHITE: "6.7 0.31 0.33 5.4 0.041 24 138 0.9929 3.18 0.47 11.0",
}
EXAMPLES = {wine: tuple(text.split()) for wine, text in _EXAMPLES.items()}
_STATES_A_UNIT = re.compile(r"%|[^\W\deE]")


@dataclass(frozen=True, eq=False)
class Form:
    """What the form holds. `values` is NaN where a field is empty, and None if any is wrong.

    Each field has one of `messages` and of `conversions`, and an example has its `label`.
    """

    values: FloatArray | None
    units: LabUnits
    messages: list[str]
    conversions: list[str]
    label: Component | None

    @property
    def lone_total(self) -> float | None:
        """Total acidity in our unit, if it is given without volatile acidity."""
        if self.values is None or not (self.units.is_total and np.isnan(self.values[VOLATILE])):
            return None
        total = (self.units.numbers(self.values) * self.units.factors)[FIXED]
        return None if np.isnan(total) else float(total)

    @property
    def measured(self) -> FloatArray | None:
        """The values, without a fixed acidity that rests on a usual volatile acidity."""
        if self.values is None or self.lone_total is None:
            return self.values
        return np.where(np.arange(len(KEYS)) == FIXED, np.nan, self.values)


def wine_fields(texts: Sequence[str], wine: WineType, choices: UnitChoices) -> list[Component]:
    """Each with its unit, and a place for what its value comes to."""
    fields = []
    for each, text, example in zip(CHEMISTRY, texts, example_texts(wine, choices), strict=True):
        is_acidity = each is CHEMISTRY[FIXED]
        names = [
            name
            for held in ([each, TOTAL_ACIDITY] if is_acidity else [each])
            for name in (held.title, held.key, held.label, *(n.text for n in names_of(held.key)))
        ]
        shown = replace(each, label=say("units.acidity")) if is_acidity else each
        came_to = html.Div(id=conversion_id(FIELDS[each.key]), className="conversion")
        parts = [unit_choice(each, shown.name, choices), came_to]
        above = acidity_choice(choices) if is_acidity else None
        fields.append(
            number_field(
                FIELDS[each.key], shown, text, example, above=above, below=parts, names=names
            )
        )
    return fields


def conversion_id(field: str) -> Any:
    """The id of the place that says what a field's value comes to in our unit."""
    return part_id(field, "conversion")


def example_texts(wine: WineType, choices: UnitChoices) -> list[str]:
    """The example, in the chosen units."""
    units = choices.units()
    numbers = units.numbers(np.array(EXAMPLES[wine], dtype=float))
    return list(map(format_number, numbers.tolist(), units.decimals))


def read_wine(
    wine: WineType,
    example: object,
    typed: Sequence[object],
    choices: UnitChoices,
    usual_volatile: float,
) -> Form:
    """What the form holds, given the state of its example."""
    units = choices.units(usual_volatile)
    filled = fill_from_example(example, units.measurements, typed, example_texts(wine, choices))
    read, messages = read_fields(units.measurements, filled.texts, optional=True, units=units.units)
    for at, key in enumerate(KEYS):
        if typed[at] and choices.chosen.get(key) == OPEN:
            read, messages[at] = None, say("units.choose_acid")
    form = Form(None, units, messages, [""] * len(KEYS), filled.label)
    if read is None or np.isnan(read).all():
        return form
    values = units.with_fixed_acidity(np.array(read))
    if faults := _faults(values):
        return replace(form, messages=[faults.get(at, "") for at in range(len(KEYS))])
    form = replace(form, values=values)
    return replace(form, conversions=_conversions(form, read, typed))


def _faults(values: FloatArray) -> Mapping[int, str]:
    """Of values that are each possible, but not together."""
    faults = {} if can_exist(values) else {FREE: str(why_impossible(values))}
    if values[FIXED] < CHEMISTRY[FIXED].bounds[0]:
        faults[FIXED] = str(CHEMISTRY[FIXED].impossible(values[FIXED]))
    return faults


def _conversions(form: Form, read: Sequence[float], typed: Sequence[object]) -> list[str]:
    lines, units = [], form.units
    for each, value, factor, text in zip(
        units.measurements, read, units.factors, typed, strict=True
    ):
        is_converted = factor != 1 or _STATES_A_UNIT.search(str(text))
        amount, ours = format_number(value, each.decimals + 1), each.notations[0].message
        is_shown = text and is_converted and not np.isnan(value)
        lines.append(say("units.came_to", value=amount, unit=ours) if is_shown else "")
    if units.is_total and typed[FIXED] and form.measured is not None and form.measured[FIXED] > 0:
        ours = CHEMISTRY[FIXED].notations[0].message
        lines[FIXED] = say("units.came_to_fixed", value=form.measured[FIXED], unit=ours)
    return lines
