"""A lab's day: dilutions, blanks, controls, targets, cuvettes, and wines of any colour."""

import csv
import io
import json
from pathlib import Path

import colour
import numpy as np
import pytest

from data.errors import InputError
from data.lab import Lab
from data.spectra.colorimetry import WAVELENGTHS
from data.spectra.dilution import named_dilution, parse_dilution
from data.spectra.examples import export
from data.spectra.roles import Role
from data.spectra.scan import PATH, Quantity, Scan
from data.spectra.scans import Scans
from data.spectra.simulated import simulated_spectrum, simulated_wines
from data.uploads import Upload
from models.colour.batch.references import Standard
from service.tools.check import check, check_day, read_colours
from service.tools.measured import of_batch

DAY = Path(__file__).parents[2] / "cases/lab-day"
PALE, RED = simulated_spectrum(0.07, 0.008, 0.004), simulated_spectrum(2, 4.5, 0.05)
SALMON = simulated_spectrum(0.503, 0.1496, 0.0117)
BLANK = {"Blank": Role.BLANK}
QC = Lab(97.5, 1.6, 4.6)


def day():
    return [Upload.from_path(path) for path in sorted(DAY.iterdir())]


def scanned(name, absorbances, above="", step=1):
    rows = zip(WAVELENGTHS[::step], np.broadcast_to(absorbances, 401)[::step], strict=True)
    lines = "\n".join(f"{nm:g};{value:.6f}" for nm, value in rows)
    return Upload(f"{name}.csv", f"{above}\nnm;Abs\n{lines}".encode())


def reply(files, *settings, **named):
    return json.loads(b"".join(check_day(read_colours(files), *settings, **named).json()))


def table(text):
    return Upload("day.csv", text.encode())


def absorbed(name):
    lines = (DAY / name).read_text().replace(",", ".").splitlines()
    return np.array([line.split(";") for line in lines if line[0].isdigit()], dtype=float).T


@pytest.mark.filterwarnings("ignore::colour.utilities.ColourRuntimeWarning")
def test_the_day_agrees_with_colour_science_and_with_sums_by_hand():
    samples = reply(day(), BLANK, target="27-0005_ClientC_Riesling")["samples"]
    observer = colour.MSDS_CMFS["CIE 1964 10 Degree Standard Observer"]
    shape, (nm, blank) = colour.SpectralShape(380, 780, 1), absorbed("Blank.csv")

    def xyz(transmittance):
        spectrum = colour.SpectralDistribution(transmittance, nm).interpolate(shape)
        light = colour.SDS_ILLUMINANTS["D65"]
        return colour.sd_to_XYZ(spectrum, observer, light, method="Integration", shape=shape) / 100

    colours = []
    for sample, factor in zip(samples, (1, 10, 10, 10, 1, 10), strict=True):
        own = (absorbed(f"{sample['name']}.csv")[1] - blank) * factor
        colours.append(colour.XYZ_to_Lab(xyz(10**-own), colour.XYZ_to_xy(xyz(np.ones(len(nm))))))
        assert [sample[axis] for axis in "Lab"] == pytest.approx(colours[-1], abs=0.05)
        three = own[np.isin(nm, (420, 520, 620))]
        assert [sample[f"a{at}"] for at in (420, 520, 620)] == pytest.approx(three, abs=1e-6)
        assert sample["intensity"] == pytest.approx(three.sum())
        assert sample["shade"] == pytest.approx(three[0] / three[1])
    distances = colour.delta_E(colours, colours[4], method="CIE 1976")
    assert [each["to_target"] for each in samples] == pytest.approx(distances, abs=0.05)
    assert round(samples[-1]["intensity"], 1) == 8.3


def test_a_mixed_day_counts_only_the_wines_that_the_question_concerns():
    checked = check_day(read_colours(day()), BLANK)
    assert checked.headline == "1 of 3 pale or pink wines is clear of rosé"
    assert not check_day(read_colours(day())).wines.in_doubt.any()
    red = checked[2]
    assert (red.headline, red.check.verdict, red.alerts) == ("Red in colour", "out_of_range", [])
    assert check(read_colours([export("red_1mm", RED, 1, 0)])).headline == "The colour of 1 wine"


def test_a_pink_beyond_the_models_range_still_counts_as_not_clear():
    checked = check(read_colours([export("a_10mm", SALMON, 10, 0), export("b_10mm", PALE, 10, 0)]))
    assert (checked[0].status, checked.headline) == ("Deep salmon", "1 of 2 wines is clear of rosé")


@pytest.mark.parametrize(
    ("typed", "factor"),
    [
        ("10", 10),
        ("1:10", 10),
        ("1+9", 10),
        ("1 zu 10", 10),
        ("x10", 10),
        ("10-fach", 10),
        ("2,5", 2.5),
        ("1+1", 2),
        ("2:10", 5),
        ("1/20", 20),
        ("1:10 in water", 10),
        ("none", 1),
    ],
)
def test_a_dilution_is_the_final_volume_over_the_wines(typed, factor):
    assert parse_dilution(typed) == factor


@pytest.mark.parametrize("typed", ["1:1", "0.1", "10:1", "0", "0:5", "lots", "", "10 %", "5000"])
def test_an_unclear_dilution_is_refused(typed):
    with pytest.raises(InputError, match="no clear dilution"):
        parse_dilution(typed)


def test_a_name_gives_a_dilution_only_where_it_cannot_be_a_blend_or_a_number():
    tenfold = ["red_1zu10", "red 1in10", "red x10 dil", "red 1:10", "red_1+9", "red_dil10"]
    tenfold += ["Rot verd. 1:10_1mm", "red_10x_diluted", "red_1zu10_rep2", "red_DF10"]
    others = ["Tank 1+4", "Blend 1:5", "Cuvée 1zu3", "Verdejo 10", "x10", "run 11:10", "1in10mm"]
    others += ["Tank 1 in 2", "Verdicchio_2", "Tank 12 diluted", "Petit Verdot 5", "lot 1/10"]
    assert {name: named_dilution(name) for name in tenfold} == dict.fromkeys(tenfold, 10)
    assert {name: named_dilution(name) for name in others} == dict.fromkeys(others)


@pytest.mark.parametrize(
    "line", ["Dilution: 20", "Verdünnung 1:20", "Dilution factor;20", "# Verdünnung;1+19", "DF=20"]
)
def test_a_diluted_wine_gives_the_figures_of_the_wine(line):
    dark = -np.log10(RED) * 3
    (wine,) = check_day(read_colours([scanned("red", dark / 20, line)]), dilution=5).wines
    assert wine.values["a520"] == pytest.approx(dark[140], abs=1e-3)
    assert dark[140] > 10
    assert any("20-fold" in note and "can shift" in note for note in wine.notes)


def test_each_spectrum_of_a_sheet_has_its_own_dilution():
    heading = ",".join(f"{nm:g}" for nm in WAVELENGTHS)
    cells = ",".join(f"{value:.5f}" for value in -np.log10(PALE))
    across = table(f"Sample,Dilution,{heading}\nOne,1,{cells}\nTwo,1:5,{cells}")
    rows = (f"{nm:g},{a:.5f},{a:.5f}" for nm, a in zip(WAVELENGTHS, -np.log10(PALE), strict=True))
    down = table("\n".join(["nm,One,Two", "Dilution,1,5", *rows]))
    for file in (across, down):
        scans = read_colours([file])
        assert dict(zip(scans.names, scans.dilutions, strict=True)) == {"One": 1, "Two": 5}


def test_filters_are_multiplied_but_a_diluted_colour_gets_no_verdict():
    text = "Name,A420,A520,A620,L*,a*,b*,Dilution\nRed,0.3,0.4,0.1,,,,1:10\nPink,,,,98.2,0,4.6,5"
    red, pink = reply([table(text)])["samples"]
    assert (red["intensity"], red["dilution"]) == (pytest.approx(8), 10)
    assert (pink["clear_of_rose"], pink["margin"], pink["dilution"]) == (False, None, None)
    assert "cannot be corrected" in pink["warnings"][0]


def test_a_report_that_is_read_again_is_not_diluted_twice():
    first = check_day(read_colours(day()), BLANK)
    text = b"".join(first.export("csv"))
    rows = list(csv.DictReader(io.StringIO(text.decode("utf-8-sig"))))
    assert [(r["Role"], float(r["Dilution applied"]), r["Blank subtracted"]) for r in rows[5:]] == [
        ("Sample", 10, "yes"),
        ("Blank", 1, "no"),
        ("Control", 1, "yes"),
    ]
    again = check_day(read_colours([Upload("report.csv", text)]))
    assert [wine.status for wine in again.wines] == [wine.status for wine in first.wines]
    assert again[5].values["intensity"] == pytest.approx(8.27, abs=0.01)


def test_names_suggest_roles_but_no_wine_is_taken_for_a_blank_or_control():
    wines = ["Blanc de Noir", "Blank de Noir", "Riesling blank", "Control", "Tank 4 Kontrolle"]
    files = [scanned(name, -np.log10(PALE)) for name in (*wines, "QC 2", "Kontrollprobe")]
    files += [scanned(name, 0.01) for name in ("Blank_1mm", "27-0009_Lab_Blindwert", "H2O")]
    found = reply(files)
    assert [each["name"] for each in found["samples"]] == wines
    assert [each["confirmed"] for each in found["blanks"]] == [False] * 3
    assert [each["passed"] for each in found["controls"]] == [None] * 2
    assert found["samples"][0]["a420"] == pytest.approx(-np.log10(PALE[40]), abs=1e-5)
    assert len(reply(files, {"QC 2": Role.SAMPLE})["samples"]) == len(wines) + 1
    assert len(check(read_colours(files)).wines) == len(files)


def test_blanks_in_the_scans_own_cuvette_come_first_on_any_grid_and_are_not_scaled():
    wine = -np.log10(PALE)
    files = [scanned("a_1mm", wine / 10 + 0.03), scanned("b_10mm", wine + 0.011)]
    files += [scanned("c_5mm", wine / 2 + 0.052 / 3), scanned("x_1mm", 0.03, step=5)]
    files += [scanned("y", 0.010, step=2), scanned("z", 0.012)]
    samples = reply(files, dict.fromkeys(["x_1mm.csv", "y", "z"], Role.BLANK))["samples"]
    assert [each["a420"] for each in samples] == pytest.approx([wine[40]] * 3, abs=1e-4)
    said = [" ".join(each["warnings"]) for each in samples]
    assert ["another cuvette" in each for each in said] == [False, False, True]
    assert ["blanks differ" in each for each in said] == [False, False, True]


def test_a_blank_serves_filters_but_not_a_colour_and_a_coloured_one_is_doubted():
    text = "Name,A420,A520,A620,L*,a*,b*\nRed,0.31,0.41,0.11,,,\nPale,,,,98.2,0,4.6"
    red, pale = reply([table(text), scanned("Blank", 0.01)], BLANK)["samples"]
    assert (red["intensity"], pale["blank_subtracted"]) == (pytest.approx(0.8), False)
    assert "not subtracted" in pale["warnings"][0]
    (wine,) = reply([export("red_1mm", RED, 1, 0), export("Blank", PALE, 10, 0)], BLANK)["samples"]
    assert "colour of its own" in wine["warnings"][0]


def test_a_failed_control_is_in_the_headline_the_method_and_every_wine():
    passed = check_day(read_colours(day()), BLANK, Standard(QC, 0.5))
    failed = check_day(read_colours(day()), None, Standard(QC, 0.5))
    assert not passed.alarms()
    assert "Control" not in passed.headline
    assert failed.headline.startswith("Control failed")
    assert "1.02" in str(failed.alarms()[0])
    assert all("control of this batch failed" in wine.warnings[0] for wine in failed.wines)
    assert "FAILED" in " ".join(map(str, failed.method().values()))
    with pytest.raises(InputError, match="control of this batch failed"):
        of_batch(failed)


def test_the_target_is_named_only_to_its_own_client():
    text = "Name,Client,L*,a*,b*\nSecret,Ott,98,0,4\nCask,Ott,98,3,8\nTank,Keller,98,0,5"
    _, cask, tank = reply([table(text)], target="secret")["samples"]
    assert (cask["to_target"], tank["to_target"]) == (5, 1)
    assert "Secret" in str(cask["warnings"])
    assert "Secret" not in str(tank)


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"target": "Merlot"}, "is called “Merlot”"),
        ({"roles": {"blnak.csv": Role.BLANK}}, "is called “blnak.csv”"),
        ({"roles": {"QC-Kontrolle": Role.SAMPLE}, "standard": Standard(QC)}, "no scan is a"),
    ],
)
def test_a_setting_that_would_do_nothing_is_refused(settings, why):
    with pytest.raises(InputError, match=why):
        check_day(read_colours(day()), **settings)


def test_a_deep_rose_or_a_pale_wine_in_1_mm_has_its_cuvette_doubted():
    salmon, pale = check(read_colours([export("a", SALMON, 1, 0), export("b", PALE, 1, 0)])).wines
    assert salmon.if_1mm.colour == pytest.approx((87.7, 10.4, 24.1), abs=0.05)
    assert (salmon.check.verdict, salmon.clear_of_rose) == ("borderline", False)
    assert "1 mm cuvette is a likely cause" in pale.meaning
    assert "blank" not in str(pale.alerts)


def test_the_share_of_simulated_wines_whose_cuvette_is_doubted():
    wines = simulated_wines((500, 500, 500), seed=7)

    def doubted(mm):
        points = (np.array([WAVELENGTHS, each ** (mm / 10)]) for each in wines.spectra)
        scans = Scans.of(Scan("f", "w", each, quantity=Quantity.FRACTION) for each in points)
        return check(scans).wines.in_doubt.reshape(3, -1).mean(axis=1).round(2).tolist()

    assert (doubted(10), doubted(1)) == ([0, 0.17, 0], [1, 1, 0.99])


def test_a_path_may_be_typed_in_centimetres():
    assert [PATH.parse(each) for each in ("1 cm", "0,1cm", "2 mm", "5")] == [10, 1, 2, 5]


def test_the_command_and_the_api_take_the_same_settings(client, command):
    held = ["--control-target", 97.5, 1.6, 4.6, "--control-tolerance", "0,5"]
    target = "27-0001_ClientA_BdN"
    settings = ["--blank", DAY / "Blank.csv", *held, "--target", target, "--path-mm", "1cm"]
    printed = command("check", DAY, *settings, "--json")
    found = json.loads(printed.stdout)
    assert (printed.returncode, len(found["samples"]), len(found["blanks"])) == (0, 6, 1)
    options = {"control_target": "97.5 1.6 4.6", "control_tolerance": "0.5", "path_mm": "1 cm"}
    for uploaded in (False, True):
        files = {each.name: (io.BytesIO(each.content), each.name) for each in day()}
        blank = files.pop("Blank.csv") if uploaded else "Blank.csv"
        form = options | {"files": list(files.values()), "blank": blank, "target": target}
        assert client.post("/api/v1/check", data=form).json == found
    failed = command("check", DAY, *held, "--dilution", "1+1")
    assert (failed.returncode, "FAILED" in failed.stderr) == (1, True)
    assert "Diluted 2-fold" in failed.stdout
    assert "Diluted 10-fold" in failed.stdout
    by_name = command("check", DAY, "--blank", "Blank", *settings[2:], "--json")
    assert (by_name.returncode, by_name.stdout) == (0, printed.stdout)
    assert command("check", DAY, "--blank", DAY / "none.csv").returncode != 0


def test_a_dilution_for_all_leaves_the_blank_and_the_control_alone():
    plain, diluted = (reply(day(), BLANK, Standard(QC), dilution=each) for each in (None, 2))
    assert (diluted["blanks"], diluted["controls"]) == (plain["blanks"], plain["controls"])
    assert {each["dilution"] for each in diluted["samples"]} >= {2}


def test_a_client_above_a_table_is_each_rows_unless_another_is_named_below():
    text = "Client: Ott\nDate;13.11.2026\nName;L*;a*;b*\nA;98;0;4\nB;97;1;4\nC;97;x;4\n"
    scans = read_colours([table(text)])
    found = {*scans.details, scans.problems[0].details}
    assert [(each.client, each.date) for each in found] == [("Ott", "13.11.2026")]
    two = read_colours([table(f"{text}Client: Roth\nName;L*;a*;b*\nD;98;0;4\n")])
    assert {each.client for each in two.details} == {""}
