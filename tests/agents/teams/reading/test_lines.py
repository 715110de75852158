import pytest

from agents.teams.reading.lines import lines_in
from tests.agents.teams.charts import chart_of

STAY = {"encounter": "Stay", "status": "active", "at": "2026-03-01 10:00"}


def days(*facts):
    return {line.device.id: line.day for line in lines_in(chart_of(STAY, *facts))}


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("导尿管在位。", {"urinary_catheter": 4, "drain": 4}),
        ("已拔除导尿管。", {"drain": 4}),
        ("拟明日拔除导尿管。", {"urinary_catheter": 4, "drain": 4}),
        ("腹腔引流液10ml，今予拔管。", {"urinary_catheter": 4}),
        ("Foley removed. Will remove the drain tomorrow.", {"drain": 4}),
        ("Foley out 500 mL. The drain put out little.", {"urinary_catheter": 4, "drain": 4}),
        ("No central line. 输尿管结石。", {"urinary_catheter": 4, "drain": 4}),
    ],
)
def test_a_line_stays_until_the_record_takes_it_out(later, expected):
    placed = {
        "note": "手术记录",
        "at": "2026-03-05 12:00",
        "text": "全麻气管插管，留置导尿，置引流管1根。",
    }
    assert days(placed, {"note": "记录", "at": "2026-03-07 09:00", "text": later}) == expected


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({"until": "2026-03-02 10:20"}, {"arterial_line": 7}),  # The end of the insertion.
        ({"until": "2026-03-06 10:00"}, {}),
        ({"status": "cancelled"}, {}),
    ],
)
def test_a_charted_line_may_have_its_own_end(more, expected):
    assert days({"procedure": "Arterial Line", "at": "2026-03-02 10:00", **more}) == expected
