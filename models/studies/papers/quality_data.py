"""The quality paper's description of the red wines: its sections 3 and 4."""

from collections.abc import Iterator

from data.chemistry import CHEMISTRY, KEYS
from data.messages import Message
from data.wine_quality import WineType
from models.studies.explore.describe import correlations, summary, variance_inflation
from models.studies.explore.fit import run_tests
from models.studies.explore.subject import PublicSet, subjects
from models.studies.explore.transforms import Transform
from models.studies.papers.figures import UNEXPLAINED, Finding, compare, of

_LABELS = {each.key: each.message for each in CHEMISTRY}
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
_WEIBULL = Message("why.weibull")


def findings() -> Iterator[Finding]:
    """Tables 2 to 7, and the tests in the text."""
    red = subjects(None)[WineType.RED]
    yield from _descriptions(red)
    tests = run_tests(red)
    assert tests.score
    for key, printed in _ANOVA.items():
        index = KEYS.index(key)
        yield compare(
            of(Message("figure.data.anova_f"), _LABELS[key]),
            printed,
            tests.measurements[index].anova.fisher.statistic,
            Message("why.anova", published_way=tests.score.published_anova[index]),
        )
    yield compare(
        Message("figure.data.shapiro_wilk_w_score"), "0.86", tests.score.shapiro.statistic
    )
    for fit, printed in zip(tests.score.fits, _KOLMOGOROV, strict=True):
        figure = of(Message("figure.data.kolmogorov_smirnov_d"), fit.name)
        why = _WEIBULL if fit.name == "Weibull" else UNEXPLAINED
        yield compare(figure, printed, fit.kolmogorov.statistic, why)
    for key, row in _SHAPES.items():
        index = KEYS.index(key)
        shapes = tests.measurements[index]
        before, after = shapes.before, shapes.after[Transform.LOG]
        ours = {
            Message("figure.data.shapiro_wilk_w"): before.shapiro.statistic,
            Message("figure.data.skewness"): before.skewness,
            Message("figure.data.skewness_logarithm"): after.skewness,
            Message("figure.data.kurtosis"): before.kurtosis,
            Message("figure.data.kurtosis_logarithm"): after.kurtosis,
            Message("figure.data.levene_w_against_logarithm"): tests.score.published_levene[index],
        }
        for (figure, value), printed in zip(ours.items(), row, strict=True):
            yield compare(of(figure, _LABELS[key]), printed, value)


def _descriptions(red: PublicSet) -> Iterator[Finding]:
    for key, printed in _MEANS.items():
        mean, *_ = summary(red.columns[KEYS.index(key)])
        yield compare(of(Message("figure.data.mean"), _LABELS[key]), printed, mean)
    mean, deviation, *_ = summary(red.columns[-1])
    yield compare(Message("figure.data.mean_score"), "5.64", mean)
    yield compare(Message("figure.data.standard_deviation_score"), "0.81", deviation)
    for key, printed in _WITH_SCORE.items():
        r = correlations(red.columns.T)[KEYS.index(key), -1]
        yield compare(of(Message("figure.data.correlation_score"), _LABELS[key]), printed, r)
    why = Message("why.vif")
    for key, printed, ours in zip(KEYS, _VIF, variance_inflation(red.wines.values), strict=True):
        yield compare(of(Message("figure.data.vif"), _LABELS[key]), printed, ours, why)
