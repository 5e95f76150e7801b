"""The verdict's six laws, for the shipped model and for any retrained or migrated one."""

import itertools
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from data.dataset import Dataset
from data.lab import LAB, Lab
from data.styles import STYLES
from models.bundle import load_pretrained, unpack
from models.colour import BLANC_DE_NOIR, ColourSettings
from models.colour.fit import fit_model
from models.colour.format_1 import Format1Model
from models.colour.rose import BOUNDS, RoseRisk
from models.colour.safety import Advice, Spare, safeties

FORMAT_1 = Path(__file__).parents[2] / "fixtures/format-1/blanc-de-noir.bundle"
USUAL = np.array([[98.6, -0.9, 5.5], [97.5, 0.6, 5], [91, 7, 8]])
ODDITIES = {
    "usual": lambda v, random: v,
    "labels shuffled": lambda v, random: random.permutation(v),
    "rosé is the greenest": lambda v, random: v[::-1],
    "rosé is merely darker": lambda v, random: v * [1, 0.05, 1],
    "a hair apart": lambda v, random: [97, 0.5, 5] + (v - v.mean(axis=0)) / 100,
    "all pink": lambda v, random: np.add(v, [-5, 6, 0]),
    "all amber": lambda v, random: v * [0.9, 1, 6],
    "one L*": lambda v, random: v * [0, 1, 1] + [97, 0, 0],
    "whole numbers": lambda v, random: v.round(),
    "a red among them": lambda v, random: np.vstack([[20, 50, 30], v[1:]]),
}


@cache
def retrained(oddity, seed):
    random = np.random.default_rng(seed)
    counts = random.integers(10, 60, 3)
    values = random.normal(USUAL.repeat(counts, axis=0), random.uniform(0.05, 1.2, 3))
    wines = Dataset(LAB, ODDITIES[oddity](values, random), np.repeat(STYLES, counts))
    return fit_model(wines, ColourSettings(degrees_of_freedom=random.choice([1, 4, 100])))


@cache
def migrated(oddity, seed):
    model = retrained(oddity, seed)
    older = Format1Model(model.styles, model.range, model.svm, model.percentiles, model.counts)
    return older.migrated({"svm_wrong": 0}).model


TABLES = st.sampled_from(list(ODDITIES)), st.integers(0, 2)
MODELS = {
    "shipped": st.just(load_pretrained(BLANC_DE_NOIR).model),
    "retrained": st.builds(retrained, *TABLES),
    "migrated": st.builds(migrated, *TABLES)
    | st.just(unpack(BLANC_DE_NOIR, FORMAT_1.read_bytes(), "lab").model),
}


def law(test):
    """Run `test(model, colours)` on each kind of model, with colours in and around its range."""

    @pytest.mark.parametrize("kind", MODELS)
    @given(data=st.data(), seed=st.integers(0, 2**16), decimals=st.integers(1, 5))
    def for_each(kind, data, seed, decimals):
        model, random = data.draw(MODELS[kind]), np.random.default_rng(seed)
        near = model.range.shapes.shells(2.5, random.normal(size=(100, 3))).reshape(-1, 3)
        anywhere = random.uniform([85, -3, -1], [101, 6, 25], (100, 3))
        test(model, np.vstack([near, anywhere]).round(decimals).clip([20, -200, -200], 105))

    return for_each


def rose(model, colours):
    return model.check_all(colours).probabilities[:, 2]


def hazy(colours, absorbance=0.02):
    """X, Y and Z fall by one factor, and L* + 16, a* and b* by its cube root."""
    return np.add(colours, [16, 0, 0]) * 10 ** (-absorbance / 3) - [16, 0, 0]


def as_printed(advice):
    """The aim as it is printed, and the colour that the printed changes lead to."""
    text = advice.sentence.replace("−", "-")
    aim = re.findall(r"[Lab]\*\s(-?\d+\.\d\d)", text)
    steps = re.findall(r"([Lab])\* (higher|lower) by (\d+\.\d\d)", text)
    changes = {axis: float(by) * (1 if way == "higher" else -1) for axis, way, by in steps}
    return np.array(
        [list(map(float, aim)), np.add(advice.colour, [changes.get(k, 0) for k in "Lab"])]
    )


def assert_advice_works(model, advice):
    assert advice.aim.a < advice.colour.a
    assert advice.aim.L >= advice.colour.L
    assert model.check_all(np.vstack([as_printed(advice), advice.aim])).clear_of_rose.all()


@law
def test_more_red_less_light_or_haze_does_not_lower_the_risk(model, colours):
    before = rose(model, colours)
    for step in ([0, 0.01, 0], [0, 2, 0], [-0.01, 0, 0], [-3, 0, 0]):
        assert (rose(model, colours + step) >= before).all()
    assert (rose(model, hazy(colours)) >= before - 0.05).all()


@law
def test_the_risk_has_no_cliff(model, colours):
    colours = np.vstack([colours, colours * [1, 0, 1]])
    for step in np.vstack([np.eye(3), -np.eye(3)]) * 0.01:
        assert np.abs(rose(model, colours + step) - rose(model, colours)).max() <= 0.05


def test_no_weights_within_the_bounds_have_a_cliff_or_give_way_to_haze():
    a, b = np.arange(-1, 30, 0.01), np.r_[-1:32:0.5, 200][:, None]
    shrink = 10 ** (-0.02 / 3)
    for weights in itertools.product(*(np.linspace(*ends, 6) for ends in BOUNDS)):
        risk = RoseRisk(*weights).probability
        assert (risk(a, b) - risk(shrink * a, shrink * b)).max() <= 0.05
        assert (risk(a + 0.01, b + 0.01) - risk(a, b)).max() <= 0.05


@law
def test_a_wine_without_red_is_never_at_risk(model, colours):
    colours[:, 1] = colours[:, 1].clip(max=0)
    checks = model.check_all(colours)
    assert (checks.clear_of_rose == checks.in_range).all()


@law
def test_clear_and_firm_verdicts_lie_within_reach(model, colours):
    shapes, checks = model.range.shapes, model.check_all(colours)
    white, blanc, pink = (
        cdist(colours, [centre], "mahalanobis", VI=np.linalg.inv(scatter))[:, 0]
        <= model.range.max_distance
        for centre, scatter in zip(shapes.centres, shapes.scatters, strict=True)
    )
    assert (white | blanc)[checks.clear_of_rose].all()
    assert (checks.clear_of_rose == model.clear_of_rose(colours)).all()
    verdicts = np.array([check.verdict for check in checks])
    for style, near in zip(STYLES, (white, blanc, pink), strict=True):
        assert near[verdicts == style].all()


@law
def test_advice_takes_red_out_never_darkens_and_works_as_printed(model, colours):
    checks = model.check_all(colours[::4])
    for check, found in zip(checks, safeties(model, checks), strict=True):
        assert isinstance(found, Spare) == check.clear_of_rose
        if check.verdict == "out_of_range":
            assert found is None
        elif isinstance(found, Advice):
            assert_advice_works(model, found)


@law
def test_every_colour_within_a_margin_is_clear(model, colours):
    checks = model.check_all(colours[model.clear_of_rose(colours)][:20])
    directions = np.random.default_rng(0).normal(size=(1000, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    for found in safeties(model, checks):
        assert model.clear_of_rose(found.colour + 0.9999 * found.margin * directions).all()


@law
def test_a_headline_agrees_with_its_next_line_and_the_probabilities(model, colours):
    for check in model.check_all(colours):
        if check.probabilities is None:
            assert check.headline == "Out of range" or check.headline.endswith(" in colour")
            continue
        at_risk = check.probabilities["rose"] >= 0.1
        assert ("rosé" in check.headline) == at_risk
        assert ("not clear" in check.meaning or "too pink" in check.meaning) == at_risk
        if check.verdict in STYLES:
            assert check.probabilities[check.verdict] >= 0.8


def test_every_real_wine_at_risk_gets_advice_that_works(model, reference_wines):
    noise = np.random.default_rng(0).uniform(-0.005, 0.005, reference_wines.values.shape)
    for colours in (
        reference_wines.values,
        reference_wines.values.round(2),
        reference_wines.values + noise,
    ):
        checks = model.check_all(colours[~model.clear_of_rose(colours)])
        assert len(checks.colours) > 38
        for advice in safeties(model, checks):
            assert_advice_works(model, advice)
            assert advice.aim.b <= advice.colour.b


@pytest.mark.parametrize("colour", [(96.07, 3.91, 4.51), (96.5, 1.2, 10), (96.5, 1.8, 6.5)])
def test_a_pale_pink_needs_only_less_red_and_no_more_than_it_must(model, colour):
    (advice,) = safeties(model, model.check_all(np.array([colour])))
    assert_advice_works(model, advice)
    assert advice.aim._replace(a=colour[1]) == colour
    assert not model.check(Lab(*np.add(advice.aim, [0, 0.11, 0]))).clear_of_rose
