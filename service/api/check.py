"""`POST /api/v1/check`."""

from collections.abc import Collection, Mapping

from flask import abort

from data.errors import InputError
from data.lab import LAB
from data.spectra.scan import PATH, Quantity
from service.api.endpoint import Submission, endpoint
from service.check import CheckReply, check_files, check_samples
from service.reports import FORMATS
from service.reports.download import attachment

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
    quantity, form = (
        _choice(options, "quantity", list(Quantity)),
        _choice(options, "report", FORMATS),
    )
    report = check_files(
        submission.files,
        PATH.parse(options["path_mm"]) if "path_mm" in options else None,
        Quantity(quantity) if quantity else None,
        by_suffix=bool(_choice(options, "replicates", ["suffix"])),
    )
    if form and report.wines:
        abort(attachment(report, form))
    return CheckReply.of(report)


def _choice(options: Mapping[str, str], name: str, allowed: Collection[str]) -> str:
    value = options.get(name, "").casefold()
    if value and value not in allowed:
        raise InputError(f"The option {name} takes {', '.join(allowed)}, not “{value[:30]}”.")
    return value
