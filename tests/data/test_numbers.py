import contextlib
import math

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from data.chemistry import CHEMISTRY
from data.cultivar_wines import ASSAYS, PRICE
from data.errors import InputError
from data.lab import LAB
from data.messages.numbers import format_number, format_probability
from data.numbers import parse_number
from data.tables.cells import read_column
from data.units import Unit

MEASUREMENTS = {each.key: each for each in (*LAB, *ASSAYS, *CHEMISTRY, PRICE)}
any_measurement = st.sampled_from(list(MEASUREMENTS.values()))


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


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("proline", "1,120", 1120),
        ("proline", "1.120", 1120),
        ("price", "1.125", 1.125),
        ("a", "1,250", 1.25),
        ("a", "−1,250", -1.25),
        ("density", "0,998", 0.998),
        ("density", "1.001", 1.001),
        ("density", "1,001", 1.001),
        ("chlorides", "0,076", 0.076),
        ("pH", "3,250", 3.25),
        ("hue", "1,040", 1.04),
        ("malic_acid", "2,125", 2.125),
        ("price", "2 000", 2000),
        ("price", "1.234,5", 1234.5),
        ("price", "1,000,000", 1e6),
    ],
)
def test_a_mark_is_settled_by_what_the_measurement_can_be(key, text, value):
    assert MEASUREMENTS[key].parse(text) == value


@pytest.mark.parametrize(
    ("text", "small"), [("2,000", 2), ("2.000", 2), ("10,000", 10), ("1,125", 1.125)]
)
def test_two_possible_readings_are_both_named_with_a_way_to_write_each(text, small):
    with pytest.raises(InputError, match=f"could be {small} or {small * 1000:g}") as refusal:
        PRICE.parse(text)
    advised = str(refusal.value).partition("Write ")[2].removesuffix(".").split(" or ")
    assert [PRICE.parse(each) for each in advised] == [small * 1000, small]


@given(any_measurement, st.from_regex(r"-?[0-9]{1,3}([., ][0-9]{1,4}){0,2}", fullmatch=True))
def test_a_field_and_a_lone_cell_read_any_text_alike(measurement, text):
    (in_cell,), faults = read_column(measurement, [text], Unit(), set())
    if faults:
        with pytest.raises(InputError):
            measurement.parse(text)
    else:
        assert measurement.parse(text) == in_cell


@given(any_measurement, st.integers(0, 4), st.data())
def test_a_number_that_we_print_reads_back_as_itself(measurement, decimals, data):
    low, high = measurement.bounds
    value = round(data.draw(st.floats(low, min(high, 99_999))), decimals)
    # Where 1000 is possible too, “1.000” is refused as ambiguous: see above.
    assume(not (decimals == 3 and measurement.is_possible(1000 * value) and abs(value) >= 1))
    if measurement.is_possible(value):
        for printed in (format_number(value, decimals), f"{value:.10g}", value):
            assert measurement.parse(printed) == value
