"""The cultivar paper's figures."""

from collections.abc import Iterator

import numpy as np

from data.cultivar_wines import ASSAYS, cultivar_wines
from data.messages import Message
from models.cultivar.descent import Recipe, descend
from models.cultivar.fit_assays import fold_rows
from models.cultivar.fit_logistic import fit_method, logistic_accuracy, paper_split
from models.cultivar.logistic import Method, importance, kept, losses
from models.cultivar.model import papers_five
from models.cultivar.split import Split, Wines, class_names
from models.studies.papers.figures import Finding, compare, of

_LAST_RECORDED = 9900  # The paper records every hundredth of its 10,000 steps, from step 0.
_SUMMED_WEIGHTS = {
    "colour_intensity": "23.83",
    "proline": "22.16",
    "alcohol": "13.82",
    "ash": "13.45",
    "flavanoids": "12.83",
    "alcalinity_of_ash": "12.50",
    "od280_od315": "10.30",
    "hue": "9.83",
    "proanthocyanins": "8.77",
    "malic_acid": "8.15",
    "nonflavanoid_phenols": "7.57",
    "total_phenols": "3.23",
    "magnesium": "2.49",
}


def findings() -> Iterator[Finding]:
    """Tables 2 to 5, and claims of the text."""
    wines, names = Wines.of(cultivar_wines()), class_names(cultivar_wines())
    split = paper_split(wines)
    descent, free, sparse = (
        fit_method(split, method) for method in (Method.DESCENT, Method.UNPENALISED, Method.L1)
    )
    steps = descend(split.train, Recipe(steps=_LAST_RECORDED)).weights
    first, last = losses(steps[[0, -1]], split.train)
    largest = free.weights[np.abs(free.weights[:-1]).argmax(axis=0), range(len(names))]
    by_class = [
        (Message("figure.cultivar.descent_final_loss"), "0.3664 0.4129 0.3498", last),
        (
            Message("figure.cultivar.descent_training"),
            "92.96 96.48 92.96",
            100 * descent.train.binary_accuracy,
        ),
        (
            Message("figure.cultivar.descent_test"),
            "97.22 94.44 86.11",
            100 * descent.test.binary_accuracy,
        ),
        (
            Message("figure.cultivar.no_penalty_test"),
            "97.22 97.22 100.00",
            100 * free.test.binary_accuracy,
        ),
        (Message("figure.cultivar.largest_weight"), "-6.71 -16.50 7.02", largest),
        (
            Message("figure.cultivar.l1_test"),
            "94.44 88.89 97.22",
            100 * sparse.test.binary_accuracy,
        ),
        (
            Message("figure.cultivar.l1_measurements_kept"),
            "4 6 5",
            kept(sparse.weights).sum(axis=0),
        ),
    ]
    for figure, row, ours in by_class:
        for name, printed, value in zip(names, row.split(), ours, strict=True):
            yield compare(of(figure, name), printed, value)
    for assay, weight in zip(ASSAYS, importance(free.weights), strict=True):
        figure = of(Message("figure.cultivar.summed_weight"), assay.message)
        yield compare(figure, _SUMMED_WEIGHTS[assay.key], weight, Message("why.other_sums"))
    for method, fit, cultivar, printed in (
        (Method.DESCENT, descent, 2, "4"),
        (Method.L1, sparse, 1, "2"),
        (Method.L1, sparse, 2, "1"),
    ):
        figure = of(of(Message("figure.cultivar.false_negatives"), method), names[cultivar])
        (_, positives), (negatives, _) = fit.test.confusions[cultivar]
        yield compare(figure, printed, negatives, Message("why.false_positives", count=positives))
    ranks = np.flatnonzero(np.isin(free.ranking, papers_five(ASSAYS))) + 1
    why = Message("why.other_ranks", ranks=ranks.tolist())
    yield compare(Message("figure.cultivar.top_five"), "5", np.sum(ranks <= 5), why)
    needed = kept(sparse.weights).any(axis=1).sum()
    yield compare(Message("figure.cultivar.l1_needs"), "5", needed, Message("why.union"))
    yield compare(
        Message("figure.cultivar.iterations"), "266", free.iterations, Message("why.same_weights")
    )
    start, end = losses(descend(split.train, Recipe(rate=0.002)).weights[[0, -1]], split.train)
    diverges = not (end < start).all()
    yield compare(Message("figure.cultivar.diverges"), "1", diverges, Message("why.converges"))
    yield compare(
        of(Message("figure.cultivar.loss_before_first_step"), names[0]),
        "1.0664",
        first[0],
        Message("why.zero_weights"),
    )
    folds = [Split.of(wines, rows).standardised() for rows in fold_rows(wines)]
    yield compare(
        Message("figure.cultivar.accuracy_five_measurements_upper_estimate"),
        "94",
        100 * logistic_accuracy(folds, papers_five(ASSAYS)),
        Message("why.never_fitted"),
    )
