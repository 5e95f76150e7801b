"""The forms of the page of lots. lots.js sends each as one request, with its fields by name."""

import json
import uuid
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from components.blocks import Child, card, folded, note
from components.controls import action_button, as_options, labelled, toolbar
from components.scripts import Script
from data.chemistry import ANALYSES
from data.lab import LAB
from data.lots import LONGEST_NOTE, EventKind, Lot, LotEvent, LotMeasurement
from data.measurements import Measurement
from data.messages import say
from data.messages.numbers import format_by_spec, format_number
from data.tanks import VOLUME
from data.wine_quality import WineType

SCRIPT = Script("cellar/lots.js")
REQUEST, OPEN, ANSWERS = "cellar-request", "cellar-open", "cellar-answers"
"""The stores for a change, for a form to open, and for the answers about unknown names."""

Fields = Mapping[str, str]


def ask(label: str, store: str, fields: Fields, style: str = "") -> Component:
    """A button that puts these fields into a store."""
    action = SCRIPT.action("request", store=store, fields=json.dumps(fields))
    return action_button(label, action, style, type="button")


def form(title: str, fixed: Fields, *parts: Child, go: str = "", store: str = REQUEST) -> Component:
    """`fixed` are sent along with what is typed."""
    buttons = toolbar(
        html.Button(go or say("lots.save"), className="button primary", type="submit"),
        ask(say("batch.cancel"), OPEN, {}),
    )
    data: dict[str, Any] = {"data-store": store, "data-fields": json.dumps(fixed)}
    body = html.Form([*parts, buttons], className="lots-form stack", **data, **SCRIPT.needed)
    # Without a new key, a form would keep what was typed into the one before.
    return card(body, title=title, key=uuid.uuid4().hex)


def lot_form(title: str, fixed: Fields, lot: Lot, *more: Child) -> Component:
    """A new lot, one to correct, or one that a blend makes and gives its volume."""
    types = {wine.value: wine.label for wine in (WineType.WHITE, WineType.RED)}
    volume = _number(VOLUME, "litres", str(lot.litres or ""))
    fields = _row(
        text_field("name", say("lots.name"), lot.name, maxlength=120, required=True),
        text_field("vintage", say("column.vintage"), str(lot.vintage), inputmode="numeric"),
        day_field(date.today()) if "blend" in fixed else volume,
        choice_field("wine", say("lots.scored_as"), types, lot.wine),
    )
    return form(title, {"action": "lot", "litres": "", **fixed}, *more, fields)


def measurement_form(
    fixed: Fields, measured: LotMeasurement, lots: Sequence[Lot] = ()
) -> Component:
    """A colour, analyses or both. With `lots`, it can be moved to another of them."""
    colour = (
        [format_number(each, 2) for each in measured.colour] if measured.colour else [""] * len(LAB)
    )
    known = {key: format_by_spec(value, ".10g") for key, value in measured.analyses.items()}
    analyses = _row(*(_number(each, each.key, known.get(each.key, "")) for each in ANALYSES))
    homes = {each.id: lot_title(each) for each in lots}
    return form(
        say("lots.correct_measurement") if measured.id else say("lots.add_measurement"),
        {"action": "measurement", "lot": measured.lot, **fixed},
        _row(
            day_field(measured.day),
            choice_field("lot", say("column.lot"), homes, measured.lot) if lots else None,
        ),
        _row(
            *(_number(axis, axis.key, text) for axis, text in zip(LAB, colour, strict=True)),
            least_rem=5,
        ),
        note(say("lots.drops_spectrum")) if measured.spectrum is not None else None,
        folded(say("lots.analyses"), analyses, open=bool(known)),
    )


def event_form(fixed: Fields, event: LotEvent) -> Component:
    """Of a recorded blend, only the day can be corrected."""
    kinds = {each.value: each.label for each in EventKind}
    kind = choice_field("event", say("column.event"), kinds, event.kind)
    remark = text_field("note", say("column.note"), event.note, maxlength=LONGEST_NOTE)
    return form(
        say("lots.correct_event") if event.id else say("lots.add_event"),
        {"action": "event", "lot": event.lot, "note": event.note, **fixed},
        _row(day_field(event.day), None if event.blend else kind),
        None if event.blend else remark,
    )


def lot_title(lot: Lot) -> str:
    """What tells a lot from its namesakes."""
    return say("lots.title", name=lot.name, vintage=lot.vintage)


def day_field(day: date | None, label: str = "") -> Component:
    """A date, in the browser's own way of choosing one."""
    return text_field("day", label or say("column.date"), str(day or ""), type="date")


def text_field(name: str, label: Child | list[Child], text: str, **attributes: Any) -> Component:
    """A labelled field."""
    entry = dbc.Input(name=name, value=text, autocomplete="off", **attributes)
    return labelled(label, entry)


def choice_field(name: str, label: str, options: Mapping[str, str], chosen: str) -> Component:
    """A labelled list."""
    listed = as_options(options)
    entry = dbc.Select(listed, chosen or None, name=name, required=True)
    return labelled(label, entry)


def _number(measurement: Measurement, name: str, text: str) -> Component:
    """A phone's decimal keypad may have no minus sign."""
    unit = html.Span(str(measurement.notations[0].message), className="unit")
    mode = "decimal" if measurement.bounds[0] >= 0 else None
    return text_field(name, [measurement.name, unit], text, inputmode=mode)


def _row(*fields: Child, least_rem: float = 9) -> Component:
    return html.Div(list(fields), className="lots-fields", style={"--least": f"{least_rem}rem"})
