"""The reply of `vinoscope search`."""

from data.chemistry import KEYS
from data.messages import say
from data.wine_quality import WineType
from models.quality import QUALITY_FAMILIES
from models.quality.appraisal import Appraisal, appraise, no_promise
from models.quality.scorers import Scorer
from models.quality.search import SearchLimits, search
from service import registry
from service.tools.replies import Reply, Schema


class TastedWine(Schema):
    """A real wine, and the score that tasters gave it."""

    name: str
    score: float


class FoundComposition(Schema):
    """A wine in lab units, with the equation's score and 90 % interval.

    `perturbed` is that score with every value 5 % lower, and 5 % higher. `distance` is the
    Mahalanobis distance from the real wines.
    """

    label: str
    score: float
    low: float
    high: float
    values: dict[str, float]
    perturbed: tuple[float, float]
    other_models: dict[Scorer, float]
    distance: float
    nearest: list[TastedWine]


class FoundObstacle(Schema):
    """A limit that holds the score down, and the score that is reachable without it."""

    name: str
    score_without: float

    def __str__(self) -> str:
        return say("search.obstacle", limit=self.name, score=self.score_without)


class SearchReply(Reply):
    """The most ordinary composition first. If the target is not `reached`, the best reachable."""

    wine: WineType
    equation: Scorer
    target: float
    reached: bool
    compositions: list[FoundComposition]
    obstacles: list[FoundObstacle]
    warnings: list[str]


def search_reply(kind: Scorer, target: float, limits: SearchLimits) -> SearchReply:
    """Search with one of the active equations."""
    wine = limits.wine
    bundle = registry.active(QUALITY_FAMILIES[wine])
    found = search(*bundle.model.equation(kind), target, limits)
    appraisals = appraise(bundle.model, kind, found.compositions, registry.training_rows(bundle))
    return SearchReply(
        model=bundle.version,
        wine=wine,
        equation=kind,
        target=target,
        reached=found.reached,
        compositions=list(map(_composition, appraisals)),
        obstacles=[
            FoundObstacle(name=str(o.name), score_without=o.score_without) for o in found.obstacles
        ],
        warnings=[str(no_promise(bundle.model, wine))],
    )


def _composition(each: Appraisal) -> FoundComposition:
    return FoundComposition(
        label=str(each.label),
        score=each.score,
        low=each.low,
        high=each.high,
        values=dict(zip(KEYS, each.values.tolist(), strict=True)),
        perturbed=each.perturbed,
        other_models=each.others,
        distance=each.distance,
        nearest=[TastedWine(name=real.name, score=real.score) for real in each.nearest],
    )
