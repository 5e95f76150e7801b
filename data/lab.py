"""CIELAB colours (D65, 10° observer): their coordinates, differences and look on a screen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from data.arrays import FloatArray
from data.errors import InputError
from data.measurements import Measurement
from data.messages import say

# A poor blank can push L* a little past 100. That is out of range, but no typing error.
LAB = (
    Measurement("L", "L*", decimals=2, low=0, high=105),
    Measurement("a", "a*", decimals=2, low=-200, high=200),
    Measurement("b", "b*", decimals=2, low=-200, high=200),
)
CONDITIONS = "CIELAB, D65/10°, 10 mm"

# XYZ relative to the white, to linear sRGB (IEC 61966-2-1), so that a blank is the screen's white.
_TO_SRGB = np.array(
    [[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]]
) * [0.95047, 1.0, 1.08883]


class Lab(NamedTuple):
    """One colour: lightness, green to red, blue to yellow."""

    L: float
    a: float
    b: float

    @property
    def chroma(self) -> float:
        """C*, the distance from grey."""
        return float(chroma_and_hue(np.array(self))[0])

    @property
    def hue(self) -> float:
        """h in degrees: 0 is red and 90 is yellow."""
        return float(chroma_and_hue(np.array(self))[1])

    @property
    def text(self) -> str:
        """The colour inside a sentence."""
        return say("colour.text", **self._asdict())

    @property
    def hex(self) -> str:
        """The nearest sRGB colour, as `#rrggbb`."""
        linear = (_TO_SRGB @ lab_to_xyz(np.array(self))).clip(0, 1)
        encoded = np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
        return "#" + bytes(np.rint(255 * encoded).astype(np.uint8)).hex()


def parse_colour(texts: Sequence[object]) -> Lab:
    """A colour from its three typed coordinates."""
    if len(texts) != len(LAB):
        raise InputError("colour.three_values")
    return Lab(*(axis.parse(text) for axis, text in zip(LAB, texts, strict=True)))


def xyz_to_lab(relative: FloatArray) -> FloatArray:
    """From X, Y and Z as shares of the white's, (..., 3)."""
    f = np.where(relative > (6 / 29) ** 3, np.cbrt(relative), 841 / 108 * relative + 4 / 29)
    x, y, z = np.moveaxis(f, -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def lab_to_xyz(colours: FloatArray) -> FloatArray:
    """The inverse of `xyz_to_lab`."""
    lightness, a, b = np.moveaxis(colours, -1, 0)
    y = (lightness + 16) / 116
    f = np.stack([y + a / 500, y, y - b / 200], axis=-1)
    return np.where(f > 6 / 29, f**3, 108 / 841 * (f - 4 / 29))


def chroma_and_hue(colours: FloatArray) -> tuple[FloatArray, FloatArray]:
    """C* and h of colours of shape (..., 3)."""
    a, b = colours[..., 1], colours[..., 2]
    return np.hypot(a, b), np.degrees(np.arctan2(b, a)) % 360


def delta_e76(first: Lab | FloatArray, second: Lab | FloatArray) -> FloatArray:
    """ΔE*ab, the straight distance between colours of shape (..., 3)."""
    return np.linalg.norm(np.subtract(first, second), axis=-1)


def delta_e2000(first: Lab, second: Lab) -> float:
    """ΔE00 (ISO/CIE 11664-6), with all three parametric factors at 1.

    colour-science has it too, but takes longer to import than a page may take to answer.
    """
    stretch = 1.5 - _saturation((first.chroma + second.chroma) / 2) / 2
    one, two = (Lab(colour.L, colour.a * stretch, colour.b) for colour in (first, second))
    turn = (two.hue - one.hue + 180) % 360 - 180
    lightness, chroma = (one.L + two.L) / 2 - 50, (one.chroma + two.chroma) / 2
    hue = (one.hue + turn / 2) % 360
    waves = np.cos(np.radians([hue - 30, 2 * hue, 3 * hue + 6, 4 * hue - 63]))
    hue_weight = 1 + waves @ [-0.17, 0.24, 0.32, -0.20]
    d_l = (two.L - one.L) / (1 + 0.015 * lightness**2 / np.sqrt(20 + lightness**2))
    d_c = (two.chroma - one.chroma) / (1 + 0.045 * chroma)
    d_h = 2 * np.sqrt(one.chroma * two.chroma) * np.sin(np.radians(turn / 2))
    d_h /= 1 + 0.015 * chroma * hue_weight
    rotation = -2 * _saturation(chroma) * np.sin(np.pi / 3 * np.exp(-(((hue - 275) / 25) ** 2)))
    return float(np.sqrt(d_l**2 + d_c**2 + d_h**2 + rotation * d_c * d_h))


def _saturation(chroma: float) -> float:
    return (chroma**7 / (chroma**7 + 25**7)) ** 0.5
