"""Fields for typed numbers. They are text inputs, since `type="number"` reads 98,2 as 982.

An example is never a field's value, only its placeholder, so it cannot reach the address or
outlive the user's first entry by accident. A page with an example does four things:

    EXAMPLE = Example("check-example", TYPED)  # At import. TYPED are the fields' Inputs.

    fields = [number_field(id, each, query.text(each.key), placeholder=text) for ...]
    EXAMPLE.form(query, LAB, field_group(*fields))  # In the layout.

    @callback(..., EXAMPLE.input, TYPED)
    def show(state, *typed):
        filled = fill_from_example(state, LAB, typed, example_texts)  # Read `filled.texts`,
        return [filled.label, answer(...)]  # and show `filled.label` above the answer.

While `filled.label` is not None the wine is not the user's: don't save it, report it or link to
it as theirs. A page with several examples swaps them through the fields' `placeholder`. A script
that sets one field and needs the rest of the example calls `keepExample(field)` first.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import dash_bootstrap_components as dbc
from dash import Input, State, html, no_update
from dash.development.base_component import Component

from components.address import Query
from components.controls import ControlId, part_id
from components.notice import notice
from components.paste import PasteReader, takes_pastes
from components.scripts import Script
from data.errors import InputError
from data.measurements import Measurement
from data.messages import say
from data.messages.numbers import localised, typed_marks
from data.units import Unit

_STATE = "data-example"
_SCRIPT = Script("number_field.js")


def number_field(
    id: ControlId,
    measurement: Measurement,
    text: str = "",
    placeholder: str = "",
    *,
    above: Component | None = None,
    below: Sequence[Component] = (),
    names: Sequence[str] = (),
) -> Component:
    """A labelled field. Its `value` changes on Enter, on leaving it, and when typing pauses.

    What stands `below` it gives its unit. `names` are those of a paste, if not the measurement's.
    """
    entry = dbc.Input(
        id=id,
        value=localised(text),
        placeholder=localised(placeholder),
        type="text",
        inputmode="decimal",
        autocomplete="off",
        debounce=True,
    )
    unit = [html.Span(measurement.unit, className="unit")] if measurement.unit and not below else []
    parts: list[Component] = [above] if above else []
    parts += [html.Label([html.Span([measurement.name, *unit]), entry]), *below]
    if measurement.bounds[0] < 0:  # A phone's decimal keypad may have no minus sign.
        sign: dict[str, Any] = {
            "aria-label": say("field.change_sign", name=measurement.name),
            **_SCRIPT.action("changeSign"),
        }
        parts.append(html.Button("±", className="sign", tabIndex=-1, **sign))
    parts.append(html.Div(id=message_id(id), className="field-message", role="alert"))
    names = names or [measurement.title, *measurement.names]
    known_as = {"label": measurement.name, "unit": measurement.unit, "names": names}
    for_pasting: dict[str, Any] = {"data-measurement": json.dumps(known_as)}
    return html.Div(parts, className="number-field", **for_pasting, **_SCRIPT.needed)


def field_group(
    *fields: Component, least_rem: float = 8, reader: PasteReader | None = None
) -> Component:
    """Fields side by side. Several values pasted into one go where their labels say."""
    said = html.Div(className="paste-message", role="status")
    style = {"--least": f"{least_rem}rem"}
    return html.Div(
        [*fields, said, *(reader.stores() if reader else ())],
        className="field-group",
        style=style,
        **takes_pastes(reader),
    )


def message_id(id: ControlId | dict[str, Any]) -> Any:
    """The id of the place for a field's message."""
    return part_id(id, "message")


def only_changes(texts: Sequence[str], shown: Sequence[object]) -> list[Any]:
    """The outputs for the texts beside fields. Dash takes long even over one that is unchanged."""
    return [no_update if new == (old or "") else new for new, old in zip(texts, shown, strict=True)]


def read_fields(
    measurements: Sequence[Measurement],
    texts: Sequence[object],
    *,
    optional: bool = False,
    units: Sequence[Unit] = (),
) -> tuple[list[float] | None, list[str]]:
    """The values, or None if any is bad, and each field's message. An optional blank is NaN.

    `units` are those of the texts, if not the measurements' own.
    """
    values, messages = [], []
    for measurement, text, unit in zip(
        measurements, texts, units or [Unit()] * len(texts), strict=True
    ):
        try:
            values.append(measurement.read(text, unit, typed_marks()))
            is_lacking = math.isnan(values[-1]) and not optional
            messages.append(str(measurement.missing) if is_lacking else "")
        except InputError as error:
            messages.append(str(error))
    return (None if any(messages) else values), messages


class ExampleState(StrEnum):
    """What a form's empty fields stand for."""

    SHOWN = "shown"  # The example, until the user enters anything.
    KEPT = "kept"  # The example, beside the user's entries, because they asked to vary it.
    GONE = "gone"  # Nothing.


class Example:
    """The state of one form's example. `input` hands it to a callback."""

    def __init__(self, id: str, fields: Sequence[Input]) -> None:
        self.id, self.input, self.state = id, Input(id, _STATE), State(id, _STATE)
        # With the state as its output, every answer would have to wait for it.
        _SCRIPT.callback(
            "followExample", self.input, *fields, given=[id], prevent_initial_call=True
        )

    def form(
        self, query: Query, measurements: Sequence[Measurement], fields: Component
    ) -> Component:
        """The fields, and a line that says whose values the grey ones are."""
        given = any(not _is_blank(query.text(each.key)) for each in measurements)
        unasked = ExampleState.GONE if given else ExampleState.SHOWN
        state: dict[str, Any] = {_STATE: query.choice("example", [ExampleState.KEPT], unasked)}
        line = [
            html.Span(say("example.grey")),
            _example_button(say("example.vary"), ExampleState.KEPT),
            _example_button(say("example.remove"), ExampleState.GONE),
        ]
        return html.Div([fields, html.P(line, className="note example-line")], id=self.id, **state)


@dataclass(frozen=True)
class Filled:
    """The texts to answer for, and the label that the answer needs if any are the example's."""

    texts: list[object]
    label: Component | None


def fill_from_example(
    state: object,
    measurements: Sequence[Measurement],
    typed: Sequence[object],
    example: Sequence[str],
) -> Filled:
    """What was typed, with the example's values wherever the form shows them."""
    empty = [_is_blank(text) for text in typed]
    in_use = state == ExampleState.KEPT or (state == ExampleState.SHOWN and all(empty))
    lent = [index for index, text in enumerate(example) if in_use and text and empty[index]]
    if not lent:
        return Filled(list(typed), None)
    if all(empty):
        lead, rest = say("example.whole"), say("example.replace")
    else:
        names = [measurements[index].name for index in lent]
        lead, rest = say("example.partly"), say("example.taken", names=names)
    texts = [example[index] if index in lent else text for index, text in enumerate(typed)]
    return Filled(texts, notice(html.P([html.Strong(lead), " ", rest], className="example-label")))


def _example_button(label: str, state: ExampleState) -> Component:
    return html.Button(label, **_SCRIPT.action("chooseExample", state=state))


def _is_blank(text: object) -> bool:
    return text is None or not str(text).strip()
