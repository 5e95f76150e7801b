"""What the three quality pages share: the choice of wine and equation, and links between them."""

import math
from typing import Any

from dash import Input, dcc
from dash.development.base_component import Component

from components.address import Query, link
from components.controls import choice, toolbar
from components.scripts import Script
from data.arrays import FloatArray
from data.chemistry import KEYS
from data.messages import Message, say
from data.wine_quality import WineType
from models.quality.scorers import EQUATIONS, Scorer

SCRIPT = Script("quality/actions.js")
_SHORT_NAMES = {
    Scorer.PUBLISHED: Message("quality.as_published"),
    Scorer.CROSS_VALIDATED: Message("quality.cross_validated"),
    Scorer.BEST: Message("capitalised", name=Scorer.BEST),
}


def short_name(kind: Scorer) -> str:
    """What a model is called where room is short."""
    return str(_SHORT_NAMES[kind])


def wine_options() -> dict[WineType, str]:
    """Red and white, for a choice."""
    return {each: say("capitalised", name=each) for each in WineType}


def sent(**values: object) -> Query:
    """A callback's inputs, to be read with the same defaults and bounds as an address."""
    return Query({name: _as_text(value) for name, value in values.items()})


def read_choices(query: Query, default: Scorer) -> tuple[WineType, Scorer]:
    """The type of wine and the equation."""
    return query.choice("wine", list(WineType), WineType.RED), query.choice(
        "equation", EQUATIONS, default
    )


def wine_choice(id: str, wine: WineType) -> Component:
    """Red or white."""
    return choice(id, say("column.wine"), wine_options(), wine)


def equation_choice(id: str, kind: Scorer) -> Component:
    """As published or cross-validated."""
    equations = {each: short_name(each) for each in (Scorer.PUBLISHED, Scorer.CROSS_VALIDATED)}
    return choice(id, say("quality.equation"), equations, kind)


def model_choices(wine_id: str, equation_id: str, wine: WineType, kind: Scorer) -> Component:
    """Both, side by side."""
    return toolbar(wine_choice(wine_id, wine), equation_choice(equation_id, kind))


def on_click(graph_id: str, handler: str) -> None:
    """Hand clicks on a graph to a function of actions.js."""
    SCRIPT.callback(handler, Input(graph_id, "clickData"))


def wine_link(
    text: str, path: str, values: FloatArray, wine: WineType, kind: Scorer, **attributes: Any
) -> Component:
    """A link that opens a wine on another quality page."""
    href = link(path, **wine_settings(values, wine), equation=kind)
    return dcc.Link(text, href=href, **attributes)


def wine_settings(values: FloatArray, wine: WineType) -> dict[str, object]:
    """A wine and its type, as settings in an address. What is NaN is left out."""
    pairs = zip(KEYS, values, strict=True)
    return {"wine": wine} | {key: f"{value:.6g}" for key, value in pairs if not math.isnan(value)}


def _as_text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)
