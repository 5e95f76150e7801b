"""What each kind of model takes as labelled wines, and how many it needs."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from data.chemistry import CHEMISTRY, QUALITY
from data.combining import identities
from data.cultivar_wines import ASSAYS, CULTIVAR_LABEL, cultivar_wines
from data.dataset import Dataset
from data.errors import InputError, Problem
from data.export import to_csv
from data.lab import LAB
from data.measurements import Measurement
from data.quality_tables import TypeChoice, read_wines
from data.styles import STYLES, Style
from data.tables import read_labelled_table
from data.tables.headers import fold
from data.uploads import Upload
from models import colour, cultivar, quality
from models.family import Family

Read = tuple[Dataset, list[Problem]]


@dataclass(frozen=True)
class Intake:
    """The rules for one label. `classes` must all be there; `least` counts different wines."""

    read: Callable[[Family[Any], Sequence[Upload]], Read]
    measurements: tuple[Measurement, ...]
    hint: str
    many_files: bool = False
    classes: tuple[str, ...] = ()
    class_name: Callable[[Any], str] = str
    class_range: tuple[int, int] | None = None
    least_a_class: int = 0
    least: int = 0

    def require_enough(self, wines: Dataset) -> None:
        """Refuse wines that training would refuse for their number, and say how many it needs."""
        counts = dict.fromkeys(self.classes, 0) | Counter(wines.labels.tolist())
        if self.class_range and not self.class_range[0] <= len(counts) <= self.class_range[1]:
            low, high = self.class_range
            raise InputError(f"Training needs {low} to {high} classes, not {len(counts)}.")
        if short := [
            f"{self.class_name(label)} has {count}, so add {self.least_a_class - count}"
            for label, count in counts.items()
            if count < self.least_a_class
        ]:
            raise InputError(
                f"Training needs at least {self.least_a_class} wines a class: {'; '.join(short)}."
            )
        if (count := len(set(identities(wines)))) < self.least:
            raise InputError(
                f"Training needs at least {self.least} different wines, and there are {count}. "
                f"Add {self.least - count} more."
            )


def intake(family: Family[Any]) -> Intake:
    """A family's rules."""
    return _BY_LABEL[family.label]


def template(family: Family[Any]) -> str:
    """An empty CSV table with the columns that a family takes."""
    return to_csv(["name", *(each.title for each in intake(family).measurements), family.label], [])


def _read_colours(family: Family[Any], uploads: Sequence[Upload]) -> Read:
    from data.spectra.labelled import read_labelled_wines

    return read_labelled_wines(uploads)


def _read_cultivars(family: Family[Any], uploads: Sequence[Upload]) -> Read:
    known = {fold(name): name for name in cultivar_wines().labels.tolist()}
    label = dataclasses.replace(CULTIVAR_LABEL, parse=lambda name: known.get(fold(name), name))
    table = read_labelled_table(uploads[0], label, ASSAYS, cultivar.MOST_MEASUREMENTS)
    return table.dataset(), list(table.problems)


def _read_scores(family: Family[Any], uploads: Sequence[Upload]) -> Read:
    (wine,) = (wine for wine, each in quality.QUALITY_FAMILIES.items() if each is family)
    table = read_wines(uploads[0], TypeChoice(wine), label=QUALITY)
    return table.dataset(), list(table.problems)


_BY_LABEL = {
    "style": Intake(
        _read_colours,
        LAB,
        "A table of L*, a*, b* and style, or spectra with the style in their file or folder names.",
        many_files=True,
        classes=STYLES,
        class_name=lambda label: Style(label).label,
        least_a_class=colour.MIN_WINES_PER_STYLE,
    ),
    "cultivar": Intake(
        _read_cultivars,
        ASSAYS,
        f"A table with a column “cultivar” and up to {cultivar.MOST_MEASUREMENTS} columns of "
        "numbers.",
        class_range=(2, cultivar.MOST_CLASSES),
        least_a_class=cultivar.MIN_WINES_PER_CLASS,
    ),
    "quality": Intake(
        _read_scores,
        CHEMISTRY,
        "A table of the eleven measurements, with each wine’s score from 0 to 10 under “quality”.",
        class_name="score {:g}".format,
        least=quality.MIN_WINES,
    ),
}
