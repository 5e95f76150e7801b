"""Each layout is written here with a known wine in it, which must come back with its colour."""

import csv
import io
import struct
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.errors import InputError
from data.lab import delta_e76
from data.spectra.colorimetry import WAVELENGTHS, spectrum_to_lab
from data.spectra.examples import zipped
from data.spectra.files import read_scans
from data.spectra.scan import Origin, Quantity
from data.spectra.simulated import simulated_spectrum
from data.spectra.trace import number
from data.uploads import Upload

WINES = simulated_spectrum(np.array([[0.07], [0.2]]), np.array([[0.012], [0.1]]), 0.004)
COLOURS = spectrum_to_lab(WINES)
NM = range(380, 781, 5)


def values(nm):
    """The first wine as a, p and f (absorbance, percent, fraction), and the second in capitals."""
    f, other = (np.interp(nm, WAVELENGTHS, wine) for wine in WINES)
    numbers = {"a": -np.log10(f), "p": 100 * f, "f": f, "A": -np.log10(other), "P": 100 * other}
    lamp = 200 + 9 * (nm - 380)
    numbers |= {"lamp": lamp, "counts": lamp * f}
    return {"x": f"{nm:g}", "i": round(nm - 380)} | {k: f"{v:.5f}" for k, v in numbers.items()}


def down(pattern, nm=NM):
    return "".join(pattern.format(**values(each)) + "\n" for each in nm)


def across(pattern, nm=NM):
    return down(pattern, nm).replace("\n", "") + "\n"


def commas(text):
    return text.replace(".", ",")


def read(text, name="tank.csv"):
    return read_scans([Upload(name, text if isinstance(text, bytes) else text.encode())])


def assert_wines(scans, count):
    colours = spectrum_to_lab(np.array([scan.spectrum() for scan in scans]))
    assert len(colours) == count
    assert delta_e76(colours, COLOURS[:count]).max() < 0.05


JCAMP = (
    "##TITLE=tank\n##JCAMP-DX=4.24\n##DATA TYPE=UV/VIS SPECTRUM\n##XUNITS=NANOMETERS\n"
    "##YUNITS=ABSORBANCE\n##XFACTOR=1.0\n##YFACTOR=1.0\n##FIRSTX=380.0\n##LASTX=780.0\n"
    "##NPOINTS=81\n##XYDATA=(X++(Y..Y))\n" + down("{x} {a}") + "##END=\n"
)
ONE_WINE = {
    "bare absorbance": down("{x},{a}"),
    "bare fraction": down("{x}\t{f}"),
    "bare percent, descending": down("{x};{p}", NM[::-1]),
    "spaces and decimal commas": commas(down("  {x}.0   {a}")),
    "spaces with a heading": "Wavelength (nm) Transmittance (%)\n" + down("{x} {p}"),
    "fine steps": "nm,%T\n" + down("{x},{p}", np.arange(350, 800, 0.37)),
    "JASCO": "TITLE,\nXUNITS,NANOMETERS\nYUNITS,TRANSMITTANCE\nFIRSTX,780.0\nLASTX,380.0\n"
    "NPOINTS,81\nXYDATA\n" + down("{x},{p}", NM[::-1]) + "\n[Comments]\nSample name,x\n",
    "Shimadzu LabSolutions": '"[Summary]"\n"File Name:","C:\\a.vspd"\n"Type of Measuring Mode:",'
    '"Absorbance"\n"Slit Width:","2.0 nm"\n\n"Wavelength nm.","RawData"\n' + down("{x},{a}"),
    "Shimadzu percent": '"tank - RawData"\n"Wavelength nm.","T%"\n' + down("{x},{p}"),
    "Agilent 8453": '"Wavelength (nm)","Absorbance (AU)","Std.Dev."\n' + down("{x},{a},0.0001"),
    "PerkinElmer": "PE UV  SUBTECH SPECTRUM ASCII PEDS 4.00\n-1\n380.000\n#HDR\n-1\n#GR\nnm\nA\n"
    "1.0\n780.0\n-5.0\n81\n#DATA\n" + down("{x}\t{a}", NM[::-1]),
    "Thermo duplicate columns": "Mode\tABS\t\n\nwavelength(nm) \t ABS \t %T\n"
    + down("{x}\t{a}\t{p}"),
    "OceanView": "Data from Transmission_1.txt Node\n\nIntegration Time (sec): 1.0E-2\nElectric "
    "dark correction enabled: true\nXAxis mode: Wavelengths\nNumber of Pixels in Spectrum: 81\n"
    ">>>>>Begin Spectral Data<<<<<\n" + down("{x}\t{p}"),
    "SpectraSuite": "SpectraSuite Data File\n++++++++\nDark Spectrum Present: Yes\nReference "
    "Spectrum Present: Yes\n>>>>>Begin Processed Spectral Data<<<<<\n"
    + commas(down("{x}.00\t{a}"))
    + ">>>>>End Processed Spectral Data<<<<<\n",
    "Ocean Jaz": "Jaz Absorbance Data File\n>>>>>Begin Processed Spectral Data<<<<<\n"
    "W\tD\tR\tS\tP\n" + down("{x}\t1.5\t{lamp}\t{counts}\t{a}"),
    "OceanView time series": "XAxis mode: Wavelengths\n>>>>>Begin Spectral Data<<<<<\n\t"
    + across("\t{x}")
    + "2026-01-05 10:00:01.5\t1767607201"
    + across("\t{p}"),
    "AvaSoft": "Integration time [ms]: 6.00\nWave ;Sample ;Dark ;Reference;Transmittance\n"
    "[nm] ;[counts] ;[counts] ;[counts] ;[%]\n\n" + down("{x};{counts};1.5;{lamp};{p}"),
    "AvaSoft 7": "Wave;Dark;Ref;Sample;Absorbance\n[nm];[counts];[counts];[counts];[A.U]\n"
    + down("{x};1.5;{lamp};{counts};{a}"),
    "pixel numbers first": "Pixel,Wavelength,Absorbance\n" + down("{i},{x},{a}", range(380, 781)),
    "wavelengths last": "Abs,nm\n" + down("{a},{x}"),
    "units in the cells": "Wavelength,Value\n" + down("{x} nm,{p}%"),
    "units on their own row": "Wavelength,Transmittance\n(nm),(%)\n" + down("{x},{p}"),
    "German": "Wellenlänge [nm];Extinktion\n" + commas(down("{x};{a}")),
    "mAU": "nm,mAU\n" + down("{x},{a}e3"),
    "a peak list below": "nm,Abs\n" + down("{x},{a}") + "\nPeaks\n520,0.1\n420,0.2\n281,3.0\n",
    "a heading on each page": "nm,Abs\n"
    + down("{x},{a}", NM[:40])
    + "\nnm,Abs\n"
    + down("{x},{a}", NM[40:]),
    "each line in one cell": '"nm;Abs"\n' + commas(down('"{x};{a}"')),
    "settings that sound like counts": "Scan count: 3\nLamp energy: 5\n" + down("{x},{a}"),
    "JCAMP-DX": JCAMP,
    "JCAMP-DX with decimal commas": commas(JCAMP).replace("Y,,Y", "Y..Y"),
}
TWO_WINES = {
    "columns": "nm,first,second\n" + down("{x},{a},{A}"),
    "columns with units": "Wavelength (nm);first (%T);second (Abs)\n" + down("{x};{p};{A}"),
    "columns between spaces": "Wavelength (nm)  first  second\n" + down("{x} {a} {A}"),
    "names over units": ",first,second\nnm,Abs,Abs\n" + down("{x},{a},{A}"),
    "settings below names": "Sample,first,second\nOperator,AB,AB\nMode,%T,%T\n"
    + down("{x},{p},{P}"),
    "Cary pairs": "first,,second,,\nWavelength (nm),Abs,Wavelength (nm),%T,\n"
    + down("{x},{a},{x},{P},"),
    "stacked": "first\n1/5/2026 1:23 PM\nnm\tAbs\n" + down("{x}\t{a}")
    + "\n\nsecond\n1/5/2026 1:24 PM\nnm\t%T\n" + down("{x}\t{P}"),
    "stacked with keys": '"Mode","Absorbance"\n\n"ID#",first\n"Wavelength","Abs"\n'
    + down("{x},{a}")
    + '\n"ID#",second\n"Wavelength","Abs"\n' + down("{x},{A}"),
    "long": "sample,wavelength,absorbance\n" + down("first,{x},{a}") + down("second,{x},{A}"),
    "long by wavelength": "nm,sample,absorbance\n" + down("{x},first,{a}\n{x},second,{A}"),
    "rows": "Sample" + across(",{x}") + "first" + across(",{p}") + "second" + across(",{P}"),
    "rows after a time": "Time,Sample" + across(",{x}") + "10:01,first" + across(",{p}")
    + "10:02,second" + across(",{P}"),
    "rows with prefixes": "Date;Wine" + across(";A{x}") + "5.1.26;first" + across(";{a}")
    + "5.1.26;second" + across(";{A}"),
    "rows beside their colour": "Name,L*,a*,b*" + across(",{x}nm") + "first,1,2,3" + across(",{p}")
    + "second,1,2,3" + across(",{P}"),
}  # fmt: skip
REFUSED = {
    "reflectance": [
        "nm,%R\n" + down("{x},{p}"),
        "nm;R\n" + down("{x};{f}"),
        "Mode: Reflectance\nnm,%\n" + down("{x},{p}"),
        "Data from Reflection_3.txt Node\n" + down("{x}\t{p}"),
    ],
    "fluorescence": [
        "DATA TYPE\tFLUORESCENCE SPECTRUM\nYUNITS\tINTENSITY\nXYDATA\n" + down("{x}\t{p}"),
        "nm,Emission\n" + down("{x},{p}"),
    ],
    "raw counts": [
        "nm,Intensity (a.u.)\n" + down("{x},{p}"),
        down("{x},{counts}"),
        "Wave;Sample\n[nm];[counts]\n" + down("{x};{p}"),
    ],
    "covers 450-780 nm": ["nm,Abs\n" + down("{x},{a}", NM[14:])],
    "only 3 wavelengths": ["nm,Abs\n420,0.1\n450,0.05\n480,0.02\n"],
    "no readings between 475 and 530 nm": ["nm,Abs\n" + down("{x},{a}", [*NM[:20], *NM[30:]])],
    "not against wavelength": ["cm-1,%T\n" + down("{x},{p}"), JCAMP.replace("NANOMETERS", "1/CM")],
    "commas both": ["nm,Abs\n" + commas(down("{x}.00,{a}"))],
    "mixes several scans": ["nm,Abs\n" + down("{x},{a}\n{x},{A}")],
    "declares 81 points": [JCAMP.replace(down("{x} {a}", NM[50:60]), "")],
    "neither a scan": ['"', "Dear colleague,\nthe scans follow.\n"],
    "is empty": ["", " \n\n"],
}


@pytest.mark.parametrize("layout", ONE_WINE)
def test_one_spectrum_is_found_in_any_layout(layout):
    scans, problems = read(ONE_WINE[layout])
    assert problems == []
    assert_wines(scans, 1)


@pytest.mark.parametrize("layout", TWO_WINES)
def test_several_spectra_keep_their_names_and_quantities(layout):
    scans, problems = read(TWO_WINES[layout])
    assert ([scan.name for scan in scans], problems) == (["first", "second"], [])
    assert_wines(scans, 2)


@pytest.mark.parametrize(
    ("cause", "text"), [(c, t) for c, ts in REFUSED.items() for t in ts], ids=lambda each: each[:20]
)
def test_what_gives_no_colour_is_refused_by_name(cause, text):
    scans, (problem,) = read(text)
    assert scans == []
    assert cause in str(problem.message)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_names_survive_any_encoding(encoding):
    scans, _ = read(("nm;Rosé Müller;Weißherbst\n" + down("{x};{a};{A}")).encode(encoding))
    assert [scan.name for scan in scans] == ["Rosé Müller", "Weißherbst"]


def test_columns_named_by_letters_are_samples_and_not_quantities():
    assert [scan.name for scan in read(",A,B,C\n" + down("{x},{a},{a},{a}"))[0]] == ["A", "B", "C"]
    scans, _ = read("nm,A,B\n" + down("{x},{f},{f}"))
    assert [(scan.name, scan.quantity) for scan in scans] == [("A", "fraction"), ("B", "fraction")]


@pytest.mark.parametrize(
    "text",
    [
        down("{x},0.7"),
        "nm,Abs\n" + down("{x},{p}"),
        "nm,%T\n" + down("{x},{f}"),
        "Absorbance of tank 4\n\n" + down("{x},{f}"),
    ],
    ids=["flat", "percent as Abs", "fraction as %T", "fraction under a title"],
)
def test_unclear_or_contradicted_quantity_is_left_open(text):
    (scan,), _ = read(text)
    assert scan.needs_quantity
    assert scan.given(None, Quantity.FRACTION).quantity is Quantity.FRACTION


def test_over_range_absorbance_is_not_taken_for_percent():
    (scan,), _ = read(down("{x},10", NM[:2]) + down("{x},{a}", NM[2:]))
    assert (scan.quantity, scan.quantity_origin) == (Quantity.ABSORBANCE, Origin.INFERRED)


def test_cell_that_is_no_number_is_named_by_its_row():
    (scan,), _ = read("nm,Abs\n" + down("{x},{a}", NM[:9]) + "425,n/a\n" + down("{x},{a}", NM[10:]))
    assert "425 nm (row 11)" in str(scan.warnings[0])


@pytest.mark.parametrize(
    ("name", "header", "path", "origin"),
    [
        ("tank_1mm_rep2.csv", "", 1, "name"),
        ("tank 0,5 cm.csv", "", 5, "name"),
        ("tank_0_5mm.csv", "", 0.5, "name"),
        ("SO2_10mM.csv", "", 10, "default"),
        ("tank41mm.csv", "", 10, "default"),
        ("tank.csv", "Slit width: 2 mm\n", 10, "default"),
        ("tank.csv", "Beam 2 mm\n", 10, "default"),
        ("tank.csv", "Cell length,1 mm\n", 1, "file"),
        ("tank.csv", "Pathlength (cm): 0.2\n", 2, "file"),
        ("tank.csv", "Path length: 1\n", 10, "default"),
        ("tank_1mm.csv", "Path length: 10 mm\n", 1, "name"),
    ],
)
def test_path_length_comes_from_the_file_or_its_name(name, header, path, origin):
    (scan,), _ = read(header + "nm,Abs\n" + down("{x},{a}"), name)
    assert (scan.path_mm, scan.path_origin) == (path, origin)


def test_one_columns_path_is_not_lent_to_the_others():
    scans, _ = read("nm,x,y\nPath (mm),1,\n" + down("{x},{a},{A}"))
    assert [scan.path_mm for scan in scans] == [1, 10]


def test_each_column_or_row_has_its_own_path_and_replicate():
    wide = "nm,x,x,y\nPath (mm),1,1,10\nReplicate,1,2,1\n" + down("{x},{a},{a},{A}")
    rows = "Sample,Path (mm),Replicate" + across(",{x}")
    rows += "".join(start + across(",{a}") for start in ("x,1,1", "x,1,2", "y,10,1"))
    for text in (wide, rows):
        assert [(s.group, s.path_mm) for s in read(text)[0]] == [("x", 1), ("x", 1), ("y", 10)]


@pytest.mark.parametrize(
    ("name", "group"),
    [
        ("tank4_rep1", "tank4"),
        ("Tank 4 Replicate 2", "Tank 4"),
        ("t4rep3", "t4"),
        ("t_REP2_1mm", "t_1mm"),
        ("tank4_1", ""),
        ("prep1", ""),
        ("rep2024", ""),
    ],
)
def test_only_an_explicit_marker_makes_replicates(name, group):
    assert read(ONE_WINE["German"], f"{name}.csv")[0][0].group == group


def test_workbook_gives_a_spectrum_a_sheet_and_passes_over_notes():
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    for title, key in (("first", "a"), ("second", "A")):
        sheet = book.create_sheet(title)
        for row in [[], [None, "nm", "Abs"], *([None, nm, float(values(nm)[key])] for nm in NM)]:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    scans, problems = read(buffer.getvalue(), "day.xlsx")
    assert ([scan.name for scan in scans], problems) == (["first", "second"], [])
    assert_wines(scans, 2)


def test_old_excel_workbook_is_read():
    path = Path(__file__).parents[2] / "fixtures" / "simulated-spectrum.xls"
    assert_wines(read_scans([Upload.from_path(path)])[0], 1)


def test_galactic_spc_is_read():
    head = struct.pack("<BBBbIddIBB", 0, 0x4B, 7, -128, len(WAVELENGTHS), 380, 780, 1, 3, 2)
    body = (
        struct.pack("<Bb", 0, -128).ljust(32, b"\0") + (-np.log10(WINES[0])).astype("<f4").tobytes()
    )
    assert_wines(read(head.ljust(512, b"\0") + body, "tank.spc")[0], 1)


def test_zip_is_its_files_each_judged_by_itself():
    good = ONE_WINE["German"].encode()
    names = ["day/1mm/tank/rep1.csv", "day/1mm/tank/rep2.csv", "__MACOSX/day/._rep1.csv"]
    files = [*(Upload(name, good) for name in names), Upload("day/bad.jws", b"\0" * 99)]
    scans, problems = read(zipped(files), "day.zip")
    assert [(scan.group, scan.path_mm) for scan in scans] == [("day/1mm/tank", 1)] * 2
    assert [problem.place for problem in problems] == ["day/bad.jws"]


def test_batch_past_its_limit_is_refused_whole():
    wide = "nm" + ",x" * 2001 + "\n" + down("{x}" + ",0.1" * 2001, range(400, 701, 50))
    for content in (wide, zipped([Upload(f"{n}.csv", b"") for n in range(2001)])):
        with pytest.raises(InputError, match="2,000"):
            read(content)


def test_colour_table_gives_colours_groups_and_bad_rows():
    text = "Day 5\nWein;Wdh;L*;a*;b*;Path (mm)\nx;1;98,2;0,1;4,6;10\n"
    text += "x;2;98;0;4;\ny;1;?;0;4;\nz;1;99;0;1;1\n"
    scans, problems = read(text)
    assert [(scan.group, scan.colour) for scan in scans] == [
        ("x", (98.2, 0.1, 4.6)),
        ("x", (98, 0, 4)),
    ]
    assert [problem.place for problem in problems] == ["tank.csv, row 5", "tank.csv, row 6"]
    assert "must be for CIELAB, D65/10°" in str(read("L*(C/2°),a*,b*\n98,0,4\n")[1][0])


def test_lot_numbers_in_a_colour_table_are_not_wavelengths():
    scans, _ = read("Lot,L,a,b\n" + "".join(f"{lot},98.2,0.1,4.6\n" for lot in range(390, 720)))
    assert (len(scans), scans[0].name, scans[0].colour) == (330, "390", (98.2, 0.1, 4.6))


def test_real_exports_give_their_expected_colour_or_are_refused(outside_data):
    folder = outside_data / "instruments"
    for row in csv.DictReader((folder / "expected.csv").read_text().splitlines()):
        scans, problems = read_scans([Upload.from_path(folder / row["file"])])
        outcome = {(True, False): "read", (False, True): "refuse", (True, True): "mixed"}
        assert outcome[bool(scans), bool(problems)] == row["outcome"], row["file"]
        if row["L"]:
            expected = [float(row[axis]) for axis in "Lab"]
            assert delta_e76(spectrum_to_lab(scans[0].spectrum()), expected) < 0.15, row["file"]


@given(
    st.sampled_from([*ONE_WINE.values(), *TWO_WINES.values()]),
    st.integers(0, 2000),
    st.integers(0, 200),
    st.binary(max_size=12),
)
def test_damaged_file_is_read_or_refused_but_never_crashes(text, start, length, junk):
    content = text.encode()
    scans, problems = read(content[:start] + junk + content[start + length :])
    assert scans or problems
    assert all(scan.needs_quantity or np.isfinite(scan.spectrum()).all() for scan in scans)


def test_a_date_on_every_row_is_not_the_samples_name():
    rows = (f"01.02.2020;{nm};{(800 - nm) / 4000:.3f}\n" for nm in range(380, 781, 5))
    text = "Date;Wavelength;Absorbance\n" + "".join(rows)
    (scan,), _ = read_scans([Upload("tank 4.csv", text.encode())])
    assert scan.name == "tank 4"


def test_full_width_digits_are_a_number():
    assert number("０．２５") == 0.25


def test_a_refusal_carries_a_code_and_its_numbers():
    text = "nm,Abs\n" + "".join(f"{nm},0.1\n" for nm in range(500, 1001))
    _, (problem,) = read_scans([Upload("tank4.csv", text.encode())])
    assert problem.message.code == "spectrum.too_narrow"
    assert problem.message.parameters == {"source": "tank4.csv", "low": 500, "high": 1000}
    assert "covers 500-1000 nm" in str(problem)
