"""`POST /api/v1/score`."""

from data.chemistry import CHEMISTRY
from data.wine_quality import WineType
from models.quality.scorers import EQUATIONS, Kind
from service.api.endpoint import Submission, endpoint
from service.score import ScoreReply, read_files, read_samples, score_batch

_OPTIONS = {
    "wine": "red (the default) or white.",
    "equation": "The equation behind `pulls`: cross-validated (the default) or published.",
}


@endpoint(ScoreReply, measurements=lambda: CHEMISTRY, options=_OPTIONS)
def score(submission: Submission) -> ScoreReply:
    """Predict the score that tasters would give each wine, with its interval and grade."""
    wine = submission.choice("wine", list(WineType)) or WineType.RED
    kind = submission.choice("equation", EQUATIONS) or Kind.CROSS_VALIDATED
    if submission.files:
        return score_batch(read_files(submission.files, wine), wine, kind)
    return score_batch(read_samples(submission.samples, wine), wine, kind)
