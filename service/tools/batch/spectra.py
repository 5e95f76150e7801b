"""The batch of `/spectra`: scans, of which several may be one wine."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field

from data.arrays import FloatArray
from data.details import OF_A_SAMPLE
from data.errors import InputError
from data.lab import LAB, Lab
from data.limits import BATCH_SIZE
from data.measurements import Measurement
from data.messages import Message
from data.spectra.dilution import parse_dilution
from data.spectra.filters import FILTERS
from data.spectra.replicates import group_key, wine_key
from data.spectra.scan import PATH, Origin, Quantity, Scan
from data.spectra.scans import Scans
from data.uploads import Upload
from models.colour import BLANC_DE_NOIR
from models.colour.batch.references import References, with_roles
from service import registry
from service.reports.clients import client_key
from service.reports.options import Change
from service.tools.batch import scan_edits, scan_references
from service.tools.batch.document import Batch, Row
from service.tools.batch.edits import Edit, Edited, rename
from service.tools.batch.readings import Sent
from service.tools.batch.scan_changes import corrections
from service.tools.batch.scan_edits import DILUTION, PATH_MM, QUANTITY
from service.tools.batch.scan_grid import ASK_QUANTITY, scan_grid
from service.tools.batch.scan_references import (
    CUVETTE,
    ROLE,
    STANDARD,
    TARGET,
    cuvette_of,
    role_of,
    standard_of,
)
from service.tools.batch.scan_rules import PATTERN, SCAN_RULES
from service.tools.batch.tool import Entry, Grid, Settings, Tool, Wines
from service.tools.check import Checked, check, read_colours
from service.tools.held import POINT, PackedSpectrum, Part, StoredMessage, pack, received, unpack


class ScanReading(Part):
    """A `Scan` as its file gave it, with its wavelengths and its readings packed."""

    source: str
    points: tuple[PackedSpectrum, PackedSpectrum] | None
    colour: tuple[float, float, float] | None
    quantity: Quantity | None
    quantity_origin: Origin
    path_mm: float
    path_origin: Origin
    warnings: Annotated[tuple[StoredMessage, ...], Field(max_length=5)]
    simulated: bool
    filters: (
        Annotated[tuple[float | None, ...], Field(min_length=len(FILTERS), max_length=len(FILTERS))]
        | None
    ) = None
    error: Annotated[float, Field(ge=0, le=1e4)] = 0
    dilution: Annotated[float, Field(ge=1, le=1000)] = 1
    dilution_origin: Origin = Origin.DEFAULT

    @classmethod
    def of(cls, scan: Scan) -> Self:
        """A scan, for the browser to keep."""
        known = {field: getattr(scan, field) for field in cls.model_fields}
        if scan.points is not None:
            known["points"] = pack(scan.points, POINT)
        if scan.filters is not None:
            known["filters"] = [each if each == each else None for each in scan.filters.tolist()]
        return cls.model_validate(known)

    def scan(self, row: Row) -> Scan:
        """The scan, with the technician's edits."""
        known: dict[str, Any] = vars(self) | {"name": row.name, "group": row.group}
        known["details"] = row.details()
        if DILUTION in row.facts:
            factor = parse_dilution(str(row.facts[DILUTION]))
            known.update(dilution=factor, dilution_origin=Origin.USER)
        if self.filters:
            known["filters"] = np.array(self.filters, dtype=float).clip(-1e3, 1e6)
        if self.colour:
            colour = Lab(*(axis.parse(v) for axis, v in zip(LAB, self.colour, strict=True)))
            known.update(colour=colour, points=None, quantity=None)
            return Scan(**known)
        is_filtered = any(each is not None for each in self.filters or ())
        known["points"] = None if is_filtered else _points(self.points or ("", ""))
        known["path_mm"] = PATH.parse(row.facts.get(PATH_MM, self.path_mm))
        if PATH_MM in row.facts:
            known["path_origin"] = Origin.USER
        if (quantity := row.facts.get(QUANTITY)) in list(Quantity):
            known.update(quantity=Quantity(str(quantity)), quantity_origin=Origin.USER)
        return Scan(**known)


class _Spectra(Tool[ScanReading]):
    name, reading, exports = "spectra", ScanReading, Checked.forms
    limit, rows_at_once = BATCH_SIZE, 200
    rules, remembered = SCAN_RULES, (PATTERN, CUVETTE, STANDARD)

    def edits(self) -> dict[str, Edit]:
        of_scans: dict[str, Edit] = {
            "rename": scan_edits.rename_wine,
            "rename_scan": rename,
            "average": scan_edits.average,
            "average_by_suffix": scan_edits.average_by_suffix,
            "separate": scan_edits.separate,
            "move": scan_edits.move,
            "path": scan_edits.set_path,
            "quantity": scan_edits.set_quantity,
            DILUTION: scan_edits.set_dilution,
            ROLE: scan_references.set_role,
        }
        own: dict[str, Edit] = {name: partial(_of_scans, each) for name, each in of_scans.items()}
        own |= {field: partial(scan_edits.set_detail, field) for field in OF_A_SAMPLE}
        of_all: dict[str, Edit] = {
            PATTERN: scan_edits.set_pattern,
            CUVETTE: scan_references.set_cuvette,
            STANDARD: scan_references.set_standard,
            TARGET: scan_references.set_target,
        }
        return super().edits() | own | of_all

    def read(self, upload: Upload, settings: Settings) -> tuple[list[Entry[ScanReading]], Scans]:
        scans = read_colours([upload])
        if len(scans) > self.limit:
            raise InputError("batch.too_many_scans", limit=self.limit)
        return [(_row(scan), ScanReading.of(scan)) for scan in scans], scans

    def choices(self) -> tuple[Sequence[Measurement], dict[str, Message]]:
        return (*LAB, *FILTERS), {
            "replicate": Message("taken.replicate"),
            "path length": Message("taken.path"),
            "dilution": Message("spectra.column.dilution"),
        }

    def model(self) -> str:
        return registry.active_version(BLANC_DE_NOIR)

    def columns(self, wines: Wines[ScanReading], settings: Settings) -> Scans:
        return Scans.of(chain.from_iterable(_scans(wines, settings)))

    def corrections(self, wines: Wines[ScanReading]) -> list[Change]:
        scans = (
            [
                (row, r.scan(row.but(facts={})), r.scan(row))
                for row, r in wine
                if row and row.is_edited
            ]
            for wine in wines
        )
        return [change for own in scans if own for change in corrections(own)]

    def result(self, columns: Scans, settings: Settings) -> Checked:
        return check(with_roles(columns), ASK_QUANTITY, _references(settings))

    def grid(self, wines: Wines[ScanReading], settings: Settings) -> Grid:
        groups = _scans(wines, settings)
        stems = [scan_edits.stem(row) for (row, _), *_ in wines if row]
        checked = self.result(Scans.of(chain(*groups)), settings)
        scans = iter(checked.scans)
        grid = scan_grid(checked, [list(islice(scans, len(each))) for each in groups], stems)
        for wine, cells in zip(wines, grid.wines, strict=True):
            cells["marks"] += [TARGET] * _is_target(wine)
            for (row, reading), own in zip(wine, cells["scans"], strict=False):
                own["marks"] += ["unlabelled"] * bool(row and _is_unlabelled(row, reading))
        return grid


SPECTRA = _Spectra()


def check_sent(sent: bytes) -> Checked:
    """The wine in view, or the ticked ones, as the page sends them, judged.

    Other pages know a wine by its name alone, so two clients' namesakes are refused.
    """
    given = received(Sent[ScanReading], sent)
    wines, settings = given.wines[:BATCH_SIZE], given.settings
    if len(checked := SPECTRA.result(SPECTRA.columns(wines, settings), settings)) < len(wines):
        raise InputError(ASK_QUANTITY)
    owners: dict[str, str] = {}
    for name, details in zip(checked.wines.names, checked.details, strict=True):
        if owners.setdefault(group_key(name), client := client_key(details)) != client:
            raise InputError("spectra.namesakes", name=name)
    return checked


def _references(settings: Settings) -> References:
    """From the wines that the browser sends with every part of the batch."""
    wines = received(Sent[ScanReading], {"wines": settings.get("shared", [])}).wines
    groups = _scans(wines, settings)
    target = next((g for wine, g in zip(wines, groups, strict=True) if _is_target(wine)), [])
    return References.among(with_roles(Scans.of(chain(*groups))), standard_of(settings), target)


def _is_target(wine: Sequence[Entry[ScanReading]]) -> bool:
    return any(row and row.facts.get(TARGET) for row, _ in wine)


def _is_unlabelled(row: Row, reading: ScanReading) -> bool:
    return reading.path_origin is Origin.DEFAULT and not (reading.colour or PATH_MM in row.facts)


def _wine(
    entries: Sequence[Entry[ScanReading]], cuvette: tuple[float, Origin] | None
) -> list[Scan]:
    """Its scans, with its role and the batch's cuvette."""
    own = [(row, each) for row, each in entries if row and isinstance(each, ScanReading)]
    role, scans = role_of([row for row, _ in own]), []
    for row, reading in own:
        scan = reading.scan(row)
        if cuvette and _is_unlabelled(row, reading):
            scan = replace(scan, path_mm=cuvette[0], path_origin=cuvette[1])
        scans.append(replace(scan, role=role, role_origin=Origin.USER) if role else scan)
    return scans


def _scans(wines: Wines[ScanReading], settings: Settings) -> list[list[Scan]]:
    """Each wine's scans, which must be what `scan_edits` makes of a wine."""
    cuvette = cuvette_of(settings)
    groups = [_wine(wine, cuvette) for wine in wines]
    keys = [
        {wine_key(s.group, s.details.client) if s.group else id(s) for s in group}
        for group in groups
    ]
    if any(len(each) != 1 for each in keys) or len(set().union(*keys)) < len(keys):
        raise InputError("batch.damaged")
    if sum(map(len, groups)) > BATCH_SIZE:
        raise InputError("batch.too_many", limit=BATCH_SIZE)
    return groups


def _of_scans(edit: Edit, batch: Batch, ids: Sequence[int], text: str) -> Edited:
    scans = batch.scans_among(ids)
    return edit(batch, scans, text) if scans else Edited(batch)


def _row(scan: Scan) -> Row:
    is_open = {
        PATH_MM: scan.path_origin is Origin.DEFAULT,
        DILUTION: scan.dilution_origin is Origin.DEFAULT,
        QUANTITY: scan.quantity is None or scan.quantity_origin is Origin.INFERRED,
    }
    unstated = tuple(fact for fact in is_open if is_open[fact])
    stated = {field: value[:120] for field, value in scan.details._asdict().items() if value}
    return Row(name=scan.name[-1000:], marked=scan.group[-1000:], stated=stated, unstated=unstated)


def _points(texts: tuple[str, str]) -> FloatArray:
    points = unpack(texts, -1, POINT)
    if points.shape[1] < 2 or (np.diff(points[0]) < 0).any():
        raise InputError("batch.damaged")
    return points
