from agents.teams.reading.readiness import routine_results
from tests.agents.teams.charts import chart_of


def test_an_anaesthetist_is_shown_each_routine_test_though_it_is_normal():
    names = ["APTT", "Cr", "Hb", "INR", "K", "PLT"]
    taken = ({"observation": name, "quantity": "1", "at": "2026-03-07"} for name in [*names, "ALT"])
    assert [series.last.fact.name for series in routine_results(chart_of(*taken))] == names
