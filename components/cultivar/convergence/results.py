"""A run in words and tables."""

from collections.abc import Mapping

import numpy as np
from dash.development.base_component import Component

from components.blocks import answer
from components.cultivar.convergence.form import describe
from components.table import Column, table
from data.messages.numbers import format_number, format_percent
from models.cultivar.classroom import ClassroomRun, RecordedDescent
from models.cultivar.descent import Ending
from models.cultivar.lessons import lesson_for
from models.cultivar.logistic import ClassResults, Method
from models.cultivar.model import CultivarModel

_SOLVERS = {
    Method.UNPENALISED: "scikit-learn: L-BFGS, no penalty",
    Method.L2: "scikit-learn: L-BFGS, L2",
    Method.L1: "scikit-learn: liblinear, L1",
    Method.DESCENT: "The paper's run",
}
_ENDINGS = {Ending.FINISHED: "", Ending.BLEW_UP: " (blew up)"}


def story(run: ClassroomRun) -> Component:
    """What to watch in a lesson, or how a run of one's own turned out."""
    settings, recorded = run.settings, run.all_features
    steps, loss = format_number(recorded.descent.steps[-1], 0), recorded.train_loss.mean(axis=1)
    if lesson := lesson_for(settings):
        return answer(str(lesson.headline), str(lesson.watch))
    if recorded.ending is Ending.BLEW_UP:
        reason = "Each step overshot by more than the last. Lower the rate, or the penalty's λ."
        return answer(f"It blew up after step {steps}", reason, tone="caution")
    rose = loss[-1] > loss[0]
    return answer(
        f"The loss {'rose' if rose else 'fell'} from {_loss(loss[0])} to {_loss(loss[-1])}",
        f"{describe(settings)}: after {steps} steps it names "
        f"{format_percent(recorded.test.accuracy)} of the test wines rightly. Pin it, change one "
        "setting, and compare.",
        tone="caution" if rose else "neutral",
    )


def comparison(runs: Mapping[str, ClassroomRun], model: CultivarModel) -> Component:
    """This run and the pinned ones, against scikit-learn on the same wines."""
    ours = [
        [
            f"{name}: {describe(run.settings)}{_ENDINGS[recorded.ending]}",
            recorded.descent.steps[-1],
            1000 * recorded.descent.seconds,
            *_accuracies(recorded.train, recorded.test),
        ]
        for name, run in runs.items()
        for recorded in [run.all_features]
    ]
    theirs = [
        [f"{name} *", fit.iterations, 1000 * model.seconds[m], *_accuracies(fit.train, fit.test)]
        for m, name in _SOLVERS.items()
        for fit in [model.fits[m]]
    ]
    shares = [Column(f"{title} (%)", 1) for title in ("Train", "Test", "Test, yes-or-no mean")]
    return table(
        "Runs compared",
        ["Run", Column("Iterations", 0), Column("Time (ms)", 1), *shares],
        [*ours, *theirs],
        "* Timed together when the shipped model was trained, so on another computer. The paper's "
        "run is the yardstick: run it here to see how this one compares.",
    )


def by_cultivar(recorded: RecordedDescent, classes: tuple[str, ...]) -> Component:
    """The paper's convergence figures, for this run."""
    frames = [0, max(len(recorded.train_loss) - 2, 0), -1]
    (first, late, last), steps = recorded.train_loss[frames], recorded.descent.steps[frames]
    shares = [
        1 - last / np.maximum(first, 1e-300),
        recorded.train.binary_accuracy,
        recorded.test.binary_accuracy,
    ]
    numbers = np.column_stack([first, late, last, 100 * np.transpose(shares)])
    losses = [Column(f"Loss at {format_number(step, 0)}", 4) for step in steps]
    percentages = [Column(f"{title} (%)", 2) for title in ("Loss shed", "Train", "Test")]
    return table(
        "This run, by cultivar",
        ["Against the rest", *losses, *percentages],
        [[name, *row] for name, row in zip(classes, numbers, strict=True)],
    )


def _accuracies(train: ClassResults, test: ClassResults) -> list[float]:
    return [100 * train.accuracy, 100 * test.accuracy, 100 * float(test.binary_accuracy.mean())]


def _loss(value: float) -> str:
    return format_number(value, 0) if value >= 100 else f"{value:.3g}"
