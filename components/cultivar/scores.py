"""What the weights say in words, how well each model does, and how stable it is."""

from collections.abc import Sequence

import numpy as np
from dash import html
from dash.development.base_component import Component

from components.blocks import answer, card, figures, folded, note
from components.confusion import confusion_matrix
from components.cultivar.words import assay_names, listed
from components.figure import series_colour
from components.notice import notice
from components.table import Column, table
from data.arrays import FloatArray
from data.messages import Message, say
from data.messages.numbers import format_number, format_percent
from data.wording import both
from models.cultivar.logistic import ClassResults, Method, importance
from models.cultivar.model import Study


def summary(model: Study, method: Method, cultivars: Sequence[int]) -> Component:
    """The leading measurements, and each cultivar's top three."""
    fit = model.fits[method]
    leaders = [assay for assay in fit.ranking[:3] if importance(fit.weights)[assay] > 0]
    names = listed(assay_names(model, leaders))
    signatures = [_signature(model, method, cultivar) for cultivar in cultivars]
    return answer(
        say("weights.leaders", assays=names) if leaders else say("weights.none_kept"),
        html.Div(signatures, className="signatures"),
        figures(
            {
                say("weights.test_accuracy", cultivars=len(model.classes)): _percent(
                    fit.test.accuracy
                ),
                say("weights.mean_accuracy"): _percent(fit.test.binary_accuracy.mean()),
            }
        ),
    )


def arbitrary_sizes(model: Study) -> Component | None:
    """Why unpenalised weights mean little, where that is so."""
    separable = np.flatnonzero(model.fits[Method.UNPENALISED].train.binary_accuracy == 1)
    if not len(separable):
        return None
    why = (
        Message("weights.all_separable")
        if len(separable) == len(model.classes)
        else Message("weights.separable", cultivars=listed(model.classes[k] for k in separable))
    )
    largest = model.largest_by_tolerance
    sizes = listed(format_number(size, 1) for size in largest.values())
    proof = Message("weights.by_tolerance", tolerances=listed(largest), sizes=sizes)
    return notice(str(both(why, proof)), tone="caution")


def confusion_matrices(model: Study, cultivars: Sequence[int]) -> list[Component]:
    """A yes-or-no matrix on the test wines for each method and cultivar."""
    rows = [
        html.Div(
            [
                html.H3(method.label),
                *(_matrix(model.classes[each], fit.test, each) for each in cultivars),
            ],
            className="matrices",
        )
        for method, fit in model.fits.items()
    ]
    counts = [say("weights.tn"), say("weights.fp"), say("weights.fn"), say("weights.tp")]
    rates = [
        say("cultivar.train"),
        say("pipelines.test"),
        say("weights.precision"),
        say("weights.recall"),
        say("weights.f1"),
    ]
    columns = [*(Column(title, 0) for title in counts), *(Column(title, 2) for title in rates)]
    numbers = [
        [
            method.label,
            model.classes[each],
            *fit.test.confusions[each].ravel(),
            100 * fit.train.binary_accuracy[each],
            *(100 * r for r in _rates(fit.test, each)),
        ]
        for method, fit in model.fits.items()
        for each in cultivars
    ]
    as_table = table(
        say("weights.scores"), [say("column.model"), say("classroom.class"), *columns], numbers
    )
    return [
        card(
            note(say("weights.matrices_note", wines=len(model.test_rows))),
            *rows,
            title=say("weights.matrices"),
        ),
        folded(say("weights.matrices_table"), as_table),
    ]


def accuracy_table(model: Study) -> Component:
    """The paper's measure beside the true one."""
    titles = (
        say("weights.train_yes_or_no"),
        say("cultivar.test_yes_or_no"),
        say("weights.test_at_once"),
    )
    return table(
        say("pipelines.accuracy"),
        [say("column.model"), *(Column(title, 2) for title in titles)],
        [
            [
                method.label,
                *(100 * part.binary_accuracy.mean() for part in (fit.train, fit.test)),
                100 * fit.test.accuracy,
            ]
            for method, fit in model.fits.items()
        ],
        say("weights.accuracy_note", points=100 / len(model.test_rows)),
    )


def stability_table(model: Study) -> Component:
    """Whether the ranking survives a change of seed, split or C."""
    varied = {
        "seeds": say("weights.other_seeds"),
        "splits": say("weights.other_splits"),
        "C": say("weights.other_c"),
    }
    return table(
        say("weights.stability"),
        [say("column.model"), *(Column(title, 2) for title in varied.values())],
        [
            [method.label, *(_agreement(stability.agreement.get(each)) for each in varied)]
            for method, stability in model.stability.items()
        ],
        say("weights.stability_note"),
    )


def weights_table(model: Study, method: Method, cultivars: Sequence[int]) -> Component:
    """Every weight, by rank."""
    fit = model.fits[method]
    sums = importance(fit.weights)
    names = [*(model.classes[each] for each in cultivars), say("weights.summed")]
    return table(
        say("weights.table", method=method),
        [
            Column(say("weights.rank"), 0),
            say("column.measurement"),
            *(Column(name, 2) for name in names),
        ],
        [
            [rank, model.measurements[assay].name, *fit.weights[assay, cultivars], sums[assay]]
            for rank, assay in enumerate(fit.ranking, start=1)
        ],
    )


def _signature(model: Study, method: Method, cultivar: int) -> Component:
    fit, lines = model.fits[method], []
    for assay in fit.strongest(cultivar):
        name, weight = model.measurements[assay].name, fit.weights[assay, cultivar]
        sign = say("weights.high", assay=name) if weight > 0 else say("weights.low", assay=name)
        lines.append(html.Li([sign, html.Strong(format_number(weight, 2, signed=True))]))
    parts = [html.H3(model.classes[cultivar]), html.Ol(lines or html.Li(say("weights.none_kept")))]
    return html.Div(parts, style={"--colour": series_colour(cultivar)})


def _matrix(name: str, scores: ClassResults, cultivar: int) -> Component:
    _, precision, recall, f1 = _rates(scores, cultivar)
    caption = say("weights.rates", precision=precision, recall=recall, f1=f1)
    counts = scores.confusions[cultivar]
    return confusion_matrix([say("weights.other"), name], counts, caption, series_colour(cultivar))


def _rates(scores: ClassResults, cultivar: int) -> list[float]:
    rates = (scores.binary_accuracy, scores.precision, scores.recall, scores.f1)
    return [float(each[cultivar]) for each in rates]


def _agreement(correlations: FloatArray | None) -> str:
    if correlations is None or not len(known := correlations[np.isfinite(correlations)]):
        return "–"
    return f"{format_number(float(np.median(known)), 2)} ({format_number(known.min(), 2)})"


def _percent(share: float) -> str:
    return format_percent(share, 1)
