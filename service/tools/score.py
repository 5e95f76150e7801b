"""Scoring wines from samples or files, the same for the page, the API and the command line."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from data.arrays import FloatArray
from data.chemistry import KEYS, parse_wine
from data.errors import InputError, Problem
from data.grades import GRADES, Grade
from data.legal_limits import PastLimit, is_legal, past_limits
from data.quality_tables import TYPE, TypeChoice, read_wines, sample_types
from data.uploads import Upload
from data.wine_quality import WineType
from models.bundle import Bundle
from models.quality import QUALITY_FAMILIES
from models.quality.model import QualityModel
from models.quality.scorers import Scorer
from models.quality.scoring import score_wines
from models.studies.ensemble import ENSEMBLES, Ensemble
from service import registry
from service.tools.replies import Reply, Schema
from service.tools.samples import read_each, read_tables

CHUNK_ROWS = 2_000
"""Wines scored at once, which bounds the memory that a large table takes."""


class ScoredSample(Schema):
    """One wine by the most accurate model, with the 90 % interval for a taster's score.

    `rank` is the share of real wines that score lower. `pulls` is what each measurement adds to
    the chosen equation's score of the median wine. `stack_grade` is the published stack's answer.
    `wine` is the type that it was scored as, and `limits` are the EU limits that it is past.
    """

    name: str
    wine: WineType
    model: str
    score: float
    low: float
    high: float
    grade: Grade
    probabilities: dict[Grade, float]
    stack_grade: Grade
    rank: float
    equations: dict[Scorer, float]
    pulls: dict[str, float]
    limits: list[PastLimit]
    warnings: list[str]


class ScoreReply(Reply):
    """The wines that could be read, in the order given. `equation` gave the pulls.

    If they are of both types, `wine` is null, and `model` and `stack_model` each list two versions.
    """

    wine: WineType | None
    equation: Scorer
    stack_model: str
    samples: list[ScoredSample]


@dataclass(frozen=True, eq=False)
class Batch:
    """Named wines that can exist, (n, 11) in lab units, their types, and what was refused."""

    names: Sequence[str]
    values: FloatArray
    types: Sequence[str]
    problems: list[Problem]
    choice: TypeChoice


def read_samples(samples: Sequence[Mapping[str, object]], choice: TypeChoice) -> Batch:
    """Entries with the eleven measurements' keys, and perhaps `name` and `wine`."""
    found = sample_types(samples, choice)
    positions = iter(range(len(samples)))

    def read(sample: Mapping[str, object]) -> tuple[FloatArray, str]:
        if (position := next(positions)) in found.refusals:
            raise InputError(found.refusals[position])
        return parse_wine(sample), found.types[position]

    names, wines, problems = read_each(samples, read)
    values = np.reshape([values for values, _ in wines], (-1, len(KEYS)))
    return Batch(names, values, [wine for _, wine in wines], problems, choice)


def read_files(uploads: Iterable[Upload], choice: TypeChoice) -> Batch:
    """Tables with a wine a row. A bad row or file does not stop the others."""
    tables, problems = read_tables(uploads, lambda upload: read_wines(upload, choice))
    return Batch(
        list(chain.from_iterable(table.names for table in tables)),
        np.vstack([np.empty((0, len(KEYS))), *(table.values for table in tables)]),
        list(chain.from_iterable(table.notes[TYPE] for table in tables)),
        problems,
        choice,
    )


def score_batch(batch: Batch, kind: Scorer = Scorer.CROSS_VALIDATED) -> ScoreReply:
    """Score each wine with the active models of its type."""
    names, types = np.array(batch.names, dtype=object), np.array(batch.types, dtype=object)
    present = [wine for wine in WineType if wine in batch.types]
    samples, versions = np.empty(len(names), dtype=object), {}
    for wine in present or [batch.choice.chosen or batch.choice.default]:
        bundle, study = registry.active(QUALITY_FAMILIES[wine]), registry.active(ENSEMBLES[wine])
        versions[wine], rows = (bundle.version, study.version), np.flatnonzero(types == wine)
        for start in range(0, len(rows), CHUNK_ROWS):
            chunk = rows[start : start + CHUNK_ROWS]
            scored = _scored(names[chunk].tolist(), batch.values[chunk], wine, bundle, study, kind)
            samples[chunk] = np.fromiter(scored, dtype=object)
    models, stacks = zip(*versions.values(), strict=True)
    return ScoreReply(
        model=", ".join(models),
        wine=next(iter(versions)) if len(versions) == 1 else None,
        equation=kind,
        stack_model=", ".join(stacks),
        samples=samples.tolist(),
        errors=batch.problems,
    )


def _scored(
    names: list[str],
    values: FloatArray,
    wine: WineType,
    bundle: Bundle[QualityModel],
    study: Bundle[Ensemble],
    kind: Scorer,
) -> Iterator[ScoredSample]:
    scores = score_wines(bundle.model, values, kind)
    limits: list[list[PastLimit]] = [[]] * len(values)
    for at in np.flatnonzero(~is_legal(wine, values)):
        limits[at] = past_limits(wine, values[at])
    columns = {
        "name": names,
        **{key: part.tolist() for key, part in scores.estimate._asdict().items()},
        "grade": [GRADES[index] for index in scores.grades],
        "probabilities": _rows(GRADES, scores.chances),
        "stack_grade": stack_grades(study, values),
        "rank": scores.ranks.round(4).tolist(),
        "equations": _rows(scores.by_equation, np.column_stack([*scores.by_equation.values()])),
        "pulls": _rows(KEYS, scores.pulls.round(4) + 0.0),
        "limits": limits,
        "warnings": scores.warnings,
    }
    for row in zip(*columns.values(), strict=True):
        yield ScoredSample(wine=wine, model=bundle.version, **dict(zip(columns, row, strict=True)))


def stack_grades(study: Bundle[Ensemble], values: FloatArray) -> list[Grade]:
    """The published stack's answer for (n, 11) wines."""
    return [GRADES[index] for index in study.model.stack.grades(values)]


def _rows(keys: Iterable[str], table: FloatArray) -> list[dict[str, float]]:
    return [dict(zip(keys, row, strict=True)) for row in table.tolist()]
