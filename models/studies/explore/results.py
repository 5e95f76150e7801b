"""The outcomes of the explorer's tests. They hold no wine's values."""

from dataclasses import dataclass

from data.arrays import FloatArray
from models.studies.explore.transforms import Transform


@dataclass(frozen=True)
class Significance:
    """A test's statistic and its p-value."""

    statistic: float
    p: float


@dataclass(frozen=True)
class Anova:
    """Whether a measurement differs between groups, and the share of its variance that they hold.

    Kruskal-Wallis asks the same of ranks, and so assumes no normal distribution.
    """

    fisher: Significance
    kruskal: Significance
    explained: float


@dataclass(frozen=True)
class Shape:
    """How far a column is from normal, and from having the same spread in every group.

    Skewness and excess kurtosis are the plain moments, and Levene's test is about the medians.
    """

    skewness: float
    kurtosis: float
    shapiro: Significance
    levene: Significance


@dataclass(frozen=True)
class MeasurementTests:
    """One measurement's tests, as it is and after each transform. `power` is its Box-Cox λ."""

    anova: Anova
    power: float
    before: Shape
    after: dict[Transform, Shape]


@dataclass(frozen=True, eq=False)
class DistributionFit:
    """A distribution fitted by maximum likelihood, its density on a grid, and its two tests."""

    name: str
    parameters: dict[str, float]
    density: FloatArray
    kolmogorov: Significance
    anderson: float


@dataclass(frozen=True, eq=False)
class ScoreTests:
    """What only scored wines have: fits on `grid`, and two tests as the paper does them.

    The groups of its ANOVA are a measurement's column and the score column; those of its Levene
    test are a column and its own logarithm. Each has a statistic for every measurement.
    """

    grid: FloatArray
    fits: tuple[DistributionFit, ...]
    shapiro: Significance
    published_anova: tuple[float, ...]
    published_levene: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class SubjectTests:
    """The tests of one data set."""

    measurements: tuple[MeasurementTests, ...]
    score: ScoreTests | None


@dataclass(frozen=True, eq=False)
class Exploration:
    """The tests of every public data set, by its name in `subject.subjects`."""

    subjects: dict[str, SubjectTests]
