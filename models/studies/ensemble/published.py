"""The figures that the two papers print for their models of red wines, as they print them."""

from typing import Any, NamedTuple

from data.wine_quality import WineType, load_wine_quality
from models.bundle import Bundle
from models.studies.ensemble.learners import Learner


class Printed(NamedTuple):
    """A row of Table 14."""

    rmse: str
    accuracy: str


TABLE_14 = {
    Learner.XGBOOST: Printed("0.6098", "0.6750"),
    Learner.FOREST: Printed("0.6614", "0.6469"),
    Learner.NETWORK: Printed("0.6801", "0.6406"),
    Learner.RIDGE: Printed("0.6801", "0.6031"),
    Learner.SVM: Printed("0.6778", "0.5969"),
    Learner.NEIGHBOURS_MEAN: Printed("0.7159", "0.5875"),
    Learner.LOGISTIC: Printed("0.7071", "0.5844"),
    Learner.LINEAR: Printed("0.6892", "0.5813"),
    Learner.COMPONENTS: Printed("0.6892", "0.5813"),
    Learner.PARTIAL_LEAST_SQUARES: Printed("0.6801", "0.5750"),
    Learner.NEIGHBOURS_VOTE: Printed("0.8062", "0.5563"),
    Learner.LASSO: Printed("0.8678", "0.4125"),
    Learner.ELASTIC_NET: Printed("0.8678", "0.4125"),
    Learner.NAIVE_BAYES: Printed("1.3852", "0.3344"),
}
"""The quality paper's comparison, on the test part of its split."""

RIDGE_KEYS = (
    "fixed_acidity",
    "residual_sugar",
    "free_sulfur_dioxide",
    "total_sulfur_dioxide",
    "pH",
    "sulphates",
    "alcohol",
)

TABLE_1 = {
    Learner.FOREST: "0.867083",
    Learner.LOGISTIC: "0.836596",
    Learner.SVM: "0.845184",
    Learner.BOOSTING: "0.871777",
    Learner.STACK: "0.884375",
}
"""The ensemble paper's accuracies, to six decimals.

The stack's is of the test part. The members' are no multiples of 1/320, so they cannot be: they
are the searches' five-fold means on the training part.
"""


def is_as_published(study: Bundle[Any]) -> bool:
    """Whether a study ran on its paper's wines and split, so that the two can be compared."""
    manifest, papers_seed = study.manifest, study.family.settings_type().model_dump()["seed"]
    papers_wines = load_wine_quality(WineType.RED)
    return (
        manifest.data_digest == papers_wines.digest and manifest.parameters["seed"] == papers_seed
    )
