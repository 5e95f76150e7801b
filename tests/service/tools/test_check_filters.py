"""Colour without a scan: four absorbances give an estimate, and three no verdict."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from data.lab import delta_e76
from data.spectra.colorimetry import absorbance, at, spectrum_to_lab
from data.spectra.examples import export
from data.spectra.files import read_scans
from data.spectra.filters import FILTER_NM, estimate_colour, method_error, reading_error
from data.spectra.labelled import read_labelled_wines
from data.spectra.simulated import simulated_spectrum, simulated_wines
from data.uploads import Upload
from models.colour import BLANC_DE_NOIR
from models.colour.estimates import check_within
from models.colour.style_model import sphere
from service import registry
from service.api.schemas import CheckReply
from service.tools.check import check, read_colours, typed_absorbances

SHEETS = Path(__file__).parents[2] / "cases" / "sheets"
NM = (450, 520, 570, 630)
TANK = (0.040, 0.017, 0.009, 0.004)
KEYS = [f"a{nm}" for nm in NM]


def checked(*texts, name="day.csv", **options):
    files = [each if isinstance(each, Upload) else Upload(name, each.encode()) for each in texts]
    return check(read_colours(files, **options))


def reply(*texts, **options):
    found = json.loads(b"".join(checked(*texts, **options).json()))
    CheckReply.model_validate(found)
    return found


def table(heading, values=TANK, above=""):
    header = ",".join(heading.format(nm) for nm in NM)
    return f"{above}Wine,{header}\nx,{','.join(map(str, values))}\n"


def colour(sample):
    return [sample[axis] for axis in "Lab"]


def published(values):
    """The method's own formulas, against its own white."""

    def xyz(t):
        x = 19.717 * t[0] + 1.884 * t[1] + 42.539 * t[2] + 32.474 * t[3] - 1.841
        y = 7.950 * t[0] + 34.764 * t[1] + 42.736 * t[2] + 15.759 * t[3] - 1.180
        return np.array([x, y, 103.518 * t[0] + 4.190 * t[1] + 0.251 * t[2] - 1.831 * t[3] + 0.818])

    x, y, z = np.cbrt(xyz(10 ** -np.array(values)) / xyz(np.ones(4)))
    return pytest.approx([116 * y - 16, 500 * (x - y), 200 * (y - z)], abs=0.005)


def misses(spectra):
    estimates = estimate_colour(absorbance(at(spectra, *FILTER_NM)))
    stated = method_error(estimates) + reading_error(10)
    return delta_e76(estimates, spectrum_to_lab(spectra)), stated


def test_no_absorbance_is_the_white():
    assert estimate_colour(np.zeros(6)).tolist() == [100, 0, 0]


def test_real_diluted_reds_are_estimated_within_one(outside_data):
    scans, _ = read_scans([Upload.from_path(outside_data / "diluted-red-wines.csv")])
    missed, stated = misses(np.array([scan.spectrum() for scan in scans]))
    assert len(missed) == 176
    assert np.percentile(missed, 95) <= 1.0
    assert (missed <= stated).mean() >= 0.95


def test_the_stated_error_covers_simulated_pale_wines():
    missed, stated = misses(simulated_wines(seed=7).spectra)
    assert (missed <= stated).mean() >= 0.95


def test_a_sheet_of_four_absorbances_is_judged_as_an_estimate():
    clear, pink = reply(Upload.from_path(SHEETS / "mscv.csv"))["samples"]
    assert colour(clear) == published(TANK)
    assert (clear["estimated"], clear["clear_of_rose"], pink["verdict"]) == (True, True, "rose")
    assert [clear[key] for key in ("a420", "a520", "a620", "shade")] == [None, 0.017, None, None]
    assert f"error of ΔE*ab {clear['estimate_error']:.2f}" in clear["warnings"][0]
    assert "needs a scan" in pink["warnings"][0]


FRACTIONS = [10**-each for each in TANK]
PERCENTS = [100 * each for each in FRACTIONS]
HALVES = [each / 2 for each in TANK]


@pytest.mark.parametrize(
    "text",
    [
        *map(table, ["A{}", "E{}", "OD {}", "DO{}", "Abs {} nm", "{} nm", "{}", "a_{} (AU)"]),
        *map(table, ["Absorbance at {}nm", "Extinktion bei {} nm", "{} nm [Abs]"]),
        *(table(heading, FRACTIONS) for heading in ("T{}", "{} nm")),
        *(table(heading, PERCENTS) for heading in ("T{}", "%T {}", "T{} (%)", "{} nm")),
        table("{} nm", PERCENTS, "Mode,%T\n\n"),
        table("A{} (5 mm)", HALVES),
        table("A{}", HALVES, "Path length: 0.5 cm\n"),
        table("A{}", HALVES).replace("Wine,", "Wine,Path (mm),").replace("x,", "x,5,"),
        table("A{}", HALVES).replace("x,", "x 5mm,"),
        table("A{}").replace("\nx", "\n,[AU],[AU],[AU],[AU]\nx"),
        "Parameter;Result\n" + "".join(f"E {nm} nm;{a}\n" for nm, a in zip(NM, TANK, strict=True)),
    ],
)
def test_any_heading_quantity_and_path_give_the_same_colour(text):
    found = reply(text)
    assert found["errors"] == []
    assert colour(found["samples"][0]) == published(TANK)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table("A{}", PERCENTS), "absorbance or transmittance"),
        (table("A{}", FRACTIONS), "absorbance or transmittance"),
        (table("T{}"), "absorbance or transmittance"),
        (table("%T {}", FRACTIONS), "absorbance or transmittance"),
        (table("{} nm", PERCENTS, "Mode,Reflectance\n"), "holds reflectance"),
        (table("A{}", [0.04, 0.02, "", 0.004]), "only A450, A520, A630"),
        (table("A{}").replace("Wine,", "Wine,Path,").replace("x,", "x,1,"), "is unclear"),
        (table("Tank {}"), "neither a scan"),
        (table("A{}") + "y,0.04,0.02,0.01,0\n" * 2000, "2,000"),
    ],
    ids=lambda each: each[:30],
)
def test_what_could_be_misread_is_refused(text, cause):
    found = reply(text)
    assert found["samples"] == []
    assert cause in found["errors"][0]["message"]


def test_a_thin_cuvette_is_honoured_and_widens_the_error():
    (thin,) = reply(table("A{}", HALVES), path_mm=5)["samples"]
    assert colour(thin) == published(TANK)
    assert thin["estimate_error"] > reply(table("A{}"))["samples"][0]["estimate_error"]


def test_a_rose_in_an_unstated_thin_cuvette_is_not_clear():
    (sample,) = reply(table("A{}", [0.011, 0.009, 0.004, 0.001]))["samples"]
    assert (sample["label"], sample["clear_of_rose"]) == ("Confirm the path", False)


def test_a_colour_that_is_clear_by_less_than_its_error_needs_a_scan(client):
    (estimate,) = reply(table("A{}", [0.05, 0.03, 0.017, 0.007]))["samples"]
    sample = dict(zip("Lab", colour(estimate), strict=True))
    assert client.post("/api/v1/check", json={"samples": [sample]}).json["samples"][0]["margin"] > 0
    assert (estimate["verdict"], estimate["label"]) == ("borderline", "Needs a scan")
    assert (estimate["clear_of_rose"], estimate["margin"], estimate["advice"]) == (
        False,
        None,
        None,
    )


@given(st.floats(0.03, 0.25), st.floats(0, 0.1), st.floats(0, 0.01), st.sampled_from([5, 10, 20]))
def test_margin_and_advice_hold_across_the_error(browning, pink, haze, path):
    model = registry.active(BLANC_DE_NOIR).model
    values = absorbance(at(simulated_spectrum(browning, pink, haze), *NM)) * path / 10
    wines = check(typed_absorbances(values.tolist(), path)).wines
    centre, aim, margin = wines.checks.colours, wines.safeties.aims.round(2), wines.safeties.margins
    assert np.isfinite(margin[0]) == wines.clear_of_rose[0]
    if wines.clear_of_rose[0]:
        assert model.clear_of_rose(centre + (wines.errors + margin) * sphere(200)).all()
    if np.isfinite(aim).all():
        error = np.ceil(100 * (method_error(aim) + reading_error(path))) / 100
        assert check_within(model, aim, error).clear_of_rose[0]
        assert aim[0, 0] >= centre[0, 0].round(2)
        assert aim[0, 1] < centre[0, 1]


@pytest.mark.parametrize("sheet", ["glories.csv", "winescan.csv"])
def test_three_absorbances_are_answered_without_a_verdict(sheet):
    found = reply(Upload.from_path(SHEETS / sheet))
    sample = found["samples"][0]
    assert found["errors"] == []
    assert [sample[key] for key in ("a420", "a520", "a620", "intensity", "shade")] == pytest.approx(
        [0.064, 0.017, 0.004, 0.085, 0.064 / 0.017]
    )
    assert {sample[key] for key in ("L", "verdict", "leaning", "margin", "advice")} == {None}
    assert (sample["clear_of_rose"], sample["estimated"]) == (False, False)
    assert "do not fix a pale wine's L*a*b*" in sample["warnings"][0]


def test_measured_lab_goes_before_absorbances():
    text = "Wine,L*,a*,b*,A420,A450,A520,A570,A620,A630\n"
    text += "x,92.5,5.1,9.3,0.064,0.04,0.017,0.009,0.004,0.004\n"
    measured, estimated = reply(text + "y,,,,,0.04,0.017,0.009,,0.004\n")["samples"]
    assert (colour(measured), measured["estimated"]) == ([92.5, 5.1, 9.3], False)
    assert (measured["intensity"], estimated["estimated"]) == (pytest.approx(0.085), True)


def test_a_scan_gives_its_three_absorbances():
    spectrum = simulated_spectrum(0.074, 0.012, 0.004)
    (sample,) = reply(export("x_2mm", spectrum, 2, 0))["samples"]
    expected = -np.log10(spectrum[[40, 140, 240]])
    assert [sample[f"a{nm}"] for nm in (420, 520, 620)] == pytest.approx(expected, abs=1e-4)
    assert (sample["estimated"], sample["estimate_error"]) == (False, None)


def test_json_samples_of_every_kind_keep_their_order(client):
    samples = [
        dict(zip(KEYS, HALVES, strict=True)),
        {"L": 98.2, "a": 0.1, "b": 4.6},
        {"A420": 0.064, "a520": "0,017", "A620": 0.004, "path_mm": 10},
        {"L": 98.2, "a": 0.1},
    ]
    found = client.post("/api/v1/check?path_mm=5", json={"samples": samples}).json
    CheckReply.model_validate(found)
    estimated, measured, three = found["samples"]
    assert colour(estimated) == published(TANK)
    assert (measured["verdict"], three["intensity"]) == ("blanc_de_noir", pytest.approx(0.085))
    assert [each["message"] for each in found["errors"]] == ["b* is missing."]


def test_replicates_of_every_kind_are_one_wine():
    text = "Wine,A420,A450,A520,A570,A620,A630\nx rep1,,0.04,0.017,0.009,,0.004\n"
    text += "x rep2,0.064,,0.017,,0.004,\ny rep1,0.06,,0.02,,0,\ny rep2,0.08,,0.02,,0,\n"
    x, y = reply(text)["samples"]
    assert (colour(x), x["estimated"], x["a420"]) == (published(TANK), True, 0.064)
    assert (y["verdict"], y["intensity"]) == (None, pytest.approx(0.09))
    assert b"".join(checked(text).export("pdf")).startswith(b"%PDF")


def test_reports_mark_estimates_and_count_only_verdicts():
    result = checked(*(Upload.from_path(SHEETS / each) for each in ("mscv.csv", "glories.csv")))
    summary, *_ = PdfReader(io.BytesIO(b"".join(result.export("pdf")))).pages
    assert "1 of 2 wines is clear" in summary.extract_text()
    assert "estimated from four absorbances" in summary.extract_text()
    rows = list(csv.DictReader(io.StringIO(b"".join(result.export("csv")).decode("utf-8-sig"))))
    assert [row["Clear of rosé"] for row in rows] == ["yes", "no", "", ""]
    for form in ("csv", "xlsx"):
        again = checked(Upload(f"report.{form}", b"".join(result.export(form))))
        assert [(w.status, w.error) for w in again.wines] == [
            (w.status, w.error) for w in result.wines
        ]


def test_an_estimate_never_trains_a_model():
    sheet = table("A{}").replace("Wine,", "Wine,style,").replace("x,", "x,white,")
    report = "Wine,style,L*,a*,b*,Error of estimate (ΔE*ab)\nx,white,99,0,4,0.9\n"
    wines, problems = read_labelled_wines(
        [Upload("a.csv", each.encode()) for each in (sheet, report)]
    )
    assert (len(wines.names), [p.message.code for p in problems]) == (0, ["labelled.estimated"] * 2)
