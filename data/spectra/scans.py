"""Many scans as columns. A spectrum stays a `Scan`, and a table's row becomes one only if asked."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Self

import numpy as np

from data.arrays import BoolArray, FloatArray, ObjectArray, objects, repeated
from data.errors import Problem
from data.lab import LAB, Lab
from data.messages import say
from data.spectra.colorimetry import STANDARD_PATH_MM
from data.spectra.filters import FOR_COLOUR
from data.spectra.roles import Role
from data.spectra.scan import NO_FILTERS, Origin, Quantity, Scan
from data.tables.table import Readings, Table
from data.wording import NUMBER, numbered

_NO_COLOUR = (np.nan, np.nan, np.nan)


@dataclass(frozen=True, eq=False)
class Scans(Readings):
    """The columns are the fields of `Scan`. `colours`, (n, 3), is NaN unless a table gave it.

    `originals` holds each row that came as a `Scan`. A spectrum's number in `rows` is 0.
    """

    colours: FloatArray
    groups: ObjectArray
    styles: ObjectArray
    paths_mm: FloatArray
    path_origins: ObjectArray
    quantities: ObjectArray
    quantity_origins: ObjectArray
    simulated: BoolArray
    filters: FloatArray
    errors: FloatArray
    dilutions: FloatArray
    dilution_origins: ObjectArray
    roles: ObjectArray
    role_origins: ObjectArray
    blanks: ObjectArray
    originals: ObjectArray

    @classmethod
    def of(cls, scans: Iterable[Scan], problems: Iterable[Problem] = ()) -> Self:
        """These scans and refusals."""
        if isinstance(scans, cls):
            return replace(scans, problems=(*scans.problems, *problems)) if problems else scans
        each = list(scans)
        return cls(
            names=objects(scan.name for scan in each),
            sources=objects(scan.source for scan in each),
            rows=np.zeros(len(each), dtype=np.int64),
            problems=tuple(problems),
            columns=(),
            details=objects(scan.details for scan in each),
            colours=np.array([scan.colour or _NO_COLOUR for scan in each], float).reshape(-1, 3),
            groups=objects(scan.group for scan in each),
            styles=objects(scan.style for scan in each),
            paths_mm=np.array([scan.path_mm for scan in each], dtype=float),
            path_origins=objects(scan.path_origin for scan in each),
            quantities=objects(scan.quantity for scan in each),
            quantity_origins=objects(scan.quantity and scan.quantity_origin for scan in each),
            simulated=np.array([scan.simulated for scan in each], dtype=bool),
            filters=np.reshape(
                [NO_FILTERS if scan.filters is None else scan.filters for scan in each],
                (-1, len(NO_FILTERS)),
            ),
            errors=np.array([scan.error for scan in each], dtype=float),
            dilutions=np.array([scan.dilution for scan in each], dtype=float),
            dilution_origins=objects(scan.dilution_origin for scan in each),
            roles=objects(scan.role for scan in each),
            role_origins=objects(scan.role_origin for scan in each),
            blanks=objects(scan.blank for scan in each),
            originals=objects(each),
        )

    @classmethod
    def of_colours(cls, table: Table, path_origins: ObjectArray | None = None) -> Self:
        """The rows of a table of L*a*b* values, each a wine by itself."""
        count = len(table)
        blank, nothing = repeated("", count), repeated(None, count)
        unstated = repeated(Origin.DEFAULT, count)
        return cls(
            names=table.names,
            sources=table.sources,
            rows=table.rows,
            problems=table.problems,
            columns=table.columns,
            details=table.details,
            colours=table.values[:, : len(LAB)],
            groups=blank,
            styles=blank,
            paths_mm=np.full(count, STANDARD_PATH_MM),
            path_origins=unstated.copy() if path_origins is None else path_origins,
            quantities=nothing,
            quantity_origins=nothing,
            simulated=np.zeros(count, dtype=bool),
            filters=np.broadcast_to(NO_FILTERS, (count, len(NO_FILTERS))),
            errors=np.zeros(count),
            dilutions=np.ones(count),
            dilution_origins=unstated,
            roles=repeated(Role.SAMPLE, count),
            role_origins=unstated,
            blanks=nothing,
            originals=nothing,
        )

    @classmethod
    def gathered(cls, found: Iterable[Scan | Problem | Self]) -> Self:
        """All of these, in order."""
        parts: list[Self] = []
        for _, run in groupby(found, lambda each: isinstance(each, cls)):
            items = list(run)
            parts += [each for each in items if isinstance(each, cls)] or [
                cls.of(
                    [each for each in items if isinstance(each, Scan)],
                    [each for each in items if isinstance(each, Problem)],
                )
            ]
        return cls.joined(parts or [cls.of([])])

    def __iter__(self) -> Iterator[Scan]:
        return map(self._scan, range(len(self)), self.places)

    def _scan(self, at: int, place: str) -> Scan:
        own = {
            "name": self.names[at],
            "group": self.groups[at],
            "details": self.details[at],
            "dilution": float(self.dilutions[at]),
            "dilution_origin": self.dilution_origins[at],
            "role": self.roles[at],
            "role_origin": self.role_origins[at],
        }
        if scan := self.originals[at]:
            is_same = scan.blank is self.blanks[at] and own.items() <= vars(scan).items()
            return scan if is_same else replace(scan, **own, blank=self.blanks[at])
        colour, filters = Lab(*self.colours[at].tolist()), self.filters[at]
        return Scan(
            place,
            colour=colour if colour.L == colour.L else None,
            quantity=self.quantities[at],
            quantity_origin=self.quantity_origins[at] or Origin.FILE,
            path_mm=float(self.paths_mm[at]),
            path_origin=self.path_origins[at],
            style=self.styles[at],
            simulated=bool(self.simulated[at]),
            filters=None if np.isnan(filters).all() else filters,
            error=float(self.errors[at]),
            blank=self.blanks[at],
            **own,
        )

    @property
    def wine_names(self) -> ObjectArray:
        """The name of each scan's wine."""
        return np.where(self.groups.astype(bool), self.groups, self.names)

    @cached_property
    def is_sample(self) -> BoolArray:
        """Which are neither blanks nor controls."""
        return self.roles == objects([Role.SAMPLE])

    @property
    def has_readings(self) -> BoolArray:
        """Which scans have points or filters' readings, and no colour yet."""
        return np.isnan(self.colours[:, 0])

    @property
    def is_filtered(self) -> BoolArray:
        """`Scan.is_filtered` of each."""
        return self.has_readings & ~np.isnan(self.filters).all(axis=1)

    @property
    def gives_colour(self) -> BoolArray:
        """All but those whose readings give only intensity and shade."""
        return ~self.is_filtered | np.isfinite(self.filters[:, FOR_COLOUR]).all(axis=1)

    @property
    def is_spectrum(self) -> BoolArray:
        """Which scans have points."""
        return self.has_readings & ~self.is_filtered

    @property
    def needs_quantity(self) -> BoolArray:
        """Which scans cannot be judged until their quantity is given."""
        return self.has_readings & ~self.quantities.astype(bool)

    @property
    def places(self) -> ObjectArray:
        """Each `Scan.source`."""
        places = np.where(self.sources.astype(bool), self.sources, self.names)
        for source in set(self.sources[self.rows > 0]) - {""}:
            own = (self.sources == source) & (self.rows > 0)
            words = say("place.row", source=source, number=NUMBER)
            places[own] = numbered(words, self.rows[own].tolist())
        return places

    def diluted(self, factor: float) -> Self:
        """With this dilution for each wine that states none. Blanks and controls are no wines."""
        is_open = self.is_sample & (self.dilution_origins == objects([Origin.DEFAULT]))
        return replace(
            self,
            dilutions=np.where(is_open, factor, self.dilutions),
            dilution_origins=np.where(is_open, objects([Origin.USER]), self.dilution_origins),
        )

    def given(self, path_mm: float | None, quantity: Quantity | None) -> Self:
        """`Scan.given`, for all that have readings."""
        if not (path_mm or quantity):
            return self
        own = self.take(is_open := self.has_readings)
        settled = self.of([scan.given(path_mm, quantity) for scan in own])
        settled = replace(settled, sources=own.sources, rows=own.rows)
        order = np.argsort(np.argsort(is_open, kind="stable"))
        return self.joined([self.take(~is_open), settled]).take(order)
