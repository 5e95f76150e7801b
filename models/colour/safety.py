"""How safe a colour is: the room that it has to spare, or the colour that it should aim for."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray
from data.columnar import Columnar
from data.lab import LAB, Lab, delta_e2000
from data.messages import Message, say
from models.colour.advice import aims
from models.colour.checks import Checks
from models.colour.model import ColourModel

_AT_ONCE = 256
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
        if self.margin == 0:
            return say("spare.none_to_rose" if self.towards_rose else "spare.none_to_range")
        step = self.margin * np.divide(self.direction, np.linalg.norm(self.direction))
        e00 = np.floor(100 * delta_e2000(self.colour, Lab(*(self.colour + step)))) / 100
        code = "spare.to_rose" if self.towards_rose else "spare.to_range"
        return say(code, margin=self.margin, e00=e00)


def to_spare(margin: float, towards_rose: bool) -> Message:
    """A margin in short. It says so if what ends it is not rosé."""
    return Message("blend.spare" if towards_rose else "blend.spare_to_range", margin=margin)


@dataclass(frozen=True)
class Advice:
    """The clear colour that one at risk should `aim` for."""

    colour: Lab
    aim: Lab

    @property
    def steps(self) -> list[Message]:
        """The changes that lead there, red first."""
        changes = [(LAB[at].label, self.aim[at] - self.colour[at]) for at in (1, 0, 2)]
        return [
            Message("advice.higher" if change > 0 else "advice.lower", name=label, by=abs(change))
            for label, change in changes
            if round(change, 2)
        ]

    @property
    def sentence(self) -> str:
        """The steps and the aim."""
        return say("advice.aim", steps=self.steps, aim=self.aim.text)


@dataclass(frozen=True, eq=False)
class Safeties(Columnar):
    """A row a colour. Iterating gives each as a `Spare`, an `Advice` or None.

    `margins` is NaN unless the colour is clear. `aims`, (n, 3), is NaN unless it is at risk.
    """

    colours: FloatArray
    margins: FloatArray
    directions: FloatArray
    towards_rose: BoolArray
    aims: FloatArray

    def __iter__(self) -> Iterator[Spare | Advice | None]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, row: int) -> Spare | Advice | None:
        colour, direction, aim = (
            Lab(*column[row].tolist()) for column in (self.colours, self.directions, self.aims)
        )
        if (margin := float(self.margins[row])) == margin:
            return Spare(colour, margin, direction, bool(self.towards_rose[row]))
        return Advice(colour, aim) if aim.L == aim.L else None


def safeties(
    model: ColourModel,
    checks: Checks,
    certain: BoolArray | bool = True,
    errors: FloatArray | None = None,
) -> Safeties:
    """The margin of each clear colour and advice for each at risk.

    One that is out of range, or not `certain`, gets neither. Both allow for the `errors` of
    estimates, and one that only its error keeps from being clear needs a scan, not advice.
    """
    colours, clear, region = checks.colours, checks.clear_of_rose, model.clear_region
    margins, towards_rose = np.full(len(colours), np.nan), np.zeros(len(colours), dtype=bool)
    errors = np.zeros(len(colours)) if errors is None else errors
    directions, found = np.full((2, *colours.shape), np.nan)
    for rows in _parts(clear & certain):
        margins[rows], directions[rows], towards_rose[rows] = region.exits(colours[rows])
    for rows in _parts(checks.at_risk & certain):
        found[rows] = aims(region, colours[rows], errors[rows])
    margins = (np.floor(100 * margins) - np.rint(100 * errors)) / 100
    return Safeties(colours, margins, directions, towards_rose, found)


def _parts(marked: BoolArray) -> list[IntArray]:
    (rows,) = marked.nonzero()
    return [rows[start : start + _AT_ONCE] for start in range(0, len(rows), _AT_ONCE)]
