"""Made-up wine spectra, for examples and for showing a method. They prove nothing about wine.

Absorbance at 10 mm is the sum of a browning tail that falls from the ultraviolet, an anthocyanin
band at 520 nm, and a faint haze.
"""

import numpy as np

from data.arrays import FloatArray
from data.dataset import Dataset
from data.lab import LAB
from data.spectra.colorimetry import WAVELENGTHS, spectrum_to_lab
from data.styles import STYLES, Style

# The median, and the spread of the logarithm, of browning, pink and haze.
_RECIPES = {
    Style.WHITE: ((0.102, 0.002, 0.004), (0.25, 0.5, 0.4)),
    Style.BLANC_DE_NOIR: ((0.072, 0.011, 0.005), (0.28, 0.35, 0.4)),
    Style.ROSE: ((0.19, 0.08, 0.009), (0.25, 0.5, 0.4)),
}
_NOISE = 1e-4


def simulated_spectrum(
    browning: float | FloatArray, pink: float | FloatArray, haze: float | FloatArray
) -> FloatArray:
    """Transmittance at 10 mm from three absorbances, at 420, 520 and 700 nm. Each may be (n, 1)."""
    beyond = WAVELENGTHS - 420
    tail = 0.68 * np.exp(-beyond / 62) + 0.32 * np.exp(-beyond / 22)
    band = np.exp(-0.5 * ((WAVELENGTHS - 520) / np.where(WAVELENGTHS < 520, 45, 36)) ** 2)
    return 10 ** -(browning * tail + pink * band + haze * 700 / WAVELENGTHS)


def simulated_wines(counts: tuple[int, int, int] = (56, 82, 38), seed: int = 0) -> Dataset:
    """So many whites, blancs de noir and rosés, with their spectra, in that order."""
    random = np.random.default_rng(seed)
    labels = np.repeat(STYLES, counts)
    medians, spreads = np.array([_RECIPES[style] for style in labels]).swapaxes(0, 1)
    amounts = medians * np.exp(spreads * random.standard_normal(medians.shape))
    spectra = simulated_spectrum(*amounts.T[..., None])
    spectra += random.normal(0, _NOISE, spectra.shape)
    names = tuple(f"Simulated wine {number + 1}" for number in range(len(labels)))
    return Dataset(LAB, spectrum_to_lab(spectra), labels, names, spectra, simulated=True)
