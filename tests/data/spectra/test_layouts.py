"""Layouts that are easily misread. Each holds known wines, which must come back by name."""

from itertools import permutations, product
from pathlib import Path

import numpy as np
import pytest

from data.lab import delta_e76
from data.spectra.colorimetry import WAVELENGTHS, spectrum_to_lab
from data.spectra.examples import zipped
from data.spectra.files import read_scans
from data.spectra.replicates import averaged, grouped
from data.spectra.scan import Origin, Quantity
from data.spectra.simulated import simulated_spectrum
from data.uploads import Upload

CASES = Path(__file__).parents[2] / "cases" / "readers"
TANKS = [(99.30, -1.71, 5.87), (98.23, 0.25, 4.58), (88.04, 18.06, 10.09), (83.12, 25.45, 15.00)]
NM = list(range(380, 781, 5))
NAMES = ["Tank 1", "Tank 2", "Tank 3"]


def wine(number):
    return simulated_spectrum(0.07 + 0.001 * number, 0.01 + 0.001 * number, 0.004)


def absorbed(number, nm):
    return f"{-np.log10(np.interp(nm, WAVELENGTHS, wine(number))):.5f}"


def text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def read(content, name="day.csv"):
    return read_scans([Upload(name, content if isinstance(content, bytes) else content.encode())])


def assert_colours(read_files, expected):
    scans, problems = read_files
    found = {g[0].group or g[0].name: averaged(g)[1] for g in grouped(scans)}
    assert (list(found), len(grouped(scans)), problems) == (list(expected), len(expected), [])
    assert delta_e76(list(found.values()), list(expected.values())).max() < 0.03


def assert_wines(content, names):
    numbers = names if isinstance(names, dict) else {name: at for at, name in enumerate(names)}
    assert_colours(read(content), {name: spectrum_to_lab(wine(n)) for name, n in numbers.items()})


def case(name):
    return read_scans([Upload.from_path(CASES / name)])


@pytest.mark.parametrize(
    ("name", "names", "colours"),
    [
        ("r-rownames-spectra.txt", NAMES, TANKS[:3]),
        ("softmax-plate.txt", ["A1", "A2", "B1", "B2"], TANKS),
        (
            "first-text-column.csv",
            ["control", "PVPP", "carbon"],
            [(98.11, 0.27, 4.84), (98.22, 0.25, 4.58), (98.33, 0.23, 4.31)],
        ),
        (
            "unlabelled-sheet.csv",
            [f"sample {n}" for n in (1, 2, 3, 4)],
            [*TANKS[:3], (85.01, -17.57, -8.22)],
        ),
        ("processed-raw-dark.csv", ["processed-raw-dark"], TANKS[1:2]),
        ("starts-below-150nm.csv", ["Tank 2"], TANKS[1:2]),
        ("shift-jis-path.csv", ["shift-jis-path"], [(96.57, 3.67, 6.10)]),
    ],
)
def test_public_layouts_give_their_colours(name, names, colours):
    assert_colours(case(name), dict(zip(names, colours, strict=True)))


def frames(nm):
    """Each as a header, its rows, and row names other than numbers."""
    wide = [[absorbed(n, x) for n in range(3)] for x in nm]
    by_wine = [[absorbed(n, x) for x in nm] for n in range(3)]
    long = [[NAMES[n], x, absorbed(n, x)] for n in range(3) for x in nm]
    named = [[name, *row] for name, row in zip(NAMES, by_wine, strict=True)]
    return {
        "columns": (["wl", *NAMES], [[x, *row] for x, row in zip(nm, wide, strict=True)], None),
        "columns under x": (["x", *NAMES], [[x, *r] for x, r in zip(nm, wide, strict=True)], None),
        "matrix": (NAMES, wide, nm),
        "rows": (["sample", *(f"X{x}" for x in nm)], named, None),
        "rows, names last": ([*nm, "wine"], [[*row[1:], row[0]] for row in named], None),
        "matrix of rows": (nm, by_wine, NAMES),
        "long": (["sample", "wavelength", "abs"], long, None),
    }


@pytest.mark.parametrize("frame", frames(NM))
@pytest.mark.parametrize("nm", [NM, NM[::-1]], ids=["ascending", "descending"])
@pytest.mark.parametrize(
    ("separator", "corner", "first"),
    [(" ", [], 1), ("\t", [], 1), (",", [], 181), (",", [""], 1), (";", [""], 1), (",", None, 1)],
)
def test_r_tables_keep_their_columns(frame, nm, separator, corner, first):
    header, rows, names = frames(nm)[frame]
    if corner is not None or names:
        names = names or range(first, first + len(rows))
        header = [*([""] if corner is None else corner), *header]
        rows = [[str(name), *row] for name, row in zip(names, rows, strict=True)]
    quoted = [[f'"{c}"' if "." not in str(c) else c for c in row] for row in [header, *rows]]
    assert_wines(text(quoted, separator), NAMES)


def test_a_header_that_lacks_its_last_cell_stays():
    rows = ([x, absorbed(0, x), absorbed(1, x)] for x in NM)
    assert_wines(text([["nm", "Tank 1"], *rows]), ["Tank 1", "day #2"])
    rows = ([NAMES[n], *(absorbed(n, x) for x in NM), "ok"] for n in range(3))
    assert_wines(text([["Sample", *NM], *rows]), NAMES)


def test_a_short_header_that_fits_either_way_is_refused():
    row = ["x", *(absorbed(0, x) for x in NM), 23.5]
    scans, (problem,) = read(text([["Lage", *NM], row]))
    assert (scans, problem.message.code) == ([], "table.short_header")


@pytest.mark.parametrize(("height", "width"), [(2, 3), (8, 1), (8, 12), (16, 2)])
@pytest.mark.parametrize("nm", [NM, NM[::-1]], ids=["ascending", "descending"])
@pytest.mark.parametrize("style", ["bare", "spaced", "lettered", "repeated", "headed"])
def test_a_plate_gives_every_well(height, width, nm, style):
    has_letters = style in ("lettered", "repeated")
    header = ["Wavelength", "Row" if has_letters else "Temperature(°C)", *range(1, width + 1)]
    rows = [header]
    for x, row in product(nm, range(height)):
        beside = chr(65 + row) if has_letters else "" if row else 23.5
        wells = (absorbed(row * width + column, x) for column in range(width))
        rows.append([x if style == "repeated" or not row else "", beside, *wells])
        if row == height - 1 and x != nm[-1]:
            rows += {"spaced": [[]], "headed": [[], header]}.get(style, [])
    names = [f"{chr(65 + row)}{column + 1}" for row in range(height) for column in range(width)]
    assert_wines(text(rows, "\t"), names)


def test_empty_wells_do_not_shift_the_others():
    rows = [["", "Temperature", 1, 2, 3]]
    for x in NM:
        rows += [[x, 23.5, "", "", ""], ["", "", "", absorbed(0, x), ""], [""] * 5]
        rows += [["", "", absorbed(1, x), "", absorbed(2, x)], []]
    assert_wines(text(rows, "\t"), ["B2", "D1", "D3"])


def grid(nm):
    wells = ([letter, absorbed(0, nm), absorbed(1, nm)] for letter in "ABCDEFGHIJKLMNOP")
    return text([[f"Wavelength: {nm} nm"], ["<>", 1, 2], *wells, []])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((CASES / "plate-without-scan.csv").read_text(), "at 520 nm alone"),
        (grid(420), "at 420 nm alone"),
        ("".join(map(grid, NM)), "Export it in columns"),
        ("replicate,a,b\nOD,0.2,0.3\n", "neither a scan"),
        ("Name,a*,b*\nx,0.2,4\n", "no column for L*"),
    ],
    ids=lambda each: each[:20],
)
def test_a_plate_without_a_scan_is_refused_for_that(content, cause):
    scans, (problem,) = read(content)
    assert scans == []
    assert cause in str(problem)


def trial(headings, wines, layout):
    """Two replicates of each wine, whose own cells are in `wines`."""
    rows = []
    for replicate, (number, own) in product((1, 2), enumerate(wines)):
        cells = {"instrument": "reader1", "tube": f"T{len(rows)}", "replicate": replicate}
        cells |= {"well": f"{'AB'[replicate - 1]}{number + 1}", "operator": f"op{replicate}"} | own
        rows.append(([cells[heading] for heading in headings], number))
    if layout == "rows":
        return text([[*headings, *NM], *([*c, *(absorbed(n, x) for x in NM)] for c, n in rows)])
    pairs = product(rows, NM) if layout == "long" else ((r, x) for x in NM for r in rows)
    return text([[*headings, "nm", "Abs"], *([*c, x, absorbed(n, x)] for (c, n), x in pairs)])


@pytest.mark.parametrize("layout", ["rows", "long", "long by wavelength"])
def test_samples_are_named_by_what_tells_them_apart(layout):
    names = ["control", "PVPP", "carbon"]
    wines = [{"treatment": name} for name in names]
    for headings in permutations(["instrument", "well", "treatment", "replicate"]):
        assert_wines(trial(headings, wines, layout), names)
    assert_wines(trial(["operator", "tube", "replicate", "treatment"], wines, layout), names)


@pytest.mark.parametrize("layout", ["rows", "long", "long by wavelength"])
def test_two_factors_both_name_a_sample(layout):
    wines = [{"wine": w, "agent": a} for w in ("Pinot", "Meunier") for a in ("none", "PVPP")]
    names = [" ".join(each.values()) for each in wines]
    assert_wines(trial(["well", "wine", "agent", "replicate"], wines, layout), names)
    doses = [{"sample": "Pinot", "dose": dose} for dose in (0, 20, 40)]
    names = ["Pinot dose 0", "Pinot dose 20", "Pinot dose 40"]
    assert_wines(trial(["sample", "dose", "replicate", "well"], doses, layout), names)


def test_a_column_that_names_the_instrument_leaves_the_headings_their_names():
    rows = (["reader1", x, *(absorbed(n, x) for n in range(3))] for x in NM)
    assert_wines(text([["instrument", "nm", *NAMES], *rows]), NAMES)


def quantities(*columns):
    rows = ([x, *(column(x) for column in columns)] for x in NM)
    return [scan.quantity for scan in read(text([["nm", *"wxyz"[: len(columns)]], *rows]))[0]]


def test_an_unlabelled_sheet_has_one_quantity_or_none():
    def pale(x):
        return absorbed(0, x)

    def rising(x):
        return x / 900

    def percent(x):
        return x / 9

    assert quantities(pale, pale, pale, rising) == [Quantity.ABSORBANCE] * 4
    assert quantities(pale, lambda _: 0.7) == [Quantity.ABSORBANCE] * 2
    assert quantities(pale, rising) == [None, None]
    assert quantities(pale, pale, pale, percent) == [*[Quantity.ABSORBANCE] * 3, None]


@pytest.mark.parametrize(
    "headings",
    [
        ["Result", "Raw", "Dark", "Reference"],
        ["Tank 1", "Sample signal", "Background", "Blank (counts)"],
        ["Ergebnis", "Rohdaten", "Dunkel", "Referenz"],
    ],
)
def test_raw_signals_beside_a_result_are_left_out(headings):
    for order in permutations(range(4)):
        rows = [[absorbed(0, x), 9000 + 20 * x, 3.5, 30000] for x in NM]
        cells = (
            [x, *(row[at] for at in order)]
            for x, row in zip(["nm", *NM], [headings, *rows], strict=True)
        )
        assert_wines(text(cells), ["day"])


def test_wines_named_like_raw_signals_are_kept():
    rows = ([x, *(absorbed(n, x) for n in range(3))] for x in NM)
    names = ["White", "Reference", "Tank 3"]
    assert_wines(text([["nm", *names], *rows]), names)


@pytest.mark.parametrize(
    ("start", "heading"), [(140, ""), (100, ""), (0, "nm"), (60, "Wavelength")]
)
@pytest.mark.parametrize("step", [1, -1])
def test_a_scan_may_start_far_in_the_ultraviolet(start, heading, step):
    nm = range(start, 901, 5)[::step]
    rows = [[heading, "day"], *([x, absorbed(0, x)] for x in nm)]
    assert_wines(text(rows), ["day"])
    assert_wines(text(zip(*rows, strict=True)), ["day"])


def block(title, *labels, nm=NM):
    head = [f"TITLE={title}", "JCAMP-DX=4.24", "DATA TYPE=UV/VIS SPECTRUM", *labels]
    head += ["XUNITS=NANOMETERS", "YUNITS=ABSORBANCE", "XFACTOR=1", "YFACTOR=1", f"FIRSTX={nm[0]}"]
    head += [f"LASTX={nm[-1]}", f"NPOINTS={len(nm)}", "XYDATA=(X++(Y..Y))"]
    points = text(([x, absorbed(0, x)] for x in nm), " ")
    return "".join(f"##{line}\n" for line in head) + points + "##END=\n"


def linked(*blocks, labels=""):
    head = f"##TITLE=Day\n##JCAMP-DX=4.24\n##DATA TYPE=LINK\n##BLOCKS={len(blocks)}\n{labels}"
    return head + "".join(blocks) + "##END=\n"


def test_each_jcamp_block_has_its_own_path():
    assert [scan.path_mm for scan in case("jcamp-paths.jdx")[0]] == [10] * 8 + [1]
    blocks = [
        block("a", "PATH LENGTH=0.1"),
        block("b", nm=NM[::-2]),
        block("c", "PATHLENGTH= 1 $$ quartz"),
        block("d", "PATH LENGTH=2 mm"),
    ]
    for content in (linked(*blocks), "".join(blocks)):
        paths = [(scan.path_mm, scan.path_origin) for scan in read(content)[0]]
        assert paths == [(1, "file"), (10, "default"), (10, "file"), (2, "file")]
    scans, _ = read(linked(*blocks, labels="##PATH LENGTH=0.5\n"))
    assert [scan.path_mm for scan in scans] == [1, 5, 10, 2]


def test_a_jcamp_block_that_fails_its_checks_is_refused_alone():
    damaged = (CASES / "jcamp-bad-check.jdx").read_text()
    assert "check values" in str(read(damaged)[1][0])
    short = block("short").replace(f"500 {absorbed(0, 500)}\n", "")
    scans, problems = read(linked(block("good", nm=NM[:-1]), damaged, short))
    assert [scan.name for scan in scans] == ["good"]
    assert "Tank: Its readings fail the file's own check values" in str(problems[0])
    assert "short: It declares 81 points" in str(problems[1])


@pytest.mark.parametrize(
    ("line", "path"),
    [
        ("Cammino ottico,1 mm", 1),
        ("Paso óptico: 0.2 cm", 2),
        ("Kyvett,5,mm", 5),
        ("Slit,1 mm", None),
        ("Beam height: 5 mm", None),
        ("Aperture = 2 mm", None),
        ("Blende,1 mm", None),
        ("Kyvett,7 mm", None),
        ("Kyvett,1", None),
        ("NaCl,10 mM", None),
        ("Comment,filtered through 1 mm", None),
        ("Kyvett,1 mm\nRör,5 mm", None),
    ],
)
def test_a_cuvettes_length_under_an_unknown_key_is_the_path(line, path):
    (scan,), _ = read(f"{line}\nnm,Abs\n" + text([x, absorbed(0, x)] for x in NM))
    assert (scan.path_mm, scan.path_origin is Origin.FILE) == (path or 10, bool(path))
    assert any(each.code == "scan.path_from_line" for each in scan.warnings) == bool(path)


def test_a_damaged_zip_is_called_that():
    whole = zipped([Upload("a.csv", b"nm,Abs\n" * 99)])
    for content in (whole[:60], b"\0" * 9 + whole[9:60], b"Not found"):
        assert "cannot be opened as a zip" in str(read(content, "day.zip")[1][0])
    assert "workbook" in str(read(whole[:60], "day.xlsx")[1][0])
