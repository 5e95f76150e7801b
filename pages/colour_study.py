"""`/colour-study`: which model tells a blanc de noir best, and how far to trust ours."""

from dataclasses import replace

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
from components.studies.colour.words import cautions, method, study_answer
from components.table import marked
from data.messages import Message
from models.colour import BLANC_DE_NOIR
from models.studies.colour import COLOUR_STUDY
from models.studies.colour.results import Outcome, Pipeline
from service import registry

REAL, SIMULATED = "study-real", "study-simulated"
SIMULATED_FOLD, SIMULATED_SLOT = "study-simulated-fold", "study-simulated-slot"
METHOD_ONLY = (
    "The study's spectra are not public, so these two pipelines ran on simulated ones. This shows "
    "the method only: the figures say nothing about real wine. Once an admin trains on the lab's "
    "own labelled spectra and reruns the study, they join the results above and answer on Spectra."
)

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
    study, simulated = bundle.model, bundle.manifest.simulated
    real = _outcomes(simulated=False)
    return [
        older_data_notice(bundle, registry.active(BLANC_DE_NOIR)),
        *cautions(bundle),
        study_answer(study),
        columns(
            graph(
                "study-firm",
                marked("The price of being firm", simulated),
                firmness_figure(study.verdict),
            ),
            graph(
                "study-calibration",
                marked("Do the probabilities hold?", simulated),
                calibration_figure(study.verdict),
            ),
        ),
        *_section(
            REAL, "The paper's pipelines", real, query.choice("pipeline", real, Pipeline.SVM)
        ),
        folded(
            "The spectral pipelines, on simulated spectra", slot(SIMULATED_SLOT), id=SIMULATED_FOLD
        )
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
    section = _section(SIMULATED, "The spectral pipelines", outcomes, Pipeline.SPECTRAL_SVM)
    return [notice(METHOD_ONLY, tone="caution"), *section]


@callback(Output(f"{REAL}-detail", "children"), Input(REAL, "value"))
def show_real(pipeline: str) -> Component | None:
    return _detail(REAL, _outcomes(simulated=False).get(str(pipeline)))


@callback(Output(f"{SIMULATED}-detail", "children"), Input(SIMULATED, "value"))
def show_simulated(pipeline: str) -> Component | None:
    return _detail(SIMULATED, _outcomes(simulated=True).get(str(pipeline)))


def _outcomes(*, simulated: bool) -> dict[str, Outcome]:
    """The pipelines on stand-in spectra, or on the study's wines, which may be simulated too."""
    bundle = registry.active(COLOUR_STUDY)
    return {
        each.pipeline: replace(each, simulated=simulated or bundle.manifest.simulated)
        for each in bundle.model.outcomes
        if each.simulated is simulated
    }


def _section(id: str, title: str, outcomes: dict[str, Outcome], chosen: str) -> list[Component]:
    every = list(outcomes.values())
    spread = pipelines.spread_figure(every)
    return [
        pipelines.summary_table(title, every),
        columns(
            graph(
                f"{id}-spread",
                marked("Spread across the splits", every[0].simulated),
                spread,
                height_rem=17,
            ),
            pipelines.leak_table(every),
        ),
        choice(
            id,
            "One pipeline in detail",
            {each.pipeline: each.pipeline.label for each in every},
            chosen,
        ),
        slot(f"{id}-detail"),
    ]


def _detail(id: str, outcome: Outcome | None) -> Component | None:
    if outcome is None:
        return None
    return columns(
        graph(
            f"{id}-settings",
            marked("Every setting of the grid", outcome.simulated),
            pipelines.settings_figure(outcome),
            height_rem=17,
        ),
        graph(
            f"{id}-sensitivity",
            marked("Sensitivity to parameters", outcome.simulated),
            pipelines.sensitivity_figure(outcome),
            height_rem=17,
            note="Five-fold accuracy in %, over all splits. For an SVM, the RBF kernel.",
        ),
        pipelines.confusion_table(outcome),
    )
