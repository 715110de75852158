import pytest

from agents.teams.reading.critical.hits import hits_of, is_haemolysed
from tests.agents.teams.charts import chart_of


@pytest.mark.parametrize(
    ("text", "grew"),
    [
        ("无乳链球菌", True),
        ("木糖氧化无色杆菌", True),
        ("检出凝固酶阴性葡萄球菌", True),
        ("革兰染色阴性杆菌生长", True),
        ("大肠埃希菌（ESBL阴性）", True),
        ("需氧瓶阳性厌氧瓶阴性", True),
        ("Coagulase-negative staphylococci", True),
        ("E. coli ESBL negative", True),
        ("Aerobic bottle positive and anaerobic bottle negative", True),
        ("培养5天无细菌生长", False),
        ("未检出无乳链球菌", False),
        ("未见革兰阴性杆菌", False),
        ("Negative for S. aureus", False),
    ],
)
def test_a_no_in_an_organisms_name_or_traits_is_no_sterile_culture(text, grew):
    assert len(hits_of(chart_of({"observation": "血培养", "text": text}))) == grew


@pytest.mark.parametrize(
    ("text", "is_there"),
    [
        ("原发性自发性气胸", True),
        ("右侧气胸肺纹理消失", True),
        ("脑出血伴脑沟消失", True),
        ("气胸未完全吸收", True),
        ("45-year-old with pneumothorax.", True),
        ("Compared to prior there is a pneumothorax.", True),
        ("Since the prior exam pneumothorax has developed.", True),
        ("原右侧气胸", False),
        ("气胸较前基本消失", False),
        ("Old subdural hematoma.", False),
        ("The pneumothorax has resolved.", False),
    ],
)
def test_an_emergency_is_over_only_where_the_words_are_about_it(text, is_there):
    assert len(hits_of(chart_of({"report": "CT", "text": text}))) == is_there


@pytest.mark.parametrize("text", ["溶血葡萄球菌", "β溶血性链球菌"])
def test_a_haemolytic_organism_is_no_haemolysed_sample(text):
    [hit] = hits_of(chart_of({"observation": "血培养", "text": text}))
    assert not is_haemolysed(hit.fact)
