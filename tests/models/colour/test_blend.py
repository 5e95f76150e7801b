"""Blends against colour-science, brute force and linear programming. The wines are simulated."""

import warnings

import numpy as np
import pytest
from scipy.optimize import linprog

from data.arrays import objects, repeated
from data.errors import InputError
from data.lab import Lab, delta_e76, lab_to_xyz, xyz_to_lab
from data.spectra.colorimetry import spectrum_to_lab
from data.spectra.simulated import simulated_wines
from models.colour.blend.mixing import Mixer
from models.colour.blend.order import Limit, Tank, closest, largest, mix

SPECTRA = simulated_wines((4, 4, 4)).spectra
COLOURS = spectrum_to_lab(SPECTRA)
PALE, PINK = Lab(98.4, 0.1, 4.6), Lab(95.1, 4.6, 6.2)


def cellar(seed, count):
    random = np.random.default_rng(seed)
    a = np.sort(random.uniform(-1, 6, count)) * (np.arange(count) > 0)
    lightness = 98.5 - 0.7 * a.clip(0) + random.uniform(-0.5, 0.5, count)
    colours = np.column_stack([lightness, a, random.uniform(3.5, 8, count)]).tolist()
    volumes = random.integers(300, 8000, count).tolist()
    return [Tank(f"T{at}", volumes[at], Lab(*colours[at])) for at in range(count)]


def has_margin(model, colours, margin):
    clear = model.check_all(colours).clear_of_rose
    return clear & (model.clear_region.exits(colours)[0] >= margin)


def geometric_mean(tanks, litres):
    logs = np.log(lab_to_xyz(np.array([tank.colour for tank in tanks])))
    return xyz_to_lab(np.exp(litres @ logs / litres.sum(axis=1, keepdims=True)))


def test_mixing_agrees_with_colour_science_and_needs_no_spectra_to_come_close():
    litres = np.random.default_rng(0).uniform(0, 1000, (20, len(SPECTRA)))
    shares = litres / litres.sum(axis=1, keepdims=True)
    transmittances = np.prod(SPECTRA ** shares[..., None], axis=1)
    with warnings.catch_warnings(action="ignore"):
        import colour

        shape = colour.SpectralShape(380, 780, 1)
        observer = colour.MSDS_CMFS["CIE 1964 10 Degree Standard Observer"].copy().align(shape)
        light = colour.SDS_ILLUMINANTS["D65"].copy().align(shape)
        *xyz, white = colour.msds_to_XYZ(
            np.vstack([transmittances, np.ones(401)]),
            observer,
            light,
            method="Integration",
            shape=shape,
        )
        expected = colour.XYZ_to_Lab(np.array(xyz) / 100, colour.XYZ_to_xy(white))
    np.testing.assert_allclose(
        Mixer.of(COLOURS, objects(SPECTRA)).colours(litres), expected, atol=1e-4
    )
    half = objects(each if at % 2 else None for at, each in enumerate(SPECTRA))
    for spectra in (repeated(None, len(SPECTRA)), half):
        assert delta_e76(Mixer.of(COLOURS, spectra).colours(litres), expected).max() < 0.08


@pytest.mark.parametrize("seed", range(12))
def test_the_largest_blend_is_no_smaller_than_brute_force_finds(model, seed):
    tanks, margin = cellar(seed, 2 + seed % 3), (0, 0.2, 0.4)[seed // 4]
    steps = {2: 120, 3: 26, 4: 12}[len(tanks)]
    grids = np.meshgrid(*(np.linspace(0, tank.litres, steps).round() for tank in tanks))
    blends = np.reshape(grids, (len(tanks), -1)).T[1:]
    passing = blends[has_margin(model, geometric_mean(tanks, blends), margin)]
    found = largest(model, tanks, margin)
    assert found.order.total >= 0.999 * passing.sum(axis=1).max()
    assert has_margin(model, geometric_mean(tanks, np.array([found.order.litres])), margin)
    assert found.passes
    assert found.order.margin >= margin


@pytest.mark.parametrize("seed", range(3))
def test_no_clear_colour_allows_a_blend_of_50_tanks_that_is_1_percent_larger(model, seed):
    """The largest blend of one given colour is a linear programme."""
    tanks = cellar(seed, 50)
    found = largest(model, tanks, 0.2)
    near = found.order.check.colour + np.random.default_rng(seed).normal(
        0, [0.15, 0.1, 0.6], (3000, 3)
    )
    near = near[has_margin(model, near, 0.2) & ~has_margin(model, near, 0.21)][:60]
    logs = np.log(lab_to_xyz(np.array([tank.colour for tank in tanks])))
    bounds = [(0, tank.litres) for tank in tanks]
    volumes = [
        -linprog(-np.ones(50), A_eq=1e3 * (logs - each).T, b_eq=np.zeros(3), bounds=bounds).fun
        for each in np.log(lab_to_xyz(near))
    ]
    assert 0.9 * found.order.total < max(volumes) < 1.01 * found.order.total


def test_locks_hold_and_the_limit_is_named(model):
    free = largest(model, [Tank("A", 2000, PALE), Tank("B", 2000, PINK)])
    assert (free.limit, free.without_margin > free.order.total) == (Limit.ROSE, True)
    held = largest(model, [Tank("A", 2000, PALE), Tank("B", 2000, PINK, least=20, most=50)])
    assert (held.order.litres, held.limit) == ((2000, 50), Limit.LOCKS)
    assert largest(model, [Tank("A", 2000, PALE)]).limit is Limit.WINE


def test_where_nothing_passes_the_nearest_is_given(model):
    found = largest(model, [Tank("A", 1000, PALE), Tank("B", 2000, PINK, least=1500)])
    assert (found.passes, found.order.litres, found.without_margin) == (False, (1000, 1500), 0)


def test_an_estimated_colour_costs_its_error(model):
    exact = largest(model, [Tank("A", 2000, PALE), Tank("B", 2000, PINK)], 0.4)
    rough = largest(
        model, [Tank("A", 2000, PALE, error=0.2), Tank("B", 2000, PINK, error=0.2)], 0.2
    )
    assert rough.order.total == pytest.approx(exact.order.total, rel=0.005)
    assert rough.order.margin >= 0.2


@pytest.mark.parametrize("seed", range(6))
def test_the_closest_blend_has_the_volume_and_is_as_close_as_brute_force(model, seed):
    tanks, target = cellar(seed, 3), Lab(97.5, 1.2, 5.5)
    volume = sum(tank.litres for tank in tanks) // 2
    first, second = np.reshape(
        np.meshgrid(*(np.linspace(0, t.litres, 150) for t in tanks[:2])), (2, -1)
    )
    blends = np.column_stack([first, second, volume - first - second])
    blends = blends[(blends[:, 2] >= 0) & (blends[:, 2] <= tanks[2].litres)]
    order = closest(model, tanks, target, volume)
    assert order.total == volume
    assert (
        delta_e76(order.check.colour, target)
        < delta_e76(geometric_mean(tanks, blends), target).min() + 0.005
    )


def test_without_a_volume_the_closest_blend_is_as_large_as_it_can_be(model):
    tanks = [Tank("A", 3000, PALE), Tank("B", 400, PINK)]
    order = closest(model, tanks, mix(model, tanks, [300, 100]).check.colour, None)
    assert order.litres == pytest.approx((1200, 400), rel=0.03)


def test_analyses_mix_by_volume_only_where_every_part_has_them(model):
    first = Tank("A", 3000, PALE, analyses={"alcohol": 12, "residual_sugar": 4})
    tanks = [first, Tank("B", 1000, PINK, analyses={"alcohol": 14}), Tank("C", 5, PALE, most=0)]
    assert mix(model, tanks).analyses == {"alcohol": 12.5}
    with pytest.raises(InputError, match="B holds 1,000 L"):
        mix(model, tanks, [0, 1001, 0])
