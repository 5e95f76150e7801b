"""A run in words and tables."""

from collections.abc import Mapping

import numpy as np
from dash.development.base_component import Component

from components.blocks import answer
from components.cultivar.convergence.settings import describe
from components.table import Column, table
from data.messages.numbers import format_number, format_percent
from models.cultivar.classroom import TIME_LIMIT, Run, Trial
from models.cultivar.descent import Ending
from models.cultivar.lessons import lesson_for
from models.cultivar.logistic import Method, Performance
from models.cultivar.model import CultivarModel

_SOLVERS = {
    Method.UNPENALISED: "scikit-learn: L-BFGS, no penalty",
    Method.L2: "scikit-learn: L-BFGS, L2",
    Method.L1: "scikit-learn: liblinear, L1",
    Method.DESCENT: "The paper's run",
}
_ENDINGS = {Ending.FINISHED: "", Ending.BLEW_UP: " (blew up)", Ending.OUT_OF_TIME: " (cut short)"}


def story(trial: Trial) -> Component:
    """What to watch in a lesson, or how a run of one's own turned out."""
    experiment, run = trial.experiment, trial.whole
    steps, loss = format_number(run.descent.steps[-1], 0), run.train_loss.mean(axis=1)
    if trial.cut_short:
        reason = f"A run may take {TIME_LIMIT} seconds. Ask for fewer steps, or try again shortly."
        return answer("This run was cut short", reason, tone="caution")
    if lesson := lesson_for(experiment):
        return answer(lesson.headline, lesson.watch)
    if run.ending is Ending.BLEW_UP:
        reason = "Each step overshot by more than the last. Lower the rate, or the penalty's λ."
        return answer(f"It blew up after step {steps}", reason, tone="caution")
    rose = loss[-1] > loss[0]
    return answer(
        f"The loss {'rose' if rose else 'fell'} from {_loss(loss[0])} to {_loss(loss[-1])}",
        f"{describe(experiment)}: after {steps} steps it names "
        f"{format_percent(run.test.accuracy)} of the test wines rightly. Pin it, change one "
        "setting, and compare.",
        tone="caution" if rose else "neutral",
    )


def comparison(trials: Mapping[str, Trial], model: CultivarModel) -> Component:
    """This run and the pinned ones, against scikit-learn on the same wines."""
    ours = [
        [
            f"{name}: {describe(trial.experiment)}{_ENDINGS[run.ending]}",
            run.descent.steps[-1],
            1000 * run.descent.seconds,
            *_accuracies(run.train, run.test),
        ]
        for name, trial in trials.items()
        for run in [trial.whole]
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


def by_cultivar(run: Run, classes: tuple[str, ...]) -> Component:
    """The paper's convergence figures, for this run."""
    frames = [0, max(len(run.train_loss) - 2, 0), -1]
    (first, late, last), steps = run.train_loss[frames], run.descent.steps[frames]
    shares = [
        1 - last / np.maximum(first, 1e-300),
        run.train.binary_accuracy,
        run.test.binary_accuracy,
    ]
    numbers = np.column_stack([first, late, last, 100 * np.transpose(shares)])
    losses = [Column(f"Loss at {format_number(step, 0)}", 4) for step in steps]
    percentages = [Column(f"{title} (%)", 2) for title in ("Loss shed", "Train", "Test")]
    return table(
        "This run, by cultivar",
        ["Against the rest", *losses, *percentages],
        [[name, *row] for name, row in zip(classes, numbers, strict=True)],
    )


def _accuracies(train: Performance, test: Performance) -> list[float]:
    return [100 * train.accuracy, 100 * test.accuracy, 100 * float(test.binary_accuracy.mean())]


def _loss(value: float) -> str:
    return format_number(value, 0) if value >= 100 else f"{value:.3g}"
