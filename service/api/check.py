"""`POST /api/v1/check`."""

from data.errors import InputError
from data.lab import LAB
from service.api.endpoint import Submission, endpoint
from service.check import CheckReply, check_samples


@endpoint(CheckReply, measurements=lambda: LAB)
def check(submission: Submission) -> CheckReply:
    """Say whether each colour looks like a white wine, a blanc de noir or a rosé."""
    if submission.files:
        raise InputError("This route takes L*a*b* values as JSON.")
    return check_samples(submission.samples)
