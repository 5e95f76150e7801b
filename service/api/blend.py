"""`POST /api/v1/blend`."""

from data.lab import LAB, parse_colour
from data.messages import Message
from data.tanks import VOLUME, read_pairs
from models.colour.blend.order import MARGIN
from service.api.cellar_schemas import BlendReply
from service.api.endpoint import PHOTOMETER_OPTIONS, Endpoint, Submission
from service.tools.blend import Blended, blend, question_of
from service.tools.tanks import read_tanks


def _answer(submission: Submission) -> Blended:
    target = submission.options.get("target")
    question = question_of(
        submission.choice("all", ["true", "false"]) == "true",
        parse_colour(submission.entries("target")) if target else None,
        submission.parsed("litres", VOLUME.parse),
        submission.parsed("margin", MARGIN.parse),
    )
    tanks = read_tanks(
        submission.sources,
        read_pairs(submission.entries("volumes")),
        read_pairs(submission.entries("locks")),
        path_mm=submission.path_mm,
        quantity=submission.quantity,
    )
    return blend(tanks, question)


ENDPOINT = Endpoint(
    "blend",
    _answer,
    Message("openapi.blend"),
    BlendReply,
    Blended.forms,
    lambda: (*LAB, VOLUME),
    {
        "margin": Message("option.margin"),
        "all": Message("openapi.all"),
        "target": Message("openapi.target"),
        "litres": Message("option.litres"),
        "volumes": Message("openapi.volumes"),
        "locks": Message("openapi.locks"),
        **PHOTOMETER_OPTIONS,
    },
)
