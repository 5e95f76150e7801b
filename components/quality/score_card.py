"""The answer of `/score`: the score, what pulls it up or down, and what other models say."""

import numpy as np
from dash import html
from dash.development.base_component import Component

from components.blocks import answer, chances, figures
from components.figure import ACCENT, NEGATIVE, POSITIVE, Figure, axis, blank, figure, rounded
from data.arrays import FloatArray
from data.chemistry import CHEMISTRY
from data.grades import GRADES
from data.legal_limits import LIMITED, past_limits
from data.messages import say
from data.messages.numbers import format_number
from data.wine_quality import WineType
from models.quality.ridge import Equation
from models.quality.scorers import Scorer
from models.quality.scoring import ScoredWine, Scores


def score_card(scored: ScoredWine) -> Component:
    """One scored wine, in words."""
    scores = scored.scores
    cautions = [html.P(html.Strong(str(each))) for each in scored.remarks]
    score, low, high = (float(part[0]) for part in (scores.score, scores.low, scores.high))
    if not scores.are_given[0]:
        return answer(say("score.no_score"), *cautions, _gaps(scored), tone="caution")
    marks = {"--low": low, "--score": score, "--high": high}
    scale = html.Div(
        [html.Span(mark) for mark in range(11)],
        className="score-scale",
        style={name: f"{10 * value:.1f}%" for name, value in marks.items()},
    )
    return answer(
        say("score.headline", score=score),
        say("score.rank", low=low, high=high, share=scores.percentiles[0] / 100, wine=scored.wine),
        _gaps(scored),
        *cautions,
        scale,
        tone="caution" if cautions else "neutral",
    )


def other_answers(scored: ScoredWine) -> list[Component]:
    """Each grade's chance, and what every model that has an answer says."""
    scores = scored.scores
    if not scores.are_given[0]:
        return []
    by_model = {Scorer.BEST: scores.score} | dict(scores.by_equation)
    facts = {
        say("capitalised", name=kind): format_number(s[0], 2)
        for kind, s in by_model.items()
        if not np.isnan(s[0])
    }
    facts[say("column.grade")] = str(GRADES[scores.grades[0]].message)
    if scored.stack_grade:
        facts[say("column.stack")] = str(scored.stack_grade.message)
    grades = zip(GRADES, scores.chances[0], strict=True)
    return [figures(facts), chances((g.label, p, ACCENT) for g, p in grades if p >= 0.005)]


def _gaps(scored: ScoredWine) -> str | None:
    if not (names := [CHEMISTRY[at].name for at in scored.missing]):
        return None
    telling = CHEMISTRY[scored.scores.next_measurements[0]].name
    said = [say("score.missing", count=len(names), names=names, next=telling)]
    if unjudged := [CHEMISTRY[at].name for at in LIMITED if at in scored.missing]:
        said.append(say("limits.not_judged", count=len(unjudged), names=unjudged))
    return " ".join(said)


def limit_warnings(wine: WineType, values: FloatArray) -> list[str]:
    """What stands beside any score of a wine that is past a legal limit."""
    return [str(each.message(wine)) for each in past_limits(wine, values)]


def pulls_figure(scores: Scores, equation: Equation) -> Figure:
    """What each of the equation's measurements adds to the median wine's score, if it is given."""
    given = [column for column in equation.columns if not np.isnan(scores.pulls[0, column])]
    if not given:
        return blank()
    columns = sorted(given, key=lambda column: scores.pulls[0, column])
    pulls = scores.pulls[0, columns]
    reach = 1.5 * max(np.abs(pulls).max(), 0.1)
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": rounded(pulls),
        "y": [CHEMISTRY[column].name for column in columns],
        "text": [format_number(pull, 2, signed=True) for pull in pulls],
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
        "marker": {"color": [POSITIVE if pull > 0 else NEGATIVE for pull in pulls]},
    }
    across = axis(say("score.pulls_axis"), range=[-reach, reach])
    return figure([bars], xaxis=across, yaxis={"dtick": 1}, bargap=0.3)
