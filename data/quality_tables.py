"""Wines for the quality models, to score or to train on: possible ones, of the right type."""

from collections.abc import Mapping

import numpy as np

from data.arrays import FloatArray
from data.chemistry import CHEMISTRY, parse_wine, require_possible
from data.errors import InputError, Problem
from data.measurements import Measurement
from data.tables import Column, Table, read_table
from data.uploads import Upload
from data.wine_quality import WineType

_TYPE = Column("wine_type", ("type", "colour", "color", "wine colour", "wine color", "style"))


def read_sample(sample: Mapping[str, object], wine: WineType) -> FloatArray:
    """An entry with the eleven measurements' keys."""
    _require_type(str(sample.get("wine") or sample.get(_TYPE.key)), wine)
    return parse_wine(sample)


def read_wines(upload: Upload, wine: WineType, label: Measurement | None = None) -> Table:
    """A table with a wine a row."""
    table = read_table(upload, CHEMISTRY, label=label, notes=[_TYPE])
    problems, kept = [], np.ones(len(table), dtype=bool)
    rows = zip(table.names, table.values, table.notes[_TYPE.key], strict=True)
    for index, (name, values, stated) in enumerate(rows):
        try:
            _require_type(stated or name, wine)
            require_possible(values)
        except InputError as error:
            problems.append(Problem(f"{upload.name}, row {table.rows[index]}", str(error)))
            kept[index] = False
    return table.keeping(kept, problems)


def _require_type(stated: str, wine: WineType) -> None:
    """A wine that says it is of the other type would get a wrong score without a word."""
    stated = stated.strip().casefold()
    if stated != wine and stated in tuple(WineType):
        raise InputError(f"It is marked as a {stated} wine. Choose {stated} wine for it.")
