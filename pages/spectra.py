"""`/spectra`: a day's photometer files in, verdicts and a report out.

The batch lives in the browser, which has `service.web.batch` read and judge it. The callbacks here
draw its tally, the wine in view and a blend.
"""

from functools import cache
from pathlib import Path
from typing import Any

import dash
from dash import Input, Output, State, callback, clientside_callback, dcc, html, no_update
from dash.development.base_component import Component
from flask import Blueprint

from components.address import Query
from components.blocks import columns, folded, slot
from components.colour import spectra
from components.colour.spectra.blend import blend_answer, blend_stops
from components.colour.spectra.figures import plane_figure, spectra_figure
from components.colour.spectra.layout import batch, intake, progress
from components.colour.spectra.summary import Tally, summary
from components.colour.spectra.wine import readings_table, spectral_answers, wine_card
from components.graph import graph
from components.notice import notice
from components.page import Task, page
from data.errors import InputError
from data.limits import BATCH_SIZE
from data.spectra.colorimetry import FIGURES
from data.spectra.examples import example_files
from data.spectra.files import read_scans
from data.spectra.scan import Quantity, Scan
from models.colour import BLANC_DE_NOIR
from models.colour.batch.judge import judge
from models.colour.batch.wine import Wine
from models.colour.blend import blend
from models.colour.method import SPECTRA_METHOD, verdict_method
from models.colour.model import ColourModel
from models.studies.colour import COLOUR_STUDY
from service import registry
from service.web.batch.routes import EXAMPLES_URL, GRID_URL, routes
from service.web.batch.rows import ASK_QUANTITY, CURVE_NM
from service.web.batch.sent import SentWines, received

IN_THE_BROWSER = {
    "upload": [Input("spectra-upload", "contents"), State("spectra-upload", "filename")],
    "show": [Input("spectra-view", "value")],
    "search": [Input("spectra-search", "value")],
    "setQuantity": [Input("spectra-quantity", "value")],
    "pick": [Input("spectra-plane", "clickData")],
    "blend": [Input("spectra-first", "value"), Input("spectra-second", "value")],
    "showStop": [Input("spectra-share", "value"), Input("spectra-trial", "data")],
}
"""Functions of the page's script, and the properties that each is called with when they change."""

_CALL = "(...values) => {{ vinoscope.spectra().then((page) => page.{}(...values)); }}"

scripts = Path(spectra.__file__).parent / "browser"
dash.get_app().server.register_blueprint(routes)
dash.get_app().server.register_blueprint(
    Blueprint("browser", __name__, scripts, "/spectra/browser")
)
for function, properties in IN_THE_BROWSER.items():
    clientside_callback(_CALL.format(function), properties, prevent_initial_call=True)
# Dash makes a first call only to a callback that has an output.
clientside_callback(
    _CALL.format("mount"), Output("spectra-message", "children"), Input("spectra-settings", "data")
)


@page(
    "/spectra",
    "Spectra",
    "A day's photometer files in, verdicts and a client's report out.",
    Task.COLOUR,
    order=2,
)
def layout(query: Query) -> list[Component]:
    bundle = registry.active(BLANC_DE_NOIR)
    settings = {
        "example": "example" in query,
        "examples": EXAMPLES_URL,
        "grid": f"{GRID_URL}/dash_ag_grid.min.js",
        "limit": BATCH_SIZE,
        "figures": {each.label: each.decimals for each in FIGURES},
        "quantities": list(Quantity),
        "nanometres": CURVE_NM.tolist(),
        "spectra": spectra_figure(),
        "plane": plane_figure(bundle.model),
    }
    method = {str(k): str(v) for k, v in (SPECTRA_METHOD | verdict_method(bundle)).items()}
    return [
        intake(),
        _welcome(bundle.model),
        slot("spectra-summary", announce=True),
        batch(),
        folded(
            "How files become verdicts",
            *(html.P([html.Strong(f"{k}. "), v]) for k, v in method.items()),
        ),
        html.Div(
            [
                progress(),
                dcc.Store("spectra-settings", data=settings),
                *(dcc.Store(f"spectra-{name}") for name in ("tally", "chosen", "pair")),
            ],
            style={"display": "contents"},
        ),
    ]


@cache
def _example_scans() -> list[Scan]:
    return read_scans(example_files()[:3])[0]


def _welcome(model: ColourModel) -> Component:
    """What one wine's answer looks like, until there are files."""
    (wine,) = judge(model, _example_scans())
    figure = spectra_figure(wine.spectrum)
    drawn = graph(
        "spectra-example", "An example, from three simulated scans", figure, height_rem=17
    )
    return html.Div(columns(wine_card(wine), drawn, least_rem=24), id="spectra-welcome")


@callback(
    Output("spectra-summary", "children"), Input("spectra-tally", "data"), prevent_initial_call=True
)
def show_summary(tally: object) -> Any:
    try:
        return [part for part in summary(received(Tally, tally)) if part is not None]
    except InputError as error:
        return notice(str(error), tone="bad")


@callback(
    Output("spectra-wine", "children"), Input("spectra-chosen", "data"), prevent_initial_call=True
)
def show_wine(sent: object) -> Any:
    try:
        (wine,) = _judged(registry.active(BLANC_DE_NOIR).model, sent, 1)
    except InputError as error:
        return notice(str(error), tone="caution")
    return [
        wine_card(wine),
        readings_table(wine),
        spectral_answers(registry.active(COLOUR_STUDY), wine),
    ]


@callback(
    Output("spectra-blend-answer", "children"),
    Output("spectra-trial", "data"),
    Output("spectra-share", "value"),
    Input("spectra-pair", "data"),
    prevent_initial_call=True,
)
def show_blend(sent: object) -> tuple[Any, ...]:
    if sent is None:
        return None, None, no_update
    model = registry.active(BLANC_DE_NOIR).model
    try:
        trial = blend(model, *_judged(model, sent, 2))
    except InputError as error:
        return notice(str(error), tone="caution"), None, no_update
    names = {"pinker": trial.pinker.name, "paler": trial.paler.name}
    share = int(100 * trial.clear[1]) if trial.clear else 0
    return blend_answer(trial), {**names, "stops": blend_stops(model, trial)}, share


def _judged(model: ColourModel, sent: object, count: int) -> list[Wine]:
    groups = received(SentWines, sent).groups()[:count]
    wines = [wine for group in groups for wine in judge(model, group)]
    if len(wines) != count:
        raise InputError(f"This scan may be absorbance or transmittance. {ASK_QUANTITY}")
    return wines
