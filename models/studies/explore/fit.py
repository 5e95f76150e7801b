"""Running the explorer's tests."""

from typing import Any

import numpy as np
from scipy import stats

from data.arrays import FloatArray
from data.dataset import Dataset
from data.messages import Message
from models.family import Fit, Progress, TrainingSettings
from models.studies.explore import results
from models.studies.explore.describe import standardised
from models.studies.explore.subject import PublicSet, subjects
from models.studies.explore.transforms import Transform

# Each distribution, and what is held fixed. With a free location, the Weibull fit stops at a curve
# that leaves no room for the lowest score.
_DISTRIBUTIONS: dict[str, tuple[Any, dict[str, float]]] = {
    "Normal": (stats.norm, {}),
    "Log-normal": (stats.lognorm, {"floc": 0}),
    "Weibull": (stats.weibull_min, {"floc": 0}),
    "Gamma": (stats.gamma, {}),
    "Exponential": (stats.expon, {}),
}


def fit(wines: Dataset, settings: TrainingSettings, progress: Progress) -> Fit[results.Exploration]:
    """Test every public data set. `wines` must be the reference table."""
    public, tested = subjects(wines), {}
    for done, (name, subject) in enumerate(public.items()):
        progress(done / len(public), Message("step.testing", wines=subject.name))
        tested[name] = run_tests(subject)
    return Fit(results.Exploration(tested), {})


def run_tests(subject: PublicSet) -> results.SubjectTests:
    """The tests of every measurement, and of the score if there is one."""
    measurements = tuple(_measurement(column, subject) for column in subject.wines.values.T)
    return results.SubjectTests(measurements, _score(subject) if subject.scored else None)


def _measurement(column: FloatArray, subject: PublicSet) -> results.MeasurementTests:
    groups = [column[rows] for rows in subject.groups.values()]
    within = sum(len(group) * group.var() for group in groups) / len(column)
    fisher, kruskal = _outcome(stats.f_oneway(*groups)), _outcome(stats.kruskal(*groups))
    positive = column + Transform.BOX_COX.shift(column)
    power = float(stats.boxcox_normmax(positive / np.median(positive), method="mle"))
    return results.MeasurementTests(
        results.Anova(fisher, kruskal, explained=float(1 - within / column.var())),
        power,
        before=_shape(column, subject),
        after={each: _shape(each.apply(column, power), subject) for each in Transform},
    )


def _shape(column: FloatArray, subject: PublicSet) -> results.Shape:
    z = standardised(column)
    levene = stats.levene(*(z[rows] for rows in subject.groups.values()))
    tests = _outcome(stats.shapiro(z)), _outcome(levene)
    return results.Shape(float(stats.skew(z)), float(stats.kurtosis(z)), *tests)


def _score(subject: PublicSet) -> results.ScoreTests:
    *columns, scores = subject.columns
    grid = np.linspace(scores.min() - 0.5, scores.max() + 0.5, 140)
    return results.ScoreTests(
        grid,
        tuple(_distribution(name, scores, grid) for name in _DISTRIBUTIONS),
        _outcome(stats.shapiro(scores)),
        tuple(float(stats.f_oneway(column, scores).statistic) for column in columns),
        tuple(float(stats.levene(column, np.log1p(column)).statistic) for column in columns),
    )


def _distribution(name: str, scores: FloatArray, grid: FloatArray) -> results.DistributionFit:
    family, fixed = _DISTRIBUTIONS[name]
    parameters = family.fit(scores, **fixed)
    names, fitted = ("shape", "location", "scale")[-len(parameters) :], family(*parameters)
    return results.DistributionFit(
        name,
        dict(zip(names, map(float, parameters), strict=True)),
        fitted.pdf(grid),
        _outcome(stats.kstest(scores, fitted.cdf)),
        _anderson_darling(np.sort(scores), fitted),
    )


def _anderson_darling(ordered: FloatArray, fitted: Any) -> float:
    """A² for any distribution; infinite if it leaves no room for the least or greatest value."""
    weights = np.arange(1, 2 * len(ordered), 2)
    logs = fitted.logcdf(ordered) + fitted.logsf(ordered[::-1])
    return float(-len(ordered) - np.mean(weights * logs))


def _outcome(result: Any) -> results.Significance:
    return results.Significance(float(result.statistic), float(result.pvalue))
