import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import scale

from data.wine_quality import WineType, load_wine_quality
from models.bundle import load_pretrained
from models.studies.explore import EXPLORATION
from models.studies.explore.describe import Box, Components, Histogram, density, variance_inflation
from models.studies.explore.fit import run_tests
from models.studies.explore.subject import subjects
from models.studies.explore.transforms import Transform, normal_quantiles

RED = load_wine_quality(WineType.RED)
TESTS = run_tests(subjects(None)["red"])
COLUMNS = st.lists(st.integers(-300, 3000), min_size=8, max_size=60, unique=True).map(
    lambda values: np.array(values) / 10
)


@given(COLUMNS)
def test_histogram_and_box_account_for_every_wine(column):
    histogram, box = Histogram.of(column), Box.of(column)
    assert histogram.counts.sum() == len(column)
    assert np.sum((column >= box.low) & (column <= box.high)) + len(box.outliers) == len(column)


def test_evenly_spread_readings_give_a_flat_histogram():
    counts = Histogram.of(np.repeat(np.arange(460, 1590) // 10 / 10, 2)).counts
    assert len(set(counts[:-1])) == 1


@given(COLUMNS, st.sampled_from(Transform), st.integers(-2, 2))
def test_every_transform_is_finite_and_keeps_the_order(column, transform, power):
    changed = transform.apply(np.sort(column), power)
    assert np.isfinite(changed).all()
    assert (np.diff(-changed if transform is Transform.INVERSE else changed) >= 0).all()


def test_density_and_shape_agree_with_scipy():
    sugar, grid = RED.values[:, 3], np.linspace(0, 16, 30)
    assert density(sugar, grid) == pytest.approx(stats.gaussian_kde(sugar)(grid), abs=1e-9)
    expected, power = stats.boxcox(sugar)
    shape = TESTS.measurements[3].after[Transform.BOX_COX]
    assert TESTS.measurements[3].power == pytest.approx(power, abs=1e-5)
    moments = stats.skew(expected), stats.kurtosis(expected)
    assert (shape.skewness, shape.kurtosis) == pytest.approx(moments, abs=1e-4)
    groups = [expected[RED.labels == score] for score in range(3, 9)]
    assert shape.levene.p == pytest.approx(stats.levene(*groups).pvalue, rel=1e-3)


def test_components_and_inflation_agree_with_scikit_learn():
    ours, pca = Components.of(RED.values), PCA().fit(scale(RED.values))
    assert ours.shares == pytest.approx(pca.explained_variance_ratio_)
    assert ours.scores == pytest.approx(pca.transform(scale(RED.values)), abs=1e-8)
    for index, inflation in enumerate(variance_inflation(RED.values)):
        others, own = np.delete(RED.values, index, axis=1), RED.values[:, index]
        assert 1 - 1 / inflation == pytest.approx(
            LinearRegression().fit(others, own).score(others, own)
        )


def test_anova_compares_the_score_groups_and_the_papers_does_not():
    alcohol = TESTS.measurements[10].anova
    assert alcohol.fisher.statistic == pytest.approx(115.9, abs=0.05)
    assert alcohol.explained == pytest.approx(5 * 115.85 / (5 * 115.85 + 1593), abs=1e-4)
    assert TESTS.score.published_anova[10] == pytest.approx(20494.88)


def test_normal_fit_gives_the_papers_tests():
    normal = TESTS.score.fits[0]
    assert normal.kolmogorov.statistic == pytest.approx(0.25, abs=0.005)
    assert normal.anderson == pytest.approx(110.63, abs=0.1)


def test_q_q_plot_of_normal_values_is_a_line_through_the_extremes():
    column = stats.norm.ppf((np.arange(5000) + 0.5) / 5000)
    expected, found = normal_quantiles(column)
    assert found == pytest.approx(expected)
    assert found[[0, -1]].tolist() == [column.min(), column.max()]


@pytest.mark.parametrize("name", ["red", "white", "cultivar", "reference"])
def test_shipped_tests_are_those_of_the_data(name, request):
    reference = request.getfixturevalue("reference_wines") if name == "reference" else None
    shipped = load_pretrained(EXPLORATION).model.subjects[name].measurements
    for old, new in zip(shipped, run_tests(subjects(reference)[name]).measurements, strict=True):
        assert old.anova.fisher.statistic == pytest.approx(new.anova.fisher.statistic)
        for transform in Transform:
            expected = pytest.approx(new.after[transform].skewness, abs=1e-4)
            assert old.after[transform].skewness == expected
