"""The batch of `/identify`: a wine a row, with any of the model's assays."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from data.arrays import FloatArray
from data.cultivar_wines import PRICE
from data.details import Details
from data.errors import InputError, Problem
from data.measurements import Measurement
from data.messages import Message
from data.tables import Table
from data.uploads import Upload
from models.cultivar import CULTIVAR
from models.cultivar.identifier import CERTAINTIES, Certainty
from service import registry
from service.tools.batch.tool import (
    Entry,
    Grid,
    Settings,
    Tool,
    Wines,
    cells_of,
    details_of,
    grid_columns,
    kept_details,
    name_of,
)
from service.tools.held import digest, pack, unpack
from service.tools.identify import Identified, identify, read_assays

_WIDTHS = {"name": 180, "cultivar": 280, "spoke_for": 250}


class Assays(NamedTuple):
    """`basis` stands for the measurements that the values are of. NaN is not measured."""

    name: str
    values: str
    basis: str
    details: Details | None = None


class _Identify(Tool[Assays]):
    name, reading = "identify", Assays

    def basis(self) -> str:
        return _digest(registry.active(CULTIVAR).model.measurements)

    def objection(self, settings: Settings) -> Callable[[Entry[Assays]], Problem | None]:
        basis, why = self.basis(), Message("identify.other_assays")
        return lambda entry: None if entry[1].basis == basis else Problem(name_of(entry), why)

    def read(self, upload: Upload, settings: Settings) -> tuple[list[Entry[Assays]], Table]:
        table = read_assays([upload], registry.active(CULTIVAR).model.measurements)
        rows = zip(table.names, pack(table.values), kept_details(table), strict=True)
        basis = _digest(table.measurements)
        return [(None, Assays(name, values, basis, more)) for name, values, more in rows], table

    def choices(self) -> tuple[Sequence[Measurement], dict[str, Message]]:
        return registry.active(CULTIVAR).model.measurements, {}

    def model(self) -> str:
        return registry.active_version(CULTIVAR)

    def columns(self, wines: Wines[Assays], settings: Settings) -> Table:
        measurements = registry.active(CULTIVAR).model.measurements
        values = unpack([r.values for (_, r), *_ in wines], len(measurements), gaps=True)
        return Table.of(
            measurements, values, [name_of(wine[0]) for wine in wines], details=details_of(wines)
        )

    def result(self, columns: Table, settings: Settings) -> Identified:
        return identify(registry.active(CULTIVAR), columns, _prices(columns.measurements, settings))

    def grid(self, wines: Wines[Assays], settings: Settings) -> Grid:
        table = self.result(self.columns(wines, settings), settings).table()
        classes, findings = table.rows.bundle.model.classes, table.rows.findings
        marks = [
            [f"cultivar:{classes[named]}" if CERTAINTIES[at] is Certainty.SURE else CERTAINTIES[at]]
            for at, named in zip(
                findings.certainties.tolist(), findings.named.tolist(), strict=True
            )
        ]
        return Grid(
            {"wines": grid_columns(table, _WIDTHS)},
            cells_of(table, marks=marks),
        )


IDENTIFY = _Identify()


def _digest(measurements: tuple[Measurement, ...]) -> str:
    return digest([(each.key, each.unit) for each in measurements])[:8]


def _prices(measurements: tuple[Measurement, ...], settings: Settings) -> FloatArray:
    """From the page's fields, which may be those of an earlier model."""
    match settings:
        case {"prices": list(typed), "assays": list(fields)} if len(typed) == len(measurements):
            if [isinstance(f, dict) and f.get("key") for f in fields] == [
                m.key for m in measurements
            ]:
                return np.array(list(map(_price, typed)))
    raise InputError("identify.other_fields")


def _price(typed: object) -> float:
    try:
        return PRICE.parse(typed)
    except InputError:
        raise InputError("identify.bad_price") from None
