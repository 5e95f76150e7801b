"""What an L1 penalty keeps at one value of C, beside what L2 does."""

import numpy as np
from dash.development.base_component import Component

from components import figure as fig
from components.blocks import answer, figures
from components.cultivar.words import assay_labels, assay_names, listed
from components.table import Column, table
from data.arrays import FloatArray
from data.messages import say
from data.messages.numbers import format_by_spec, format_number, format_percent
from models.cultivar.logistic import Method, kept
from models.cultivar.model import Study

_COLOURED = 7
_KNEE = 0.4  # The weight axis is linear within this of zero, and logarithmic far outside it.
_TICKS = np.array([-50, -20, -10, -5, -2, -1, -0.5, 0, 0.5, 1, 2, 5, 10, 20, 50])


def summary(model: Study, place: int) -> Component:
    """How many assays this C needs, and how well they do."""
    fit, total = model.path.l1[place], len(model.measurements)
    used = kept(fit.weights)
    needed, skipped = used.any(axis=1).sum(), np.flatnonzero(~used.any(axis=1))
    mean, names = used.sum(axis=0).mean(), listed(assay_names(model, skipped), most=5)
    if not needed:
        detail = say("sparsity.all_zero")
    elif len(skipped):
        detail = say("sparsity.can_skip", mean=mean, assays=names)
    else:
        detail = say("sparsity.cannot_skip", mean=mean)
    return answer(
        say("sparsity.keeps", needed=needed, count=total),
        detail,
        figures(
            {
                say("sparsity.cross_validated"): format_percent(model.path.accuracy[place], 1),
                say("sparsity.test_at_once"): format_percent(fit.test.accuracy, 1),
                say("cultivar.test_yes_or_no"): format_percent(fit.test.binary_accuracy.mean(), 1),
            }
        ),
    )


def path_figures(model: Study, cultivar: int, place: int) -> list[fig.Figure]:
    """One cultivar's weights against C, under L1 and under L2, on one scale."""
    l1 = np.array([fit.weights[:-1, cultivar] for fit in model.path.l1])
    l2 = model.path.l2[:, :-1, cultivar]
    first_kept = np.argsort(-(l1 != 0).sum(axis=0), kind="stable")[:_COLOURED].tolist()
    reach = 1.05 * float(_squeezed(max(np.abs(l1).max(), np.abs(l2).max(), 0.5)))
    return [_path(model, weights, place, first_kept, reach) for weights in (l1, l2)]


def comparison(model: Study, place: int) -> Component:
    """The paper's table of L1 against no penalty, at this C."""
    free, fit = model.fits[Method.UNPENALISED], model.path.l1[place]
    counts, total = kept(fit.weights).sum(axis=0), len(model.measurements)
    shares = [part.binary_accuracy for part in (free.train, fit.train, free.test, fit.test)]
    numbers = np.column_stack([100 * np.transpose(shares), counts, 100 * (1 - counts / total)])
    rows = [
        [name, *numbers[cultivar], _strongest(model, place, cultivar)]
        for cultivar, name in enumerate(model.classes)
    ]
    titles = [
        say("sparsity.train_free"),
        say("sparsity.train_l1"),
        say("sparsity.test_free"),
        say("sparsity.test_l1"),
    ]
    columns = [*(Column(title, 2) for title in titles), Column(say("sparsity.kept"), 1)]
    return table(
        say("sparsity.comparison"),
        [
            say("classroom.class"),
            *columns,
            Column(say("sparsity.share_zeroed"), 1),
            say("sparsity.largest"),
        ],
        [*rows, [say("column.mean"), *numbers.mean(axis=0), None]],
        say("sparsity.comparison_note"),
    )


def shrinkage(model: Study, cultivar: int, place: int) -> Component:
    """One cultivar's weights with and without a penalty."""
    free, l1 = model.fits[Method.UNPENALISED].weights, model.path.l1[place].weights
    others = np.column_stack([each[:, cultivar] for each in (free, model.path.l2[place])])
    return table(
        say("sparsity.weights_for", cultivar=model.classes[cultivar]),
        [
            say("column.measurement"),
            *(
                Column(title, 2)
                for title in (say("sparsity.no_penalty"), Method.L2.label, Method.L1.label)
            ),
        ],
        [
            [
                each.name,
                *others[assay],
                l1[assay, cultivar] if kept(l1)[assay, cultivar] else say("sparsity.zeroed"),
            ]
            for assay, each in enumerate(model.measurements)
        ],
    )


def _path(
    model: Study, weights: FloatArray, place: int, coloured: list[int], reach: float
) -> fig.Figure:
    heights, decades = _squeezed(weights), np.log10(model.path.Cs)
    names = assay_labels(model)
    colours = [
        fig.series_colour(coloured.index(assay)) if assay in coloured else fig.faded(fig.MUTED, 0.5)
        for assay in range(len(model.measurements))
    ]
    lines = [
        {
            "mode": "lines",
            "x0": decades[0],
            "dx": decades[1] - decades[0],
            "y": fig.rounded(heights[:, assay], 2),
            "line": {"color": colours[assay], "width": 2.2 if assay in coloured else 1},
            "hoverinfo": "skip",
        }
        for assay in range(len(model.measurements))
    ]
    here, alive = float(decades[place]), np.flatnonzero(weights[place])
    dots = {
        "mode": "markers",
        "x": [here] * len(alive),
        "y": fig.rounded(heights[place, alive], 2),
        "marker": {"color": [colours[assay] for assay in alive], "size": 8},
        "hoverinfo": "text",
        "text": [f"{names[assay]}: {format_number(weights[place, assay], 2)}" for assay in alive],
    }
    named = sorted(set(coloured) & set(alive), key=lambda assay: heights[place, assay])
    side = 1 if place < 0.6 * len(decades) else -1
    labels = [
        {
            "text": names[assay],
            "x": here,
            "y": round(float(heights[place, assay]), 2),
            "ax": 26 * side,
            "ay": round(float(height), 2),
            "ayref": "y",
            "xanchor": "left" if side > 0 else "right",
            "arrowhead": 0,
            "arrowwidth": 1,
            "arrowcolor": colours[assay],
            "bordercolor": colours[assay],
            "bgcolor": fig.faded(fig.SURFACE, 0.9),
            "font": {"color": fig.INK},
        }
        for assay, height in zip(named, _apart(heights[place, named], reach), strict=True)
    ]
    whole = np.arange(round(decades[0]), round(decades[-1]) + 1)
    return fig.figure(
        [*lines, dots],
        xaxis=fig.axis(
            say("sparsity.c_axis"),
            tickvals=whole.tolist(),
            ticktext=[format_by_spec(10.0**power, "g") for power in whole],
            range=[decades[0] - 0.05, decades[-1] + 0.05],
            zeroline=False,
        ),
        yaxis=fig.axis(
            say("weights.weight"),
            tickvals=fig.rounded(_squeezed(_TICKS)),
            ticktext=[format_by_spec(tick, "g") for tick in _TICKS],
            range=[-reach, reach],
        ),
        shapes=[fig.upright(here, color=fig.INK, width=1) | {"layer": "below"}],
        annotations=labels,
        showlegend=False,
    )


def _squeezed(weights: FloatArray | float) -> FloatArray:
    return np.arcsinh(np.divide(weights, _KNEE))


def _apart(heights: FloatArray, reach: float) -> FloatArray:
    """Places for labels, near these rising heights, that neither overlap nor leave the axis."""
    if not len(heights):
        return heights
    steps = 0.17 * reach * np.arange(len(heights))
    pushed_up = np.maximum.accumulate(heights - steps)
    pushed_down = np.minimum.accumulate((heights - steps)[::-1])[::-1]
    return np.clip((pushed_up + pushed_down) / 2, -0.92 * reach, 0.92 * reach - steps[-1]) + steps


def _strongest(model: Study, place: int, cultivar: int) -> str | None:
    fit = model.path.l1[place]
    for assay in fit.strongest(cultivar, 1):
        weight = format_number(fit.weights[assay, cultivar], 2, signed=True)
        return f"{model.measurements[assay].name} {weight}"
    return None
