from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import least_squares

from data.spectra.colorimetry import WAVELENGTHS, spectrum_to_lab
from data.spectra.files import read_colour_files
from data.spectra.replicates import group_by_suffix
from data.spectra.scan import Origin, Quantity, Scan
from data.spectra.simulated import simulated_spectrum
from data.styles import STYLES
from data.uploads import Upload
from models.bundle import load_pretrained
from models.colour import BLANC_DE_NOIR
from models.colour.batch.judge import judge

MODEL = load_pretrained(BLANC_DE_NOIR).model
PALE = simulated_spectrum(0.074, 0.012, 0.004)
ROSE = simulated_spectrum(0.22, 0.12, 0.01)
DEEP_ROSE = simulated_spectrum(0.4, 0.12, 0.01)


def scan(spectrum, name="tank", **fields):
    return Scan(name, name, np.array([WAVELENGTHS, spectrum]), quantity=Quantity.FRACTION, **fields)


def wine_of(*spectra):
    (wine,) = judge(MODEL, [scan(each, f"rep{n}", group="tank") for n, each in enumerate(spectra)])
    return wine


def test_rose_in_a_thin_cuvette_gets_no_firm_verdict_until_its_path_is_confirmed():
    thin = scan(DEEP_ROSE**0.1)
    paths = (None, 10, 1)
    doubted, as_10, as_1 = judge(MODEL, [thin.given(path, None) for path in paths])
    assert (as_10.check.verdict, as_1.check.verdict) == ("blanc_de_noir", "rose")
    assert (doubted.check.verdict, doubted.clear_of_rose) == ("borderline", False)
    assert doubted.if_1mm.colour == pytest.approx(spectrum_to_lab(DEEP_ROSE))
    assert as_10.if_1mm is None


def test_no_reference_rose_passes_when_its_1_mm_scan_is_taken_for_10_mm(reference_wines):
    """The study's spectra are not public, so each wine gets a simulated one of its colour."""

    def spectrum_of(colour):
        fit = least_squares(lambda x: spectrum_to_lab(simulated_spectrum(*x)) - colour, [0.1] * 3)
        return simulated_spectrum(*fit.x)

    is_rose = reference_wines.labels == "rose"
    spectra = map(spectrum_of, reference_wines.values[is_rose])
    wines = judge(MODEL, [scan(spectrum**0.1) for spectrum in spectra])
    assert len(wines) == 38
    assert not any(wine.check.verdict in STYLES or wine.clear_of_rose for wine in wines)


def test_replicates_are_averaged_as_spectra_each_at_its_own_path():
    thin = scan(ROSE**0.1, group="Tank", path_mm=1, path_origin=Origin.NAME)
    (wine,) = judge(MODEL, [scan(PALE, group="tank"), thin])
    assert wine.check.colour == pytest.approx(spectrum_to_lab((PALE + ROSE) / 2))
    assert "Are they one wine?" in wine.warnings[0]
    assert wine.warnings[1] == "Replicates disagree: Blanc de noir, Rosé."


def test_outlier_is_marked_only_where_it_stands_apart():
    assert ["outlier" in r.status for r in wine_of(PALE, PALE**1.3, PALE**1.01).replicates] == [
        0,
        1,
        0,
    ]
    assert wine_of(PALE, PALE**1.02, PALE**1.01).warnings == ()
    assert not any("outlier" in r.status for r in wine_of(PALE, PALE**1.3, PALE**1.6).replicates)


def test_number_suffixes_make_replicates_only_when_asked():
    scans = [scan(PALE, name) for name in ("tank4_1", "tank4_2", "tank5_1", "lot 2024", "lot 2025")]
    assert len(judge(MODEL, scans)) == 5
    names = [wine.name for wine in judge(MODEL, group_by_suffix(scans))]
    assert names == ["tank4", "tank5_1", "lot 2024", "lot 2025"]


@pytest.mark.parametrize(
    ("spectrum", "warning"),
    [
        (np.ones(401), "It looks like a blank"),
        (PALE * 1.03, "Bad blank"),
        (PALE * 0.9, "Haze"),
        (simulated_spectrum(2, 3.5, 0.01), "Saturated"),
    ],
    ids=["blank", "bad blank", "haze", "saturation"],
)
def test_faulty_measurement_gets_its_warning(spectrum, warning):
    assert [each[: len(warning)] for each in wine_of(spectrum).warnings] == [warning]


def test_noisy_but_sound_wines_get_no_warning():
    noise = np.random.default_rng(0).normal(0, 0.004, 401)
    assert wine_of(PALE + noise).warnings == wine_of(ROSE + noise).warnings == ()


def test_short_scan_is_extended_with_its_end_values_and_says_so():
    (wine,) = judge(MODEL, [replace(scan(PALE), points=np.array([WAVELENGTHS, PALE])[:, 20:321])])
    assert (wine.spectrum[0], wine.spectrum[-1]) == (PALE[20], PALE[320])
    assert "400-700 nm" in wine.notes[0]


def test_a_tables_replicates_are_judged_together_wherever_their_rows_stand():
    rows = ["A_rep1,98.2,0.1,4.6", "B,93,6,9", "A_rep2,98.2,0.2,4.6", "C rep1,98,0,4"]
    rows += ["A_rep3,98.2,1.8,4.6", "C rep2,98,0,4.2"]
    table = Upload("t.csv", "\n".join(["name,L,a,b", *rows]).encode())
    a, b, c = judge(MODEL, read_colour_files([table]))
    assert [wine.name for wine in (a, b, c)] == ["A", "B", "C"]
    assert a.check.colour == pytest.approx((98.2, 0.7, 4.6))
    assert [(r.scan.source, "outlier" in r.status) for r in a.replicates][1:] == [
        ("t.csv, row 4", False),
        ("t.csv, row 6", True),
    ]
    assert (a.spread, b.spread, c.spread) == (pytest.approx(1.1), None, pytest.approx(0.1))
    assert (a.warnings[0][:15], b.warnings, c.warnings) == ("Outlier: A_rep3", (), ())
