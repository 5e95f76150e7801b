"""A run in words and tables."""

from collections.abc import Mapping

import numpy as np
from dash.development.base_component import Component

from components.blocks import answer
from components.cultivar.convergence.form import describe
from components.table import Column, table
from data.messages import Message, say
from data.messages.numbers import format_by_spec, format_number
from models.cultivar.classroom import ClassroomRun, RecordedDescent
from models.cultivar.descent import Ending
from models.cultivar.lessons import LessonName, lesson_for
from models.cultivar.logistic import ClassResults, Method, losses
from models.cultivar.subject import Subject

_SOLVERS = {
    Method.UNPENALISED: Message("convergence.solver.unpenalised"),
    Method.L2: Message("convergence.solver.l2"),
    Method.L1: Message("convergence.solver.l1"),
    Method.DESCENT: LessonName.PAPER.message,
}


def story(run: ClassroomRun, subject: Subject) -> Component:
    """What to watch in a lesson on the wines, or else how the run turned out."""
    settings, recorded = run.settings, run.all_features
    steps, loss = recorded.descent.steps[-1], recorded.train_loss.mean(axis=1)
    if not subject.is_own and (lesson := lesson_for(settings)):
        return answer(str(lesson.headline), str(lesson.watch))
    if recorded.ending is Ending.BLEW_UP:
        reason = say("convergence.overshot")
        return answer(say("convergence.blew_up_after", step=steps), reason, tone="caution")
    rose, first, last = loss[-1] > loss[0], _loss(loss[0]), _loss(loss[-1])
    return answer(
        say("convergence.rose", first=first, last=last)
        if rose
        else say("convergence.fell", first=first, last=last),
        say(
            "convergence.outcome",
            run=describe(settings),
            count=steps,
            accuracy=recorded.test.accuracy,
        ),
        tone="caution" if rose else "neutral",
    )


def comparison(runs: Mapping[Message, ClassroomRun], subject: Subject) -> Component:
    """This run and the pinned ones, against scikit-learn on the same wines."""
    ours = [
        [
            _run_name(name, run),
            _loss(recorded.train_loss[-1].mean()),
            recorded.descent.steps[-1],
            1000 * recorded.descent.seconds,
            *_accuracies(recorded.train, recorded.test),
        ]
        for name, run in runs.items()
        for recorded in [run.all_features]
    ]
    model, wines = subject.study, subject.split.standardised().train
    theirs = [
        [
            f"{name} *",
            _loss(losses(fit.weights, wines).mean()),
            fit.iterations,
            1000 * model.seconds[m],
            *_accuracies(fit.train, fit.test),
        ]
        for m, name in _SOLVERS.items()
        if not (subject.is_own and m is Method.DESCENT)
        for fit in [model.fits[m]]
    ]
    titles = [say("cultivar.train"), say("pipelines.test"), say("convergence.test_yes_or_no")]
    shares = [Column(title, 1) for title in titles]
    return table(
        say("convergence.runs"),
        [
            say("convergence.run"),
            Column(say("convergence.final_loss"), 4),
            Column(say("convergence.iterations"), 0),
            Column(say("convergence.time"), 1),
            *shares,
        ],
        [*ours, *theirs],
        say("convergence.runs_note_own") if subject.is_own else say("convergence.runs_note"),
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
    losses = [Column(say("convergence.loss_at", step=step), 4) for step in steps]
    titles = [say("convergence.loss_shed"), say("cultivar.train"), say("pipelines.test")]
    percentages = [Column(title, 2) for title in titles]
    return table(
        say("convergence.by_cultivar"),
        [say("convergence.against_rest"), *losses, *percentages],
        [[name, *row] for name, row in zip(classes, numbers, strict=True)],
    )


def _run_name(name: Message, run: ClassroomRun) -> str:
    if run.all_features.ending is Ending.BLEW_UP:
        return say("convergence.blown_run", name=name, run=describe(run.settings))
    return say("convergence.named_run", name=name, run=describe(run.settings))


def _accuracies(train: ClassResults, test: ClassResults) -> list[float]:
    return [100 * train.accuracy, 100 * test.accuracy, 100 * float(test.binary_accuracy.mean())]


def _loss(value: float) -> str:
    return format_number(value, 0) if value >= 100 else format_by_spec(value, ".3g")
