"""`/fining`: the lowest dose of a bench trial that clears a wine of rosé."""

from typing import Any

from dash import Input, Output, callback, html
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import answer, card, columns, folded, note, slot
from components.cellar.fining import colour_figure, fining_answer, risk_figure
from components.cellar.worksheet import Cell, colour_cells, connect, worksheet
from components.figure import blank
from components.graph import graph
from components.number_field import field_group, message_id, number_field, read_fields
from components.page import Task, page
from data.errors import InputError
from data.lab import LAB, Lab
from data.messages import Message, say
from data.messages.numbers import format_by_spec
from data.tanks import VOLUME
from models.colour.blend.order import MARGIN, USUAL_MARGIN
from service.tools.fining import fine
from service.tools.measured import linked_colour, stored
from service.tools.worksheets.rows import rows_in
from service.tools.worksheets.trial import as_trial, typed_trial

ANSWER, RISK = "fining-answer", "fining-risk"
FIELDS = {"litres": "fining-litres", "margin": "fining-margin"}
COLOUR_GRAPHS = {at: f"fining-{LAB[at].key}" for at in (1, 0, 2)}
EXAMPLE = (
    ("", 0, 95.4, 4.8, 5.6),
    ("PVPP", 20, 96.4, 3.3, 5.2),
    ("PVPP", 40, 97.4, 1.8, 4.9),
    ("PVPP", 80, 98.2, 0.6, 4.6),
)

connect("fining", ANSWER)
remember(**FIELDS)


@page("/fining", Message("page.fining"), Message("page.fining.summary"), Task.CELLAR, order=4)
def layout(query: Query) -> list[Component]:
    cells = [
        Cell("name", say("column.wine"), is_number=False, carried=True),
        Cell("agent", say("column.agent"), is_number=False, carried=True),
        Cell("dose", say("column.dose")),
        *colour_cells(),
    ]
    trial = worksheet(
        "fining",
        say("fining.trial"),
        cells,
        add=say("fining.add"),
        drop_hint=say("fining.drop_hint"),
        example=[dict(zip(("agent", "dose", *Lab._fields), each, strict=True)) for each in EXAMPLE],
        incoming=stored(linked_colour(query.text)),
    )
    settings = field_group(
        number_field(FIELDS["litres"], VOLUME, query.text("litres")),
        number_field(
            FIELDS["margin"], MARGIN, query.text("margin", format_by_spec(USUAL_MARGIN, "g"))
        ),
    )
    red, *others = (
        graph(id, say("fining.against", name=LAB[at].label), height_rem=19)
        for at, id in COLOUR_GRAPHS.items()
    )
    risk = graph(RISK, say("fining.risk_title"), height_rem=19, note=say("fining.risk_note"))
    return [
        slot(ANSWER, announce=True),
        card(
            html.Div(
                [settings, note(say("fining.settings_hint"))],
                className="fining-settings",
            )
        ),
        trial,
        columns(risk, red),
        folded(say("fining.more_colour"), columns(*others)),
        folded(say("fining.method"), say("fining.method.dose"), say("fining.method.noise")),
    ]


@callback(
    [Output(message_id(field), "children") for field in FIELDS.values()],
    Output("fining-faults", "data"),
    Output(ANSWER, "children"),
    [Output(id, "figure") for id in (RISK, *COLOUR_GRAPHS.values())],
    Input("fining-rows", "data"),
    [Input(field, "value") for field in FIELDS.values()],
    prevent_initial_call=True,
)
def show_dose(data: object, typed_litres: str, typed_margin: str) -> list[Any]:
    litres, messages = read_fields([VOLUME], [typed_litres], optional=True)
    margin, more = read_fields([MARGIN], [typed_margin])
    faults: dict[int, dict[str, str]] = {}
    try:
        rows = rows_in(data)
        treated, faults = typed_trial(rows)
        if not treated:
            raise InputError("fining.begin")
        if faults or litres is None or margin is None:
            raise InputError("sheet.correct")
    except InputError as error:
        waiting, graphs = answer(say("fining.none_yet"), str(error)), 1 + len(COLOUR_GRAPHS)
        return [*messages, *more, {"faults": faults}, waiting, *[blank()] * graphs]
    fined = fine(as_trial(rows, treated), margin[0], litres[0] if litres[0] > 0 else None)
    series = list(fined.rows.series)
    colours = (colour_figure(series, at, LAB[at].label) for at in COLOUR_GRAPHS)
    return [
        *messages,
        *more,
        {},
        fining_answer(zip(series, fined.rows.litres, strict=True), fined.cautions),
        risk_figure(series),
        *colours,
    ]
