"""`/check`: does this colour look like a blanc de noir?"""

from typing import Any, NamedTuple

from dash import Input, Output, State, callback, dcc, html, no_update
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import answer, beside, card, columns, folded, note, slot
from components.colour.boxes import box_figure
from components.colour.legend import plane_legend
from components.colour.method import method
from components.colour.planes import plane_figure
from components.colour.space import space_figure
from components.colour.verdict import nearest_table, next_steps, swatches, verdict_card
from components.controls import button, choice, toolbar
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
from data.errors import InputError
from data.lab import CONDITIONS, LAB, Lab
from data.messages import Message, say
from data.spectra.colorimetry import STANDARD_PATH_MM
from data.spectra.filters import COLOUR_FILTERS
from data.spectra.scan import PATH
from models.colour import BLANC_DE_NOIR
from models.colour.neighbours import nearest_wines
from models.colour.slices import PLANES, slices
from models.colour.verdict import NO_RULING
from service import registry
from service.tools.check import Checked, check, typed_absorbances, typed_colour

EXAMPLE_COLOUR = ("98.2", "0.1", "4.6")
FIELDS = {axis.key: f"check-{axis.key}" for axis in LAB}
TYPED = [Input(field, "value") for field in FIELDS.values()]
EXAMPLE = Example("check-example", TYPED)
EXAMPLE_ABSORBANCES = ("0.040", "0.017", "0.009", "0.004")
FILTER_FIELDS = {each.key: f"check-{each.key}" for each in COLOUR_FILTERS}
MEASURED = [Input(field, "value") for field in FILTER_FIELDS.values()]
FILTER_EXAMPLE = Example("check-filter-example", MEASURED)
PATH_FIELD, GIVEN_AS = "check-path", "check-given-as"
AS_LAB, AS_ABSORBANCES = "lab", "absorbances"
FORMS = {each: f"check-form-{each}" for each in (AS_LAB, AS_ABSORBANCES)}
ENTERED = [Input(GIVEN_AS, "value"), Input(PATH_FIELD, "value"), EXAMPLE.input, *TYPED]
ENTERED += [FILTER_EXAMPLE.input, *MEASURED]
ALL_FIELDS = [*FIELDS.values(), *FILTER_FIELDS.values(), PATH_FIELD]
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
remember(**FILTER_FIELDS, path_mm=PATH_FIELD)
remember(by=GIVEN_AS)


class _Answer(NamedTuple):
    """What the form in view gives: a message for each of `ALL_FIELDS`, and an example's label."""

    checked: Checked | None
    messages: list[str]
    label: Component | None
    why_not: Message = Message("score.fill_in")


@page("/check", Message("page.check"), Message("page.check.summary"), Task.CELLAR, order=1)
def layout(query: Query) -> list[Component]:
    has_absorbances = any(map(query.text, FILTER_FIELDS)) and not any(map(query.text, FIELDS))
    given_as = query.choice("by", FORMS, AS_ABSORBANCES if has_absorbances else AS_LAB)
    ways = {AS_LAB: say("check.as_lab"), AS_ABSORBANCES: say("check.as_absorbances")}
    forms = {AS_LAB: _lab_form(query), AS_ABSORBANCES: _absorbance_form(query)}
    form = card(
        choice(GIVEN_AS, say("check.given_as"), ways, given_as),
        *(
            html.Div(html.Div(parts, className="stack"), FORMS[way], hidden=way != given_as)
            for way, parts in forms.items()
        ),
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


def _lab_form(query: Query) -> list[Component]:
    fields = [
        number_field(FIELDS[axis.key], axis, query.text(axis.key), placeholder=example)
        for axis, example in zip(LAB, EXAMPLE_COLOUR, strict=True)
    ]
    return [
        EXAMPLE.form(query, LAB, field_group(*fields, least_rem=5)),
        note(say("check.how_to_enter", conditions=CONDITIONS)),
    ]


def _absorbance_form(query: Query) -> list[Component]:
    fields = [
        number_field(FILTER_FIELDS[each.key], each, query.text(each.key), placeholder=example)
        for each, example in zip(COLOUR_FILTERS, EXAMPLE_ABSORBANCES, strict=True)
    ]
    return [
        FILTER_EXAMPLE.form(query, COLOUR_FILTERS, field_group(*fields, least_rem=7)),
        number_field(PATH_FIELD, PATH, query.text(PATH.key, f"{STANDARD_PATH_MM:g}")),
        note(say("check.how_to_measure")),
    ]


def _answer(given_as: str, path: str, *forms: str) -> _Answer:
    """For the values of `ENTERED`. Each form gives the state of its example, then its fields."""
    lab, absorbances = forms[: len(LAB) + 1], forms[len(LAB) + 1 :]
    if given_as != AS_ABSORBANCES:
        filled = fill_from_example(lab[0], LAB, lab[1:], EXAMPLE_COLOUR)
        values, messages = read_fields(LAB, filled.texts)
        checked = check(typed_colour(Lab(*values))) if values else None
        return _Answer(checked, messages + [""] * (len(ALL_FIELDS) - len(LAB)), filled.label)
    filled = fill_from_example(absorbances[0], COLOUR_FILTERS, absorbances[1:], EXAMPLE_ABSORBANCES)
    values, messages = read_fields([*COLOUR_FILTERS, PATH], [*filled.texts, path])
    messages = [""] * len(LAB) + messages
    try:
        checked = check(typed_absorbances(values[:-1], values[-1])) if values else None
    except InputError as error:
        return _Answer(None, messages, None, error.message)
    return _Answer(checked, messages, filled.label)


@callback(
    [Output(each, "hidden") for each in FORMS.values()],
    [Output(message_id(field), "children") for field in ALL_FIELDS],
    [Output(place, "children") for place in (VERDICT, SWATCHES, NEAREST)],
    [Output(each, "figure") for each in PLANE_GRAPHS | BOX_GRAPHS],
    Output(SAVE, "disabled"),
    ENTERED,
)
def show_verdict(given_as: str, *entered: str) -> list[Any]:
    checked, messages, label, why_not = _answer(given_as, *entered)
    hidden = [each != given_as for each in FORMS]
    if checked is None:
        waiting = answer(say("check.none_yet"), str(why_not))
        graphs = [blank() for _ in PLANE_GRAPHS | BOX_GRAPHS]
        return [*hidden, *messages, waiting, None, None, *graphs, True]
    wine, model, wines = checked[0], checked.bundle.model, registry.training_rows(checked.bundle)
    colour = wine.check.colour
    return [
        *hidden,
        *messages,
        [label, verdict_card(wine, None if label else next_steps(wine))],
        swatches(model, colour),
        nearest_table(nearest_wines(wines, colour)) if wines else None,
        *(plane_figure(plane, colour, wines) for plane in slices(model, colour)),
        *(box_figure(model, colour, index) for index in range(len(LAB))),
        label is not None,  # A report is about a real wine.
    ]


@callback(
    Output(PDF, "data"),
    Input(SAVE, "n_clicks"),
    [State(each.component_id, each.component_property) for each in ENTERED],
    prevent_initial_call=True,
)
def save_pdf(_: int, *entered: str) -> Any:
    checked, _messages, label, _why_not = _answer(*entered)
    if checked is None or label is not None:
        return no_update
    report = b"".join(checked.export("pdf"))
    return dcc.send_bytes(report, "blanc-de-noir-check.pdf")


@callback(Output(SPACE_SLOT, "children"), Input(SPACE_FOLD, "open"), prevent_initial_call=True)
def open_space(is_open: bool | None) -> Component | None:
    """While the graph is not on the page, its callback is not called."""
    shells = say("check.shells_note")
    return graph(SPACE, say("check.shells"), height_rem=30, note=shells) if is_open else None


@callback(Output(SPACE, "figure"), ENTERED)
def show_space(*entered: str) -> Figure:
    if (checked := _answer(*entered).checked) is None:
        return blank()
    colour, bundle = checked[0].check.colour, checked.bundle
    return space_figure(bundle.model, colour, registry.training_rows(bundle))
