"""A table of wines on `/identify`."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from dash import Input, Output, State, callback, ctx, html
from dash.development.base_component import Component

from components.blocks import slot
from components.cultivar import forms
from components.cultivar.batch import batch
from components.notice import notice, problems
from components.number_field import read_fields
from components.upload import read_upload, upload, while_reading
from data.errors import InputError
from models.cultivar import CULTIVAR
from service import registry
from service.tools.identify import identify, read_assays

UPLOAD, BATCH = "identify-upload", "identify-batch"
PRICES = forms.every("identify-price")


def identify_batch_card() -> Component:
    hint = "CSV or Excel, a wine a row, with any of these assays as columns"
    return html.Div(
        [upload(UPLOAD, "Identify a whole table", hint), slot(BATCH)], className="stack"
    )


@callback(
    Output(BATCH, "children"),
    Input(UPLOAD, "contents"),
    Input(PRICES, "value"),
    State(UPLOAD, "filename"),
    running=while_reading(UPLOAD),
    prevent_initial_call=True,
)
def show_table(contents: object, typed_prices: list[str], filename: object) -> Any:
    bundle = registry.active(CULTIVAR)
    measurements = bundle.model.measurements
    if not isinstance(contents, str) or not forms.is_current(ctx.inputs_list[1], measurements):
        return None
    prices, _ = read_fields(forms.price_list(measurements), typed_prices)
    if prices is None:
        return notice("Correct the marked price to see the table's wines.", tone="caution")
    try:
        read = read_assays([read_upload(str(filename), contents)], measurements)
        found = identify(bundle, read, np.array(prices))
    except InputError as error:
        return notice(str(error), tone="bad")
    samples: Any = [SimpleNamespace(**each) for part in found.samples() for each in part]
    wines = batch(bundle.model, samples, str(filename)) if samples else []
    return [problems(found.problems), *wines]
