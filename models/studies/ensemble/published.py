"""The figures that the two papers print for their models of red wines, as they print them."""

from typing import Any, NamedTuple

from data.wine_quality import WineType, load_wine_quality
from models.bundle import Bundle
from models.studies.ensemble.stack import BOOSTING, FOREST, LOGISTIC, STACK, SVM


class Printed(NamedTuple):
    """A row of Table 14."""

    rmse: str
    accuracy: str


RIDGE = "Ridge, degree 2, on seven"
TABLE_14 = {
    "XGBoost": Printed("0.6098", "0.6750"),
    "Random forest": Printed("0.6614", "0.6469"),
    "Neural network": Printed("0.6801", "0.6406"),
    RIDGE: Printed("0.6801", "0.6031"),
    "SVM": Printed("0.6778", "0.5969"),
    "Neighbours, regression": Printed("0.7159", "0.5875"),
    "Logistic regression": Printed("0.7071", "0.5844"),
    "Linear regression": Printed("0.6892", "0.5813"),
    "Principal components": Printed("0.6892", "0.5813"),
    "Partial least squares": Printed("0.6801", "0.5750"),
    "Neighbours, vote": Printed("0.8062", "0.5563"),
    "Lasso": Printed("0.8678", "0.4125"),
    "Elastic net": Printed("0.8678", "0.4125"),
    "Naive Bayes": Printed("1.3852", "0.3344"),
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
    FOREST: "0.867083",
    LOGISTIC: "0.836596",
    SVM: "0.845184",
    BOOSTING: "0.871777",
    STACK: "0.884375",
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
