"""The ensemble paper's figures."""

from collections.abc import Iterator

from data.dataset import Dataset
from data.messages import Message
from models.family import Progress
from models.studies.ensemble import EnsembleSettings
from models.studies.ensemble.fit import as_published
from models.studies.ensemble.learners import Learner
from models.studies.ensemble.published import TABLE_1
from models.studies.ensemble.stack import MEMBERS
from models.studies.papers.figures import Finding, compare, compare_unstated, of

_WHY = Message("why.no_grids")


def findings(wines: Dataset, progress: Progress) -> Iterator[Finding]:
    """Table 1, from a stack that is tuned and fitted anew."""
    yield compare(Message("figure.stack.red_wines"), "1599", len(wines))
    _, tunings, tested = as_published(wines, EnsembleSettings(), progress)
    for name in MEMBERS:
        figure = of(Message("figure.stack.accuracy_search"), name)
        yield compare_unstated(figure, TABLE_1[name], tunings[name].accuracy, _WHY)
    figure = Message("figure.stack.accuracy_test_part_stack")
    yield compare_unstated(
        figure, TABLE_1[Learner.STACK], tested[Learner.STACK].accuracy.value, _WHY
    )
