"""Fields for typed numbers. They are text inputs, since `type="number"` reads 98,2 as 982."""

from collections.abc import Sequence
from typing import Any

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from components.controls import ControlId, part_id
from data.errors import InputError
from data.measurements import Measurement


def number_field(
    id: ControlId, measurement: Measurement, text: str = "", placeholder: str = ""
) -> Component:
    """A labelled field. Its `value` changes on Enter, on leaving it, and when typing pauses."""
    entry = dbc.Input(
        id=id,
        value=text,
        placeholder=placeholder,
        type="text",
        inputmode="decimal",
        autocomplete="off",
        debounce=True,
    )
    unit = [html.Span(measurement.unit, className="unit")] if measurement.unit else []
    parts: list[Component] = [html.Label([html.Span([measurement.label, *unit]), entry])]
    if measurement.bounds[0] < 0:  # A phone's decimal keypad may have no minus sign.
        sign: dict[str, Any] = {
            "aria-label": f"Change the sign of {measurement.label}",
            "data-action": "sign",
        }
        parts.append(html.Button("±", className="sign", tabIndex=-1, **sign))
    parts.append(html.Div(id=message_id(id), className="field-message", role="alert"))
    return html.Div(parts, className="number-field")


def field_group(*fields: Component, least_rem: float = 8) -> Component:
    """Fields side by side. Pasting as many values as there are fields into one fills them all."""
    return html.Div(list(fields), className="field-group", style={"--least": f"{least_rem}rem"})


def message_id(id: ControlId | dict[str, Any]) -> Any:
    """The id of the place for a field's message."""
    return part_id(id, "message")


def read_fields(
    measurements: Sequence[Measurement], texts: Sequence[object], *, optional: bool = False
) -> tuple[list[float] | None, list[str]]:
    """The values, or None if any is bad, and each field's message. An optional blank is NaN."""
    values, messages = [], []
    for measurement, text in zip(measurements, texts, strict=True):
        try:
            blank = optional and not str("" if text is None else text).strip()
            values.append(float("nan") if blank else measurement.parse(text))
            messages.append("")
        except InputError as error:
            messages.append(str(error))
    return (None if any(messages) else values), messages
