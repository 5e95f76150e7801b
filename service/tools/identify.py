"""Identifying wines: any of their assays in, a cultivar and the next assay out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from data.cultivar_wines import PRICE
from data.errors import InputError
from data.measurements import Measurement
from data.messages import Message
from data.tables import Source, Table, read_table, read_tables
from data.tables.headers import match_headings
from data.wording import chosen, worded
from models.bundle import Bundle
from models.cultivar.identifier import ASSAY_PRICE, Findings
from models.cultivar.model import CultivarModel
from service.reports.table import ResultTable
from service.tools.identify_table import IdentifiedWines, identify_table
from service.tools.result import RECORDS_AT_ONCE, Record, Result, nested, records


@dataclass(frozen=True, eq=False)
class Identified(Result):
    """The wines that could be read, in the order given."""

    wines: IdentifiedWines

    stem = Message("download.cultivars")

    def __len__(self) -> int:
        return len(self.wines)

    @property
    def findings(self) -> Findings:
        """Each wine's probabilities, and what to measure next."""
        return self.wines.findings

    @property
    def model(self) -> str:
        return self.wines.bundle.version

    @property
    def read(self) -> Table:
        return self.wines.read

    def table(self) -> ResultTable[IdentifiedWines]:
        return identify_table(self.wines)

    def exported(self) -> ResultTable[IdentifiedWines]:
        return self.table().with_values(self.read.measurements, lambda wines: wines.read.values)

    def footnotes(self) -> list[Message]:
        classes = self.wines.bundle.model.classes
        return [Message("identify.footnote", model=self.model, cultivars=classes)]

    def samples(self) -> Iterator[list[Record]]:
        return map(_records, self.wines.parts(RECORDS_AT_ONCE))


def read_assays(sources: Iterable[Source], measurements: Sequence[Measurement]) -> Table:
    """Wines with any of a model's measurements, and NaN for the others."""
    return read_tables(
        sources,
        lambda each: read_table(each, measurements, optional=measurements),
        Table.of(measurements),
    )


def read_prices(measurements: Sequence[Measurement], entries: Iterable[str]) -> FloatArray:
    """Each assay's price, from entries like `proline=25`. Any other costs `ASSAY_PRICE`."""
    prices = dict.fromkeys((each.key for each in measurements), ASSAY_PRICE)
    for entry in filter(str.strip, entries):
        name, _, amount = entry.rpartition("=")
        if not (named := match_headings([name], measurements, []).positions):
            raise InputError("identify.no_price", text=entry[:60], keys=list(prices))
        prices[next(iter(named))] = PRICE.parse(amount)
    return np.array(list(prices.values()))


def identify(bundle: Bundle[CultivarModel], table: Table, prices: FloatArray) -> Identified:
    """Identify wines that were read for this bundle's measurements."""
    findings = bundle.model.identifier.examine(table.values, prices)
    return Identified(IdentifiedWines(table, findings, bundle))


def _records(wines: IdentifiedWines) -> list[Record]:
    model, findings = wines.bundle.model, wines.findings
    keys = [each.key for each in model.measurements]
    return records(
        {
            "name": wines.read.names,
            "cultivar": chosen(model.classes, findings.named),
            "probabilities": nested(model.classes, findings.probabilities, ~findings.unlike),
            "next_assay": chosen(keys, findings.next_assay),
            "spoke_for": wines.spoke_for(keys),
            "warnings": worded(wines.warnings),
        }
    )
