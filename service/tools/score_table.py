"""Scored wines as columns, and their table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray, ObjectArray, objects, repeated
from data.chemistry import CHEMISTRY, FIXED, GAPS, gap_patterns
from data.columnar import Columnar
from data.grades import GRADES
from data.legal_limits import is_legal, limit_in_doubt, past_limits
from data.messages import Message
from data.quality_tables import ASSUMED, LONE_TOTAL, TYPE
from data.tables import Table
from data.wine_quality import WineType
from data.wording import chosen, worded
from models.bundle import Bundle
from models.quality.model import QualityModel
from models.quality.scoring import Scores, cautions
from models.studies.ensemble import Ensemble
from service.reports.table import (
    Prominence,
    ResultColumn,
    ResultTable,
    detail_columns,
    name_column,
    not_judged,
    remarks_column,
)


@dataclass(frozen=True, eq=False)
class ModelsOfType:
    """The models that score one type of wine, and the study that holds the published stack."""

    wine: WineType
    bundle: Bundle[QualityModel]
    study: Bundle[Ensemble]


@dataclass(frozen=True, eq=False)
class ScoredWines(Columnar):
    """`stack_grades` are places in `GRADES`, or −1. Only rows that are taken get messages."""

    read: Table
    scores: Scores
    stack_grades: IntArray
    models: tuple[ModelsOfType, ...]

    @property
    def types(self) -> ObjectArray:
        """What each wine was scored as."""
        return self.read.notes[TYPE]

    @property
    def are_assumed(self) -> BoolArray:
        """Which wines were scored as the default type, since none was stated or chosen."""
        return self.read.notes[ASSUMED].astype(bool)

    @property
    def measured(self) -> FloatArray:
        """Of `ANALYSES`, without a fixed acidity that rests on a usual volatile acidity."""
        totals = self.read.notes[LONE_TOTAL].astype(float)
        values = np.column_stack([self.read.values, totals])
        values[~np.isnan(totals), FIXED] = np.nan
        return values

    @property
    def patterns(self) -> IntArray:
        """Of what each wine lacks, as places in `GAPS`."""
        return gap_patterns(self.read.values)

    def missing(self, names: Sequence[str]) -> list[tuple[str, ...]]:
        """Of these names for the measurements, those that each wine lacks."""
        patterns = self.patterns.tolist()
        lacking = {each: tuple(compress(names, GAPS[each].tolist())) for each in set(patterns)}
        return [lacking[each] for each in patterns]

    @property
    def versions(self) -> list[str]:
        """The model that scored each wine."""
        by_type = {each.wine: each.bundle.version for each in self.models}
        return [by_type[wine] for wine in self.types]

    @cached_property
    def limits(self) -> ObjectArray:
        """The `PastLimit`s of each wine."""
        found, values = repeated((), len(self)), self.read.values
        for each in self.models:
            for row in np.flatnonzero((self.types == each.wine) & ~is_legal(each.wine, values)):
                found[row] = tuple(past_limits(each.wine, values[row]))
        return found

    @property
    def limit_messages(self) -> ObjectArray:
        """The same, as messages."""
        pairs = zip(self.limits, self.types, strict=True)
        return objects(tuple(each.message(wine) for each in past) for past, wine in pairs)

    @cached_property
    def warnings(self) -> ObjectArray:
        """The messages that say why a wine lies outside the data, or what its gaps leave open."""
        found, values = repeated((), len(self)), self.read.values
        for each in self.models:
            own, model = self.types == each.wine, each.bundle.model
            found[own] = cautions(model.gap_scorer, values[own])
            estimated = Message("score.lone_total", usual=model.usual_volatile)
            lone = self.read.notes[LONE_TOTAL].astype(bool), estimated
            for rows, message in (lone, limit_in_doubt(each.wine, values)):
                for row in np.flatnonzero(own & rows).tolist():
                    found[row] += (message,)
        return found

    @property
    def remarks(self) -> ObjectArray:
        """All that must stand beside a wine's score."""
        return self.limit_messages + self.warnings


Column = ResultColumn[ScoredWines]


def score_table(wines: ScoredWines) -> ResultTable[ScoredWines]:
    """A row a wine, and one for each refusal."""
    labels, grades = [each.name for each in CHEMISTRY], [each.message for each in GRADES]
    columns = [
        name_column(Message("column.wine"), lambda w: w.read.names),
        Column("wine", Message("column.type"), _type_names),
        Column("score", Message("column.score"), lambda w: w.scores.score, 2),
        Column("low", Message("column.low"), lambda w: w.scores.low, 1),
        Column("high", Message("column.high"), lambda w: w.scores.high, 1),
        Column("rank", Message("column.rank"), lambda w: w.scores.percentiles, 0),
        Column(
            "grade",
            Message("column.grade"),
            lambda w: chosen([Message("score.no_grade"), *grades], w.scores.grades + 1),
            refused=not_judged,
        ),
        Column("chance", Message("column.chance"), _chance, 0),
        Column("stack_grade", Message("column.stack"), lambda w: chosen(grades, w.stack_grades)),
        Column("up", Message("column.up"), lambda w: chosen(labels, w.scores.strongest_pulls(1))),
        Column(
            "down", Message("column.down"), lambda w: chosen(labels, w.scores.strongest_pulls(-1))
        ),
        Column("model", Message("column.model"), lambda w: w.versions, None, Prominence.DETAIL),
        Column("limits", Message("column.limits"), _limits, None, Prominence.REMARK),
        remarks_column(Message("column.warning"), lambda w: w.warnings),
        Column(
            "missing", Message("column.missing"), lambda w: [*map(", ".join, w.missing(labels))]
        ),
        Column(
            "next",
            Message("column.measure_next"),
            lambda w: chosen(labels, w.scores.next_measurements),
        ),
        *detail_columns(lambda w: w.read.details, wines),
    ]
    return ResultTable(Message("sheet.wines"), columns, wines, wines.read.problems)


def _type_names(wines: ScoredWines) -> list[str]:
    names = {wine: wine.label for wine in WineType}
    return [names[wine] for wine in wines.types]


def _chance(wines: ScoredWines) -> FloatArray:
    """Of the wine's grade, in percent. Rounding must not make a certainty."""
    return np.minimum(100 * wines.scores.chances[np.arange(len(wines)), wines.scores.grades], 99)


def _limits(wines: ScoredWines) -> list[str]:
    return list(map(" ".join, worded(wines.limit_messages)))
