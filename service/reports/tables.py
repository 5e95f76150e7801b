"""The report as rows of cells, for CSV and Excel."""

from collections.abc import Iterator, Sequence

from data.lab import CONDITIONS, LAB
from data.styles import STYLES
from models.colour.batch.wine import FIGURES, Wine
from models.colour.safety import Advice, Spare
from service.reports.content import Report

Columns = dict[str, int | None]
"""Each column's heading, and its decimals if it holds numbers."""

WINE_COLUMNS: Columns = {
    "Sample": None,
    "Verdict": None,
    "Clear of rosé": None,
    **FIGURES,
    "Measuring path": None,
    **{f"P({style.label})": 3 for style in STYLES},
    "Paper's SVM: blanc de noir": None,
    "Scans": 0,
    "Spread (ΔE*ab)": 2,
    "Read as": None,
    "Remarks": None,
    "Conditions": None,
    "Model": None,
    "Margin (ΔE*ab)": 2,
    **{f"Aim for {axis.label}": 2 for axis in LAB},
    "Simulated": None,
}
SCAN_COLUMNS: Columns = {
    "Wine": None,
    "Scan": None,
    "File": None,
    "Measuring path (mm)": 2,
    **{f"Scan's {label}": 2 for label in ("L*", "a*", "b*")},
    "Verdict": None,
    "ΔE*ab from the mean": 2,
    "Simulated": None,
}
_YES_NO = {True: "yes", False: "no", None: None}


def wine_rows(report: Report) -> Iterator[list[object]]:
    """A row a wine, then one for each input that could not be judged."""
    for wine in report.wines:
        chances = wine.check.probabilities or {}
        cells = [wine.name, wine.status, _YES_NO[wine.clear_of_rose], *wine.values, wine.path]
        cells += [*map(chances.get, STYLES), _YES_NO[wine.check.published_svm]]
        cells += [
            len(wine.replicates),
            wine.spread,
            wine.quantity,
            " ".join([*wine.alerts, *wine.notes]),
        ]
        cells += [CONDITIONS, report.bundle.version, *_safety(wine), _YES_NO[wine.simulated]]
        yield _rounded(WINE_COLUMNS, cells)
    for problem in report.problems:
        known = {"Sample": problem.source, "Verdict": "Not judged", "Remarks": problem.message}
        yield list(map(known.get, WINE_COLUMNS))


def scan_rows(report: Report) -> Iterator[list[object]]:
    """A row for each replicate of each wine."""
    for wine in report.wines:
        for each in wine.replicates:
            cells = [wine.name, each.scan.name, each.scan.source, each.scan.path_mm]
            found = [*each.check.colour, wine.status_of(each), each.distance]
            yield _rounded(SCAN_COLUMNS, [*cells, *found, _YES_NO[each.scan.simulated]])


def _safety(wine: Wine) -> list[float | None]:
    """The margin, and the colour to aim for."""
    margin = wine.safety.margin if isinstance(wine.safety, Spare) else None
    return [margin, *(wine.safety.aim if isinstance(wine.safety, Advice) else [None] * len(LAB))]


def _rounded(columns: Columns, cells: Sequence[object]) -> list[object]:
    return [
        round(cell, places) + 0.0 if isinstance(cell, float) and places else cell
        for cell, places in zip(cells, columns.values(), strict=True)
    ]
