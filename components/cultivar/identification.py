"""The answer for one wine: its cultivar, the evidence, and what to measure next."""

import numpy as np
from dash import html
from dash.development.base_component import Component

from components import figure as fig
from components.blocks import answer, chances, folded, note
from components.cultivar import forms
from components.cultivar.words import (
    assay_names,
    dollars,
    listed,
    named_axis,
    only_among,
    rows_height,
    short,
)
from components.graph import graph
from components.table import table
from data.arrays import FloatArray
from data.messages.numbers import format_number, format_percent
from models.bundle import Bundle
from models.cultivar.identifier import (
    CERTAINTIES,
    CONFIDENCE,
    Certainty,
    Findings,
    answer_label,
    worth,
)
from models.cultivar.model import CultivarModel

_MOST_CHANCES = 4
_MOST_OFFERS = 13
_LONGEST_BAR = 1000  # A likelihood ratio.


def verdict(
    model: CultivarModel, values: FloatArray, findings: Findings, prices: FloatArray
) -> Component:
    """The cultivar, and whether to go on testing."""
    measured, following = np.isfinite(values), findings.next_assay[0]
    certainty = CERTAINTIES[findings.certainties[0]]
    label = str(answer_label(certainty, *(model.classes[at] for at in findings.likeliest[0])))
    if certainty is Certainty.UNLIKE:
        return answer(label, _why_unlike(model, values), tone="caution")
    chances, limit = _chances(model, findings.probabilities[0]), note(only_among(model))
    if certainty is Certainty.SURE:
        saved = prices[~measured].sum()
        saving = f" Skipping the other assays saves {dollars(saved)}." if saved else ""
        reason = f"It is past {format_percent(CONFIDENCE)}, so you can stop testing.{saving}"
        return answer(f"This is {label}", reason, chances, limit, tone="good")
    if certainty is Certainty.UNDECIDED:
        reason = f"Every assay is in, and no cultivar reaches {format_percent(CONFIDENCE)}."
        return answer(label, reason, chances, limit, tone="caution")
    assay = model.measurements[following]
    focus = forms.SCRIPT.action("enterAssay", column=int(following))
    advice = (
        f"Of the assays left, {assay.label} tells the most for its {dollars(prices[following])}. "
        f"Stop when one cultivar reaches {format_percent(CONFIDENCE)}."
    )
    return answer(
        f"{label}. Measure {assay.label} next" if measured.any() else f"Start with {assay.label}",
        advice,
        chances if measured.any() else None,
        html.Div(html.Button(f"Enter {assay.label}", className="button primary", **focus)),
        limit,
    )


def evidence(model: CultivarModel, values: FloatArray, findings: Findings) -> Component | None:
    """Which way each value points, between the two likeliest cultivars."""
    if findings.unlike[0] or np.isnan(values).all():
        return None
    first, second = findings.likeliest[0]
    decades = model.identifier.support(values[None], findings.probabilities)[0] / np.log(10)
    order = np.argsort(-decades)[: np.isfinite(values).sum()]
    reach = np.log10(_LONGEST_BAR)
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "x": fig.rounded(np.clip(decades[order[rows]], -reach, reach)),
            "y": np.flatnonzero(rows).tolist(),
            "text": [_factor(each) for each in decades[order[rows]]],
            "textposition": "outside",
            "width": 0.6,
            "hoverinfo": "skip",
            "marker": {"color": fig.series_colour(cultivar)},
        }
        for cultivar, rows in ((first, decades[order] >= 0), (second, decades[order] < 0))
    ]
    names = [short(model.classes[each]) for each in (first, second)]
    return graph(
        "identify-evidence",
        "What spoke for it",
        fig.figure(
            bars,
            xaxis={
                "title": {"text": "← {1} · {0} →".format(*names)},
                "range": [-2 * reach, 2 * reach],
                "tickvals": [-2, 0, 2],
                "ticktext": ["100×", "1×", "100×"],
                "tickangle": 0,
            },
            yaxis=named_axis(assay_names(model, order), downwards=True),
            barmode="overlay",
            showlegend=False,
        ),
        height_rem=4.5 + 1.6 * len(order),
        note=f"How many times likelier each value, taken alone, is in {model.classes[first]} "
        f"than in {model.classes[second]}, or the reverse.",
    )


def offers(model: CultivarModel, findings: Findings, prices: FloatArray) -> Component | None:
    """What each assay that is left would tell, best value first."""
    if findings.next_assay[0] < 0:
        return None
    bits = findings.bits[0]
    order = np.argsort(-worth(bits, prices), kind="stable")
    order = order[bits[order] > 0][:_MOST_OFFERS]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": fig.rounded(bits[order]),
        "text": [dollars(price) for price in prices[order]],
        "textposition": "outside",
        "cliponaxis": False,
        "hovertemplate": "%{x} bits<extra></extra>",
        "marker": {"color": [fig.ACCENT, *[fig.faded(fig.MUTED, 0.4)] * len(order)]},
    }
    names = named_axis(assay_names(model, order), downwards=True)
    return graph(
        "identify-offers",
        "What each further assay would tell",
        fig.figure(
            [bars], xaxis=fig.axis("Expected information (bits)"), yaxis=names, margin={"r": 44}
        ),
        height_rem=rows_height(len(order)),
        note="Best value first. One bit settles an even choice between two cultivars.",
    )


def method(bundle: Bundle[CultivarModel]) -> Component:
    """The folded method, with the active model's own figures."""
    model, metrics = bundle.model, bundle.manifest.metrics
    shares = {name: format_percent(share, 1) for name, share in metrics.items()}
    means, spreads = model.identifier.typical()
    typical = [
        [each.title, *(f"{each.format(m)} ± {each.format(s)}" for m, s in zip(*pair, strict=True))]
        for each, *pair in zip(model.measurements, means.T, spreads.T, strict=True)
    ]
    return folded(
        "How a wine is identified",
        "Each cultivar is a multivariate normal distribution, so any set of assays gives "
        "probabilities, with no guess at the missing ones. The next assay is the one with the most "
        "expected information for its price, given the values so far.",
        f"In {model.protocol}, choosing assays this way at equal prices named "
        f"{shares['adaptive_accuracy']} of the wines rightly with "
        f"{format_number(metrics['adaptive_assays'], 2)} assays a wine. All the assays together "
        f"named {shares['accuracy']}. A wine called unlike every cultivar counts as wrong. The "
        "covariance rule was chosen on the UCI wines, so its figures for them are a little "
        "optimistic.",
        "A wine is unlike the cultivars when it lies further from each than all but one in 10 000 "
        f"of its wines should. That befell {shares['called_unlike']} of the held-out wines. A "
        "foreign wine that resembles a known cultivar passes as that one, the more easily the "
        "fewer assays it has had.",
        table("Typical values (mean ± standard deviation)", ["Assay", *model.classes], typical),
    )


def _why_unlike(model: CultivarModel, values: FloatArray) -> str:
    means, spreads = model.identifier.typical()
    odd = np.flatnonzero((np.abs(values - means) > 3 * spreads).all(axis=0))
    cause = (
        f"Far from every one of them: {listed(assay_names(model, odd))}."
        if len(odd)
        else "Each value fits some cultivar, but none has them together."
    )
    advice = "Check the values and their units. If they are right, it may be another cultivar."
    return f"{cause} {advice}"


def _chances(model: CultivarModel, probabilities: FloatArray) -> Component:
    likeliest = np.sort(np.argsort(-probabilities)[:_MOST_CHANCES])
    return chances((model.classes[k], probabilities[k], fig.series_colour(k)) for k in likeliest)


def _factor(decades: float) -> str:
    if abs(decades) > np.log10(_LONGEST_BAR):
        return f">{_LONGEST_BAR}×"
    return f"{10 ** abs(decades):.{1 if abs(decades) < 1 else 0}f}×"
