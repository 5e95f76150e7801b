"""Simulated files, in the shapes that instruments export, for trying the product out."""

import io
import zipfile

import numpy as np

from data.arrays import FloatArray
from data.messages import Message, say
from data.spectra.colorimetry import WAVELENGTHS, absorbance
from data.spectra.simulated import simulated_spectrum
from data.uploads import Upload

# Each wine, what stands before its replicate's number, its browning, pink and haze, and its true
# path in mm.
_WINES = (
    ("Pinot A", "_rep", (0.074, 0.012, 0.004), 10),
    ("Pinot B", "_rep", (0.060, 0.009, 0.005), 10),
    ("Pinot C", "_rep", (0.105, 0.027, 0.006), 10),
    ("Meunier", "_rep", (0.088, 0.014, 0.005), 10),
    ("Riesling", "_rep", (0.115, 0.001, 0.003), 10),
    ("Silvaner", "_rep", (0.135, 0.002, 0.004), 10),
    (Message("example.press_wine"), "_rep", (0.095, 0.016, 0.030), 10),
    (Message("example.rose"), " A_1mm_rep", (0.170, 0.060, 0.008), 1),
    (Message("example.rose"), " B_1mm_rep", (0.220, 0.120, 0.010), 1),
    (Message("example.tank"), " 7_rep", (0.400, 0.190, 0.014), 1),
    (Message("example.tank"), " 9_", (0.070, 0.010, 0.004), 10),
)
_OUTLIER = "Meunier", 3


def export(name: str, spectrum: FloatArray, path_mm: float, layout: int) -> Upload:
    """A 10 mm spectrum as measured through this path, in one of three vendors' layouts."""
    absorbed = absorbance(spectrum) * path_mm / 10
    header, separator, readings = (
        ("TITLE\tSimulated\nXUNITS\tNANOMETERS\nYUNITS\tABSORBANCE\nXYDATA", "\t", absorbed),
        ("Simulated,\nWavelength (nm),%T", ",", 100 * 10**-absorbed),
        ("Simulated;\nnm;A", ";", absorbed),
    )[layout % 3]
    lines = (f"{x:.1f}{separator}{y:.5f}" for x, y in zip(WAVELENGTHS, readings, strict=True))
    text = "\n".join([header, *lines, ""])
    return Upload(f"{name}.csv", (text.replace(".", ",") if separator == ";" else text).encode())


def example_files() -> list[Upload]:
    """A small day's work in triplicate, with a few of the things that go wrong."""
    random, files = np.random.default_rng(0), []
    for layout, (wine, suffix, amounts, path_mm) in enumerate(_WINES):
        for replicate in (1, 2, 3):
            error = random.normal(1, 0.008, 3) * (1.3 if (wine, replicate) == _OUTLIER else 1)
            spectrum = simulated_spectrum(*(amounts * error))
            name = f"{say('example.simulated', wine=wine)}{suffix}{replicate}"
            files.append(export(name, spectrum, path_mm, layout))
    return files


def zipped(files: list[Upload]) -> bytes:
    """The files as one zip."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(file.name, file.content)
    return buffer.getvalue()
