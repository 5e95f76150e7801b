"""A client's report on judged wines, as PDF, Excel or CSV."""

from data.export import to_csv
from data.lab import Lab
from models.bundle import Bundle
from models.colour.batch.wine import Wine
from models.colour.model import ColourModel
from models.colour.safety import safety
from service.reports.content import Report
from service.reports.tables import WINE_COLUMNS, wine_rows

__all__ = ["FORMATS", "Report", "one_wine_pdf", "render"]

FORMATS = {
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
}


def render(report: Report, form: str) -> bytes:
    """The report in one of `FORMATS`. ReportLab and XlsxWriter load only when needed."""
    if form == "pdf":
        from service.reports.pdf import batch_pdf

        return batch_pdf(report)
    if form == "xlsx":
        from service.reports.workbook import workbook

        return workbook(report)
    return to_csv(list(WINE_COLUMNS), wine_rows(report)).encode()


def one_wine_pdf(bundle: Bundle[ColourModel], colour: Lab, name: str = "Your wine") -> bytes:
    """A report on one typed colour: its page, and the method."""
    check = bundle.model.check(colour)
    wine = Wine(name, check, safety=safety(bundle.model, check))
    return render(Report(bundle, [wine]), "pdf")
