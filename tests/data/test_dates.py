from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.dates import read_date
from data.errors import InputError


@given(
    st.dates(date(2000, 1, 1), date(2099, 1, 1)),
    st.sampled_from(
        ["%Y-%m-%d", "%Y%m%d", "%d.%m.%Y", "%d.%m.%y", "%Y-%m-%d 08:15", "%d.%m.%Y 8:15"]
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
