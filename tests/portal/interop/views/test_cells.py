import struct
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.chart.tables.values import value_in
from portal.interop.models import LinkFault
from portal.interop.views.cells import text_of
from portal.interop.views.marks import mark_of


@given(st.decimals(-(10**6), 10**6, places=3), st.sampled_from(["", ".", ","]))
def test_a_decimal_keeps_its_digits_whatever_mark_the_texts_have(number, mark):
    read = value_in(text_of(number, decimal_mark=mark), "", mark).quantity.value
    assert read.as_tuple() == number.as_tuple()


@given(st.integers(1, 999_999))
def test_a_float_of_either_width_is_what_was_typed(thousandths):
    typed = Decimal(thousandths) / 1000
    (narrow,) = struct.unpack("f", struct.pack("f", typed))
    assert text_of(float(typed)) == text_of(narrow) == f"{typed:f}"


@pytest.mark.parametrize(
    ("value", "text"),
    [(1e-5, "0.00001"), (True, "1"), (b"\1", "1"), (timedelta(minutes=510), "08:30:00")],
)
def test_other_types(value, text):
    assert text_of(value) == text


@pytest.mark.parametrize(
    ("value", "since"),
    [
        ("2026-03-02T00:05:00", "2026-03-01"),
        ("20260302000500", "20260301"),
        (date(2026, 3, 2), date(2026, 3, 1)),
        (datetime.fromisoformat("2026-03-02 08:10+08:00"), datetime(2026, 3, 2, tzinfo=UTC)),
    ],
)
def test_a_window_is_in_the_columns_own_form(value, since):
    assert mark_of(value, "c").window("c", timedelta(minutes=10)).since == since


@pytest.mark.parametrize("value", ["2026/3/2 8:00", "02/03/2026", 1772409600, b"\0\1"])
def test_what_does_not_sort_as_time_is_refused(value):
    with pytest.raises(LinkFault):
        mark_of(value, "c")
