"""A report as an HTTP reply."""

import io

from flask import Response, send_file

from service.reports import FORMATS, Report, render


def attachment(report: Report, form: str) -> Response:
    """The report as a download."""
    name = f"wine-colour-{report.day}.{form}"
    return send_file(io.BytesIO(render(report, form)), FORMATS[form], True, name)
