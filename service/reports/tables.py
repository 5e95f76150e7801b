"""The report as rows of cells, for CSV and Excel."""

from collections.abc import Iterator, Sequence

from data.lab import CONDITIONS
from data.styles import STYLES
from models.batch.wine import FIGURES, Wine
from service.reports.content import SIMULATED, Report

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
}
SCAN_COLUMNS: Columns = {
    "Wine": None,
    "Scan": None,
    "File": None,
    "Measuring path (mm)": 2,
    **{f"Scan's {label}": 2 for label in ("L*", "a*", "b*")},
    "Verdict": None,
    "ΔE*ab from the mean": 2,
}
_YES_NO = {True: "yes", False: "no", None: None}


def wine_rows(report: Report) -> Iterator[list[object]]:
    """A row a wine, then one for each input that could not be judged."""
    for wine in report.wines:
        chances = wine.check.probabilities or {}
        cells = [wine.name, wine.status, _YES_NO[wine.clear_of_rose], *wine.values, wine.path]
        cells += [*map(chances.get, STYLES), _YES_NO[wine.check.published_svm]]
        cells += [len(wine.replicates), wine.spread, wine.quantity, " ".join(_remarks(wine))]
        yield _rounded(WINE_COLUMNS, [*cells, CONDITIONS, report.bundle.version])
    for problem in report.problems:
        known = {"Sample": problem.source, "Verdict": "Not judged", "Remarks": problem.message}
        yield list(map(known.get, WINE_COLUMNS))


def scan_rows(report: Report) -> Iterator[list[object]]:
    """A row for each replicate of each wine."""
    for wine in report.wines:
        for each in wine.replicates:
            cells = [wine.name, each.scan.name, each.scan.source, each.scan.path_mm]
            found = [*each.check.colour, wine.status_of(each), each.distance]
            yield _rounded(SCAN_COLUMNS, [*cells, *found])


def _remarks(wine: Wine) -> list[str]:
    """All that a reader must know beside the verdict."""
    return [*([SIMULATED] if wine.simulated else []), *wine.alerts, *wine.notes]


def _rounded(columns: Columns, cells: Sequence[object]) -> list[object]:
    return [
        round(cell, places) + 0.0 if isinstance(cell, float) and places else cell
        for cell, places in zip(cells, columns.values(), strict=True)
    ]
