"""Judged wines as the rows that the page's grid and figures show."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from data.spectra.colorimetry import FIGURES, WAVELENGTHS
from data.spectra.scan import Origin, Scan
from data.spectra.statements import suffix_group
from models.colour.batch.judge import judge
from models.colour.batch.wine import Replicate, Wine
from models.colour.model import ColourModel

Row = dict[str, Any]

CURVE_NM = WAVELENGTHS[::5]
ASK_QUANTITY = "Choose its quantity in the table: it is left out until then."

_UNKNOWN = {"status": "Choose the quantity", "attention": True}


def wine_rows(model: ColourModel, groups: Sequence[Sequence[Scan]]) -> list[Row]:
    """A row for each group, with one for each of its scans under `scans`."""
    wines = judge(model, [scan for group in groups for scan in group])
    judged = {each.scan: (wine, each) for wine in wines for each in wine.replicates}
    rows = []
    for group in groups:
        scans = [_scan_row(scan, *judged.get(scan, (None, None))) for scan in group]
        row = {"name": group[0].group or group[0].name, "scans": scans, **_settings(group)}
        wine = next((judged[scan][0] for scan in group if scan in judged), None)
        row |= _wine_row(wine) if wine else _UNKNOWN
        if unknown := sum(scan.needs_quantity for scan in group):
            row |= {"attention": True, "unknown": unknown, "remarks": ASK_QUANTITY}
        rows.append(row)
    return rows


def _wine_row(wine: Wine) -> Row:
    curve = None if wine.spectrum is None else np.round(100 * wine.spectrum[::5], 1).tolist()
    return {
        **_figures(list(wine.values.values())),
        "status": wine.status,
        "verdict": wine.check.verdict,
        "svm": None if wine.if_1mm else wine.check.published_svm,
        "clear": wine.clear_of_rose,
        "doubt": wine.if_1mm is not None,
        "attention": bool(wine.alerts),
        "simulated": wine.simulated,
        "swatch": wine.check.colour.hex,
        "spread": wine.spread,
        "remarks": " ".join([*wine.alerts, *wine.notes]),
        "curve": curve,
    }


def _scan_row(scan: Scan, wine: Wine | None, replicate: Replicate | None) -> Row:
    row = {"name": scan.name, "group": scan.group, "source": scan.source, **_settings([scan])}
    row["stem"] = "" if scan.group else suffix_group(scan.name)
    if wine is None or replicate is None:
        return row | _UNKNOWN
    return row | {
        **_figures(replicate.check.colour),
        "status": replicate.status,
        "verdict": (wine.check if wine.if_1mm else replicate.check).verdict,
        "attention": replicate.outlier or wine.if_1mm is not None,
        "swatch": replicate.check.colour.hex,
        "spread": None if wine.spread is None else replicate.distance,
    }


def _figures(values: Sequence[float | None]) -> Row:
    return {
        each.label: None if value is None else round(value, each.decimals)
        for each, value in zip(FIGURES, values, strict=False)
    }


def _settings(scans: Sequence[Scan]) -> Row:
    """The cells to edit. One that is not settled has no value, so that any entry confirms it."""
    path = _shared({f"{scan.path_mm:g}" for scan in scans})
    quantity = _shared({scan.quantity or ("L*a*b*" if scan.colour else "") for scan in scans})
    assumed = any(scan.path_origin is Origin.DEFAULT for scan in scans)
    inferred = any(scan.quantity_origin is Origin.INFERRED for scan in scans)
    unsettled = "choose…" if any(scan.needs_quantity for scan in scans) else "mixed"
    return {
        "editable": any(scan.points is not None for scan in scans),
        "path": "" if assumed else path,
        "pathText": f"{path} mm{', assumed' * assumed}" if path else "mixed",
        "quantity": "" if inferred else quantity,
        "quantityText": f"{quantity}{', inferred' * inferred}" if quantity else unsettled,
    }


def _shared(values: set[str]) -> str:
    return values.pop() if len(values) == 1 else ""
