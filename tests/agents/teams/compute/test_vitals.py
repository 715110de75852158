import pytest

from agents.teams.compute.drafting.daily import vitals_of_the_day
from agents.teams.compute.nursing.bedside import vitals_over_the_shift
from agents.teams.compute.vitals import last_vitals
from agents.teams.prose import Pen
from agents.teams.reading import results
from tests.agents.teams.reading.flowsheet.wards import seen, stay

SATURATION = seen("SpO2", "93 %")


def written(function, chart, language="en"):
    return " ".join(each.text for each in function(chart, Pen(language)))


@pytest.mark.parametrize(
    ("name", "value", "language", "said"),
    [
        ("O2 Flow", "3 L/min", "en", "93%, oxygen flow 3 L/min"),
        ("吸氧流量", "3 L/min", "zh", "93%，氧流量 3 L/min"),
        ("Inspired O2 Fraction", "40 %", "en", "93%, FiO2 40%"),
    ],
)
def test_oxygen_follows_the_saturation_and_is_no_test(name, value, language, said):
    chart = stay(seen(name, value), SATURATION)
    assert written(last_vitals, chart, language).rstrip(".。").endswith(said)
    assert not results.tests(chart)


def test_oxygen_that_was_charted_at_another_time_says_when():
    chart = stay(seen("Oxygen flow", "3 L/min", "8 02:00"), SATURATION)
    assert "93%, oxygen flow 3 L/min (2026-03-08 02:00)" in written(last_vitals, chart)


def test_the_oxygen_of_a_blood_gas_stays_with_the_results():
    chart = stay(seen("FiO2", "40 %", category="laboratory"))
    assert (len(results.tests(chart)), results.vitals(chart)) == (1, [])


def test_a_handover_says_that_the_patient_now_needs_oxygen():
    chart = stay(seen("Oxygen flow", "0 L/min", "7 22:00"), seen("Oxygen flow", "3 L/min"))
    assert "0 L/min (03-07 22:00) → 3 L/min" in written(vitals_over_the_shift.__wrapped__, chart)


def test_the_days_intake_and_output_go_with_the_signs_and_are_no_tests():
    shifts = (seen("Urine output", "200 mL", time) for time in ("8 01:00", "8 09:00"))
    chart = stay(SATURATION, seen("Total intake, 24 hours", "3100 mL"), *shifts)
    assert written(vitals_of_the_day.__wrapped__, chart).endswith("24 hours 3100 mL.")
    assert not results.tests(chart)
