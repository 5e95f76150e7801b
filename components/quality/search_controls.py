"""The controls of `/beyond-10`."""

from dataclasses import replace

from dash import html
from dash.development.base_component import Component

from components.address import Query
from components.blocks import card, folded, note
from components.controls import choice, select, slider
from components.number_field import field_group, number_field
from components.quality.settings import model_choices
from data.chemistry import CHEMISTRY
from data.wine_quality import WineType
from models.quality.grid import level_choices
from models.quality.ridge import Equation
from models.quality.scorers import Scorer
from models.quality.search import TARGET

METHODS = {"optimiser": "Possible wines", "grid": "Paper's grid"}
WITHIN = (99, 50, 100)  # The default, least and most share of real wines, in %.
SETTINGS = {name: f"search-{name}" for name in ("wine", "equation", "method", "within", "levels")}
WINE, EQUATION, METHOD, DISTANCE, LEVELS = SETTINGS.values()
NUMBERS = {"target": TARGET} | {
    f"{each.key}_{end}": replace(each, label=f"{each.label} {end}")
    for each in CHEMISTRY
    for end in ("from", "to")
}
FIELDS = {name: f"search-{name}" for name in NUMBERS}
LIMITS, GRID = "search-limits", "search-grid"


def search_controls(query: Query, equation: Equation, wine: WineType, kind: Scorer) -> Component:
    """The model and the target, with the optimiser's limits or else the grid's levels."""
    target, *bounds = (
        number_field(FIELDS[name], each, query.text(name, "10" if each is TARGET else ""))
        for name, each in NUMBERS.items()
    )
    hint = note("The same value in both fields is a lock.")
    locked = any(query.text(name) for name in list(NUMBERS)[1:])
    locks = folded("Locks and bounds", hint, field_group(*bounds), open=locked)
    within = query.number("within", *WITHIN)
    distance = slider(DISTANCE, "No further out than", *WITHIN[1:], 1, within)
    options, chosen = grid_levels(query, equation)
    levels = select(LEVELS, "Levels of each measurement", options, str(chosen))
    return card(
        model_choices(WINE, EQUATION, wine, kind),
        choice(METHOD, "Search", METHODS, query.choice("method", METHODS, "optimiser")),
        target,
        html.Div([distance, locks], id=LIMITS, className="stack"),
        html.Div(levels, id=GRID, hidden=True),
    )


def grid_levels(query: Query, equation: Equation) -> tuple[dict[str, str], int]:
    """The grid's options, and the chosen one: by default the paper's ten, or as near as may be."""
    counts = level_choices(equation)
    options = {
        str(count): f"{count}: {count ** len(equation.columns):,} points" for count in counts
    }
    return options, query.choice("levels", counts, min(10, counts[-1]))
