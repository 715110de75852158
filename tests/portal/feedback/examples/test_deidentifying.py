from governance.privacy.identifiers import Identifier, Kind
from portal.feedback.examples.deidentifying import LAST_DAY, Veil, Words


def test_great_ages_and_hidden_words_go_too():
    said = {
        "男，97岁，ＡＢＣ厂退休，心率97次/分": "男，90岁，[…]退休，心率97次/分",
        "九十六岁，其妻八十九岁，母亲一百零二岁": "90岁，其妻八十九岁，母亲90岁",
        "年龄： 96，Age:96": "年龄： 90，Age:90",
        "A 102-year-old, aged 102, wife 88 years old": "A 90-year-old, aged 90, wife 88 years old",
    }
    assert Veil([], Words(hidden=["abc厂"]), LAST_DAY)(said) == said


def test_a_guessed_name_can_be_kept_but_no_known_name_and_no_number():
    text = "Dr. Ramsay Hunt saw 王建国, phone 13812345678."
    known = [Identifier(Kind.NAME, "王建国")]
    assert "Ramsay" not in Veil(known, Words(), LAST_DAY)([text])[text]
    veil = Veil(known, Words(kept=[text]), LAST_DAY)
    assert veil([text])[text] == "Dr. Ramsay Hunt saw [NAME_2], phone [PHONE_1]."
