import pytest

from agents.teams.reading.cardiovascular.presentation import st_elevation
from tests.agents.teams.charts import chart_of


@pytest.mark.parametrize(
    ("text", "is_there"),
    [
        ("窦性心律不齐 V1-V4导联ST段抬高", True),
        ("不完全性右束支传导阻滞伴ST段抬高", True),
        ("Non-specific T wave changes and ST elevation in V2", True),
        ("窦性心律不齐 未见ST段抬高", False),
    ],
)
def test_a_no_inside_another_findings_name_denies_nothing(text, is_there):
    assert len(st_elevation(chart_of({"report": "ECG", "text": text}))) == is_there
