"""The data sets that anyone may explore. A lab's own wines are never among them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from data.arrays import BoolArray, FloatArray
from data.chemistry import QUALITY
from data.cultivar_wines import cultivar_wines
from data.dataset import Dataset
from data.measurements import Measurement
from data.messages import Coded, Message, say
from data.messages.language import LANGUAGES, cached_by_language
from data.styles import STYLES
from data.wine_quality import WineType, load_wine_quality
from models.quality.protocol import duplicate_groups


class Grouping(Coded):
    """What a data set's labels are."""

    SCORE = "score"
    CULTIVAR = "cultivar"
    STYLE = "style"


@dataclass(frozen=True, eq=False)
class PublicSet:
    """Wines, what to call them, and what their labels are."""

    wines: Dataset
    name: Message
    grouping: Grouping

    @property
    def scored(self) -> bool:
        """Whether the labels are tasters' scores, which are then a variable too."""
        return self.grouping is Grouping.SCORE

    @property
    def variables(self) -> tuple[Measurement, ...]:
        """The measurements, then the score if there is one."""
        return self.wines.measurements + ((QUALITY,) if self.scored else ())

    @cached_property
    def columns(self) -> FloatArray:
        """A row for each of `variables`, (variables, n)."""
        values = self.wines.values.T
        return np.vstack([values, self.wines.labels]) if self.scored else values

    @cached_property
    def groups(self) -> dict[str, BoolArray]:
        """The wines of each label, by its name for people."""
        labels = self.wines.labels
        if self.grouping is Grouping.STYLE:
            return {say("capitalised", name=style): labels == style for style in STYLES}
        ordered = np.unique(labels) if self.scored else dict.fromkeys(labels)
        return {str(label): labels == label for label in ordered}

    @cached_property
    def duplicates(self) -> int:
        """How many rows repeat an earlier one's measurements."""
        return len(self.wines) - int(duplicate_groups(self.wines.values).max() + 1)


@cached_by_language(2 * len(LANGUAGES))
def subjects(reference: Dataset | None) -> dict[str, PublicSet]:
    """Each set by its name in an address, with the reference wines where they are installed."""
    found = {
        str(wine): PublicSet(
            load_wine_quality(wine), Message("explore.scored_wines", wine=wine), Grouping.SCORE
        )
        for wine in WineType
    }
    found["cultivar"] = PublicSet(
        cultivar_wines(), Message("explore.cultivar_wines"), Grouping.CULTIVAR
    )
    if reference:
        found["reference"] = PublicSet(
            reference, Message("explore.reference_wines"), Grouping.STYLE
        )
    return found
