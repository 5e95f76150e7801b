import colour
import numpy as np
import pytest

from data.errors import InputError
from data.lab import LAB, Lab, delta_e76, delta_e2000

PAIRS = np.random.default_rng(0).uniform([0, -60, -60], [100, 60, 60], (300, 2, 3))


def test_colour_differences_agree_with_colour_science():
    pairs = np.vstack([PAIRS, PAIRS * [1, 0.05, 0.05], [[[50, 0, 0], [50, -1, 2]]]])
    first, second = pairs[:, 0], pairs[:, 1]
    ours = [delta_e2000(Lab(*one), Lab(*two)) for one, two in pairs]
    assert ours == pytest.approx(colour.delta_E(first, second, method="CIE 2000"))
    assert delta_e76(first, second) == pytest.approx(colour.delta_E(first, second, "CIE 1976"))


def test_chroma_hue_and_swatch_agree_with_colour_science():
    for values in PAIRS[:, 0]:
        ours = Lab(*values)
        assert [ours.chroma, ours.hue] == pytest.approx(colour.Lab_to_LCHab(values)[1:])
        srgb = 255 * colour.XYZ_to_sRGB(colour.Lab_to_XYZ(values)).clip(0, 1)
        assert list(bytes.fromhex(ours.hex[1:])) == pytest.approx(srgb, abs=1)


@pytest.mark.parametrize(("lightness", "limit"), [(150, "above 105"), (-5, "below 0")])
def test_impossible_lightness_is_an_input_error(lightness, limit):
    with pytest.raises(InputError, match=limit):
        LAB[0].parse(lightness)
