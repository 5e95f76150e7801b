"""The quality paper's description of the red wines: its sections 3 and 4."""

from collections.abc import Iterator

import numpy as np

from data.chemistry import CHEMISTRY, KEYS
from data.dataset import Dataset
from models.explore.describe import correlations, summary, variance_inflation
from models.explore.inference import Anova, Outcome, fit_distributions, published_anova
from models.explore.transforms import Shape, Transform, Transformed, published_levene
from models.papers.figures import UNEXPLAINED, Finding, compare

_MEANS = {"fixed_acidity": "8.32", "total_sulfur_dioxide": "46.47", "alcohol": "10.42"}
_WITH_SCORE = {"alcohol": "0.48", "volatile_acidity": "-0.39"}
_VIF = ("7.77", "1.95", "3.13", "1.81", "1.67", "1.52", "2.19", "6.34", "3.33", "1.48", "3.03")
_ANOVA = {"fixed_acidity": "3126.21", "volatile_acidity": "60979.24", "alcohol": "20494.88"}
_KOLMOGOROV = ("0.25", "0.24", "0.25", "0.25", "0.49")
# Shapiro-Wilk W; skewness, then of the logarithm; kurtosis, likewise; Levene's W.
_SHAPES = {
    "volatile_acidity": ("0.974", "0.67", "0.27", "1.22", "0.18", "236.01"),
    "residual_sugar": ("0.566", "4.54", "2.25", "28.52", "7.15", "242.66"),
    "total_sulfur_dioxide": ("0.873", "1.51", "-0.04", "3.79", "-0.69", "1616.09"),
}
_WEIBULL = (
    "A three-parameter fit comes near the paper's figure, but leaves no room for the lowest score; "
    "ours has the two parameters of the paper's formula."
)


def findings(wines: Dataset) -> Iterator[Finding]:
    """Tables 2 to 7, and the tests in the text."""
    scores = wines.labels.astype(float)
    columns = dict(zip(KEYS, wines.values.T, strict=True))
    labels = {each.key: each.label for each in CHEMISTRY}
    for key, printed in _MEANS.items():
        yield compare(f"Table 2: mean, {labels[key]}", printed, summary(columns[key])[0])
    mean, deviation, *_ = summary(scores)
    yield compare("Table 4: mean score", "5.64", mean)
    yield compare("Table 4: standard deviation of the score", "0.81", deviation)
    for key, printed in _WITH_SCORE.items():
        r = correlations(np.column_stack([columns[key], scores]))[0, 1]
        yield compare(f"Figure 2: correlation with the score, {labels[key]}", printed, r)
    for key, printed, inflation in zip(KEYS, _VIF, variance_inflation(wines.values), strict=True):
        why = "The same formula gives the table's largest values; we have not found the cause."
        yield compare(f"Table 3: VIF, {labels[key]}", printed, inflation, why)
    for key, printed in _ANOVA.items():
        yield compare(
            f"Section 3.4.7: ANOVA F, {labels[key]}",
            printed,
            Anova.of(columns[key], scores).fisher.statistic,
            "Ours compares the score groups; comparing the measurement's column with the score "
            f"column gives {published_anova(columns[key], scores).statistic:.2f}.",
        )
    normality = Outcome.of("shapiro", scores).statistic
    yield compare("Section 3.5.2: Shapiro-Wilk W of the score", "0.86", normality)
    for fit, printed in zip(fit_distributions(scores, scores[:1]), _KOLMOGOROV, strict=True):
        figure = f"Section 3.5.2: Kolmogorov-Smirnov D, {fit.name}"
        why = _WEIBULL if fit.name == "Weibull" else UNEXPLAINED
        yield compare(figure, printed, fit.kolmogorov.statistic, why)
    for key, row in _SHAPES.items():
        before = Shape.of(columns[key], scores)
        after = Shape.of(Transformed.of(columns[key], Transform.LOG).values, scores)
        ours = {
            "Section 3.4.5: Shapiro-Wilk W": before.shapiro.statistic,
            "Table 5: skewness": before.skewness,
            "Table 5: skewness of the logarithm": after.skewness,
            "Table 5: kurtosis": before.kurtosis,
            "Table 5: kurtosis of the logarithm": after.kurtosis,
            "Table 7: Levene's W against its logarithm": published_levene(columns[key]).statistic,
        }
        for (figure, value), printed in zip(ours.items(), row, strict=True):
            yield compare(f"{figure}, {labels[key]}", printed, value)
