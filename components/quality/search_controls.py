"""The controls of `/beyond-10`."""

from dataclasses import replace

from dash import html
from dash.development.base_component import Component

from components.address import Query
from components.blocks import card, folded, note
from components.controls import choice, select, slider
from components.number_field import field_group, number_field
from components.quality.settings import model_choices
from data.chemistry import CHEMISTRY, KEYS
from data.measurements import Measurement
from data.messages import Coded, say
from data.wine_quality import WineType
from models.quality.grid import level_choices
from models.quality.ridge import Equation
from models.quality.scorers import Scorer
from models.quality.search import TARGET


class SearchMethod(Coded):
    """How to look for wines."""

    OPTIMISER = "optimiser"
    GRID = "grid"


WITHIN = (99, 50, 100)  # The default, least and most share of real wines, in %.
SETTINGS = {name: f"search-{name}" for name in ("wine", "equation", "method", "within", "levels")}
WINE, EQUATION, METHOD, DISTANCE, LEVELS = SETTINGS.values()
BOUNDS = [f"{key}_{end}" for key in KEYS for end in ("from", "to")]
FIELDS = {name: f"search-{name}" for name in ("target", *BOUNDS)}
LIMITS, GRID = "search-limits", "search-grid"


def bound_fields() -> list[Measurement]:
    """The field of each of `BOUNDS`."""
    return [
        replace(each, label=label)
        for each in CHEMISTRY
        for label in (say("search.from", name=each.name), say("search.to", name=each.name))
    ]


def search_controls(query: Query, equation: Equation, wine: WineType, kind: Scorer) -> Component:
    """The model and the target, with the optimiser's limits or else the grid's levels."""
    target = number_field(FIELDS["target"], TARGET, query.text("target", "10"))
    bounds = (
        number_field(FIELDS[name], each, query.text(name))
        for name, each in zip(BOUNDS, bound_fields(), strict=True)
    )
    hint = note(say("search.lock_hint"))
    locked = any(map(query.text, BOUNDS))
    locks = folded(say("search.locks"), hint, field_group(*bounds), open=locked)
    within = query.number("within", *WITHIN)
    distance = slider(DISTANCE, say("search.within"), *WITHIN[1:], 1, within)
    options, chosen = grid_levels(query, equation)
    levels = select(LEVELS, say("search.levels"), options, str(chosen))
    methods = {each: each.label for each in SearchMethod}
    method = query.choice("method", methods, SearchMethod.OPTIMISER)
    return card(
        model_choices(WINE, EQUATION, wine, kind),
        choice(METHOD, say("search.method"), methods, method),
        target,
        html.Div([distance, locks], id=LIMITS, className="stack"),
        html.Div(levels, id=GRID, hidden=True),
    )


def grid_levels(query: Query, equation: Equation) -> tuple[dict[str, str], int]:
    """The grid's options, and the chosen one: by default the paper's ten, or as near as may be."""
    counts = level_choices(equation)
    options = {
        str(count): say("search.grid_size", levels=count, points=count ** len(equation.columns))
        for count in counts
    }
    return options, query.choice("levels", counts, min(10, counts[-1]))
