"""An equation to read and copy, its residuals, and how its rivals did."""

from statistics import NormalDist

import numpy as np
from dash import html
from dash.development.base_component import Component

from components.blocks import columns, note
from components.controls import toolbar
from components.figure import ACCENT, INK, MUTED, Figure, Trace, axis, faded, figure, rounded
from components.graph import graph
from components.quality.settings import SCRIPT
from components.table import Column, table
from data.chemistry import CHEMISTRY
from models.quality.formula import as_spreadsheet_formula, as_text
from models.quality.model import Background, Record
from models.quality.paper import Table13Row, rank_subsets
from models.quality.ridge import Equation
from models.quality.subsets import SIZES, SUBSETS

_MOST_POINTS = 800


def equation_view(equation: Equation) -> list[Component]:
    """The equation as text, with buttons that copy it."""
    text = as_text(equation)
    versions = {
        "Copy as text": text,
        "Copy spreadsheet formula": as_spreadsheet_formula(equation),
        "Copy it with decimal commas": as_spreadsheet_formula(equation, ","),
    }
    buttons = []
    for label, version in versions.items():
        copy = SCRIPT.action("copy", text=version)
        buttons.append(html.Button(label, className="button", **copy))
    order = ", ".join(measurement.label for measurement in CHEMISTRY)
    return [
        toolbar(*buttons),
        note(f"The formula reads lab values from cells A2 to K2: {order}."),
        html.Pre(text, className="equation", tabIndex=0),
    ]


def residual_views(record: Record, *, show_wines: bool) -> Component:
    """Cross-validated residuals. Without `show_wines`, only their quantiles are drawn."""
    return columns(
        graph("surfaces-residuals", "Residuals", _residual_figure(record, show_wines)),
        graph("surfaces-qq", "Q-Q plot", _qq_figure(record)),
    )


def leaderboard(background: Background, trials: tuple[Table13Row, ...]) -> list[Component]:
    """The best subset of each size, all the subsets, and the equations of other degrees."""
    errors, accuracies = background.subset_errors, background.subset_accuracies
    ranked = rank_subsets(errors, accuracies)
    leaders = ranked[np.unique(SIZES[ranked], return_index=True)[1]]
    metrics = {"Cross-validated RMSE": errors}
    if accuracies is not None:
        metrics = {"Test accuracy": accuracies, "Rounded test RMSE": errors}
    title, values = next(iter(metrics.items()))
    spread = SIZES + 0.6 * (np.arange(len(SIZES)) % 13 / 12 - 0.5)
    every: Trace = {"x": rounded(spread, 2), "y": rounded(values), "name": "Every subset"}
    every |= {"mode": "markers", "marker": {"size": 3, "color": faded(MUTED, 0.45)}}
    best: Trace = {
        "x": SIZES[leaders],
        "y": rounded(values[leaders], 4),
        "name": "Best of its size",
    }
    chosen: Trace = {"x": SIZES[ranked[:1]], "y": rounded(values[ranked[:1]], 4), "name": "Chosen"}
    chosen |= {"mode": "markers", "marker": {"symbol": "star", "size": 15, "color": INK}}
    traces = [every | {"hoverinfo": "skip"}, best | {"line": {"color": ACCENT}}, chosen]
    picture = figure(traces, xaxis=axis("Measurements used", dtick=1), yaxis=axis(title))
    return [
        graph("surfaces-subsets", f"All {len(SUBSETS):,} subsets", picture),
        table(
            "The best subset of each size",
            ["Size", "Measurements", *(Column(name, 4) for name in metrics)],
            [(SIZES[i], _names(SUBSETS[i]), *(m[i] for m in metrics.values())) for i in leaders],
            note="The winner among so many is partly lucky, so these figures flatter it.",
        ),
        table(
            "Linear and ridge, degrees 1 to 3",
            ["Model", Column("Degree", 0), Column("Measurements", 0), *_TRIAL_METRICS],
            [
                (_name(t), t.degree, t.size, t.accuracy, t.rounded_rmse, t.grouped_rmse)
                for t in trials
            ],
            note="Test figures use the paper's split. The last keeps duplicates in one fold.",
        ),
    ]


_TRIAL_METRICS = [
    Column(name, 4) for name in ("Test accuracy", "Rounded test RMSE", "Cross-validated RMSE")
]


def _name(trial: Table13Row) -> str:
    return "Ridge" if trial.penalty else "Linear"


def _names(subset: tuple[int, ...]) -> str:
    return ", ".join(CHEMISTRY[column].label for column in subset)


def _residual_figure(record: Record, show_wines: bool) -> Figure:
    middles = rounded([part.mean() for part in np.array_split(record.predicted, 10)], 2)
    parts = np.array_split(record.residuals, 10)
    low, high = (rounded([np.quantile(part, q) for part in parts], 2) for q in (0.05, 0.95))
    band: Trace = {"x": middles + middles[::-1], "y": low + high[::-1], "name": "Middle 90 %"}
    band |= {"fill": "toself", "fillcolor": faded(ACCENT, 0.12), "mode": "none"}
    mean: Trace = {"x": middles, "y": rounded([part.mean() for part in parts], 2), "name": "Mean"}
    traces = [band, mean | {"line": {"color": ACCENT}}]
    if show_wines:
        some = slice(None, None, len(record.predicted) // _MOST_POINTS + 1)
        dots = {"x": rounded(record.predicted[some], 2), "y": rounded(record.residuals[some], 2)}
        marker = {"size": 4, "color": faded(MUTED, 0.4)}
        traces.insert(0, dots | {"mode": "markers", "marker": marker, "name": "Wines"})
    return figure(traces, xaxis=axis("Predicted score"), yaxis=axis("Tasters minus prediction"))


def _qq_figure(record: Record) -> Figure:
    shares = np.linspace(0.005, 0.995, 100)
    normal = NormalDist(record.residuals.mean(), record.residuals.std())
    expected = rounded([normal.inv_cdf(share) for share in shares])
    ends = [expected[0], expected[-1]]
    found = {"x": expected, "y": rounded(np.quantile(record.residuals, shares))}
    traces = [
        {"x": ends, "y": ends, "mode": "lines", "line": {"color": MUTED, "dash": "dot"}},
        found | {"mode": "markers", "marker": {"size": 5, "color": ACCENT}},
    ]
    axes = {"xaxis": axis("Quantile of a normal distribution"), "yaxis": axis("Residual")}
    return figure(traces, showlegend=False, **axes)
