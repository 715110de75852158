from dataclasses import replace

import pytest

from agents.teams.definition import FUNCTIONS, Settings
from agents.tools.mapping import Item
from knowledge.facts import Facts, Kind
from tests.agents.teams.charts import HERE, facts_of, moment

STAY = [
    {"patient": "Ann Lee", "at": "1958-04-02"},
    {"encounter": "Stay", "at": "2026-03-01", "status": "active"},
]
HIGH = {"observation": "Potassium", "quantity": "6.9 mmol/L", "at": "2026-03-05 07:00"}
FINE = HIGH | {"quantity": "4.1 mmol/L", "at": "2026-03-06 07:00"}


def findings(function, charted, elsewhere):
    facts = facts_of([*STAY, *charted, *elsewhere])
    for at in range(len(facts) - len(elsewhere), len(facts)):
        own = {"kind": Kind.PLUG_IN, "category": facts[at].kind, "encounter": None}
        facts[at] = replace(facts[at], **own, author="Regional")
    as_of = moment("2026-03-08 10:00").time
    found = FUNCTIONS[function](Facts(facts, encounter=HERE), Settings("en", {}), as_of)
    return {each.kind: each.text for each in found}


def test_an_allergy_or_a_medicine_that_only_a_plug_in_knows_clashes():
    allergy, medicine = {"allergy": "Penicillin"}, {"medicine": "Amoxicillin"}
    assert "Regional" in findings("allergy_risks", [medicine], [allergy])["allergy_clash"]
    assert "allergy_clash" in findings("allergy_risks", [allergy], [medicine])
    denial = {"allergy": "NKDA", "category": "no_drug_allergy"}
    assert "allergy_conflict" in findings("allergy_risks", [denial], [allergy])
    for harmless in (allergy | {"status": "refuted"}, {"allergy": "No penicillin allergy"}):
        assert not findings("allergy_risks", [medicine, denial], [harmless])
    assert not findings("allergy_risks", [allergy], [medicine | {"status": "stopped"}])


def test_a_plug_ins_result_raises_an_alarm_and_lifts_none():
    assert "Regional: Potassium 6.9" in findings("result_risks", [], [HIGH])["critical_result"]
    assert not findings("result_risks", [FINE], [HIGH])
    assert not findings("result_risks", [], [HIGH, FINE])
    assert "critical_result" in findings("result_risks", [HIGH], [FINE])
    undated = {key: value for key, value in HIGH.items() if key != "at"}
    assert "critical_result" in findings("result_risks", [FINE], [undated, FINE])


@pytest.mark.parametrize(
    ("value", "unit", "read"),
    [
        ("6.9", "mmol/L", "6.9 mmol/L"),
        ("６．９↑", "mmol/L", "6.9 mmol/L"),
        ("6,9 H", "mmol/L", "6.9 mmol/L"),
        ("≥6.9 mmol/L", "", ">=6.9 mmol/L"),
        ("1,200", "U/L", "None"),
        ("120/80", "mmHg", "None"),
        ("溶血", "", "None"),
    ],
)
def test_a_value_as_laboratories_write_it(value, unit, read):
    blank = dict.fromkeys(("id", "version", "name", "time", "status", "text"), "")
    assert str(Item(value=value, unit=unit, **blank).quantity) == read
