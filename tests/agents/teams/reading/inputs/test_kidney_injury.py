from agents.teams.reading.inputs.scores import score_of
from knowledge.calculators.scores import kidney_injury
from tests.agents.teams.reading.flowsheet.wards import WEIGHT, at, done, found, note, seen, stay


def creatinines(*values):
    return [seen("Creatinine", f"{value} umol/L") | {"at": day} for day, value in values]


def stage(*written):
    points = score_of(kidney_injury.kdigo, stay(WEIGHT, *written)).rows
    return [(int(row.points.low), int(row.points.high)) for row in points[:2]]


def test_the_baseline_is_the_week_s_lowest_or_the_year_s_median():
    year = ("2025-06-01", 60), ("2025-09-01", 200), ("2025-12-01", 80), ("2024-01-01", 30)
    now = (at("7 06:00"), 150), (at("8 06:00"), 165)
    assert found(kidney_injury.BASELINE, *creatinines(*year, *now)) == 80
    assert found(kidney_injury.BASELINE, *creatinines(*now)) == 150
    assert found(kidney_injury.BASELINE, *creatinines(*now), "Baseline creatinine 1.0.") == 88.4
    assert stage(*creatinines(now[1]))[0] == (0, 3)


def test_urine_is_staged_only_over_hours_that_the_chart_covers():
    hourly = [seen("Foley", "20 mL", f"8 0{hour}:00") for hour in range(2, 9)]
    assert stage(*hourly)[1] == (1, 3)
    assert stage(*hourly[1:])[1] == (0, 3)
    assert stage(seen("Void", "300 mL", "7 08:00"), seen("Void", "200 mL", "8 09:00"))[1] == (0, 3)
    assert stage(note("患者12小时无尿。"))[1] == (3, 3)
    assert stage(note("近12小时尿量20ml/h。"))[1] == (2, 3)


def test_long_term_dialysis_is_refused_and_new_dialysis_is_stage_3():
    session = done("血液透析", "7 09:00")
    assert score_of(kidney_injury.kdigo, stay(session)).range.low == 3
    assert score_of(kidney_injury.kdigo, stay(session, {"condition": "尿毒症"})).refusal
