"""The reference wines nearest to a colour."""

from dataclasses import dataclass

import numpy as np

from data.dataset import Dataset
from data.lab import Lab, delta_e76
from data.messages import say
from data.styles import Style


@dataclass(frozen=True)
class Neighbour:
    """A known wine, and its ΔE*ab from the colour."""

    name: str
    style: Style
    colour: Lab
    distance: float


def nearest_wines(wines: Dataset, colour: Lab, count: int = 5) -> list[Neighbour]:
    """The nearest wines, nearest first."""
    distances = delta_e76(wines.values, colour)
    return [
        Neighbour(
            wines.names[row] if wines.names else say("name.wine", number=row + 1),
            Style(wines.labels[row]),
            Lab(*wines.values[row]),
            distances[row],
        )
        for row in np.argsort(distances, kind="stable")[:count]
    ]
