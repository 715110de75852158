import pytest

from agents.runs.models import Run, Step
from portal.feedback.usage.measuring import _ending

DONE = {"state": "done"}
SHORT = {"state": "failed", "failure_stage": "model", "failure_code": "timeout"}


@pytest.mark.parametrize(
    ("state", "steps", "ending"),
    [
        ("partial", [DONE, DONE], ("succeeded", "")),
        ("partial", [DONE, SHORT], ("partial", "model")),
        ("partial", [{"state": "cancelled"}], ("failed", "tool")),
        ("failed", [DONE], ("failed", "tool")),
    ],
)
def test_a_teams_member_answers_for_its_own_steps(state, steps, ending):
    run = Run(state=state, failure_stage="tool")
    assert _ending(run, [Step(**step) for step in steps]) == ending
