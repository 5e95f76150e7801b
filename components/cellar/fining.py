"""A bench trial's answer and its figures."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from components.blocks import Child, answer, note
from components.colour.styles import COLOURS
from components.figure import (
    Figure,
    Trace,
    axis,
    figure,
    level,
    plain,
    rounded,
    series_colour,
    series_symbol,
    upright,
)
from components.notice import cautions_notice
from data.arrays import FloatArray
from data.messages import Message, say
from data.trials import DOSE
from models.colour.fining import Series
from models.colour.verdict import CLEAR_OF_ROSE, Verdict

Values = Callable[[Series, FloatArray], FloatArray]
"""What is drawn of a series at (n, 3) colours."""


def fining_answer(
    doses: Iterable[tuple[Series, float | None]], cautions: Sequence[Message]
) -> list[Child]:
    """An answer for each series and its tank's litres, those that clear first, and the cautions."""
    *others, allowed = map(str, cautions)
    found = sorted(doses, key=lambda each: each[0].dose is None)
    return [
        *(_answer(series, litres) for series, litres in found),
        cautions_notice(others),
        note(allowed),
    ]


def risk_figure(found: Sequence[Series]) -> Figure:
    """The probability of rosé against dose, with the level under which a wine is clear."""
    clear = level(CLEAR_OF_ROSE, color=COLOURS[Verdict.ROSE], width=1.5, dash="dash")
    y = axis(say("fining.risk"), range=[-0.03, 1.03], tickformat=".0%")
    return _against_dose(found, Series.risks, y, [clear])


def colour_figure(found: Sequence[Series], coordinate: int, label: str) -> Figure:
    """One of L*, a* and b* against dose."""
    return _against_dose(found, lambda _, colours: colours[:, coordinate], axis(label), [])


def _answer(series: Series, litres: float | None) -> Child:
    name, dose = _name(series), series.dose
    if series.is_untried:
        headline = say("fining.headline.untried", name=name)
    elif dose is None:
        headline = say("fining.headline.not_reached", name=name)
    elif dose == 0:
        headline = say("fining.headline.already_clear", name=name)
    elif litres is None:
        headline = say("fining.headline.dose", name=name, dose=dose)
    else:
        amounts = {"dose": dose, "grams": series.grams(litres), "litres": round(litres)}
        headline = say("fining.headline.grams", name=name, **amounts)
    is_sound = dose is not None and not series.is_noisy
    return answer(
        headline, " ".join(map(str, series.explanation)), tone="good" if is_sound else "caution"
    )


def _name(series: Series) -> str:
    return ", ".join(filter(None, (series.wine, series.agent))) or say("fining.this_wine")


def _against_dose(
    found: Sequence[Series], values: Values, y: object, shapes: list[object]
) -> Figure:
    """A noisy series has no line, and an upright one marks each lowest dose."""
    traces: list[Trace] = [
        {
            "x": rounded(each.doses),
            "y": rounded(values(each, each.checks.colours)),
            "name": plain(
                say("fining.noisy_name", name=_name(each)) if each.is_noisy else _name(each)
            ),
            "mode": "markers",
            "marker": {"color": series_colour(at), "symbol": series_symbol(at), "size": 8},
        }
        for at, each in enumerate(found)
    ]
    traces += [_line(each, values, at) for at, each in enumerate(found) if not each.is_noisy]
    doses = [
        upright(each.dose, color=series_colour(at), width=1, dash="dot")
        for at, each in enumerate(found)
        if each.dose
    ]
    return figure(
        traces, xaxis=axis(DOSE.title), yaxis=y, shapes=[*shapes, *doses], showlegend=True
    )


def _line(series: Series, values: Values, at: int) -> Trace:
    doses = np.union1d(series.doses, np.linspace(series.doses[0], series.doses[-1], 40))
    look = {"mode": "lines", "line": {"color": series_colour(at)}, "showlegend": False}
    y = rounded(values(series, series.colours_at(doses)))
    return {"x": rounded(doses), "y": y, "hoverinfo": "skip", **look}
