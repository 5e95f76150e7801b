"""`/colour-study`: which model tells a blanc de noir best, and how far to trust ours."""

from dash import Input, Output, callback
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import columns, folded, slot
from components.controls import choice
from components.graph import graph
from components.notice import notice
from components.page import Task, page
from components.studies.age import older_data_notice
from components.studies.colour import pipelines
from components.studies.colour.verdict import calibration_figure, firmness_figure
from components.studies.colour.words import earlier_rule_notice, method, study_answer
from components.table import marked
from data.messages import Message, say
from models.colour import BLANC_DE_NOIR
from models.studies.colour import COLOUR_STUDY
from models.studies.colour.results import Pipeline, PipelineResult
from service import registry

REAL, SIMULATED = "study-real", "study-simulated"
SIMULATED_FOLD, SIMULATED_SLOT = "study-simulated-fold", "study-simulated-slot"

remember(pipeline=REAL)


@page(
    "/colour-study",
    Message("page.colour_study"),
    Message("page.colour_study.summary"),
    Task.EVIDENCE,
    order=1,
)
def layout(query: Query) -> list[Component | None]:
    bundle = registry.active(COLOUR_STUDY)
    study = bundle.model
    real = _outcomes(simulated=False)
    return [
        older_data_notice(bundle, registry.active(BLANC_DE_NOIR)),
        earlier_rule_notice(bundle),
        study_answer(study),
        columns(
            graph("study-firm", say("firmness.title"), firmness_figure(study.verdict)),
            graph("study-calibration", say("calibration.title"), calibration_figure(study.verdict)),
        ),
        *_section(
            REAL, say("pipelines.papers"), real, query.choice("pipeline", real, Pipeline.SVM)
        ),
        folded(say("pipelines.simulated"), slot(SIMULATED_SLOT), id=SIMULATED_FOLD)
        if _outcomes(simulated=True)
        else None,
        method(bundle),
    ]


@callback(
    Output(SIMULATED_SLOT, "children"), Input(SIMULATED_FOLD, "open"), prevent_initial_call=True
)
def open_simulated(is_open: bool | None) -> list[Component]:
    outcomes = _outcomes(simulated=True)
    if not (is_open and outcomes):
        return []
    section = _section(SIMULATED, say("pipelines.spectral"), outcomes, Pipeline.SPECTRAL_SVM)
    return [notice(say("colour_study.method_only"), tone="caution"), *section]


@callback(Output(f"{REAL}-detail", "children"), Input(REAL, "value"))
def show_real(pipeline: str) -> Component | None:
    return _detail(REAL, _outcomes(simulated=False).get(str(pipeline)))


@callback(Output(f"{SIMULATED}-detail", "children"), Input(SIMULATED, "value"))
def show_simulated(pipeline: str) -> Component | None:
    return _detail(SIMULATED, _outcomes(simulated=True).get(str(pipeline)))


def _outcomes(*, simulated: bool) -> dict[str, PipelineResult]:
    """The pipelines on stand-in spectra, or on the study's wines."""
    outcomes = registry.active(COLOUR_STUDY).model.outcomes
    return {each.pipeline: each for each in outcomes if each.simulated is simulated}


def _section(
    id: str, title: str, outcomes: dict[str, PipelineResult], chosen: str
) -> list[Component]:
    every = list(outcomes.values())
    spread = pipelines.spread_figure(every)
    return [
        pipelines.summary_table(title, every),
        columns(
            graph(
                f"{id}-spread",
                marked(say("pipelines.spread"), every[0].simulated),
                spread,
                height_rem=17,
            ),
            pipelines.leak_table(every),
        ),
        choice(
            id,
            say("pipelines.detail"),
            {each.pipeline: each.pipeline.label for each in every},
            chosen,
        ),
        slot(f"{id}-detail"),
    ]


def _detail(id: str, outcome: PipelineResult | None) -> Component | None:
    if outcome is None:
        return None
    return columns(
        graph(
            f"{id}-settings",
            marked(say("pipelines.settings"), outcome.simulated),
            pipelines.settings_figure(outcome),
            height_rem=17,
        ),
        graph(
            f"{id}-sensitivity",
            marked(say("pipelines.sensitivity"), outcome.simulated),
            pipelines.sensitivity_figure(outcome),
            height_rem=17,
            note=say("pipelines.sensitivity_note"),
        ),
        pipelines.confusion_table(outcome),
    )
