"""What is said of each wine about its dilution, the blank, the controls and the target."""

import numpy as np

from data.arrays import IntArray, ObjectArray, objects
from data.lab import Lab
from data.messages import Message
from data.spectra.blanks import tint
from data.spectra.roles import Role
from data.spectra.scan import Origin, Scan
from data.spectra.scans import Scans
from models.colour.batch.references import References
from models.colour.checks import Checks
from models.colour.method import Method

_MOST_TINT, _WIDEST_SPREAD = 0.02, 0.005


def correction_notes(scan: Scan) -> list[Message]:
    """What was done to a scan's readings."""
    notes = []
    if blank := scan.blank:
        mean = float(blank.absorbances[np.isfinite(scan.readings[1])].mean())
        notes.append(Message("note.blank", count=blank.scans, mean=mean))
        if blank.paths_mm != (scan.path_mm,):
            notes.append(Message("note.blank_cuvette", mm=blank.paths_mm))
    if scan.dilution > 1 and not scan.colour:
        notes.append(Message("note.diluted", factor=scan.dilution, origin=scan.dilution_origin))
    return notes


def blank_warnings(scan: Scan) -> list[Message]:
    """Signs that what was subtracted was no good blank."""
    if not (blank := scan.blank):
        return []
    found = [Message("fault.blanks_differ", by=blank.spread)] * (blank.spread > _WIDEST_SPREAD)
    if tint(scan.readings[0], blank.absorbances) > _MOST_TINT:
        found.append(Message("fault.coloured_blank"))
    return found


def remark_on_references(
    references: References,
    scans: Scans,
    firsts: IntArray,
    checks: Checks,
    remarks: tuple[ObjectArray, ObjectArray],
) -> None:
    """Add to each wine's warnings and notes. A blank or a control has only those on its role."""
    (warnings, notes), is_wine = remarks, scans.is_sample[firsts]
    if references.blanks.scans:
        is_whole = np.logical_and.reduceat(scans.blanks.astype(bool), firsts)
        warnings[is_wine & ~is_whole] += objects([(Message("fault.blank_unused"),)])
    if references.failures:
        warnings[is_wine] = objects([(Message("fault.control_failed"),)]) + warnings[is_wine]
    if target := references.target:
        clients = [each.client for each in scans.details[firsts[is_wine]]]
        by_client = {client: (target.note(client),) for client in set(clients)}
        notes[is_wine] += objects(map(by_client.get, clients))
    for row in np.flatnonzero(~is_wine).tolist():
        at, colour, standard = firsts[row], Lab(*checks.colours[row].tolist()), references.standard
        if scans.roles[at] is Role.BLANK:
            is_used = scans.role_origins[at] is Origin.USER
            said = Message("blank.used") if is_used else Message("blank.unconfirmed")
            warnings[row], notes[row] = ((), (said,)) if is_used else ((said,), ())
        elif standard and standard.admits(colour):
            notes[row] = (standard.finding(colour), *notes[row])
        else:
            said = standard.finding(colour) if standard else Message("control.no_target")
            warnings[row] = (said, *warnings[row])


def correction_method(references: References, scans: Scans) -> Method:
    """A paragraph on each of these that the batch has. None names a scan."""
    method: Method = {}
    if standard := references.standard if references.controls else None:
        findings = list(map(standard.finding, references.controls))
        method[Role.CONTROL.message] = Message("lines", lines=findings)
    elif references.controls:
        method[Role.CONTROL.message] = Message("method.control.no_target")
    if references.blanks.scans:
        method[Message("method.blank")] = Message("method.blank.text")
    elif references.unconfirmed:
        method[Message("method.blank")] = Message("method.blank.unconfirmed")
    if (scans.dilutions > 1).any():
        method[Message("method.dilution")] = Message("method.dilution.text")
    return method
