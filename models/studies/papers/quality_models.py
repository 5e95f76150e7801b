"""The quality paper's models of the red wines: its sections 6 to 9."""

from collections.abc import Iterator

import numpy as np

from data.chemistry import CHEMISTRY, KEYS
from data.combining import subset
from data.dataset import Dataset
from data.messages import Message
from models.quality.grid import search_grid
from models.quality.paper import Published, publish, trials
from models.quality.papers_wine import AS_PRINTED, papers_wine
from models.quality.protocol import paper_split, rmse, transform
from models.studies.ensemble import ComparisonSettings
from models.studies.ensemble.fit_comparison import on_paper_split
from models.studies.ensemble.learners import Learner
from models.studies.ensemble.published import TABLE_14
from models.studies.papers.figures import Finding, compare, compare_unstated, of

# RMSE and accuracy, in the order of `trials`.
_TABLE_13 = {
    Message("table_13.linear"): ("0.6731", "0.5844"),
    Message("table_13.ridge"): ("0.6801", "0.5750"),
    Message("table_13.linear_2"): ("0.6778", "0.5875"),
    Message("table_13.ridge_2"): ("0.6614", "0.6000"),
    Message("table_13.linear_3"): ("0.8023", "0.5594"),
    Message("table_13.ridge_3"): ("0.6778", "0.5875"),
    Message("table_13.best_subset"): ("0.6801", "0.6031"),
}
_TABLE_12 = ("0.0897", "0.1011", "-0.0101", "0.0710", "-0.0080", "-0.0168", "0.8735")
_LEAST_SQUARES = (Learner.LINEAR, Learner.COMPONENTS)
_NO_SETTINGS = Message("why.no_settings")
_DEFAULTS = Message("why.defaults")


def findings(wines: Dataset) -> Iterator[Finding]:
    """Tables 12 to 14, the wine that would score 10, and R²."""
    published = publish(wines)
    equation = published.equation
    yield compare(Message("figure.quality.intercept"), "-0.0591", equation.intercept)
    linear = zip(equation.columns, _TABLE_12, equation.coefficients, strict=False)
    for column, printed, coefficient in linear:
        yield compare(
            of(Message("figure.quality.linear_term"), CHEMISTRY[column].message),
            printed,
            coefficient,
        )
    for (name, row), trial in zip(_TABLE_13.items(), trials(wines, equation), strict=True):
        yield compare(of(Message("figure.quality.table_13_rmse"), name), row[0], trial.rounded_rmse)
        yield compare(of(Message("figure.quality.table_13_accuracy"), name), row[1], trial.accuracy)
    yield from _table_14(wines)

    yield from _grid(published)
    wine = papers_wine()
    figure = Message("figure.quality.score_proposed_wine")
    yield compare(
        figure, "10.000000", wine.score, Message("why.logged_twice", score=wine.logged_twice)
    )
    figure = Message("figure.quality.wine_raised_5_logarithms_taken_twice")
    why = Message("why.rounded")
    yield compare(figure, "10.3362", wine.perturbed, why)
    test = subset(wines, paper_split(len(wines))[1])
    yield compare(
        Message("figure.quality.r_test_part"),
        "-0.0636",
        1 - rmse(equation.predict(test.values), test.labels) ** 2 / np.var(test.labels),
        Message("why.positive_r2"),
    )


def _grid(published: Published) -> Iterator[Finding]:
    """The grid's lowest point over 10, which is what the paper says that its wine is."""
    found = search_grid(published.equation, published.cloud, 10)
    assert found.closest is not None
    point = transform(found.closest)
    why = Message("why.other_point", passing=found.passing, possible=found.possible)
    for key, printed in AS_PRINTED.items():
        column = KEYS.index(key)
        figure = of(Message("figure.quality.grid_point"), CHEMISTRY[column].message)
        yield compare(figure, f"{printed:.4f}", point[column], why)


def _table_14(wines: Dataset) -> Iterator[Finding]:
    for name, printed in TABLE_14.items():
        if name == Learner.RIDGE:  # It is the last row of Table 13.
            continue
        ours = on_paper_split(name, wines, ComparisonSettings().seed)
        judge, why = (
            (compare, _NO_SETTINGS) if name in _LEAST_SQUARES else (compare_unstated, _DEFAULTS)
        )
        yield judge(
            of(Message("figure.quality.table_14_rmse"), name), printed.rmse, ours.rmse.value, why
        )
        yield judge(
            of(Message("figure.quality.table_14_accuracy"), name),
            printed.accuracy,
            ours.accuracy.value,
            why,
        )
