"""From scans to judged wines. The page, the API and the command line all come through here."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray, ObjectArray, objects, repeated
from data.lab import Lab, delta_e76
from data.messages import Message
from data.spectra.colorimetry import OIV_NM, absorbance, at
from data.spectra.filters import FOR_OIV
from data.spectra.replicates import averaged, known_means, wine_numbers
from data.spectra.roles import Role
from data.spectra.scan import Scan
from data.spectra.scans import Scans
from models.colour.batch.corrections import remark_on_references
from models.colour.batch.cuvette import thin_readings
from models.colour.batch.faults import SIMULATED, scan_notes, scan_warnings, spectrum_warnings
from models.colour.batch.references import References
from models.colour.batch.replicates import disagreements, outliers
from models.colour.batch.wines import JudgedWines, Replicates
from models.colour.checks import Checks
from models.colour.estimates import check_within
from models.colour.model import ColourModel
from models.colour.safety import safeties
from models.colour.verdict import LABELS, VERDICTS, Verdict, VerdictLabel

Groups = Mapping[int, Sequence[Scan]]
"""The scans of each wine that has readings among them, by its row."""
_NO_REFERENCES = References()
_DILUTED = objects([(Message("fault.diluted_colour"),)])


class _Colours(NamedTuple):
    """`means` and `spectra` have a row a wine; `of_scans`, `errors` and `oiv` a row a scan."""

    groups: Groups
    of_scans: FloatArray
    means: FloatArray
    spectra: ObjectArray
    errors: FloatArray
    oiv: FloatArray


def judge(
    model: ColourModel, given: Iterable[Scan], references: References = _NO_REFERENCES
) -> JudgedWines:
    """A wine for each group of replicates. A scan whose quantity is unknown is left out."""
    scans, firsts, counts = _by_wine(references.corrected(Scans.of(given)))
    groups, colours, means, spectra, own_errors, oiv = _measured(scans, firsts, counts)
    errors = _rounded_up(known_means(own_errors, firsts))
    checks, is_wine = check_within(model, means, errors), scans.is_sample[firsts]
    if_1mm = thin_readings(model, {at: groups[at] for at in groups if is_wine[at]}, checks)
    in_doubt = if_1mm.astype(bool)
    is_diluted = np.logical_or.reduceat((scans.dilutions > 1) & ~scans.has_readings, firsts)
    is_open = in_doubt | is_diluted
    checks.verdicts[is_open & checks.in_range] = VERDICTS.index(Verdict.BORDERLINE)
    if groups:
        checks.meant[list(groups)] = np.nan  # Nobody typed these colours.
    replicates = Replicates(scans, checks, np.zeros(len(scans)), np.zeros(len(scans), dtype=bool))
    warnings, notes = _remarks(scans, groups, spectra, firsts, counts)
    for wine in errors.nonzero()[0].tolist():
        notes[wine] = (_estimate_note(errors[wine], checks, wine), *notes[wine])
    warnings[is_diluted] += _DILUTED
    remark_on_references(references, scans, firsts, checks, (warnings, notes))
    labels = _labels(checks, scans.roles[firsts], is_diluted, in_doubt, references)
    spreads, distances = np.full(len(firsts), np.nan), np.full(len(firsts), np.nan)
    if references.target:
        rows = is_wine & ~is_diluted
        distances[rows] = delta_e76(means[rows], references.target.colour)
    if len(firsts) < len(scans):
        own_checks = check_within(model, colours, _rounded_up(own_errors))
        replicates = _compared(replicates, own_checks, means, firsts, counts)
        warnings += disagreements(replicates, firsts, counts)
        spreads = np.where(
            (counts > 1) & checks.has_colour,
            np.maximum.reduceat(replicates.distances, firsts),
            np.nan,
        )
    return JudgedWines(
        names=scans.wine_names[firsts],
        labels=labels,
        is_settled=is_wine & ~is_open,
        to_target=distances,
        control_failed=bool(references.failures),
        checks=checks,
        safeties=safeties(model, checks, is_wine & ~is_open, errors),
        errors=errors,
        absorbances=known_means(oiv, firsts),
        spectra=spectra,
        if_1mm=if_1mm,
        warnings=warnings,
        notes=notes,
        simulated=np.logical_or.reduceat(scans.simulated, firsts),
        spreads=spreads,
        firsts=firsts,
        counts=counts,
        every_scan=replicates,
    )


def _measured(scans: Scans, firsts: IntArray, counts: IntArray) -> _Colours:
    """L*a*b* values are averaged as columns. Only a wine with readings is worked out by itself."""
    colours, spectra = scans.colours.copy(), repeated(None, len(firsts))
    means = np.add.reduceat(colours, firsts) / counts[:, None]
    groups, own_errors, oiv = {}, scans.errors.copy(), scans.filters[:, FOR_OIV]
    oiv *= scans.dilutions[:, None]
    for wine in np.isnan(means[:, 0]).nonzero()[0].tolist():
        own = slice(firsts[wine], firsts[wine] + counts[wine])
        groups[wine] = list(scans.take(own))
        colours[own], means[wine], spectra[wine] = averaged(groups[wine])
        if spectra[wine] is None:
            own_errors[own] = [scan.colour_error() for scan in groups[wine]]
            oiv[own] = [scan.oiv_absorbances() for scan in groups[wine]]
        else:
            oiv[own] = absorbance(at(spectra[wine], *OIV_NM))
    return _Colours(groups, colours, means, spectra, own_errors, oiv)


def _labels(
    checks: Checks,
    roles: ObjectArray,
    is_diluted: BoolArray,
    in_doubt: BoolArray,
    references: References,
) -> IntArray:
    """Each row's place in `LABELS`. Of several that apply, the later one counts."""
    labels = checks.labels.copy()
    labels[is_diluted] = LABELS.index(VerdictLabel.DILUTED)
    labels[in_doubt] = LABELS.index(VerdictLabel.PATH_IN_DOUBT)
    for row in np.flatnonzero(roles != Role.SAMPLE).tolist():
        label = _role_label(roles[row], Lab(*checks.colours[row].tolist()), references)
        labels[row] = LABELS.index(label)
    return labels


def _role_label(role: Role, colour: Lab, references: References) -> VerdictLabel:
    if role is Role.BLANK:
        return VerdictLabel.BLANK
    if references.standard is None:
        return VerdictLabel.CONTROL
    passes = references.standard.admits(colour)
    return VerdictLabel.CONTROL_PASSED if passes else VerdictLabel.CONTROL_FAILED


def _rounded_up(errors: FloatArray) -> FloatArray:
    """To hundredths, as they are shown. Where there is no colour there is no error."""
    return np.fmax(np.ceil((100 * errors).round(6)), 0) / 100


def _estimate_note(error: float, checks: Checks, wine: int) -> Message:
    if checks.clear_of_rose[wine]:
        return Message("note.estimated_clear", error=error)
    return Message("note.estimated", error=error)


def _by_wine(scans: Scans) -> tuple[Scans, IntArray, IntArray]:
    """The scans with each wine's in a run, where each run starts, and its length."""
    if (unknown := scans.needs_quantity).any():
        scans = scans.take(~unknown)
    if not any(scans.groups):
        return scans, np.arange(len(scans)), np.ones(len(scans), dtype=np.int64)
    numbers = wine_numbers(scans)
    counts = np.unique_counts(numbers).counts
    return scans.take(numbers.argsort(kind="stable")), counts.cumsum() - counts, counts


def _compared(
    alone: Replicates, own: Checks, means: FloatArray, firsts: IntArray, counts: IntArray
) -> Replicates:
    distances = delta_e76(own.colours, means.repeat(counts, axis=0)) * (counts > 1).repeat(counts)
    # A scan without a colour stands at its wine's.
    distances, centres = np.nan_to_num(distances), np.nan_to_num(means).repeat(counts, axis=0)
    odd = outliers(
        np.where(own.has_colour[:, None], own.colours, centres), distances, firsts, counts
    )
    return replace(alone, checks=own, distances=distances, outliers=odd)


def _remarks(
    scans: Scans, groups: Groups, spectra: ObjectArray, firsts: IntArray, counts: IntArray
) -> tuple[ObjectArray, ObjectArray]:
    """Each wine's warnings and notes. Of L*a*b* values there is only to say if they are real."""
    warnings, notes = repeated((), len(firsts)), repeated((), len(firsts))
    if scans.simulated.any():
        notes[np.logical_or.reduceat(scans.simulated, firsts)] = objects([(SIMULATED,)])
    for wine, group in groups.items():
        faults = [] if spectra[wine] is None else spectrum_warnings(spectra[wine])
        warnings[wine] = (*faults, *_of_each(group, scan_warnings))
        notes[wine] = tuple(_of_each(group, scan_notes))
    return warnings, notes


def _of_each(group: Sequence[Scan], remarks: Callable[[Scan], list[Message]]) -> list[Message]:
    """A remark that holds for every replicate is made once, and any other names its scan."""
    names: dict[Message, list[str]] = {}
    for scan in group:
        for remark in remarks(scan):
            names.setdefault(remark, []).append(scan.name)
    return [
        remark
        if len(who) == len(group)
        else Message("replicates.some", names=who[:3], first=remark)
        for remark, who in names.items()
    ]
