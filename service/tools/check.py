"""The Blanc de Noir Check: colours and spectra in, verdicts out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import or_
from typing import Any

from data.arrays import ObjectArray
from data.errors import InputError, Problem
from data.lab import CONDITIONS, LAB, Lab
from data.messages import Message, say
from data.spectra.colour_table import sample_colours
from data.spectra.files import read_colour_files
from data.spectra.filters import COLOUR_FILTERS
from data.spectra.patterns import Pattern
from data.spectra.replicates import group_by_suffix
from data.spectra.roles import Role
from data.spectra.scan import Quantity
from data.spectra.scans import Scans
from data.tables import Source, Table
from data.uploads import Upload
from data.wording import both
from models.bundle import Bundle
from models.colour import BLANC_DE_NOIR
from models.colour.batch.corrections import correction_method
from models.colour.batch.judge import judge
from models.colour.batch.references import References, Standard, one_wine, with_roles
from models.colour.batch.wine import Wine
from models.colour.batch.wines import JudgedWines
from models.colour.method import (
    FILTERS_METHOD,
    SPECTRA_METHOD,
    VALUES_METHOD,
    Method,
    verdict_method,
)
from models.colour.model import ColourModel
from service import registry
from service.reports.options import ReportOptions
from service.reports.table import ResultTable
from service.tools.check_reply import (
    correction_records,
    reference_records,
    sample_records,
    wine_records,
)
from service.tools.check_table import scan_table, wine_table
from service.tools.result import RECORDS_AT_ONCE, Issued, Record, Result

_BY_OPTION = Message("check.quantity_by_option")


@dataclass(frozen=True, eq=False)
class Checked(Result):
    """The wines that could be judged, in the order given. Indexing gives one as a `Wine`.

    `others` are the blanks and controls, if there are any. They follow the wines in the table.
    """

    bundle: Bundle[ColourModel]
    scans: Scans
    wines: JudgedWines
    others: JudgedWines | None = None
    references: References = field(default_factory=References)

    forms = ("pdf", "zip", "xlsx", "csv")
    stem = Message("download.colour")

    def __len__(self) -> int:
        return len(self.wines) + len(self.others or ())

    @property
    def rows(self) -> JudgedWines:
        """The wines, then the blanks and controls."""
        return self.wines.joined([self.wines, self.others]) if self.others else self.wines

    @property
    def headline(self) -> str:
        """The answer in a line."""
        return self.wines.headline

    def __getitem__(self, row: int) -> Wine:
        return self.wines[row]

    @property
    def model(self) -> str:
        return self.bundle.version

    @property
    def read(self) -> Scans:
        return self.scans

    @property
    def details(self) -> ObjectArray:
        return self.wines.details

    def table(self) -> ResultTable[JudgedWines]:
        return wine_table(self.rows, self.model, self.problems)

    def footnotes(self) -> list[Message]:
        basis = Message("check.footnote", conditions=CONDITIONS, model=self.model)
        references, notes = self.references, [basis]
        if references.unconfirmed:
            notes.append(Message("check.blank_by_option"))
        if references.controls and not references.standard:
            notes.append(Message("check.control_by_option"))
        return notes

    def alarms(self) -> list[Message]:
        return self.references.failures

    def facts(self) -> Record:
        return super().facts() | reference_records(self.others or (), self.references.standard)

    def samples(self) -> Iterator[list[Record]]:
        written = wine_records if any(self.scans.sources) else sample_records
        references = self.references
        is_corrected = (
            references.target or references.blanks.scans or (self.scans.dilutions > 1).any()
        )
        for part in self.wines.parts(RECORDS_AT_ONCE):
            samples = written(part)
            if is_corrected:
                samples = list(map(or_, samples, correction_records(part)))
            yield samples

    def method(self) -> Method:
        colours = {} if self.scans.has_readings.all() else VALUES_METHOD
        if self.scans.is_spectrum.any():
            colours = SPECTRA_METHOD
        if self.scans.is_filtered.any() or self.wines.errors.any():
            colours = colours | FILTERS_METHOD
        corrections = correction_method(self.references, self.scans)
        return colours | corrections | verdict_method(self.bundle)

    def issue(self, form: str, options: ReportOptions) -> Issued:
        if form not in ("pdf", "zip"):
            return super().issue(form, options)
        from service.tools.check_reports import issue

        return issue(self, options, each_client=form == "zip")

    def _sheets(self) -> list[ResultTable[Any]]:
        return [self.table(), scan_table(self.rows)]


def read_colours(
    sources: Iterable[Source],
    path_mm: float | None = None,
    quantity: Quantity | None = None,
    by_suffix: bool = False,
    pattern: Pattern | None = None,
) -> Scans:
    """Spectra, tables and samples. A path or quantity serves those that state none."""
    given = list(sources)
    parts = [sample_colours(each) for each in given if not isinstance(each, Upload | Problem)]
    if (files := [each for each in given if isinstance(each, Upload | Problem)]) or not parts:
        parts.append(read_colour_files(files, pattern=pattern))
    scans = Scans.joined(parts).given(path_mm, quantity)
    return group_by_suffix(scans) if by_suffix else scans


def typed_colour(colour: Lab) -> Scans:
    """A form's colour, ready for `check`."""
    return Scans.of_colours(Table.of(LAB, colour, [say("check.typed_name")]))


def typed_absorbances(absorbances: Sequence[float], path_mm: float) -> Scans:
    """A form's values of `COLOUR_FILTERS`, ready for `check`, or an `InputError`."""
    sample = {each.key: value for each, value in zip(COLOUR_FILTERS, absorbances, strict=True)}
    scans = sample_colours([{"name": say("check.typed_name"), **sample}])
    if scans.needs_quantity.any():
        raise InputError("check.not_absorbances")
    return scans.given(path_mm, None)


def check_day(
    scans: Scans,
    roles: Mapping[str, Role] | None = None,
    standard: Standard | None = None,
    target: str = "",
    dilution: float | None = None,
) -> Checked:
    """`check`, with blanks and controls told from the wines. `roles` and `target` are by name.

    `dilution` serves the wines that state none.
    """
    scans = with_roles(scans, roles)
    scans = scans.diluted(dilution) if dilution else scans
    references = References.among(scans, standard, one_wine(scans, target) if target else ())
    if target and not references.target:
        raise InputError("check.target_has_no_colour", name=target[:120])
    if standard and not references.controls:
        raise InputError("check.no_control")
    return check(scans, references=references)


def check(
    scans: Scans, way_out: Message = _BY_OPTION, references: References | None = None
) -> Checked:
    """Judge scans with the active model. `way_out` tells how to give a missing quantity."""
    bundle = registry.active(BLANC_DE_NOIR)
    if (unknown := scans.needs_quantity).any():
        why = both(Message("check.no_quantity"), way_out)
        left = [
            Problem(scan.source, why, scan.name, details=scan.details)
            for scan in scans.take(unknown)
        ]
        scans = Scans.of(scans, left)
    rows = judge(bundle.model, scans, references := references or References())
    if (is_wine := rows.is_wine).all():
        return Checked(bundle, scans, rows, None, references)
    return Checked(bundle, scans, rows.take(is_wine), rows.take(~is_wine), references)
