import numpy as np
import pytest

from data.dataset import Dataset
from data.errors import InputError
from data.measurements import Measurement
from models.bundle import unpack
from models.cultivar import CULTIVAR, CultivarSettings, fit
from models.training import train

QUICK = CultivarSettings(repeats=1, resamples=2, path_density=1, steps=50)


def simulated(counts, columns=3):
    codes = np.repeat(np.arange(len(counts)), counts)
    values = np.random.default_rng(0).normal(size=(len(codes), columns)) + 8 * codes[:, None]
    measurements = tuple(Measurement(f"m{i}", f"M{i}") for i in range(columns))
    return Dataset(measurements, values, np.array([f"Vine {code}" for code in codes]))


@pytest.mark.parametrize(
    ("wines", "cause"),
    [
        (simulated([30]), "2 to 20 classes"),
        (simulated([5] * 21), "2 to 20 classes"),
        (simulated([9, 4]), "at least 5 wines a class: Vine 1 has 4"),
        (simulated([9, 9], columns=51), "from 1 to 50 measurements"),
    ],
)
def test_wines_that_cannot_be_learnt_from_are_refused(wines, cause):
    with pytest.raises(InputError, match=cause):
        train(CULTIVAR, wines, QUICK)


@pytest.mark.parametrize("columns", [1, 3])
def test_the_smallest_table_trains_even_with_constant_and_duplicate_columns(columns):
    wines, shares = simulated([5, 5], columns), []
    if columns == 3:
        wines.values[:, 1], wines.values[:, 2] = 0.1, wines.values[:, 0]
    content = train(CULTIVAR, wines, QUICK, lambda share, step: shares.append(share))
    model = unpack(CULTIVAR, content, "test").model
    assert model.assess(wines) == {"accuracy": 1}
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1


def test_a_large_table_is_sampled_for_the_study_and_keeps_its_rare_class(monkeypatch):
    monkeypatch.setattr(fit, "MOST_STUDIED", 50)
    model = fit.fit(simulated([495, 5]), QUICK, lambda share, step: None).model
    assert np.bincount(model.scorer.wines.codes).tolist() == [49, 5]
    assert model.identifier.gaussians.counts.tolist() == [495, 5]
    assert model.assess(simulated([6, 6, 6])) == {"accuracy": pytest.approx(2 / 3)}
