"""Scored wines as the rows of a table, for the page, its CSV and the command line."""

from data.chemistry import CHEMISTRY
from service.tools.score import ScoredSample, ScoreReply

HEADER = (
    *("Wine", "Type", "Score", "90 % from", "90 % to", "Ranks above (%)", "Grade"),
    *("Its chance (%)", "Published stack", "Pulled up by", "Pulled down by", "Model"),
    *("EU limits", "Warning"),
)
_LABELS = [measurement.label for measurement in CHEMISTRY]
_SLIGHT = 0.01  # A pull of fewer points is not named.


def table_rows(reply: ScoreReply) -> list[list[str]]:
    """A row for each wine, under `HEADER`."""
    return list(map(_row, reply.samples))


def _row(sample: ScoredSample) -> list[str]:
    pulls = list(zip(sample.pulls.values(), _LABELS, strict=True))
    (down, lowering), (up, raising) = min(pulls), max(pulls)
    return [
        sample.name,
        sample.wine.value,
        f"{sample.score:.2f}",
        f"{sample.low:.1f}",
        f"{sample.high:.1f}",
        f"{int(100 * sample.rank)}",
        sample.grade.value,
        f"{min(100 * sample.probabilities[sample.grade], 99):.0f}",
        sample.stack_grade.value,
        raising if up >= _SLIGHT else "",
        lowering if down <= -_SLIGHT else "",
        sample.model,
        " ".join(str(each.message(sample.wine)) for each in sample.limits),
        " ".join(sample.warnings),
    ]
