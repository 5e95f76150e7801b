import numpy as np
import pytest

from data.lab import Lab
from models.colour.slices import slices
from models.colour.verdict import Verdict

COLOURS = [Lab(98.2, 0.1, 4.6), Lab(96.5, 1.8, 6.5), Lab(85, 14, 11), Lab(20, 50, 30)]


def inside(outline, point):
    """By the even-odd rule: a ray to the right crosses the outline an odd number of times."""
    (x0, y0), (x1, y1) = outline[:-1].T, outline[1:].T
    with np.errstate(all="ignore"):
        crossing = x0 + (point[1] - y0) * (x1 - x0) / (y1 - y0)
    return np.sum(((y0 > point[1]) != (y1 > point[1])) & (crossing > point[0])) % 2 == 1


def drawn_verdict(plane, point):
    covering = [verdict for verdict, outline in plane.regions.items() if inside(outline, point)]
    return covering[-1] if covering else Verdict.OUT_OF_RANGE


@pytest.mark.parametrize("colour", COLOURS)
def test_planes_contain_the_wine_and_show_the_models_verdicts(model, colour):
    for plane in slices(model, colour):
        wine = np.array(colour)[list(plane.axes)]
        assert (plane.limits[0] < wine).all()
        assert (wine < plane.limits[1]).all()
        assert drawn_verdict(plane, wine) == model.check(colour).verdict
        points = np.random.default_rng(0).uniform(*plane.limits, (300, 2))
        colours = np.tile(np.array(colour, dtype=float), (300, 1))
        colours[:, plane.axes] = points
        drawn = np.array([drawn_verdict(plane, point) for point in points])
        assert np.mean(drawn == [check.verdict for check in model.check_all(colours)]) > 0.98


def test_boundary_is_where_the_decision_is_zero(model):
    for plane in slices(model, COLOURS[0]):
        points = plane.boundary[~np.isnan(plane.boundary[:, 0])]
        colours = np.tile(COLOURS[0], (len(points), 1))
        colours[:, plane.axes] = points
        assert len(points) > 20
        assert model.svm.decision(colours) == pytest.approx(0, abs=0.06)
