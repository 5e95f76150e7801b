"""Panels of assays: what they cost, how well they do, and which to run."""

from collections.abc import Mapping

from dash.development.base_component import Component

from components import figure as fig
from components.blocks import answer, figures
from components.cultivar.words import WIDE_LEGEND, assay_names, counted, dollars, listed
from components.table import Column, table
from data.arrays import FloatArray
from data.messages.numbers import format_percent
from models.cultivar.model import CultivarModel
from models.cultivar.panels import Recommendation

Panel = tuple[int, ...]
RECOMMENDED, YOURS = "Recommended", "Your panel"
_MARKERS = {
    RECOMMENDED: {"symbol": "star", "size": 16, "color": fig.ACCENT},
    YOURS: {"symbol": "circle-open", "size": 17, "color": fig.INK, "line": {"width": 2}},
    "The paper's five": {"symbol": "diamond", "size": 10, "color": fig.series_colour(1)},
}


def advice(model: CultivarModel, best: Recommendation, prices: FloatArray) -> Component:
    """The panel of least expected cost."""
    return answer(
        f"Run {counted(len(best.panel), 'assay')}, for {dollars(best.price)} a wine",
        f"{listed(assay_names(model, best.panel))}: of {len(model.catalogue.panels):,} panels, "
        "this costs least once its mistakes are paid for. The best of so many is partly lucky, "
        "so expect the first figure, measured on wines that had no say in the choice.",
        figures(
            {
                "Accuracy to expect": format_percent(best.fair_accuracy, 1),
                "On the wines it was chosen by": format_percent(best.accuracy, 1),
                "Saved on each wine": dollars(prices.sum() - best.price),
            }
        ),
        tone="good",
    )


def trade_off(
    model: CultivarModel, panels: Mapping[str, Panel], prices: FloatArray, title: str
) -> fig.Figure:
    """Accuracy against price, for the L1 path, the best panels and the named ones."""
    catalogue, path = model.catalogue, model.path
    frontier = catalogue.frontier(prices)
    hover = {"hovertemplate": "%{x}: %{y} %"}
    curves: list[fig.Trace] = [
        {
            "name": "Best found",
            "x": fig.rounded(catalogue.panels[frontier] @ prices, 2),
            "y": fig.rounded(100 * catalogue.accuracies[frontier], 1),
            "mode": "lines",
            "line": {"color": fig.MUTED, "dash": "dot", "shape": "hv", "width": 1.5},
        },
        {
            "name": "L1, as C grows",
            "x": fig.rounded(path.usage @ prices, 2),
            "y": fig.rounded(100 * path.accuracy, 1),
            "mode": "lines",
            "line": {"color": fig.POSITIVE},
        },
    ]
    points: list[fig.Trace] = [
        {
            "name": name,
            "x": [round(float(prices[list(panel)].sum()), 2)],
            "y": [round(100 * model.scorer.accuracy(panel), 1)],
            "mode": "markers",
            "marker": _MARKERS[name],
            "cliponaxis": False,
        }
        for name, panel in panels.items()
        if name in _MARKERS
    ]
    lowest = min(catalogue.accuracies[frontier[0]], *map(model.scorer.accuracy, panels.values()))
    return fig.figure(
        [trace | hover for trace in (*curves, *points)],
        xaxis=fig.axis(title, rangemode="tozero"),
        yaxis=fig.axis("Accuracy (%)", range=[round(100 * lowest) - 2, 101]),
        legend=WIDE_LEGEND,
    )


def panel_table(
    model: CultivarModel, panels: Mapping[str, Panel], prices: FloatArray, mistake_cost: float
) -> Component:
    """Each named panel's price, accuracy and cost in all."""
    rows = []
    for name, panel in panels.items():
        price, accuracy = prices[list(panel)].sum(), model.scorer.accuracy(panel)
        rows.append(
            [name, len(panel), price, 100 * accuracy, price + mistake_cost * (1 - accuracy)]
        )
    numbers = [Column("Assays", 0), Column("Price ($)", 2), Column("Accuracy (%)", 1)]
    return table(
        "Panels compared",
        ["Panel", *numbers, Column("With mistakes ($)", 2)],
        rows,
        f"For one wine, by {model.protocol} of the model that identifies wines here.",
    )
