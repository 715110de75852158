import re
from contextlib import suppress
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knowledge.facts import Quantity
from knowledge.terms.table import concept_of
from portal.chart.entries import Unreadable
from portal.chart.tables.dates import moment_in
from portal.chart.tables.values import limits_in, value_in
from tests.portal.chart.tables.samples import ZONE, facts, readings, sample_of

LIS = "住院号,检验项目,结果,单位,参考范围,异常标志,报告时间\n"


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("５．８０,mmol/L,3.5～5.3,↑", ("5.80 mmol/L", "3.5", "5.3", "high")),
        ("2.4↓↓,mmol/L,3.5--5.3,", ("2.4 mmol/L", "3.5", "5.3", "critical_low")),
        ("＜0.01,ng/mL,≤0.04,", ("<0.01 ng/mL", "None", "0.04", None)),
        ("-2.5,mmol/L,-3~3,", ("-2.5 mmol/L", "-3", "3", None)),
        ("5.6 mmol/L,,3.9-6.1 mmol/L,", ("5.6 mmol/L", "3.9", "6.1", None)),
        ("5.6,mmol/L,70-110 mg/dL,", ("5.6 mmol/L", "None", "None", None)),
        ("120,g/L,男130-175 女115-150,?", ("120 g/L", "None", "None", None)),
        ('"5,6",mmol/L,"3,9-6,1",H', ("5.6 mmol/L", "3.9", "6.1", "high")),
        *[
            (f"{text},,,", (text, "None", "None", None))
            for text in ("阴性", "2+", "1:80", "3-5", "-")
        ],
    ],
)
def test_a_result(cells, expected):
    (f,) = facts(f"{LIS}1,某项,{cells},2026-03-02 08:00")
    assert (str(f.quantity or f.text), str(f.low), str(f.high), f.flag) == expected


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('1,钾,"1,234",,,,2026-03-02', "decimals or thousands"),
        ("1,钾,#N/A,,,,2026-03-02", "spreadsheet's error"),
        ("1.23E+11,钾,4,,,,2026-03-02", "Excel rounds"),
        (",钾,4,,,,2026-03-02", "no patient's number"),
        ("1,钾,4,,,,2026-02-30", "not a date"),
        ("1,钾,4,,,,", "no date"),
        ("1,钾,4,1,,,,2026-03-02", "more cells"),
    ],
)
def test_a_row_that_cannot_be_trusted(row, cause):
    with pytest.raises(Unreadable, match=cause):
        facts(LIS + row)


@given(st.decimals(-(10**6), 10**6, places=2), st.sampled_from(["", "<", ">="]))
def test_a_number_keeps_its_digits_in_either_convention(number, sign):
    written = f"{sign}{number:,f}"
    other = written.translate(str.maketrans(",.", ".,"))
    for text in (written, other):
        assert str(value_in(text, "g", "").quantity) == str(Quantity(number, "g", sign))


@given(st.text("0123456789.,-~<>↑ /:+eE(年月日时)", max_size=14))
def test_any_cell_is_read_or_refused(text):
    for read in (value_in, limits_in, lambda *_: moment_in(text, text, "", ZONE)):
        with suppress(Unreadable):
            read(text, "", "")
    with suppress(Unreadable):
        quantity = value_in(text, "", "").quantity
        assert not quantity or not re.match(r"\d+[-~:/<]\d", text)


@given(st.integers(0, 60 * 24 * 20_000))
def test_a_time_is_the_same_however_it_is_spelt(minutes):
    at = datetime(1990, 1, 1, 0, 1, tzinfo=ZONE) + timedelta(minutes=minutes)
    serial = (at - datetime(1899, 12, 30, tzinfo=ZONE)) / timedelta(days=1)
    for text, clock, order in [
        (f"{at:%Y/%-m/%-d %-H:%M}", "", ""),
        (f"{at:%Y年%m月%d日%H时%M分}", "", ""),
        (f"{at:%m/%d/%Y %I:%M:%S %p}", "", "mdy"),
        (f"{at:%d.%m.%Y}", f"{at:%H:%M}", "dmy"),
        (f"{serial:.5f}", "", ""),
    ]:
        assert moment_in(text, clock, order, ZONE).time == at


def test_day_and_month_are_told_by_the_table_or_asked():
    rows = LIS + "1,钾,4,,,,01/02/2026\n"
    assert "day or the month first" in sample_of(rows).faults[0]
    assert str(facts(rows + "1,钾,4,,,,25/02/2026")[0].at) == "2026-02-01"
    assert str(facts(rows + "1,钾,4,,,,02/25/2026")[0].at) == "2026-01-02"


def test_glucose_in_urine_is_not_the_bloods():
    table = """
        住院号,项目名称,标本类型,结果,报告时间
        1,葡萄糖,血清,5,2026-03-02
        1,葡萄糖,尿液,5,2026-03-02"""
    blood, urine = (concept_of("test", f.name) for f in facts(table))
    assert blood.id == "glucose"
    assert urine != blood


def test_a_temperature_sheet_follows_each_patients_heading():
    found = readings("""
        体温单,,,,,
        姓名：王建国,住院号：100001,,,,
        日期,时间,T,脉搏,血压(mmHg),尿量
        2026-03-02,6:00,38.5,96,120/80,/
        姓名：李梅  住院号：100002,,,,,
        日期,时间,T,脉搏,血压(mmHg),尿量
        2026-03-02,14时,拒测,,,1500""")
    assert [(r.who.name, r.who.numbers[0][1]) for r in found] == [
        ("王建国", "100001"),
        ("李梅", "100002"),
    ]
    heat, pulse, pressure, refused, urine = (e.fact for r in found for e in r.entries)
    assert (heat.codes[0].code, heat.category, str(heat.at)) == (
        "8310-5",
        "vital",
        "2026-03-02 06:00",
    )
    assert (str(pulse.quantity), str(urine.quantity), refused.text) == (
        "96 次/分",
        "1500 ml",
        "拒测",
    )
    assert [part.quantity.value for part in pressure.parts] == [120, 80]


def test_a_heading_that_cannot_be_read_ends_the_last_patients_rows():
    with pytest.raises(Unreadable, match="no patient's number"):
        facts(
            "住院号：100001,,\n日期,体温,脉搏\n2026-03-02,37,80\n住院号,100002,\n2026-03-02,39,99"
        )


def test_headers_in_two_tiers_and_times_as_headers():
    tiers = (
        "住院号,日期,血压(mmHg),,入量(ml),\n,,收缩压,舒张压,饮水,输液\n1,2026-03-02,120,80,300,500"
    )
    assert [(f.name, str(f.quantity)) for f in facts(tiers)] == [
        ("收缩压", "120 mmHg"),
        ("舒张压", "80 mmHg"),
        ("入量 饮水", "300 ml"),
        ("入量 输液", "500 ml"),
    ]
    across = facts("住院号,日期,项目,6:00,14:00\n1,2026-03-02,体温,37.2,38.6")
    assert [(str(f.at)[11:], f.quantity.value) for f in across] == [
        ("06:00", Decimal("37.2")),
        ("14:00", Decimal("38.6")),
    ]


@pytest.mark.parametrize(
    ("headers", "cells", "expected"),
    [
        ("日期,空腹,睡前", "2026-03-02,7.8,", ("空腹血糖", "laboratory", "7.8 mmol/L")),
        ("评估时间,量表名称,总分", "2026-03-02,Braden评分,12", ("Braden评分", "survey", "12")),
        ("记录时间,类型,项目,量(ml)", "2026-03-02,出量,引流,80", ("出量: 引流", "vital", "80 ml")),
        ("检查日期,EF(%),LVEDD(mm)", "2026-03-02,38,", ("左室射血分数", "exam", "38 %")),
        ("测量时间,体征名称,测量值,单位", "2026-03-02,体温,38,℃", ("体温", "vital", "38 ℃")),
    ],
)
def test_nursing_and_specialty_records(headers, cells, expected):
    (f,) = facts(f"住院号,{headers}\n1,{cells}")
    assert (f.name, f.category, str(f.quantity)) == expected


def test_a_line_is_in_until_it_is_taken_out():
    table = "住院号,管路名称,置管时间,拔管时间\n1,导尿管,2026-03-01,2026-03-03\n1,PICC,2026-03-01,"
    assert [f.status for f in facts(table)] == ["done", "active"]


def test_orders():
    found = facts("""
        住院号,医嘱类型,医嘱名称,剂量,单位,用法,频次,开始时间,停止时间,状态
        1,长期,呋塞米片,20,mg,口服,bid,2026-03-01,,已执行
        1,长期,阿司匹林,100mg,,口服,qd,2026-03-01,2026-03-03,
        1,长期,布洛芬,1-2,片,口服,必要时,2026-03-01,,7
        1,出院带药,螺内酯,20,mg,口服,qd,2026-03-08,,
        1,长期,一级护理,,,,,2026-03-01,,
        1,临时,血常规,,,,,2026-03-01,,""")
    assert [(f.kind, f.category, f.status, str(f.quantity or f.text)) for f in found] == [
        ("medicine", "order", "active", "20 mg"),
        ("medicine", "order", "stopped", "100 mg"),
        ("medicine", "order", "unknown", "1-2 片"),
        ("medicine", "discharge", "active", "20 mg"),
        ("procedure", "other", "active", ""),
        ("report", "other", "unknown", ""),
    ]
    assert (found[2].as_needed, found[2].comment) == (True, "status: 7")


def test_the_front_page():
    (row,) = readings("""
        病案号,入院时间,出院时间,入院诊断,主要诊断,疾病编码,其他诊断1,疾病编码,其他诊断2,其他诊断2编码,手术名称1,手术日期1
        1,2026-03-01,2026-03-08,腹痛,急性阑尾炎,K35.800,,,高血压,I10.x00,阑尾切除术,2026-03-02""")
    told = [
        (e.fact.name, e.fact.category, e.fact.rank, *(c.code for c in e.fact.codes))
        for e in row.entries
    ]
    assert told == [
        ("急性阑尾炎", "discharge", 1, "K35.800"),
        ("腹痛", "admission", 1),
        ("高血压", "discharge", 3, "I10.x00"),
        ("阑尾切除术", "surgery", None),
    ]
    assert concept_of("disease", "", row.entries[2].fact.codes).id == "hypertension"
    assert (row.visit.fact.category, str(row.entries[3].fact.at)) == ("inpatient", "2026-03-02")


def test_no_allergy_is_no_allergen_and_a_blank_is_not_none():
    found = facts("住院号,姓名,过敏药物\n1,甲,青霉素\n2,乙,无\n3,丙,\n4,丁,-\n5,戊,不详")
    assert [f.category for f in found][::2] == ["allergen", "unable_to_ask"]
    assert found[1].category == "none_known"


def test_twelve_at_night_is_not_noon():
    assert str(moment_in("2026-03-02 晚上12:00", "", "", ZONE)) == "2026-03-03 00:00"
    with pytest.raises(Unreadable):
        moment_in("2026-03-02 晚上1:30", "", "", ZONE)


def test_a_rank_may_be_written_as_a_float():
    rows = "住院号,诊断名称,诊断序号\n1,心力衰竭,1.0\n1,房颤,2.0"
    assert [fact.rank for fact in facts(rows)] == [1, 2]
