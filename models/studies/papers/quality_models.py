"""The quality paper's models of the red wines: its sections 6 to 9."""

from collections.abc import Iterator

import numpy as np

from data.chemistry import CHEMISTRY
from data.dataset import Dataset
from models.quality.paper import publish, trials
from models.quality.papers_wine import papers_wine
from models.quality.protocol import paper_split, rmse, take
from models.studies.ensemble import ComparisonSettings
from models.studies.ensemble.fit_comparison import on_paper_split
from models.studies.ensemble.published import RIDGE, TABLE_14
from models.studies.papers.figures import Finding, compare, compare_unstated

# RMSE and accuracy, in the order of `trials`.
_TABLE_13 = {
    "linear": ("0.6731", "0.5844"),
    "ridge": ("0.6801", "0.5750"),
    "linear, degree 2": ("0.6778", "0.5875"),
    "ridge, degree 2": ("0.6614", "0.6000"),
    "linear, degree 3": ("0.8023", "0.5594"),
    "ridge, degree 3": ("0.6778", "0.5875"),
    "best subset": ("0.6801", "0.6031"),
}
_TABLE_12 = ("0.0897", "0.1011", "-0.0101", "0.0710", "-0.0080", "-0.0168", "0.8735")
_LEAST_SQUARES = ("Linear regression", "Principal components")
_NO_SETTINGS = "Least squares has no settings, so the data was prepared in a way that we missed."
_DEFAULTS = "The paper gives no settings for this model; ours are the library's defaults."
_TWICE = (
    "The printed wine is already in logarithms; taking them again gives {:.2f}, and ours takes "
    "them once."
)


def findings(wines: Dataset) -> Iterator[Finding]:
    """Tables 12 to 14, the wine that would score 10, and R²."""
    equation = publish(wines).equation
    yield compare("Table 12: intercept", "-0.0591", equation.intercept)
    linear = zip(equation.columns, _TABLE_12, equation.coefficients, strict=False)
    for column, printed, coefficient in linear:
        yield compare(f"Table 12: linear term, {CHEMISTRY[column].label}", printed, coefficient)
    for (name, row), trial in zip(_TABLE_13.items(), trials(wines, equation), strict=True):
        yield compare(f"Table 13: RMSE, {name}", row[0], trial.rounded_rmse)
        yield compare(f"Table 13: accuracy, {name}", row[1], trial.accuracy)
    yield from _table_14(wines)

    wine = papers_wine()
    figure = "Section 8: score of the proposed wine"
    yield compare(figure, "10.000000", wine.score, _TWICE.format(wine.logged_twice))
    figure = "Section 9.1.1: that wine raised by 5 %, logarithms taken twice"
    why = "The paper's figure follows from Table 12's coefficients as rounded; ours are unrounded."
    yield compare(figure, "10.3362", wine.perturbed, why)
    test = take(wines, paper_split(len(wines))[1])
    yield compare(
        "Section 9.1.1: R² on the test part",
        "-0.0636",
        1 - rmse(equation.predict(test.values), test.labels) ** 2 / np.var(test.labels),
        "Table 12's equation predicts better than the mean score does, so its R² is positive.",
    )


def _table_14(wines: Dataset) -> Iterator[Finding]:
    for name, printed in TABLE_14.items():
        if name == RIDGE:  # It is the last row of Table 13.
            continue
        ours = on_paper_split(name, wines, ComparisonSettings().seed)
        judge, why = (
            (compare, _NO_SETTINGS) if name in _LEAST_SQUARES else (compare_unstated, _DEFAULTS)
        )
        yield judge(f"Table 14: RMSE, {name}", printed.rmse, ours.rmse.value, why)
        yield judge(f"Table 14: accuracy, {name}", printed.accuracy, ours.accuracy.value, why)
