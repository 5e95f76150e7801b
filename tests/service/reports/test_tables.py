"""CSV for either kind of spreadsheet."""

import csv
import io
import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
DAY = ROOT / "tests/cases/lab-day"
EXAMPLES = ROOT / "docs/examples"


def rows(path, delimiter):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig")), delimiter=delimiter))


def test_a_days_csv_with_decimal_commas_reads_back_as_the_plain_one_does(command, tmp_path):
    plain, german = tmp_path / "plain.csv", tmp_path / "german.csv"
    for out, *more in ([plain], [german, "--decimal-comma"]):
        command("check", DAY, "--pattern", "{id}_{client}_{name}", "--report", out, *more)
    red = rows(german, ";")[2]
    assert (red["Sample number"], red["Client"]) == ("27-0003", "ClientB")
    assert (red["Measuring path (mm)"], red["L*"][:3]) == ("1,0", "24,")
    first, second = (json.loads(command("check", f, "--json").stdout) for f in (plain, german))
    keys = ("name", "client", "L", "a", "b", "a420", "verdict")
    assert len(first["samples"]) >= 6
    for one, other in zip(first["samples"], second["samples"], strict=True):
        assert [one[key] for key in keys] == [other[key] for key in keys]


@pytest.mark.parametrize(
    ("tool", "example"),
    [
        ("score", "red-wines.csv"),
        ("identify", "assays.csv"),
        ("blend", "tanks.csv"),
        ("fining", "fining-trial.csv"),
    ],
)
def test_every_tool_writes_decimal_commas_by_command_and_route(
    command, client, tmp_path, tool, example
):
    plain, german = tmp_path / "plain.csv", tmp_path / "german.csv"
    command(tool, EXAMPLES / example, "--report", plain)
    command(tool, EXAMPLES / example, "--report", german, "--decimal-comma")
    cells = [
        pair
        for one, other in zip(rows(plain, ","), rows(german, ";"), strict=True)
        for pair in zip(one.values(), other.values(), strict=True)
    ]
    changed = [(one, other) for one, other in cells if one != other]
    assert changed
    assert all(float(one) == float(other.replace(",", ".")) for one, other in changed)
    file = io.BytesIO((EXAMPLES / example).read_bytes()), example
    sent = {"files": file, "report": "csv", "decimal_comma": "yes"}
    assert client.post(f"/api/v1/{tool}", data=sent).data == german.read_bytes()
