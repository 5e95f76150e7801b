import warnings

import numpy as np
import pytest

from data.spectra.colorimetry import (
    WAVELENGTHS,
    at,
    intensity_and_shade,
    refer_to_10mm,
    spectrum_to_lab,
)
from data.spectra.simulated import simulated_wines


def test_colour_agrees_with_colour_science_from_pale_wines_to_near_black():
    noise = np.random.default_rng(0).random((3, len(WAVELENGTHS))) * [[1], [0.1], [0.005]]
    spectra = np.vstack([simulated_wines((2, 2, 2)).spectra, noise])
    with warnings.catch_warnings(action="ignore"):
        import colour

        shape = colour.SpectralShape(380, 780, 1)
        observer = colour.MSDS_CMFS["CIE 1964 10 Degree Standard Observer"].copy().align(shape)
        light = colour.SDS_ILLUMINANTS["D65"].copy().align(shape)
        *xyz, white = colour.msds_to_XYZ(
            np.vstack([spectra, np.ones(401)]), observer, light, method="Integration", shape=shape
        )
        expected = colour.XYZ_to_Lab(np.array(xyz) / 100, colour.XYZ_to_xy(white))
    np.testing.assert_allclose(white, [94.811, 100, 107.30], atol=0.005)
    np.testing.assert_allclose(spectrum_to_lab(spectra), expected, atol=1e-4)


def test_blank_is_exactly_white_and_has_no_shade():
    assert spectrum_to_lab(np.ones(401)).tolist() == [100, 0, 0]
    assert intensity_and_shade(np.zeros(3)) == pytest.approx((0, np.nan), nan_ok=True)


def test_ten_times_the_path_is_ten_times_the_absorbance():
    assert refer_to_10mm(np.array([10**-0.03, -0.001]), 1) == pytest.approx([10**-0.3, 0])


def test_intensity_and_shade_are_the_oivs():
    absorbed = np.interp(WAVELENGTHS, [420, 520, 620], [0.3, 0.2, 0.05])
    assert intensity_and_shade(at(absorbed, 420, 520, 620)) == pytest.approx((0.55, 1.5))
