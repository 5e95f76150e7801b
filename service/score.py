"""Scoring wines from samples or files, the same for the page, the API and the command line."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from data.arrays import FloatArray
from data.chemistry import CHEMISTRY, KEYS, parse_wine, require_possible
from data.errors import InputError, Problem
from data.grades import GRADES, Grade
from data.limits import TABLE_ROWS
from data.tables import Column, read_table
from data.uploads import Upload
from data.wine_quality import WineType
from models.bundle import Bundle
from models.ensemble import ENSEMBLES, Ensemble
from models.quality import QUALITY_FAMILIES
from models.quality.scorers import Kind
from models.quality.scoring import score_wines
from service import registry
from service.replies import Reply, Schema

CHUNK_ROWS = 2_000
"""Wines scored at once, which bounds the memory that a large table takes."""

_TYPE = Column("wine_type", ("type", "colour", "color", "wine colour", "wine color", "style"))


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


@dataclass
class Batch:
    """Named wines that can exist, in lab units, and the input that was refused."""

    names: list[str] = field(default_factory=list)
    values: list[list[float]] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def read_samples(samples: Sequence[Mapping[str, object]], wine: WineType) -> Batch:
    """Entries with the eleven measurements' keys, and perhaps `name`."""
    batch = Batch()
    for number, sample in enumerate(samples, start=1):
        name = str(sample.get("name") or f"Sample {number}")
        try:
            _require_type(str(sample.get("wine") or sample.get(_TYPE.key)), wine)
            batch.values.append(parse_wine(sample).tolist())
            batch.names.append(name)
        except InputError as error:
            batch.problems.append(Problem(name, str(error)))
    return batch


def read_files(uploads: Iterable[Upload], wine: WineType) -> Batch:
    """Tables with a wine a row. A bad row or file does not stop the others."""
    batch = Batch()
    for upload in uploads:
        try:
            table = read_table(upload, CHEMISTRY, notes=[_TYPE])
        except InputError as error:
            batch.problems.append(Problem(upload.name, str(error)))
            continue
        if len(batch.names) + len(table) > TABLE_ROWS:
            raise InputError(f"The limit is {TABLE_ROWS:,} rows in all. Send the files in parts.")
        batch.problems += table.problems
        rows = zip(table.rows, table.names, table.values, table.notes[_TYPE.key], strict=True)
        for number, name, values, stated in rows:
            try:
                _require_type(stated or name, wine)
                require_possible(values)
                batch.names.append(name)
                batch.values.append(values.tolist())
            except InputError as error:
                batch.problems.append(Problem(f"{upload.name}, row {number}", str(error)))
    return batch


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


def _require_type(stated: str, wine: WineType) -> None:
    """A wine that says it is of the other type would get a wrong score without a word."""
    stated = stated.strip().casefold()
    if stated != wine and stated in tuple(WineType):
        raise InputError(f"It is marked as a {stated} wine. Choose {stated} wine to score it.")
