"""Judged wines, and their scans, as the grid and the figures of `/spectra` show them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from data.arrays import IntArray
from data.details import HEADINGS, OF_A_SAMPLE
from data.lab import LAB
from data.messages import Message, say
from data.messages.numbers import format_by_spec
from data.spectra.colorimetry import FIGURES, WAVELENGTHS
from data.spectra.roles import Role
from data.spectra.scan import Origin, Quantity, Scan
from models.colour.batch.wines import JudgedWines
from models.colour.checks import Checks
from models.colour.verdict import LABELS, NO_WINES, VerdictLabel
from service.reports.table import ResultTable
from service.tools.batch.tool import Grid, GridColumn, cells_of
from service.tools.check import Checked
from service.tools.check_table import scan_table
from service.tools.result import Record

CURVE_NM = WAVELENGTHS[::5]
ASK_QUANTITY = Message("spectra.ask_quantity")

_NEEDS_SCAN = LABELS.index(VerdictLabel.NEEDS_SCAN)


def scan_grid(checked: Checked, groups: list[list[Scan]], stems: Sequence[str]) -> Grid:
    """The groups that were checked. Those that share one of `stems` may be replicates."""
    of_wines, of_scans = checked.table(), scan_table(checked.rows)
    wines, scans = iter(_wines(of_wines)), iter(_scans(of_scans))
    unknown = {"verdict": say("spectra.no_quantity"), "alert": True}
    rows = {}
    # The tables have the blanks and controls last.
    for at in sorted(range(len(groups)), key=lambda at: groups[at][0].role is not Role.SAMPLE):
        group, stem = groups[at], stems[at]
        waiting = [scan.needs_quantity for scan in group]
        row: Record = unknown | {"marks": []} if all(waiting) else next(wines)
        if any(waiting):
            row |= {"alert": True, "remarks": str(ASK_QUANTITY)}
        is_blank, is_confirmed = group[0].role is Role.BLANK, group[0].role_origin is Origin.USER
        row["marks"] += _marks(
            attention=row["alert"],
            no_wine=group[0].role is not Role.SAMPLE,
            blank=is_blank and not is_confirmed,
            subtracted=is_blank and is_confirmed and not any(s.colour for s in group),
            **{f"stem:{stem}": stem},
        )
        row["scans"] = [
            (unknown | {"marks": ["unknown"]} if scan.needs_quantity else next(scans))
            | {"name": scan.name, "group": scan.group, "source": scan.source, **_settings([scan])}
            | _details(scan)
            for scan in group
        ]
        settings = _settings(group)
        settings["texts"] |= row.get("texts", {})
        rows[at] = row | settings | _details(group[0]) | {"name": group[0].group or group[0].name}
    columns = _columns(checked.references.target is not None, of_wines, of_scans)
    return Grid(columns, [rows[at] for at in range(len(groups))])


def _columns(has_target: bool, *tables: ResultTable[JudgedWines]) -> dict[str, list[GridColumn]]:
    wine, scan = ({c.key: GridColumn.of(c) for c in table.columns} for table in tables)
    name, verdict = (
        replace(wine["name"], look="name"),
        replace(wine["verdict"], width=200, look="verdict"),
    )
    quantities = {each.value: each.label for each in Quantity}
    roles = {each.value: each.label for each in Role}
    settings = [
        GridColumn("path", say("spectra.column.path"), 130, edit="path"),
        GridColumn(
            "quantity", say("spectra.column.quantity"), 180, edit="quantity", options=quantities
        ),
    ]
    corrections = [
        GridColumn("dilution", say("spectra.column.dilution"), 90, edit="dilution"),
        GridColumn("role", say("column.role"), 150, edit="role", options=roles),
    ]
    # An estimate's coordinates need room for their mark.
    figures = [
        replace(wine[each.key], width=88) if each in LAB else wine[each.key] for each in FIGURES
    ]
    number, client, date = (
        GridColumn(field, str(HEADINGS[field]), width, edit=field)
        for field, width in zip(OF_A_SAMPLE, (120, 130, 100), strict=True)
    )
    return {
        "wines": [
            name,
            verdict,
            client,
            wine["margin"],
            *[wine["to_target"]] * has_target,
            *figures[:3],
            *settings,
            GridColumn("check", say("batch.open"), 62, look="check"),
            *corrections,
            number,
            date,
            *figures[3:],
            *(wine[key] for key in ("estimate_error", "spread", "remarks")),
        ],
        "scans": [
            replace(name, edit="rename_scan"),
            GridColumn("group", say("spectra.column.group"), 180, edit="move"),
            verdict,
            client,
            *settings,
            *figures[:3],
            scan["distance"],
            *corrections,
            replace(scan["source"], width=300),
        ],
    }


def _wines(table: ResultTable[JudgedWines]) -> list[Record]:
    wines = table.rows
    states = zip(
        wines.labels,
        wines.clear_of_rose,
        wines.in_doubt,
        wines.simulated,
        wines.is_settled,
        strict=True,
    )
    estimates = [wines[row] if error else None for row, error in enumerate(wines.errors)]
    return cells_of(
        table,
        **_looks(wines.checks, wines.labels),
        alert=[
            bool(alerts) or label == _NEEDS_SCAN
            for alerts, label in zip(wines.alerts, wines.labels.tolist(), strict=True)
        ],
        typed=[None if each is None else each.as_typed for each in estimates],
        texts=[
            {} if each is None else {a.key: each.figures[a.label] for a in LAB}
            for each in estimates
        ],
        curve=[None if t is None else np.round(100 * t[::5], 1).tolist() for t in wines.spectra],
        marks=[
            [
                f"label:{LABELS[label]}",
                *_marks(
                    clear=clear,
                    doubt=doubt,
                    unsettled=not settled,
                    simulated=simulated and LABELS[label] not in NO_WINES,
                ),
            ]
            for label, clear, doubt, simulated, settled in states
        ],
    )


def _scans(table: ResultTable[JudgedWines]) -> list[Record]:
    own, in_doubt = table.rows.replicates, table.rows.in_doubt.repeat(table.rows.counts)
    pairs = zip(in_doubt, own.scans, strict=True)
    marks = [_marks(doubted_scan=doubt and scan.is_path_open) for doubt, scan in pairs]
    labels = table.rows.replicate_labels
    return cells_of(table, **_looks(own.checks, labels), alert=own.outliers | in_doubt, marks=marks)


def _looks(checks: Checks, labels: IntArray) -> Record:
    """A row's `code` gives its mark, and its place in the figures."""
    return {
        "code": [
            LABELS[at] if has and LABELS[at] not in NO_WINES else None
            for at, has in zip(labels.tolist(), checks.has_colour, strict=True)
        ],
        "swatch": [each.colour.hex if each.has_colour else None for each in checks],
    }


def _marks(**holding: object) -> list[str]:
    return [mark for mark, holds in holding.items() if holds]


def _details(scan: Scan) -> Record:
    return {field: getattr(scan.details, field) for field in OF_A_SAMPLE}


def _settings(scans: Sequence[Scan]) -> Record:
    """The cells to edit. One that is not settled has no value, so that any entry confirms it."""
    paths, quantities = {scan.path_mm for scan in scans}, {scan.quantity for scan in scans}
    values, texts = (
        {"path": "", "quantity": ""},
        dict.fromkeys(["path", "quantity"], say("spectra.mixed")),
    )
    if len(paths) == 1 and any(
        scan.path_origin in (Origin.DEFAULT, Origin.REMEMBERED) for scan in scans
    ):
        texts["path"] = say("spectra.path_assumed", mm=scans[0].path_mm)
    elif len(paths) == 1:
        values["path"] = format_by_spec(paths.pop(), "g")
        texts["path"] = say("spectra.path", mm=scans[0].path_mm)
    if any(scan.needs_quantity for scan in scans):
        texts["quantity"] = say("spectra.choose")
    elif len(quantities) == 1 and (quantity := quantities.pop()):
        inferred = any(scan.quantity_origin is Origin.INFERRED for scan in scans)
        values["quantity"] = "" if inferred else quantity
        texts["quantity"] = (
            say("spectra.inferred", quantity=quantity.label) if inferred else quantity.label
        )
    if len(factors := {scan.dilution for scan in scans}) == 1:
        values["dilution"] = format_by_spec(factors.pop(), "g")
    else:
        values["dilution"], texts["dilution"] = "", say("spectra.mixed")
    if (first := scans[0]).role_origin is Origin.NAME:
        values["role"], texts["role"] = "", say("spectra.suggested", role=first.role)
    else:
        values["role"] = first.role
    if all(scan.colour for scan in scans):
        return values | {"texts": texts | {"quantity": "L*a*b*"}, "fixed": ["path", "quantity"]}
    return values | {"texts": texts}
