import pytest

from agents.teams.reading.lay import spelled_out


@pytest.mark.parametrize(
    ("written", "language", "plain"),
    [
        ("5 mg PO b.i.d. pc", "en", "5 mg by mouth twice a day after meals"),
        ("2 puffs Q4-6H prn", "en", "2 puffs every 4-6 hours if needed"),
        ("二甲双胍0.5g tid，睡前加餐", "zh", "二甲双胍0.5g 每日三次，睡前加餐"),
        ("Tid ac; see PCP", "en", "three times a day before meals; see your own doctor"),
        ("Hold AC; go on with PCP prophylaxis", "en", "Hold AC; go on with PCP prophylaxis"),
        ("继续AC方案化疗", "zh", "继续AC方案化疗"),
        ("Weigh yourself each day", "en", "Weigh yourself each day"),
        ("Stage IV cancer; avoid morbid fear", "en", "Stage IV cancer; avoid morbid fear"),
    ],
)
def test_only_abbreviations_are_put_into_words(written, language, plain):
    assert spelled_out(written, language) == plain
