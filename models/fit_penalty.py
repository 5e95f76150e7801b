"""A logistic regression's penalty, for each scikit-learn that we support."""

from sklearn.linear_model import LogisticRegression

_TAKES_ALPHA = "alpha" in LogisticRegression().get_params()


def penalty_of(C: float) -> dict[str, float]:
    """The argument that sets the papers' C. From scikit-learn 1.10 it is α = 1 / C."""
    return {"alpha": 1 / C} if _TAKES_ALPHA else {"C": C}
