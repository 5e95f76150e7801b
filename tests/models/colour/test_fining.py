import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.lab import Lab
from models.colour.fining import Outcome, Point, Series


def colour(a):
    return Lab(98.4 - 0.7 * a, a, 4.6)


def series(model, reds, margin=0.2):
    pairs = reds.items() if isinstance(reds, dict) else reds
    return Series(model, "T", "PVPP", [Point(dose, colour(a)) for dose, a in pairs], margin)


@given(st.floats(1.5, 7), st.floats(0.01, 0.1))
def test_on_a_smooth_decay_the_dose_truly_clears_and_was_not_passed(model, start, rate):
    found = series(model, {dose: start * np.exp(-rate * dose) for dose in (0, 10, 20, 40, 80)})
    if found.dose is None:
        assert not found.passes.any()
    else:
        true = np.array([colour(start * np.exp(-rate * found.dose))])
        assert model.clear_of_rose(true)
        assert model.clear_region.exits(true)[0] >= 0.2
        assert found.dose <= found.measured_dose <= 80


def test_the_dose_lies_between_two_measured_ones_and_gives_the_grams(model):
    found = series(model, {0: 3, 20: 2, 40: 0})
    edge = next(a for a in np.arange(2, 0, -0.001) if series(model, {0: a}).passes[0])
    assert (found.outcome, found.measured_dose) == (Outcome.BETWEEN, 40)
    assert found.dose == np.ceil(20 + 10 * (2 - edge))
    assert found.grams(2500) == 25 * found.dose


@pytest.mark.parametrize(
    ("reds", "dose"),
    [
        ({0: 3, 10: 0.5, 20: 1.6, 40: 0.3}, 40),
        ([(0, 3), (20, 0.2), (20, 1.5), (40, 0.1)], 40),
        ({0: 3, 20: 0.3, 40: 1.5}, None),
    ],
)
def test_a_noisy_series_says_so_and_trusts_no_lucky_point(model, reds, dose):
    found = series(model, reds)
    assert (found.is_noisy, found.dose) == (True, dose)


def test_a_pink_wine_without_doses_is_asked_for_them(model):
    assert [each.code for each in series(model, {0: 4}).explanation] == ["fining.untried"]


def test_a_clear_wine_needs_nothing_and_a_stripped_one_is_too_much(model):
    assert series(model, {0: 0.2, 10: 0.1}).outcome is Outcome.ALREADY_CLEAR
    points = [Point(0, colour(3)), Point(20, colour(0.3)), Point(80, Lab(99.9, 0, 0.3))]
    found = Series(model, "T", "Carbon", points, 0.2)
    assert (found.measured_dose, found.too_much) == (20, 80)
    overshot = Series(model, "T", "Carbon", points[::2], 0.2)
    assert (overshot.dose, overshot.too_much) == (None, 80)
