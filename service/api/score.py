"""`POST /api/v1/score`."""

from data.chemistry import CHEMISTRY
from data.messages import Message
from data.quality_tables import TypeChoice
from data.wine_types import parse_wine_type
from models.quality.scorers import EQUATIONS, Scorer
from service.api.endpoint import Endpoint, Submission
from service.api.schemas import ScoreReply
from service.tools.score import Scored, read_analyses, score


def _answer(submission: Submission) -> Scored:
    choice = TypeChoice(submission.parsed("wine", parse_wine_type))
    equation = submission.choice("equation", EQUATIONS) or Scorer.CROSS_VALIDATED
    table = read_analyses(submission.sources, choice)
    return score(table, equation, choice.chosen or choice.default)


ENDPOINT = Endpoint(
    "score",
    _answer,
    Message("openapi.score"),
    ScoreReply,
    Scored.forms,
    lambda: CHEMISTRY,
    {"wine": Message("option.wine"), "equation": Message("option.equation")},
    partial=True,
)
