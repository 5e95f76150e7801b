import numpy as np
import pytest

from data.lab import Lab
from models.colour.safety import safeties

RANDOM = np.random.default_rng(0)
COLOURS = [Lab(*each) for each in RANDOM.normal([97.5, 0.6, 6], [1.3, 1.3, 2.2], (40, 3)).round(2)]
_directions = RANDOM.normal(size=(40_000, 3))
BALL = (
    _directions / np.linalg.norm(_directions, axis=1)[:, None] * RANDOM.random((40_000, 1)) ** 0.2
)


def safety(model, check):
    return safeties(model, model.check(check.colour).checks)[0]


@pytest.mark.parametrize("colour", COLOURS)
def test_margin_agrees_with_a_brute_force_search(model, colour):
    check = model.check(colour)
    found = safety(model, check)
    if check.clear_of_rose:
        assert model.clear_of_rose(colour + found.margin * BALL).all()
        assert not model.clear_of_rose(colour + (1.05 * found.margin + 0.03) * BALL).all()
    else:
        assert (found is None) == (check.verdict == "out_of_range")


def test_a_table_gets_the_margins_and_advice_of_its_single_wines(model):
    checks = model.check_all(np.random.default_rng(1).normal([96.5, 1, 6], 1.5, (600, 3)).round(2))
    assert list(safeties(model, checks)) == [safety(model, check) for check in checks]


def test_advice_names_the_change_and_the_aim(model):
    sentence = safety(model, model.check(Lab(96.5, 1.8, 6.5))).sentence.replace("\u00a0", " ")
    assert sentence.endswith("a* lower by 1.00. Aim for L* 96.50, a* 0.80, b* 6.50.")
