"""The fixed parts of the page. Its script finds each by an id that starts with `spectra-`."""

from collections.abc import Mapping
from typing import Any

import dash_bootstrap_components as dbc
from dash import dcc, html
from dash.development.base_component import Component

from components.batch.buttons import FILES, edit_button
from components.batch.layout import batch, intake
from components.blocks import columns, slot
from components.colour.spectra.pattern import OFFER, pattern_panel
from components.controls import action_button, labelled, select, toolbar
from components.graph import graph
from components.scripts import Script
from data.details import HEADINGS
from data.limits import BATCH_SIZE
from data.messages import say
from data.spectra.scan import Quantity
from models.colour.batch.outlines import SHARE

SCRIPT = Script("colour/spectra/page.js")
_HANDOVER = Script("cellar/handover.js")


def spectra_batch(
    config: Mapping[str, Any], welcome: Component, figures: dict[str, Any]
) -> Component:
    """The batch. `figures` is what figures.js fills."""
    examples = action_button(say("spectra.examples"), FILES.action("addExamples"), "batch-welcome")
    return batch(
        config,
        intake(say("spectra.drop"), say("spectra.drop_hint"), BATCH_SIZE, examples),
        hint=say("spectra.hint"),
        welcome=welcome,
        views={
            "wines": say("spectra.wines", number="{number}"),
            "scans": say("spectra.scans", number="{number}"),
            "attention": say("spectra.attention", number="{number}"),
        },
        for_ticked=_for_ticked(),
        asking=slot(OFFER),
        below=[pattern_panel(), _details(figures)],
        client=str(HEADINGS["client"]),
        clientOf=say("spectra.client_of", name="{name}"),
        alert=say("spectra.alert"),
        check=say("spectra.check"),
        checkOf=say("spectra.check_of", name="{name}"),
    )


def _for_ticked() -> list[Component]:
    path = dbc.Input(id="spectra-path", value="1", autocomplete="off")
    quantities = {"none": say("spectra.choose")} | {each.value: each.label for each in Quantity}
    details = {field: str(HEADINGS[field]) for field in ("client", "sample_number", "date")}
    details["dilution"] = say("spectra.column.dilution")
    value = dbc.Input(id="spectra-value", autocomplete="off", maxlength=120)
    return [
        toolbar(
            select("spectra-detail", say("spectra.detail"), details, "client"),
            labelled(say("spectra.detail_value"), value),
            action_button(say("spectra.set_detail"), SCRIPT.action("setDetail")),
        ),
        toolbar(
            labelled(say("spectra.path_field"), path),
            edit_button(say("spectra.set_path"), "path", field="spectra-path"),
            select("spectra-quantity", say("spectra.set_quantity"), quantities, "none"),
        ),
        toolbar(
            edit_button(say("spectra.average"), "average"),
            edit_button(say("spectra.separate"), "separate"),
            edit_button(say("spectra.as_target"), "target"),
            action_button(say("spectra.to_blend"), _HANDOVER.action("takeTicked", to="/blend")),
            action_button(say("spectra.to_lots"), _HANDOVER.action("takeTicked", to="/cellar")),
        ),
    ]


def _details(figures: dict[str, Any]) -> Component:
    return html.Div(
        [
            html.Div(id="spectra-wine", className="columns result", style={"--least": "24rem"}),
            columns(
                graph("spectra-overlay", say("spectra.overlay"), note=say("spectra.overlay_note")),
                graph(
                    "spectra-plane",
                    say("spectra.plane"),
                    note=say("spectra.plane_note", share=SHARE),
                ),
                least_rem=24,
            ),
            dcc.Store("spectra-figures", data=figures),
        ],
        id="spectra-details",
        className="stack",
        hidden=True,
    )
