"""`POST /api/v1/check`."""

from flask import abort

from data.errors import InputError
from data.lab import LAB
from data.spectra.scan import PATH, Quantity
from service.api.endpoint import Submission, endpoint
from service.reports import FORMATS
from service.reports.download import attachment
from service.tools.check import CheckReply, check_files, check_samples

OPTIONS = {
    "path_mm": "The path length in mm of the files that state none. Without it, 10 is assumed.",
    "quantity": "absorbance, percent or fraction: what the files without a label hold.",
    "replicates": "suffix: average spectra whose names differ only in a final number.",
    "report": "pdf, xlsx or csv: reply with that report in place of JSON.",
}


@endpoint(CheckReply, measurements=lambda: LAB, options=OPTIONS)
def check(submission: Submission) -> CheckReply:
    """Say whether each colour or spectrum looks like a white wine, a blanc de noir or a rosé."""
    options = submission.options
    if not submission.files:
        if options:
            raise InputError(f"The option {min(options)} applies to files, not to L*a*b* as JSON.")
        return check_samples(submission.samples)
    form = submission.choice("report", FORMATS)
    report = check_files(
        submission.files,
        PATH.parse(options["path_mm"]) if "path_mm" in options else None,
        submission.choice("quantity", list(Quantity)),
        by_suffix=bool(submission.choice("replicates", ["suffix"])),
    )
    if form and report.wines:
        abort(attachment(report, form))
    return CheckReply.of(report)
