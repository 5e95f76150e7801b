"""What each kind of model takes as labelled wines."""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from data.chemistry import CHEMISTRY, QUALITY
from data.cultivar_wines import ASSAYS, CULTIVAR_LABEL, cultivar_wines
from data.dataset import Dataset
from data.errors import Problem
from data.export import to_csv
from data.lab import LAB
from data.measurements import Measurement
from data.messages import Message, say
from data.names import fold
from data.quality_tables import TypeChoice, read_wines
from data.spectra.statements import says_simulated
from data.spectra.trace import as_text
from data.styles import Style
from data.tables import Table, read_labelled_table
from data.tables.sheets import read_sheets
from data.uploads import Upload
from models import cultivar, quality
from models.family import Family

Read = tuple[Dataset, list[Problem]]


@dataclass(frozen=True)
class Intake:
    """How the wines of one kind of label are read."""

    read: Callable[[Family[Any], Sequence[Upload]], Read]
    measurements: tuple[Measurement, ...]
    hint: Message
    label_name: Message
    many_files: bool = False
    class_name: Callable[[Any], str] = str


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
    return _wines_of(table, uploads[0])


def _read_scores(family: Family[Any], uploads: Sequence[Upload]) -> Read:
    (wine,) = (wine for wine, each in quality.QUALITY_FAMILIES.items() if each is family)
    table = read_wines(uploads[0], TypeChoice(wine), label=QUALITY)
    return _wines_of(table, uploads[0])


def _wines_of(table: Table, upload: Upload) -> Read:
    simulated = any(says_simulated(as_text(sheet.rows(0, 300))) for sheet in read_sheets(upload))
    return dataclasses.replace(table.dataset(), simulated=simulated), list(table.problems)


_BY_LABEL = {
    "style": Intake(
        _read_colours,
        LAB,
        Message("intake.colours"),
        Message("intake.style"),
        many_files=True,
        class_name=lambda label: Style(label).label,
    ),
    "cultivar": Intake(
        _read_cultivars,
        ASSAYS,
        Message("intake.cultivars", most=cultivar.MOST_MEASUREMENTS),
        Message("column.cultivar"),
    ),
    "quality": Intake(
        _read_scores,
        CHEMISTRY,
        Message("intake.scores"),
        Message("intake.quality"),
        class_name=lambda label: say("intake.score", score=label),
    ),
}
