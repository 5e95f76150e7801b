"""The subset search, the grid, one score, and a large table of wines."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from timeit import timeit

import numpy as np
from sklearn.ensemble import VotingRegressor
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import Ridge
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, PolynomialFeatures, StandardScaler

from benchmarks.timing import Result, duration, faster, seconds, within
from benchmarks.uploads import table_file
from data.dataset import Dataset
from data.quality_tables import TypeChoice
from data.uploads import Upload
from data.wine_quality import WineType, load_wine_quality
from models.bundle import load_pretrained
from models.quality import QUALITY_RED
from models.quality.fit_headline import grow_forest
from models.quality.grid import search_grid
from models.quality.improve import improve
from models.quality.protocol import paper_metrics, paper_split, transform
from models.quality.scorers import Scorer
from models.quality.search import SearchLimits, search
from models.quality.subsets import SUBSETS, split_scores
from service.tools.score import read_analyses, score


def measure() -> Iterator[Result]:
    """All on red wines."""
    wines, model = load_wine_quality(WineType.RED), load_pretrained(QUALITY_RED).model
    split = train, test = paper_split(len(wines))
    points, scores = transform(wines.values), wines.labels.astype(float)

    def fitted(columns: tuple[int, ...]) -> Pipeline:
        ridge = make_pipeline(PolynomialFeatures(2, include_bias=False), Ridge())
        return ridge.fit(points[train][:, columns], scores[train])

    def loop() -> None:
        for columns in SUBSETS:
            paper_metrics(fitted(columns).predict(points[test][:, columns]), scores[test])

    ours = seconds(lambda: split_scores(wines, split, 1), repeats=15)
    yield faster("2,047 ridge subsets", ours, timeit(loop, number=1), at_least=100)

    equation, cloud = model.equation(Scorer.PUBLISHED)
    ticks = np.linspace(transform(cloud.low), transform(cloud.high), 10).T[equation.columns, :]
    pipeline = fitted(equation.columns)

    def chunked() -> int:
        chunk = np.stack(np.meshgrid(0.0, 0.0, *ticks[2:]), axis=-1).reshape(-1, len(ticks))
        passing = 0
        for chunk[:, :2] in product(*ticks[:2]):
            passing += int(np.count_nonzero(pipeline.predict(chunk) > 10))
        return passing

    ours = seconds(lambda: search_grid(equation, cloud, 10), repeats=15)
    yield faster("10⁷-point grid", ours, timeit(chunked, number=1), at_least=100)

    fresh = iter(np.linspace(0.9, 0.99, 20))
    unseen = seconds(
        lambda: search(equation, cloud, 8, SearchLimits(WineType.RED, share=next(fresh))),
        repeats=15,
    )
    yield Result("Constrained search with new limits", duration(unseen))

    some, unlocked = iter(wines.values), range(len(wines.measurements))
    advising = seconds(
        lambda: improve(model.gap_scorer, WineType.RED, next(some), unlocked, 2), calls=5
    )
    yield Result("Advice with every measurement unlocked", duration(advising))

    blend, wine = _blend(wines), wines.values[:1] * 1.001
    ours = seconds(lambda: model.scorers.estimates(wine), calls=100)
    yield faster("One quality score", ours, seconds(lambda: blend.predict(wine), calls=10), 5)

    small, large = (_scoring_time(wines, rows) for rows in (10_000, 100_000))
    yield within("100,000 rows, file to JSON, against 10 × 10,000", large, 10 * small, at_most=1.25)


def _blend(wines: Dataset) -> Pipeline:
    """Our best model's shape, as scikit-learn would build it."""
    kernel = make_pipeline(Nystroem(gamma=0.05, n_components=250, random_state=0), Ridge())
    both = VotingRegressor([("forest", grow_forest(100)), ("kernel", kernel)])
    blend = make_pipeline(FunctionTransformer(transform), StandardScaler(), both)
    return blend.fit(wines.values, wines.labels)


def _scoring_time(wines: Dataset, rows: int) -> float:
    def reply(upload: Upload) -> bytes:
        return b"".join(score(read_analyses([upload], TypeChoice())).json())

    reply(table_file(wines, 10))
    return timeit(partial(reply, table_file(wines, rows)), number=1)
