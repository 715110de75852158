import pytest

from portal.releases.telling import told


@pytest.mark.parametrize(
    ("fact", "sentence", "is_told"),
    [
        ("Metformin 0.5 g", "Takes metformin 500 mg BID.", True),
        ("Metformin 0.5 g", "Takes metformin 850 mg BID.", False),
        ("Nocturia", "Thirst and nocturia for 2 months.", True),
        ("Nocturia", "Thirst, but no nocturia.", False),
        ("Dyspnea", "Shortness of breath for 2 days.", True),
        ("发热", "咳嗽3天，无发热。", False),
        ("Pulmonary embolism", "CT ruled out pulmonary embolism.", False),
        ("The patient has diabetes", "Mother had diabetes.", False),
        ("咯血｜黑便", "近3天有黑便。", True),
        ("“Ｗell  controlled”", "Diabetes is well controlled.", True),
        ('"1周后复查"', "1 周后复查血钾。", True),
        ('"1周后复查"', "11周后复查血钾。", False),
        ('"INR 4"', "INR 4.6.", False),
        ('"CT"', "A urinary infection.", False),
        ('"CT"', "头颅CT未回报。", True),
        ('"(" | " " |', "Nothing.", False),
    ],
)
def test_a_fact_is_told_by_its_meaning_or_by_its_quoted_words(fact, sentence, is_told):
    assert bool(told([fact], [sentence])) == is_told
