import csv
import gzip
import io
from pathlib import Path

import openpyxl
import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.knowledge.formulary.samples import PAIRS, binder, ddinter, file, gathered, read

TEMPLATES = sorted((Path(__file__).parents[4] / "static" / "drug-rules").iterdir())
RULES = "药品名称,审核项目,条件,严重程度,提示内容\n"


@pytest.fixture(autouse=True)
def _in_english():
    with translation.override("en"):
        yield


def workbook(text):
    book = openpyxl.Workbook()
    for row in csv.reader(io.StringIO(text)):
        book.active.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: path.name)
def test_each_template_is_read_whole_and_its_names_are_known(path):
    source = gathered(file(path.read_bytes(), path.name))
    assert source.rules
    assert source.left_out == source.remarks == binder().unknown_in(source.contents()) == []


@pytest.mark.parametrize(
    "content",
    [
        PAIRS.encode("gbk"),
        PAIRS.encode("utf-16"),
        gzip.compress(PAIRS.encode()),
        PAIRS.replace(",", ";"),
        f"本院相互作用规则\n\n{PAIRS}\n,,,\n{PAIRS}",
        " MESSAGE ,Drug_b,severity (required),Ｄrug A\n出血。,胺碘酮,Major,华法林\n",
        workbook(f"标题\n{PAIRS}"),
    ],
    ids=["gbk", "utf-16", "gzip", "semicolons", "title and repeats", "headers", "xlsx"],
)
def test_a_table_as_people_save_it_is_the_same_table(content):
    assert gathered(file(content)).contents().pack() == gathered(file(PAIRS)).contents().pack()


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("二甲双胍,肾功能,eGFR<30,很重,x", "“很重” is not one of these"),
        ("二甲双胍,肾功能,,严重,x", "under which condition"),
        ("二甲双胍,肾,eGFR<30,严重,x", "“肾” is not one of these"),
        ("二甲双胍,年龄,年龄<6个月,严重,x", "years for age"),
        ("二甲双胍,剂量,日剂量>3,严重,x", "with its unit"),
        ("二甲双胍,相互作用,,严重,x", "second drug"),
        (",肾功能,eGFR<30,严重,x", "name is missing"),
        ("二甲双胍,肾功能,eGFR<30,严重,x,y", "more cells"),
    ],
)
def test_a_wrong_row_is_named_and_the_others_are_kept(row, why):
    source = gathered(file(f"{RULES}\n{row}\n地高辛,年龄,年龄≥80岁,中度,减量\n"))
    (fault,) = source.left_out
    assert fault.where.startswith("rules.csv, row 3")
    assert why in fault.why
    assert [rule.drugs for rule in source.rules.values()] == [("地高辛",)]


def test_a_column_that_was_not_read_is_said():
    source = gathered(file("药品A,药品B,严重程度,仅当\n华法林,胺碘酮,严重,老年\n"))
    assert "仅当" in source.remarks[0].why


@pytest.mark.parametrize(
    "content",
    [
        "DRUG_1_CONCEPT_NAME,DRUG_2_CONCEPT_NAME,EVENT_CONCEPT_NAME,MDR_CODE\na,b,c,1\n",
        "药品A,药品B\n华法林,胺碘酮\n",  # Which is no formulary either.
        "drug_1,drugbank_1,drug_2,drugbank_2\na,1,b,2\n",  # Either of ONC's lists.
        PAIRS + '"华法林,甲硝唑,严重,x\n',
        b"\x1f\x8bbroken",
        b"",
    ],
)
def test_a_file_that_cannot_be_read_adds_nothing(content):
    reading = read(file(content))
    assert (len(reading.rejected), reading.sources) == (1, {})


def test_two_rows_about_one_thing_keep_the_worse_grade_and_both_texts():
    (rule,) = gathered(file(f"{PAIRS}华法林,胺碘酮,禁忌,减量。\n")).rules.values()
    assert (rule.severity, rule.text.zh) == ("contraindicated", "减量。\n出血。")


def test_the_reimbursement_list_tells_a_second_name_from_a_wrapped_one():
    header = "class_code,number,name,dosage_form,restriction\n"
    rows = 'X,1,"二甲双胍\n二甲双胍Ⅱ",,\nX,2,"注射用头孢\n他啶",,\nX,3,"甲丸(片、 颗粒)",,\nX,,,,\n'
    assert gathered(file(header + rows)).formulary == {
        *("二甲双胍", "二甲双胍Ⅱ", "注射用头孢他啶", "甲丸(片、颗粒)")
    }


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.lists(st.sets(st.sampled_from("ABC")), min_size=7, max_size=7),
    st.sets(st.frozensets(st.integers(0, 6), min_size=2, max_size=2), min_size=1),
)
def test_ddinter_never_claims_a_drug_whose_group_has_no_file(groups, pairs):
    files = [
        ddinter(g, *((a, b, "Major") for a, b in pairs if g in groups[a] | groups[b])) for g in "AB"
    ]
    covered = {int(name) for each in gathered(*files).contents().coverage for name in each.drugs}
    assert all(groups[drug] & {"A", "B"} for drug in covered)


def test_a_formulary_that_says_no_limit_sets_none():
    rows = "药品名称,处方权限,限用科室,使用限制\n氨氯地平,不限,全院,无限制\n吗啡,麻醉,不限,否\n"
    assert [rule.drugs for rule in gathered(file(rows)).rules.values()] == [("吗啡",)]
