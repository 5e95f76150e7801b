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
from data.messages.numbers import format_number, format_percent
from models.cultivar.logistic import ClassResults, Method, importance
from models.cultivar.model import CultivarModel


def summary(model: CultivarModel, method: Method, cultivars: Sequence[int]) -> Component:
    """The leading measurements, and each cultivar's top three."""
    fit = model.fits[method]
    leaders = [assay for assay in fit.ranking[:3] if importance(fit.weights)[assay] > 0]
    signatures = []
    for cultivar in cultivars:
        lines = [
            html.Li(
                [
                    f"{'High' if weight > 0 else 'Low'}: {model.measurements[assay].label}",
                    html.Strong(format_number(weight, 2, signed=True)),
                ]
            )
            for assay in fit.strongest(cultivar)
            for weight in [fit.weights[assay, cultivar]]
        ]
        parts = [html.H3(model.classes[cultivar]), html.Ol(lines or html.Li("No weight is kept"))]
        signatures.append(html.Div(parts, style={"--colour": series_colour(cultivar)}))
    return answer(
        f"Most weight goes to {listed(assay_names(model, leaders))}",
        html.Div(signatures, className="signatures"),
        figures(
            {
                f"Test accuracy, all {len(model.classes)} at once": _percent(fit.test.accuracy),
                "Mean of the yes-or-no accuracies": _percent(fit.test.binary_accuracy.mean()),
            }
        ),
    )


def arbitrary_sizes(model: CultivarModel) -> Component | None:
    """Why unpenalised weights mean little, where that is so."""
    separable = np.flatnonzero(model.fits[Method.UNPENALISED].train.binary_accuracy == 1)
    if not len(separable):
        return None
    everyone = len(separable) == len(model.classes)
    who = "each cultivar" if everyone else listed(model.classes[each] for each in separable)
    sizes = listed(format_number(size, 1) for size in model.largest_by_tolerance.values())
    return notice(
        f"These sizes are arbitrary. A flat boundary parts {who} from the rest of the training "
        "wines without a mistake, so doubling the weights always lowers the loss, and they grow "
        f"until the solver gives up. At tolerances of {listed(model.largest_by_tolerance)} the "
        f"largest is {sizes}. For sizes that mean something, choose L2.",
        tone="caution",
    )


def confusion_matrices(model: CultivarModel, cultivars: Sequence[int]) -> list[Component]:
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
    counts = [Column(title, 0) for title in ("TN", "FP", "FN", "TP")]
    rates = [Column(f"{title} (%)", 2) for title in ("Train", "Test", "Precision", "Recall", "F1")]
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
    as_table = table("Each classifier's scores", ["Model", "Cultivar", *counts, *rates], numbers)
    return [
        card(
            note(
                f"Each classifier answers “is it this cultivar?” for {len(model.test_rows)} test "
                "wines. Rows are the truth and columns the answer. The paper has no L2 row."
            ),
            *rows,
            title="Confusion matrices",
        ),
        folded("The matrices as a table", as_table),
    ]


def accuracy_table(model: CultivarModel) -> Component:
    """The paper's measure beside the true one."""
    titles = ("Train, yes-or-no mean", "Test, yes-or-no mean", "Test, all at once")
    return table(
        "Accuracy (%)",
        ["Model", *(Column(title, 2) for title in titles)],
        [
            [
                method.label,
                *(100 * part.binary_accuracy.mean() for part in (fit.train, fit.test)),
                100 * fit.test.accuracy,
            ]
            for method, fit in model.fits.items()
        ],
        "The paper reports means of yes-or-no accuracies. A lab names the likeliest cultivar, "
        f"which the last column scores. One test wine is {100 / len(model.test_rows):.1f} points.",
    )


def stability_table(model: CultivarModel) -> Component:
    """Whether the ranking survives a change of seed, split or C."""
    varied = {"seeds": "Other seeds", "splits": "Other splits", "C": "C from ⅓× to 100×"}
    return table(
        "Does the ranking hold?",
        ["Model", *(Column(title, 2) for title in varied.values())],
        [
            [method.label, *(_agreement(stability.agreement.get(each)) for each in varied)]
            for method, stability in model.stability.items()
        ],
        "Rank correlation of the summed weights after a refit: the median, and in brackets the "
        "lowest. 1 is the same order. Descent's seeds draw its first weights, which a short "
        "run does not forget.",
    )


def weights_table(model: CultivarModel, method: Method, cultivars: Sequence[int]) -> Component:
    """Every weight, by rank."""
    fit = model.fits[method]
    sums = importance(fit.weights)
    names = [*(model.classes[each] for each in cultivars), "Summed |weight|"]
    return table(
        f"{method.label} weights",
        [Column("Rank", 0), "Measurement", *(Column(name, 2) for name in names)],
        [
            [rank, model.measurements[assay].label, *fit.weights[assay, cultivars], sums[assay]]
            for rank, assay in enumerate(fit.ranking, start=1)
        ],
    )


def _matrix(name: str, scores: ClassResults, cultivar: int) -> Component:
    _, *rates = (format_number(rate, 2) for rate in _rates(scores, cultivar))
    caption = "Precision {} · recall {} · F1 {}".format(*rates)
    counts = scores.confusions[cultivar]
    return confusion_matrix(["Other", name], counts, caption, series_colour(cultivar))


def _rates(scores: ClassResults, cultivar: int) -> list[float]:
    rates = (scores.binary_accuracy, scores.precision, scores.recall, scores.f1)
    return [float(each[cultivar]) for each in rates]


def _agreement(correlations: FloatArray | None) -> str:
    if correlations is None or not len(known := correlations[np.isfinite(correlations)]):
        return "–"
    return f"{format_number(float(np.median(known)), 2)} ({format_number(known.min(), 2)})"


def _percent(share: float) -> str:
    return format_percent(share, 1)
