"""The classroom's methods, written to be read and not to be fast.

Tests hold the product to these functions, and its notebooks are made of their source. So each uses
only the others and what a notebook imports. X is (n, d), Y has a 0-or-1 column a class, and W is
(d + 1, K), with the biases in its last row. The web process reads this module, and so scikit-learn
is imported only where it is run.
"""

from collections.abc import Callable, Iterator

import numpy as np


def standardise(train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Both parts, less the training part's mean and over its standard deviation."""
    centre = train.mean(axis=0)
    scale = np.where(np.ptp(train, axis=0) > 0, train.std(axis=0), 1)
    return (train - centre) / scale, (test - centre) / scale


def log_odds(W: np.ndarray, X: np.ndarray) -> np.ndarray:
    """z = Xw + b, with a column for each class's yes-or-no classifier."""
    return X @ W[:-1] + W[-1]


def accuracy(W: np.ndarray, X: np.ndarray, Y: np.ndarray) -> float:
    """The share of rows whose own class has the highest odds."""
    return np.mean(log_odds(W, X).argmax(axis=1) == Y.argmax(axis=1))


def yes_or_no_accuracy(W: np.ndarray, X: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """Each class against the rest."""
    return np.mean((log_odds(W, X) > 0) == Y, axis=0)


def loss(W: np.ndarray, X: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """Each class's mean of −y ln σ(z) − (1 − y) ln(1 − σ(z)), which is ln(1 + exp(z)) − yz."""
    z = log_odds(W, X)
    return np.mean(np.logaddexp(0, z) - Y * z, axis=0)


def gradient(W: np.ndarray, X: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """Xᵀ(ŷ − y) / n for the weights, over the mean of ŷ − y for the biases."""
    predicted = 1 / (1 + np.exp(-np.clip(log_odds(W, X), -500, 500)))
    return np.vstack([X.T @ (predicted - Y) / len(X), np.mean(predicted - Y, axis=0)])


def mini_batches(count: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    """16 rows at a time, from a new shuffle on each pass. The odd ones sit that pass out."""
    size = min(16, count)
    while True:
        yield from random.permutation(count)[count % size :].reshape(-1, size)


def descend(
    X: np.ndarray,
    Y: np.ndarray,
    *,
    rate: float,
    steps: int,
    optimiser: str,
    penalty: str,
    strength: float,
    spread: float,
    seed: int,
) -> Iterator[np.ndarray]:
    """Gradient descent. Yields the first weights, and those after each step."""
    random = np.random.default_rng(seed)
    W = np.vstack([random.normal(0, spread, (X.shape[1], Y.shape[1])), np.zeros(Y.shape[1])])
    batches = mini_batches(len(X), random)
    pull = np.append(np.full(X.shape[1], strength), 0)[:, None]  # The biases go free.
    has_memory = optimiser in ("momentum", "adam")
    velocity = square = np.zeros_like(W)
    yield W
    for step in range(1, steps + 1):
        rows = next(batches) if optimiser == "mini-batch" else slice(None)
        slope = gradient(W, X[rows], Y[rows])
        if penalty == "l2":
            slope += pull * W
        if penalty == "l1" and has_memory:
            slope += pull * np.sign(W)

        if optimiser == "momentum":
            velocity = 0.9 * velocity + slope
            W = W - rate * velocity
        elif optimiser == "adam":
            velocity = 0.9 * velocity + 0.1 * slope
            square = 0.999 * square + 0.001 * slope**2
            W = W - rate * velocity / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
        else:
            W = W - rate * slope

        if penalty == "l1" and not has_memory:  # A weight that is near zero becomes exactly zero.
            W = np.sign(W) * np.maximum(np.abs(W) - rate * pull, 0)
        yield W


def recorded(descent: Iterator[np.ndarray], steps: int) -> tuple[list[int], list[np.ndarray]]:
    """Up to 500 of a descent's steps, its last among them, and the weights there."""
    marks = set(np.linspace(0, steps, 500).round().astype(int).tolist())
    return sorted(marks), [W for step, W in enumerate(descent) if step in marks]


def solve(X: np.ndarray, Y: np.ndarray, penalty: str, C: float, seed: int) -> np.ndarray:
    """scikit-learn's weights. Its releases have different names for C and for L1."""
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(max_iter=10_000, random_state=seed)
    known, C = model.get_params(), np.inf if penalty == "none" else C
    model.set_params(**{"alpha": 1 / C} if "alpha" in known else {"C": C})
    if penalty == "l1":
        l1 = {"penalty": "l1"} if known.get("penalty") == "l2" else {"l1_ratio": 1}
        model.set_params(solver="liblinear", max_iter=60, **l1)
    return np.column_stack([np.append(model.fit(X, y).coef_, model.intercept_) for y in Y.T])


def bootstrap(fit: Callable, X: np.ndarray, Y: np.ndarray, refits: int, seed: int) -> np.ndarray:
    """The bounds of the middle 90 % of the weights, as each class's rows are drawn anew."""
    random, members = np.random.default_rng(seed), [np.flatnonzero(y) for y in Y.T]
    weights = []
    for _ in range(refits):
        rows = np.concatenate([random.choice(each, len(each)) for each in members])
        weights.append(fit(X[rows], Y[rows])[:-1])
    return np.quantile(weights, [0.05, 0.95], axis=0)


def likeliest_normal(X: np.ndarray, y: np.ndarray, new: np.ndarray, panel: list[int]) -> np.ndarray:
    """The class of each new row, by one normal distribution a class, from the panel's columns.

    Each covariance is shrunk towards the pooled one, and that towards its diagonal, as by d rows.
    """
    d, groups = X.shape[1], [X[y == k] for k in np.unique(y)]
    scatters = [(g - g.mean(axis=0)).T @ (g - g.mean(axis=0)) for g in groups]
    scatter, freedom = np.sum(scatters, axis=0), len(X) - len(groups)
    diagonal = np.diag(np.maximum(scatter.diagonal() / freedom, 1e-4))
    pooled = (scatter + d * diagonal) / (freedom + d)
    scores = []
    for group, own in zip(groups, scatters, strict=True):
        covariance = ((own + d * pooled) / (len(group) - 1 + d))[np.ix_(panel, panel)]
        away = (new - group.mean(axis=0))[:, panel]
        distances = np.sum(away @ np.linalg.inv(covariance) * away, axis=1)
        scores.append(np.log(len(group)) - (np.linalg.slogdet(covariance)[1] + distances) / 2)
    return np.argmax(scores, axis=0)
