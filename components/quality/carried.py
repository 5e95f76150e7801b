"""Wines that one quality page leaves for the others. They stay in this browser tab.

A wine is kept as the settings that open it on each page, by path, so its type goes with it.
"""

from dash import Input, Output, dcc, html
from dash.development.base_component import Component

from components.address import Query
from components.number_field import ExampleState
from components.quality.settings import SCRIPT, sent, wine_settings
from data.arrays import FloatArray
from data.chemistry import KEYS
from data.wine_quality import WineType
from models.quality.scorers import Scorer

MY_WINE, FOUND_WINE = "quality-my-wine", "quality-found-wine"
_STORES = "quality-stores"

# Dash runs a callback for a new page only if it has an output there.
SCRIPT.callback("reopenMyWine", Output(_STORES, "title"), Input(MY_WINE, "id"))


def carried_wines() -> Component:
    """The wines' place on a page. If its address has no settings, it opens with the user's."""
    stores = [dcc.Store(id, storage_type="session") for id in (MY_WINE, FOUND_WINE)]
    return html.Div(stores, id=_STORES, hidden=True)


def my_wine(
    wine: WineType, form: dict[str, object], values: FloatArray | None, *, varies_example: bool
) -> dict[str, dict[str, object]]:
    """The settings of the form of `/score`, right or not. Only the user's own values go further."""
    held = {} if values is None or varies_example else wine_settings(values, wine)
    return {
        "/score": {"wine": wine}
        | form
        | ({"example": ExampleState.KEPT} if varies_example else {}),
        "/surfaces": {"wine": wine} | held,
        "/beyond-10": {"wine": wine},
    }


def found_wine(wine: WineType, kind: Scorer, values: FloatArray) -> dict[str, dict[str, object]]:
    """A search's result, with the equation that found it."""
    return {"/surfaces": wine_settings(values, wine) | {"equation": kind}}


def on_surfaces(stored: object) -> Query | None:
    """The settings that hold a carried wine on `/surfaces`, if it has any values."""
    match stored:
        case {"/surfaces": dict(settings)} if any(key in settings for key in KEYS):
            return sent(**settings)
    return None
