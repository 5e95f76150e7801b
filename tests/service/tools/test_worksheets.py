"""What becomes of the rows of /blend and /fining when more arrives."""

from data.uploads import Upload
from service.tools import worksheets
from service.tools.measured import Measured
from service.tools.worksheets import SheetRow

TRIAL = "Wine,Agent,Dose,L*,a*,b*\nT5,none,0,95.4,4.8,5.6\nT5,PVPP,40,97.4,1.8,4.9\n"


def dropped(rows, name, text):
    more, _ = worksheets.dropped_trial([Upload(name, text.encode())], None)
    return worksheets.with_points(rows, more)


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
    rows = [*worksheets.with_linked_trial([], [first]), dosed]
    assert worksheets.with_linked_trial(rows, [first]) == rows
    assert column(worksheets.with_linked_trial(rows, [second]), "a") == ["9.00"]


def test_chosen_lots_replace_those_before_and_an_emptied_one_keeps_no_litres():
    typed = SheetRow(cells={"name": "Barrel", "volume": "225"})
    rows = worksheets.with_linked_tanks([typed], [lot("1", 500), lot("2", 600), lot("3", 700)])
    rows[1] = rows[1].but(cells=rows[1].cells | {"name": "Renamed", "lock": "in"})
    rows = worksheets.with_linked_tanks(rows, [lot("1", 400), lot("3", 0)])
    assert column(rows, "name") == ["Barrel", "Tank 1", "Tank 3"]
    assert (column(rows, "volume"), column(rows, "lock")) == (["225", "400", ""], ["", "in", ""])
