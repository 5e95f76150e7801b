"""How safe a colour is: the room that it has to spare, or the colour that it should aim for."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray
from data.lab import LAB, Lab, delta_e2000
from data.messages.numbers import format_number
from models.colour.advice import aims
from models.colour.checks import Checks
from models.colour.model import ColourModel
from models.colour.verdict import Check

_AT_ONCE = 32
"""Keeps the matrices of colours by edge points in the processor's cache."""


@dataclass(frozen=True)
class Spare:
    """The `margin` of a clear colour in ΔE*ab, and the direction in which it ends."""

    colour: Lab
    margin: float
    direction: Lab
    towards_rose: bool

    @property
    def sentence(self) -> str:
        """The margin in words. It is rounded down, so that it never promises too much."""
        edge = "stops being clear of rosé" if self.towards_rose else "leaves the model's range"
        if self.margin == 0:
            return f"It has next to nothing to spare before it {edge}."
        step = self.margin * np.divide(self.direction, np.linalg.norm(self.direction))
        e00 = np.floor(100 * delta_e2000(self.colour, Lab(*(self.colour + step)))) / 100
        return f"It has ΔE*ab {self.margin:.2f} (ΔE00 {e00:.2f}) to spare before it {edge}."


@dataclass(frozen=True)
class Advice:
    """The clear colour that one at risk should `aim` for."""

    colour: Lab
    aim: Lab

    @property
    def sentence(self) -> str:
        """The aim, and the changes that lead there, red first."""
        changes = [(LAB[at].label, self.aim[at] - self.colour[at]) for at in (1, 0, 2)]
        steps = ", ".join(
            f"{label} {'higher' if change > 0 else 'lower'} by {format_number(abs(change), 2)}"
            for label, change in changes
            if round(change, 2)
        )
        return f"To clear it, take red out: {steps}. Aim for {self.aim.text}."


@dataclass(frozen=True, eq=False)
class Safeties:
    """A row a colour. Iterating gives each as a `Spare`, an `Advice` or None.

    `margins` is NaN unless the colour is clear. `aims`, (n, 3), is NaN unless it is at risk.
    """

    colours: FloatArray
    margins: FloatArray
    directions: FloatArray
    towards_rose: BoolArray
    aims: FloatArray

    def __iter__(self) -> Iterator[Spare | Advice | None]:
        columns = (column.tolist() for column in vars(self).values())
        for colour, margin, direction, towards_rose, aim in zip(*columns, strict=True):
            if margin == margin:
                yield Spare(Lab(*colour), margin, Lab(*direction), towards_rose)
            else:
                yield Advice(Lab(*colour), Lab(*aim)) if aim[0] == aim[0] else None


def safeties(model: ColourModel, checks: Checks) -> Safeties:
    """The margin of each clear colour and advice for each at risk. Out of range gets neither."""
    colours, clear, region = checks.colours, checks.clear_of_rose, model.clear_region
    margins, towards_rose = np.full(len(colours), np.nan), np.zeros(len(colours), dtype=bool)
    directions, found = np.full((2, *colours.shape), np.nan)
    for rows in _parts(clear, _AT_ONCE):
        margins[rows], directions[rows], towards_rose[rows] = region.exits(colours[rows])
    for rows in _parts(checks.in_range & ~clear, 8 * _AT_ONCE):
        found[rows] = aims(region, colours[rows])
    return Safeties(colours, np.floor(100 * margins) / 100, directions, towards_rose, found)


def safety(model: ColourModel, check: Check) -> Spare | Advice | None:
    """`safeties` for one colour."""
    (found,) = safeties(model, model.check_all(np.array([check.colour], dtype=float)))
    return found


def _parts(marked: BoolArray, size: int) -> list[IntArray]:
    (rows,) = marked.nonzero()
    return [rows[start : start + size] for start in range(0, len(rows), size)]
