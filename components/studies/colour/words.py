"""The study's answer and method, with its own figures."""

from dash import dcc, html
from dash.development.base_component import Component

from components.blocks import answer, figures, folded, note
from components.notice import notice
from data.messages import say
from data.messages.numbers import format_percent
from models.bundle import Bundle
from models.colour import BLANC_DE_NOIR
from models.studies.colour.grids import LAB_GAMMAS, PENALTIES, SPECTRAL_GAMMAS
from models.studies.colour.results import ColourStudy


def earlier_rule_notice(bundle: Bundle[ColourStudy]) -> Component | None:
    """A lab's own run of the study may be about a verdict that is no longer given."""
    is_earlier = bundle.manifest.format in BLANC_DE_NOIR.older_types
    return notice(say("colour_study.earlier_rule"), tone="caution") if is_earlier else None


def study_answer(study: ColourStudy) -> Component:
    """Which pipeline wins on real wines, and how our verdict compares."""
    real = [each for each in study.outcomes if not each.simulated]
    best = max(real, key=lambda each: each.test_accuracy.mean())
    scores, verdict = best.test_accuracy, study.verdict
    return answer(
        say("colour_study.headline", pipeline=best.pipeline, share=scores.mean()),
        say(
            "colour_study.spread",
            count=len(scores),
            wines=best.wines,
            low=scores.min(),
            high=scores.max(),
        ),
        figures(
            {
                say("colour_study.firm"): format_percent(verdict.firm, 1),
                say("colour_study.firm_wrong"): format_percent(verdict.firm_wrong, 1),
                say("colour_study.svm_wrong"): format_percent(verdict.svm_wrong, 1),
            }
        ),
        note(say("colour_study.protocols")),
    )


def method(bundle: Bundle[ColourStudy]) -> Component:
    """The folded method."""
    return folded(
        say("colour_study.how"),
        say("colour_study.method.splits"),
        say(
            "colour_study.method.grids",
            penalties=PENALTIES,
            lab=LAB_GAMMAS,
            spectral=SPECTRAL_GAMMAS,
        ),
        say("colour_study.method.verdict"),
        html.P(dcc.Link(say("colour_study.see_papers"), href="/papers")),
        note(say("study.version", version=bundle.version)),
    )
