"""`POST /api/v1/identify`."""

from models.cultivar import CULTIVAR
from service import registry
from service.api.endpoint import Submission, endpoint
from service.tools.identify import IdentifyReply, identify_files, identify_samples, read_prices


@endpoint(
    IdentifyReply,
    measurements=lambda: registry.active(CULTIVAR).model.measurements,
    options={"prices": "Assay prices that differ from 10, like `proline=25;hue=2`."},
)
def identify(submission: Submission) -> IdentifyReply:
    """Name each wine's cultivar from any of its measurements, and the assay to run next."""
    bundle = registry.active(CULTIVAR)
    prices = read_prices(bundle.model.measurements, submission.options.get("prices", "").split(";"))
    if submission.files:
        return identify_files(bundle, submission.files, prices)
    return identify_samples(bundle, submission.samples, prices)
