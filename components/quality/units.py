"""The choice of a unit for each field of `/score`, and of total or fixed acidity.

A number stays as it is when its unit changes, and the line below says what it comes to. An address
names each unit that is not ours, so a link means the same in every browser.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import dash_bootstrap_components as dbc
from dash import Input, html
from dash.development.base_component import Component

from components.address import Query
from components.controls import as_options
from components.scripts import Script
from data.chemistry import CHEMISTRY, FIXED, KEYS, TOTAL_ACIDITY
from data.conversions import GRAMS_PER_MEQ, Notation
from data.lab_units import LabUnits
from data.measurements import Measurement
from data.messages import Message, say
from data.units import Basis

ACIDITY = "score-acidity"
UNITS = {each.key: f"score-{each.key}-unit" for each in CHEMISTRY if len(each.notations) > 1}
OURS = {each.key: each.notations[0].text for each in CHEMISTRY if each.key in UNITS}
OPEN = Basis.OPEN.value
"""In the place of a unit, after a paste that does not say in which acid it is."""

_SCRIPT = Script("quality/units.js")
_FORMULAS = {Basis.POTASSIUM_SULPHATE: "K₂SO₄", Basis.SODIUM_CHLORIDE: "NaCl"}


@dataclass(frozen=True)
class UnitChoices:
    """`chosen` has the text of a notation, or `OPEN`, for each key of `UNITS`."""

    is_total: bool
    chosen: Mapping[str, str]

    @classmethod
    def of(cls, acidity: object, chosen: Mapping[str, object]) -> Self:
        """From the controls' values. One that is not offered gives ours."""
        known = {
            each.key: next((c for c in _codes(each) if c == chosen.get(each.key)), OURS[each.key])
            for each in CHEMISTRY
            if each.key in UNITS
        }
        return cls(acidity == TOTAL_ACIDITY.key, known)

    @classmethod
    def read(cls, query: Query) -> Self:
        """From an address, which has its acidity under the key of what it is."""
        is_total = TOTAL_ACIDITY.key in query and not query.text(KEYS[FIXED])
        chosen = {key: query.text(_setting(key)) for key in UNITS}
        return cls.of(TOTAL_ACIDITY.key if is_total else None, chosen)

    @property
    def keys(self) -> tuple[str, ...]:
        """What each field holds."""
        return (TOTAL_ACIDITY.key, *KEYS[1:]) if self.is_total else KEYS

    def units(self, usual_volatile: float = 0) -> LabUnits:
        """With ours for a unit that is `OPEN`."""
        notations = tuple(
            next((n for n in m.notations if n.text == self.chosen.get(m.key)), m.notations[0])
            for m in CHEMISTRY
        )
        return LabUnits(notations, self.is_total, usual_volatile)

    def settings(self, texts: Sequence[object]) -> dict[str, object]:
        """What opens the form with these texts, in these units."""
        pairs = zip(self.keys, texts, strict=True)
        typed = {key: text or "" for key, text in pairs if text or key == TOTAL_ACIDITY.key}
        return typed | {_setting(key): c for key, c in self.chosen.items() if c != OURS[key]}


def remember_units(acidity_field: str) -> None:
    """Keep the choices in the address, and with them the acidity, whose name depends on one."""
    _SCRIPT.callback(
        "rememberUnits",
        *(Input(each, "value") for each in (ACIDITY, acidity_field, *UNITS.values())),
        given=[[KEYS[FIXED], TOTAL_ACIDITY.key], {_setting(k): v for k, v in OURS.items()}],
        prevent_initial_call=True,
    )


def with_units(form: Component, *, is_fresh: bool) -> Component:
    """The form's place. One that `is_fresh` takes the units that this browser chose last."""
    return html.Div(
        form, className="with-units fresh" if is_fresh else "with-units", **_SCRIPT.needed
    )


def acidity_choice(choices: UnitChoices) -> Component:
    """Total or fixed, in the place of the field's name."""
    options = {each.key: each.name for each in (CHEMISTRY[FIXED], TOTAL_ACIDITY)}
    control = dbc.Select(as_options(options), choices.keys[FIXED], id=ACIDITY)
    return _named(say("units.acidity_kind"), control, "name-choice")


def unit_choice(measurement: Measurement, name: str, choices: UnitChoices) -> Component:
    """A field's unit and basis, which is a choice where labs have several."""
    if (key := measurement.key) not in UNITS:
        return html.Span(measurement.unit, className="unit-choice")
    options = as_options({each.text: str(_short(each)) for each in measurement.notations})
    if OPEN in _codes(measurement):
        options.append({"value": OPEN, "label": say("units.which_acid"), "disabled": True})
    control = dbc.Select(options, choices.chosen[key], id=UNITS[key])
    return _named(say("units.unit_of", name=name), control, "unit-choice")


def _named(name: str, control: Component, kind: str) -> Component:
    return html.Label([html.Span(name, className="visually-hidden"), control], className=kind)


def _short(notation: Notation) -> Message:
    if notation.basis in _FORMULAS:
        return Message("unit.with_basis", unit=notation.unit, basis=_FORMULAS[notation.basis])
    return notation.message


def _codes(measurement: Measurement) -> list[str]:
    is_acid = measurement.notations[0].basis in GRAMS_PER_MEQ
    return [each.text for each in measurement.notations] + [OPEN] * is_acid


def _setting(key: str) -> str:
    return "acidity_in" if key == KEYS[FIXED] else f"{key}_in"
