"""`/beyond-10`: which wines would an equation give a score that no taster ever gave?"""

import math
from dataclasses import replace
from typing import Any

from dash import Input, Output, State, callback, html, no_update
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import answer, beside, card, folded, note, slot
from components.controls import choice, readout_id, select, slider
from components.graph import graph
from components.number_field import field_group, message_id, number_field, read_fields
from components.page import Task, page
from components.quality.compositions import (
    appraisal_cards,
    composition_table,
    frontier_figure,
    grid_card,
    papers_card,
    search_card,
)
from components.quality.methods import SEARCH, method, version_note
from components.quality.settings import FOUND_WINE, carried, model_choices, read_choices, sent
from data.chemistry import CHEMISTRY
from data.errors import InputError
from models.quality import QUALITY_FAMILIES
from models.quality.appraisal import appraise, no_promise
from models.quality.grid import grid_compositions, level_choices, search_grid
from models.quality.papers_wine import papers_wine
from models.quality.ridge import Equation
from models.quality.scorers import Kind
from models.quality.search import TARGET, Limits, frontier, search
from service import registry

METHODS = {"optimiser": "Possible wines", "grid": "Paper's grid"}
WITHIN = (99, 50, 100)  # The default, least and most share of real wines, in %.
SETTINGS = {name: f"search-{name}" for name in ("wine", "equation", "method", "within", "levels")}
WINE, EQUATION, METHOD, DISTANCE, LEVELS = SETTINGS.values()
NUMBERS = {"target": TARGET} | {
    f"{each.key}_{end}": replace(each, label=f"{each.label} {end}")
    for each in CHEMISTRY
    for end in ("from", "to")
}
FIELDS = {name: f"search-{name}" for name in NUMBERS}
ANSWER, TABLE, RESULTS, FRONTIER = "search-answer", "search-table", "search-results", "search-curve"
LIMITS, GRID, EXPLAINED = "search-limits", "search-grid", "search-explained"

remember(**SETTINGS, **FIELDS)


@page(
    "/beyond-10",
    "Beyond 10",
    "Which wines would an equation score higher than any taster has?",
    Task.QUALITY,
    3,
)
def layout(query: Query) -> list[Component]:
    wine, kind = read_choices(query, Kind.PUBLISHED)
    target, *bounds = (
        number_field(FIELDS[name], each, query.text(name, "10" if each is TARGET else ""))
        for name, each in NUMBERS.items()
    )
    options, levels = _levels(
        query, registry.active(QUALITY_FAMILIES[wine]).model.equation(kind)[0]
    )
    locks = folded(
        "Locks and bounds", note("The same value in both fields is a lock."), field_group(*bounds)
    )
    locks.open = any(query.text(name) for name in list(NUMBERS)[1:])  # type: ignore[attr-defined]
    distance = slider(
        DISTANCE, "No further out than", *WITHIN[1:], 1, query.number("within", *WITHIN)
    )
    controls = card(
        model_choices(WINE, EQUATION, wine, kind),
        choice(METHOD, "Search", METHODS, query.choice("method", METHODS, "optimiser")),
        target,
        html.Div([distance, locks], id=LIMITS, className="stack"),
        html.Div(
            select(LEVELS, "Levels of each measurement", options, str(levels)), id=GRID, hidden=True
        ),
    )
    return [
        html.Div(
            beside(controls, slot(ANSWER, announce=True), slot(TABLE)), className="answer-first"
        ),
        slot(RESULTS),
        papers_card(papers_wine()),
        folded("How the search works", slot(EXPLAINED)),
        carried(FOUND_WINE),
    ]


@callback(
    *(Output(message_id(field), "children") for field in FIELDS.values()),
    *(Output(place, "children") for place in (readout_id(DISTANCE), ANSWER, TABLE, RESULTS)),
    Output(FOUND_WINE, "data"),
    inputs={name: Input(control, "value") for name, control in (SETTINGS | FIELDS).items()},
)
def show_search(**settings: object) -> list[Any]:
    query, on_grid = sent(**settings), settings["method"] == "grid"
    target_text, *bound_texts = (settings[name] for name in NUMBERS)
    target, messages = read_fields([TARGET], [target_text])
    bounds, more = read_fields([*NUMBERS.values()][1:], bound_texts, optional=True)
    share = query.number("within", *WITHIN)
    said = [*messages, *more, f"{share:g} % of wines"]
    try:
        if target is None or (bounds is None and not on_grid):
            raise InputError("Correct the marked value to see a result.")
        ends = tuple(None if math.isnan(value) else value for value in bounds or ())
        limits = None if on_grid else Limits(ends[::2], ends[1::2], share / 100)
        return said + _results(query, target[0], limits)
    except InputError as error:
        return [*said, answer("No search yet", str(error), tone="caution"), None, None, no_update]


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
    wine, kind = read_choices(query := sent(**settings), Kind.PUBLISHED)
    bundle, on_grid = registry.active(QUALITY_FAMILIES[wine]), settings["method"] == "grid"
    options, levels = _levels(query, bundle.model.equation(kind)[0])
    listed = [{"value": value, "label": label} for value, label in options.items()]
    return [
        on_grid,
        not on_grid,
        listed,
        str(levels),
        [*method(bundle, SEARCH), version_note(bundle)],
    ]


def _results(query: Query, target: float, limits: Limits | None) -> list[Any]:
    """The answer, the table, the details and the first wine. Without limits, of the grid."""
    wine, kind = read_choices(query, Kind.PUBLISHED)
    bundle = registry.active(QUALITY_FAMILIES[wine])
    model, real = bundle.model, registry.training_rows(bundle)
    equation, cloud = model.equation(kind)
    if limits is None:
        grid = search_grid(equation, cloud, target, _levels(query, equation)[1])
        found = appraise(model, kind, grid_compositions(grid, cloud), real)
        said, curve = grid_card(grid, target, no_promise(model, wine)), None
    else:
        result = search(equation, cloud, target, limits)
        found = appraise(model, kind, result.compositions, real)
        said = search_card(result, found[0], target, no_promise(model, wine))
        curve = graph(
            FRONTIER,
            "What distance buys",
            frontier_figure(frontier(equation, cloud, limits), cloud, found, target),
            note="The upright lines hold 50, 95 and 99 % of the real wines.",
        )
    details = [appraisal_cards(found, wine, kind), curve]
    return [said, composition_table(found, cloud), details, found[0].values]


def _levels(query: Query, equation: Equation) -> tuple[dict[str, str], int]:
    """The grid's options, and the chosen one: by default the paper's ten, or as near as may be."""
    counts = level_choices(equation)
    options = {
        str(count): f"{count}: {count ** len(equation.columns):,} points" for count in counts
    }
    return options, query.choice("levels", counts, min(10, counts[-1]))
