"""`/identify`: which cultivar is this wine, and which assay should come next?"""

from typing import Any

import numpy as np
from dash import Input, Output, State, callback, ctx, html
from dash.development.base_component import Component

from components.address import Query
from components.blocks import answer, beside, card, folded, folds, note, slot
from components.controls import action_button
from components.cultivar import forms, identification
from components.cultivar.batch import connect_batch, identify_batch
from components.cultivar.words import provenance
from components.number_field import Example, fill_from_example, message_id, read_fields
from components.page import Task, page
from data.messages import Message, say
from data.tables import Table
from models.cultivar import CULTIVAR
from models.cultivar.identifier import ASSAY_PRICE
from models.cultivar.model import CultivarModel
from service import registry
from service.tools.batch.identify import IDENTIFY
from service.tools.identify import identify
from service.web.batch import config

VALUE, PRICE = "identify-value", "identify-price"
VERDICT, DETAILS = "identify-verdict", "identify-details"
VALUES, PRICES = forms.every(VALUE), forms.every(PRICE)
EXAMPLE = Example("identify-example", [Input(VALUES, "value")])

forms.remember_prices(PRICE)
connect_batch(IDENTIFY.exports, PRICES, lambda: registry.active(CULTIVAR).model)
forms.SCRIPT.callback(
    "rememberAssays",
    Input(VALUES, "value"),
    State(VALUES, "id"),
    prevent_initial_call=True,
)


@page("/identify", Message("page.identify"), Message("page.identify.summary"), Task.LAB, order=2)
def layout(query: Query) -> list[Component]:
    bundle = registry.active(CULTIVAR)
    measurements = bundle.model.measurements
    texts = [query.text(each.key) for each in measurements]
    fields = forms.fields(VALUE, measurements, texts, _example(bundle.model))
    clear = forms.SCRIPT.action("clearAssays")
    form = card(
        EXAMPLE.form(query, measurements, fields),
        html.Div(action_button(say("identify.clear"), clear)),
        note(say("identify.how_to_enter", price=ASSAY_PRICE)),
        id="identify-form",
    )
    return [
        slot(VERDICT, announce=True),
        beside(form, slot(DETAILS)),
        identify_batch(config(IDENTIFY, "prices", "assays")),
        folds(
            folded(say("cultivar.prices"), forms.price_fields(PRICE, measurements, query)),
            identification.method(bundle),
        ),
        provenance(bundle),
    ]


@callback(
    Output(VERDICT, "children"),
    Output(DETAILS, "children"),
    Output(message_id(VALUES), "children"),
    Output(message_id(PRICES), "children"),
    Input(VALUES, "value"),
    Input(PRICES, "value"),
    Input(forms.currency_id(PRICE), "value"),
    EXAMPLE.input,
)
def show_wine(
    typed: list[str], typed_prices: list[str], currency: str, example: str
) -> tuple[Any, ...]:
    bundle = registry.active(CULTIVAR)
    model = bundle.model
    if not all(forms.is_current(each, model.measurements) for each in ctx.inputs_list[:2]):
        return forms.outdated(), None, [""] * len(typed), [""] * len(typed_prices)
    filled = fill_from_example(example, model.measurements, typed, _example(model))
    entered, messages = read_fields(model.measurements, filled.texts, optional=True)
    listed, price_messages = read_fields(forms.price_list(model.measurements), typed_prices)
    if entered is None or listed is None:
        remedy = say("identify.correct_value") if entered is None else say("identify.correct_price")
        waiting = answer(say("identify.none_yet"), remedy)
        return waiting, None, messages, price_messages
    values, prices = np.array(entered), np.array(listed)
    findings = identify(bundle, Table.of(model.measurements, values), prices).findings
    details = [
        identification.evidence(model, values, findings),
        identification.offers(model, findings, prices, currency),
    ]
    verdict = [filled.label, identification.verdict(model, values, findings, prices, currency)]
    return verdict, [each for each in details if each is not None], messages, price_messages


def _example(model: CultivarModel) -> list[str]:
    """A wine just begun: the first cultivar's mean, in the assay that tells the most."""
    nothing = np.full((1, len(model.measurements)), np.nan)
    first = model.identifier.examine(nothing).next_assay[0]
    mean = model.identifier.typical()[0][0, first]
    return [
        each.format(mean) if index == first else "" for index, each in enumerate(model.measurements)
    ]
