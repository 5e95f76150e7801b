"""`/surfaces`: an equation's score over any two measurements."""

from typing import Any

from dash import Input, Output, State, callback, ctx, html, no_update
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import beside, folded, note, slot
from components.controls import as_options, choice, readout_id
from components.graph import graph
from components.page import Task, page
from components.quality.equation import equation_view, leaderboard, residual_views
from components.quality.maps import contour_figure, gallery_figure
from components.quality.methods import SURFACES, method, version_note
from components.quality.settings import (
    FOUND_WINE,
    MY_WINE,
    carried,
    on_click,
    read_choices,
    sent,
)
from components.quality.slice_controls import (
    EQUATION,
    HINT,
    PENALTY,
    PRESETS,
    SETTINGS,
    SLIDERS,
    VIEW,
    VIEWS,
    WINE,
    Slice,
    X,
    Y,
    read_held,
    slice_controls,
    slider_range,
)
from components.quality.surface import space_figure, surface_card
from data.chemistry import CHEMISTRY, KEYS
from models.bundle import Bundle
from models.quality import QUALITY_FAMILIES
from models.quality.model import QualityModel
from models.quality.papers_wine import papers_wine
from models.quality.scorers import Kind
from models.quality.search import Limits, search
from models.quality.slices import every_pair, surface
from service import registry

ANSWER, GRAPH = "surfaces-answer", "surfaces-graph"
FORMULA, EVIDENCE, METHOD = "surfaces-formula", "surfaces-evidence", "surfaces-method"
MODEL = {"wine": Input(WINE, "value"), "equation": Input(EQUATION, "value")}

remember(**SETTINGS, **SLIDERS)
on_click(GRAPH, "openPair")


@page(
    "/surfaces",
    "Ridge surfaces",
    "How does the score change with any two measurements?",
    Task.QUALITY,
    2,
)
def layout(query: Query) -> list[Component]:
    wine, kind = read_choices(query, Kind.PUBLISHED)
    chosen = Slice.read(query, _active(query)[0].model, kind)
    results = [
        slot(ANSWER, announce=True),
        choice(VIEW, "View", VIEWS, chosen.view),
        graph(GRAPH, "Score by the equation", height_rem=32),
    ]
    return [
        html.Div(beside(slice_controls(chosen, wine, kind), *results), className="results-first"),
        folded("The equation", slot(FORMULA), id=f"{FORMULA}-fold"),
        folded("Residuals, and the subset leaderboard", slot(EVIDENCE), id=f"{EVIDENCE}-fold"),
        folded("How the surfaces are drawn", slot(METHOD)),
        carried(MY_WINE),
        carried(FOUND_WINE),
    ]


@callback(
    Output(ANSWER, "children"),
    Output(GRAPH, "figure"),
    *(Output(readout_id(each), "children") for each in (PENALTY, *SLIDERS.values())),
    inputs={name: Input(control, "value") for name, control in (SETTINGS | SLIDERS).items()},
)
def show_surface(**settings: object) -> list[Any]:
    bundle, kind = _active(query := sent(**settings))
    chosen, real = Slice.read(query, bundle.model, kind), registry.training_rows(bundle)
    equation, cloud, held = chosen.equation, chosen.cloud, chosen.held
    shown, score = surface(equation, cloud, held, chosen.x, chosen.y), float(equation.predict(held))
    if chosen.view == "3d":
        picture = space_figure(shown, held, score, real)
    elif chosen.view == "contours" or len(equation.columns) == 1:
        picture = contour_figure(shown, held, real)
    else:
        picture = gallery_figure(every_pair(equation, cloud, held), equation.columns)
    error = bundle.model.backgrounds[kind].penalty_errors[chosen.step]
    return [
        surface_card(shown, held, score, bundle.model.top_score),
        picture,
        f"α {float(f'{equation.penalty:.2g}'):g}, RMSE {error:.3f}",
        *(f"{each.format(value)} {each.unit}" for each, value in zip(CHEMISTRY, held, strict=True)),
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
    chosen = Slice.read(query, bundle.model, kind)
    across, up = chosen.axis_options(), chosen.axis_options(chosen.x)
    return [
        *(as_options(across), as_options(up), KEYS[chosen.x], KEYS[chosen.y]),
        *(not chosen.adjusts(column) for column in range(len(KEYS))),
        *(end for column in range(len(KEYS)) for end in slider_range(chosen.cloud, column)[:2]),
    ]


@callback(
    Output(HINT, "children"),
    *(Output(each, "value") for each in SLIDERS.values()),
    Input(WINE, "value"),
    State(EQUATION, "value"),
    State(MY_WINE, "data"),
    State(FOUND_WINE, "data"),
    *(Input(each, "n_clicks") for each in PRESETS),
    prevent_initial_call=True,
)
def hold_preset(wine: str, equation: str, mine: object, found: object, *_: int) -> list[Any]:
    bundle, kind = _active(sent(wine=wine, equation=equation))
    fitted, cloud = bundle.model.equation(kind)
    match ctx.triggered_id:
        case "surfaces-paper":
            held = papers_wine().completed
        case "surfaces-found":
            held = read_held(found, search(fitted, cloud, 10, Limits()).compositions[0].values)
        case "surfaces-mine" if not mine:
            return ["Enter your wine on the Score page first.", *[no_update] * len(KEYS)]
        case "surfaces-mine":
            held = read_held(mine, cloud.median)
        case _:
            held = cloud.median
    return ["", *(float(f"{value:.6g}") for value in held)]


@callback(
    Output(FORMULA, "children"),
    inputs=MODEL
    | {"penalty": Input(PENALTY, "value"), "is_open": Input(f"{FORMULA}-fold", "open")},
    prevent_initial_call=True,
)
def show_equation(is_open: bool | None, **settings: object) -> Any:
    bundle, kind = _active(query := sent(**settings))
    return equation_view(Slice.read(query, bundle.model, kind).equation) if is_open else None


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
        note(f"Of the {kind.label} at its own penalty, on wines that it had not seen."),
        residual_views(model.records[kind], show_wines=public),
        *leaderboard(model.backgrounds[kind], model.trials),
    ]


@callback(Output(METHOD, "children"), Input(WINE, "value"))
def show_method(wine: str) -> list[Component]:
    bundle, _ = _active(sent(wine=wine))
    return [*method(bundle, SURFACES), version_note(bundle)]


def _active(query: Query) -> tuple[Bundle[QualityModel], Kind]:
    wine, kind = read_choices(query, Kind.PUBLISHED)
    return registry.active(QUALITY_FAMILIES[wine]), kind
