"""Judged wines as the samples of a reply, which `service.api.schemas` describes."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from data.arrays import objects
from data.lab import LAB
from data.messages import Message
from data.spectra.colorimetry import intensity_and_shade
from data.spectra.filters import OIV_FILTERS
from data.spectra.roles import Role
from data.spectra.scan import Origin
from data.styles import STYLES
from data.wording import both, chosen, worded
from models.colour.batch.references import Standard
from models.colour.batch.wine import Wine
from models.colour.batch.wines import JudgedWines
from models.colour.checks import Checks
from models.colour.verdict import LABEL_NAMES, VERDICTS
from service.tools.result import Record, nested, records

_AXES = [axis.key for axis in LAB]
_OIV = [each.key for each in OIV_FILTERS]
_NOT_AT_1MM = dict.fromkeys(["margin", "advice", "estimate_error", *_OIV, "intensity", "shade"])
_VERDICTS = objects([*(each.value for each in VERDICTS), None])


def sample_records(wines: JudgedWines) -> list[Record]:
    """What is said of any colour."""
    return records(_sample_columns(wines))


def wine_records(wines: JudgedWines) -> list[Record]:
    """With what is known of a wine from files."""
    own, others = wines.replicates, [None] * len(wines)
    scans = {
        "name": own.scans.names,
        "source": own.scans.places,
        **_colours(own.checks),
        "path_mm": own.scans.paths_mm,
        "path_origin": own.scans.path_origins,
        "quantity": own.scans.quantities,
        "quantity_origin": own.scans.quantity_origins,
        "dilution": own.scans.dilutions,
        "outlier": own.outliers,
    }
    return records(
        _sample_columns(wines)
        | wines.figures
        | {
            "path": wines.paths(),
            "if_1mm": _other_readings(wines) if wines.in_doubt.any() else others,
            "spread": wines.spreads,
            "simulated": wines.simulated,
            "replicates": wines.by_wine(records(scans)),
        }
    )


def correction_records(wines: JudgedWines) -> list[Record]:
    """What each sample gains if any was diluted, had a blank subtracted or has a target."""
    return records(
        {
            "dilution": wines.dilutions,
            "blank_subtracted": wines.blank_subtracted,
            "to_target": wines.to_target,
        }
    )


def reference_records(others: Iterable[Wine], standard: Standard | None) -> Record:
    """The reply's `blanks` and `controls`."""
    found: dict[Role, list[Record]] = {Role.BLANK: [], Role.CONTROL: []}
    for each in others:
        scan, colour = each.replicates[0].scan, each.check.colour
        record: Record = {"name": each.name, "warnings": [*each.warnings, *each.notes]}
        if scan.role is Role.BLANK:
            record["confirmed"] = scan.role_origin is Origin.USER
        else:
            record |= colour._asdict()
            record["distance"] = standard.distance(colour) if standard else None
            record["passed"] = standard.admits(colour) if standard else None
        found[scan.role].append(record)
    return {"blanks": found[Role.BLANK], "controls": found[Role.CONTROL]}


def _sample_columns(wines: JudgedWines) -> dict[str, Any]:
    remarks, aims = wines.remarks.copy(), wines.safeties.aims
    for row in wines.in_doubt.nonzero()[0].tolist():
        remarks[row] = (both(remarks[row][0], Message("check.path_by_option")), *remarks[row][1:])
    return {
        "name": wines.names,
        **_verdicts(wines.checks),
        "label": chosen(LABEL_NAMES, wines.labels),
        "clear_of_rose": wines.clear_of_rose,
        "margin": wines.safeties.margins,
        "advice": nested(_AXES, aims, np.isfinite(aims[:, 0])),
        "estimated": wines.errors > 0,
        "estimate_error": wines.estimate_errors,
        **dict(zip(_OIV, wines.absorbances.T, strict=True)),
        **dict(zip(("intensity", "shade"), intensity_and_shade(wines.absorbances), strict=True)),
        "warnings": worded(remarks),
    }


def _other_readings(wines: JudgedWines) -> list[Record | None]:
    """Each doubted wine as a sample at 1 mm, where it is a likely wine."""
    found: list[Record | None] = [None] * len(wines)
    for row in wines.in_doubt.nonzero()[0].tolist():
        thin = wines.if_1mm[row]
        (verdict,) = records(_verdicts(thin.checks.take(np.array([thin.row]))))
        rest = {"label": thin.label, "clear_of_rose": thin.clear_of_rose, "warnings": []}
        rest["estimated"] = bool(wines.errors[row])
        found[row] = {"name": wines.names[row], **verdict, **rest, **_NOT_AT_1MM}
    return found


def _verdicts(checks: Checks) -> dict[str, Any]:
    return _colours(checks) | {
        "leaning": checks.leanings,
        "probabilities": nested(STYLES, checks.probabilities, checks.in_range),
        "published_svm": checks.published_svm,
    }


def _colours(checks: Checks) -> dict[str, Any]:
    return dict(
        zip(_AXES, checks.colours.T, strict=True),
        verdict=_VERDICTS[np.where(checks.has_colour, checks.verdicts, -1)],
    )
