"""Which form a button or an address opens."""

from collections.abc import Mapping
from datetime import date

from dash import html
from dash.development.base_component import Component
from sqlalchemy import Connection

from components.address import Query
from components.blocks import card
from components.cellar import forms
from components.cellar.forms import ANSWERS, OPEN, REQUEST, Fields, ask, lot_title
from components.controls import toolbar
from components.notice import notice
from data.errors import InputError
from data.lots import EventKind, Lot, LotEvent, LotMeasurement
from data.messages import say
from service.store import lots
from service.tools.lots.adding import NEW, SKIP
from service.tools.lots.blending import read_parts
from service.tools.lots.edits import require_kept, usual_vintage
from service.tools.lots.requests import reference, referred
from service.tools.measured import Measured, linked_colour

_MOST_OFFERED = 60


def opened(connection: Connection, fields: Fields) -> Component | None:
    """The form for a record to correct, or for a `new` one. Without either, none."""
    today, lot = date.today(), fields.get("lot", "")
    match referred(connection, fields) if "id" in fields else fields.get("new"):
        case Lot() as record:
            return forms.lot_form(say("lots.correct_lot"), _as_it_is(connection, record), record)
        case LotMeasurement() as record:
            return forms.measurement_form(
                _as_it_is(connection, record), record, lots.listed(connection)
            )
        case LotEvent() as record:
            return forms.event_form(_as_it_is(connection, record), record)
        case "lot":
            carried = {name: text for name, text in fields.items() if name != "new"}
            return forms.lot_form(say("lots.new"), carried, Lot("", usual_vintage(today)))
        case "measurement":
            return forms.measurement_form({}, LotMeasurement(lot, today))
        case "event":
            return forms.event_form({}, LotEvent(lot, today, EventKind.SULPHUR))
    return None


def for_address(connection: Connection, query: Query) -> Component | None:
    """The Check sends a colour to be added, and Blend a blend to be recorded."""
    try:
        if parts := query.text("blend"):
            return _blend_form(connection, parts)
    except InputError as error:
        return notice(str(error), tone="bad")
    return next((_lot_picker(connection, each) for each in linked_colour(query.text)), None)


def unknown_names(connection: Connection, unknown: Mapping[str, str], earlier: Fields) -> Component:
    """For each name, by key: is it a new lot, another name of a known one, or to be left out?"""
    options = {NEW: say("lots.answer_new"), SKIP: say("lots.answer_skip")}
    options |= {each.id: lot_title(each) for each in lots.listed(connection)[:_MOST_OFFERED]}
    asked = sorted(unknown.items(), key=lambda each: each[1])[:_MOST_OFFERED]
    fields = [forms.choice_field(key, name, options, NEW) for key, name in asked]
    return forms.form(
        say("lots.which", count=len(unknown)),
        earlier,
        html.P(say("lots.which_hint")),
        html.Div(fields, className="lots-fields", style={"--least": "13rem"}),
        go=say("lots.store"),
        store=ANSWERS,
    )


def _as_it_is(connection: Connection, record: Lot | LotMeasurement | LotEvent) -> Fields:
    """A form shows the record as it is now, even if its button was drawn earlier."""
    return reference(lots.get(connection, type(record), record.id))  # type: ignore[type-var]


def _lot_picker(connection: Connection, wine: Measured) -> Component:
    colour = wine.lab._asdict() if wine.lab else {}
    fields = {key: f"{value:.6f}" for key, value in (colour | {"error": wine.error}).items()}
    fields["day"] = str(date.today())
    buttons = [
        ask(lot_title(each), REQUEST, {"action": "measurement", "lot": each.id, **fields})
        for each in lots.listed(connection)[:_MOST_OFFERED]
    ]
    return card(
        html.P(say("lots.pick_hint", colour=wine.lab.text if wine.lab else "")),
        toolbar(*buttons, ask(say("lots.new"), OPEN, {"new": "lot", **fields}, "primary")),
        title=say("lots.pick"),
    )


def _blend_form(connection: Connection, parts: str) -> Component:
    given = [
        html.Li(say("blend.part", name=require_kept(connection, id).name, litres=litres))
        for id, litres in read_parts(connection, parts).items()
    ]
    new = Lot("", usual_vintage(date.today()))
    return forms.lot_form(say("lots.record"), {"blend": parts}, new, html.Ul(given))
