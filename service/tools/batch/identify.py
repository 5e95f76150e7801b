"""The batch of `/identify`: a wine a row, with any of the model's assays."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from data.arrays import FloatArray
from data.cultivar_wines import PRICE
from data.errors import InputError, Problem
from data.measurements import Measurement
from data.messages import Message
from data.tables import Table
from data.uploads import Upload
from models.cultivar import CULTIVAR
from models.cultivar.identifier import CERTAINTIES, Certainty
from service import registry
from service.tools.batch.document import Number
from service.tools.batch.tool import (
    Entry,
    Grid,
    GridColumn,
    Settings,
    Tool,
    Wines,
    cells_of,
    name_of,
)
from service.tools.identify import Identified, identify, read_assays


class Assays(NamedTuple):
    """`basis` stands for the measurements that the values are of. None is not measured."""

    name: str
    values: list[Number | None]
    basis: str


class _Identify(Tool[Assays]):
    name, reading = "identify", Assays

    def basis(self) -> str:
        return _digest(registry.active(CULTIVAR).model.measurements)

    def objection(self, settings: Settings) -> Callable[[Entry[Assays]], Problem | None]:
        measurements = registry.active(CULTIVAR).model.measurements
        needed, why = (_digest(measurements), len(measurements)), Message("identify.other_assays")

        def has_other_assays(entry: Entry[Assays]) -> Problem | None:
            _, read = entry
            return (
                None if (read.basis, len(read.values)) == needed else Problem(name_of(entry), why)
            )

        return has_other_assays

    def read(self, upload: Upload, settings: Settings) -> tuple[list[Entry[Assays]], Table]:
        table = read_assays([upload], registry.active(CULTIVAR).model.measurements)
        rows = zip(table.names, table.values.tolist(), strict=True)
        basis = _digest(table.measurements)
        return [(None, Assays(name, values, basis)) for name, values in rows], table

    def model(self) -> str:
        return registry.active_version(CULTIVAR)

    def result(self, wines: Wines[Assays], settings: Settings, **left_out: Any) -> Identified:
        bundle = registry.active(CULTIVAR)
        measurements = bundle.model.measurements
        values: Any = [reading.values for (_, reading), *_ in wines]
        table = Table.of(measurements, values, [name_of(wine[0]) for wine in wines])
        return identify(bundle, replace(table, **left_out), _prices(measurements, settings))

    def grid(self, wines: Wines[Assays], settings: Settings) -> Grid:
        table = self.result(wines, settings).table()
        classes, findings = table.rows.bundle.model.classes, table.rows.findings
        marks = [
            [f"cultivar:{classes[named]}" if CERTAINTIES[at] is Certainty.SURE else CERTAINTIES[at]]
            for at, named in zip(
                findings.certainties.tolist(), findings.named.tolist(), strict=True
            )
        ]
        return Grid(
            {"wines": list(map(GridColumn.of, table.columns))}, cells_of(table, marks=marks)
        )


IDENTIFY = _Identify()


def _digest(measurements: tuple[Measurement, ...]) -> str:
    named = [(each.key, each.unit) for each in measurements]
    return hashlib.sha256(json.dumps(named).encode()).hexdigest()[:8]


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
