"""The Check's PDFs: one on a whole result, or one for each client."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

import numpy as np

from data.arrays import BoolArray, ObjectArray, objects
from data.errors import InputError
from data.limits import BATCH_SIZE
from data.messages import Message, say
from data.spectra.scans import Scans
from models.colour.method import short_verdict_method
from models.colour.verdict import LABELS, UNCONCERNED
from service.reports.clients import (
    MOST_CLIENTS,
    Discretion,
    client_key,
    clients_of,
    file_name,
    zipped,
)
from service.reports.content import Report
from service.reports.numbering import counted_on, from_contents
from service.reports.options import ReportOptions
from service.reports.pdf import batch_pdf, lettering_cautions
from service.tools.result import Issued

if TYPE_CHECKING:
    from service.tools.check import Checked

_OF_VERDICTS = Message("method.verdict"), Message("method.range"), Message("method.standing")


def issue(checked: "Checked", options: ReportOptions, each_client: bool) -> Issued:
    """A PDF, or a zip that has one for `each_client`, and one for all that has none."""
    if len(checked) > BATCH_SIZE:
        raise InputError("report.too_many_wines", limit=BATCH_SIZE)
    day = _Day(checked, options)
    shares = [[key] for key in day.clients] if each_client else [list(day.clients)]
    if len(shares) > MOST_CLIENTS:
        raise InputError("report.too_many_clients", limit=MOST_CLIENTS)
    reports = (day.report(keys, at) for at, keys in enumerate(shares))
    chunks: Iterator[bytes] = (
        zipped((file_name(each.number, each.clients[0]), batch_pdf(each)) for each in reports)
        if each_client
        else iter([batch_pdf(next(reports))])
    )
    texts = [*checked.wines.names, *day.clients.values(), *options.letterhead.texts]
    following = options.number and counted_on(options.number, len(shares), day.today)
    return Issued(chunks, lettering_cautions(texts), following)


class _Day:
    """A result, sorted by client."""

    def __init__(self, checked: "Checked", options: ReportOptions) -> None:
        self.checked, self.options, self.today = checked, options, date.today()
        refused = [each.details for each in checked.problems]
        self.clients = clients_of([*checked.details, *refused]) or {"": ""}
        self.of_wines = objects(map(client_key, checked.details))
        self.of_problems = objects(map(client_key, refused))
        self.names = _names(checked.scans) | {each.source for each in checked.problems}

    def report(self, keys: Collection[str], place: int) -> Report:
        """On these clients alone. Its method is that of their own scans."""
        checked, options = self.checked, self.options
        wines = checked.wines.take(_among(self.of_wines, keys))
        problems = tuple(objects(checked.problems)[_among(self.of_problems, keys)])
        # A heading may be about anyone, so only a report that is for nobody lists the columns.
        is_unaddressed = not any(self.clients)
        columns = checked.scans.columns if is_unaddressed else ()
        scans = replace(wines.replicates.scans, problems=problems, columns=columns)
        own = replace(checked, scans=scans, wines=wines)
        named = {*self.clients, *(client_key(c.details) for c in options.changes if c.details)}
        others = self.names - _names(scans) - {each.source for each in problems}
        discretion = Discretion(others, named.difference(keys), keys)
        warnings, notes = (_discreet(each, discretion) for each in (wines.warnings, wines.notes))
        method = (own.method() if len(wines) or not problems else {}) | own.account()
        method = {heading: discretion.message(text) for heading, text in method.items()}
        method |= {k: v for k, v in short_verdict_method(own.bundle).items() if k in method}
        if all(LABELS[at] in UNCONCERNED for at in set(wines.labels.tolist())):
            method = {
                heading: text for heading, text in method.items() if heading not in _OF_VERDICTS
            }
        if len(scans) == len(wines):
            method.pop(Message("method.replicates"), None)
        changes = Counter(
            c.message for c in options.changes if not c.details or client_key(c.details) in keys
        )
        report = Report(
            own.bundle,
            list(replace(wines, warnings=warnings, notes=notes)),
            list(own.details),
            list(map(str if is_unaddressed else discretion.refusal, problems)),
            [_so_often(discretion.message(each), times) for each, times in changes.items()],
            method,
            [self.clients[key] for key in keys],
            options.number and counted_on(options.number, place, self.today),
            self.today,
            options,
            discretion,
        )
        return replace(report, number=report.number or from_contents(_gist(report), self.today))


def _among(keys: ObjectArray, wanted: Collection[str]) -> BoolArray:
    return np.isin(keys, objects(wanted))


def _names(scans: Scans) -> set[str]:
    return {*scans.names, *scans.groups, *scans.sources}


def _discreet(remarks: ObjectArray, discretion: Discretion) -> ObjectArray:
    return objects(tuple(map(discretion.message, each)) for each in remarks)


def _so_often(change: Message, times: int) -> str:
    return str(change) if times == 1 else say("change.several", change=change, times=times)


def _gist(report: Report) -> list[str]:
    """What tells one report from another."""
    wines = zip(report.wines, report.details, strict=True)
    rows = [f"{wine.name} {tuple(details)} {wine.figures}" for wine, details in wines]
    return [*rows, *report.clients, *report.refusals, *report.changes, report.bundle.version]
