"""A fraction of a litre is refused wherever it is given, and never dropped."""

import pytest

from data.errors import InputError
from data.lab import Lab
from data.uploads import Upload
from models.colour.blend.order import Tank
from service.tools.lots import adding, edits
from service.tools.tanks import locked, read_tanks
from service.tools.worksheets.rows import SheetRow
from service.tools.worksheets.tanks import typed_tanks

REFUSAL = "Volume must be a whole number. Round 800.5 L up or down."


def tanks(unit, *volumes):
    rows = (f"Tank {at};2024-10-01;98.4;0.1;4.6;{each}" for at, each in enumerate(volumes))
    return Upload("tanks.csv", "\n".join([f"name;date;L*;a*;b*;Volume ({unit})", *rows]).encode())


@pytest.mark.parametrize("typed", ["800,5", "800.5", "8.005e0 hL"])
def test_a_typed_fraction_is_refused(typed):
    with pytest.raises(InputError, match=REFUSAL):
        edits.typed_lot("Tank", "2024", typed)
    with pytest.raises(InputError, match=REFUSAL):
        locked(Tank("Tank", 1000, Lab(98, 0, 5)), typed)
    row = SheetRow(cells={"L": "98", "a": "0", "b": "5", "volume": typed})
    assert typed_tanks([row], by_hand=False).faults == {0: {"volume": REFUSAL}}


def test_a_vintage_is_whole_too():
    with pytest.raises(InputError, match="Vintage must be a whole number"):
        edits.typed_lot("Tank", "2024,6", "800")


@pytest.mark.parametrize(
    ("unit", "whole", "broken", "litres"), [("L", "800.0", 800.5, 800), ("hL", 2.3, 8.005, 230)]
)
def test_a_table_keeps_its_whole_volumes_and_names_the_other_row(unit, whole, broken, litres):
    table = tanks(unit, whole, broken)
    found, (arriving, read) = read_tanks([table], {}, {}), adding.read_measurements([table])
    assert [each.litres for each in (*found.tanks, *arriving)] == [litres, litres]
    for problems in (found.read.problems, read.problems):
        assert [(each.row, str(each.message)) for each in problems] == [(3, REFUSAL)]


def test_gallons_are_rounded_down():
    assert read_tanks([tanks("US gal", 500)], {}, {}).tanks[0].litres == 1892


def test_the_command_and_the_api_refuse_it(command, client, tmp_path):
    (path := tmp_path / "tanks.csv").write_bytes(tanks("L", 900).content)
    for options in (["--volume", "Tank 0=800.5"], ["--target", 98, 0, 5, "--litres", 800.5]):
        refused = command("blend", path, *options)
        assert (refused.returncode > 0, "whole number" in refused.stderr) == (True, True)
    sample = {"name": "Tank", "L": 98.4, "a": 0.1, "b": 4.6, "volume": 800.5}
    assert REFUSAL in client.post("/api/v1/blend", json={"samples": [sample]}).text
