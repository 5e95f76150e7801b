"""The replies about blends and fining, as the OpenAPI document describes them."""

from models.colour.blend.order import Limit
from models.colour.fining import Outcome
from models.colour.verdict import Verdict
from service.tools.replies import Reply, Schema


class BlendPart(Schema):
    """What one tank gives."""

    name: str
    litres: int


class Mixture(Schema):
    """A blend in whole litres. Of no litres, it has no colour and no verdict.

    `margin` is the ΔE*ab that a clear blend has to spare. `analyses` are those known of every part.
    """

    litres: int
    L: float | None
    a: float | None
    b: float | None
    verdict: Verdict | None
    label: str | None
    clear_of_rose: bool
    margin: float | None
    parts: list[BlendPart]
    analyses: dict[str, float]


class BlendedTank(Schema):
    """A tank with its own colour, the `litres` that it holds, and those that are `left`."""

    name: str
    L: float
    a: float
    b: float
    verdict: Verdict
    litres: int
    left: int


class BlendReply(Mixture, Reply):
    """Where no blend passes, `litres` is 0, and `nearest` is the one that comes nearest.

    `limit` is what keeps the largest blend from being larger, and `litres_without_margin` is the
    largest that is only just clear. `distance` is the ΔE*ab from a target.
    """

    nearest: Mixture | None
    margin_asked: float | None
    limit: Limit | None
    litres_without_margin: int | None
    distance: float | None
    warnings: list[str]
    samples: list[BlendedTank]


class FinedPoint(Schema):
    """One measurement. `rose` is its probability of rosé, and `passes` includes the margin."""

    dose: float
    L: float
    a: float
    b: float
    verdict: Verdict
    rose: float | None
    passes: bool


class FinedSeries(Schema):
    """One wine and agent. `dose`, in g/hL, is the lowest that clears, and null if none tried does.

    It may lie below `measured_dose`, the lowest that was seen to. `grams` needs the tank's volume.
    """

    name: str
    agent: str
    dose: float | None
    grams: int | None
    outcome: Outcome
    measured_dose: float | None
    noisy: bool
    points: list[FinedPoint]
    warnings: list[str]


class FiningReply(Reply):
    """A series for each wine and agent."""

    margin_asked: float
    warnings: list[str]
    samples: list[FinedSeries]
