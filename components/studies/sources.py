"""The four papers and the three data sets, cited as far as their own texts allow."""

from dataclasses import dataclass

from data.messages import Message
from models.studies.explore.subject import Grouping


@dataclass(frozen=True)
class Source:
    """A short name, the citation, and an address where there is one."""

    name: Message
    text: Message
    link: str | None = None


PAPERS = {
    "blanc-de-noir": Source(
        Message("section.blanc-de-noir"),
        Message("citation.blanc_de_noir"),
        "https://doi.org/10.5344/ajev.2024.24029",
    ),
    "cultivar": Source(Message("section.cultivar"), Message("citation.cultivar")),
    "quality": Source(Message("papers.quality"), Message("citation.quality")),
    "ensemble": Source(Message("section.ensemble"), Message("citation.ensemble")),
}

_QUALITY_DATA = Source(Message("papers.quality_wines"), Message("citation.quality_wines"))
_CULTIVAR_DATA = Source(
    Message("capitalised", name=Message("explore.cultivar_wines")),
    Message("citation.cultivar_wines"),
    "https://archive.ics.uci.edu/ml/machine-learning-databases/wine/wine.data",
)
_REFERENCE_DATA = Source(
    Message("capitalised", name=Message("explore.reference_wines")),
    Message("citation.reference_wines"),
    "https://github.com/Der-Hensel/Blanc_de_Noir_check",
)
DATA_SETS = {
    Grouping.SCORE: _QUALITY_DATA,
    Grouping.CULTIVAR: _CULTIVAR_DATA,
    Grouping.STYLE: _REFERENCE_DATA,
}
