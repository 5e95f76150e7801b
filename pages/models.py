"""`/models`: how far can each quality model be trusted?"""

from typing import Any

import numpy as np
from dash import Input, Output, callback, html
from dash.development.base_component import Component
from dash.exceptions import PreventUpdate

from components.address import Query, remember
from components.blocks import card, columns, folded, note, slot
from components.controls import choice, select, toolbar
from components.notice import notice
from components.number_field import (
    Example,
    field_group,
    fill_from_example,
    message_id,
    number_field,
    read_fields,
)
from components.page import Task, page
from components.quality.settings import wine_options
from components.studies.age import older_data_notice
from components.studies.ensemble.comparison import comparison_view
from components.studies.ensemble.grading import answers_table, screen_view, stack_view
from data.chemistry import CHEMISTRY, require_possible
from data.errors import InputError
from data.messages import Coded, Message, say
from data.messages.language import cached_by_language
from data.messages.numbers import format_by_spec
from data.wine_quality import WineType
from models.bundle import Bundle
from models.quality import QUALITY_FAMILIES
from models.quality.scorers import Scorer
from models.studies.ensemble import COMPARISONS, ENSEMBLES
from models.studies.ensemble.learners import Learner
from models.studies.ensemble.stack import MEMBERS
from service import registry


class ModelsView(Coded):
    """The page's studies."""

    FOURTEEN = "fourteen"
    STACK = "stack"
    SCREEN = "screen"


GRADERS = (Learner.STACK, *MEMBERS)
CONTROLS = {name: f"models-{name}" for name in ("view", "wine", "grader")}
VIEW, WINE, GRADER = CONTROLS.values()
FIELDS = {each.key: f"models-{each.key}" for each in CHEMISTRY}
TYPED = [Input(field, "value") for field in FIELDS.values()]
EXAMPLE = Example("models-example", TYPED)
MADE_UP = (7.9, 0.35, 0.42, 2.1, 0.075, 12, 28, 0.9952, 3.28, 0.78, 12.1)
RESULT, GRADER_PLACE = "models-result", "models-grader-place"
TRIAL, ANSWERS = "models-trial", "models-answers"

remember(**CONTROLS, **FIELDS)


def _example() -> list[str]:
    return [format_by_spec(value, "g") for value in MADE_UP]


def _chosen(query: Query) -> tuple[ModelsView, WineType, Learner]:
    return (
        query.choice("view", tuple(ModelsView), ModelsView.FOURTEEN),
        query.choice("wine", tuple(WineType), WineType.RED),
        query.choice("grader", GRADERS, Learner.STACK),
    )


@page("/models", Message("page.models"), Message("page.models.summary"), Task.EVIDENCE, order=2)
def layout(query: Query) -> list[Component]:
    view, wine, grader = _chosen(query)
    graders = select(GRADER, say("models.grader"), {each: each.label for each in GRADERS}, grader)
    fields = [
        number_field(FIELDS[each.key], each, query.text(each.key), placeholder=example)
        for each, example in zip(CHEMISTRY, _example(), strict=True)
    ]
    form = EXAMPLE.form(query, CHEMISTRY, field_group(*fields))
    return [
        card(
            toolbar(
                choice(VIEW, say("models.study"), {each: each.label for each in ModelsView}, view),
                choice(WINE, say("sheet.wines"), wine_options(), wine),
                html.Div(graders, id=GRADER_PLACE, hidden=view is not ModelsView.STACK),
            )
        ),
        slot(RESULT),
        folded(
            say("models.try"), columns(form, slot(ANSWERS, announce=True), least_rem=24), id=TRIAL
        ),
    ]


@callback(
    Output(RESULT, "children"),
    Output(GRADER_PLACE, "hidden"),
    [Input(id, "value") for id in CONTROLS.values()],
)
def show_study(*values: object) -> tuple[list[Component | None], bool]:
    view, wine, grader = _chosen(Query(dict(zip(CONTROLS, map(str, values), strict=True))))
    studies: Any = COMPARISONS if view is ModelsView.FOURTEEN else ENSEMBLES
    study = registry.active(studies[wine])
    scoring = registry.active(QUALITY_FAMILIES[wine])
    first, *rest = _drawn(study, view, grader)
    ours = note(say("models.ours", rmse=scoring.model.records[Scorer.BEST].rmse))
    return [older_data_notice(study, scoring), first, ours, *rest], view is not ModelsView.STACK


@callback(
    [Output(message_id(field), "children") for field in FIELDS.values()],
    Output(ANSWERS, "children"),
    Input(TRIAL, "open"),
    Input(WINE, "value"),
    EXAMPLE.input,
    TYPED,
    prevent_initial_call=True,
)
def show_answers(is_open: bool | None, wine: object, example: str, *typed: object) -> list[Any]:
    if not is_open:
        raise PreventUpdate
    filled = fill_from_example(example, CHEMISTRY, typed, _example())
    values, messages = read_fields(CHEMISTRY, filled.texts)
    if values is None:
        return [*messages, notice(say("models.fill_in"))]
    try:
        require_possible(np.array(values))
    except InputError as error:
        return [*messages, notice(str(error), tone="bad")]
    study = registry.active(ENSEMBLES[_chosen(Query({"wine": str(wine)}))[1]])
    return [*messages, [filled.label, answers_table(study.model, np.array(values))]]


@cached_by_language(16)
def _drawn(study: Bundle[Any], view: ModelsView, grader: Learner) -> list[Component]:
    if view is ModelsView.STACK:
        parts = stack_view(study, grader)
    else:
        parts = screen_view(study) if view is ModelsView.SCREEN else comparison_view(study)
    version = say("models.version", version=study.version, wines=study.manifest.data_size)
    return [*parts, note(version)]
