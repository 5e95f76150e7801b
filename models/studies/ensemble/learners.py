"""The kinds of model that the two studies compare."""

from data.messages import Coded, Message


class Learner(Coded):
    """The values are what bundles and addresses hold, so they never change."""

    XGBOOST = "XGBoost"
    FOREST = "Random forest"
    BOOSTING = "Gradient boosting"
    NETWORK = "Neural network"
    RIDGE = "Ridge, degree 2, on seven"
    SVM = "SVM"
    NEIGHBOURS_MEAN = "Neighbours, regression"
    NEIGHBOURS_VOTE = "Neighbours, vote"
    LOGISTIC = "Logistic regression"
    LINEAR = "Linear regression"
    COMPONENTS = "Principal components"
    PARTIAL_LEAST_SQUARES = "Partial least squares"
    LASSO = "Lasso"
    ELASTIC_NET = "Elastic net"
    NAIVE_BAYES = "Naive Bayes"
    STACK = "Stack"
    SCREEN = "Our screen"
    BASELINE = "Always the commonest"
    """The do-nothing model, which gives every wine the commonest score or grade in training."""

    @property
    def message(self) -> Message:
        """The member's name, not yet worded."""
        return Message(f"learner.{self.name.lower()}")
