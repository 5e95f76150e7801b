"""Our own verdict's calibration, and the price of being firm."""

from components.figure import INK, MUTED, Figure, axis, figure, rounded
from models.studies.colour.results import VerdictEvidence


def calibration_figure(evidence: VerdictEvidence) -> Figure:
    """The probability given against the share that came true."""
    given, came_true, counts = evidence.calibration.T
    ideal = {"x": [0, 100], "y": [0, 100], "mode": "lines", "name": "Perfect", "hoverinfo": "skip"}
    ours = {
        "x": rounded(100 * given, 1),
        "y": rounded(100 * came_true, 1),
        "customdata": rounded(counts, 0),
        "hovertemplate": "Said %{x} %, true in %{y} % of %{customdata}<extra></extra>",
        "mode": "lines+markers",
        "name": "Our probabilities",
    }
    return figure(
        [ours, ideal | {"line": {"color": MUTED, "dash": "dot", "width": 1}}],
        xaxis=axis("Probability given to a style (%)"),
        yaxis=axis("Was that style (%)"),
    )


def firmness_figure(evidence: VerdictEvidence) -> Figure:
    """The error among firm verdicts, as more wines are called firm."""
    curves = {"Our rule": evidence.by_probability, "The SVM's margin": evidence.by_margin}
    lines = [
        dict(zip("xy", rounded(100 * curve.T, 2), strict=True), name=name, mode="lines")
        for name, curve in curves.items()
    ]
    x, y = rounded([[100 * evidence.firm], [100 * evidence.firm_wrong]], 1)
    used = {
        "x": x,
        "y": y,
        "mode": "markers",
        "name": "In use",
        "marker": {"color": INK, "size": 10},
    }
    return figure(
        [*lines, used],
        xaxis=axis("Wines given a firm verdict (%)"),
        yaxis=axis("Firm verdicts that are wrong (%)", rangemode="tozero"),
    )
