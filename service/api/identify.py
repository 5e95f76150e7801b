"""`POST /api/v1/identify`."""

from data.messages import Message
from models.cultivar import CULTIVAR
from service import registry
from service.api.endpoint import Endpoint, Submission
from service.api.schemas import IdentifyReply
from service.tools.identify import Identified, identify, read_assays, read_prices


def _answer(submission: Submission) -> Identified:
    bundle = registry.active(CULTIVAR)
    measurements = bundle.model.measurements
    prices = read_prices(measurements, submission.entries("prices"))
    return identify(bundle, read_assays(submission.sources, measurements), prices)


ENDPOINT = Endpoint(
    "identify",
    _answer,
    Message("openapi.identify"),
    IdentifyReply,
    Identified.forms,
    lambda: registry.active(CULTIVAR).model.measurements,
    {"prices": Message("option.prices")},
    partial=True,
)
