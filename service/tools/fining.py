"""Fining: a bench trial in, the lowest dose that clears each wine out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from data.arrays import FloatArray, ObjectArray, objects, repeated
from data.columnar import Columnar
from data.errors import InputError, Problem
from data.messages import Message
from data.messages.numbers import format_by_spec
from data.names import fold
from data.spectra.scan import Quantity
from data.spectra.scans import Scans
from data.spectra.statements import marked_group
from data.tables import Source
from data.tanks import VOLUME, grouped_by_tank
from data.trials import AGENT, DOSE, MOST_POINTS, is_untreated, named_treatment
from models.colour import BLANC_DE_NOIR
from models.colour.batch.faults import SIMULATED
from models.colour.blend.order import USUAL_MARGIN
from models.colour.fining import Point, Series
from service import registry
from service.reports.table import ResultColumn, ResultTable, name_column, remarks_column
from service.tools.cellar_reading import WineWithFacts, entries, read_with_facts, why_uncertain
from service.tools.cellar_result import CellarResult
from service.tools.check import check
from service.tools.result import Record


class Treated(NamedTuple):
    """One measurement of a trial. `litres` is the tank's volume, where its table gives one.

    `measured_as` is the name of its file or row, and `source` that of its file.
    """

    wine: str
    agent: str
    point: Point
    litres: float | None = None
    measured_as: str = ""
    source: str = ""


@dataclass(frozen=True, eq=False)
class BenchTrial:
    """`read` holds the refusals and the columns, and `remarks` what must stand beside a dose."""

    treated: Sequence[Treated]
    read: Scans
    remarks: Sequence[Message] = ()


@dataclass(frozen=True, eq=False)
class SeriesRows(Columnar):
    """Each `Series`, and the volume of its tank or None."""

    series: ObjectArray
    litres: ObjectArray

    def grams(self) -> list[int | None]:
        """For each tank whose volume and dose are known."""
        pairs = zip(self.series, self.litres, strict=True)
        return [None if litres is None else each.grams(litres) for each, litres in pairs]


@dataclass(frozen=True, eq=False)
class Fined(CellarResult):
    """A series for each wine and agent."""

    trial: BenchTrial
    rows: SeriesRows
    margin: float

    stem = Message("download.fining")

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def read(self) -> Scans:
        return self.trial.read

    @property
    def cautions(self) -> list[Message]:
        return [*self.trial.remarks, Message("fining.allowed")]

    def table(self) -> ResultTable[SeriesRows]:
        columns: list[ResultColumn[SeriesRows]] = [
            name_column(Message("column.wine"), lambda r: [each.wine for each in r.series]),
            ResultColumn("agent", Message("column.agent"), lambda r: [e.agent for e in r.series]),
            ResultColumn(
                "dose",
                Message("column.dose"),
                lambda r: _numbers(e.dose for e in r.series),
                2,
                written=lambda dose: format_by_spec(dose, "g"),
            ),
            ResultColumn("grams", Message("column.grams"), lambda r: _numbers(r.grams()), 0),
            remarks_column(Message("column.remarks"), lambda r: map(_remarks, r.series)),
        ]
        return ResultTable(Message("sheet.fining"), columns, self.rows, self.problems)

    def footnotes(self) -> list[Message]:
        return [Message("fining.footnote", margin=self.margin, model=self.model), *self.cautions]

    def facts(self) -> Record:
        return super().facts() | {"margin_asked": self.margin}

    def samples(self) -> Iterator[list[Record]]:
        for rows in self.rows.parts():
            yield list(map(_record, rows.series, rows.grams()))


def read_trial(
    sources: Iterable[Source], path_mm: float | None = None, quantity: Quantity | None = None
) -> BenchTrial:
    """The agent and the dose come from a row's columns, or else from a name."""
    scans, known = read_with_facts(
        sources, (DOSE, VOLUME), [AGENT], path_mm=path_mm, quantity=quantity
    )
    if len(scans) > MOST_POINTS:
        raise InputError("fining.too_many", limit=MOST_POINTS)
    # Each replicate is a point of its own, so that noise shows.
    checked = check(replace(scans, groups=repeated("", len(scans))))
    treated, problems, remarks = [], [], []
    for entry in entries(checked, known):
        try:
            treated.append(_treated(entry))
        except InputError as error:
            problems.append(Problem(entry.place, error.message))
    for name, warnings in zip(checked.wines.names, checked.wines.warnings, strict=True):
        remarks += [Message("blend.about", name=name, first=each) for each in warnings]
    remarks += [SIMULATED] * bool(checked.wines.simulated.any())
    return BenchTrial(treated, Scans.of(checked.scans, problems), remarks)


def fine(trial: BenchTrial, margin: float | None = None, litres: float | None = None) -> Fined:
    """Judge each series with the active model.

    `litres` goes before a single wine's own volume. Of several, it is for those that have none.
    """
    bundle, margin = registry.active(BLANC_DE_NOIR), USUAL_MARGIN if margin is None else margin
    by_wine = grouped_by_tank(trial.treated, lambda each: each.wine)
    series, volumes = [], []
    for own in by_wine.values():
        stated = {each.litres for each in own} - {None}
        volume = next(iter(stated)) if len(stated) == 1 else None
        volume = (litres or volume) if len(by_wine) == 1 else (volume or litres)
        untreated = [each for each in own if not (each.agent or each.point.dose)]
        agents = {fold(each.agent): each.agent for each in own if each not in untreated}
        for key, agent in (agents or {"": ""}).items():
            points = [e.point for e in own if e in untreated or fold(e.agent) == key]
            points.sort(key=lambda each: each.dose)
            series.append(Series(bundle.model, own[0].wine, agent, points, margin))
            volumes.append(volume)
    return Fined(bundle, trial, SeriesRows(objects(series), objects(volumes)), margin)


def _treated(entry: WineWithFacts) -> Treated:
    if entry.wine is None:
        raise InputError("lots.no_colour", name=entry.name)
    if why := why_uncertain(entry.wine):
        raise InputError(why)
    if DOSE.key in entry.facts:
        agent = "" if is_untreated(entry.notes[AGENT.key]) else entry.notes[AGENT.key]
        wine, dose = entry.name if entry.is_named else "", entry.facts[DOSE.key]
    else:
        wine, agent, dose = named_treatment(marked_group(entry.name) or entry.name)
    return Treated(
        wine,
        agent,
        Point(dose, entry.wine.check.colour, entry.wine.error),
        entry.facts.get(VOLUME.key),
        entry.name,
        entry.source,
    )


def _remarks(series: Series) -> list[Message]:
    """A command prints them under the wine's name alone, so they name their agent."""
    if not series.agent:
        return series.explanation
    return [Message("blend.about", name=series.agent, first=each) for each in series.explanation]


def _record(series: Series, grams: int | None) -> Record:
    points = zip(
        series.points,
        series.checks,
        series.risks(series.checks.colours).tolist(),
        series.passes,
        strict=True,
    )
    return {
        "name": series.wine,
        "agent": series.agent,
        "dose": series.dose,
        "grams": grams,
        "outcome": series.outcome,
        "measured_dose": series.measured_dose,
        "noisy": series.is_noisy,
        "points": [
            {"dose": point.dose, **point.colour._asdict(), "verdict": checked.verdict}
            | {"rose": risk, "passes": bool(passes)}
            for point, checked, risk, passes in points
        ],
        "warnings": list(map(str, series.explanation)),
    }


def _numbers(values: Iterable[float | None]) -> FloatArray:
    return np.array(list(values), dtype=float)
