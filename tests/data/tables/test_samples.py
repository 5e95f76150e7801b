"""JSON samples are read as a table's rows are."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.chemistry import CHEMISTRY
from data.errors import InputError
from data.export import to_csv
from data.lab import LAB
from data.spectra.colour_table import sample_colours
from data.tables import read_table
from data.uploads import Upload

ACID, CHLORIDES = CHEMISTRY[0], CHEMISTRY[4]


def test_each_sample_may_have_its_own_spellings_and_units():
    samples = [
        {"fixed acidity": "7,4", "Chlorides": "74 mg/L", "name": " Tank  1"},
        {"FIXED_ACIDITY": 7.4, "chlorides (mg/L)": 74, "Probe": 12},
        {"fixed_acidity": "7400 mg/L", "chlorides": 0.074, "oak": [1]},
    ]
    table = read_table(samples, [ACID, CHLORIDES])
    np.testing.assert_allclose(table.values, [[7.4, 0.074]] * 3)
    assert (list(table.names), table.ignored_columns) == ([" Tank  1", "12", "Sample 3"], ("oak",))


def test_one_samples_comma_is_no_evidence_about_another():
    table = read_table([{"L*": "98,5", "a*": 0, "b*": 4}, {"L": 98, "a": 1.065, "b": 4}], LAB)
    assert table.values.tolist() == [[98.5, 0, 4], [98, 1.065, 4]]


def test_a_second_name_and_a_remark_beside_a_plain_key_are_reported():
    table = read_table([{"name": "A", "id": 7, "L": 98, "a": 1, "b": 4, "A (420 nm)": 0.1}], LAB)
    assert (table.values.tolist(), table.ignored_columns) == ([[98, 1, 4]], ("id", "A (420 nm)"))


@pytest.mark.parametrize("value", [True, [1], {"a": 1}, "1_0", "inf", "1e999", "4\x005", 10**400])
def test_a_value_that_is_no_number_refuses_only_its_sample(value):
    table = read_table([{"L": 98, "a": value, "b": 4}, {"L": 98, "a": 0, "b": 4}], LAB)
    assert ([each.row for each in table.problems], table.rows.tolist()) == ([1], [2])


def test_colours_for_other_conditions_are_refused_as_in_a_file():
    (problem,) = sample_colours([{"L": 98, "a": 0, "b": 4, "path": "1 mm"}]).problems
    assert problem.message.code == "colour.other_path"
    with pytest.raises(InputError, match=r"is for D50"):
        sample_colours([{"L* (D50)": 98, "a": 0, "b": 4}])


@given(
    st.sampled_from(["chlorides", "Chloride (mg/L)", "sodium chloride in g/L"]),
    st.from_regex(r"[0-9]{1,3}([.,][0-9]{1,2})?( ?(mg/L|g/L|%|x))?|n/a", fullmatch=True),
)
def test_a_sample_and_a_row_give_the_same_value_or_refusal(heading, text):
    sample = {"name": "A", heading: text, "fixed acidity": "7"}
    file = Upload("a.csv", to_csv(list(sample), [sample.values()]).encode())
    sent, filed = (read_table(each, [ACID, CHLORIDES]) for each in ([sample], file))
    assert sent.values.tolist() == filed.values.tolist()
    assert [each.message for each in sent.problems] == [each.message for each in filed.problems]
