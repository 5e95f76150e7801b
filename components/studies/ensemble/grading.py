"""The stack and the screen."""

from collections.abc import Mapping

import numpy as np
from dash.development.base_component import Component

from components.blocks import answer, card, columns, figures, folded
from components.confusion import confusion_matrix
from components.graph import graph
from components.studies.ensemble.comparison import estimate_columns, with_interval
from components.studies.ensemble.figures import estimate_figure, importance_figure
from components.table import Column, table
from data.arrays import FloatArray
from data.grades import GRADES
from data.messages import say
from data.messages.numbers import format_number, format_percent
from models.bundle import Bundle
from models.studies.ensemble.learners import Learner
from models.studies.ensemble.published import TABLE_1, is_as_published
from models.studies.ensemble.results import BAD, Confusion, Ensemble


def stack_view(bundle: Bundle[Ensemble], shown: Learner) -> list[Component]:
    """The members and the stack, with the confusion matrices of the one that is `shown`."""
    study = bundle.model
    same, fair = study.same_split, study.twins_together
    printed = TABLE_1 if is_as_published(bundle) else {}
    published = {name: float(text) for name, text in printed.items()}
    accuracies = [{name: each[name].accuracy for name in each} for each in (same, fair)]
    searched = {name: tuning.accuracy for name, tuning in study.tunings.items()}
    rows = [
        [
            name.label,
            published.get(name, "–"),
            searched.get(name, "–"),
            *with_interval(same[name].accuracy),
            *with_interval(fair[name].accuracy),
        ]
        for name in fair
    ]
    heads = [
        Column(say("column.published"), 4),
        Column(say("stack.in_search"), 4),
        *estimate_columns(),
    ]
    matrices = [
        _confusion_card(say("stack.same_split", name=shown), same[shown].confusion),
        _confusion_card(say("stack.duplicates_together", name=shown), fair[shown].confusion),
    ]
    drawn = estimate_figure(
        say("stack.right_grade"), published, accuracies[0], accuracies[1], ".0%"
    )
    return [
        _stack_answer(study),
        columns(*matrices),
        columns(
            graph("models-stack", say("metric.accuracy"), drawn, note=say("models.intervals")),
            graph("models-importance", say("stack.importance"), importance_figure(study.stack)),
            least_rem=26,
        ),
        table(
            say("models.accuracy_table"),
            [say("column.model"), *heads],
            rows,
            say("stack.published_note") if printed else None,
        ),
        _recall_table({name: grading.confusion for name, grading in fair.items()}),
        _stack_method(bundle),
    ]


def screen_view(bundle: Bundle[Ensemble]) -> list[Component]:
    """What the screen finds, and its false alarms."""
    study = bundle.model
    confusion, by_seed = study.screening.confusion, study.screening_by_seed
    false_alarms = confusion.called - confusion.found
    calls = [
        [
            str(GRADES[index].message),
            confusion.called[index],
            confusion.found[index],
            false_alarms[index],
            100 * confusion.found[index] / confusion.called[index],
        ]
        for index in np.flatnonzero(confusion.called)
    ]
    counts = (
        say("sheet.wines"),
        say("screen.rightly"),
        say("screen.false_alarms"),
        say("screen.right"),
    )
    heads = [Column(name, 0) for name in counts]
    return [
        answer(
            say(
                "screen.headline",
                found=round(confusion.found[BAD]),
                bad=round(confusion.wines[BAD]),
                count=round(false_alarms[BAD]),
            ),
            say("screen.use"),
            figures(
                {
                    say("screen.balanced_accuracy"): format_number(confusion.balanced_accuracy, 3),
                    say("screen.by_seed"): say("models.span", low=min(by_seed), high=max(by_seed)),
                    say("screen.plain_accuracy"): format_percent(study.screening.accuracy.value),
                }
            ),
            tone="caution",
        ),
        columns(
            _confusion_card(say("screen.calls"), confusion),
            table(say("screen.when_it_calls"), [say("screen.called"), *heads], calls),
            least_rem=24,
        ),
        _recall_table(
            {Learner.SCREEN: confusion}
            | {
                name: study.twins_together[name].confusion.in_three_grades()
                for name in (Learner.STACK, Learner.BASELINE)
            }
        ),
        folded(
            say("screen.how"),
            say("screen.method.model"),
            say("screen.method.counts", repeats=len(by_seed)),
        ),
    ]


def answers_table(study: Ensemble, wine: FloatArray) -> Component:
    """Every grader's answer for one wine."""
    answers = study.stack.answers(wine[None]) | {Learner.SCREEN: study.screen.grades(wine[None])}
    return table(
        say("models.answers"),
        [say("column.model"), say("column.grade")],
        [[name.label, GRADES[grades[0]].label] for name, grades in answers.items()],
        say("models.answers_note"),
    )


def _confusion_card(title: str, confusion: Confusion) -> Component:
    """Grades without a wine are left out."""
    used = np.flatnonzero(confusion.wines + confusion.called)
    names = [str(GRADES[index].message) for index in used]
    caption = say("models.confusion_note")
    return card(confusion_matrix(names, confusion.counts[np.ix_(used, used)], caption), title=title)


def _stack_answer(study: Ensemble) -> Component:
    fair, nothing = (study.twins_together[each] for each in (Learner.STACK, Learner.BASELINE))
    details = [say("stack.with_duplicates", share=study.same_split[Learner.STACK].accuracy.value)]
    if bad := round(fair.confusion.wines[BAD]):
        details.insert(0, say("stack.bad_found", found=round(fair.confusion.found[BAD]), count=bad))
    headline = say("stack.headline", share=fair.accuracy.value, baseline=nothing.accuracy.value)
    return answer(headline, " ".join(details))


def _recall_table(confusions: Mapping[Learner, Confusion]) -> Component:
    rows = [
        [
            name.label,
            *("–" if np.isnan(r) else 100 * r for r in each.recall),
            each.balanced_accuracy,
        ]
        for name, each in confusions.items()
    ]
    return table(
        say("models.recall"),
        [
            say("column.model"),
            *(Column(grade.label, 0) for grade in GRADES),
            Column(say("screen.balanced_accuracy"), 3),
        ],
        rows,
        say("models.recall_note"),
    )


def _stack_method(bundle: Bundle[Ensemble]) -> Component:
    settings = bundle.manifest.parameters
    tunings = [[name.label, each.grid, each.chosen] for name, each in bundle.model.tunings.items()]
    return folded(
        say("stack.how"),
        say("stack.method.members", folds=settings["folds"], count=settings["epochs"]),
        say("stack.method.grades", grades=[grade.label for grade in GRADES]),
        table(
            say("stack.grids"),
            [say("column.model"), say("stack.tried"), say("column.chosen")],
            tunings,
        ),
    )
