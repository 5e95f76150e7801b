"""Scoring wines: any of the eleven measurements in, what tasters would give them out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from data.arrays import IntArray
from data.chemistry import ANALYSES, CHEMISTRY, FIXED, KEYS, fixed_acidity, gap_patterns
from data.grades import GRADES
from data.messages import Message
from data.quality_tables import ASSUMED, LONE_TOTAL, TYPE, TypeChoice, read_wines
from data.tables import Source, Table, read_tables
from data.wine_quality import WineType
from data.wording import chosen, worded
from models.quality import QUALITY_FAMILIES
from models.quality.scorers import Scorer
from models.quality.scoring import ScoredWine, Scores, score_wines
from models.studies.ensemble import ENSEMBLES
from service import registry
from service.reports.table import ResultTable
from service.tools.result import RECORDS_AT_ONCE, Record, Result, nested, records
from service.tools.score_table import ModelsOfType, ScoredWines, score_table


@dataclass(frozen=True, eq=False)
class Scored(Result):
    """The wines that could be read, in the order given. Indexing gives one as a `ScoredWine`."""

    wines: ScoredWines
    equation: Scorer

    stem = Message("download.scores")

    def __len__(self) -> int:
        return len(self.wines)

    def __getitem__(self, row: int) -> ScoredWine:
        one = self.wines.take(np.array([row]))
        grade = GRADES[one.stack_grades[0]] if one.stack_grades[0] >= 0 else None
        missing = np.flatnonzero(np.isnan(one.read.values[0])).tolist()
        return ScoredWine(one.types[0], one.scores, grade, list(one.remarks[0]), missing)

    @property
    def model(self) -> str:
        return ", ".join(each.bundle.version for each in self.wines.models)

    @property
    def read(self) -> Table:
        return self.wines.read

    def table(self) -> ResultTable[ScoredWines]:
        return score_table(self.wines)

    def exported(self) -> ResultTable[ScoredWines]:
        return self.table().with_values(ANALYSES, lambda wines: wines.measured)

    def footnotes(self) -> list[Message]:
        wines = self.wines
        notes = [
            Message("score.footnote", wine=each.wine, model=each.bundle.version)
            for each in wines.models
        ]
        for wine, count in Counter(wines.types[wines.are_assumed]).items():
            notes.append(Message("score.assumed", count=count, wine=wine))
        if count := int(np.count_nonzero(wines.patterns)):
            notes.append(Message("score.with_gaps", count=count))
        return notes

    def facts(self) -> Record:
        models = self.wines.models
        return super().facts() | {
            "wine": models[0].wine if len(models) == 1 else None,
            "equation": self.equation,
            "stack_model": ", ".join(each.study.version for each in models),
        }

    def samples(self) -> Iterator[list[Record]]:
        return map(_records, self.wines.parts(RECORDS_AT_ONCE))


def read_analyses(sources: Iterable[Source], choice: TypeChoice) -> Table:
    """Wines that can exist, each with its `WineType` under the note `TYPE`."""
    return read_tables(sources, lambda each: read_wines(each, choice), analyses([], []))


def analyses(
    values: Iterable[Iterable[float]],
    types: Iterable[WineType],
    lone_totals: Sequence[float | None] = (),
) -> Table:
    """Wines that were read earlier, such as a form's, ready for `score`."""
    rows = [*map(list, values)]
    notes = {
        TYPE: types,
        ASSUMED: [False] * len(rows),
        LONE_TOTAL: lone_totals or [None] * len(rows),
    }
    return Table.of(CHEMISTRY, rows, notes=notes)


def score(
    table: Table, equation: Scorer = Scorer.CROSS_VALIDATED, otherwise: WineType = WineType.RED
) -> Scored:
    """Score each wine with the active models of its type. With no wine, name those `otherwise`."""
    types = table.notes[TYPE]
    models = tuple(
        ModelsOfType(
            wine, registry.active(QUALITY_FAMILIES[wine]), registry.active(ENSEMBLES[wine])
        )
        for wine in [wine for wine in WineType if wine in set(types)] or [otherwise]
    )
    table = _with_lone_totals(table, models)
    parts = [_scored(part, models, equation) for part in list(table.parts()) or [table]]
    scores, grades = zip(*parts, strict=True)
    return Scored(
        ScoredWines(table, Scores.joined(scores), np.concatenate(grades), models), equation
    )


def _with_lone_totals(table: Table, models: Sequence[ModelsOfType]) -> Table:
    """Volatile acidity is so small a part of the total that a usual one gives fixed acidity."""
    totals = table.notes[LONE_TOTAL].astype(float)
    if np.isnan(totals).all():
        return table
    values = table.values.copy()
    for each in models:
        rows = (table.notes[TYPE] == each.wine) & ~np.isnan(totals)
        usual = np.array(each.bundle.model.usual_volatile)
        values[rows, FIXED] = fixed_acidity(totals[rows], usual).clip(min=0)
    return replace(table, values=values)


def _scored(
    table: Table, models: Sequence[ModelsOfType], equation: Scorer
) -> tuple[Scores, IntArray]:
    """The scores and the stack's grades, type by type and then back in the table's order."""
    scores, grades, order = [], [], []
    for each in models:
        order.append(np.flatnonzero(table.notes[TYPE] == each.wine))
        values = table.values[order[-1]]
        scores.append(score_wines(each.bundle.model, values, equation))
        whole = gap_patterns(values) == 0  # The published stack takes no others.
        grades.append(np.full(len(values), -1))
        grades[-1][whole] = each.study.model.stack.grades(values[whole])
    back = np.concatenate(order).argsort()
    return Scores.joined(scores).take(back), np.concatenate(grades)[back]


def _records(wines: ScoredWines) -> list[Record]:
    scores, grades = wines.scores, [grade.value for grade in GRADES]
    return records(
        {
            "name": wines.read.names,
            "wine": wines.types,
            "wine_assumed": wines.are_assumed,
            "model": wines.versions,
            "score": scores.score,
            "low": scores.low,
            "high": scores.high,
            "grade": chosen(grades, scores.grades),
            "probabilities": nested(grades, scores.chances, scores.are_given),
            "stack_grade": chosen(grades, wines.stack_grades),
            "rank": scores.ranks.round(4),
            "equations": records(scores.by_equation),
            "pulls": nested(KEYS, scores.pulls.round(4) + 0.0),
            "missing": wines.missing(KEYS),
            "next_measurement": chosen(KEYS, scores.next_measurements),
            "limits": wines.limits,
            "warnings": worded(wines.warnings),
        }
    )
