"""The controls of `/surfaces`, and its settings, read alike from them and from the address."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from dash import html
from dash.development.base_component import Component

from components.address import Query
from components.blocks import card
from components.controls import button, select, slider
from components.quality.settings import model_choices
from data.arrays import BoolArray, FloatArray
from data.chemistry import CHEMISTRY, FREE, KEYS, TOTAL, format_value
from data.messages import Coded, say
from data.wine_quality import WineType
from models.quality.cloud import Cloud
from models.quality.model import PENALTY_STEPS, QualityModel
from models.quality.ridge import Equation
from models.quality.scorers import Scorer

SETTINGS = {name: f"surfaces-{name}" for name in ("wine", "equation", "view", "x", "y", "penalty")}
WINE, EQUATION, VIEW, X, Y, PENALTY = SETTINGS.values()
SLIDERS = {key: f"surfaces-{key}" for key in KEYS}
HINT = "surfaces-hint"


class Preset(Coded):
    """A wine that a button holds."""

    MEDIAN = "median"
    PAPER = "paper"
    FOUND = "found"
    MINE = "mine"


PRESETS = {f"surfaces-{each}": each for each in Preset}


class SurfaceView(Coded):
    """A way to draw an equation."""

    SPACE = "3d"
    CONTOURS = "contours"
    GALLERY = "gallery"


@dataclass(frozen=True, eq=False)
class SurfaceSettings:
    """Which equation to draw, at which of `PENALTY_STEPS`, over what and through which wine."""

    equation: Equation
    cloud: Cloud
    step: int
    view: SurfaceView
    x: int
    y: int
    held: FloatArray

    @classmethod
    def read(cls, query: Query, model: QualityModel, kind: Scorer) -> Self:
        """An axis that the equation lacks, or that is taken, falls back on its last measurement."""
        equation, cloud = model.equation(kind)
        step = int(np.abs(PENALTY_STEPS - query.number("penalty", 0, -99, 99)).argmin())
        keys = [KEYS[column] for column in equation.columns]
        x = query.choice("x", keys, keys[-1])
        others = [key for key in keys if key != x] or [key for key in KEYS if key != x]
        return cls(
            equation=equation.with_penalty(equation.penalty * 10 ** PENALTY_STEPS[step]),
            cloud=cloud,
            step=step,
            view=query.choice("view", list(SurfaceView), SurfaceView.SPACE),
            x=KEYS.index(x),
            y=KEYS.index(query.choice("y", others, others[-1])),
            held=read_held(query, cloud.median),
        )

    def adjusts(self, column: int) -> bool:
        """Whether a measurement has a slider. Either SO₂ limits the other, so both always do."""
        return column in (*self.equation.columns, FREE, TOTAL)

    def axis_options(self, taken: int | None = None) -> dict[str, str]:
        """The labels of the measurements that can be an axis, by key."""
        offered = {*self.equation.columns, self.y} - {taken}
        return {KEYS[column]: CHEMISTRY[column].name for column in sorted(offered)}


def slice_controls(chosen: SurfaceSettings, wine: WineType, kind: Scorer) -> Component:
    """The model, the axes, the held wine and the penalty."""
    axes = [
        select(X, say("surfaces.across"), chosen.axis_options(), KEYS[chosen.x]),
        select(Y, say("surfaces.up"), chosen.axis_options(chosen.x), KEYS[chosen.y]),
    ]
    first, second, *_, last = PENALTY_STEPS
    return card(
        model_choices(WINE, EQUATION, wine, kind),
        html.Div(axes, className="two-up"),
        html.H2(say("surfaces.held")),
        html.Div([button(id, each.label) for id, each in PRESETS.items()], className="two-up"),
        html.Div(id=HINT, className="field-message", role="status"),
        html.Div([_slider(chosen, column) for column in range(len(KEYS))], className="sliders"),
        slider(
            PENALTY,
            say("surfaces.penalty"),
            first,
            last,
            second - first,
            PENALTY_STEPS[chosen.step],
        ),
    )


def slider_range(cloud: Cloud, column: int) -> tuple[float, float, float]:
    """The least value, the greatest and the step of a measurement's slider."""
    decimals = CHEMISTRY[column].decimals
    return round(cloud.low[column], decimals), round(cloud.high[column], decimals), 10.0**-decimals


def is_median(model: QualityModel, held: FloatArray) -> bool:
    """Whether the held wine is the page's example: the median of either equation's wines."""
    return any(np.allclose(held, each.cloud.median, 1e-7) for each in model.backgrounds.values())


def at_median(model: QualityModel, held: FloatArray) -> BoolArray:
    """Which held values are the example's. A wine that comes with gaps has those in them."""
    medians = np.array([each.cloud.median for each in model.backgrounds.values()])
    return np.logical_or.reduce(np.isclose(held, medians, 1e-7))


def readouts(model: QualityModel, held: FloatArray) -> list[str]:
    """Each held value as it is scored, marked where it is the example's."""
    amounts = (
        f"{format_value(each, value)} {each.unit}".rstrip()
        for each, value in zip(CHEMISTRY, held, strict=True)
    )
    return [
        say("surfaces.median_value", amount=amount) if marked else amount
        for amount, marked in zip(amounts, at_median(model, held), strict=True)
    ]


def _slider(chosen: SurfaceSettings, column: int) -> Component:
    id, label = SLIDERS[KEYS[column]], CHEMISTRY[column].name
    control = slider(id, label, *slider_range(chosen.cloud, column), chosen.held[column])
    return html.Div(control, id=f"{id}-row", hidden=not chosen.adjusts(column))


def read_held(query: Query, default: FloatArray) -> FloatArray:
    """The held wine in some settings."""
    pairs = zip(CHEMISTRY, default, strict=True)
    return np.array([query.number(each.key, value, *each.bounds) for each, value in pairs])
