"""The red wine that the paper says would score 10, and how it came by that score."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from data.arrays import FloatArray
from data.chemistry import KEYS
from data.wine_quality import WineType, load_wine_quality
from models.quality.paper import publish
from models.quality.protocol import untransform
from models.quality.region import Region

PERTURBATION = 0.05
AS_PRINTED = {
    "fixed_acidity": 2.8273,
    "residual_sugar": 1.3624,
    "free_sulfur_dioxide": 3.4472,
    "total_sulfur_dioxide": 2.3597,
    "pH": 3.0222,
    "sulphates": 1.0944,
    "alcohol": 14.9,
}


@dataclass(frozen=True, eq=False)
class PapersWine:
    """`values` are in lab units, with NaN for the four measurements that the paper leaves out.

    `completed` gives those their likeliest values. The printed numbers are already transformed:
    `logged_twice` is their score if they are transformed again, and `perturbed` is that score after
    they are raised by 5 %.
    """

    values: FloatArray
    completed: FloatArray
    score: float
    logged_twice: float
    perturbed: float


@cache
def papers_wine() -> PapersWine:
    """Scored by the paper's equation on the public red wines, whichever model is active."""
    printed = np.array([AS_PRINTED.get(key, np.nan) for key in KEYS])
    readings = np.array([untransform(printed), printed, printed * (1 + PERTURBATION)])
    published = publish(load_wine_quality(WineType.RED))
    cloud, scores = published.cloud, published.equation.predict(np.nan_to_num(readings))
    completed = Region(cloud, cloud.low, cloud.high).completed(readings[0])
    return PapersWine(readings[0], completed, *scores.tolist())
