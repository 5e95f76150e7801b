"""Blends of two wines on paper. Absorbances add, in proportion to volume."""

from dataclasses import dataclass

import numpy as np

from data.arrays import FloatArray
from data.errors import InputError
from data.messages import Message
from data.spectra.colorimetry import absorbance, spectrum_to_lab
from models.colour.batch.wine import Wine
from models.colour.model import ColourModel

SHARES = np.linspace(0, 1, 1001)
CAVEAT = Message("blend.caveat")


@dataclass(frozen=True, eq=False)
class Blend:
    """`colours` is (1001, 3), for 0 to 100 % of the pinker wine in steps of 0.1 %.

    `clear` is the least and the most of it that leave the blend clear of rosé, if any share does.
    """

    paler: Wine
    pinker: Wine
    colours: FloatArray
    clear: tuple[float, float] | None


def blend(model: ColourModel, first: Wine, second: Wine) -> Blend:
    """Every blend of two wines. The pinker is the one with the higher a*."""
    paler, pinker = sorted((first, second), key=lambda wine: wine.check.colour.a)
    base, added = (absorbance(_certain_spectrum(wine)) for wine in (paler, pinker))
    colours = spectrum_to_lab(np.exp(-np.log(10) * (base + SHARES[:, None] * (added - base))))
    clear = model.clear_of_rose(colours)
    if not clear.any():
        return Blend(paler, pinker, colours, None)
    # Only the first clear stretch counts, so that a little less than the answer is safe too.
    first_clear = int(clear.argmax())
    length = int(np.append(clear[first_clear:], False).argmin())
    return Blend(paler, pinker, colours, (SHARES[first_clear], SHARES[first_clear + length - 1]))


def _certain_spectrum(wine: Wine) -> FloatArray:
    if wine.spectrum is None:
        raise InputError("blend.no_spectrum", name=wine.name)
    if wine.if_1mm:
        raise InputError("blend.path_in_doubt", name=wine.name)
    return wine.spectrum
