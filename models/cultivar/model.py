"""Everything that the cultivar pages show, as stored in a bundle."""

from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray, IntArray
from data.dataset import Dataset
from data.errors import InputError
from data.measurements import Measurement
from data.messages import Message
from models.cultivar.identifier import Identifier
from models.cultivar.logistic import Method, OneVsRest
from models.cultivar.panels import PAPERS_FIVE, Catalogue, PanelScorer


@dataclass(frozen=True, eq=False)
class Stability:
    """How far one method's weights can be trusted.

    `low` and `high` (d, K) bound the middle 90 % of bootstrap refits. `agreement` holds, for each
    thing varied, the rank correlations of the refits' summed |weights| with the model's own.
    """

    low: FloatArray
    high: FloatArray
    agreement: dict[str, FloatArray]


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    """The L1 models and L2 weights at each C, and the L1 models' cross-validated results.

    `usage` (len(Cs), d) is the share of the folds in which any class kept a measurement.
    """

    Cs: FloatArray
    l1: tuple[OneVsRest, ...]
    l2: FloatArray
    accuracy: FloatArray
    usage: FloatArray

    def nearest(self, C: float) -> int:
        """The place of the stored C that is closest to this one."""
        return int(np.abs(np.log(self.Cs / C)).argmin())


@dataclass(frozen=True, eq=False)
class Study:
    """The paper's study of a labelled table.

    `fits` share one 80/20 split, which holds out `test_rows`; `seconds` is what each took.
    `largest_by_tolerance` is the largest unpenalised weight, by the solver's stopping tolerance.
    `logistic_accuracy` is L2 logistic regression's, cross-validated, on "all" and "five" assays.
    """

    measurements: tuple[Measurement, ...]
    classes: tuple[str, ...]
    test_rows: IntArray
    fits: dict[Method, OneVsRest]
    seconds: dict[Method, float]
    stability: dict[Method, Stability]
    largest_by_tolerance: dict[str, float]
    path: PenaltyPath
    scorer: PanelScorer
    catalogue: Catalogue
    logistic_accuracy: dict[str, float]
    repeats: int
    resamples: int

    @property
    def protocol(self) -> Message:
        """How the accuracies were measured."""
        return Message("cultivar.protocol", repeats=self.repeats)


@dataclass(frozen=True, eq=False)
class CultivarModel(Study):
    """The study of some wines, and the identifier, which is fitted on all of them."""

    identifier: Identifier

    def probe(self, values: FloatArray) -> FloatArray:
        """The probabilities from all the assays, and what each assay would add to the first."""
        first_only = np.where(np.arange(values.shape[1]) == 0, values, np.nan)
        bits = self.identifier.examine(first_only, confidence=1).bits
        return np.hstack([self.identifier.examine(values).probabilities, bits])

    def assess(self, wines: Dataset) -> dict[str, float]:
        """The share named rightly, from whichever of its measurements the wines have."""
        columns = {each.key: wines.values[:, i] for i, each in enumerate(wines.measurements)}
        if not any(each.key in columns for each in self.measurements):
            raise InputError("training.no_common_measurement")
        absent = np.full(len(wines), np.nan)
        values = np.column_stack([columns.get(each.key, absent) for each in self.measurements])
        named = self.identifier.examine(values, confidence=0).named
        right = (named >= 0) & (np.array(self.classes)[named] == wines.labels.astype(str))
        return {"accuracy": float(right.mean())}


def papers_five(measurements: tuple[Measurement, ...]) -> tuple[int, ...]:
    """The columns of the panel that the paper recommends; none unless all five are there."""
    found = tuple(i for i, each in enumerate(measurements) if each.key in PAPERS_FIVE)
    return found if len(found) == len(PAPERS_FIVE) else ()
