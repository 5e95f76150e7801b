"""What the three quality pages share: the choice of wine and equation, and links between them."""

from typing import Any

from dash import Input, dcc
from dash.development.base_component import Component

from components.address import Query, link
from components.controls import choice, toolbar
from components.scripts import Script
from data.arrays import FloatArray
from data.chemistry import KEYS
from data.wine_quality import WineType
from models.quality.scorers import EQUATIONS, Scorer

SCRIPT = Script("quality/actions.js")


def sent(**values: object) -> Query:
    """A callback's inputs, to be read with the same defaults and bounds as an address."""
    return Query({name: _as_text(value) for name, value in values.items()})


def read_choices(query: Query, default: Scorer) -> tuple[WineType, Scorer]:
    """The type of wine and the equation."""
    return query.choice("wine", list(WineType), WineType.RED), query.choice(
        "equation", EQUATIONS, default
    )


def model_choices(wine_id: str, equation_id: str, wine: WineType, kind: Scorer) -> Component:
    """Red or white, and as published or cross-validated."""
    equations = {Scorer.PUBLISHED: "As published", Scorer.CROSS_VALIDATED: "Cross-validated"}
    return toolbar(
        choice(wine_id, "Wine", {each: each.capitalize() for each in WineType}, wine),
        choice(equation_id, "Equation", equations, kind),
    )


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
    """A wine and its type, as settings in an address."""
    return {"wine": wine} | {key: f"{value:.6g}" for key, value in zip(KEYS, values, strict=True)}


def _as_text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)
