import pytest

from agents.teams.reading.inputs.lifestyle import smoker
from tests.agents.teams.charts import chart_of


@pytest.mark.parametrize(
    ("answer", "texts"),
    [
        ("no", ["否", "未吸烟", "从不吸烟", "戒烟5年", "Quit 2010", "Nonsmoker", "Does not smoke"]),
        ("yes", ["是", "吸烟20年，无戒烟意愿", "Current smoker, not ready to quit"]),
    ],
)
def test_the_answer_on_a_form(answer, texts):
    for text in texts:
        chart = chart_of({"observation": "Smoking", "category": "social", "text": text})
        assert [given.value for given in smoker(chart)] == [answer], text
