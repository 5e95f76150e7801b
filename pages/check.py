"""`/check`: does this colour look like a blanc de noir?"""

from typing import Any

from dash import Input, Output, State, callback, dcc, no_update
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import answer, beside, card, columns, folded, note, slot
from components.colour.boxes import box_figure
from components.colour.legend import plane_legend
from components.colour.method import method
from components.colour.planes import plane_figure
from components.colour.space import space_figure
from components.colour.verdict import nearest_table, swatches, verdict_card
from components.controls import button, toolbar
from components.figure import Figure, blank
from components.graph import graph
from components.number_field import (
    Example,
    field_group,
    fill_from_example,
    message_id,
    number_field,
    read_fields,
)
from components.page import Task, page
from data.lab import CONDITIONS, LAB, Lab
from data.messages import Message, say
from models.colour import BLANC_DE_NOIR
from models.colour.neighbours import nearest_wines
from models.colour.slices import PLANES, slices
from models.colour.verdict import NO_RULING
from service import registry
from service.tools.check import check, typed_colour

EXAMPLE_COLOUR = ("98.2", "0.1", "4.6")
FIELDS = {axis.key: f"check-{axis.key}" for axis in LAB}
TYPED = [Input(field, "value") for field in FIELDS.values()]
EXAMPLE = Example("check-example", TYPED)
VERDICT, SWATCHES, NEAREST = "check-verdict", "check-swatches", "check-nearest"
PLANE_GRAPHS = {
    f"check-plane-{x}{y}": Message(
        "check.plane", one=LAB[min(x, y)].label, other=LAB[max(x, y)].label
    )
    for x, y in PLANES
}
BOX_GRAPHS = {f"check-box-{axis.key}": Message("check.by_style", name=axis.label) for axis in LAB}
SPACE_FOLD, SPACE_SLOT, SPACE = "check-space-fold", "check-space-slot", "check-space"
SAVE, PDF = "check-save", "check-pdf"

remember(**FIELDS)


@page("/check", Message("page.check"), Message("page.check.summary"), Task.COLOUR, order=1)
def layout(query: Query) -> list[Component]:
    fields = [
        number_field(FIELDS[axis.key], axis, query.text(axis.key), placeholder=example)
        for axis, example in zip(LAB, EXAMPLE_COLOUR, strict=True)
    ]
    form = card(
        EXAMPLE.form(query, LAB, field_group(*fields, least_rem=5)),
        note(say("check.how_to_enter", conditions=CONDITIONS)),
        slot(SWATCHES),
    )
    return [
        beside(form, slot(VERDICT, announce=True), note(str(NO_RULING))),
        plane_legend(),
        columns(
            *(graph(id, str(title), height_rem=19) for id, title in PLANE_GRAPHS.items()),
            least_rem=18,
        ),
        columns(
            *(graph(id, str(title), height_rem=11) for id, title in BOX_GRAPHS.items()),
            least_rem=18,
        ),
        note(say("check.boxes_note")),
        slot(NEAREST),
        toolbar(button(SAVE, say("batch.save", form=say("batch.pdf"))), dcc.Download(PDF)),
        folded(say("check.space"), slot(SPACE_SLOT), id=SPACE_FOLD),
        method(registry.active(BLANC_DE_NOIR)),
    ]


@callback(
    [Output(message_id(field), "children") for field in FIELDS.values()],
    [Output(place, "children") for place in (VERDICT, SWATCHES, NEAREST)],
    [Output(each, "figure") for each in PLANE_GRAPHS | BOX_GRAPHS],
    Output(SAVE, "disabled"),
    EXAMPLE.input,
    TYPED,
)
def show_verdict(example: str, *typed: str) -> list[Any]:
    filled = fill_from_example(example, LAB, typed, EXAMPLE_COLOUR)
    values, messages = read_fields(LAB, filled.texts)
    if values is None:
        waiting = answer(say("check.none_yet"), say("score.fill_in"))
        graphs = [blank() for _ in PLANE_GRAPHS | BOX_GRAPHS]
        return [*messages, waiting, None, None, *graphs, True]
    checked = check(typed_colour(colour := Lab(*values)))
    wine, model, wines = checked[0], checked.bundle.model, registry.training_rows(checked.bundle)
    return [
        *messages,
        [filled.label, verdict_card(wine.check, wine.safety)],
        swatches(model, colour),
        nearest_table(nearest_wines(wines, colour)) if wines else None,
        *(plane_figure(plane, colour, wines) for plane in slices(model, colour)),
        *(box_figure(model, colour, index) for index in range(len(LAB))),
        filled.label is not None,  # A report is about a real wine.
    ]


@callback(
    Output(PDF, "data"),
    Input(SAVE, "n_clicks"),
    [State(field, "value") for field in FIELDS.values()],
    prevent_initial_call=True,
)
def save_pdf(_: int, *typed: str) -> Any:
    values, _messages = read_fields(LAB, typed)
    if values is None:
        return no_update
    report = b"".join(check(typed_colour(Lab(*values))).export("pdf"))
    return dcc.send_bytes(report, "blanc-de-noir-check.pdf")


@callback(Output(SPACE_SLOT, "children"), Input(SPACE_FOLD, "open"), prevent_initial_call=True)
def open_space(is_open: bool | None) -> Component | None:
    """While the graph is not on the page, its callback is not called."""
    shells = say("check.shells_note")
    return graph(SPACE, say("check.shells"), height_rem=30, note=shells) if is_open else None


@callback(Output(SPACE, "figure"), EXAMPLE.input, TYPED)
def show_space(example: str, *typed: str) -> Figure:
    values, _ = read_fields(LAB, fill_from_example(example, LAB, typed, EXAMPLE_COLOUR).texts)
    if values is None:
        return blank()
    bundle = registry.active(BLANC_DE_NOIR)
    return space_figure(bundle.model, Lab(*values), registry.training_rows(bundle))
