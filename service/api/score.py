"""`POST /api/v1/score`."""

from collections.abc import Sequence
from typing import TypeVar

from data.chemistry import CHEMISTRY
from data.errors import InputError
from data.wine_quality import WineType
from models.quality.scorers import EQUATIONS, Kind
from service.api.endpoint import Submission, endpoint
from service.score import ScoreReply, read_files, read_samples, score_batch

T = TypeVar("T", bound=str)

_OPTIONS = {
    "wine": "red (the default) or white.",
    "equation": "The equation behind `pulls`: cross-validated (the default) or published.",
}


@endpoint(ScoreReply, measurements=lambda: CHEMISTRY, options=_OPTIONS)
def score(submission: Submission) -> ScoreReply:
    """Predict the score that tasters would give each wine, with its interval and grade."""
    wine = _chosen(submission, "wine", list(WineType), WineType.RED)
    kind = _chosen(submission, "equation", EQUATIONS, Kind.CROSS_VALIDATED)
    if submission.files:
        return score_batch(read_files(submission.files, wine), wine, kind)
    return score_batch(read_samples(submission.samples, wine), wine, kind)


def _chosen(submission: Submission, name: str, options: Sequence[T], default: T) -> T:
    given = submission.options.get(name, default).casefold()
    if given not in options:
        raise InputError(f"The option “{name}” is {' or '.join(options)}, not “{given[:30]}”.")
    return next(option for option in options if option == given)
