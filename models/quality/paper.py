"""The paper's own procedure, on any scored wines: its equations, and its choice among them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray, IntArray
from data.combining import subset
from data.dataset import Dataset
from models.quality.cloud import Cloud
from models.quality.protocol import Split, paper_metrics, paper_split, rmse, transform
from models.quality.ridge import EVERY_COLUMN, Equation, Sums, expand
from models.quality.subsets import SUBSETS, split_scores


@dataclass(frozen=True, eq=False)
class Published:
    """The chosen equation, the wines that it was fitted on, and every subset's test figures."""

    equation: Equation
    cloud: Cloud
    accuracies: FloatArray
    errors: FloatArray


@dataclass(frozen=True)
class Table13Row:
    """A row of the paper's Table 13. `grouped_rmse` is ours: unrounded, duplicates together."""

    degree: int
    penalty: float
    size: int
    accuracy: float
    rounded_rmse: float
    grouped_rmse: float | None


def publish(wines: Dataset, penalty: float = 1, seed: int = 42) -> Published:
    """The ridge equation of degree 2 on the subset that does best on the test part (Table 12)."""
    split = paper_split(len(wines), seed)
    accuracies, errors = split_scores(wines, split, penalty)
    columns, training = SUBSETS[rank_subsets(errors, accuracies)[0]], subset(wines, split[0])
    equation = Equation.fit(training, 2, penalty, columns)
    return Published(equation, Cloud.of(training.values, columns), accuracies, errors)


def rank_subsets(errors: FloatArray, accuracies: FloatArray | None = None) -> IntArray:
    """Places in `SUBSETS`, best first: by any accuracy, then by error, then the smaller subset."""
    return np.lexsort([errors] if accuracies is None else [errors, -accuracies])


def trials(
    wines: Dataset, chosen: Equation, seed: int = 42, folds: Sequence[Split] = ()
) -> tuple[Table13Row, ...]:
    """Least squares and ridge at degrees 1 to 3, and last the chosen subset's equation."""
    plans = [(d, penalty, EVERY_COLUMN) for d in (1, 2, 3) for penalty in (0, chosen.penalty)]
    split, scores, found = paper_split(len(wines), seed), wines.labels.astype(float), []
    for degree, penalty, columns in [*plans, (2, chosen.penalty, chosen.columns)]:
        points = transform(wines.values)[:, columns]
        if penalty == 0:  # The same fit in exact arithmetic, and one that floats can find.
            points = (points - points.mean(axis=0)) / points.std(axis=0)
        features = expand(points, degree)
        accuracy, error = paper_metrics(_test(features, scores, split, penalty), scores[split[1]])
        grouped = grouped_error(features, scores, folds, penalty) if folds else None
        found.append(
            Table13Row(degree, penalty, len(columns), float(accuracy), float(error), grouped)
        )
    return tuple(found)


def grouped_error(
    features: FloatArray, scores: FloatArray, folds: Sequence[Split], penalty: float
) -> float:
    """The unrounded RMSE of a ridge regression over the test parts of these folds."""
    predicted = np.concatenate([_test(features, scores, fold, penalty) for fold in folds])
    return float(rmse(predicted, np.concatenate([scores[test] for _, test in folds])))


def _test(features: FloatArray, scores: FloatArray, split: Split, penalty: float) -> FloatArray:
    train, test = split
    sums = Sums.of(features[train], scores[train])
    return sums.mean_score + (features[test] - sums.means) @ sums.solve(penalty)
