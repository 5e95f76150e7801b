"""The paper's two L*a*b* models with its own parameters, untuned."""

import numpy as np

from data.arrays import IntArray
from data.dataset import Dataset
from data.styles import Style
from models.studies.colour.grids import PUBLISHED
from models.studies.colour.results import Pipeline
from models.studies.colour.search import PipelineSearch


def fixed_parameter_scores(wines: Dataset, splits: int = 100) -> dict[Pipeline, IntArray]:
    """Each split's confusion matrix, (splits, 2, 2), for `results.accuracy` and `results.f1`."""
    scores = {}
    for pipeline in (Pipeline.LOGISTIC, Pipeline.SVM):
        setting = PUBLISHED[pipeline]
        trial = PipelineSearch(pipeline, wines.values, wines.labels == Style.BLANC_DE_NOIR)
        scores[pipeline] = np.array([trial.test(*trial.split(n), setting) for n in range(splits)])
    return scores
