"""Sheets as labs and instruments write them. The factors are the OIV's, worked out by hand."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from data import names
from data.chemistry import CHEMISTRY, TOTAL_ACIDITY
from data.cultivar_wines import ASSAYS, CULTIVAR_LABEL
from data.details import Details
from data.errors import InputError
from data.lab import LAB
from data.measurements import Measurement
from data.quality_tables import TypeChoice, read_wines
from data.spectra.files import read_scans
from data.tables import read_labelled_table, read_table
from data.tables.columns import ColumnsError
from data.uploads import Upload

CASES = Path(__file__).parents[2] / "cases"
ROUTINE = (*CHEMISTRY, TOTAL_ACIDITY)
TANKS = [(99.30, -1.71, 5.87), (98.23, 0.25, 4.58), (88.04, 18.06, 10.09)]


def case(name):
    return Upload.from_path(next(CASES.glob(f"*/{name}")))


def read(text, mapping=(), measurements=ROUTINE):
    upload = Upload("lab.csv", text.encode(), dict(mapping)) if isinstance(text, str) else text
    return read_table(upload, measurements, optional=measurements)


def measured(table, row=0):
    pairs = zip(table.measurements, table.values[row], strict=True)
    return {each.key: value for each, value in pairs if not np.isnan(value)}


@pytest.mark.parametrize(
    ("heading", "cell", "key", "value"),
    [
        ("vorh. Alkohol [g/l]", "98,5", "alcohol", 12.4804),
        ("Alkohol (vorhanden) in Vol.-%", "12,5", "alcohol", 12.5),
        ("Titre alcoométrique volumique (% vol. à 20°C)", "12,5", "alcohol", 12.5),
        ("Alcohol at 60°F (% vol)", "12.5", "alcohol", 12.5),
        ("Grado alcohólico adquirido %v/v", "12,5", "alcohol", 12.5),
        ("Gesamtsäure ber. als Weinsäure g/L", "6,8", "total_acidity", 6.8),
        ("Gesamtsäure (pH 7,0) [g/L]", "6,8", "total_acidity", 6.8),
        ("Acidité totale (g H2SO4/L)", "4,2", "total_acidity", 6.4268),
        ("Acidité totale (méq/L)", "90", "total_acidity", 6.7536),
        ("Acidité totale exprimée en acide tartrique g/L", "6,4", "total_acidity", 6.4),
        ("Acidez total (g/L ác. tartárico)", "5,5", "total_acidity", 5.5),
        ("Acidità totale g/l in acido tartarico", "5,5", "total_acidity", 5.5),
        ("Titratable Acidity (%)", "0.65", "total_acidity", 6.5),
        ("TotalAcid", "5.1", "total_acidity", 5.1),
        ("AV (gH2SO4/L)", "0,28", "volatile_acidity", 0.34286),
        ("Acidité volatile H2SO4", "0,28 g/L", "volatile_acidity", 0.34286),
        ("Acidité volatile (meq.L-1)", "10", "volatile_acidity", 0.6005),
        ("volatile acidity (g(acetic acid)/dm3)", "0.3", "volatile_acidity", 0.3),
        ("volatile acidity", "0.5 g/L as tartaric acid", "volatile_acidity", 0.40012),
        ("Glucose + Fructose (g/100mL)", "0.2", "residual_sugar", 2),
        ("Zuccheri riduttori g/L", "<1,0", "residual_sugar", 0.5),
        ("SO₂ (frei) mg/l", "35", "free_sulfur_dioxide", 35),
        ("freie schweflige Säure (mg/L SO2)", "35", "free_sulfur_dioxide", 35),
        ("Anidride solforosa totale", "110", "total_sulfur_dioxide", 110),
        ("Dioxyde de soufre total mg/L", "110", "total_sulfur_dioxide", 110),
        ("Dichte 20/20", "0,9935", "density", 0.99171),
        ("Dichte (20°C/20°C)", "0,9935", "density", 0.99171),
        ("Densità relativa a 20 °C", "0,9935", "density", 0.99171),
        ("Masse volumique à 20°C (g/dm³)", "991,7", "density", 0.9917),
        ("Densité (g/cm3)", "0,9917", "density", 0.9917),
        ("Sulfate (mg/L)", "336", "sulphates", 0.60950),
        ("Sulfat als K2SO4 mg/L", "610", "sulphates", 0.61),
        ("Sulphates (mg/L as SO4)", "336", "sulphates", 0.60950),
        ("Sulfate", "336 mg/L", "sulphates", 0.60950),
        ("sulfate", "0.61", "sulphates", 0.61),
        ("Chlorid [mg/l]", "44,9", "chlorides", 0.07404),
        ("Chlorures (mg/L NaCl)", "74", "chlorides", 0.074),
    ],
)
def test_a_heading_gives_its_measurement_in_our_unit(heading, cell, key, value):
    assert measured(read(f"Probe;{heading}\nA;{cell}\n")) == {key: pytest.approx(value, rel=1e-4)}


@pytest.mark.parametrize(
    "heading",
    [
        "Gesamtalkohol g/L",
        "TAV total % vol",
        "Alcohol potential",
        "Sugar-free extract g/L",
        "Molecular SO2",
        "SO2 actif mg/L",
        "Tartaric acid g/L",
        "Weinsäure",
        "Total extract",
    ],
)
def test_a_like_name_of_something_else_is_ignored(heading):
    table = read(f"pH;{heading}\n3,3;12\n")
    assert (measured(table), table.ignored_columns) == ({"pH": 3.3}, (heading,))


def test_no_name_means_two_things():
    keys = {each.key for each in (*ROUTINE, *ASSAYS, *LAB)} | {"name", *Details._fields}
    for spelled in (names.fold, names.in_any_order):
        meanings = {(spelled(name.text), key) for key in keys for name in names.names_of(key)}
        assert Counter(text for text, _ in meanings).most_common(1)[0][1] == 1


@pytest.mark.parametrize("measurement", ROUTINE, ids=lambda each: each.key)
def test_every_notation_that_we_offer_reads_as_itself(measurement):
    for notation in measurement.notations:
        (column,) = read("x\n1\n", {"x": f"{measurement.key} ({notation.text})"}).columns
        assert (column.key, column.unit) == (measurement.key, notation.text)


def test_ions_are_the_salts_of_the_example_wine():
    table = read_wines(case("ions.csv"), TypeChoice())
    example = read_wines(Upload.from_path(Path("docs/examples/red-wines.csv")), TypeChoice())
    np.testing.assert_allclose(table.values[0], example.values[0], rtol=1e-3)
    assert [each.key for each in table.columns if each.remark] == ["chlorides", "sulphates"]


def test_total_acidity_less_volatile_acidity_is_fixed_acidity():
    text = case("lab-h2so4.csv").content.replace(b"fixed", b"total")
    fixed = read_wines(Upload("lab.csv", text), TypeChoice()).values[0, 0]
    assert fixed == pytest.approx((4.2 - 0.28) / 0.04904 * 0.07504, abs=1e-4)


def test_a_french_acidity_without_its_acid_is_a_question_that_a_mapping_answers():
    text = "Cuve;Acidité totale (g/L);pH\nC1;4,2;3,3\n"
    with pytest.raises(ColumnsError, match="in which acid") as refusal:
        read(text)
    assert [each.factor for each in refusal.value.columns] == [1, None, 1]
    answered = read(text, {"acidité totale (g/l)": "total_acidity (g/L sulphuric)"})
    assert measured(answered)["total_acidity"] == pytest.approx(6.4268, abs=1e-4)


def test_a_mapping_names_overrules_and_ignores_columns():
    text = "Vzorek;Alkohol;Líh [g/L];pH\nA;1;98,5;3,3\n"
    table = read(text, {"Vzorek": "name", "Líh [g/L]": "alcohol", "pH": "ignore"})
    assert measured(table) == {"alcohol": pytest.approx(12.4804, abs=1e-4)}
    assert table.ignored_columns == ("Alkohol", "pH")
    with pytest.raises(InputError, match="cannot be read as “spirit”"):
        read(text, {"Líh [g/L]": "spirit"})


def test_unknown_headings_are_named_and_can_be_mapped():
    text = "Rozbor\nVzorek;Líh;Cukr\nA;12,5;2\n"
    with pytest.raises(ColumnsError, match=r"row 2 \(Vzorek, Líh, Cukr\)") as refusal:
        read(text)
    assert [each.heading for each in refusal.value.columns] == ["Vzorek", "Líh", "Cukr"]
    assert measured(read(text, {"Líh": "alcohol"})) == {"alcohol": 12.5}


def test_of_two_columns_for_one_thing_the_better_is_used_and_the_other_named():
    text = "Alkohol;Alkohol;Gluc/Fruc;Restzucker\ng/L;% vol;g/L;g/L\n98,5;12,5;1;2\n"
    table = read(text)
    assert measured(table) == {"alcohol": 12.5, "residual_sugar": 2}
    assert table.ignored_columns == ("Alkohol (g/L)", "Gluc/Fruc (g/L)")


def test_only_a_small_limit_is_one_of_detection():
    table = read("name;total SO2\nA;<10\nB;< 150\n")
    assert (table.values[:, 6].tolist(), table.problems[0].name) == ([5], "B")
    assert "half of that limit" in str(table.columns[1].remark)


@pytest.mark.parametrize(
    "text",
    [
        "Kunde;Nord\nProbe: Tank 1\n\nParameter;Methode;Ergebnis;Einheit;Grenzwert\n"
        "Alkohol;NIR;98,5;g/L;\nExtrakt;;21;g/L;\npH-Wert;;3,25;;\ngesamte SO2;;110;mg/L;200\n",
        "Paramètre;Unité;Tank 1;Tank 2;Limite\nClient;;Nord;Sud;\nTAV;% vol;12,48;13;15\n"
        "pH;;3,25;3,4;\nSO2 total;mg/L;110;90;200\n",
        "Client,Sample,Analysis,Result,Units\nNord,Tank 1,ethanol,12.48,% vol\n"
        "Sud,Tank 2,pH,3.4,\nNord,Tank 1,pH,3.25,\nNord,Tank 1,total sulfur dioxide,110,mg/L\n",
    ],
)
def test_a_certificate_has_a_measurement_a_row(text):
    table = read(text)
    expected = {"alcohol": 12.48, "pH": 3.25, "total_sulfur_dioxide": 110}
    assert measured(table) == pytest.approx(expected, abs=1e-3)
    assert list(table.names) == ["Tank 1", "Tank 2"][: 1 + ("Tank 2" in text)]
    assert (table.details[0].client, table.problems) == ("Nord", ())


def test_short_and_foreign_names_of_assays_are_known():
    assert len(measured(read("Alcohol,Flavanoid,Color,Prolin\n13,1,7,600\n", (), ASSAYS))) == 4
    assert read("Alcohol,Color\n13,red\n", (), ASSAYS).ignored_columns == ("Color",)
    assert read(case("spanish-assays.csv"), (), ASSAYS).ignored_columns == ()
    assert list(measured(read(case("weka-assays.arff"), (), ASSAYS), 1).values()) == [
        13.2,
        0.7,
        7.9,
    ]


def test_a_summary_in_the_place_of_a_replicate_is_no_wine_but_a_remark_is_no_summary():
    table = read(case("winescan-mean-sd.csv"), (), ASSAYS)
    assert table.values[:, 0].tolist() == [14.05, 14.07]
    assert [each.message.code for each in table.problems] == ["row.summary"] * 2
    assert len(read("name,pH,tasting\nA,3.3,average\nB,3.4,good\n")) == 2


@pytest.mark.parametrize(
    "name",
    ["konica-lab-and-hunter.csv", "konica-data-name.csv", "cgats-lab.txt", "r-rownames-lab.txt"],
)
def test_colorimeters_exports_give_their_cielab(name):
    scans, problems = read_scans([case(name)])
    assert ([scan.colour for scan in scans], problems) == (TANKS, [])
    assert [scan.name.removeprefix("Tank ") for scan in scans] == ["1", "2", "3"]


def test_sample_number_date_client_and_volume_are_kept():
    scans, _ = read_scans([case("german-names.csv")])
    assert (scans[1].name, scans[1].details) == ("Tank 2", Details("27-0002", date="02.01.2027"))
    table = read("N° échantillon;Cliente;Volume (hL);pH\n17;Nord;25;3,3\n")
    assert (table.names[0], table.details[0]) == ("17", Details("17", "Nord", volume="25 hL"))


@pytest.mark.parametrize(
    "text",
    [
        "Illuminant: C\nL,a,b\n98,0,4\n",
        "Lichtart D65, Beobachter 2°\nL,a,b\n98,0,4\n",
        "Colour (D65/2)\nL,a,b\n98,0,4\n",
        "L,a,b,Illuminant\n98,0,4,A\n",
        "L,a,b,Observer\n98,0,4,2\n",
        "L(Hunter),a(Hunter),b(Hunter)\n98,0,4\n",
        "L*(C/2°),a*(C/2°),b*(C/2°)\n98,0,4\n",
        case("lab-d50-title.txt").content.decode(),
    ],
)
def test_a_colour_for_another_light_is_refused_wherever_that_is_said(text):
    scans, (problem,) = read_scans([Upload("lab.csv", text.encode())])
    assert (scans, "must be for CIELAB, D65/10°" in str(problem)) == ([], True)


def test_a_title_about_other_things_is_no_other_light():
    text = (
        "Cellar C, tank A 2, chilled to 2 °C\nD65/10°\nL,a,b,Illuminant,Observer\n98,0,4,D65,10°\n"
    )
    assert read_scans([Upload("lab.csv", text.encode())])[0][0].colour == (98, 0, 4)


def test_a_later_header_starts_a_table_of_its_own():
    table = read_table(Upload("x", b"Reds,L,a,b\nA,88,18,10\n\nWhites,b,a,L\nB,4,0,98\n"), LAB)
    assert (table.values.tolist(), table.problems) == ([[88, 18, 10], [98, 0, 4]], ())


def test_a_header_one_cell_short_is_placed_by_evidence_or_refused():
    assert list(read(case("r-rownames-score.txt")).names) == ["Tank 1", "Tank 2", "Barrel 7"]
    assert read_table(Upload("x", b"L,a,b\n98,0,4,ok\n"), LAB).values.tolist() == [[98, 0, 4]]
    with pytest.raises(InputError, match="one cell fewer"):
        read_table(Upload("x", b"L a b style\n5 98 0 4 white\n3 97 1 5 rose\n"), LAB)


def test_a_row_counter_is_not_trained_on():
    table = read_labelled_table(case("row-counter-training.csv"), CULTIVAR_LABEL, ASSAYS)
    assert [each.key for each in table.measurements] == ["alcohol", "flavanoids"]
    assert table.ignored_columns == ("Subjects",)


def test_a_web_page_is_named_as_one():
    with pytest.raises(InputError, match=r"web page.*\.xlsx"):
        read(case("html-table.xls"))


@pytest.mark.parametrize(
    "text",
    [
        ";g/100 mL;g/L H2SO4\nLot;RS;TA\nT1;0,52;4,2\n",
        "Lot;RS;TA\nMethode;enzym.;titr.\nEinheit;g/100 mL;g/L H2SO4\nT1;0,52;4,2\n",
        "Lot;vergärb. Zucker;Ges. Sre.\nT1;5,2;6,4268\n\nSeite 1 von 1\n",
        "Lot;RS;TA\nT1;5,2 ± 0,3;6,4268 *\n",
        "Lote;Az. reductores;Ac. total (g/l sulfúrico);SO2 lib.\nT1;5,2;4,2;<LQ\n",
        "Prova;U.M.;Valore\nZuccheri;g/l;5,2\nAcidità totale;g/l di acido solforico;4,2\n",
        "Parameter;Einheit;Ergebnis 02.01.;BG\nZucker;g/l;5,2;1\nGesamtsäure;H2SO4;4,2;2,5\n",
    ],
)
def test_what_stands_around_the_values_is_heeded_or_passed_over(text):
    table = read(text)
    assert (len(table), table.problems) == (1, ())
    assert measured(table) == pytest.approx({"residual_sugar": 5.2, "total_acidity": 6.4268}, 1e-4)


def test_a_certificates_unit_is_never_dropped():
    text = "Parameter;Einheit;Ergebnis\nAlkohol;%vol;12\nDichte;20/20;0,9935\n"
    assert measured(read(text))["density"] == pytest.approx(0.99171, abs=1e-5)
    with pytest.raises(ColumnsError, match="g/kg"):
        read(text + "Zucker;g/kg;5\n")


def test_a_row_of_limits_is_no_wine():
    table = read("Probe;Alkohol;pH\nT1;12;3,2\nGrenzwert;15;\n")
    assert (list(table.names), len(table.problems)) == (["T1"], 1)


@pytest.mark.parametrize("sheet", ["{remark}\n{table}", "{table}\n\n{remark}"])
def test_a_remark_on_sulphuric_acid_makes_a_question_of_unlabelled_acids(sheet):
    text = sheet.format(remark="All acidities as g/L H2SO4", table="Lot,Alcohol,TA\nT1,12.5,4.9")
    with pytest.raises(ColumnsError) as refusal:
        read(text)
    assert "value.open_basis" in repr(refusal.value.message)
    answered = read(text, {"TA": "total_acidity (g/L sulphuric)"})
    assert measured(answered)["total_acidity"] == pytest.approx(7.5, abs=0.01)
    assert measured(read(text.replace("TA", "TA (g/L tartaric)")))["total_acidity"] == 4.9


def test_dates_part_a_sample_only_where_an_analysis_is_repeated():
    text = "Sample ID,Analysis,Result,Date\n7,Alcohol,12.5,2027-01-02\n7,pH,3.2,2027-01-03\n"
    assert [measured(table := read(text)), len(table)] == [{"alcohol": 12.5, "pH": 3.2}, 1]
    assert len(read(text + "7,Alcohol,12.6,2027-01-03\n")) == 2


CERTIFICATE = "Parameter;Ergebnis\nL*;98,2\na*;0,1\nb*;4,6"


@pytest.mark.parametrize(
    ("text", "is_ours"),
    [
        (CERTIFICATE, True),
        (f"Illuminant C\n{CERTIFICATE}", False),
        ("Sample,L*,a*,b*\nT1,98.2,0.1,4.6\nIlluminant: A / 2°", False),
        ("Hunter Lab\nSample,L,a,b\nT1,98.2,0.1,4.6", False),
        ("HunterLab Vista\nSample,L*,a*,b*\nT1,98.2,0.1,4.6", True),
    ],
)
def test_another_light_is_noticed_in_any_title_or_footer(text, is_ours):
    scans, problems = read_scans([Upload("lab.csv", text.encode())])
    assert [each.colour for each in scans] == [(98.2, 0.1, 4.6)] * is_ours
    assert ("colour.other_light" in repr(problems)) != is_ours


def test_the_mean_of_spectra_is_no_wine_unless_it_stands_in_for_them():
    rows = "".join(f"{nm},0.1,0.3,0.2,0.01\n" for nm in range(380, 781, 5))
    for header, wines in (("T1,T2,Mean,Max", ["T1", "T2"]), ("Mean,Min,Max,Median", ["Mean"])):
        scans, problems = read_scans([Upload("day.csv", f"nm,{header}\n{rows}".encode())])
        assert ([each.name for each in scans], len(problems)) == (wines, 4 - len(wines))


def test_decimal_commas_in_other_columns_put_a_point_in_doubt():
    iron = [Measurement("iron", "Iron", low=0, high=5000)]
    table = read("Tank;Iron;Extrakt\nT1;2.050;21,5", measurements=iron)
    assert (len(table), [each.name for each in table.problems]) == (0, ["T1"])
    assert measured(read("Tank;Iron;Extrakt\nT1;2.050;21.5", (), iron)) == {"iron": 2.05}


@pytest.mark.parametrize("header", ["Muestra;AV (g/L)", "Campione;Ac. volatile"])
def test_an_acidity_is_in_doubt_only_where_the_sheet_may_be_french(header):
    assert measured(read(f"{header}\nA;0,4\n")) == {"volatile_acidity": 0.4}
    for other in ("Cuve", "Sample"):
        with pytest.raises(InputError, match="acid"):
            read(f"{other};{header.partition(';')[2]}\nA;0,4\n")


@pytest.mark.parametrize(
    ("cell", "value"), [("12°5", 12.5), ("12°05", 12.05), ("12,5°", 12.5), ("13 º", 13)]
)
def test_alcohol_in_degrees_is_percent_by_volume_and_nothing_else_is_in_degrees(cell, value):
    table = read(f"Cuve;Degré;pH\nA;{cell};3,3\nB;12;3°3\n")
    assert measured(table) == {"alcohol": value, "pH": 3.3}
    assert [each.name for each in table.problems] == ["B"]


def test_glucose_and_fructose_add_up_to_sugar_only_where_both_are_known():
    head = "Probe;Alkohol;Glukose (mg/L);Fruktose g/L\n"
    table = read(head + "A;12;1200;3,4\nB;12;;3,4\nC;12;400;<0,2\nD;12;400;x\nE;12;2000;499\n")
    assert [measured(table, at).get("residual_sugar") for at in range(3)] == [4.6, None, 0.5]
    assert [each.name for each in table.problems] == ["D", "E"]
    assert [each.heading for each in table.conversions] == ["Glukose (mg/L)", "Fruktose g/L"]
    sample = {"alcohol": 12, "glucose": 1.2, "fructose": 3.4}
    assert measured(read([sample]))["residual_sugar"] == 4.6


@pytest.mark.parametrize(
    ("headings", "mapping", "sugar"),
    [
        ("Glucose;Fructose;Restzucker", {}, 9),
        ("Glucose;Fructose;Glucose + Fructose", {}, 9),
        ("Glucose;Colour;Notes", {}, None),
        ("Glucose (mmol/L);Fructose;Notes", {}, None),
        ("Glucose;Fructose;Notes", {"Glucose": "ignore"}, None),
    ],
)
def test_sugars_that_are_not_needed_or_not_both_usable_are_ignored(headings, mapping, sugar):
    table = read(f"Alcohol;{headings}\n12;1;2;9\n", mapping)
    assert measured(table).get("residual_sugar") == sugar
    assert headings.split(";")[0] in table.ignored_columns


def test_every_row_of_analyses_has_the_client_and_date_above_its_table():
    above = "Client: Ott\nDate: 1.10.2024\nSample ID: 27\n\nTank;Alcohol;pH\nA;12;3,3\n"
    assert list(read(above).details) == [Details("27", "Ott", "1.10.2024")]
    assert set(read(above + "B;13;3,4\n").details) == {Details("", "Ott", "1.10.2024")}
