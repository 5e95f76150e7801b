"""Controls that follow the active model's measurements."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from dash import ALL, Input, Output, State, dcc, html
from dash.development.base_component import Component

from components.address import Query
from components.blocks import answer
from components.controls import select
from components.cultivar.words import CURRENCIES
from components.number_field import field_group, number_field
from components.scripts import Script
from data.cultivar_wines import PRICE
from data.measurements import Measurement
from data.messages import say
from models.cultivar.identifier import ASSAY_PRICE

SCRIPT = Script("cultivar/forms.js")


def every(kind: str) -> dict[str, Any]:
    """The pattern that matches all the fields of one kind."""
    return {"type": kind, "key": ALL}


def fields(
    kind: str,
    measurements: Sequence[Measurement],
    texts: Sequence[str],
    example: Sequence[str] = (),
) -> Component:
    """A field for each measurement."""
    rows = zip(measurements, texts, example or [""] * len(texts), strict=True)
    return field_group(*(number_field({"type": kind, "key": m.key}, m, *row) for m, *row in rows))


def is_current(inputs: Sequence[Mapping[str, Any]], measurements: Sequence[Measurement]) -> bool:
    """Whether fields on a page are still those of the active model."""
    return [each["id"]["key"] for each in inputs] == [each.key for each in measurements]


def outdated() -> Component:
    """What stands in for an answer when they are not."""
    return answer(say("cultivar.model_changed"), say("cultivar.reload"), tone="caution")


def price_list(measurements: Sequence[Measurement]) -> list[Measurement]:
    """The price of each measurement, as something to be typed."""
    return [replace(PRICE, key=each.key, label=each.name, unit="") for each in measurements]


def prices_in(query: Query, count: int, usual: float) -> list[str]:
    """Prices, which the address lists in order: `price_list=10_25_10`."""
    texts = query.text("price_list").split("_")
    return texts if len(texts) == count and "price_list" in query else [f"{usual:g}"] * count


def price_fields(
    kind: str, measurements: Sequence[Measurement], query: Query, usual: float = ASSAY_PRICE
) -> Component:
    """The prices and their currency."""
    texts = prices_in(query, len(measurements), usual)
    chosen = query.choice("currency", CURRENCIES, say("format.currency"))
    currency = select(
        currency_id(kind), say("cultivar.currency"), {c: c for c in CURRENCIES}, chosen
    )
    addressed = dcc.Store(f"{kind}-addressed", data=texts == query.text("price_list").split("_"))
    prices = fields(kind, price_list(measurements), texts)
    return html.Div([currency, prices, addressed], className="stack")


def currency_id(kind: str) -> str:
    """The id of the currency's list, beside the prices of this kind."""
    return f"{kind}-currency"


def remember_prices(kind: str) -> None:
    """Keep the prices in the address, and in the browser for an address that has none."""
    currency, ids = currency_id(kind), State(every(kind), "id")
    entered = Input(every(kind), "value"), Input(currency, "value")
    SCRIPT.callback("rememberPrices", *entered, ids, prevent_initial_call=True)
    # As outputs, so that Dash asks for no answer before they are in place.
    restored = Output(every(kind), "value"), Output(currency, "value")
    shown = State(every(kind), "value"), State(currency, "value"), ids
    SCRIPT.callback("restorePrices", *restored, Input(f"{kind}-addressed", "data"), *shown)


def preset(label: str, values: Mapping[str, object], **attributes: Any) -> Component:
    """A button that gives controls these values, by id, with no request."""
    action = SCRIPT.action("applyPreset", values=json.dumps(values))
    return html.Button(label, className="chip", **action, **attributes)
