"""`POST /api/v1/score`."""

from data.chemistry import CHEMISTRY
from data.quality_tables import TypeChoice
from data.wine_types import parse_wine_type
from models.quality.scorers import EQUATIONS, Scorer
from service.api.endpoint import Submission, endpoint
from service.tools.score import ScoreReply, read_files, read_samples, score_batch

_OPTIONS = {
    "wine": "red or white, to refuse the others. By default each wine's own type, or else red.",
    "equation": "The equation behind `pulls`: cross-validated (the default) or published.",
}


@endpoint(ScoreReply, measurements=lambda: CHEMISTRY, options=_OPTIONS)
def score(submission: Submission) -> ScoreReply:
    """Predict the score that tasters would give each wine, with its interval and grade."""
    wine = submission.options.get("wine")
    choice = TypeChoice(parse_wine_type(wine) if wine else None)
    kind = submission.choice("equation", EQUATIONS) or Scorer.CROSS_VALIDATED
    if submission.files:
        return score_batch(read_files(submission.files, choice), kind)
    return score_batch(read_samples(submission.samples, choice), kind)
