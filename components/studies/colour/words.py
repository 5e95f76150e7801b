"""The study's answer and method, with its own figures."""

from dash import dcc, html
from dash.development.base_component import Component

from components.blocks import answer, figures, folded, note
from components.notice import notice
from data.messages.numbers import format_percent
from models.bundle import Bundle
from models.colour import BLANC_DE_NOIR
from models.studies.colour.grids import LAB_GAMMAS, PENALTIES, SPECTRAL_GAMMAS
from models.studies.colour.results import ColourStudy


def cautions(bundle: Bundle[ColourStudy]) -> list[Component]:
    """Why a lab's own run of the study may not mean what it seems to."""
    holds = {
        "This study ran on simulated wines. Its figures say nothing about real wine.": (
            bundle.manifest.simulated
        ),
        "This study measured an earlier rule for the verdict. An admin can run it again.": (
            bundle.manifest.format in BLANC_DE_NOIR.older_types
        ),
    }
    return [notice(text, tone="caution") for text, applies in holds.items() if applies]


def study_answer(study: ColourStudy) -> Component:
    """Which pipeline wins on real wines, and how our verdict compares."""
    real = [each for each in study.outcomes if not each.simulated]
    best = max(real, key=lambda each: each.test_accuracy.mean())
    scores, verdict = best.test_accuracy, study.verdict
    return answer(
        f"{best.pipeline.label} is right on {format_percent(scores.mean())} of unseen wines",
        f"One split can flatter it: over {len(scores)} splits of {best.wines} wines it ranged from "
        f"{format_percent(scores.min())} to {format_percent(scores.max())}. The Check makes fewer "
        "mistakes by calling the doubtful wines borderline. Its rule was chosen on the study's own "
        "wines, so its figures for them are optimistic.",
        figures(
            {
                "Our verdict is firm on": format_percent(verdict.firm, 1),
                "Wrong when firm": format_percent(verdict.firm_wrong, 1),
                "The SVM alone is wrong on": format_percent(verdict.svm_wrong, 1),
            }
        ),
    )


def method(bundle: Bundle[ColourStudy]) -> Component:
    """The folded method."""
    penalties, lab, spectral = (
        ", ".join(map(str, steps)) for steps in (PENALTIES, LAB_GAMMAS, SPECTRAL_GAMMAS)
    )
    return folded(
        "How the study was run",
        "As in Hensel et al. (2025), each split holds back 30 % of the wines. Every setting is "
        "scored by five-fold cross-validation on the rest, and the best is tested on the held-back "
        "part. The question is blanc de noir or not. All but XGBoost scale their inputs by median "
        "and quartiles, inside each fold.",
        "Where the paper gives a range and no steps, the steps are ours. Logistic regression tries "
        f"50 values of C from 0.0001 to 10,000. The SVM tries C of {penalties}, polynomial degrees "
        f"2 to 4, and γ of {lab} on L*a*b* or {spectral} on spectra; its solver is stopped after "
        "20,000 iterations. XGBoost runs the paper's own grid.",
        "Our verdict is measured by 20 × 5-fold cross-validation, stratified by style.",
        html.P(
            ["The published figures stand beside ours in ", dcc.Link("Papers", href="/papers"), "."]
        ),
        note(f"Study {bundle.version}."),
    )
