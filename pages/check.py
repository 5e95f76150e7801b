"""`/check`: does this colour look like a blanc de noir?"""

from collections.abc import Sequence
from typing import Any

from dash import Input, Output, State, callback, dcc, html, no_update
from dash.development.base_component import Component

from components.address import Query
from components.blocks import answer, columns, folded, folds, in_one_piece, note, slot
from components.colour.boxes import box_figure
from components.colour.form import ENTERED, MESSAGES, ColourForm, colour_form, read_form
from components.colour.legend import plane_legend
from components.colour.method import method
from components.colour.planes import plane_figure
from components.colour.space import space_figure
from components.colour.verdict import (
    nearest_table,
    next_steps,
    swatches,
    verdict_card,
    verdict_figures,
)
from components.controls import button, toolbar
from components.figure import Figure, blank
from components.graph import graph
from components.number_field import only_changes
from components.on_demand import OnDemand
from components.page import Task, page
from components.recent import last_check
from data.errors import InputError
from data.lab import LAB, Lab
from data.messages import Message, say
from models.colour import BLANC_DE_NOIR
from models.colour.neighbours import nearest_wines
from models.colour.slices import A_AND_B, PLANES, slices
from models.colour.verdict import NO_RULING
from service import registry
from service.tools.check import Checked, check, typed_absorbances, typed_colour

VERDICT, PLANE, SAVE, PDF = "check-verdict", "check-plane", "check-save", "check-pdf"
FIGURES, NEAREST, SPACE = "check-figures", "check-nearest", "check-space"
PLANE_GRAPHS = {
    f"check-plane-{x}{y}": Message(
        "check.plane", one=LAB[min(x, y)].label, other=LAB[max(x, y)].label
    )
    for x, y in PLANES
}
BOX_GRAPHS = {f"check-box-{axis.key}": Message("check.by_style", name=axis.label) for axis in LAB}
SVM_FOLD, BOX_FOLD, SPACE_FOLD, NEAREST_FOLD = (
    OnDemand(f"check-{name}") for name in ("svm", "boxes", "space", "nearest")
)


@page("/check", Message("page.check"), Message("page.check.summary"), Task.CELLAR, order=1)
def layout(query: Query) -> list[Component]:
    bundle = registry.active(BLANC_DE_NOIR)
    plane = graph(PLANE, say("check.where"), height_rem=24, key=plane_legend(with_svm=False))
    save = toolbar(button(SAVE, say("batch.save", form=say("batch.pdf"))), dcc.Download(PDF))
    lead = [colour_form(query), slot(VERDICT, announce=True), plane]
    planes = (
        graph(id, str(title), height_rem=19, key=plane_legend())
        for id, title in PLANE_GRAPHS.items()
    )
    boxes = (graph(id, str(title), height_rem=11) for id, title in BOX_GRAPHS.items())
    space = graph(SPACE, say("check.shells"), height_rem=30, note=say("check.shells_note"))
    nearest = NEAREST_FOLD.folded(say("check.nearest"), slot(NEAREST))
    return [
        html.Div(lead, className="check-lead"),
        html.Div([note(str(NO_RULING)), save], className="check-foot"),
        folds(
            SVM_FOLD.folded(say("check.svm"), slot(FIGURES), columns(*planes, least_rem=18)),
            BOX_FOLD.folded(
                say("check.boxes"), columns(*boxes, least_rem=18), note(say("check.boxes_note"))
            ),
            SPACE_FOLD.folded(say("check.space"), space),
            nearest if registry.training_rows(bundle) else None,
            folded(say("check.method"), in_one_piece(*method(bundle))),
        ),
    ]


def _check(form: ColourForm) -> Checked | Message:
    """The verdict, or why there is none."""
    if form.values is None:
        return form.next_step
    if form.is_lab:
        return check(typed_colour(Lab(**form.values)))
    *absorbances, path_mm = form.values.values()
    try:
        return check(typed_absorbances(absorbances, path_mm))
    except InputError as error:
        return error.message


def _checked(entered: Sequence[object]) -> Checked | None:
    checked = _check(read_form(*entered))
    return checked if isinstance(checked, Checked) else None


def _planes(checked: Checked, planes: Sequence[tuple[int, int]], *, with_svm: bool) -> list[Figure]:
    colour, wines = checked[0].check.colour, registry.training_rows(checked.bundle)
    found = slices(checked.bundle.model, colour, planes)
    return [plane_figure(plane, colour, wines, with_svm=with_svm) for plane in found]


@callback(
    Output(VERDICT, "children"),
    Output(PLANE, "figure"),
    Output(SAVE, "disabled"),
    [Output(each, "children") for each in MESSAGES],
    inputs={"entered": ENTERED},
    state={"said": [State(each, "children") for each in MESSAGES]},
)
def show_verdict(entered: list[object], said: list[object]) -> tuple[Any, ...]:
    form = read_form(*entered)
    checked, messages = _check(form), only_changes(form.messages, said)
    if not isinstance(checked, Checked):
        return answer(say("check.none_yet"), str(checked)), blank(), True, *messages
    wine, model = checked[0], checked.bundle.model
    is_example = form.label is not None  # Reports and lots are about real wines.
    card = verdict_card(model, wine, None if is_example else next_steps(wine))
    kept = None if is_example else last_check(wine.check.colour, form.values or {})
    shown = in_one_piece(form.label, card, swatches(model, wine.check.colour), kept)
    return shown, *_planes(checked, [A_AND_B], with_svm=False), is_example, *messages


@callback(
    Output(PDF, "data"),
    Input(SAVE, "n_clicks"),
    [State(each.component_id, each.component_property) for each in ENTERED],
    prevent_initial_call=True,
)
def save_pdf(_: int, *entered: object) -> Any:
    checked = _check(form := read_form(*entered))
    if not isinstance(checked, Checked) or form.label is not None:
        return no_update
    return dcc.send_bytes(b"".join(checked.export("pdf")), say("download.check") + ".pdf")


@callback(Output(FIGURES, "children"), [Output(id, "figure") for id in PLANE_GRAPHS], ENTERED)
def show_svm(*entered: object) -> list[Any]:
    if (checked := _checked(entered)) is None:
        return [None, *(blank() for _ in PLANES)]
    return [verdict_figures(checked[0].check), *_planes(checked, PLANES, with_svm=True)]


@callback([Output(id, "figure") for id in BOX_GRAPHS], ENTERED)
def show_boxes(*entered: object) -> list[Figure]:
    if (checked := _checked(entered)) is None:
        return [blank() for _ in LAB]
    colour = checked[0].check.colour
    return [box_figure(checked.bundle.model, colour, index) for index in range(len(LAB))]


@callback(Output(SPACE, "figure"), ENTERED)
def show_space(*entered: object) -> Figure:
    if (checked := _checked(entered)) is None:
        return blank()
    colour, bundle = checked[0].check.colour, checked.bundle
    return space_figure(bundle.model, colour, registry.training_rows(bundle))


@callback(Output(NEAREST, "children"), ENTERED)
def show_nearest(*entered: object) -> Component | None:
    if (checked := _checked(entered)) is None:
        return None
    wines = registry.training_rows(checked.bundle)
    return nearest_table(nearest_wines(wines, checked[0].check.colour)) if wines else None
