"""`POST /api/v1/check`."""

from itertools import chain

from flask import request

from data.errors import InputError
from data.lab import LAB
from data.messages import Message
from data.spectra.dilution import parse_dilution
from data.spectra.filters import FILTERS
from data.spectra.patterns import Pattern
from data.spectra.roles import Role
from data.uploads import Upload
from models.colour.batch.references import parse_roles, parse_standard
from service.api.endpoint import PHOTOMETER_OPTIONS, Endpoint, Submission
from service.api.schemas import CheckReply
from service.tools.check import Checked, check_day, read_colours

_OPTIONS = {
    **PHOTOMETER_OPTIONS,
    "replicates": Message("option.replicates"),
    "pattern": Message("option.pattern"),
    "dilution": Message("option.dilution"),
    "blank": Message("option.blank"),
    "role": Message("option.role"),
    "control_target": Message("option.control_target"),
    "control_tolerance": Message("option.control_tolerance"),
    "target": Message("option.target_wine"),
}
_FOR_FILES = {*PHOTOMETER_OPTIONS, "replicates", "pattern"}


def _answer(submission: Submission) -> Checked:
    options = submission.options
    uploaded = [
        Upload(each.filename or "blank", each.read()) for each in request.files.getlist("blank")
    ]
    scans = read_colours(
        chain(submission.sources, uploaded),
        submission.path_mm,
        submission.quantity,
        by_suffix=bool(submission.choice("replicates", ["suffix"])),
        pattern=submission.parsed("pattern", Pattern.parse),
    )
    usable = {*PHOTOMETER_OPTIONS} if scans.has_readings.any() or not len(scans) else set()
    if not submission.has_files and (wrong := options.keys() & _FOR_FILES - usable):
        raise InputError("api.option_needs_files", name=min(wrong))
    blanks = [*filter(None, submission.entries("blank")), *(each.name for each in uploaded)]
    roles = dict.fromkeys(blanks, Role.BLANK) | parse_roles(submission.entries("role"))
    colour = options.get("control_target", "").replace(";", " ").split()
    standard = parse_standard(colour, options.get("control_tolerance", ""))
    dilution = submission.parsed("dilution", parse_dilution)
    return check_day(scans, roles, standard, options.get("target", ""), dilution)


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
