"""A wine's cultivar, in the reply that the page, the API and the command line share."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from data.arrays import FloatArray
from data.cultivar_wines import PRICE
from data.errors import InputError
from data.measurements import Measurement
from data.tables import read_table
from data.tables.headers import fold
from data.uploads import Upload
from models.bundle import Bundle
from models.cultivar.identifier import ASSAY_PRICE
from models.cultivar.model import CultivarModel
from service.tools.replies import Reply, Schema
from service.tools.samples import read_each, read_tables

UNLIKE = "Unlike every cultivar that the model knows. Check the values and their units."
UNSURE = "Not yet sure enough to stop testing."
UNDECIDED = "Every assay is in, and it still lies between cultivars."
_MOST_WITNESSES = 3


class IdentifiedSample(Schema):
    """One wine. Unlike every cultivar, it has no `cultivar` and no probabilities.

    `cultivar` is the likeliest of those that the model knows, and undecided while `warnings` says
    so. `next_assay` is null once testing can stop. `spoke_for` lists the measurements that most
    favour the cultivar over the next likeliest.
    """

    name: str
    cultivar: str | None
    probabilities: dict[str, float] | None
    next_assay: str | None
    spoke_for: list[str]
    warnings: list[str]


class IdentifyReply(Reply):
    """The wines that could be read, in the order given."""

    samples: list[IdentifiedSample]


def identify_samples(
    bundle: Bundle[CultivarModel], samples: Sequence[Mapping[str, object]], prices: FloatArray
) -> IdentifyReply:
    """Identify entries with any of the measurements, and perhaps `name`."""
    measurements = bundle.model.measurements
    columns = _columns_by_name(measurements)
    names, read, errors = read_each(samples, lambda each: _read_sample(each, measurements, columns))
    wines = _identify(bundle.model, names, [values for values, _ in read], prices)
    for wine, (_, unused) in zip(wines, read, strict=True):
        wine.warnings.extend(f"“{key}” is no measurement of this model." for key in unused)
    return IdentifyReply(model=bundle.version, samples=wines, errors=errors)


def identify_files(
    bundle: Bundle[CultivarModel], uploads: Iterable[Upload], prices: FloatArray
) -> IdentifyReply:
    """Identify each row of these tables. A bad file or row does not stop the others."""
    measurements = bundle.model.measurements
    tables, errors = read_tables(uploads, lambda each: read_table(each, measurements, partial=True))
    names = [name for table in tables for name in table.names]
    rows = [row for table in tables for row in table.values]
    wines = _identify(bundle.model, names, rows, prices)
    return IdentifyReply(model=bundle.version, samples=wines, errors=errors)


def read_prices(measurements: Sequence[Measurement], entries: Iterable[str]) -> FloatArray:
    """Each assay's price, from entries like `proline=25`. Any other costs `ASSAY_PRICE`."""
    prices, columns = np.full(len(measurements), ASSAY_PRICE), _columns_by_name(measurements)
    for entry in filter(str.strip, entries):
        name, _, amount = entry.rpartition("=")
        if fold(name) not in columns:
            keys = ", ".join(each.key for each in measurements)
            raise InputError(f"“{entry[:60]}” is no price. Write ASSAY=AMOUNT, with one of {keys}.")
        prices[columns[fold(name)]] = PRICE.parse(amount)
    return prices


def _columns_by_name(measurements: Sequence[Measurement]) -> dict[str, int]:
    return {
        fold(name): column
        for column, each in enumerate(measurements)
        for name in (*each.aliases, each.label, each.title, each.key)
    }


def _read_sample(
    sample: Mapping[str, object], measurements: Sequence[Measurement], columns: Mapping[str, int]
) -> tuple[FloatArray, list[str]]:
    """The values, NaN where there is none, and the keys that name no measurement."""
    values, unused = np.full(len(measurements), np.nan), []
    for key, entry in sample.items():
        if key == "name" or entry is None or not str(entry).strip():
            continue
        if (column := columns.get(fold(key[:120]))) is None:
            unused.append(key[:60])
        elif np.isnan(values[column]):
            values[column] = measurements[column].parse(entry)
        else:
            raise InputError(f"{measurements[column].label} is given twice. Remove one.")
    if np.isnan(values).all():
        keys = ", ".join(each.key for each in measurements)
        raise InputError(f"It holds no measurement. Give any of {keys}.")
    return values, unused


def _identify(
    model: CultivarModel, names: Sequence[str], rows: Sequence[FloatArray], prices: FloatArray
) -> list[IdentifiedSample]:
    keys = [each.key for each in model.measurements]
    values = np.reshape(rows, (len(rows), len(keys)))
    findings = model.identifier.examine(values, prices)
    support = model.identifier.support(values, findings.probabilities)
    strongest = np.argsort(-support, axis=1)[:, :_MOST_WITNESSES]
    witnesses = np.where(np.take_along_axis(support, strongest, axis=1) > 0, strongest, -1)
    cases = [findings.unlike, findings.next_assay >= 0, ~findings.sure]
    warnings = np.array(["", UNLIKE, UNSURE, UNDECIDED], dtype=object)[np.select(cases, [1, 2, 3])]
    columns = (findings.named, findings.probabilities, findings.next_assay, witnesses, warnings)
    return [
        IdentifiedSample(
            name=name,
            cultivar=model.classes[named] if named >= 0 else None,
            probabilities=dict(zip(model.classes, chances, strict=True)) if named >= 0 else None,
            next_assay=keys[following] if following >= 0 else None,
            spoke_for=[keys[assay] for assay in assays if assay >= 0 and named >= 0],
            warnings=[warning] if warning else [],
        )
        for name, named, chances, following, assays, warning in zip(
            names, *(column.tolist() for column in columns), strict=True
        )
    ]
