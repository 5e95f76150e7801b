"""The stack and the screen."""

from collections.abc import Mapping

import numpy as np
from dash.development.base_component import Component

from components.blocks import answer, card, columns, figures, folded
from components.confusion import confusion_matrix
from components.graph import graph
from components.studies.ensemble.comparison import ESTIMATE_COLUMNS, INTERVALS, with_interval
from components.studies.ensemble.figures import (
    DUPLICATES_TOGETHER,
    SAME_SPLIT,
    estimate_figure,
    importance_figure,
)
from components.table import Column, table
from data.arrays import FloatArray
from data.grades import GRADES
from data.messages.numbers import format_percent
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
    heads = [Column("Published", 4), Column("In its search", 4), *ESTIMATE_COLUMNS]
    matrices = [
        _confusion_card(f"{shown.label}: {protocol.lower()}", gradings[shown].confusion)
        for protocol, gradings in ((SAME_SPLIT, same), (DUPLICATES_TOGETHER, fair))
    ]
    stack, nothing = (
        format_percent(fair[each].accuracy.value, 1) for each in (Learner.STACK, Learner.BASELINE)
    )
    drawn = estimate_figure("Right grade", published, accuracies[0], accuracies[1], ".0%")
    return [
        answer(
            f"The stack grades {stack} of new wines right; doing nothing gets {nothing}",
            f"{_bad_found(fair[Learner.STACK].confusion)}On the paper's split, where duplicates "
            f"can help, it gets {format_percent(same[Learner.STACK].accuracy.value, 1)} right.",
        ),
        columns(*matrices),
        columns(
            graph("models-stack", "Accuracy", drawn, note=INTERVALS),
            graph("models-importance", "What the trees rely on", importance_figure(study.stack)),
            least_rem=26,
        ),
        table(
            "Accuracy in figures",
            ["Model", *heads],
            rows,
            "The paper's figures for the members fit a search's mean on the training wines; "
            "its figure for the stack is of the test wines."
            if printed
            else None,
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
            GRADES[index].capitalize(),
            confusion.called[index],
            confusion.found[index],
            false_alarms[index],
            100 * confusion.found[index] / confusion.called[index],
        ]
        for index in np.flatnonzero(confusion.called)
    ]
    heads = [Column(name, 0) for name in ("Wines", "Rightly", "False alarms", "Right (%)")]
    return [
        answer(
            f"The screen finds {confusion.found[BAD]:,.0f} of the {confusion.wines[BAD]:,.0f} bad "
            f"wines, with {false_alarms[BAD]:,.0f} false alarms",
            "Use it to choose which wines to taste first, and never as a wine's grade.",
            figures(
                {
                    "Balanced accuracy": f"{confusion.balanced_accuracy:.3f}",
                    "Least and most, by seed": f"{min(by_seed):.3f}–{max(by_seed):.3f}",
                    "Plain accuracy": format_percent(study.screening.accuracy.value),
                }
            ),
            tone="caution",
        ),
        columns(
            _confusion_card("The screen's calls", confusion),
            table("When it calls a wine…", ["Called", *heads], calls),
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
            "How the screen works",
            "It is a logistic regression on the quality paper's transform, in which bad, average "
            "and good wines count alike however rare they are. It counts inedible wines as bad "
            "and perfect ones as good. Nothing in it is tuned.",
            f"Counts are means over {len(by_seed)} × 5-fold cross-validation, with duplicates in "
            "one fold.",
        ),
    ]


def answers_table(study: Ensemble, wine: FloatArray) -> Component:
    """Every grader's answer for one wine."""
    answers = study.stack.answers(wine[None]) | {Learner.SCREEN: study.screen.grades(wine[None])}
    return table(
        "Their answers",
        ["Model", "Grade"],
        [[name.label, GRADES[grades[0]].label] for name, grades in answers.items()],
        "The screen raises many false alarms by design. None of these models warns of a wine "
        "unlike those that it was fitted on.",
    )


def _confusion_card(title: str, confusion: Confusion) -> Component:
    """Grades without a wine are left out."""
    used = np.flatnonzero(confusion.wines + confusion.called)
    names = [GRADES[index].capitalize() for index in used]
    caption = "Rows are the tasters' grade, and columns the model's."
    return card(confusion_matrix(names, confusion.counts[np.ix_(used, used)], caption), title=title)


def _bad_found(confusion: Confusion) -> str:
    wines, found = confusion.wines[BAD], confusion.found[BAD]
    return f"It finds {found:,.0f} of the {wines:,.0f} bad wines. " if wines else ""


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
        "Recall: the share of each grade that is found (%)",
        ["Model", *(Column(grade.label, 0) for grade in GRADES), Column("Balanced accuracy", 3)],
        rows,
        "With duplicates in one fold. A dash marks a grade that no wine is counted in. Balanced "
        "accuracy is the mean recall of the other grades.",
    )


def _stack_method(bundle: Bundle[Ensemble]) -> Component:
    settings = bundle.manifest.parameters
    tunings = [[name.label, each.grid, each.chosen] for name, each in bundle.model.tunings.items()]
    return folded(
        "How the stack is built",
        f"Four members are each tuned by {settings['folds']}-fold grid search on 80 % of the "
        "wines. A network of two hidden layers, tuned the same way and trained for "
        f"{settings['epochs']} epochs, learns from what they said of held-out wines. To test it "
        "with duplicates in one fold, all of this is done again inside each fold.",
        "The paper names five grades and gives no limits. These reproduce its figures: "
        f"{', '.join(grade.label.lower() for grade in GRADES)}. It gives no grids either.",
        table("Our grids", ["Model", "Tried", "Chosen"], tunings),
    )
