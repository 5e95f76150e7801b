"""Tests of a measurement or of the score. SciPy is slow to import, so each imports it when run."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from data.arrays import FloatArray

# SciPy's name for each distribution, and what is held fixed. With a free location, the Weibull
# fit stops at a curve that leaves no room for the lowest score.
_DISTRIBUTIONS: dict[str, tuple[str, dict[str, float]]] = {
    "Normal": ("norm", {}),
    "Log-normal": ("lognorm", {"floc": 0}),
    "Weibull": ("weibull_min", {"floc": 0}),
    "Gamma": ("gamma", {}),
    "Exponential": ("expon", {}),
}


class Outcome(NamedTuple):
    """A test's statistic and its p-value."""

    statistic: float
    p: float

    @classmethod
    def of(cls, test: str, *arguments: Any) -> Self:
        """Run the test of this name in `scipy.stats`."""
        from scipy import stats

        result = getattr(stats, test)(*arguments)
        return cls(float(result.statistic), float(result.pvalue))


@dataclass(frozen=True)
class Anova:
    """Whether a measurement differs between groups, and the share of its variance that they hold.

    Kruskal-Wallis asks the same of ranks, and so assumes no normal distribution.
    """

    fisher: Outcome
    kruskal: Outcome
    explained: float

    @classmethod
    def of(cls, column: FloatArray, labels: NDArray[Any]) -> Self:
        """One-way, with a group for each label."""
        groups = split(column, labels)
        within = sum(len(group) * group.var() for group in groups) / len(column)
        tests = Outcome.of("f_oneway", *groups), Outcome.of("kruskal", *groups)
        return cls(*tests, explained=float(1 - within / column.var()))


@dataclass(frozen=True, eq=False)
class DistributionFit:
    """A distribution fitted by maximum likelihood, its density on a grid, and its two tests."""

    name: str
    parameters: dict[str, float]
    density: FloatArray
    kolmogorov: Outcome
    anderson: float


def split(column: FloatArray, labels: NDArray[Any]) -> list[FloatArray]:
    """The values of each label, in the labels' sorted order."""
    return [column[labels == label] for label in np.unique(labels)]


def published_anova(column: FloatArray, scores: FloatArray) -> Outcome:
    """The paper's ANOVA, whose two groups are the measurement's column and the score column."""
    return Outcome.of("f_oneway", column, scores)


def fit_distributions(scores: FloatArray, grid: FloatArray) -> list[DistributionFit]:
    """The paper's five distributions."""
    from scipy import stats

    fits = []
    for name, (scipy_name, fixed) in _DISTRIBUTIONS.items():
        family = getattr(stats, scipy_name)
        parameters = family.fit(scores, **fixed)
        fitted = family(*parameters)
        names = ("shape", "location", "scale")[-len(parameters) :]
        fits.append(
            DistributionFit(
                name,
                dict(zip(names, map(float, parameters), strict=True)),
                fitted.pdf(grid),
                Outcome.of("kstest", scores, fitted.cdf),
                _anderson_darling(np.sort(scores), fitted),
            )
        )
    return fits


def _anderson_darling(ordered: FloatArray, fitted: Any) -> float:
    """A² for any distribution; infinite if it leaves no room for the least or greatest value."""
    weights = np.arange(1, 2 * len(ordered), 2)
    logs = fitted.logcdf(ordered) + fitted.logsf(ordered[::-1])
    return float(-len(ordered) - np.mean(weights * logs))
