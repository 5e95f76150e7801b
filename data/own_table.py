"""A class's own labelled table: which rows and columns can be learnt from, and why not the rest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from data.arrays import BoolArray
from data.dataset import Dataset
from data.errors import InputError
from data.messages import Message
from data.messages.names import some_of
from data.names import fold
from data.tables.survey import MOST_BLANK, Holds, Survey, SurveyedColumn
from data.tables.table import Table

MOST_ROWS, MOST_MEASUREMENTS, MOST_CLASSES = 5_000, 50, 10

_LABELS = frozenset(
    {"class", "label", "target", "species", "category", "outcome", "diagnosis", "cultivar"}
    | {"variety", "klasse", "kategorie", "sorte"}
)
_MOST_REFUSALS = 3
_LARGEST = 1e30  # Instruments write more than this for a failed reading.


def label_columns(survey: Survey) -> list[SurveyedColumn]:
    """The columns that a user may take as the label."""
    found = [c for c in survey.columns if c.holds is not Holds.COUNTER and c.class_count > 1]
    if not found:
        raise InputError("own_table.no_label", source=survey.body.sheet.source)
    return found


def likeliest_label(survey: Survey) -> SurveyedColumn:
    """By its heading, or else the last whose texts repeat, or else the last with few values."""

    def claim(column: SurveyedColumn) -> tuple[int, ...]:
        is_few = column.class_count <= MOST_CLASSES
        is_grouping = column.holds is Holds.TEXT and 2 * column.class_count <= len(column.classes)
        return fold(column.heading) in _LABELS, is_grouping, is_few, column.position

    return max(label_columns(survey), key=claim)


def labelled(
    survey: Survey, label: SurveyedColumn, prefix: str, least_a_class: int, notes: list[Message]
) -> Dataset:
    """The complete rows. `notes` is told of all that is left out, even if the rest is refused."""
    if not survey.body.header.height:
        notes.append(Message("own_table.no_headings", row=survey.body.numbers[0]))
    if label.class_count > MOST_CLASSES:
        raise InputError(
            "own_table.classes", label=label.heading, classes=label.class_count, limit=MOST_CLASSES
        )
    others = [each for each in survey.columns if each is not label]
    notes += _columns_left_out(others)
    numeric = [each for each in others if each.holds is Holds.NUMBERS]
    _require_measurements(len(numeric))
    table = survey.read(numeric, prefix)
    huge = np.flatnonzero((np.abs(table.values) > _LARGEST).any(axis=1)).tolist()
    table = table.refusing(dict.fromkeys(huge, Message("own_table.huge")))
    classes = dict(zip(survey.body.numbers, label.classes, strict=True))
    labels = np.array([classes[row] for row in table.rows.tolist()], dtype=str)
    usable = (labels != "") & ~np.isnan(table.values).any(axis=1)
    notes += _rows_left_out(table, labels == "")
    sizes = Counter(labels[usable].tolist())
    if rare := [n for n in dict.fromkeys(label.classes) if n and sizes[n] < least_a_class]:
        notes.append(Message("own_table.rare", least=least_a_class, names=rare))
    if label.class_count - len(rare) < 2:
        raise InputError("own_table.few_classes", label=label.heading, least=least_a_class)
    usable &= ~np.isin(labels, rare)
    return _varied(Dataset(table.measurements, table.values[usable], labels[usable]), notes)


def _varied(rows: Dataset, notes: list[Message]) -> Dataset:
    """A column may have varied only in the rows that were left out."""
    varies = np.ptp(rows.values, axis=0) > 0
    if same := [each.label for each, v in zip(rows.measurements, varies, strict=True) if not v]:
        notes.append(Message("own_table.constants", names=same))
    _require_measurements(len(varies) - len(same))
    kept = tuple(each for each, v in zip(rows.measurements, varies, strict=True) if v)
    return replace(rows, measurements=kept, values=rows.values[:, varies])


def _require_measurements(count: int) -> None:
    if not 2 <= count <= MOST_MEASUREMENTS:
        raise InputError("own_table.measurements", found=count, limit=MOST_MEASUREMENTS)


def _columns_left_out(columns: Sequence[SurveyedColumn]) -> Iterator[Message]:
    def named(holds: Holds) -> list[str]:
        return [each.heading for each in columns if each.holds is holds]

    if names := named(Holds.COUNTER):
        yield Message("own_table.counters", names=names)
    if names := named(Holds.CONSTANT):
        yield Message("own_table.constants", names=names)
    if names := named(Holds.TEXT):
        yield Message("own_table.texts", names=names)
    if names := named(Holds.BLANKS):
        yield Message("own_table.blank_columns", names=names, share=MOST_BLANK)


def _rows_left_out(table: Table, unlabelled: BoolArray) -> Iterator[Message]:
    def rows(marked: BoolArray) -> Message:
        return some_of(list(map(str, table.rows[marked])))

    blanks = np.isnan(table.values) & ~unlabelled[:, None]
    if (gappy := blanks.any(axis=1)).any():
        names = some_of([table.measurements[at].label for at in np.flatnonzero(blanks.any(axis=0))])
        yield Message("own_table.blank_rows", count=gappy.sum(), rows=rows(gappy), names=names)
    if unlabelled.any():
        yield Message("own_table.unlabelled", count=unlabelled.sum(), rows=rows(unlabelled))
    for problem in table.problems[:_MOST_REFUSALS]:
        yield Message("own_table.refused_row", row=problem.row, why=problem.message)
    if more := table.problems[_MOST_REFUSALS:]:
        numbers = some_of([str(each.row) for each in more])
        yield Message("own_table.refused_rows", count=len(more), rows=numbers)
