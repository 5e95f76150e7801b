"""The paper's protocol: split 70/30, tune by five-fold grid search, test the best setting."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.preprocessing import RobustScaler

from data.arrays import BoolArray, FloatArray, IntArray
from models.studies.colour import learners
from models.studies.colour.grids import GRIDS, PUBLISHED
from models.studies.colour.results import Pipeline, PipelineResult, Setting, confusion

_FOLDS = 5
_LEARNERS = {
    Pipeline.LOGISTIC: learners.logistic,
    Pipeline.SVM: learners.svm,
    Pipeline.SPECTRAL_SVM: learners.svm,
    Pipeline.BOOSTING: learners.boosting,
}


@dataclass(frozen=True, eq=False)
class PipelineSearch:
    """One pipeline on (n, d) values."""

    pipeline: Pipeline
    values: FloatArray
    is_blanc: BoolArray

    def run(self, seeds: Sequence[int], report: Callable[[float], None]) -> PipelineResult:
        """Tune and test on the split of each seed, reporting the share done after each fold."""
        grid, folds_done = GRIDS[self.pipeline], itertools.count(1)
        accuracies, confusions, leaks = [], [], []
        for train, test in map(self.split, seeds):
            folds = []
            for fold in self.fold_accuracies(train, grid):
                folds.append(fold)
                report(next(folds_done) / (_FOLDS * len(seeds)))
            accuracies.append(np.mean(folds, axis=0))
            best = grid[int(accuracies[-1].argmax())]
            confusions.append(self.test(train, test, best))
            if self._scales:
                leaks.append(self._leak_test(train))
        return PipelineResult(
            self.pipeline,
            len(self.values),
            grid,
            np.array(accuracies),
            np.array(confusions),
            np.array(leaks) if leaks else None,
        )

    def split(self, seed: int) -> tuple[IntArray, IntArray]:
        """The rows of the training part and of the test part."""
        return train_test_split(np.arange(len(self.values)), test_size=0.3, random_state=seed)

    def fold_accuracies(
        self, rows: IntArray, grid: Sequence[Setting], *, leak: bool = False
    ) -> Iterator[FloatArray]:
        """Each setting's accuracy, a fold of these rows at a time. A `leak` scales on all wines."""
        for train, test in StratifiedKFold(_FOLDS).split(rows, self.is_blanc[rows]):
            answers = self._answers(rows[train], rows[test], grid, leak)
            yield (answers == self.is_blanc[rows[test]]).mean(axis=1)

    def test(self, train: IntArray, test: IntArray, setting: Setting) -> IntArray:
        """The confusion matrix of one setting on the test part."""
        return confusion(self.is_blanc[test], self._answers(train, test, [setting], leak=False)[0])

    def _leak_test(self, rows: IntArray) -> list[float]:
        """At the paper's setting, since a tuned one would favour the side that it was tuned on."""
        fixed = [PUBLISHED[self.pipeline]]
        return [
            float(np.mean(list(self.fold_accuracies(rows, fixed, leak=leak))))
            for leak in (False, True)
        ]

    @property
    def _scales(self) -> bool:
        return self.pipeline is not Pipeline.BOOSTING

    def _answers(
        self, train: IntArray, test: IntArray, grid: Sequence[Setting], leak: bool
    ) -> BoolArray:
        values = self.values
        if self._scales:
            values = RobustScaler().fit(values if leak else values[train]).transform(values)
        return _LEARNERS[self.pipeline](values[train], self.is_blanc[train], values[test], grid)
