"""The data sets that anyone may explore. A lab's own wines are never among them."""

from functools import lru_cache

from data.cultivar_wines import cultivar_wines
from data.wine_quality import WineType, load_wine_quality
from models.explore.subject import Subject
from models.papers.sources import CULTIVAR_DATA, QUALITY_DATA, REFERENCE_DATA
from service import reference

# The same subject each time, so that what it has worked out is kept.
_subject = lru_cache(maxsize=8)(Subject)


def subjects() -> dict[str, Subject]:
    """Each set by its name in an address; the reference wines only where they are installed."""
    found = {
        str(wine): _subject(load_wine_quality(wine), f"{wine} wines", "score", QUALITY_DATA.text)
        for wine in WineType
    }
    found["cultivar"] = _subject(cultivar_wines(), "cultivar wines", "cultivar", CULTIVAR_DATA.text)
    if wines := reference.load():
        found["reference"] = _subject(wines, "reference wines", "style", REFERENCE_DATA.text)
    return found
