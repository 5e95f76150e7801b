from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.dates import folder_date, read_date
from data.errors import InputError


@given(
    st.dates(date(2000, 1, 1), date(2099, 1, 1)),
    st.sampled_from(
        [
            "%Y-%m-%d",
            "%Y%m%d",
            "%d.%m.%Y",
            "%d.%m.%y",
            "%Y-%m-%d 08:15",
            "%d.%m.%Y 8:15",
            "%d %b %Y",
            "%d. %B %Y",
            "%d-%b-%y",
            "%B %d, %Y",
            "%A, %d %B %Y 8:15",
            "%c",
        ]
    ),
)
def test_a_date_reads_back(day, form):
    assert read_date(day.strftime(form)) == day


def test_slashes_are_settled_by_the_column_or_refused():
    assert read_date("01/02/2027", ["13/02/2027"]) == date(2027, 2, 1)
    assert read_date("01/02/2027", ["02/13/2027"]) == date(2027, 1, 2)
    for text, cause in (("01/02/2027", "which is the month"), ("31.02.2027", "no date")):
        with pytest.raises(InputError, match=cause):
            read_date(text)


@pytest.mark.parametrize(
    ("text", "month"),
    [
        ("Fr., 13. März 2026", 3),
        ("13. Okt. 2026", 10),
        ("13 août 2026", 8),
        ("13 de diciembre de 2026", 12),
        ("13 giu 2026", 6),
        ("Nov 13th, 2026", 11),
        ("46339", 11),
        ("46339,75", 11),
    ],
)
def test_a_month_in_words_and_a_spreadsheets_serial_are_read(text, month):
    assert read_date(text) == date(2026, month, 13)


@pytest.mark.parametrize("text", ["Nov 2026", "13 jui 2026", "13 Tank 2026", "2026", "202611"])
def test_what_names_no_single_day_is_refused(text):
    with pytest.raises(InputError, match="no date"):
        read_date(text)


def test_a_folders_number_is_no_date():
    assert folder_date("13 Nov 2026/45123/Tank 1.csv") == date(2026, 11, 13)
