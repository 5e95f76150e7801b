"""What the study found. It holds scores and counts, and no wine of the reference table."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray
from data.messages import Coded
from models.colour.svm import GaussianSvm
from models.trees import Trees

Setting = dict[str, Any]
"""One point of a grid, by scikit-learn's or XGBoost's parameter names."""


class Pipeline(Coded):
    """The paper's four."""

    LOGISTIC = "logistic"
    SVM = "svm"
    SPECTRAL_SVM = "spectral_svm"
    BOOSTING = "xgboost"


@dataclass(frozen=True, eq=False)
class PipelineResult:
    """One pipeline over r splits and a grid of g settings.

    `grid_accuracy` (r, g) is five-fold accuracy within the training part, whose best setting is
    then tested. `confusions` (r, 2, 2) is the test part's truth by answer, blanc de noir second.
    `leak` (r, 2) is five-fold accuracy at the paper's setting, with scaling fitted inside each
    fold and on all wines beforehand; it is None where nothing is scaled.
    """

    pipeline: Pipeline
    wines: int
    grid: tuple[Setting, ...]
    grid_accuracy: FloatArray
    confusions: IntArray
    leak: FloatArray | None
    simulated: bool = False

    @property
    def tuned_accuracy(self) -> FloatArray:
        """The best five-fold accuracy of each split, which tuning has made optimistic."""
        return self.grid_accuracy.max(axis=1)

    @property
    def test_accuracy(self) -> FloatArray:
        """Each split's accuracy on the wines that tuning never saw."""
        return accuracy(self.confusions)

    @property
    def test_f1(self) -> FloatArray:
        """Each split's F1 for blanc de noir."""
        return f1(self.confusions)

    def scores(self, **fixed: object) -> list[tuple[Setting, float]]:
        """Each setting that has these parameters, with its five-fold accuracy over all splits."""
        means = zip(self.grid, self.grid_accuracy.mean(axis=0).tolist(), strict=True)
        return [(setting, mean) for setting, mean in means if fixed.items() <= setting.items()]

    def best_setting(self, **fixed: object) -> Setting:
        """The best of the settings that have these parameters."""
        return max(self.scores(**fixed), key=lambda score: score[1])[0]


@dataclass(frozen=True, eq=False)
class VerdictEvidence:
    """Our verdict in cross-validation.

    `calibration` has a row a bin: mean probability given, share that came true, and count.
    `by_probability` and `by_margin` have a row a threshold: the share of wines called firm, and
    the share of those that are wrong, for our rule and for the SVM's margin alone.
    """

    firm: float
    firm_wrong: float
    svm_wrong: float
    calibration: FloatArray
    by_probability: FloatArray
    by_margin: FloatArray


@dataclass(frozen=True, eq=False)
class SpectralModels:
    """The two spectral pipelines, fitted on all of a lab's own spectra."""

    svm: GaussianSvm
    boosting: Trees

    def answers(self, spectra: FloatArray) -> dict[Pipeline, BoolArray]:
        """Whether each calls (n, 401) transmittances at 10 mm a blanc de noir."""
        return {
            Pipeline.SPECTRAL_SVM: self.svm.decision(spectra) > 0,
            Pipeline.BOOSTING: self.boosting.predict(spectra)[:, -1] > 0.5,
        }


@dataclass(frozen=True, eq=False)
class ColourStudy:
    """`spectral_models` is None unless the spectra were real: simulated ones back no answer."""

    outcomes: tuple[PipelineResult, ...]
    verdict: VerdictEvidence
    spectral_models: SpectralModels | None


def confusion(truth: BoolArray, answers: BoolArray) -> IntArray:
    """Counts of truth by answer: (2, 2)."""
    return np.bincount(2 * truth + answers, minlength=4).reshape(2, 2)


def accuracy(confusions: IntArray) -> FloatArray:
    """The share right in each of (r, 2, 2) confusion matrices."""
    return confusions.trace(axis1=1, axis2=2) / confusions.sum(axis=(1, 2))


def f1(confusions: IntArray) -> FloatArray:
    """2 TP / (2 TP + FP + FN) in each of (r, 2, 2) confusion matrices."""
    hits = 2 * confusions[:, 1, 1]
    return hits / np.maximum(hits + confusions[:, 0, 1] + confusions[:, 1, 0], 1)
