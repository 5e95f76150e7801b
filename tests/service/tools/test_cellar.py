"""Blends and fining through the command and the route."""

import json
import re
from pathlib import Path

import pytest

from data.errors import InputError
from data.lab import Lab
from data.trials import named_treatment
from models.colour.blend.order import Tank
from service.tools.tanks import locked

CASES = Path(__file__).parents[2] / "cases"
SCANS = CASES / "season/2027-01-02"
TANKS = [
    {"name": "Tank 1", "volume": "20 hL", "L": 98.1, "a": 0.6, "b": 5.2, "alcohol": 12},
    {"name": "Tank 2", "volume": 1200, "L": 95.1, "a": 4.6, "b": 6.2, "alcohol": 13},
]


def printed(command, *arguments):
    return json.loads(command(*arguments, "--json").stdout)


def test_a_table_gives_the_blend_of_its_last_measurements_as_the_route_does(client, command):
    ours = printed(command, "blend", CASES / "season/colours.csv")
    theirs = client.post("/api/v1/blend", json={"samples": TANKS}).json
    assert (ours["parts"], ours["verdict"]) == (theirs["parts"], "blanc_de_noir")
    assert (ours["errors"], ours["ignored_columns"]) == ([], [])
    assert "2026-11-10" in ours["warnings"][0]
    assert theirs["analyses"]["alcohol"] == pytest.approx(
        12 + ours["parts"][1]["litres"] / ours["litres"]
    )
    checked = printed(command, "check", "--lab", *(f"{ours[axis]:.2f}" for axis in "Lab"))
    assert checked["samples"][0]["margin"] == pytest.approx(0.2, abs=0.011)


def test_the_order_as_printed_gives_the_same_blend(command, tmp_path):
    volumes = tmp_path / "volumes.csv"
    volumes.write_text("Tank;Inhalt (hL)\n" + "".join(f"Tank {n};{10 + n}\n" for n in range(1, 13)))
    found = printed(command, "blend", SCANS, volumes)
    taken = {each["name"]: each["litres"] - each["left"] for each in found["samples"]}
    locks = [f"--lock={name}={litres}" for name, litres in taken.items()]
    again = printed(command, "blend", SCANS, volumes, "--all", *locks)
    assert (found["errors"], found["samples"][0]["litres"], found["limit"]) == ([], 1100, "rose")
    assert [again[key] for key in ("litres", "a", "margin")] == [found["litres"], found["a"], 0.2]


def test_a_tank_without_a_volume_is_named_and_spoils_a_blend_of_everything(command):
    ran = command("blend", SCANS, "--volume", "Tank 1=500")
    assert (ran.returncode, "Tank02 has no volume" in ran.stderr, "500 L" in ran.stdout) == (
        1,
        True,
        True,
    )
    assert printed(command, "blend", SCANS, "--volume", "Tank 1=500", "--all")["parts"] == []
    assert "no tank “tank 13”" in command("blend", SCANS, "--lock", "Tank 13=in").stderr


def test_the_route_takes_locks_and_a_target_and_says_when_nothing_passes(client):
    def ask(**options):
        return client.post("/api/v1/blend", json={"samples": TANKS, **options})

    none = ask(locks={"Tank 2": "in"}).json
    assert (none["litres"], none["clear_of_rose"], none["nearest"]["litres"]) == (0, False, 3200)
    near = ask(target=[97.5, 1.4, 5.4], litres=1000).json
    assert (near["litres"], near["distance"] < 0.05) == (1000, True)
    for wrong in (
        {"all": True, "margin": 0},
        {"target": [98, 0]},
        {"target": [98, 0, 4], "litres": 9e5},
    ):
        assert ask(**wrong).status_code == 400
    many = [TANKS[0] | {"name": f"T{at}"} for at in range(51)]
    assert (
        client.post("/api/v1/blend", json={"samples": many}).json["errors"][0]["code"]
        == "blend.too_many"
    )


@pytest.mark.parametrize("lock", ["2-5 hL", "2 hl - 5 hl", "200-500", "2,0–5,0hl", "200 L-5 hL"])
def test_a_ranges_unit_is_of_both_ends(lock):
    tank = locked(Tank("T", 1000, Lab(98, 0, 4)), lock)
    assert (tank.least, tank.most) == (200, 500)


def test_one_volume_does_not_overrule_the_volumes_of_several_wines(client):
    clear = {"agent": "PVPP", "dose": 40, "L": 98.4, "a": 0.1, "b": 4.6}
    samples = [clear | {"name": "A", "volume": 500}, clear | {"name": "B"}]
    found = client.post("/api/v1/fining", json={"samples": samples, "litres": 2000}).json
    assert [each["grams"] for each in found["samples"]] == [200, 800]


def test_a_trial_in_files_and_the_same_in_a_table_give_the_same_doses(client, command):
    found = printed(command, "fining", CASES / "fining", "--litres", "2400")["samples"]
    carbon, pvpp = found
    assert "PVPP: No dose up to 80" in command("fining", CASES / "fining").stdout
    assert (pvpp["dose"], pvpp["outcome"], carbon["measured_dose"]) == (None, "not_reached", 80)
    assert (40 < carbon["dose"] < 80, carbon["grams"]) == (True, 24 * carbon["dose"])
    rows = [
        {"Mittel": each["agent"], "Dosis (mg/L)": 10 * point["dose"], "name": "Tank11"}
        | {axis: point[axis] for axis in "Lab"}
        for each in found
        for point in each["points"]
    ]
    again = client.post("/api/v1/fining", json={"samples": rows, "litres": 2400}).json
    assert (again["samples"], again["errors"], again["ignored_columns"]) == (found, [], [])


@pytest.mark.parametrize(
    ("name", "treatment"),
    [
        ("Tank11_PVPP_20", ("Tank11", "PVPP", 20)),
        ("day 1/Tank_11_Active carbon_2,5ghl", ("Tank_11", "Active carbon", 2.5)),
        ("Tank 11 PVPP 200 mg/L", ("Tank 11", "PVPP", 20)),
        ("PVPP-40", ("", "PVPP", 40)),
        ("Tank11_Kontrolle", ("Tank11", "", 0)),
        ("Tank11_0", ("Tank11", "", 0)),
        ("Tank 11", None),
        ("Tank11_2", None),
        ("Riesling", None),
    ],
)
def test_a_name_gives_wine_agent_and_dose_or_is_refused(name, treatment):
    if treatment:
        assert named_treatment(name) == treatment
    else:
        with pytest.raises(InputError, match="names no agent and dose"):
            named_treatment(name)


def test_a_wine_falls_as_short_of_clear_in_a_blend_as_in_its_lot(command, home, tmp_path):
    (table := tmp_path / "tank.csv").write_text("name,volume,L*,a*,b*\nTank 1,900,96.5,1.83,6.5")
    command("lots", "add", table, "--new", "--date", "2026-11-03")
    (short,) = re.findall(r"It is ΔE\*ab ([\d.]+) from a", command("blend", table, "--all").stdout)
    assert f"−{short}" in command("lots", "list").stdout
