import numpy as np
import pytest
from scipy.stats import multivariate_t
from sklearn.metrics.pairwise import rbf_kernel

from data.lab import Lab
from models.colour.safety import safeties


@pytest.mark.parametrize(
    ("colour", "verdict", "decision"),
    [
        ((98.2, 0.1, 4.6), "blanc_de_noir", 1.61),
        ((98.9, -0.9, 5.5), "white", -1.90),
        ((92.5, 5.1, 9.3), "rose", -0.95),
        ((96.5, 1.8, 6.5), "borderline", -0.97),
    ],
)
def test_verdicts_in_range(model, colour, verdict, decision):
    check = model.check(Lab(*colour))
    assert check.verdict == verdict
    assert check.checks.svm_decisions[0] == pytest.approx(decision, abs=0.02)
    assert check.published_svm is (decision > 0)
    assert sum(check.probabilities.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("colour", "reason"),
    [
        ((100, 0, 0), "like water"),
        ((20, 50, 30), "for pale and pink wines"),
        ((20, 50, -5), "for pale and pink wines"),
        ((90.2, -0.1, 22.6), "for pale and pink wines"),
        ((90, 0, 30), "for pale and pink wines"),
        ((75, 0, 5), "far from every"),
        ((102, 1, 5), "over 100"),
        ((99, 3, -2), "b* is negative"),
    ],
)
def test_out_of_range_says_why_and_gives_no_probabilities(model, colour, reason):
    check = model.check(Lab(*colour))
    assert check.verdict == "out_of_range"
    assert reason in check.meaning
    assert "Did you mean" not in check.meaning
    assert safeties(model, check.checks)[0] is None
    assert (check.probabilities, check.published_svm, check.clear_of_rose) == (None, None, False)


def test_the_svm_alone_would_pass_water(model):
    decisions = model.svm.decision(np.array([[100.0, 0, 0], [20, 50, 30]]))
    assert decisions == pytest.approx([0.76, -0.50], abs=0.02)


def test_pale_styles_share_what_rose_leaves_by_student_t_densities(model):
    colours = np.random.default_rng(0).normal([97, 1, 6], 2, (200, 3))
    shapes = model.styles.shapes
    densities = np.array(
        [
            count * multivariate_t(centre, scatter, df=4).pdf(colours)
            for count, centre, scatter in zip(
                (56, 82, 38), shapes.centres, shapes.scatters, strict=True
            )
        ]
    )
    *pale, rose = model.check_all(colours).probabilities.T
    assert np.array(pale) == pytest.approx((1 - rose) * densities[:2] / densities[:2].sum(axis=0))


def test_a_batch_gets_the_verdicts_of_its_single_wines(model):
    colours = np.random.default_rng(1).normal([97, 1, 6], 2, (300, 3))
    checks = model.check_all(colours)
    assert [c.verdict for c in checks] == [model.check(Lab(*c)).verdict for c in colours]
    assert [c.clear_of_rose for c in checks] == model.clear_of_rose(colours).tolist()


@pytest.mark.parametrize(
    "colour",
    [
        (98.2, -2, 8),
        (99, -2.2, 8),
        (96.8, -1, 10.4),
        (95.5, 0, 13),
        (95.5, -0.01, 13),
        (96.5, 0, 10),
    ],
)
def test_a_pale_wine_without_red_is_clear_of_rose(model, colour):
    assert model.check(Lab(*colour)).clear_of_rose


@pytest.mark.parametrize("colour", [(93, 3.5, 4), (94, 3, 4), (91.7, 4.6, 3), (96, 3, 1)])
def test_a_dark_or_pure_pink_is_not_clear_of_rose(model, colour):
    check = model.check(Lab(*colour))
    assert (check.clear_of_rose, check.leaning) == (False, "rose")


@pytest.mark.parametrize("colour", [(94.5, 0.5, 4), (94.5, 0.1, 4), (93, 1, 3)])
def test_a_cloudy_pale_wine_is_not_asked_whether_it_meant_a_rose(model, colour):
    assert "Did you mean" not in model.check(Lab(*colour)).meaning


@pytest.mark.parametrize(
    ("colour", "meant"),
    [
        ((9.82, 0.1, 4.6), "L* 98.2"),
        ((0.982, 0.1, 4.6), "L* 98.2"),
        ((9.25, 5.1, 9.3), "L* 92.5"),
        ((98.9, -9, 5.5), "a* −0.9"),
        ((98.2, 0.1, 46), "b* 4.6"),
    ],
)
def test_a_slipped_decimal_point_is_asked_about(model, colour, meant):
    assert model.check(Lab(*colour)).meaning.endswith(f" Did you mean {meant}?")


def test_the_lattices_product_is_the_sum_over_its_centres(model):
    svm, colours = model.svm, np.random.default_rng(0).normal([96, 1, 6], 4, (300, 3))
    kernel = rbf_kernel((colours - svm.offset) / svm.scale, svm.centres, gamma=svm.gamma)
    assert svm.decision(colours) == pytest.approx(kernel @ svm.weights + svm.intercept, abs=1e-9)
