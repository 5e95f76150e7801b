"""Sliders, choices and buttons, all native controls that a keyboard and a phone know."""

from collections.abc import Collection, Mapping
from typing import Any

import dash_bootstrap_components as dbc
from dash import dcc, html
from dash.development.base_component import Component

from components.blocks import Child

ControlId = str | dict[str, str]


def labelled(label: Child | list[Child], control: Component, style: str = "") -> Component:
    """A control under its label."""
    return html.Label([html.Span(label), control], className=f"control {style}".strip())


def slider(
    id: ControlId, label: str, low: float, high: float, step: float, value: float
) -> Component:
    """A slider. The page writes its value in words into `readout_id(id)`."""
    control = dbc.Input(
        id=id, type="range", min=low, max=high, step=step, value=value, className="form-range"
    )
    return labelled([label, html.Span(id=readout_id(id), className="readout")], control, "slider")


def readout_id(id: ControlId | dict[str, Any]) -> Any:
    """The id of the text beside a slider."""
    return part_id(id, "readout")


def part_id(id: ControlId | dict[str, Any], part: str) -> Any:
    """The id of a part of a control. A pattern id gets the part's name on its `type`."""
    return f"{id}-{part}" if isinstance(id, str) else id | {"type": f"{id['type']}-{part}"}


def choice(id: str, label: str, options: Mapping[Any, str], value: object) -> Component:
    """One of a few options, all in view."""
    return _chips(label, dbc.RadioItems(as_options(options), value, id=id, **_AS_CHIPS))


def choices(id: str, label: str, options: Mapping[Any, str], values: Collection[Any]) -> Component:
    """Any number of options."""
    return _chips(label, dbc.Checklist(as_options(options), list(values), id=id, **_AS_CHIPS))


def select(id: str, label: str, options: Mapping[str, str], value: str | None) -> Component:
    """One of many options, in a list that drops down."""
    return labelled(label, dbc.Select(as_options(options), value, id=id))


def button(id: ControlId, label: str, *, primary: bool = False, **attributes: Any) -> Component:
    """A button. A page has at most one primary button in view."""
    kind = "button primary" if primary else "button"
    return html.Button(label, id=id, className=kind, **attributes)


def action_button(label: str, action: Mapping[str, Any], style: str = "", **more: Any) -> Component:
    """A button with a `Script.action`."""
    return html.Button(label, className=f"button {style}".strip(), **action, **more)


def link_button(label: str, href: str, style: str = "") -> Component:
    """A link to one of our pages, which looks like a button."""
    return dcc.Link(label, href=href, className=f"button {style}".strip())


def toolbar(*controls: Component | None) -> Component:
    """Controls in a row that wraps."""
    return html.Div(list(controls), className="toolbar")


def as_options(labels: Mapping[Any, str]) -> list[dict[str, Any]]:
    """The `options` of a choice or a list, for a callback that changes them."""
    return [{"value": value, "label": label} for value, label in labels.items()]


_AS_CHIPS = {"className": "chips", "inputClassName": "btn-check", "labelClassName": "chip"}


def _chips(label: str, control: Component) -> Component:
    return html.Fieldset([html.Legend(label), control], className="control")
