"""How far to believe a composition that a search found."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from data.dataset import Dataset
from data.messages import Message, say
from data.wine_quality import WineType
from models.quality.cloud import Cloud
from models.quality.model import QualityModel
from models.quality.papers_wine import PERTURBATION
from models.quality.scorers import Scorer
from models.quality.search import Composition


@dataclass(frozen=True, eq=False)
class RealWine:
    """A training wine, with the score that tasters gave it."""

    name: str
    values: FloatArray
    score: float


@dataclass(frozen=True, eq=False)
class Appraisal:
    """A composition with the searched equation's score and 90 % interval.

    `perturbed` is that score with every value 5 % lower, and 5 % higher. `share_nearer` is the
    share of real wines that are nearer to their centre. `nearest` is empty if they are private.
    """

    label: Message
    values: FloatArray
    score: float
    low: float
    high: float
    perturbed: tuple[float, float]
    others: dict[Scorer, float]
    distance: float
    share_nearer: float
    nearest: list[RealWine]


def appraise(
    model: QualityModel, kind: Scorer, compositions: Sequence[Composition], wines: Dataset | None
) -> list[Appraisal]:
    """Each composition that the equation of this kind gave, in the same order."""
    equation, cloud = model.equation(kind)
    values = np.array([composition.values for composition in compositions])
    estimates, distances = model.scorers.estimates(values), cloud.distance(values)
    lower, higher = (equation.predict(values * (1 + sign * PERTURBATION)) for sign in (-1, 1))
    nearest = nearest_wines(wines, cloud, values) if wines else [[] for _ in values]
    return [
        Appraisal(
            label=composition.label,
            values=composition.values,
            score=estimates[kind].score[row],
            low=estimates[kind].low[row],
            high=estimates[kind].high[row],
            perturbed=(lower[row], higher[row]),
            others={other: estimates[other].score[row] for other in Scorer if other is not kind},
            distance=distances[row],
            share_nearer=cloud.share_within(distances[row]),
            nearest=nearest[row],
        )
        for row, composition in enumerate(compositions)
    ]


def no_promise(model: QualityModel, wine: WineType) -> Message:
    """What stands beside every result of a search."""
    return Message("search.no_promise", wine=wine, top=model.top_score)


def nearest_wines(
    wines: Dataset, cloud: Cloud, values: FloatArray, count: int = 3
) -> list[list[RealWine]]:
    """For each of (n, 11) wines, the nearest different real ones, in standard deviations."""
    known = cloud.standardise(wines.values)[:, cloud.columns]
    nearest = []
    for gaps in (known - point for point in cloud.standardise(values)[:, cloud.columns]):
        rows = np.unique(np.vecdot(gaps, gaps), return_index=True)[1][:count]
        nearest.append([_real_wine(wines, row) for row in rows.tolist()])
    return nearest


def _real_wine(wines: Dataset, row: int) -> RealWine:
    name = wines.names[row] if wines.names else say("name.wine", number=row + 1)
    return RealWine(name, wines.values[row], float(wines.labels[row]))
