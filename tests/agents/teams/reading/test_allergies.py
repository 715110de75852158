import pytest

from agents.teams.reading.allergies import in_force
from tests.agents.teams.charts import chart_of

RASH, REFUTED, BARE = {"text": "rash"}, {"status": "refuted"}, {}


@pytest.mark.parametrize(
    ("entries", "reactions"),
    [
        ((REFUTED, BARE), [""]),
        ((RASH | {"status": "resolved"}, BARE), [""]),
        ((RASH, BARE), ["rash"]),
        ((RASH, REFUTED), []),
        ((REFUTED, RASH | {"extracted_from": "n1"}), []),
    ],
)
def test_a_clinicians_latest_word_on_an_allergen_decides(entries, reactions):
    dated = ({"allergy": "penicillin", "at": f"202{n}", **each} for n, each in enumerate(entries))
    assert [fact.text for fact in in_force(chart_of(*dated))] == reactions
