"""Gradient descent against the paper's Algorithm 1, and identifying one wine and many."""

from collections.abc import Iterator

import numpy as np
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.timing import Result, duration, faster, seconds
from data.arrays import FloatArray
from data.cultivar_wines import cultivar_wines
from data.export import to_csv
from data.limits import DESCENT_STEPS, TABLE_ROWS
from data.uploads import Upload
from models.bundle import load_pretrained
from models.cultivar import CULTIVAR
from models.cultivar.descent import Optimiser, Penalty, Recipe, descend
from models.cultivar.fit_logistic import paper_split
from models.cultivar.split import Wines
from service.tools.identify import identify, read_assays


def algorithm_1(
    x: FloatArray, y: FloatArray, rate: float, steps: int
) -> tuple[FloatArray, list[float]]:
    """One class, line by line as printed. Gives the weights with the bias last, and the losses."""
    w, b, losses = np.zeros(x.shape[1]), 0.0, []
    for t in range(steps):
        z = np.clip(x @ w + b, -500, 500)
        predicted = np.clip(1 / (1 + np.exp(-z)), 1e-15, 1 - 1e-15)
        loss = -np.mean(y * np.log(predicted) + (1 - y) * np.log(1 - predicted))
        if t % 100 == 0:
            losses.append(loss)
        w = w - rate * (x.T @ (predicted - y)) / len(y)
        b = b - rate * np.mean(predicted - y)
    return np.append(w, b), losses


def measure() -> Iterator[Result]:
    """On the UCI wines; the large table is those wines with noise, and gaps in every third row."""
    dataset, bundle = cultivar_wines(), load_pretrained(CULTIVAR)
    wines = Wines.of(dataset)
    train, paper = paper_split(wines).train, Recipe()
    printed = seconds(
        lambda: [algorithm_1(train.values, y, paper.rate, paper.steps) for y in train.targets.T], 3
    )
    ours = seconds(lambda: descend(train, paper, range(0, paper.steps, 100)))
    yield faster("Descent, 3 classes × 10,000 steps", ours, printed, at_least=10)
    dearest = Recipe(0.01, DESCENT_STEPS, Optimiser.ADAM, Penalty.L1)
    yield Result("Descent, the longest run", duration(descend(train, dearest).seconds))

    pipeline = make_pipeline(StandardScaler(), QuadraticDiscriminantAnalysis())
    pipeline.fit(wines.values, wines.codes)
    one, identifier = wines.values[:1], bundle.model.identifier
    baseline = seconds(lambda: pipeline.predict_proba(one), calls=200)
    ours = seconds(lambda: identifier.examine(one), calls=200)
    yield faster("One prediction: cultivar", ours, baseline, at_least=5)

    random = np.random.default_rng(0)
    values = random.choice(wines.values, TABLE_ROWS) * random.normal(1, 0.03, (TABLE_ROWS, 13))
    cells = values.round(2).astype(object)
    cells[::3, 2:] = None
    table = to_csv([each.key for each in dataset.measurements], cells.tolist()).encode()
    files, assays = [Upload("wines.csv", table)], dataset.measurements
    whole = seconds(lambda: [*identify(bundle, read_assays(files, assays), np.ones(13)).json()], 1)
    yield Result(f"Identify a table of {TABLE_ROWS:,} wines", duration(whole))
