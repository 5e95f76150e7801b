import contextlib
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.errors import InputError
from data.numbers import format_number, format_probability, parse_number


@given(
    st.floats(allow_nan=False, allow_infinity=False), st.sampled_from(".,"), st.sampled_from("-−–")
)
def test_any_number_reads_back_with_either_mark_and_any_minus(value, mark, minus):
    assert parse_number(f" {value!r} ".replace(".", mark).replace("-", minus)) == value


@given(st.text("0123456789.,-+e_ ٣naif"))
def test_any_text_gives_a_finite_number_or_an_input_error(text):
    with contextlib.suppress(InputError):
        assert math.isfinite(parse_number(text))


@pytest.mark.parametrize(
    "text", ["", "nan", "inf", "1e999", "1_0", "1,2,3", "1.234,5", "9 8", "--1"]
)
def test_what_is_not_one_number_is_refused(text):
    with pytest.raises(InputError, match="not a number"):
        parse_number(text)


def test_numbers_are_written_with_a_true_minus_and_no_negative_zero():
    assert [format_number(value, 1) for value in (-0.94, -0.04, 1234.5)] == [
        "−0.9",
        "0.0",
        "1\u202f234.5",
    ]


def test_rounding_never_makes_a_probability_certain():
    assert [format_probability(p)[0] for p in (0.999, 0.001, 0.5)] == [">", "<", "5"]
