"""`/surfaces`: an equation's score over any two measurements."""

from typing import Any

from dash import Input, Output, State, callback, ctx, html, no_update
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import beside, folded, folds, note, slot
from components.controls import as_options, choice, readout_id
from components.graph import graph
from components.page import Task, page
from components.quality.carried import FOUND_WINE, MY_WINE, carried_wines, on_surfaces
from components.quality.equation import equation_view, leaderboard, residual_views
from components.quality.maps import contour_figure, gallery_figure
from components.quality.methods import SURFACES, method, version_note
from components.quality.settings import on_click, read_choices, sent, wine_settings
from components.quality.slice_controls import (
    EQUATION,
    HINT,
    PENALTY,
    PRESETS,
    SETTINGS,
    SLIDERS,
    VIEW,
    WINE,
    Preset,
    SurfaceSettings,
    SurfaceView,
    X,
    Y,
    is_median,
    read_held,
    readouts,
    slice_controls,
    slider_range,
)
from components.quality.surface import space_figure, surface_card
from data.chemistry import KEYS
from data.messages import Message, say
from data.wine_quality import WineType
from models.bundle import Bundle
from models.quality import QUALITY_FAMILIES
from models.quality.model import QualityModel
from models.quality.papers_wine import papers_wine
from models.quality.scorers import Scorer
from models.quality.search import SearchLimits, search
from models.quality.slices import every_pair, surface
from service import registry

ANSWER, GRAPH = "surfaces-answer", "surfaces-graph"
FORMULA, EVIDENCE, METHOD = "surfaces-formula", "surfaces-evidence", "surfaces-method"
MODEL = {"wine": Input(WINE, "value"), "equation": Input(EQUATION, "value")}

remember(**SETTINGS, **SLIDERS)
on_click(GRAPH, "openPair")


@page("/surfaces", Message("page.surfaces"), Message("page.surfaces.summary"), Task.LEARN, order=4)
def layout(query: Query) -> list[Component]:
    wine, kind = read_choices(query, Scorer.PUBLISHED)
    chosen = SurfaceSettings.read(query, _active(query)[0].model, kind)
    results = [
        slot(ANSWER, announce=True),
        choice(VIEW, say("control.view"), {each: each.label for each in SurfaceView}, chosen.view),
        graph(GRAPH, say("surfaces.by_equation"), height_rem=32),
    ]
    return [
        html.Div(beside(slice_controls(chosen, wine, kind), *results), className="results-first"),
        folds(
            folded(say("surfaces.equation"), slot(FORMULA), id=f"{FORMULA}-fold"),
            folded(say("surfaces.evidence"), slot(EVIDENCE), id=f"{EVIDENCE}-fold"),
            folded(say("surfaces.how"), slot(METHOD)),
        ),
        carried_wines(),
    ]


@callback(
    Output(ANSWER, "children"),
    Output(GRAPH, "figure"),
    *(Output(readout_id(each), "children") for each in (PENALTY, *SLIDERS.values())),
    inputs={name: Input(control, "value") for name, control in (SETTINGS | SLIDERS).items()},
)
def show_surface(**settings: object) -> list[Any]:
    bundle, kind = _active(query := sent(**settings))
    chosen, real = SurfaceSettings.read(query, bundle.model, kind), registry.training_rows(bundle)
    equation, cloud, held = chosen.equation, chosen.cloud, chosen.held
    shown, score = surface(equation, cloud, held, chosen.x, chosen.y), float(equation.predict(held))
    if chosen.view is SurfaceView.SPACE:
        picture = space_figure(shown, held, score, real)
    elif chosen.view is SurfaceView.CONTOURS or len(equation.columns) == 1:
        picture = contour_figure(shown, held, real)
    else:
        picture = gallery_figure(every_pair(equation, cloud, held), equation.columns)
    model, (wine, _) = bundle.model, read_choices(query, kind)
    error = model.backgrounds[kind].penalty_errors[chosen.step]
    return [
        surface_card(chosen, wine, score, model),
        picture,
        say("surfaces.penalty_readout", penalty=float(f"{equation.penalty:.2g}"), error=error),
        *readouts(model, held),
    ]


@callback(
    *(Output(each, prop) for prop in ("options", "value") for each in (X, Y)),
    *(Output(f"{each}-row", "hidden") for each in SLIDERS.values()),
    *(Output(each, prop) for each in SLIDERS.values() for prop in ("min", "max")),
    inputs=MODEL | {"x": Input(X, "value"), "y": State(Y, "value")},
    prevent_initial_call=True,
)
def offer_measurements(**settings: object) -> list[Any]:
    bundle, kind = _active(query := sent(**settings))
    chosen = SurfaceSettings.read(query, bundle.model, kind)
    across, up = chosen.axis_options(), chosen.axis_options(chosen.x)
    return [
        *(as_options(across), as_options(up), KEYS[chosen.x], KEYS[chosen.y]),
        *(not chosen.adjusts(column) for column in range(len(KEYS))),
        *(end for column in range(len(KEYS)) for end in slider_range(chosen.cloud, column)[:2]),
    ]


@callback(
    Output(HINT, "children"),
    *(Output(each, "value") for each in (WINE, EQUATION, *SLIDERS.values())),
    inputs={
        "wine": Input(WINE, "value"),
        "equation": State(EQUATION, "value"),
        "mine": State(MY_WINE, "data"),
        "found": State(FOUND_WINE, "data"),
        "held": {key: State(each, "value") for key, each in SLIDERS.items()},
        "_clicks": [Input(each, "n_clicks") for each in PRESETS],
    },
    prevent_initial_call=True,
)
def hold_preset(
    mine: object, found: object, held: dict[str, object], _clicks: object, **settings: object
) -> list[Any]:
    wine, kind = read_choices(query := sent(**settings), Scorer.PUBLISHED)
    equation, cloud = _active(query)[0].model.equation(kind)
    unchanged = [no_update] * (2 + len(KEYS))
    match PRESETS.get(ctx.triggered_id):
        case Preset.MINE:
            if not (preset := on_surfaces(mine)):
                return [say("surfaces.no_wine_of_mine"), *unchanged]
        case Preset.FOUND:
            if not (preset := on_surfaces(found)):
                first = search(equation, cloud, 10, SearchLimits(wine)).compositions[0]
                preset = sent(**wine_settings(first.values, wine))
        case Preset.PAPER:
            preset = sent(**wine_settings(papers_wine().completed, WineType.RED))
        case _:  # A change of type swaps only an example.
            values = read_held(sent(**held), cloud.median)
            models = (registry.active(family).model for family in QUALITY_FAMILIES.values())
            if ctx.triggered_id == WINE and not any(is_median(each, values) for each in models):
                return ["", *unchanged]
            preset = sent(**wine_settings(cloud.median, wine))
    wine, kind = read_choices(preset, kind)
    median = _active(sent(wine=wine))[0].model.equation(kind)[1].median
    return ["", wine, kind, *read_held(preset, median).tolist()]


@callback(
    Output(FORMULA, "children"),
    inputs=MODEL
    | {"penalty": Input(PENALTY, "value"), "is_open": Input(f"{FORMULA}-fold", "open")},
    prevent_initial_call=True,
)
def show_equation(is_open: bool | None, **settings: object) -> Any:
    bundle, kind = _active(query := sent(**settings))
    return (
        equation_view(SurfaceSettings.read(query, bundle.model, kind).equation) if is_open else None
    )


@callback(
    Output(EVIDENCE, "children"),
    inputs=MODEL | {"is_open": Input(f"{EVIDENCE}-fold", "open")},
    prevent_initial_call=True,
)
def show_evidence(is_open: bool | None, **settings: object) -> Any:
    if not is_open:
        return None
    bundle, kind = _active(sent(**settings))
    public, model = registry.training_rows(bundle) is not None, bundle.model
    return [
        note(say("surfaces.evidence_note", equation=kind)),
        residual_views(model.records[kind], show_wines=public),
        *leaderboard(model.backgrounds[kind], model.trials),
    ]


@callback(Output(METHOD, "children"), Input(WINE, "value"))
def show_method(wine: str) -> list[Component]:
    bundle, _ = _active(sent(wine=wine))
    return [*method(bundle, SURFACES), version_note(bundle)]


def _active(query: Query) -> tuple[Bundle[QualityModel], Scorer]:
    wine, kind = read_choices(query, Scorer.PUBLISHED)
    return registry.active(QUALITY_FAMILIES[wine]), kind
