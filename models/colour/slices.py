"""Planes through a colour, as outlines that any plotting library can draw."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from data.lab import Lab
from data.styles import STYLES
from models.colour.model import ColourModel, firmness
from models.colour.style_model import ROSE
from models.colour.verdict import CLEAR_OF_ROSE, Verdict
from models.contours import level_lines, region_outlines

A_AND_B = (1, 2)
PLANES = (A_AND_B, (1, 0), (2, 0))
"""The (x, y) coordinates of the a*b*, L*a* and L*b* planes."""
_GRID = 56


@dataclass(frozen=True, eq=False)
class Slice:
    """One plane. Outlines and lines are (n, 2) points, with a row of NaN between pieces.

    The borderline region is all that is in range: draw it first, and the firm styles over it.
    """

    axes: tuple[int, int]
    limits: FloatArray
    regions: dict[Verdict, FloatArray]
    edge_of_rose: FloatArray
    boundary: FloatArray
    margins: FloatArray


def view(model: ColourModel, colours: FloatArray) -> FloatArray:
    """Axis limits, (2, 3), that frame where the styles meet and contain these (n, 3) colours."""
    pale = model.percentiles[:ROSE].reshape(-1, 3)
    points = np.vstack([pale, model.typical(STYLES[ROSE]), colours])
    low, high = points.min(axis=0), points.max(axis=0)
    padding = 0.18 * (high - low) + 0.1
    return np.array([low - padding, high + padding])


def slices(
    model: ColourModel, colour: Lab, planes: Sequence[tuple[int, int]] = PLANES
) -> tuple[Slice, ...]:
    """These planes through a colour."""
    limits = view(model, np.array([colour]))
    return tuple(slice_through(model, colour, axes, limits) for axes in planes)


def slice_through(
    model: ColourModel, colour: Lab, axes: tuple[int, int], limits: FloatArray
) -> Slice:
    """The model's verdicts on one plane through a colour, within the limits of `view`."""
    xs, ys = (_grid_line(model, limits[:, axis], axis) for axis in axes)
    grid = np.full((len(ys), len(xs), 3), colour, dtype=float)
    grid[..., axes[0]], grid[..., axes[1]] = xs, ys[:, None]
    colours = grid.reshape(-1, 3)
    decisions = model.svm.decision_on_plane(np.array(colour), axes, xs, ys)
    probabilities, reach, margins = model.fields(colours)
    in_range = margins.min(axis=0)
    firm = np.minimum(firmness(probabilities, reach, decisions.ravel()), in_range)
    fields = {Verdict.BORDERLINE: in_range} | dict(zip(map(Verdict, STYLES), firm, strict=True))
    # Neither the SVM's answer nor a probability is given out of range, so neither are their lines.
    answered, rose = (
        np.ma.masked_array(field.ravel(), in_range < 0).reshape(decisions.shape)
        for field in (decisions, probabilities[ROSE])
    )
    return Slice(
        axes=axes,
        limits=limits[:, axes],
        regions={
            verdict: region_outlines(xs, ys, field.reshape(decisions.shape))
            for verdict, field in fields.items()
        },
        edge_of_rose=level_lines(xs, ys, rose, [CLEAR_OF_ROSE]),
        boundary=level_lines(xs, ys, answered, [0]),
        margins=level_lines(xs, ys, answered, [-1, 1]),
    )


def _grid_line(model: ColourModel, limits: FloatArray, axis: int) -> FloatArray:
    """Positions along an axis, which stay dense among the pale wines however wide the view is."""
    low, high = model.range.pale_box()[:, axis]
    centre, width = (low + high) / 2, (high - low) / 3
    start, stop = np.arcsinh((limits - centre) / width)
    return centre + width * np.sinh(np.linspace(start, stop, _GRID))
