from decimal import Decimal

import pytest

from knowledge.drugs.names import Names, read_order


def read(text):
    return read_order(text, Names.shipped())


@pytest.mark.parametrize(
    ("written", "dose"),
    [
        *(
            (f"0.25mg {count}", "1.5")
            for count in ("1片半", "一片半", "1 1/2 tab", "1½ tab", "1又1/2片")
        ),
        ("0.25mg ½片", "0.5"),
        ("0.25mg 1片半小时前", "1"),
        ("0。125mg", "0.125"),
        ("零点五毫克", "0.5"),
        ("2 x 0.25 mg", None),
    ],
)
def test_a_dose_is_never_read_by_a_part_of_its_number(written, dose):
    found = read(f"地高辛 {written} qd").dose
    assert (found and found.value) == (dose and Decimal(dose))


@pytest.mark.parametrize("written", ["1日3次", "1天3次", "1日2-3次", "日三次"])
def test_a_label_s_frequency_is_no_course(written):
    order = read(f"二甲双胍 0.5g {written}")
    assert (order.times_a_day, order.days) == (3, None)


def test_the_salt_of_a_misspelt_drug_is_no_calcium_tablet():
    order = read("阿托伐他丁钙片 20mg qn")
    assert (order.ingredients, order.suggestions[0].name) == ((), "阿托伐他汀钙")
    assert [each.id for each in read("小儿钙片").ingredients] == ["calcium_supplements"]
