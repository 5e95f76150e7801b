"""What is made of a class's own table."""

import io

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from data.errors import InputError
from data.uploads import Upload
from models.cultivar import CultivarSettings
from models.cultivar.fit_logistic import fit_method, paper_split
from models.cultivar.logistic import Method
from service.settings import Settings
from service.tools import classroom, own_table
from service.web.callback_size import MOST_BYTES
from tests.own_tables import as_file, simulated


def said(table):
    return " ".join(map(str, table.notes))


def test_counters_constants_text_and_blanks_are_left_out_by_name():
    head, *rows = simulated({"a": 20, "b": 20})
    rows = [
        [n + 1, 977 * n % 101, *row, 7, f"note {n}", n / 2 if n % 2 else ""]
        for n, row in enumerate(rows)
    ]
    rows[3][2], rows[4][5], rows[5][3], rows[6][4] = "NA", "", "high", 9.9e99
    table = own_table.read(
        as_file([["Line", "PatientID", *head, "Batch", "Remark", "Rare"], *rows])
    )
    assert [each.label for each in table.study.measurements] == ["x0", "x1", "x2"]
    for words in (
        "number the rows: Line, PatientID.",
        "never vary: Batch.",
        "no numbers: Remark.",
        "are blank: Rare.",
        "a blank in x0: row 5.",
        "a blank label: row 6.",
        "Row 7 is left out.",
        "Row 8 is left out. It has a number that is too large",
    ):
        assert words in said(table)
    expected = [row[2:5] for at, row in enumerate(rows) if at not in (3, 4, 5, 6)]
    assert table.subject.rows.values.tolist() == expected


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["none", "average", "Average", "max"], ("none", "average", "max")),
        (["ros\u00e9", "rose\u0301", "red", "Red."], ("rosé", "red")),
        ([0, "1.0", 1], ("0", "1")),
        (list(range(10)), tuple("0123456789")),
    ],
)
def test_any_words_or_numbers_can_be_classes_in_any_column(labels, classes):
    rows = [[row[-1], *row[:-1]] for row in simulated(dict.fromkeys(labels, 12))]
    table = own_table.read(as_file(rows))
    assert (table.study.classes, table.notes) == (classes, ())


def test_a_class_of_very_few_rows_is_left_out_by_name():
    table = own_table.read(as_file(simulated({"a": 30, "few": 4, "c": 5})))
    assert table.study.classes == ("a", "c")
    assert said(table).endswith("5 complete rows to be trained and tested: few.")


@pytest.mark.parametrize(
    ("sizes", "columns", "code"),
    [
        (dict.fromkeys("abcdefghijk", 6), 3, "own_table.classes"),
        ({"a": 9, "b": 9}, 51, "own_table.measurements"),
        ({"a": 9, "b": 9}, 1, "own_table.measurements"),
        ({"a": 9, "b": 4}, 3, "own_table.few_classes"),
    ],
)
def test_a_refusal_leaves_the_choice_of_another_label(sizes, columns, code):
    table = own_table.read(as_file(simulated(sizes, columns)))
    assert (table.study, table.refusal.code, table.labels[table.id]) == (None, code, "kind")


def test_a_long_table_or_one_without_numbers_is_refused():
    with pytest.raises(InputError, match="5,001 rows, and the limit is 5,000"):
        own_table.read(as_file(simulated({"a": 2500, "b": 2501})))
    with pytest.raises(InputError, match="no rows with numbers"):
        own_table.read(Upload("words.csv", b"colour,kind\nred,apple\n"))


@pytest.mark.parametrize(("above", "first"), [("", 1), ("Plants\n\n", 3)])
def test_a_table_without_headings_keeps_every_row_and_says_so(above, first):
    _, *rows = simulated({"a": 6, "b": 6})
    text = above + "".join(",".join(map(str, row)) + "\n" for row in rows)
    table = own_table.read(Upload("plants.data", text.encode()))
    np.testing.assert_array_equal(table.subject.rows.values, [row[:3] for row in rows])
    assert (table.labels[table.id], table.study.classes) == ("Column 4", ("a", "b"))
    assert f"begin in row {first}." in said(table)


def test_a_host_that_may_lose_its_disk_still_takes_a_table(client, monkeypatch):
    monkeypatch.setattr(Settings, "may_forget", True)
    sent = {"file": (io.BytesIO(as_file(simulated({"a": 6, "b": 6})).content), "class.csv")}
    sealed = client.post("/own-table", data=sent).json["sealed"]
    assert classroom.studied(sealed).study.classes == ("a", "b")


def test_an_id_chooses_the_label_only_in_its_own_file():
    head, *rows = simulated({"a": 12, "b": 12})
    file = as_file([["group", *head], *([n % 2, *row] for n, row in enumerate(rows))])
    first = own_table.read(file)
    other = own_table.read(file, next(iter(first.labels)))
    assert (first.study.classes, other.study.classes) == (("a", "b"), ("0", "1"))
    assert own_table.read(file, "00000000-0").id == first.id


def test_the_largest_table_is_sampled_says_so_and_fits_in_the_child_and_a_callback(client):
    file = as_file(simulated(dict.fromkeys(range(10), 500), 50, decimals=3))
    reply = client.post("/own-table", data={"file": (io.BytesIO(file.content), file.name)}).json
    assert "2,000 of its 5,000 usable rows" in said(classroom.own_table(reply["sealed"]))
    assert len(reply["sealed"]) < 0.95 * MOST_BYTES


def test_only_what_the_server_sealed_is_opened(client):
    rows = simulated({"a": 9, "b": 9})
    sent = {"file": (io.BytesIO(as_file(rows).content), "class.csv")}
    sealed = client.post("/own-table", data=sent).json["sealed"]
    np.testing.assert_array_equal(classroom.studied(sealed).rows.values, [r[:3] for r in rows[1:]])
    foreign = own_table.seal(classroom.own_table(sealed), b"another key")
    with pytest.raises(InputError, match="Reload"):
        classroom.studied(foreign)
    for text, status in {sealed: 204, foreign: 400}.items():
        assert client.post("/own-table/known", data=text).status_code == status


def test_real_and_nearly_separable_classes_do_not_stall_the_l1_path():
    cancer = load_breast_cancer()
    rows = np.column_stack([cancer.data, cancer.target]).tolist()
    study = own_table.read(as_file([[*cancer.feature_names, "target"], *rows])).study
    assert study.path.Cs[-1] == pytest.approx(10)
    assert study.path.accuracy[-1] > 0.93
    faint = CultivarSettings(l1_C=100)
    assert fit_method(paper_split(study.scorer.wines), Method.L1, faint).iterations <= 60
