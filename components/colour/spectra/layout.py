"""The fixed parts of the page. Its script finds each by an id that starts with `spectra-`."""

import dash_bootstrap_components as dbc
from dash import dcc, html
from dash.development.base_component import Component

from components.blocks import card, columns, note, slot
from components.colour.spectra.blend import blend_view
from components.colour.spectra.summary import action
from components.controls import choice, select, slider, toolbar
from components.graph import graph
from components.upload import upload
from data.limits import BATCH_SIZE, UPLOAD_BYTES
from data.messages.numbers import format_percent
from data.spectra.scan import Quantity
from models.colour.batch.outlines import SHARE
from models.colour.blend import CAVEAT


def intake() -> Component:
    """The drop zone and the way to try it."""
    hint = "Spectra as text, Excel, JCAMP-DX, .jws, .spc or .BSW; L*a*b* tables; or a zip of these"
    limits = f"Up to {BATCH_SIZE:,} spectra, {UPLOAD_BYTES // 10**6} MB a drop. None is stored."
    return html.Div(
        [
            upload(
                "spectra-upload", "Drop the day's files here, or choose them", hint, multiple=True
            ),
            html.Div([action("examples", "Try it with example files"), note(limits)]),
        ],
        className="intake",
    )


def progress() -> Component:
    """What is being done or went wrong, in view wherever the page is scrolled to."""
    bar = html.Label([html.Span(id="spectra-doing"), html.Progress(id="spectra-bar")])
    working = html.Div([bar, action("cancel", "Cancel")], id="spectra-progress", hidden=True)
    text = html.Span(id="spectra-message", role="alert")
    message = html.Div([text, action("dismiss", "Close")], className="notice bad")
    return html.Div([working, message], className="batch-status")


def batch() -> Component:
    """All that shows once there are scans."""
    boxes = f"Boxes span the middle {format_percent(SHARE)} of each style's a* and b*."
    return html.Div(
        [
            _grid(),
            html.Div(id="spectra-wine", className="columns result", style={"--least": "24rem"}),
            columns(
                graph("spectra-overlay", "Spectra", note="The bold line is the wine in view."),
                graph(
                    "spectra-plane",
                    "All wines on the a*b* plane",
                    note=f"{boxes} Click a wine to see it.",
                ),
                least_rem=24,
            ),
            _blend(),
        ],
        id="spectra-batch",
        className="stack",
        hidden=True,
    )


def _grid() -> Component:
    search = dbc.Input(id="spectra-search", type="search", autocomplete="off")
    return card(
        toolbar(
            choice("spectra-view", "Show", {"wines": "Wines"}, "wines"),
            html.Label([html.Span("Find"), search], className="control"),
            action("clear", "Start again"),
        ),
        html.Div(id="spectra-grid-place"),
        _for_ticked(),
        note("Click a row to see it below, or an underlined cell to correct it. Tick to set many."),
        id="spectra-table",
    )


def _for_ticked() -> Component:
    path = dbc.Input(id="spectra-path", value="1", inputmode="decimal", autocomplete="off")
    quantities = {"none": "Choose…"} | {each.value: each.label.capitalize() for each in Quantity}
    reports = {"pdf": "PDF", "xlsx": "Excel", "csv": "CSV"}
    return html.Div(
        [
            html.Strong(id="spectra-ticked-count"),
            toolbar(
                html.Label([html.Span("Path (mm)"), path], className="control"),
                action("path", "Set path"),
                select("spectra-quantity", "Set quantity", quantities, "none"),
            ),
            toolbar(
                action("average", "Average"),
                action("separate", "Separate"),
                action("remove", "Remove"),
            ),
            toolbar(
                *(
                    action("reportTicked", f"{name} of these", form)
                    for form, name in reports.items()
                )
            ),
        ],
        id="spectra-ticked",
        hidden=True,
    )


def _blend() -> Component:
    view = html.Div(
        [
            slider("spectra-share", "Share of the pinker wine", 0, 100, 1, 10),
            html.P(id="spectra-pinker", className="note"),
            blend_view("spectra-stop"),
        ],
        id="spectra-trial-view",
        hidden=True,
    )
    wines = [select("spectra-first", "Blend", {}, None), select("spectra-second", "With", {}, None)]
    return card(
        columns(
            html.Div(
                [columns(*wines, least_rem=11), slot("spectra-blend-answer", announce=True)],
                className="stack",
            ),
            view,
            least_rem=22,
        ),
        note(f"Absorbances add in proportion to volume. {CAVEAT}"),
        dcc.Store("spectra-trial"),
        title="Blend trial",
        id="spectra-blend",
    )
