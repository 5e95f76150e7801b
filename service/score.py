"""Scoring wines from samples or files, the same for the page, the API and the command line."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from data.chemistry import KEYS
from data.errors import Problem
from data.grades import GRADES, Grade
from data.quality_tables import read_sample, read_wines
from data.uploads import Upload
from data.wine_quality import WineType
from models.bundle import Bundle
from models.ensemble import ENSEMBLES, Ensemble
from models.quality import QUALITY_FAMILIES
from models.quality.scorers import Kind
from models.quality.scoring import score_wines
from service import registry
from service.replies import Reply, Schema
from service.samples import read_each, read_tables

CHUNK_ROWS = 2_000
"""Wines scored at once, which bounds the memory that a large table takes."""


class ScoredSample(Schema):
    """One wine by the most accurate model, with the 90 % interval for a taster's score.

    `rank` is the share of real wines that score lower. `pulls` is what each measurement adds to
    the chosen equation's score of the median wine. `stack_grade` is the published stack's answer.
    """

    name: str
    score: float
    low: float
    high: float
    grade: Grade
    probabilities: dict[Grade, float]
    stack_grade: Grade
    rank: float
    equations: dict[Kind, float]
    pulls: dict[str, float]
    warnings: list[str]


class ScoreReply(Reply):
    """The wines that could be read, in the order given. `equation` gave the pulls."""

    wine: WineType
    equation: Kind
    stack_model: str
    samples: list[ScoredSample]


@dataclass(frozen=True)
class Batch:
    """Named wines that can exist, in lab units, and the input that was refused."""

    names: list[str]
    values: list[list[float]]
    problems: list[Problem]


def read_samples(samples: Sequence[Mapping[str, object]], wine: WineType) -> Batch:
    """Entries with the eleven measurements' keys, and perhaps `name`."""
    return Batch(*read_each(samples, lambda sample: read_sample(sample, wine).tolist()))


def read_files(uploads: Iterable[Upload], wine: WineType) -> Batch:
    """Tables with a wine a row. A bad row or file does not stop the others."""
    tables, problems = read_tables(uploads, lambda upload: read_wines(upload, wine))
    names = [name for table in tables for name in table.names]
    return Batch(names, [row for table in tables for row in table.values.tolist()], problems)


def score_batch(batch: Batch, wine: WineType, kind: Kind = Kind.CROSS_VALIDATED) -> ScoreReply:
    """Score the wines with the active models of this type."""
    bundle, study = registry.active(QUALITY_FAMILIES[wine]), registry.active(ENSEMBLES[wine])
    samples: list[ScoredSample] = []
    for start in range(0, len(batch.names), CHUNK_ROWS):
        values = np.array(batch.values[start : start + CHUNK_ROWS])
        scores = score_wines(bundle.model, values, kind)
        columns = {
            "name": batch.names[start : start + CHUNK_ROWS],
            **{key: part.tolist() for key, part in scores.estimate._asdict().items()},
            "grade": [GRADES[index] for index in scores.grades],
            "probabilities": _rows(GRADES, scores.chances),
            "stack_grade": stack_grades(study, values),
            "rank": scores.ranks.round(4).tolist(),
            "equations": _rows(scores.by_equation, np.column_stack([*scores.by_equation.values()])),
            "pulls": _rows(KEYS, scores.pulls.round(4) + 0.0),
            "warnings": scores.warnings,
        }
        rows = zip(*columns.values(), strict=True)
        samples += (ScoredSample(**dict(zip(columns, row, strict=True))) for row in rows)
    return ScoreReply(
        model=bundle.version,
        wine=wine,
        equation=kind,
        stack_model=study.version,
        samples=samples,
        errors=batch.problems,
    )


def stack_grades(study: Bundle[Ensemble], values: FloatArray) -> list[Grade]:
    """The published stack's answer for (n, 11) wines."""
    return [GRADES[index] for index in study.model.stack.grades(values)]


def _rows(keys: Iterable[str], table: FloatArray) -> list[dict[str, float]]:
    return [dict(zip(keys, row, strict=True)) for row in table.tolist()]
