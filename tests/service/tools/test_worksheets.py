"""What becomes of the rows of /blend and /fining when more arrives."""

import io
import json
from pathlib import Path

import pytest

from data.errors import InputError
from data.uploads import Upload
from service.tools.blend import Clearing, blend
from service.tools.check import check, read_colours
from service.tools.measured import Measured, of_batch
from service.tools.tanks import read_tanks
from service.tools.worksheets.rows import SheetRow
from service.tools.worksheets.tanks import with_linked_tanks
from service.tools.worksheets.trial import dropped_trial, with_linked_trial, with_points

SEASON = Path(__file__).parents[2] / "cases/season"
TRIAL = "Wine,Agent,Dose,L*,a*,b*\nT5,none,0,95.4,4.8,5.6\nT5,PVPP,40,97.4,1.8,4.9\n"


def dropped(rows, name, text):
    more, _ = dropped_trial([Upload(name, text.encode())], None)
    return with_points(rows, more)


def column(rows, key):
    return [row.text(key) for row in rows]


def lot(id, litres):
    return Measured(name=f"Tank {id}", colour=(98, 0, 4), litres=litres, lot=id)


def test_a_corrected_file_replaces_its_rows_and_another_file_adds_what_is_new():
    rows = dropped([], "day/trial.csv", TRIAL)
    rows = dropped(rows, "trial.csv", TRIAL.replace("40,97.4,1.8", "45,97.4,0.8"))
    assert (column(rows, "dose"), column(rows, "a")) == (["0", "45"], ["4.80", "0.80"])
    assert column(dropped(rows, "repeat.csv", TRIAL), "a") == ["4.80", "0.80", "1.80"]
    other_agent = dropped(rows, "trial.csv", TRIAL.replace("PVPP", "Carbon"))
    assert sorted(column(other_agent, "agent")) == ["", "Carbon", "PVPP"]


def test_a_linked_wine_never_gets_the_doses_of_another():
    first, second = Measured(colour=(95.4, 4.8, 5.6)), Measured(colour=(92, 9, 5.6))
    dosed = SheetRow(cells={"agent": "PVPP", "dose": "40", "L": "98", "a": "0.6", "b": "4.6"})
    rows = [*with_linked_trial([], [first]), dosed]
    assert with_linked_trial(rows, [first]) == rows
    assert column(with_linked_trial(rows, [second]), "a") == ["9.00"]


def test_chosen_lots_replace_those_before_and_an_emptied_one_keeps_no_litres():
    typed = SheetRow(cells={"name": "Barrel", "volume": "225"})
    rows = with_linked_tanks([typed], [lot("1", 500), lot("2", 600), lot("3", 700)])
    rows[1] = rows[1].but(cells=rows[1].cells | {"name": "Renamed", "lock": "in"})
    rows = with_linked_tanks(rows, [lot("1", 400), lot("3", 0)])
    assert column(rows, "name") == ["Barrel", "Tank 1", "Tank 3"]
    assert (column(rows, "volume"), column(rows, "lock")) == (["225", "400", ""], ["", "in", ""])


def ticked(*paths):
    scans = [(SEASON / f"2027-01-02/Tank0{n}.csv").read_bytes() for n in (1, 9)]
    undated = [each.partition(b"\n")[2] for each in scans]
    wines = of_batch(check(read_colours(map(Upload, paths, undated))))
    return wines, with_linked_tanks([], wines)


def test_a_batchs_namesakes_are_apart_by_folder_or_one_tank_by_day_or_refused():
    assert column(ticked("a/Tank.csv", "b/Tank.csv")[1], "name") == ["a Tank", "b Tank"]
    (later, _), (row,) = ticked("2026-11-10/Tank.csv", "2026-09-22/Tank.csv")
    assert (row.measured, "2026-11-10" in str(row.remarks[0])) == (later, True)
    with pytest.raises(InputError, match="given 2 times"):
        ticked("Tank 1.csv", "tank01.csv")


def test_an_ambiguous_volume_is_refused_once():
    table = b'Tank,Volume,L*,a*,b*\nA,"1,200",98,0,4\nB,500,97,1,4\n'
    found = read_tanks([Upload("tanks.csv", table)], {}, {})
    assert [each.name for each in (*found.tanks, *found.read.problems)] == ["B", "A"]


def test_a_correction_serves_the_colours_and_the_other_columns_of_one_table():
    table = b"Wine;Stuff;Much;L*;Red;b*\nT5;PVPP;0,8;98,2;0,6;4,6\n"
    mapping = {"Stuff": "agent", "Much": "dose (g/L)", "Red": "a"}
    (row,), read = dropped_trial([Upload("trial.csv", table, mapping)], None)
    assert [row.text(key) for key in ("agent", "dose", "a")] == ["PVPP", "80", "0.60"]
    assert (read.problems, read.ignored_columns) == ((), ())
    _, read = dropped_trial([Upload("trial.csv", table, {"Red": "hue"})], None)
    assert read.problems[0].message.code == "mapping.unknown"


@pytest.mark.parametrize(("earlier", "is_told"), [([], False), ([{"cells": {"dose": "40"}}], True)])
def test_a_trial_that_makes_way_for_a_linked_wine_is_not_replaced_in_silence(
    client, earlier, is_told
):
    parts = {"rows": earlier, "wines": [{"colour": [92, 9, 5.6]}], "mappings": {}}
    files = {name: (io.BytesIO(json.dumps(part).encode()), name) for name, part in parts.items()}
    reply = client.post("/worksheet/fining/add", data=files).json
    assert (len(reply["rows"]), "Undo" in (reply["noted"] or "")) == (1, is_told)


@pytest.mark.parametrize(
    ("colours", "headline", "to_fine"),
    [
        (["99.9,-0.9,3.8"], "No blend keeps the margin to the edge of the model's range", None),
        (["91,9.5,12", "85,20,10"], "No blend is clear of rosé by the margin", "Tank 0"),
        (["70,35,12"], "No blend is clear of rosé by the margin", "Tank 0"),
    ],
)
def test_fining_is_offered_only_where_red_keeps_a_blend_from_passing(colours, headline, to_fine):
    rows = "".join(f"Tank {at},900,{colour}\n" for at, colour in enumerate(colours))
    tanks = read_tanks([Upload("tanks.csv", f"name,volume,L*,a*,b*\n{rows}".encode())], {}, {})
    blended = blend(tanks, Clearing())
    assert (str(blended.headline), blended.to_fine and blended.to_fine.name) == (headline, to_fine)
