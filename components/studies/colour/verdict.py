"""Our own verdict's calibration, and the price of being firm."""

from components.figure import INK, MUTED, Figure, axis, figure, rounded
from data.messages import say
from models.studies.colour.results import VerdictEvidence


def calibration_figure(evidence: VerdictEvidence) -> Figure:
    """The probability given against the share that came true."""
    given, came_true, counts = evidence.calibration.T
    ideal = {
        "x": [0, 100],
        "y": [0, 100],
        "mode": "lines",
        "name": say("calibration.perfect"),
        "hoverinfo": "skip",
    }
    ours = {
        "x": rounded(100 * given, 1),
        "y": rounded(100 * came_true, 1),
        "customdata": rounded(counts, 0),
        "hovertemplate": say("calibration.hover", given="%{x}", true="%{y}", total="%{customdata}")
        + "<extra></extra>",
        "mode": "lines+markers",
        "name": say("calibration.ours"),
    }
    return figure(
        [ours, ideal | {"line": {"color": MUTED, "dash": "dot", "width": 1}}],
        xaxis=axis(say("calibration.given")),
        yaxis=axis(say("calibration.came_true")),
    )


def firmness_figure(evidence: VerdictEvidence) -> Figure:
    """The error among firm verdicts, as more wines are called firm."""
    curves = [
        (say("firmness.our_rule"), evidence.by_probability),
        (say("firmness.margin"), evidence.by_margin),
    ]
    lines = [
        dict(zip("xy", rounded(100 * curve.T, 2), strict=True), name=name, mode="lines")
        for name, curve in curves
    ]
    x, y = rounded([[100 * evidence.firm], [100 * evidence.firm_wrong]], 1)
    used = {
        "x": x,
        "y": y,
        "mode": "markers",
        "name": say("firmness.in_use"),
        "marker": {"color": INK, "size": 10},
    }
    return figure(
        [*lines, used],
        xaxis=axis(say("firmness.firm")),
        yaxis=axis(say("firmness.wrong"), rangemode="tozero"),
    )
