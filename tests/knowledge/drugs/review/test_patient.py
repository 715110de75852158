import pytest

from tests.knowledge.drugs.review.hospital import knowing, reviewed


@pytest.mark.parametrize(
    ("entry", "is_found", "is_unread"),
    [
        ("No known allergies except penicillin", True, False),
        ("Allergy to penicillin (finding)", True, False),
        ("penicillin - difficulty breathing as a child", True, False),
        ("青霉素 皮疹", True, False),
        ("青霉素 某某灵片", True, True),
        ("sulfa pennicilin", False, True),
        ("磺胺(皮疹)青梅素", False, True),
        ("no known food allergies", False, True),
        ("否认食物过敏史", False, True),
        ("否认食物、药物过敏史", False, False),
        ("No known drug allergy (situation)", False, False),
    ],
)
def test_no_part_of_an_allergy_entry_hides_another(entry, is_found, is_unread):
    seen = reviewed(["阿莫西林"], knowing(), allergies=[entry])
    assert (bool(seen.findings), "allergen" in [gap.cause for gap in seen.gaps]) == (
        is_found,
        is_unread,
    )


@pytest.mark.parametrize(
    ("diagnoses", "is_pregnant"),
    [
        ("Normal pregnancy|宫内孕|G2P1 孕30W|怀孕2个月|孕二十周|孕30+周|孕早期|先兆流产", True),
        ("pregnancy test negative|Pregnancy loss|不孕3个月|备孕期|未怀孕|异位妊娠术后", False),
    ],
)
def test_pregnancy_is_read_from_a_diagnosis(diagnoses, is_pregnant):
    for diagnosis in diagnoses.split("|"):
        seen = reviewed(["缬沙坦"], sex="female", age=30, diagnoses=[diagnosis])
        assert bool(seen.findings) == is_pregnant, diagnosis


def test_two_bags_of_one_fluid_are_no_duplicate():
    assert not reviewed(["复方氯化钠注射液 500ml qd", "复方氯化钠注射液 250ml st"]).findings
