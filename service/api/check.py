"""`POST /api/v1/check`."""

from data.errors import InputError
from data.lab import LAB
from data.messages import Message
from data.spectra.filters import FILTERS
from data.spectra.patterns import Pattern
from data.spectra.scan import PATH, Quantity
from service.api.endpoint import Endpoint, Submission
from service.api.schemas import CheckReply
from service.tools.check import Checked, check, read_colours

_OPTIONS = {
    "path_mm": Message("option.path_mm"),
    "quantity": Message("option.quantity"),
    "replicates": Message("option.replicates"),
    "pattern": Message("option.pattern"),
}


def _answer(submission: Submission) -> Checked:
    options = submission.options
    scans = read_colours(
        submission.sources,
        PATH.parse(options["path_mm"]) if "path_mm" in options else None,
        submission.choice("quantity", list(Quantity)),
        by_suffix=bool(submission.choice("replicates", ["suffix"])),
        pattern=Pattern.parse(options["pattern"]) if "pattern" in options else None,
    )
    usable = {"path_mm", "quantity"} if scans.has_readings.any() or not len(scans) else set()
    if not submission.has_files and (wrong := options.keys() & _OPTIONS.keys() - usable):
        raise InputError("api.option_needs_files", name=min(wrong))
    return check(scans)


ENDPOINT = Endpoint(
    "check",
    _answer,
    Message("openapi.check"),
    CheckReply,
    Checked.forms,
    lambda: (*LAB, *FILTERS),
    _OPTIONS,
    partial=True,
)
