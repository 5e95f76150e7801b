"""The answer for one wine: its cultivar, the evidence, and what to measure next."""

import numpy as np
from dash import html
from dash.development.base_component import Component

from components import figure as fig
from components.blocks import answer, chances, folded, note
from components.controls import action_button
from components.cultivar import forms
from components.cultivar.words import (
    assay_names,
    labels,
    listed,
    money,
    named_axis,
    only_among,
    rows_height,
)
from components.graph import graph
from components.table import table
from data.arrays import FloatArray
from data.messages import Message, say
from data.messages.numbers import format_number
from data.wording import both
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
    model: CultivarModel, values: FloatArray, findings: Findings, prices: FloatArray, currency: str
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
        stop = Message("identify.stop", confidence=CONFIDENCE)
        saving = Message("identify.saving", amount=money(saved, currency))
        reason = str(both(stop, saving) if saved else stop)
        return answer(say("identify.this_is", cultivar=label), reason, chances, limit, tone="good")
    if certainty is Certainty.UNDECIDED:
        reason = say("identify.all_in", confidence=CONFIDENCE)
        return answer(label, reason, chances, limit, tone="caution")
    assay = model.measurements[following]
    focus = forms.SCRIPT.action("enterAssay", column=int(following))
    advice = say(
        "identify.best_value",
        assay=assay.name,
        price=money(prices[following], currency),
        confidence=CONFIDENCE,
    )
    return answer(
        say("identify.measure_next", so_far=label, assay=assay.name)
        if measured.any()
        else say("identify.start_with", assay=assay.name),
        advice,
        chances if measured.any() else None,
        html.Div(action_button(say("identify.enter", assay=assay.name), focus, "primary")),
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
    return graph(
        "identify-evidence",
        say("identify.evidence"),
        fig.figure(
            bars,
            xaxis={
                "title": {
                    "text": f"← {labels(model.classes)[second]} · {labels(model.classes)[first]} →"
                },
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
        note=say("identify.evidence_note", one=model.classes[first], other=model.classes[second]),
    )


def offers(
    model: CultivarModel, findings: Findings, prices: FloatArray, currency: str
) -> Component | None:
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
        "text": [money(price, currency) for price in prices[order]],
        "textposition": "outside",
        "cliponaxis": False,
        "hovertemplate": say("identify.bits", bits="%{x}") + "<extra></extra>",
        "marker": {"color": [fig.ACCENT, *[fig.faded(fig.MUTED, 0.4)] * len(order)]},
    }
    names = named_axis(assay_names(model, order), downwards=True)
    return graph(
        "identify-offers",
        say("identify.offers"),
        fig.figure(
            [bars], xaxis=fig.axis(say("identify.information")), yaxis=names, margin={"r": 44}
        ),
        height_rem=rows_height(len(order)),
        note=say("identify.offers_note"),
    )


def method(bundle: Bundle[CultivarModel]) -> Component:
    """The folded method, with the active model's own figures."""
    model, metrics = bundle.model, bundle.manifest.metrics
    means, spreads = model.identifier.typical()
    typical = [
        [each.title, *(f"{each.format(m)} ± {each.format(s)}" for m, s in zip(*pair, strict=True))]
        for each, *pair in zip(model.measurements, means.T, spreads.T, strict=True)
    ]
    return folded(
        say("identify.method"),
        say("identify.method.model"),
        say(
            "identify.method.accuracy",
            protocol=model.protocol,
            adaptive=metrics["adaptive_accuracy"],
            assays=metrics["adaptive_assays"],
            together=metrics["accuracy"],
        ),
        say("identify.method.unlike", share=metrics["called_unlike"]),
        table(say("identify.typical"), [say("column.assay"), *model.classes], typical),
    )


def _why_unlike(model: CultivarModel, values: FloatArray) -> str:
    means, spreads = model.identifier.typical()
    odd = np.flatnonzero((np.abs(values - means) > 3 * spreads).all(axis=0))
    cause = (
        Message("identify.far_from_all", assays=listed(assay_names(model, odd)))
        if len(odd)
        else Message("identify.odd_together")
    )
    return str(both(cause, Message("identify.check_values")))


def _chances(model: CultivarModel, probabilities: FloatArray) -> Component:
    likeliest = np.sort(np.argsort(-probabilities)[:_MOST_CHANCES])
    return chances((model.classes[k], probabilities[k], fig.series_colour(k)) for k in likeliest)


def _factor(decades: float) -> str:
    if abs(decades) > np.log10(_LONGEST_BAR):
        return f">{_LONGEST_BAR}×"
    return f"{format_number(10 ** abs(decades), int(abs(decades) < 1))}×"
