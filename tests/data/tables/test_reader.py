import io

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.errors import InputError
from data.lab import LAB
from data.measurements import Measurement
from data.styles import STYLE
from data.tables import TextColumn, read_labelled_table, read_table
from data.uploads import Upload

ALCOHOL = Measurement("alcohol", "Alcohol", "% vol", low=0, high=25, aliases=("Alkohol",))
PROLINE = Measurement("proline", "Proline", "mg/L", low=0)
DENSITY = Measurement("density", "Density", "g/cm³", low=0.9, high=1.2)
BOTH = (ALCOHOL, PROLINE)


def upload(text, encoding="utf-8"):
    return Upload("wines.csv", text.encode(encoding))


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return Upload("wines.xlsx", buffer.getvalue())


@pytest.mark.parametrize(
    "text",
    [
        "name,alcohol,proline\nA,12.5,1065\n",
        "Cellar book\n\nPROLINE;Remarks;Alkohol;Wein\r\n1065;dry;12,5;A\r\n;;;\r\n",
        "sep=;\nname;Alcohol [% v/v];Proline (g/L)\nA;12,5;1,065\n",
        "name\talcohol\tproline\n\t% vol\tg/L\nA\t12.5\t1.065\n",
        'name,alcohol,proline_mg_l\n# checked\nA,"12,5","1.065,0"\n',
        "name|alcohol|Proline in g/L\nA|12.5 %|1065 mg/L\n",
        "name  alcohol  proline\nA     12.5     1065\n",
        '"name;alcohol;proline"\n"A;12,5;1 065"\n',
    ],
)
def test_table_as_people_save_it_reads_like_a_clean_one(text):
    table = read_table(upload(text), BOTH)
    assert (tuple(table.names), table.problems) == (("A",), ())
    np.testing.assert_allclose(table.values, [[12.5, 1065]])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Laë Lérâ-Luçférä", "utf-8"),
        ("−", "utf-8"),
        ("Weißherbst", "cp1252"),
        ("Œil de perdrix", "cp1252"),
        ("Розе", "utf-16"),
        ("甲州・試料", "cp932"),
    ],
)
def test_names_keep_their_letters(name, encoding):
    assert read_table(upload(f"name,L,a,b\n{name},98,0,4\n", encoding), LAB).names == (name,)


def test_bad_row_is_named_by_number_and_column_and_the_good_ones_count():
    text = "Title\nname,alcohol,proline\nA,12,500\n\nB,high,500\nC,12,\n"
    text += "D,12,5,500\nE,13,600\nTotal,25,1\n"
    table = read_table(upload(text), BOTH)
    assert (tuple(table.names), table.rows.tolist()) == (("A", "E"), [3, 8])
    causes = [
        "row 5: Alcohol: “high”",
        "row 6: Proline is missing",
        "row 7: It has more cells",
        "row 9: “Total”",
    ]
    for problem, cause in zip(table.problems, causes, strict=True):
        assert cause in str(problem)


@pytest.mark.parametrize(
    ("rows", "proline"),
    [
        ("12;1,065", None),
        ("12.5;1,065", None),
        ("12,5;1.065", None),
        ("12,5;1,065", 1.065),
        ("12;1.065", 1.065),
    ],
)
def test_thousands_or_decimals_is_settled_by_the_file_or_refused(rows, proline):
    table = read_table(upload(f"alcohol;proline\n{rows}\n"), BOTH)
    if proline is None:
        assert "could be 1.065 or 1065" in str(table.problems[0])
    else:
        assert table.values[0, 1] == proline


def test_mark_is_settled_where_only_one_reading_is_possible():
    assert read_table(upload("density\n1,002\n"), [DENSITY]).values.tolist() == [[1.002]]


@pytest.mark.parametrize(
    "header", ["proline (mmol/L)", "proline (grains)", "proline g/L as leucine"]
)
def test_unit_that_cannot_be_converted_is_refused(header):
    with pytest.raises(InputError, match="Give it in mg/L"):
        read_table(upload(f"{header},alcohol\n1.5,12\n"), BOTH)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("alcohol,proline\n", "no rows"),
        ("alcohol\n12\n", "no column for Proline"),
        ("12,500\n", "no header row"),
        ("alcohol,Alkohol,proline\n1,2,3\n", "two columns"),
        ("PK\x03\x04 cut short", "damaged"),
        ("alcohol,proline\n" + "12,500\n" * 100_001, "100,000 rows"),
    ],
    ids=lambda each: each[:16],
)
def test_useless_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_table(upload(text), BOTH)


def test_stray_quotation_mark_swallows_no_rows():
    table = read_table(upload('name,L,a,b\n"Old vine,98,0,4\nNew vine,97,0,5\n'), LAB)
    assert tuple(table.names) == ("Old vine", "New vine")


def test_plain_name_goes_before_one_with_a_remark():
    table = read_table(upload("A (420 nm),L*(D65),a*,b*\n0.07,98,1,4\n"), LAB)
    assert table.values.tolist() == [[98, 1, 4]]


def test_partial_table_has_nan_for_what_it_lacks():
    table = read_table(upload("name,proline\nA,500\nB,n/a\n"), BOTH, optional=BOTH)
    np.testing.assert_array_equal(table.values, [[np.nan, 500]])
    assert str(table.problems[0]).startswith("B in wines.csv, row 3: It holds no measurement.")


def test_labels_are_parsed_and_required():
    text = "L,a,b,Style\n98,0,4,Blanc de Noirs\n92,5,9,ROSÉ\n98,0,4,orange\n98,0,4,\n"
    table = read_table(upload(text), LAB, label=STYLE)
    assert (table.labels.tolist(), len(table.problems)) == (["blanc_de_noir", "rose"], 2)


def test_workbook_numbers_are_never_ambiguous_and_notes_are_passed_over():
    rows = [[], [None, "name", "alcohol", "proline"], [None, 7, "12,5", 1.065]]
    table = read_table(workbook([["Read me"]], rows), BOTH)
    assert (tuple(table.names), table.values.tolist(), table.rows.tolist()) == (
        ("7",),
        [[12.5, 1.065]],
        [3],
    )


def test_unknown_columns_become_measurements_but_names_and_counters_do_not():
    text = "No,Sample,Cultivar,Alkohol,Iron [mg/L],Remarks\n"
    text += "1,101,Nebbiolo,13.5,2.25,ok\n2,102,nebbiolo,12,3,\n"
    table = read_labelled_table(upload(text), TextColumn("cultivar"), known=BOTH)
    assert table.measurements == (ALCOHOL, Measurement("iron", "Iron", "mg/L", decimals=2))
    assert (tuple(table.names), table.labels.tolist()) == (("101", "102"), ["Nebbiolo"] * 2)


@given(
    st.lists(st.tuples(st.integers(0, 2500), st.integers(0, 10**6)), min_size=1, max_size=9),
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", ","), ("|", ".")]),
)
def test_any_numbers_come_back_with_any_separator_and_mark(hundredths, notation):
    separator, mark = notation
    lines = [separator.join(f"{n / 100:.2f}".replace(".", mark) for n in row) for row in hundredths]
    table = read_table(upload("\n".join([f"alcohol{separator}proline", *lines])), BOTH)
    np.testing.assert_allclose(table.values, np.array(hundredths) / 100)


def test_every_column_that_is_taken_for_nothing_is_reported():
    table = read_table(upload("Tank,alcohol,prolie,,,id\nA,12,500,x,,7\n"), BOTH, optional=BOTH)
    assert table.ignored_columns == ("prolie", "Column 4", "id")
    assert read_table(upload("Cuvée,alcohol,proline\nA,12,500\n"), BOTH).ignored_columns == ()


def test_a_sheet_that_lacks_one_column_is_refused_and_not_passed_over():
    table = read_table(workbook([["L", "a", "b"], [98, 0, 4]], [["L", "a"], [97, 0]]), LAB)
    assert (len(table), [each.message.code for each in table.problems]) == (1, ["table.no_column"])


def test_a_stray_quotation_mark_swallows_no_rows_of_a_long_table():
    text = 'name,L,a,b\n"Old vine,98,0,4\n' + "New vine,97,0,5\n" * 20_000
    assert len(read_table(upload(text), LAB)) == 20_001
