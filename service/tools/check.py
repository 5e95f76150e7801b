"""The Blanc de Noir Check's reply, the same for the API and the command line."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np

from data.errors import Problem
from data.lab import Lab
from data.spectra.files import read_scans
from data.spectra.replicates import group_by_suffix
from data.spectra.scan import Origin, Quantity, Scan
from data.styles import Style
from data.uploads import Upload
from models.colour import BLANC_DE_NOIR
from models.colour.batch.judge import judge
from models.colour.batch.wine import Replicate, Wine
from models.colour.safety import Advice, Spare, safeties
from models.colour.verdict import Check, Verdict
from service import registry
from service.reports import Report
from service.tools.replies import Reply, Schema
from service.tools.samples import read_each

_CONFIRM = "Confirm it with --path-mm (path_mm in the API), or put 1mm or 10mm in the file's name."
_SAY_QUANTITY = "Say which with --quantity absorbance, percent or fraction (quantity in the API)."


class Aim(Schema):
    """A colour that is clear of rosé, with less red and no less light."""

    L: float
    a: float
    b: float


class CheckedSample(Schema):
    """One wine's verdict. Out of range, it has no probabilities, and a warning says why.

    `label` is the verdict in words. A clear wine has a `margin`, the ΔE*ab that it has to spare,
    and one at risk of rosé has `advice`, the colour to aim for.
    """

    name: str
    L: float
    a: float
    b: float
    verdict: Verdict
    label: str
    leaning: Style | None
    clear_of_rose: bool
    margin: float | None
    advice: Aim | None
    probabilities: dict[Style, float] | None
    published_svm: bool | None
    warnings: list[str]

    @classmethod
    def of(cls, name: str, check: Check, safety: Spare | Advice | None = None) -> Self:
        """The reply for a checked colour."""
        return cls(
            name=name,
            **check.colour._asdict(),
            verdict=check.verdict,
            label=check.label,
            leaning=check.leaning,
            clear_of_rose=check.clear_of_rose,
            margin=safety.margin if isinstance(safety, Spare) else None,
            advice=Aim(**safety.aim._asdict()) if isinstance(safety, Advice) else None,
            probabilities=check.probabilities,
            published_svm=check.published_svm,
            warnings=[] if check.reason is None else [check.meaning],
        )


class CheckedScan(Schema):
    """One replicate: where it came from, how it was read, and its own colour and verdict."""

    name: str
    source: str
    L: float
    a: float
    b: float
    verdict: Verdict
    path_mm: float
    path_origin: Origin
    quantity: Quantity | None
    quantity_origin: Origin | None
    outlier: bool

    @classmethod
    def of(cls, replicate: Replicate) -> Self:
        """The reply for one scan of a wine."""
        scan = replicate.scan
        return cls(
            name=scan.name,
            source=scan.source,
            **replicate.check.colour._asdict(),
            verdict=replicate.check.verdict,
            path_mm=scan.path_mm,
            path_origin=scan.path_origin,
            quantity=scan.quantity,
            quantity_origin=scan.quantity_origin if scan.quantity else None,
            outlier=replicate.outlier,
        )


class CheckedWine(CheckedSample):
    """A wine from files. `if_1mm` is its other reading while its path length is in doubt."""

    chroma: float
    hue: float
    intensity: float | None
    shade: float | None
    path: str
    if_1mm: CheckedSample | None
    spread: float | None
    simulated: bool
    replicates: list[CheckedScan]

    @classmethod
    def of_wine(cls, wine: Wine) -> Self:
        """The reply for a judged wine."""
        intensity, shade = wine.intensity_and_shade
        doubt = [f"{wine.meaning} {_CONFIRM}"] if wine.if_1mm else []
        sample = CheckedSample.of(wine.name, wine.check, wine.safety)
        overrides: dict[str, Any] = {
            "label": wine.status,
            "clear_of_rose": wine.clear_of_rose,
            "warnings": [*doubt, *sample.warnings, *wine.warnings, *wine.notes],
        }
        return cls(
            **vars(sample) | overrides,
            chroma=wine.check.colour.chroma,
            hue=wine.check.colour.hue,
            intensity=intensity,
            shade=shade,
            path=wine.path,
            if_1mm=CheckedSample.of(wine.name, wine.if_1mm) if wine.if_1mm else None,
            spread=wine.spread,
            simulated=wine.simulated,
            replicates=list(map(CheckedScan.of, wine.replicates)),
        )


class CheckReply(Reply):
    """The wines that could be read, in the order given."""

    samples: list[CheckedWine | CheckedSample]

    @classmethod
    def of(cls, report: Report) -> Self:
        """The reply for a batch of files."""
        wines = [CheckedWine.of_wine(wine) for wine in report.wines]
        return cls(model=report.bundle.version, samples=[*wines], errors=list(report.problems))


def check_files(
    uploads: Iterable[Upload],
    path_mm: float | None = None,
    quantity: Quantity | None = None,
    by_suffix: bool = False,
) -> Report:
    """Judge spectra and L*a*b* tables. `path_mm` and `quantity` serve files that state none."""
    scans, problems = read_scans(uploads)
    scans = [scan.given(path_mm, quantity) for scan in scans]
    return check_scans(group_by_suffix(scans) if by_suffix else scans, problems, _SAY_QUANTITY)


def check_scans(scans: Sequence[Scan], problems: Sequence[Problem], way_out: str) -> Report:
    """Judge scans with the active model. `way_out` tells how to give a missing quantity."""
    bundle = registry.active(BLANC_DE_NOIR)
    unclear = "Its labels and numbers leave open whether it is absorbance or transmittance."
    left = [Problem(scan.source, f"{unclear} {way_out}") for scan in scans if scan.needs_quantity]
    return Report(bundle, judge(bundle.model, scans), [*problems, *left])


def check_samples(samples: Sequence[Mapping[str, object]]) -> CheckReply:
    """Check entries with `L`, `a`, `b` and perhaps `name`. A bad one does not stop the others."""
    names, colours, errors = read_each(samples, Lab.parse)
    bundle = registry.active(BLANC_DE_NOIR)
    checks = bundle.model.check_all(np.array(colours, dtype=float).reshape(-1, 3))
    checked = list(map(CheckedSample.of, names, checks, safeties(bundle.model, checks)))
    return CheckReply(model=bundle.version, samples=checked, errors=errors)
