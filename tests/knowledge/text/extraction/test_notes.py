from datetime import UTC, datetime

import pytest

from governance.sources import Source
from knowledge.facts import Fact, Kind, Moment
from knowledge.text.extraction.notes import extracts_of


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Labs: K 4,5 mmol/L, creatinine 1,2 mg/dL", []),
        ("Exam: weight 7 lb 8 oz", []),
        ("既往史：口服华法林1片半 qd", ["1.5 片"]),
        ("个人史：无疫区接触史 吸烟30年", ["有吸烟史"]),
        ("个人史：不吸烟 偶饮酒", ["不吸烟", "饮酒"]),
        ("个人史：无疫区接触史 吸烟史", ["不吸烟"]),
    ],
)
def test_no_fact_is_made_of_half_a_statement(text, values):
    at = Moment(datetime(2026, 1, 1, tzinfo=UTC))
    note = Fact(
        source=Source("note", "1", 1),
        kind=Kind.NOTE,
        name="",
        category="admission",
        text=text,
        at=at,
    )
    assert [str(fact.quantity or fact.text) for fact in extracts_of(note).values()] == values
