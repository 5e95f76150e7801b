"""`POST /api/v1/fining`."""

from data.lab import LAB
from data.messages import Message
from data.spectra.scan import PATH, Quantity
from data.tanks import VOLUME
from data.trials import DOSE
from models.colour.blend.order import MARGIN
from service.api.cellar_schemas import FiningReply
from service.api.endpoint import Endpoint, Submission
from service.tools.fining import Fined, fine, read_trial


def _answer(submission: Submission) -> Fined:
    path_mm = submission.number("path_mm", PATH)
    trial = read_trial(submission.sources, path_mm, submission.choice("quantity", list(Quantity)))
    return fine(trial, submission.number("margin", MARGIN), submission.number("litres", VOLUME))


ENDPOINT = Endpoint(
    "fining",
    _answer,
    Message("openapi.fining"),
    FiningReply,
    Fined.forms,
    lambda: (*LAB, DOSE),
    {
        "margin": Message("option.margin"),
        "litres": Message("option.tank_litres"),
        "path_mm": Message("option.path_mm"),
        "quantity": Message("option.quantity"),
    },
)
