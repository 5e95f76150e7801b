"""A day's spectrum files to verdicts, and ten times as many."""

import io
import warnings
from collections.abc import Iterator

from benchmarks.timing import LINEAR, Result, duration, faster, seconds, within
from benchmarks.uploads import spectrum_files
from data.lab import Lab
from data.uploads import Upload
from models.colour import BLANC_DE_NOIR
from service import registry
from service.tools.check import check, read_colours

_ANSWERS = "colour.colorimetry.tristimulus_values._CACHE_SD_TO_XYZ"


def measure() -> Iterator[Result]:
    """Simulated wines in triplicate, each file with 401 readings."""
    day, ten_days = spectrum_files(60), spectrum_files(600)
    ours = seconds(lambda: _reply(day))
    yield faster("180 spectrum files to verdicts", ours, seconds(lambda: _baseline(day), 3), 2)
    in_full = seconds(lambda: _baseline(day, to_verdicts=True), 3)
    gain = f"{in_full / ours:.1f}× faster"
    yield Result(
        "The same, with the baseline taken on to verdicts", duration(ours), duration(in_full), gain
    )
    many = seconds(lambda: _reply(ten_days), 3)
    yield within("1,800 files, against 180", many, ours, at_most=LINEAR)
    report = check(read_colours(day))
    yield Result("PDF report on 60 wines", duration(seconds(lambda: report.export("pdf"), 3)))


def _reply(files: list[Upload]) -> bytes:
    return b"".join(check(read_colours(files)).json())


def _baseline(files: list[Upload], to_verdicts: bool = False) -> None:
    """It is told the layout, and knows no path lengths, replicates or warnings."""
    with warnings.catch_warnings(action="ignore"):
        import colour
        import pandas as pd

        # It remembers each spectrum's answer, which only a benchmark asks for twice.
        colour.utilities.CACHE_REGISTRY.clear_cache(_ANSWERS)
        observer = colour.MSDS_CMFS["CIE 1964 10 Degree Standard Observer"]
        white = colour.CCS_ILLUMINANTS[observer.name]["D65"]
        model = registry.active(BLANC_DE_NOIR).model
        for file in files:
            table = pd.read_csv(io.BytesIO(file.content), skiprows=1).to_numpy()
            spectrum = colour.SpectralDistribution(table[:, 1] / 100, table[:, 0])
            xyz = colour.sd_to_XYZ(spectrum, observer, colour.SDS_ILLUMINANTS["D65"])
            if to_verdicts:
                model.check(Lab(*colour.XYZ_to_Lab(xyz / 100, white)))
