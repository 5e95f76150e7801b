"""How safe a colour is: the room that it has to spare, or the change that it needs."""

import itertools
from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from data.lab import LAB, Lab, delta_e76, delta_e2000
from models.blanc_de_noir.model import ColourModel
from models.blanc_de_noir.style_model import sphere
from models.blanc_de_noir.verdict import Check

_STEP = 0.1
"""Advice moves in whole steps, so that the change as printed is the change that was tested."""
_DIRECTIONS = np.vstack([sphere(1500), np.eye(3), -np.eye(3)])
_CUBE = np.array(list(itertools.product(range(-4, 5), repeat=3)), dtype=float)
_UNIT_BOX = np.array(list(itertools.product(np.linspace(0, 1, 14), repeat=3)))


@dataclass(frozen=True)
class Spare:
    """The way from a clear colour to the nearest one that is not."""

    delta_e76: float
    delta_e2000: float
    towards_rose: bool

    @property
    def sentence(self) -> str:
        """The margin in words, rounded down so that it never promises too much."""
        ab, e00 = np.floor(10 * np.array([self.delta_e76, self.delta_e2000])) / 10
        edge = "stops being clear of rosé" if self.towards_rose else "leaves the model's range"
        if ab == 0:
            return f"It has less than ΔE*ab 0.1 to spare before it {edge}."
        return f"It has ΔE*ab {ab:.1f} (ΔE00 {e00:.1f}) to spare before it {edge}."


@dataclass(frozen=True)
class Advice:
    """The smallest change that makes a colour clear, and the smallest in one coordinate alone."""

    change: Lab
    single: Lab | None

    @property
    def sentence(self) -> str:
        """Both changes in words."""
        smallest = f"The smallest change that makes it clear of rosé: {_describe(self.change)}."
        if self.single in (None, self.change):
            return smallest
        return f"{smallest} In one coordinate alone: {_describe(self.single)}."


def safety(model: ColourModel, check: Check) -> Spare | Advice | None:
    """The margin of a clear wine, or advice for another. None if the model has no clear colour."""
    return _spare(model, check.colour) if check.clear_of_rose else _advise(model, check.colour)


def _spare(model: ColourModel, colour: Lab) -> Spare:
    """Grow a sphere around the colour until it touches one that is not clear."""
    inner, outer, directions = 0.0, 0.25, _DIRECTIONS
    while (clear := model.clear_of_rose(colour + outer * directions)).all():
        inner, outer = outer, 1.5 * outer
    radii = np.linspace(inner, outer, 40)[1:]
    points = (colour + radii[:, None, None] * directions[~clear]).reshape(-1, 3)
    edge = points[np.argmin(model.clear_of_rose(points))]
    in_range = model.range.margins(edge[None]).min() >= 0
    # Step back by the search's resolution, so that the margin errs on the safe side.
    distance = float(delta_e76(edge, colour))
    safe = max(0.99 * distance - (radii[1] - radii[0]), 0.0)
    last_clear = Lab(*(colour + (edge - colour) * safe / distance))
    return Spare(safe, delta_e2000(colour, last_clear), bool(in_range))


def _advise(model: ColourModel, colour: Lab) -> Advice | None:
    """Search the pale styles' whole box and the three axes, then ever finer around the best."""

    def smallest(steps: FloatArray) -> FloatArray | None:
        steps = steps[model.clear_of_rose(colour + _STEP * steps)]
        return steps[np.argmin((steps * steps).sum(axis=1))] if len(steps) else None

    low, high = (model.range.pale_box() - colour) / _STEP
    lines = [np.outer(np.arange(low[i] // 1, high[i]), np.eye(3)[i]) for i in range(3)]
    single = smallest(np.vstack(lines))
    best = smallest(np.vstack([np.rint(low + (high - low) * _UNIT_BOX), _CUBE, *lines]))
    for stride in (5, 2, 1, 1):
        if best is not None:
            best = smallest(best + stride * _CUBE)
    if best is None:
        return None
    return Advice(Lab(*(_STEP * best)), None if single is None else Lab(*(_STEP * single)))


def _describe(change: Lab) -> str:
    moves = sorted(zip(change, LAB, strict=True), key=lambda move: -abs(move[0]))
    return ", ".join(
        f"{axis.label} {'higher' if amount > 0 else 'lower'} by {abs(amount):.1f}"
        for amount, axis in moves
        if amount
    )
