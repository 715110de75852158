import pytest

from agents.teams.compute.result_review.critical import to_be_called
from tests.agents.teams.charts import chart_of

POTASSIUM = {"observation": "血钾", "quantity": "6.8 mmol/L", "at": "2026-03-08 06:00"}
CULTURE = {"observation": "血培养", "text": "阳性", "at": "2026-03-08 06:00"}


@pytest.mark.parametrize(
    ("result", "text", "is_seen"),
    [
        (POTASSIUM, "考虑高钾血症。", True),
        (POTASSIUM, "血钾偏高，予降钾。", True),
        (POTASSIUM, "Treat hyperkalemia with insulin.", True),
        (POTASSIUM, "警惕高钾血症。", False),
        (POTASSIUM, "既往高钾血症。", False),
        (POTASSIUM, "注意防止血钾升高。", False),
        (POTASSIUM, "血钾偏低，予补钾。", False),
        (POTASSIUM, "血压偏高，复查血钾。", False),
        (POTASSIUM, "No hyperkalemia.", False),
        (POTASSIUM, "Potassium is not elevated.", False),
        (CULTURE, "血培养阳性，予万古霉素。", True),
        (CULTURE, "若血培养阳性则调整抗生素。", False),
        (CULTURE, "Call if blood culture positive.", False),
    ],
)
def test_only_a_note_that_says_what_was_found_spares_the_call(result, text, is_seen):
    chart = chart_of(result, {"note": "病程记录", "text": text, "at": "2026-03-08 08:00"})
    assert len(to_be_called(chart)) == (not is_seen)
