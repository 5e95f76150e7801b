"""The Blanc de Noir paper's figures. It names no seed, so most are set beside many splits."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from data.arrays import FloatArray
from data.dataset import Dataset
from data.messages import Message
from data.styles import STYLES, Style
from models.family import Progress, part_of
from models.studies.colour.published import fixed_parameter_scores
from models.studies.colour.results import Pipeline, f1
from models.studies.colour.search import PipelineSearch
from models.studies.papers.figures import Finding, compare, of, unchecked

NEEDS_TABLE = Message("why.needs_table")
_TUNED_SPLITS = 20  # The paper's 100 would not fit the command's minute.

_COUNTS = {
    Message("figure.colour.white_wines"): "56",
    Message("figure.colour.blanc_de_noir_wines"): "82",
    Message("figure.colour.ros_wines"): "38",
    Message("figure.colour.test_wines"): "53",
    Message("figure.colour.training_wines"): "128",
}
_SCORES = (
    Message("figure.colour.best_five_fold_accuracy"),
    Message("figure.colour.f1_test_part"),
    Message("figure.colour.effect_scaling_before_split_training"),
)
_SPREADS = (
    Message("figure.colour.relative_sd_training"),
    Message("figure.colour.relative_sd_testing"),
)
_BY_PIPELINE = {
    Pipeline.SVM: ("0.88", "0.93", "0.007", "1.85", "3.55"),
    Pipeline.LOGISTIC: ("0.77", "0.72", "0.020", "3.55", "6.5"),
}
_ON_SPECTRA = {Pipeline.SPECTRAL_SVM: "0.93", Pipeline.BOOSTING: "0.85"}


def findings(wines: Dataset | None, progress: Progress) -> Iterator[Finding]:
    """Without the reference table, every figure is listed and none is checked."""
    if wines is None:
        yield from (unchecked(*each, NEEDS_TABLE) for each in _COUNTS.items())
        for pipeline in _BY_PIPELINE:
            yield from (unchecked(*each, NEEDS_TABLE) for each in _printed(pipeline))
    else:
        yield from _checked(wines, progress)
    for pipeline, printed in _ON_SPECTRA.items():
        figure = of(_SCORES[0], pipeline)
        yield unchecked(figure, printed, Message("why.spectra_private"))


def _printed(pipeline: Pipeline) -> list[tuple[Message, str]]:
    figures = (of(figure, pipeline) for figure in (*_SCORES, *_SPREADS))
    return list(zip(figures, _BY_PIPELINE[pipeline], strict=True))


def _checked(wines: Dataset, progress: Progress) -> Iterator[Finding]:
    is_blanc = wines.labels == Style.BLANC_DE_NOIR
    trials = {each: PipelineSearch(each, wines.values, is_blanc) for each in _BY_PIPELINE}
    train, test = trials[Pipeline.SVM].split(0)
    counts = [*(int(np.sum(wines.labels == style)) for style in STYLES), len(test), len(train)]
    why = Message("why.misprint", test=len(test), wines=len(wines), train=len(train))
    for (figure, printed), count in zip(_COUNTS.items(), counts, strict=True):
        yield compare(figure, printed, count, why)
    fixed = fixed_parameter_scores(wines)
    for done, (pipeline, trial) in enumerate(trials.items()):
        report = partial(_tuning, part_of(progress, done, len(trials)), pipeline)
        outcome, printed_row = trial.run(range(_TUNED_SPLITS), report), _printed(pipeline)
        leak = np.abs(np.diff(np.asarray(outcome.leak))).ravel()
        scores = outcome.tuned_accuracy, f1(fixed[pipeline]), leak
        for claim, values in zip(printed_row, scores, strict=False):
            yield _one_split(*claim, values)
        spreads = outcome.tuned_accuracy, outcome.test_accuracy
        for claim, values in zip(printed_row[len(scores) :], spreads, strict=True):
            yield _spread(*claim, values)


def _tuning(progress: Progress, pipeline: Pipeline, share: float) -> None:
    progress(share, Message("step.tuning", model=pipeline))


def _one_split(figure: Message, printed: str, values: FloatArray) -> Finding:
    low, high = np.percentile(values, [2.5, 97.5])
    why = Message("why.one_split", count=len(values), low=low, high=high)
    return compare(figure, printed, values.mean(), why, close=(low, high))


def _spread(figure: Message, printed: str, values: FloatArray) -> Finding:
    """Close within a fifth, as two standard deviations of 100 splits are 95 times in 100."""
    relative = 100 * values.std(ddof=1) / values.mean()
    why = Message("why.fewer_splits", count=len(values))
    return compare(figure, printed, relative, why, close=(0.8 * relative, 1.2 * relative))
