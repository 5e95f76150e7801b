"""`/beyond-10`: which wines would an equation give a score that no taster ever gave?"""

import math
from typing import Any

from dash import Input, Output, State, callback, html, no_update
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import answer, beside, folded, folds, in_one_piece, slot
from components.controls import as_options, readout_id
from components.graph import graph
from components.number_field import message_id, read_fields
from components.page import Task, page
from components.quality.carried import FOUND_WINE, carried_wines, found_wine
from components.quality.compositions import (
    appraisal_cards,
    composition_table,
    frontier_figure,
    grid_card,
    papers_card,
    search_card,
)
from components.quality.methods import SEARCH, method, version_note
from components.quality.search_controls import (
    BOUNDS,
    DISTANCE,
    FIELDS,
    GRID,
    LEVELS,
    LIMITS,
    SETTINGS,
    WITHIN,
    SearchMethod,
    bound_fields,
    grid_levels,
    search_controls,
)
from components.quality.settings import read_choices, sent
from data.errors import InputError
from data.messages import Message, say
from models.quality import QUALITY_FAMILIES
from models.quality.appraisal import appraise, no_promise
from models.quality.grid import grid_compositions, search_grid
from models.quality.papers_wine import papers_wine
from models.quality.scorers import Scorer
from models.quality.search import TARGET, SearchLimits, frontier, search
from service import registry

ANSWER, TABLE, RESULTS, FRONTIER = "search-answer", "search-table", "search-results", "search-curve"
APPRAISALS, EXPLAINED = "search-appraisals", "search-explained"

remember(**SETTINGS, **FIELDS)


@page(
    "/beyond-10",
    Message("page.beyond_10"),
    Message("page.beyond_10.summary"),
    Task.LEARN,
    order=5,
)
def layout(query: Query) -> list[Component]:
    wine, kind = read_choices(query, Scorer.PUBLISHED)
    equation, _ = registry.active(QUALITY_FAMILIES[wine]).model.equation(kind)
    controls = search_controls(query, equation, wine, kind)
    return [
        html.Div(
            beside(controls, slot(ANSWER, announce=True), slot(TABLE)), className="answer-first"
        ),
        slot(RESULTS),
        folds(
            folded(say("search.appraisals"), slot(APPRAISALS)),
            papers_card(papers_wine()),
            folded(say("search.how"), slot(EXPLAINED)),
        ),
        carried_wines(),
    ]


@callback(
    *(Output(message_id(field), "children") for field in FIELDS.values()),
    *(Output(place, "children") for place in (readout_id(DISTANCE), ANSWER, TABLE, RESULTS)),
    Output(APPRAISALS, "children"),
    Output(FOUND_WINE, "data"),
    inputs={name: Input(control, "value") for name, control in (SETTINGS | FIELDS).items()},
)
def show_search(**settings: object) -> list[Any]:
    query, on_grid = sent(**settings), settings["method"] == SearchMethod.GRID
    target, messages = read_fields([TARGET], [settings["target"]])
    bounds, more = read_fields(bound_fields(), [settings[name] for name in BOUNDS], optional=True)
    wine, _ = read_choices(query, Scorer.PUBLISHED)
    share = query.number("within", *WITHIN)
    said = [*messages, *more, say("search.share", percent=share)]
    try:
        if target is None or (bounds is None and not on_grid):
            raise InputError("search.marked_value")
        ends = tuple(None if math.isnan(value) else value for value in bounds or ())
        limits = None if on_grid else SearchLimits(wine, ends[::2], ends[1::2], share / 100)
        return said + _results(query, target[0], limits)
    except InputError as error:
        return [
            *said,
            answer(say("search.none_yet"), str(error), tone="caution"),
            None,
            None,
            None,
            no_update,
        ]


@callback(
    Output(LIMITS, "hidden"),
    Output(GRID, "hidden"),
    Output(LEVELS, "options"),
    Output(LEVELS, "value"),
    Output(EXPLAINED, "children"),
    inputs={name: Input(SETTINGS[name], "value") for name in ("wine", "equation", "method")}
    | {"levels": State(LEVELS, "value")},
)
def offer_controls(**settings: object) -> list[Any]:
    wine, kind = read_choices(query := sent(**settings), Scorer.PUBLISHED)
    bundle, on_grid = (
        registry.active(QUALITY_FAMILIES[wine]),
        settings["method"] == SearchMethod.GRID,
    )
    options, levels = grid_levels(query, bundle.model.equation(kind)[0])
    return [
        on_grid,
        not on_grid,
        as_options(options),
        no_update if str(levels) == settings["levels"] else str(levels),
        [*method(bundle, SEARCH), version_note(bundle)],
    ]


def _results(query: Query, target: float, limits: SearchLimits | None) -> list[Any]:
    """The answer, table, curve and cards, and the first wine. Without limits, of the grid."""
    wine, kind = read_choices(query, Scorer.PUBLISHED)
    bundle = registry.active(QUALITY_FAMILIES[wine])
    model, real = bundle.model, registry.training_rows(bundle)
    equation, cloud = model.equation(kind)
    if limits is None:
        grid = search_grid(equation, cloud, target, grid_levels(query, equation)[1])
        found = appraise(model, kind, grid_compositions(grid, cloud), real)
        said, curve = grid_card(grid, found[0], target, str(no_promise(model, wine))), None
    else:
        result = search(equation, cloud, target, limits)
        found = appraise(model, kind, result.compositions, real)
        said = search_card(result, found[0], target, str(no_promise(model, wine)))
        curve = graph(
            FRONTIER,
            say("search.frontier"),
            frontier_figure(frontier(equation, cloud, limits), cloud, found, target),
            note=say("search.frontier_note"),
        )
    cards = in_one_piece(appraisal_cards(found, wine, kind))
    return [
        said,
        composition_table(found, cloud),
        curve,
        cards,
        found_wine(wine, kind, found[0].values),
    ]
