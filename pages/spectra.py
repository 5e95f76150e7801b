"""`/spectra`: a day's photometer files in, verdicts and a report out.

The browser holds the batch. The callbacks here concern the pattern of its file names.
"""

from dash import Input, Output, callback
from dash.development.base_component import Component

from components.address import Query
from components.batch.buttons import ROWS
from components.batch.layout import connect
from components.batch.tally import summarise
from components.blocks import columns, folded
from components.colour.method import headed
from components.colour.spectra.figures import plane_figure, spectra_figure
from components.colour.spectra.layout import SCRIPT, spectra_batch
from components.colour.spectra.pattern import (
    FIELD,
    NAMES,
    OFFER,
    PREVIEW,
    FileNames,
    offer,
    preview,
)
from components.colour.spectra.summary import summary
from components.colour.spectra.wine import in_full, wine_card
from components.graph import graph
from components.page import Task, page
from data.messages import Message, say
from data.messages.language import LANGUAGES, cached_by_language
from data.spectra.examples import example_files
from data.spectra.files import read_scans
from data.spectra.scan import Scan
from models.colour import BLANC_DE_NOIR
from models.colour.batch.judge import judge
from models.colour.method import SPECTRA_METHOD, verdict_method
from models.colour.model import ColourModel
from service import registry
from service.tools.batch.scan_grid import CURVE_NM
from service.tools.batch.spectra import SPECTRA
from service.web.batch import config, serve_wine

IN_THE_BROWSER = {
    "setQuantity": [Input("spectra-quantity", "value")],
    "usePattern": [Input(FIELD, "n_submit")],
    "pick": [Input("spectra-plane", "clickData")],
}

connect(SPECTRA.name, SCRIPT)
serve_wine(in_full)
summarise(SPECTRA.name, lambda tally: summary(tally, SPECTRA.exports))
ROWS.callback("showRows", Input("spectra-view", "value"), prevent_initial_call=True)
for function, inputs in IN_THE_BROWSER.items():
    SCRIPT.callback(function, *inputs, prevent_initial_call=True)


@page("/spectra", Message("page.spectra"), Message("page.spectra.summary"), Task.LAB, order=1)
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


@cached_by_language(len(LANGUAGES))
def _example_scans() -> list[Scan]:
    return read_scans(example_files()[:3])[0]


def _welcome(model: ColourModel) -> Component:
    """What one wine's answer looks like, until there are files."""
    (wine,) = judge(model, _example_scans())
    figure = spectra_figure(wine.spectrum)
    drawn = graph("spectra-example", say("spectra.example"), figure, height_rem=17)
    return columns(wine_card(wine), drawn, least_rem=24)


@callback(
    Output(PREVIEW, "children"),
    Input(FIELD, "value"),
    Input(NAMES, "data"),
    prevent_initial_call=True,
)
def show_preview(typed: object, names: object) -> list[Component]:
    return preview(str(typed or ""), FileNames.of(names))


@callback(Output(OFFER, "children"), Input(NAMES, "data"), prevent_initial_call=True)
def show_offer(names: object) -> Component | None:
    return offer(FileNames.of(names))
