from datetime import UTC, datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knowledge.facts import Code, Flag, Kind, Part, Quantity, Status
from portal.chart.pages.results import results, series_of
from portal.chart.pages.trends import Reading, trend
from tests.portal.chart.pages.facts import charted, fact, result, words


def alone(observation):
    return series_of(charted(observation))[0].latest


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("3.4", ["Below range"]),
        ("3.5", []),
        ("5.3", []),
        ("5.4", ["Above range"]),
        ("<3.5", ["Below range"]),
        ("<=3.5", []),
        (">5.3", ["Above range"]),
        (">=5.3", []),
        ("<9", []),
        (">1", []),
    ],
)
def test_without_a_flag_only_a_value_surely_out_of_range_is_marked(value, expected):
    shown = alone(result("Anion", value, low="3.5", high="5.3"))
    assert (shown.value, shown.range, words(shown.tags)) == (f"{value} mmol/L", "3.5–5.3", expected)


def test_a_limit_of_zero_is_a_limit():
    shown = alone(result("Myelocytes", "2", "%", high="0"))
    assert (shown.range, words(shown.tags)) == ("≤0", ["Above range"])


def test_the_laboratorys_flag_and_status_are_in_words():
    shown = alone(result("K", "6.9", flag=Flag.CRITICAL_HIGH, status=Status.PRELIMINARY))
    assert words(shown.tags) == ["Critically high", "Preliminary"]


def test_a_dangerous_value_is_marked_as_a_draft_would_mark_it():
    assert words(alone(result("血钾", "7.2")).tags) == ["Critically high by general limits"]
    assert words(alone(result("血钾", "4.2")).tags) == []


def test_a_computers_rounding_error_is_not_shown():
    assert alone(result("Calcium", "9.435132976957163", "mg/dL")).value == "9.44 mg/dL"


def test_a_trend_never_mixes_units_or_tests_that_share_a_name():
    blood, urine = (Code("http://loinc.org", "2345-7"),), (Code("http://loinc.org", "2350-7"),)
    facts = [
        result("Glucose", "5.5", at="2026-02-01", codes=blood),
        result("GLU", "6.1", "ｍｍｏｌ/Ｌ", codes=blood),
        result("Glucose", "110", "mg/dL", codes=blood),
        result("Glucose", "14", codes=urine),
    ]
    values = sorted([each.value for each in s.results] for s in series_of(charted(*facts)))
    assert [[value.split()[0][:3] for value in each] for each in values] == [
        ["110"],
        ["14"],
        ["5.5", "6.1"],
    ]


def pressure(systolic, diastolic, at):
    parts = [("舒张压", diastolic), ("收缩压", systolic)]
    held = tuple(Part(name=name, quantity=Quantity(Decimal(v), "mmHg")) for name, v in parts)
    return fact(Kind.OBSERVATION, "血压", at, parts=held, category="vital")


def test_blood_pressure_is_one_value_and_two_lines():
    (series,) = series_of(charted(pressure(160, 95, "2026-03-01"), pressure(128, 76, "2026-03-02")))
    assert series.latest.value == "128/76 mmHg"
    assert len(series.trend().lines) == 2


def test_a_cancelled_or_blank_result_is_neither_the_latest_nor_plotted():
    cancelled = result("K", "9.9", at="2026-03-03", status=Status.CANCELLED)
    blank = fact(Kind.OBSERVATION, "K", "2026-03-04")
    (series,) = series_of(
        charted(result("K", "4"), result("K", "4.2", at="2026-03-02"), cancelled, blank)
    )
    assert (series.latest.value, series.trend().most) == ("4.2 mmol/L", "4.2")


def test_flagged_tests_come_first_and_are_never_folded():
    plain = [result(f"A{number}", "1") for number in range(20)]
    flagged = [result(f"Y{number}", "1", flag=Flag.HIGH) for number in range(20)]
    (table,) = results(charted(*plain, *flagged, result("Z", "1", flag=Flag.CRITICAL)))
    assert [series.latest.fact.name[0] for series in table.shown] == ["Z"] + ["Y"] * 20
    assert len(table.folded) == 20


def test_an_organism_is_not_lost_among_unflagged_results():
    organism = fact(
        Kind.OBSERVATION, "E. coli", category="laboratory", codes=(Code("urn:organism", "1"),)
    )
    (table,) = results(charted(organism, *(result(f"A{number}", "1") for number in range(20))))
    assert (table.shown[0].name, table.shown[0].latest.value) == ("E. coli", "Isolated")


def test_time_runs_to_scale_and_a_bound_is_not_drawn_as_a_value():
    days = [("<1", "2026-03-01"), ("2", "2026-03-02"), ("3", "2026-03-11")]
    (series,) = series_of(charted(*(result("CRP", value, at=at) for value, at in days)))
    dots = series.trend(106, 26).dots
    assert [(dot.x, dot.y, dot.exact) for dot in dots] == [
        ("3.0", "23.0", False),
        ("13.0", "13.0", True),
        ("103.0", "3.0", True),
    ]


NUMBERS = st.decimals(-(10**9), 10**9, places=3)
TIMES = st.datetimes(timezones=st.just(UTC), min_value=datetime.min.replace(year=1900))  # noqa: DTZ901


@given(
    st.lists(st.builds(Reading, TIMES, NUMBERS), min_size=2, max_size=30),
    st.none() | NUMBERS,
    st.none() | NUMBERS,
)
def test_a_plot_stays_in_its_box(readings, low, high):
    plot = trend([readings], low=low, high=high)
    points = [point.split(",") for point in plot.lines[0].split()]
    assert len(points) == len(readings)
    assert all(0 <= float(x) <= plot.width and 0 <= float(y) <= plot.height for x, y in points)
    top, height = map(float, plot.band or (0, 0))
    assert 0 <= top <= top + height <= plot.height + 0.1


def test_vital_signs_stand_in_the_order_that_a_ward_reads_them():
    names = ["体温", "脉搏", "呼吸频率", "血氧饱和度", "体重"]
    facts = [fact(Kind.OBSERVATION, name, "2026-03-01", category="vital") for name in sorted(names)]
    (table,) = results(charted(*facts))
    assert [series.name for series in table.shown] == names
