import datetime
import io
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pytest
import requests
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import servers
from data.chemistry import CHEMISTRY
from data.errors import InputError
from data.lab import LAB
from data.spectra.files import read_scans
from data.tables import read_table
from data.tables.sheets import read_sheets
from data.uploads import Upload

FIXTURES = servers.ROOT / "tests" / "fixtures"
OVERSIZED = {"far.xls": 1, "far8.xls": 8, "farrow.xlsx": 1}


def oversized(name):
    return Upload(name, (FIXTURES / "oversized" / name).read_bytes())


def xlsx(rows, **cells):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.create_sheet("hidden").sheet_state = "hidden"
    book["hidden"].append(["not", "read"])
    book.save(buffer := io.BytesIO())
    return Upload("wines.xlsx", buffer.getvalue())


def zipped(name, parts):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path, text in parts.items():
            archive.writestr(path, text)
    return Upload(name, buffer.getvalue())


def ods(last_cell):
    """A wine, and a last cell after as many empty ones as LibreOffice writes."""
    text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = ["".join(map(text.format, row)) for row in (["L*", "a*", "b*"], [98, 0, 4])]
    gap = '<table:table-cell table:number-columns-repeated="80"/>'
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="s"><table:table-row>{rows[0]}</table:table-row>'
        f"<table:table-row>{rows[1]}</table:table-row>"
        f'<table:table-row table:number-rows-repeated="1000000">{gap}</table:table-row>'
        f"<table:table-row>{gap}{last_cell and text.format(last_cell)}</table:table-row>"
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    parts = {"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content}
    return zipped("wines.ods", parts)


@pytest.mark.parametrize(("name", "sheets"), OVERSIZED.items())
def test_a_far_off_cell_leaves_the_real_data(name, sheets):
    assert read_table(oversized(name), LAB).values.tolist() == [[98, 0, 4]] * sheets


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's count of memory")
@pytest.mark.parametrize("name", OVERSIZED)
def test_the_command_reads_past_a_far_off_cell_in_little_memory(name, home):
    code = (
        "import atexit, runpy\n"
        "atexit.register(lambda: print(open('/proc/self/status').read()))\n"
        "runpy.run_module('service', run_name='__main__')"
    )
    command = [sys.executable, "-c", code, "check", FIXTURES / "oversized" / name]
    done = subprocess.run(command, cwd=servers.ROOT, capture_output=True, text=True, check=False)
    assert "98.00" in done.stdout
    assert int(done.stdout.partition("VmHWM:")[2].split()[0]) < 200_000  # kB


def test_a_server_reads_past_far_off_cells_and_then_answers_a_check():
    with servers.running() as server:
        url = f"{server.url}/api/v1/check"
        for name, sheets in OVERSIZED.items():
            reply = requests.post(url, files={"files": (name, oversized(name).content)})
            assert reply.status_code == 200
            assert reply.text.count('"L":98') >= sheets
        assert requests.post(url, json={"samples": [{"L": 98, "a": 0, "b": 4}]}).status_code == 200


def test_a_far_off_cell_changes_no_other():
    day = datetime.date(2026, 9, 30)
    noon = datetime.datetime.combine(day, datetime.time(12))
    rows = [[], [None, " a ", 1.065, 98, True], [None, day, noon, noon.time(), "#DIV/0!"], [0]]
    near, far = read_sheets(xlsx(rows)), read_sheets(xlsx(rows, XFD1048576="x"))
    assert [sheet.source for sheet in far] == ["wines.xlsx"]
    assert [line.rstrip("\0") for line in far[0].lines[:4]] == [
        line.rstrip("\0") for line in near[0].lines
    ]
    assert len(far[0].lines) == 1_048_576
    assert far[0].lines[-1].endswith("x")


def test_far_off_formatting_is_passed_over():
    book = openpyxl.Workbook()
    book.active.append([98, 0, 5])
    book.active["CA1000000"].number_format = "0.00"
    book.save(styled := io.BytesIO())
    assert read_sheets(Upload("styled.xlsx", styled.getvalue()))[0].lines == ["98\x000\x005"]


def test_a_far_off_column_down_a_whole_sheet_is_refused():
    with pytest.raises(InputError, match="limit of 6,000,000 cells"):
        read_sheets(xlsx([], **{f"XFD{row}": 1 for row in range(1, 400)}))


def test_an_ods_file_is_refused_for_a_far_off_value_before_room_is_made(monkeypatch):
    assert read_table(ods(""), LAB).values.tolist() == [[98, 0, 4]]
    monkeypatch.delattr("python_calamine.CalamineWorkbook")
    with pytest.raises(InputError, match="limit of 6,000,000 cells"):
        read_sheets(ods("x"))


def test_a_binary_workbook_is_refused_by_name():
    with pytest.raises(InputError, match=r"binary workbook \(.xlsb\)"):
        read_sheets(zipped("wines.xlsb", {"[Content_Types].xml": "", "xl/workbook.bin": ""}))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(8, 3000))
def test_an_xls_file_that_is_cut_short_is_refused(length):
    content = (FIXTURES / "simulated-spectrum.xls").read_bytes()[:length]
    with pytest.raises(InputError, match="damaged"):
        read_sheets(Upload("cut.xls", content))


def test_a_spectrum_above_a_far_off_row_is_read():
    rows = [["nm", "Abs"], *([nm, 40 / nm] for nm in range(380, 781, 5))]
    (scan,), problems = read_scans([xlsx(rows, A1048576="x")])
    np.testing.assert_allclose(scan.points.T, rows[1:])
    assert problems == []


@pytest.mark.parametrize(
    ("number_format", "value"), [("0.00%", 0.0052), ("0.000 %", 0.0052), ('0.00"%"', 0.52)]
)
def test_a_percentage_is_read_as_it_is_shown(number_format, value):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Lot", "RS (%)", "pH"])
    book.active.append(["T1", value, 3.2])
    book.active["B2"].number_format = number_format
    book.save(content)
    sugar = [each for each in CHEMISTRY if each.key == "residual_sugar"]
    assert read_table(Upload("lab.xlsx", content.getvalue()), sugar).values.tolist() == [[5.2]]
