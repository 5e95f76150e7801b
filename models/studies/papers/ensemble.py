"""The ensemble paper's figures."""

from collections.abc import Iterator

from data.dataset import Dataset
from models.family import Progress
from models.studies.ensemble import EnsembleSettings
from models.studies.ensemble.fit import as_published
from models.studies.ensemble.published import TABLE_1
from models.studies.ensemble.stack import MEMBERS, STACK
from models.studies.papers.figures import Finding, compare, compare_unstated

_WHY = "The paper gives neither its grids nor its grades' limits, so these are ours."


def findings(wines: Dataset, progress: Progress) -> Iterator[Finding]:
    """Table 1, from a stack that is tuned and fitted anew."""
    yield compare("Section 2: red wines", "1599", len(wines))
    _, tunings, tested = as_published(wines, EnsembleSettings(), progress)
    for name in MEMBERS:
        figure = f"Table 1: accuracy in the search, {name}"
        yield compare_unstated(figure, TABLE_1[name], tunings[name].accuracy, _WHY)
    figure = "Table 1: accuracy on the test part, the stack"
    yield compare_unstated(figure, TABLE_1[STACK], tested[STACK].accuracy.value, _WHY)
