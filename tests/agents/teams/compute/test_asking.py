import pytest

from agents.teams.drafts import draft
from knowledge.facts import Facts
from tests.agents.teams.charts import ASSISTANTS, HERE, facts_of, moment

CHART = [
    {"patient": "Ann Lee", "category": "female", "at": "1969-01-01"},
    {"encounter": "", "category": "emergency", "status": "active", "at": "2026-03-08 09:00"},
    {"observation": "INR", "at": "2026-03-08 09:20", "text": "3.4 H"},
    {
        "note": "Emergency note",
        "category": "emergency",
        "at": "2026-03-08 09:30",
        "text": "Chief complaint: sudden worst headache of her life for 3 hours.",
    },
]


@pytest.mark.parametrize(("now", "is_flagged"), [("08 10:00", True), ("11 10:00", False)])
def test_a_question_of_a_drug_brings_its_test_and_the_first_days_red_flags(now, is_flagged):
    facts, as_of = Facts(facts_of(CHART), encounter=HERE), moment(f"2026-03-{now}").time

    written = draft(ASSISTANTS["knowledge-answer"], facts, "en", as_of, "Go on with warfarin?")

    assert written.statements["evidence"][0].text.startswith("INR 3.4 H")
    assert "no_result" not in [gap.code for gap in written.gaps["evidence"]]
    assert any(finding.kind == "red_flag" for finding in written.findings) == is_flagged


def test_a_vital_sign_that_is_charted_is_given_and_not_called_missing():
    weight = {"observation": "Weight", "category": "vital", "quantity": "80 kg"}
    facts = Facts(facts_of([*CHART, weight | {"at": "2026-03-08 09:10"}]), encounter=HERE)
    now = moment("2026-03-08 10:00").time

    written = draft(ASSISTANTS["knowledge-answer"], facts, "en", now, "What is her weight?")

    assert sum("80 kg" in each.text for each in written.statements["evidence"]) == 1
    assert "no_result" not in [gap.code for gap in written.gaps["evidence"]]
