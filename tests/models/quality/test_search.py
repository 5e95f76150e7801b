"""The search for possible wines."""

from itertools import combinations

import numpy as np
import pytest

from data.chemistry import FREE, KEYS, TOTAL
from data.errors import InputError
from data.legal_limits import is_legal
from data.wine_quality import WineType, load_wine_quality
from models.quality.appraisal import appraise
from models.quality.protocol import paper_split, transform, untransform
from models.quality.scorers import EQUATIONS, Scorer
from models.quality.search import SearchLimits, frontier, search

EVERY_EQUATION = [(wine, kind) for wine in WineType for kind in EQUATIONS]


def limits(share=0.99, wine=WineType.RED, **bounds):
    lowest, highest = zip(*(bounds.get(key, (None, None)) for key in KEYS), strict=True)
    return SearchLimits(wine, lowest, highest, share)


def grid(low, high, columns, levels):
    ticks = np.linspace(transform(low), transform(high), levels)
    points = np.tile(transform(low), (levels ** len(columns), 1))
    points[:, columns] = np.stack(np.meshgrid(*ticks[:, columns].T), -1).reshape(-1, len(columns))
    return untransform(points)


@pytest.mark.parametrize(("share", "best"), [(0.5, 7.05), (0.95, 8.49), (0.99, 10.39)])
def test_the_best_score_within_a_radius_is_the_independent_one(model, share, best):
    equation, cloud = model.equation(Scorer.PUBLISHED)
    distances, scores = frontier(equation, cloud, limits()).T
    assert np.interp(cloud.radius(share), distances, scores) == pytest.approx(best, abs=0.006)
    assert np.all(np.diff(scores) >= 0)


@pytest.mark.parametrize(("wine", "kind"), EVERY_EQUATION)
@pytest.mark.parametrize("target", [5, 7.5, 9, 10, 15])
def test_no_default_result_breaks_a_constraint(bundles, wine, kind, target):
    equation, cloud = bundles[wine].model.equation(kind)
    values = load_wine_quality(wine).values
    values = values[paper_split(len(values))[0]] if kind is Scorer.PUBLISHED else values
    found = search(equation, cloud, target, SearchLimits(wine))
    wines = np.array([each.values for each in found.compositions])
    real, ours = (transform(each)[:, equation.columns] for each in (values, wines))

    def distance(points):
        offsets = points - real.mean(axis=0)
        return np.sqrt(np.sum(offsets * np.linalg.solve(np.cov(real.T), offsets.T).T, axis=1))

    assert np.all(distance(ours) <= np.quantile(distance(real), 0.99) + 1e-6)
    assert np.all(wines[:, FREE] <= wines[:, TOTAL])
    assert np.all((values.min(axis=0) <= wines) & (wines <= values.max(axis=0)))
    assert np.all(equation.predict(wines) >= target) == found.reached
    assert distance(ours).argmin() == 0
    for one, other in combinations(ours / real.std(axis=0), 2):
        assert np.abs(one - other).max() > 0.5


@pytest.mark.parametrize(("wine", "kind"), EVERY_EQUATION)
def test_no_feasible_grid_point_beats_the_optimiser(bundles, wine, kind):
    equation, cloud = bundles[wine].model.equation(kind)
    levels = int(150_000 ** (1 / len(equation.columns)))
    inner = untransform(cloud.mean + np.outer([-2, 2], cloud.deviation)).clip(cloud.low, cloud.high)
    wines = np.vstack(
        [grid(*box, equation.columns, levels) for box in (inner, (cloud.low, cloud.high))]
    )
    wines = wines[(wines[:, FREE] <= wines[:, TOTAL]) & is_legal(wine, wines)]
    scores, distances = equation.predict(wines), cloud.distance(wines)
    for share in (0.95, 0.99, 1):
        feasible = distances <= cloud.radius(share)
        (best,) = search(equation, cloud, 20, SearchLimits(wine, share=share)).compositions
        assert equation.predict(best.values) >= scores[feasible].max() - 1e-9
        target = float(scores[feasible].max() - 0.3)
        ordinary = search(equation, cloud, target, SearchLimits(wine, share=share)).compositions[0]
        assert cloud.distance(ordinary.values) <= distances[feasible & (scores >= target)].min()


def test_ten_is_reachable_at_first_with_alternatives_and_doubts(model, red):
    found = search(*model.equation(Scorer.PUBLISHED), 10, limits())
    assert found.reached
    assert len(found.compositions) == 4
    for each in appraise(model, Scorer.PUBLISHED, found.compositions, red):
        assert each.low <= each.others[Scorer.BEST] < 8 < each.score < each.high
        assert each.perturbed[0] < each.score < each.perturbed[1]
        assert len({real.values.tobytes() for real in each.nearest}) == 3
    assert appraise(model, Scorer.PUBLISHED, found.compositions, None)[0].nearest == []


@pytest.mark.parametrize("seed", range(12))
def test_locks_and_bounds_always_hold(model, red, seed):
    random = np.random.default_rng(seed)
    real, bounds = random.choice(red.values), {}
    for column in random.choice(11, random.integers(1, 12), replace=False):
        value = real[column]
        bounds[KEYS[column]] = [(value, value), (value, None), (None, value)][random.integers(3)]
    found = search(*model.equation(EQUATIONS[seed % 2]), 6.5, limits(1, **bounds))
    for each in found.compositions:
        assert each.values[FREE] <= each.values[TOTAL]
        for key, (low, high) in bounds.items():
            assert (low or 0) <= each.values[KEYS.index(key)] <= (np.inf if high is None else high)


def test_an_unreachable_target_gets_the_best_and_what_blocks_it(model):
    equation, cloud = model.equation(Scorer.PUBLISHED)
    found = search(equation, cloud, 10, limits(alcohol=(None, 11), chlorides=(0.07, 0.07)))
    names = [str(obstacle.name) for obstacle in found.obstacles]
    assert not found.reached
    assert names[0] == "your bound on Alcohol"
    assert found.obstacles[0].score_without == pytest.approx(10.39, abs=0.01)
    assert "your lock on Chlorides" not in names


@pytest.mark.parametrize(
    ("bounds", "message"),
    [
        ({"pH": (3.6, 3.2)}, "pH cannot be from 3.6 to 3.2"),
        ({"free_sulfur_dioxide": (40, None), "total_sulfur_dioxide": (None, 20)}, "does not fit"),
        ({"total_sulfur_dioxide": (210, 210)}, "210 mg/L is over the EU limit of 200"),
        ({"free_sulfur_dioxide": (160, None), "residual_sugar": (2, 2)}, "EU limit of 150"),
        ({"volatile_acidity": (1.3, None)}, "EU limit of 1.20"),
        ({"sulphates": (4, 4)}, "No wine fits"),
    ],
)
def test_limits_that_no_wine_meets_are_named(model, bounds, message):
    with pytest.raises(InputError, match=message):
        search(*model.equation(Scorer.PUBLISHED), 7, limits(**bounds))


@pytest.mark.parametrize(("wine", "kind"), EVERY_EQUATION)
@pytest.mark.parametrize("target", [6, 20])
@pytest.mark.parametrize(
    "bounds",
    [
        {},
        {"total_sulfur_dioxide": (195, None)},
        {"free_sulfur_dioxide": (60, None), "residual_sugar": (None, 4)},
        {"volatile_acidity": (1, None)},
    ],
)
def test_possible_wines_are_legal(bundles, wine, kind, target, bounds):
    found = search(*bundles[wine].model.equation(kind), target, limits(1, wine, **bounds))
    for each in found.compositions:
        _, volatile, _, sugar, _, free, total, *_ = each.values
        assert free <= total <= {"red": 150, "white": 200}[wine] + 50 * (sugar >= 5)
        assert volatile <= {"red": 1.2, "white": 1.08}[wine]
        assert total >= bounds.get("total_sulfur_dioxide", [0])[0]
