"""A table of wines on `/score`.

It lives in the browser, where quality-batch.js sends it to be scored a chunk at a time, and draws
one page of the results.
"""

from collections.abc import Sequence
from typing import Any

from dash import ClientsideFunction, Input, clientside_callback, dcc, html
from dash.development.base_component import Component

from components.blocks import card, note, slot
from components.controls import choice, toolbar
from components.upload import upload
from data.wine_quality import WineType

UPLOAD, REFUSED, TYPES = "score-upload", "score-refused", "score-types"
BATCH, CHUNK, SCORED = "score-batch", "score-chunk", "score-scored"

clientside_callback(ClientsideFunction("scoreBatch", "start"), Input(BATCH, "data"))
clientside_callback(ClientsideFunction("scoreBatch", "collect"), Input(SCORED, "data"))


def batch_card(header: Sequence[str]) -> Component:
    """The drop zone, and an empty table with these columns."""
    hint = "CSV or Excel: a wine a row, under a header that names the eleven measurements."
    types = {"own": "Their own type"} | {each: f"{each.capitalize()} only" for each in WineType}
    heads = [html.Th(_button(title, "sortScores", "plain")) for title in header]
    scroller: dict[str, Any] = {"role": "group", "tabIndex": 0, "aria-label": "Scored wines"}
    grid = html.Table([html.Thead(html.Tr(heads)), html.Tbody()])
    results = [
        html.Header([html.H2("Scored wines"), _button("Save CSV", "saveScores", "save")]),
        html.Div(
            [html.Progress(title="Wines scored"), _button("Cancel", "cancelScores")],
            className="batch-progress",
        ),
        html.Div(grid, className="table-scroll", **scroller),
        toolbar(
            _button("Previous", "previousScores"),
            _button("Next", "nextScores"),
            html.P(className="batch-count", role="status"),
        ),
        note("Choose a wine to open it above, or a heading to sort by it."),
    ]
    return card(
        choice(TYPES, "Score the wines as", types, "own"),
        note("A table that states no type takes that of the form above, when it is dropped."),
        upload(UPLOAD, "Drop or choose a table", hint),
        slot(REFUSED),
        html.Section(results, id="score-table", className="panel", hidden=True),
        *(dcc.Store(store) for store in (BATCH, CHUNK, SCORED)),
        title="Score many wines",
    )


def _button(label: str, action: str, style: str = "button") -> Component:
    acts: dict[str, Any] = {"data-action": action}
    return html.Button(label, className=style, **acts)
