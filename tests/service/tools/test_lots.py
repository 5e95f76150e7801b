"""Lots, in SQLite and PostgreSQL alike."""

import io
import json
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path

import openpyxl
import pytest
from pypdf import PdfReader

from data.errors import InputError
from data.lab import Lab
from data.lots import EventKind, Lot, LotEvent, LotMeasurement
from data.messages.language import LANGUAGES, speaking
from data.uploads import Upload
from service.store import lots
from service.store.database import reading, transaction
from service.tools.lots import adding, blending, edits, views, words
from service.tools.lots.export import lots_workbook, standing_record
from service.tools.lots.report import lot_pdf
from service.tools.lots.requests import carry_out, reference
from service.tools.lots.simulated import simulated_cellar
from service.tools.worksheets.rows import row_of
from tests.cellar import callback_request

SEASON = Path(__file__).parents[2] / "cases/season"
DAY, PALE, PINK = date(2024, 10, 1), Lab(98.4, 0.1, 4.6), Lab(95.1, 4.6, 6.2)


def lot_of(connection, name, colour, litres=1000):
    lot = edits.create(connection, Lot(name, 2024, litres), "A")
    lots.add(connection, [LotMeasurement(lot.id, DAY, colour)], "A")
    return lot


def volumes(connection):
    return {each.name: each.litres for each in lots.listed(connection)}


def added(text, answers=(), day=None):
    arriving, read = adding.read_measurements([Upload("lab.csv", text.encode())], day)
    with transaction() as connection:
        return adding.add(connection, arriving, dict(answers), "A"), read


def test_a_season_is_added_once_listed_by_risk_backed_up_and_exported(
    store, command, setting, tmp_path
):
    asked = command("lots", "add", SEASON)
    assert (asked.returncode, "nothing was stored" in asked.stderr) == (1, True)
    assert "Stored 39" in command("lots", "add", SEASON, "--new").stdout
    assert "12 were there already" in command("lots", "add", SEASON / "2026-11-10").stdout
    listed = json.loads(command("lots", "list", "--json").stdout)["lots"]
    assert [each["name"][-2:] for each in listed if not each["clear_of_rose"]] == [
        f"{n:02}" for n in range(12, 4, -1)
    ]
    checked = json.loads(command("check", SEASON / "2027-01-02/Tank04.csv", "--json").stdout)[
        "samples"
    ][0]
    assert all(listed[8][key] == pytest.approx(checked[key]) for key in ("a", "margin", "verdict"))
    assert command("lots", "export", tmp_path / "lots.xlsx").returncode == 0
    book = openpyxl.load_workbook(tmp_path / "lots.xlsx")
    assert [book[name].max_row - 1 for name in ("Lots", "Measurements", "Spectra")] == [12, 39, 36]
    assert book["Measurements"]["C2"].value == datetime(2026, 9, 22)
    assert command("backup", tmp_path / "backup").returncode == 0
    setting(VINOSCOPE_HOME=tmp_path / "elsewhere", DATABASE_URL=None)
    assert command("restore", tmp_path / "backup").returncode == 0
    assert json.loads(command("lots", "list", "--json").stdout)["lots"] == listed


def test_analyses_alone_are_of_the_date_above_their_table():
    sheet = Upload("lab.csv", b"Date: 1.10.2024\n\nTank;Alcohol;pH\nTank 4;12,5;3,3\n")
    (arriving,), _ = adding.read_measurements([sheet], date(2024, 12, 24))
    assert arriving.measurement.day == DAY


def test_an_unknown_name_is_asked_about_and_a_tank_means_the_vintage_of_its_day(home):
    with transaction() as connection:
        old, new = (edits.create(connection, Lot("Tank 4", year), "A") for year in (2023, 2024))
    text = "Tank;Datum;L*;a*;b*;pH\ntank04;1.3.2024;98;0;4;\nTank 4;1.10.2024;97;1;4;3,3\n"
    text += "T4;2.10.2024;97;2;4;\n"
    assert added(text)[0].unknown == {"t-4": "T4"}
    done, _ = added(text, {"t-4": new.id})
    with reading() as connection:
        counts = [len(lots.latest(connection, LotMeasurement, each.id)) for each in (old, new)]
    assert (done.stored, done.created, counts) == (3, [], [1, 2])


def test_a_row_needs_a_date_and_a_sheet_of_analyses_needs_no_colour(home):
    text = "Probe;Alkohol g/L;pH\nA;98,5;3,3\n"
    assert added(text)[1].problems[0].message.code == "lots.no_date"
    done, read = added(text, {"a": adding.NEW}, DAY)
    with reading() as connection:
        (found,) = lots.latest(connection, LotMeasurement, done.created[0].id)
    assert (found.colour, found.analyses, read.problems) == (
        None,
        pytest.approx({"alcohol": 12.48, "pH": 3.3}, abs=0.01),
        (),
    )


def test_a_blend_moves_litres_or_nothing_and_deleting_it_gives_them_back(store):
    with transaction() as connection:
        pale, pink = lot_of(connection, "Pale", PALE), lot_of(connection, "Pink", PINK)
    with pytest.raises(InputError, match="Pink holds 1,000 L"), transaction() as connection:
        edits.record_blend(connection, Lot("Mix", 2024), {pale.id: 500, pink.id: 1001}, DAY, "A")
    with transaction() as connection:
        made = edits.record_blend(
            connection, Lot("Mix", 2024), {pale.id: 900, pink.id: 100}, DAY, "A"
        )
        assert volumes(connection) == {"Mix": 1000, "Pale": 100, "Pink": 900}
        (standing,) = (
            each for each in views.cellar(connection).standings if each.lot.id == made.id
        )
        assert (standing.expected, standing.is_at_risk) == (True, False)
        edits.set_deleted(connection, lots.latest(connection, LotEvent, pink.id)[0], True, "A")
        assert volumes(connection) == {"Pale": 1000, "Pink": 1000}
        edits.correct(connection, replace(lots.get(connection, Lot, pale.id), litres=800), "A")
    with pytest.raises(InputError, match="Pale would be 100 L short"), transaction() as connection:
        edits.set_deleted(connection, lots.get(connection, Lot, made.id), False, "A")
    with reading() as connection:
        assert volumes(connection) == {"Pale": 800, "Pink": 1000}


def test_a_change_to_what_another_has_changed_is_refused(store):
    with transaction() as connection:
        seen = lot_of(connection, "Pale", PALE)
        event = edits.note(connection, LotEvent(seen.id, DAY, EventKind.RACKING), "A")
        edits.record_blend(connection, Lot("Mix", 2024), {seen.id: 300}, DAY, "B")
        edits.correct(connection, replace(event, note="first"), "B")
        for stale in (replace(seen, name="Renamed"), replace(event, note="second")):
            with pytest.raises(InputError, match="B has changed this"):
                edits.correct(connection, stale, "A")
        now = edits.correct(
            connection, replace(lots.get(connection, Lot, seen.id), litres=650), "A"
        )
        assert lots.get(connection, Lot, seen.id) == now


def test_what_was_corrected_or_deleted_does_not_come_back_with_its_file(home):
    text = "name,date,L,a,b\nA,2024-10-01,98,0,4\nA,2024-10-02,89,0,4\nA,2024-10-03,50,0,4\n"
    (lot,) = added(text, {"a": adding.NEW})[0].created
    with transaction() as connection:
        wrong, slipped, _ = lots.latest(connection, LotMeasurement, lot.id)
        edits.set_deleted(connection, wrong, True, "A")
        edits.correct(connection, replace(slipped, colour=Lab(97.9, 0.4, 4)), "A")
    again, _ = added(text)
    assert (again.stored, again.duplicates, again.deleted) == (0, 2, 1)
    with reading() as connection:
        assert views.cellar(connection).standings[0].direction is views.Direction.PINKER


def test_a_short_analysis_hides_no_earlier_value_from_the_limits_or_a_blend(home):
    text = "name,date,L,a,b,alcohol,free SO2,total SO2,pH\nA,2024-10-01,98,0,4,12.5,30,450,3.4\n"
    (lot,) = added(text + "A,2024-10-05,,,,,,,3.2\n", {"a": adding.NEW})[0].created
    with reading() as connection:
        assert edits.tank_of(connection, lot).analyses == {
            "alcohol": 12.5,
            "free_sulfur_dioxide": 30,
            "total_sulfur_dioxide": 450,
            "pH": 3.2,
        }
        assert "450" in words.past_limits(views.history(connection, lot.id))[0]
    added("name,date,total SO2\nA,2024-10-09,20\n")
    with reading() as connection:
        shown = views.history(connection, lot.id)
    assert (len(shown.scored), words.past_limits(shown)) == (1, [])


def test_a_list_of_volumes_fills_lots_that_never_had_one_and_no_others(store):
    with transaction() as connection:
        for name, litres in (("Unknown", 0), ("Known", 500)):
            lot_of(connection, name, PALE, litres)
        edits.correct(connection, replace(lot_of(connection, "Bottled", PALE), litres=0), "A")
    done, read = added("Tank;Inhalt (hL)\nUnknown;12,5\nKnown;7\nBottled;10\n")
    assert (done.stored, done.duplicates, read.problems) == (0, 0, ())
    assert (done.filled, done.other_volumes) == (["Unknown"], ["Known", "Bottled"])
    with reading() as connection:
        assert volumes(connection) == {"Unknown": 1250, "Known": 500, "Bottled": 0}


def test_half_a_colour_is_refused_although_its_row_has_an_analysis(home):
    done, read = added(
        "name,date,L,a,b,pH\nA,2024-10-01,98,0,4,\nA,2024-10-02,98,,4,3.2\n", {"a": adding.NEW}
    )
    assert (done.stored, [each.row for each in read.problems]) == (1, [3])


def test_a_long_history_is_thinned_from_its_first_day_to_its_last(store):
    with transaction() as connection:
        lot = edits.create(connection, Lot("Long", 2024), "A")
        days = [DAY + timedelta(days=at) for at in range(500)]
        lots.add(connection, (LotMeasurement(lot.id, day, PALE) for day in days), "A")
        drawn = [each.day for each in views.history(connection, lot.id).colours]
    assert (drawn[0], drawn[-1], drawn == sorted(drawn)) == (days[0], days[-1], True)
    assert 50 < len(drawn) <= views.MOST_DRAWN


def test_the_simulated_cellar_says_so_and_touches_no_store(home):
    with simulated_cellar() as connection:
        standings = views.cellar(connection).standings
    assert all(each.simulated for each in standings)
    assert {each.is_at_risk for each in standings} == {True, False}
    assert not home.exists()


def test_a_workbooks_dates_count_as_cells_serials_and_words():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Tank", "Date", "L*", "a*", "b*"])
    for day in (DAY, datetime(2024, 10, 1, 8, 15), 45566, 45566.125, "1. Oktober 2024"):
        book.active.append(["A", day, *PALE])
    book.save(file)
    arriving, _ = adding.read_measurements([Upload("log.xlsx", file.getvalue())])
    assert [each.measurement.day for each in arriving] == [DAY] * 5


def test_a_measurement_that_was_deleted_or_corrected_can_be_typed_again(store):
    with transaction() as connection:
        lot = edits.create(connection, Lot("A", 2024), "A")
        typed = {"action": "measurement", "lot": lot.id, "day": "2024-10-01"}
        typed |= {"L": "98", "a": "0", "b": "4"}

        def reds():
            return sorted(each.colour.a for each in lots.latest(connection, LotMeasurement, lot.id))

        carry_out(connection, carry_out(connection, typed, "A").undo, "A")
        assert reds() == []
        again = carry_out(connection, typed, "A")
        assert (carry_out(connection, typed, "A").undo, reds()) == (None, [0])
        carry_out(connection, again.undo | typed | {"a": "1"}, "A")
        carry_out(connection, typed, "A")
        assert reds() == [0, 1]


def test_a_worksheets_lots_follow_the_store_and_keep_what_was_typed(store):
    with transaction() as connection:
        made = [lot_of(connection, name, PALE) for name in "ABCD"]
        chosen = blending.as_measured(connection, [each.id for each in made]).values()
        rows = [row_of(each, volume="700", lock="in") for each in chosen]
        assert blending.renewal(connection, rows) == ({}, {})
        edits.correct(connection, replace(made[0], litres=0), "A")
        edits.measure(connection, LotMeasurement(made[1].id, date.today(), PINK), "A")
        edits.set_deleted(connection, made[2], True, "A")
        renewed, gone = blending.renewal(connection, rows)
        assert blending.renewal(connection, list(renewed.values())) == ({}, {})
    shown = {at: [row.text(key) for key in ("volume", "a", "lock")] for at, row in renewed.items()}
    assert (shown, list(gone)) == ({0: ["0", "0.10", "in"], 1: ["700", "4.60", "in"]}, [2])


def test_a_visitor_gets_no_blend_of_lots_and_learns_nothing_of_them(home, client):
    with transaction() as connection:
        lot = lot_of(connection, "Pale", PALE)
        (seen,) = blending.as_measured(connection, [lot.id]).values()
        edits.correct(connection, replace(lot, name="Secret"), "A")
    callbacks = client.get("/_dash-dependencies").json
    answering = next(each for each in callbacks if each["inputs"][0]["id"] == "blend-rows")
    asked = {"blend-rows": [row_of(seen).stored()], "blend-question": "by_hand"}
    said = client.post("/_dash-update-component", json=callback_request(answering, asked)).text
    assert ["No blend yet" in said, "Sign in" in said, "Secret" in said] == [True, True, False]


def test_a_blend_is_recorded_once_and_only_of_lots_as_they_were_seen(store):
    def request(connection, name):
        (seen,) = blending.as_measured(connection, [lot.id]).values()
        fields = {"action": "lot", "name": name, "vintage": "2024", "litres": "", "day": str(DAY)}
        return fields | {"blend": blending.parts_text([(seen, 100)])}

    with transaction() as connection:
        lot = lot_of(connection, "Pale", PALE)
        first = request(connection, "Mix")
        carry_out(connection, first, "A")
        with pytest.raises(InputError, match="another volume or colour"):
            carry_out(connection, first | {"name": "Again"}, "A")
        with pytest.raises(InputError, match="already, as Mix"):
            carry_out(connection, request(connection, "Again"), "A")
        later = request(connection, "Later") | {"day": "2024-10-02"}
        edits.measure(connection, LotMeasurement(lot.id, date.today(), PINK), "A")
        with pytest.raises(InputError, match="another volume or colour"):
            carry_out(connection, later, "A")
        assert volumes(connection) == {"Mix": 100, "Pale": 900}


def test_a_lot_that_a_blend_has_used_up_no_longer_leads_the_list(store):
    with transaction() as connection:
        pale, pink = lot_of(connection, "Pale", PALE), lot_of(connection, "Pink", PINK, 50)
        lot_of(connection, "No volume", PINK, 0)
        edits.record_blend(connection, Lot("Mix", 2024), {pale.id: 900, pink.id: 50}, DAY, "A")
        shown = views.cellar(connection)
    first, *_, last = (each.lot.name for each in shown.standings)
    assert (first, last, shown.used_up) == ("No volume", "Pink", {pink.id})
    assert {each.lot.name for each in shown.held} == {"No volume", "Pale", "Mix"}


def test_a_stated_vintage_chooses_the_lot_and_german_thousands_are_litres(home):
    text = "Partie;Jahrgang;Datum;Menge (L);L*;a*;b*\nSüd;2023;3.10.2024;2.500;96,9;2,4;5,8\n"
    added(text + "Süd;2024;4.10.2024;1.200;98,4;0,1;4,8\n", {"sud": adding.NEW})
    done, _ = added(text.replace("3.10.", "5.10."))
    with reading() as connection:
        found = [
            (each.vintage, each.litres, len(lots.latest(connection, LotMeasurement, each.id)))
            for each in lots.listed(connection)
        ]
    assert (done.stored, found) == (1, [(2024, 1200, 1), (2023, 2500, 2)])


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("vintages", [(2026,), (2025, 2026)])
def test_the_export_read_in_again_is_all_known(home, code, vintages):
    files = [Upload(f"{p.parent.name}/{p.name}", p.read_bytes()) for p in SEASON.glob("*/*0[12].*")]
    arriving, _ = adding.read_measurements(files)
    with transaction() as connection, speaking(code):
        for year in vintages:
            of_year = [each._replace(vintage=year) for each in arriving]
            adding.add(connection, of_year, dict.fromkeys(["tank-1", "tank-2"], adding.NEW), "A")
        export = Upload("lots.xlsx", b"".join(lots_workbook(connection)))
        again, read = adding.read_measurements([export])
        done = adding.add(connection, again, {}, "A")
    assert (done.unknown, done.stored, read.problems) == (None, 0, ())
    assert done.duplicates == 2 * 6 * len(vintages)  # As colours, and as spectra.


def test_deleting_a_blended_lot_says_that_its_litres_stay_taken(store):
    with transaction() as connection:
        pale = lot_of(connection, "Pale", PALE)
        made = edits.record_blend(connection, Lot("Mix", 2024), {pale.id: 100}, DAY, "A")
        said, *_ = carry_out(connection, {"action": "delete", **reference(made)}, "A")
        assert ("not back" in str(said[0]), volumes(connection)) == (True, {"Pale": 900})


def test_a_red_lot_is_called_red_and_is_neither_clear_nor_at_risk(home, client):
    colours = {"Red": Lab(20, 48, 25), "Deep": Lab(70, 35, 12), "Watery": Lab(99.9, -0.9, 3.8)}
    with transaction() as connection:
        made = {name: lot_of(connection, name, colour) for name, colour in colours.items()}
        shown = views.cellar(connection)
        red, watery = (views.history(connection, made[name].id) for name in ("Red", "Watery"))
    assert ([lot.name for lot in shown.at_risk], shown.clear) == (["Deep"], 1)
    records = [standing_record(shown, each) for each in shown.standings]
    assert [each["clear_of_rose"] for each in records] == [False, True, False]
    assert (records[-1]["name"], records[-1]["margin"]) == ("Red", None)
    checked = client.post("/api/v1/check", json={"samples": [colours["Red"]._asdict()]}).json
    assert words.headline(red) == checked["samples"][0]["label"] == "Red"
    assert "so it has none" in words.explanation(red)[1]
    assert "nan" not in PdfReader(io.BytesIO(lot_pdf(red))).pages[0].extract_text().split()
    assert "leaves the model's range" in words.explanation(watery)[1]
