"""`/spectra`: a day's photometer files in, verdicts and a report out.

The browser holds the batch. The callbacks here draw the wine in view and a blend.
"""

from functools import cache
from typing import Any

from dash import Input, Output, callback, no_update
from dash.development.base_component import Component

from components.address import Query
from components.batch.buttons import ROWS
from components.batch.layout import connect
from components.batch.tally import summarise
from components.blocks import columns, folded
from components.colour.method import headed
from components.colour.spectra.blend import blend_answer, blend_stops
from components.colour.spectra.figures import plane_figure, spectra_figure
from components.colour.spectra.layout import spectra_batch
from components.colour.spectra.summary import summary
from components.colour.spectra.wine import readings_table, spectral_answers, wine_card
from components.graph import graph
from components.notice import notice
from components.page import Task, page
from components.scripts import Script
from data.errors import InputError
from data.messages import Message, say
from data.spectra.examples import example_files
from data.spectra.files import read_scans
from data.spectra.scan import Scan
from models.colour import BLANC_DE_NOIR
from models.colour.batch.judge import judge
from models.colour.blend import blend
from models.colour.method import SPECTRA_METHOD, verdict_method
from models.colour.model import ColourModel
from models.studies.colour import COLOUR_STUDY
from service import registry
from service.tools.batch.scan_grid import CURVE_NM
from service.tools.batch.spectra import SPECTRA, check_sent
from service.web.batch import config

SCRIPT = Script("colour/spectra/page.js")
IN_THE_BROWSER = {
    "setQuantity": [Input("spectra-quantity", "value")],
    "pick": [Input("spectra-plane", "clickData")],
    "blend": [Input("spectra-first", "value"), Input("spectra-second", "value")],
    "showStop": [Input("spectra-share", "value"), Input("spectra-trial", "data")],
}

connect(SPECTRA.name, SCRIPT)
summarise(SPECTRA.name, lambda tally: summary(tally, SPECTRA.exports))
ROWS.callback("showRows", Input("spectra-view", "value"), prevent_initial_call=True)
for function, inputs in IN_THE_BROWSER.items():
    SCRIPT.callback(function, *inputs, prevent_initial_call=True)


@page("/spectra", Message("page.spectra"), Message("page.spectra.summary"), Task.COLOUR, order=2)
def layout(query: Query) -> list[Component]:
    bundle = registry.active(BLANC_DE_NOIR)
    figures = {
        "nanometres": CURVE_NM.tolist(),
        "spectra": spectra_figure(),
        "plane": plane_figure(bundle.model),
    }
    settings = config(SPECTRA) | {"example": "example" in query}
    return [
        spectra_batch(settings, _welcome(bundle.model), figures),
        folded(say("spectra.method"), *headed(SPECTRA_METHOD | verdict_method(bundle))),
    ]


@cache
def _example_scans() -> list[Scan]:
    return read_scans(example_files()[:3])[0]


def _welcome(model: ColourModel) -> Component:
    """What one wine's answer looks like, until there are files."""
    (wine,) = judge(model, _example_scans())
    figure = spectra_figure(wine.spectrum)
    drawn = graph("spectra-example", say("spectra.example"), figure, height_rem=17)
    return columns(wine_card(wine), drawn, least_rem=24)


@callback(
    Output("spectra-wine", "children"), Input("spectra-chosen", "data"), prevent_initial_call=True
)
def show_wine(sent: object) -> Any:
    try:
        wines = list(check_sent(sent).wines)
    except InputError as error:
        return notice(str(error), tone="caution")
    if not wines:
        return None
    study = registry.active(COLOUR_STUDY)
    return [wine_card(wines[0]), readings_table(wines[0]), spectral_answers(study, wines[0])]


@callback(
    Output("spectra-blend-answer", "children"),
    Output("spectra-trial", "data"),
    Output("spectra-share", "value"),
    Input("spectra-pair", "data"),
    prevent_initial_call=True,
)
def show_blend(sent: object) -> tuple[Any, ...]:
    try:
        if len(checked := check_sent(sent)) != 2:
            return None, None, no_update
        trial = blend(checked.bundle.model, *checked.wines)
    except InputError as error:
        return notice(str(error), tone="caution"), None, no_update
    share = int(100 * trial.clear[1]) if trial.clear else 0
    return blend_answer(trial), blend_stops(checked.bundle.model, trial), share
