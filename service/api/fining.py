"""`POST /api/v1/fining`."""

from data.lab import LAB
from data.messages import Message
from data.tanks import VOLUME
from data.trials import DOSE
from models.colour.blend.order import MARGIN
from service.api.cellar_schemas import FiningReply
from service.api.endpoint import PHOTOMETER_OPTIONS, Endpoint, Submission
from service.tools.fining import Fined, fine, read_trial


def _answer(submission: Submission) -> Fined:
    trial = read_trial(submission.sources, submission.path_mm, submission.quantity)
    margin = submission.parsed("margin", MARGIN.parse)
    return fine(trial, margin, submission.parsed("litres", VOLUME.parse))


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
        **PHOTOMETER_OPTIONS,
    },
)
