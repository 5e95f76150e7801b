"""Measurements on their way into lots. A name that is no lot's is a question, never a new lot."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import reduce
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection

from data.arrays import objects
from data.chemistry import ANALYSES
from data.dates import day_of
from data.errors import InputError, Problem
from data.lab import LAB
from data.lots import VINTAGE, Lot, LotMeasurement
from data.messages import Message
from data.messages.names import some_of
from data.spectra.scan import Quantity
from data.spectra.scans import Scans
from data.tables import Source, Table
from data.tables.headings import heading_reader
from data.tables.table import Readings
from data.tanks import VOLUME, grouped_by_tank, tank_key
from data.wording import both
from models.colour.batch.wine import Wine
from service.store import lots
from service.tools.cellar_reading import WineWithFacts, entries, read_with_facts, why_uncertain
from service.tools.check import check
from service.tools.lots import edits

NEW, SKIP = "new", "skip"
"""What a user can answer about a name, beside the id of its lot."""

FACTS = (VOLUME, VINTAGE, *ANALYSES)
"""What a table may say beside the colour."""

_WITH_YEAR = re.compile(r"(.+) (\S+) (\d{4})")


class Arriving(NamedTuple):
    """A measurement whose lot is known only by `name`. It is empty if only a volume came.

    `litres` is for a lot that it starts, or that has never had a volume. `vintage` is 0 where
    the file states none.
    """

    name: str
    measurement: LotMeasurement
    litres: int = 0
    vintage: int = 0


@dataclass(frozen=True)
class Added:
    """How many measurements were stored, were there already, or had been deleted and stay so.

    `unknown` are the names, by key, that need an answer. While there is one, nothing is stored.
    `other_volumes` names the lots that came with another volume than theirs, and keep their own.
    `filled` names those that had none.
    """

    stored: int = 0
    duplicates: int = 0
    deleted: int = 0
    created: Sequence[Lot] = ()
    unknown: Mapping[str, str] | None = None
    other_volumes: Sequence[str] = ()
    filled: Sequence[str] = ()

    @property
    def said(self) -> list[Message]:
        """What happened."""
        made = [each.name for each in self.created]
        return [
            Message("lots.stored", count=self.stored),
            *[Message("lots.created", count=len(made), names=some_of(made))] * bool(made),
            *[Message("lots.duplicates", count=self.duplicates)] * bool(self.duplicates),
            *[Message("lots.stay_deleted", count=self.deleted)] * bool(self.deleted),
            *[Message("lots.filled", names=some_of(self.filled))] * bool(self.filled),
            *[Message("lots.other_volumes", names=some_of(self.other_volumes))]
            * bool(self.other_volumes),
        ]


def read_measurements(
    sources: Iterable[Source],
    day: date | None = None,
    path_mm: float | None = None,
    quantity: Quantity | None = None,
) -> tuple[list[Arriving], Readings]:
    """Colours and analyses, dated by their file, else by a folder's name, else by `day`."""
    scans, known = read_with_facts(sources, FACTS, path_mm=path_mm, quantity=quantity)
    checked = check(_apart_by_date(_excusing_analyses(scans, known)))
    dates = sorted({each.date for each in chain(scans.details, known.details)})
    arriving, problems = [], []
    for entry in entries(checked, known):
        analyses, (name, year) = dict(entry.facts), _name_and_vintage(entry)
        vintage = int(analyses.pop(VINTAGE.key, year))
        try:
            litres = analyses.pop(VOLUME.key, None) or VOLUME.parse(entry.details.volume or 0)
            if entry.wine or analyses:
                measured = measurement_of(entry.wine, _day(entry, dates, day), analyses)
                measured = replace(measured, source=entry.place[-200:])
                arriving.append(Arriving(name, measured, int(litres), vintage))
            elif litres:
                of_day = _day(entry, dates, day or date.today())
                arriving.append(Arriving(name, LotMeasurement("", of_day), int(litres), vintage))
        except InputError as error:
            problems.append(Problem(entry.place, error.message))
    return arriving, Scans.of(checked.scans, problems)


def measurement_of(
    wine: Wine | None, day: date, analyses: Mapping[str, float] | None = None
) -> LotMeasurement:
    """A judged wine's colour and any analyses, for a lot that is yet to be named."""
    analyses = dict(analyses or {})
    free, total = (analyses.get(f"{kind}_sulfur_dioxide") for kind in ("free", "total"))
    if free is not None and total is not None and free > total:
        raise InputError("value.free_above_total", free=free, total=total)
    if wine is None:
        return LotMeasurement("", day, analyses=analyses)
    if why := why_uncertain(wine):
        raise InputError(why)
    colour, spectrum = wine.check.colour, wine.spectrum
    return LotMeasurement("", day, colour, spectrum, analyses, wine.error, simulated=wine.simulated)


def add(
    connection: Connection, arriving: Sequence[Arriving], answers: Mapping[str, str], who: str
) -> Added:
    """Store each with the lot of its name. `answers` are by `tank_key`, and go before the names."""
    existing = lots.listed(connection)
    by_id = {each.id: each for each in existing}
    by_key = grouped_by_tank(existing, lambda lot: lot.name)
    keys = {name: tank_key(name) for name in {each.name for each in arriving}}
    wanted = [each for each in arriving if answers.get(keys[each.name]) != SKIP]
    wanted.sort(key=lambda each: each.measurement.day)
    found = [
        by_id.get(answers.get(key := keys[each.name], "")) or _home(by_key.get(key, ()), each)
        for each in wanted
    ]
    homeless = [each for each, lot in zip(wanted, found, strict=True) if lot is None]
    unknown = {keys[e.name]: e.name for e in homeless if answers.get(keys[e.name]) != NEW}
    if unknown:
        return Added(unknown=unknown)
    created = _started(connection, homeless, who)
    new = grouped_by_tank(created, lambda lot: lot.name)
    homes = [
        lot or _home(own := new[keys[each.name]], each) or own[-1]
        for each, lot in zip(wanted, found, strict=True)
    ]
    housed = [replace(e.measurement, lot=lot.id) for e, lot in zip(wanted, homes, strict=True)]
    housed = [each for each in housed if each.colour or each.analyses]
    distinct = {each.digest: each for each in housed}
    known = lots.known_digests(connection, list(distinct))
    stored = lots.add(connection, (e for digest, e in distinct.items() if digest not in known), who)
    deleted = sum(known.values())
    touched = list({each.id: each for each in homes}.values())
    stated = {lot.id: e.litres for e, lot in zip(wanted, homes, strict=True) if e.litres}
    differing = [lot for lot in touched if stated.get(lot.id, lot.litres) != lot.litres]
    filled = [lot for lot in differing if not (lot.litres or lot.revision)]
    for lot in filled:
        lots.change(connection, replace(lot, litres=stated[lot.id]), who)
    return Added(
        len(stored),
        len(housed) - len(stored) - deleted,
        deleted,
        created,
        other_volumes=[lot.name for lot in differing if lot not in filled],
        filled=[lot.name for lot in filled],
    )


def _home(namesakes: Sequence[Lot], arriving: Arriving) -> Lot | None:
    """A tank is filled anew each year, so its name alone means the last vintage picked by then."""
    if arriving.vintage:
        return next((each for each in namesakes if each.vintage == arriving.vintage), None)
    day = arriving.measurement.day
    for year in (edits.usual_vintage(day), day.year):
        if lot := next((each for each in namesakes if each.vintage <= year), None):
            return lot
    return None


def _started(connection: Connection, homeless: Sequence[Arriving], who: str) -> list[Lot]:
    """For each name a lot a stated vintage, or else one of its first day, with its last volume."""
    started = []
    for own in grouped_by_tank(homeless, lambda each: each.name).values():
        stated = sorted({each.vintage for each in own} - {0}, reverse=True)
        for vintage in stated or [edits.usual_vintage(own[0].measurement.day)]:
            volumes = (each.litres for each in reversed(own) if each.vintage in (0, vintage))
            started.append(edits.typed_lot(own[0].name, vintage, next(filter(None, volumes), 0)))
    return lots.add(connection, started, who)


def _name_and_vintage(entry: WineWithFacts) -> tuple[str, int]:
    """Spectra in rows come named with as much of their date and vintage as tells them apart."""
    name = entry.name.partition("\n")[0]
    if entry.details.date:
        name = name.replace(f" {entry.details.date}", "")
    name = name.rpartition("/")[2]
    if (parts := _WITH_YEAR.fullmatch(name)) and heading_reader([VINTAGE])(parts[2]):
        return parts[1], int(parts[3])
    return name, 0


def _excusing_analyses(scans: Scans, known: Table) -> Scans:
    """In a cellar's log, a day with an analysis or a volume needs no colour."""
    no_colour = reduce(both, (axis.missing for axis in LAB))
    rows = set(zip(known.sources, known.rows, strict=True))
    kept = (p for p in scans.problems if (p.source, p.row) not in rows or p.message != no_colour)
    return replace(scans, problems=tuple(kept))


def _apart_by_date(scans: Scans) -> Scans:
    """Replicates are of one day."""
    pairs = zip(scans.groups, scans.details, strict=True)
    return replace(scans, groups=objects(group and f"{group}\n{d.date}" for group, d in pairs))


def _day(entry: WineWithFacts, around: Sequence[str], otherwise: date | None) -> date:
    if not (day := day_of(entry.details.date, entry.place, around) or otherwise):
        raise InputError("lots.no_date")
    return edits.past_day(day)
