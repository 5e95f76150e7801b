import numpy as np
import pytest

from data.lab import Lab
from models.blanc_de_noir.safety import safety

RANDOM = np.random.default_rng(0)
COLOURS = [Lab(*each) for each in RANDOM.normal([97.5, 0.6, 6], [1.3, 1.3, 2.2], (40, 3)).round(2)]
_directions = RANDOM.normal(size=(40_000, 3))
BALL = (
    _directions / np.linalg.norm(_directions, axis=1)[:, None] * RANDOM.random((40_000, 1)) ** 0.2
)


@pytest.mark.parametrize("colour", [*COLOURS, Lab(92.5, 5.1, 9.3), Lab(80, 20, 12)])
def test_margin_and_advice_agree_with_a_brute_force_search(model, colour):
    check = model.check(colour)
    found = safety(model, check)
    if check.clear_of_rose:
        assert model.clear_of_rose(colour + found.delta_e76 * BALL).all()
        assert not model.clear_of_rose(colour + (1.05 * found.delta_e76 + 0.03) * BALL).all()
    else:
        for change in filter(None, (found.change, found.single)):
            assert model.check(Lab(*np.add(colour, np.round(change, 1)))).clear_of_rose
        shorter = max(np.linalg.norm(found.change) - 0.15, 0)
        assert not model.clear_of_rose(colour + shorter * BALL).any()


def test_advice_names_the_coordinate_and_the_amount(model):
    assert "alone: a* lower by 0.6." in safety(model, model.check(Lab(96.5, 1.8, 6.5))).sentence
